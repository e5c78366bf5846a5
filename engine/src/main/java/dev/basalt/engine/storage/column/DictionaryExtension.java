package dev.basalt.engine.storage.column;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.storage.block.Workspace;
import dev.basalt.engine.storage.encoding.ByteWriter;
import dev.basalt.engine.vector.Scratch;
import java.util.ArrayList;
import java.util.HashMap;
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

    // A round holds its distinct strings. It also passes over all codes so far, and so may grow with those.
    private static final int LEAST_ROUND_BYTES = 64 << 20;
    private static final int ROUND_BYTES_PER_CODE = 32;
    private static final int ROUNDS_PER_LIMIT = 8;

    private final Map<EncodedSegment, EncodedSegment> replacements = new HashMap<>();
    private final List<EncodedSegment> coded;
    private final Workspace work;
    private final long seed;
    private long stamp;
    private int size;

    /** The table must be in use, and the workspace must stay open until the result of {@link #applyTo} is retained. */
    public DictionaryExtension(ColumnDictionary dictionary, Workspace work) {
        this.coded = new ArrayList<>(dictionary.coded);
        this.work = work;
        this.seed = coded.isEmpty() ? newStamp() : dictionary.codesAt(0).stamp;
        this.stamp = dictionary.lastStamp();
        this.size = dictionary.size();
        while (replacements.size() < dictionary.later.size() && size < ColumnDictionary.MOST_CODES) {
            Scratch.runBriefly(
                    () -> codeFirstOf(dictionary.later.subList(replacements.size(), dictionary.later.size())));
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

    /** One round, which codes as many segments as fit. */
    private void codeFirstOf(List<EncodedSegment> segments) {
        try (Reservation memory = work.memory().sibling()) {
            StringCoder coder = new StringCoder(seed, memory);
            List<StringCoder.Numbers> numbered = new ArrayList<>();
            long most = Math.min(
                    memory.budget().limit() / ROUNDS_PER_LIMIT,
                    Math.clamp((long) ROUND_BYTES_PER_CODE * size, LEAST_ROUND_BYTES, Integer.MAX_VALUE));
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
            size = coder.nextCode();
        }
    }

    private static long newStamp() {
        return ThreadLocalRandom.current().nextLong() | 1;
    }
}
