package dev.basalt.format.arrow.read;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.kernel.Gatherer;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.ListVector;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.Vector;
import dev.basalt.format.arrow.schema.Array;
import dev.basalt.format.arrow.schema.ArrowLayout;
import dev.basalt.format.bytes.Buffers;
import dev.basalt.format.values.MapKeys;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads lists and maps. The engine's have their elements in order and none below a NULL, which Arrow's need not. */
final class ListsReader extends ArrayReader {
    private static final int ELEMENT_BYTES = 8;

    private final ArrayReader elements;
    private final BufferReader offsets;
    private final BufferReader sizes;
    private final ListVector lists;
    private final FlatVector none;
    private final Gatherer gatherer = new Gatherer();
    private final @Nullable MapKeys mapKeys;
    private long[] starts = {};
    private long[] lengths = {};
    private long[] wanted = {};
    private int[] picks = {};

    ListsReader(Array array, ArrowReadState reading) {
        super(array, reading);
        elements = of(array.children().getFirst(), reading);
        offsets = new BufferReader(memory);
        sizes = new BufferReader(memory);
        lists = new ListVector(array.type());
        none = FlatVector.create(array.type().element());
        mapKeys = array.type().kind() == Type.Kind.MAP ? new MapKeys(array.type()) : null;
    }

    @Override
    Vector decode(BatchBlock block, long from, int count, long @Nullable [] valid) {
        findRanges(block, from, count);
        long available = block.length(elements.array);
        int[] ends = lists.reset(count);
        lists.shareValidity(valid);
        long first = Long.MAX_VALUE;
        long beyond = 0;
        boolean inOrder = true;
        for (int row = 0; row < count; row++) {
            long length = Validity.isNull(valid, row) ? 0 : lengths[row];
            if (length != 0) {
                BatchBlock.within(length, available - BatchBlock.within(starts[row], available));
                inOrder &= ends[row] == 0 || starts[row] == beyond;
                first = Math.min(first, starts[row]);
                beyond = Math.max(beyond, starts[row] + length);
            }
            ends[row + 1] = elementCount(ends[row] + length);
        }
        if (ends[count] == 0) {
            lists.setElements(none);
        } else if (inOrder) {
            lists.setElements(elements.read(block, first, ends[count], null));
        } else {
            lists.setElements(pick(block, first, elementCount(beyond - first), ends, count));
        }
        if (mapKeys != null) {
            mapKeys.normalize(lists, count);
        }
        return lists;
    }

    @Override
    long bytes(BatchBlock block, long from, int count) {
        findRanges(block, from, count);
        long available = block.length(elements.array);
        long first = available;
        long beyond = 0;
        long total = 0;
        for (int row = 0; row < count; row++) {
            // What a NULL stores may be anything.
            long start = Math.clamp(starts[row], 0, available);
            long length = Math.clamp(lengths[row], 0, available - start);
            first = length == 0 ? first : Math.min(first, start);
            beyond = length == 0 ? beyond : Math.max(beyond, start + length);
            total += length;
        }
        long span = Math.max(beyond - first, 0);
        long bytes = Math.max(total, span) * ELEMENT_BYTES;
        // The elements' own sizes matter only where their number alone is no reason to read fewer.
        return span == 0 || bytes > Scratch.batchBytes() ? bytes : bytes + elements.bytes(block, first, (int) span);
    }

    private void findRanges(BatchBlock block, long from, int count) {
        int buffer = block.firstBuffer(array) + 1;
        starts = Buffers.ensure(memory, starts, count + 1L);
        lengths = Buffers.ensure(memory, lengths, count);
        if (array.form() == ArrowLayout.LIST_VIEW) {
            offsets.integers(block, buffer, from, count, array.width(), starts);
            sizes.integers(block, buffer + 1, from, count, array.width(), lengths);
            return;
        }
        if (array.form() == ArrowLayout.LIST) {
            offsets.integers(block, buffer, from, count + 1, array.width(), starts);
        }
        for (int row = 0; array.form() == ArrowLayout.FIXED_LIST && row <= count; row++) {
            starts[row] = (from + row) * array.width();
        }
        for (int row = 0; row < count; row++) {
            lengths[row] = starts[row + 1] - starts[row];
        }
    }

    private Vector pick(BatchBlock block, long first, int span, int[] ends, int count) {
        picks = Buffers.ensure(memory, picks, ends[count]);
        wanted = Buffers.ensure(memory, wanted, Validity.words(span));
        Arrays.fill(wanted, 0, Validity.words(span), 0);
        for (int row = 0; row < count; row++) {
            for (int at = ends[row], element = (int) (starts[row] - first); at < ends[row + 1]; at++, element++) {
                picks[at] = element;
                wanted[element >>> 6] |= 1L << element;
            }
        }
        Vector all = elements.read(block, first, span, wanted);
        return gatherer.gather(all, picks, ends[count]);
    }

    private static int elementCount(long count) {
        if (count > RangeReader.MOST_ELEMENTS) {
            throw ErrorCode.LIMIT_EXCEEDED.error(
                    "the lists in one of its rows span more than " + RangeReader.MOST_ELEMENTS + " elements");
        }
        return (int) count;
    }
}
