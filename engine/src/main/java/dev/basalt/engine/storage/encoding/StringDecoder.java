package dev.basalt.engine.storage.encoding;

import dev.basalt.engine.kernel.BitUnpacking;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.ViewVector;
import org.jspecify.annotations.Nullable;

/** Decodes what a {@link StringEncoder} has written. The views of plain strings point into the stored bytes. */
final class StringDecoder implements ValueDecoder {
    /** Searching the codes of so many rows takes about as long as expanding and testing a scattered one. ClickBench's queries set it. */
    private static final int SEARCHED_PER_EXPANDED = 3;

    private static final int SEARCHED_IN_VECTORS_PER_EXPANDED = 10;

    /** A search is given up once it has marked more than this many rows, and a third of those searched. */
    private static final int MARKS_ON_TRIAL = 512;

    private final Unpacking work;
    private final ViewVector vector = new ViewVector(new long[0]);
    private byte[] stored = {};
    private int data;
    private Integers ends = new Integers.Constant(0);

    /** The lengths of the expanded strings. Absent if they are stored plain. */
    private @Nullable Integers lengths;

    /** The table's bytes, until a string is first expanded. */
    private @Nullable ByteReader unread;

    private @Nullable SymbolTable symbols;
    private @Nullable SymbolSearch search;
    private int dataEnd;

    /** The rows that have been searched among the current strings, and those of them that were marked. */
    private int searched;

    private int marked;

    private int[] sizes = {};
    private int[] stops = {};
    private int[] starts = {};

    private byte[] collected = {};
    private byte[] expanded = {};

    StringDecoder(Unpacking work) {
        this.work = work;
    }

    @Override
    public void open(ByteReader in, int count) {
        int kind = in.getByte();
        if (kind != StringEncoder.PLAIN && kind != StringEncoder.SYMBOLS) {
            throw ByteReader.malformed("strings have the unknown encoding " + kind);
        }
        stored = in.array();
        ends = Integers.open(in, count, work);
        long size = in.getNumber();
        data = in.skip(size);
        dataEnd = data + (int) size;
        searched = 0;
        marked = 0;
        lengths = kind == StringEncoder.SYMBOLS ? Integers.open(in, count, work) : null;
        unread = kind == StringEncoder.SYMBOLS ? in.slice(in.getInt()) : null;
    }

    @Override
    public FlatVector read(int from, int @Nullable [] rows, int count) {
        vector.reset(count);
        if (count > 0 && lengths == null) {
            readPlain(from, rows, count);
        } else if (count > 0 && lengths != null) {
            expand(lengths, from, rows, count);
        }
        return vector;
    }

    @Override
    public boolean mayContain(int from, int count, int wanted, byte[] text, long[] bits) {
        long worth = work.pairs.isVectorized() ? SEARCHED_IN_VECTORS_PER_EXPANDED : SEARCHED_PER_EXPANDED;
        if (lengths == null
                || wanted * worth < count
                || marked > Math.max(MARKS_ON_TRIAL, searched / SEARCHED_PER_EXPANDED)) {
            return false;
        }
        SymbolSearch codes = searchFor(text);
        locate(from, null, count);
        Selections.fill(bits, count, false);
        int end = data + stops[count - 1];
        int row = 0;
        for (int at = codes.next(stored, data + starts[0], end);
                at < end;
                at = codes.next(stored, data + stops[row], end)) {
            while (data + stops[row] <= at) {
                row++;
            }
            bits[row >>> 6] |= 1L << row;
            marked++;
        }
        searched += count;
        return true;
    }

    /** The bytes of each of the {@code count} strings. */
    Integers lengths(int count) {
        if (lengths != null) {
            return lengths;
        }
        locate(0, null, count);
        for (int i = 0; i < count; i++) {
            stops[i] -= starts[i];
        }
        ByteWriter out = new ByteWriter();
        IntegerEncoder.write(stops, 0, count, out);
        out.skip(BitUnpacking.PADDING);
        return Integers.open(new ByteReader(out.array()), count, work);
    }

    private SymbolSearch searchFor(byte[] text) {
        if (search == null || !search.isFor(text)) {
            search = new SymbolSearch(text, work.pairs);
            searched = 0;
            marked = 0;
        }
        if (searched == 0) {
            search.open(table(), stored, data, dataEnd);
        }
        return search;
    }

    private void readPlain(int from, int @Nullable [] rows, int count) {
        locate(from, rows, count);
        int buffer = vector.addBuffer(stored);
        for (int i = 0; i < count; i++) {
            vector.point(i, stored, buffer, data + starts[i], stops[i] - starts[i]);
        }
    }

    private void expand(Integers expandedLengths, int from, int @Nullable [] rows, int count) {
        sizes = Selections.ensure(sizes, count);
        expandedLengths.read(from, rows, count, sizes);
        long total = 0;
        for (int i = 0; i < count; i++) {
            total += sizes[i];
        }
        if (expanded.length < total + Long.BYTES) {
            expanded = Scratch.replace(expanded, Math.toIntExact(total + total / 8 + Long.BYTES));
        }
        if (rows == null) {
            table().decode(stored, data + startOf(from), data + startOf(from + count), expanded);
        } else {
            locate(from, rows, count);
            int length = collectCodes(count);
            table().decode(collected, 0, length, expanded);
        }
        point(count);
    }

    /** Puts the codes of the located strings side by side, and returns their number. One long run decodes faster than many short ones. */
    private int collectCodes(int count) {
        int length = 0;
        for (int i = 0; i < count; i++) {
            length += stops[i] - starts[i];
        }
        if (collected.length < length + Long.BYTES) {
            collected = Scratch.replace(collected, length + length / 8 + Long.BYTES);
        }
        for (int i = 0, at = 0; i < count; at += stops[i] - starts[i], i++) {
            System.arraycopy(stored, data + starts[i], collected, at, stops[i] - starts[i]);
        }
        return length;
    }

    private void point(int count) {
        int buffer = vector.addBuffer(expanded);
        for (int i = 0, at = 0; i < count; at += sizes[i++]) {
            vector.point(i, expanded, buffer, at, sizes[i]);
        }
    }

    /** Finds where each string's stored bytes start and stop. */
    private void locate(int from, int @Nullable [] rows, int count) {
        starts = Selections.ensure(starts, count);
        stops = Selections.ensure(stops, count);
        ends.read(from, rows, count, stops);
        if (rows == null) {
            starts[0] = startOf(from);
            System.arraycopy(stops, 0, starts, 1, count - 1);
        } else if (from + rows[0] > 0) {
            ends.gather(from - 1, rows, count, starts);
        } else {
            for (int i = 0; i < count; i++) {
                starts[i] = startOf(from + rows[i]);
            }
        }
    }

    private int startOf(int row) {
        return row == 0 ? 0 : (int) ends.get(row - 1);
    }

    private SymbolTable table() {
        if (symbols == null) {
            symbols = new SymbolTable();
        }
        if (unread != null) {
            symbols.open(unread);
            unread = null;
        }
        return symbols;
    }
}
