package dev.basalt.engine.storage.column;

import dev.basalt.engine.function.ScalarKernel;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.kernel.Words;
import dev.basalt.engine.storage.encoding.Integers;
import dev.basalt.engine.storage.encoding.Unpacking;
import dev.basalt.engine.storage.encoding.VectorDecoder;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.IntVector;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.ViewVector;
import java.util.Arrays;

/** Fetches the strings of {@link ColumnCodes}. It sorts a batch's codes, and so reads each segment once, from front to back. */
final class CodeLookup implements ScalarKernel {
    private final ColumnDictionary dictionary;
    private final ViewVector furtherStrings;
    private final int[] furtherRows;
    private final Unpacking work;
    private final VectorDecoder decoder;
    private final Slice slice = new Slice();

    /** A code in the upper half, and its row in the lower. */
    private long[] wanted = {};

    private int[] entries = {};

    CodeLookup(ColumnDictionary dictionary, ViewVector furtherStrings, int[] furtherRows, Unpacking work) {
        this.dictionary = dictionary;
        this.furtherStrings = furtherStrings;
        this.furtherRows = furtherRows;
        this.work = work;
        this.decoder = new VectorDecoder(Type.BLOB, work);
    }

    @Override
    public void apply(FlatVector[] arguments, int count, FlatVector result) {
        int[] codes = ((IntVector) arguments[0]).values();
        ViewVector strings = (ViewVector) result;
        wanted = Words.ensure(wanted, count);
        entries = Selections.ensure(entries, count);
        int valid = 0;
        for (int row = 0; row < count; row++) {
            wanted[valid] = (long) codes[row] << Integer.SIZE | row;
            valid += result.isNull(row) ? 0 : 1;
        }
        Arrays.sort(wanted, 0, valid);
        int next = 0;
        for (int segment = 0; segment < dictionary.coded.size() && next < valid; segment++) {
            if (codeAt(next) < dictionary.codesAt(segment).end) {
                next = fetch(segment, next, valid, strings);
            }
        }
        for (; next < valid; next++) {
            copy(
                    furtherStrings,
                    furtherRows[codeAt(next) - dictionary.size()],
                    next,
                    next > 0 && codeAt(next) == codeAt(next - 1),
                    strings);
        }
        strings.clearNulls(count);
    }

    /** Fetches the wanted strings from an index on that first occur in a segment, and returns the index after them. */
    private int fetch(int segment, int from, int valid, ViewVector into) {
        SegmentCodes part = dictionary.codesAt(segment);
        Integers entryOf = part.newCodes(work).entries();
        int to = from;
        int distinct = 0;
        for (; to < valid && codeAt(to) < part.end; to++) {
            if (to == from || codeAt(to) != codeAt(to - 1)) {
                entries[distinct++] = (int) entryOf.get(codeAt(to) - part.first);
            }
        }
        dictionary.coded.get(segment).openValues(decoder);
        ViewVector strings = (ViewVector) decoder.readEntries(0, entries, distinct);
        for (int index = from, row = -1; index < to; index++) {
            boolean repeats = index > from && codeAt(index) == codeAt(index - 1);
            row += repeats ? 0 : 1;
            copy(strings, row, index, repeats, into);
        }
        return to;
    }

    private void copy(ViewVector strings, int row, int index, boolean repeats, ViewVector into) {
        if (repeats) {
            int twin = (int) wanted[index - 1];
            into.setView((int) wanted[index], into.head(twin), into.tail(twin));
        } else {
            strings.read(row, slice);
            into.set((int) wanted[index], slice.array(), slice.offset(), slice.length());
        }
    }

    private int codeAt(int index) {
        return (int) (wanted[index] >>> Integer.SIZE);
    }
}
