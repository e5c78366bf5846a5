package dev.basalt.engine.storage.column;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.storage.block.Workspace;
import dev.basalt.engine.storage.encoding.ByteWriter;
import dev.basalt.engine.vector.Scratch;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/** Gives codes to the encoded segments that come after a {@link ColumnDictionary}, to be stored with them. */
public final class DictionaryExtension {
    /** Fewer new rows wait for more. Queries code them as they start. */
    private static final int LEAST_NEW_ROWS = 1 << 16;

    // These two keep the work in proportion to the rows that were written.
    private static final int RECODED_ROWS_PER_NEW = 8;
    private static final int CODES_PER_NEW_ROW = 64;

    /** The distinct strings of so many segments are collected at a time as fit the memory limit divided by this. */
    private static final int ROUNDS_PER_LIMIT = 8;

    private final Map<EncodedSegment, EncodedSegment> replacements = new IdentityHashMap<>();
    private final List<EncodedSegment> coded;
    private final Workspace work;
    private final long seed;
    private long stamp;

    /** The table must be in use, and the workspace must stay open until the result of {@link #applyTo} is retained. */
    public DictionaryExtension(ColumnDictionary dictionary, Workspace work) {
        this.coded = new ArrayList<>(dictionary.coded);
        this.work = work;
        this.seed = coded.isEmpty() ? newStamp() : dictionary.codesAt(0).stamp;
        this.stamp = dictionary.lastStamp();
        for (int done = 0, size = dictionary.size();
                done < dictionary.later.size() && size < ColumnDictionary.MOST_CODES;
                done = replacements.size()) {
            List<EncodedSegment> rest = dictionary.later.subList(done, dictionary.later.size());
            size = Scratch.briefly(() -> codeFirstOf(rest));
        }
    }

    /** Whether enough rows have been written since the dictionary was last extended. */
    public static boolean isDue(ColumnDictionary dictionary) {
        long rows = dictionary.later.stream().mapToLong(segment -> segment.rows).sum();
        long fresh = dictionary.later.stream()
                .filter(segment -> segment.codes == null)
                .mapToLong(segment -> segment.rows)
                .sum();
        return fresh >= LEAST_NEW_ROWS
                && fresh * RECODED_ROWS_PER_NEW >= rows
                && fresh * CODES_PER_NEW_ROW >= dictionary.size()
                && dictionary.size() < ColumnDictionary.MOST_CODES;
    }

    /** The column of some row group, perhaps of a later version, with the codes. It stays as it is unless it has one of the segments. */
    public StoredColumn applyTo(StoredColumn column) {
        return column.withEncoded(segment -> replacements.getOrDefault(segment, segment));
    }

    /** Codes as many segments as fit, and returns the size of the dictionary. */
    private int codeFirstOf(List<EncodedSegment> segments) {
        try (Reservation memory = work.memory().sibling()) {
            StringCoder coder = new StringCoder(seed, memory);
            List<StringCoder.Numbers> numbered = new ArrayList<>();
            long most = Math.min(memory.budget().limit() / ROUNDS_PER_LIMIT, Integer.MAX_VALUE);
            do {
                numbered.add(coder.add(segments.get(numbered.size())));
            } while (numbered.size() < segments.size() && memory.held() < most);
            coder.match(coded);
            int entries =
                    numbered.stream().mapToInt(StringCoder.Numbers::count).max().orElseThrow();
            int[] newEntries = memory.ints(entries);
            int[] newHashes = memory.ints(entries);
            for (int index = 0; index < numbered.size(); index++) {
                TaskContext.checkpoint();
                StringCoder.Numbers numbers = numbered.get(index);
                int first = coder.nextCode();
                coder.assign(numbers, (entry, number) -> {
                    newEntries[coder.nextCode() - 1 - first] = entry;
                    newHashes[coder.nextCode() - 1 - first] = coder.hash(number);
                });
                ByteWriter out = SegmentCodes.encode(
                        numbers.values(), numbers.count(), newEntries, newHashes, coder.nextCode() - first);
                SegmentCodes codes = new SegmentCodes(
                        coded.isEmpty() ? seed : newStamp(), stamp, first, coder.nextCode(), work.add(out));
                stamp = codes.stamp;
                coded.add(segments.get(index).with(codes));
                replacements.put(segments.get(index), coded.getLast());
            }
            return coder.nextCode();
        }
    }

    private static long newStamp() {
        return ThreadLocalRandom.current().nextLong() | 1;
    }
}
