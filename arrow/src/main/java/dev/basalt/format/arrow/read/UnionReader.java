package dev.basalt.format.arrow.read;

import dev.basalt.engine.kernel.Gatherer;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.ShortVector;
import dev.basalt.engine.vector.StructVector;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.Vector;
import dev.basalt.format.arrow.schema.Array;
import dev.basalt.format.arrow.schema.ArrowLayout;
import dev.basalt.format.bytes.Buffers;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads sparse and dense unions. One whose member is NULL is NULL, since Arrow has no other way to say that. */
final class UnionReader extends ArrayReader {
    private final List<ArrayReader> members;
    private final int[] tagOfId = new int[Byte.MAX_VALUE + 1];
    private final BufferReader idBuffer;
    private final BufferReader offsetBuffer;
    private final StructVector unions;
    private final FlatVector[] columns;
    private final List<Gatherer> gatherers;
    private long[] ids = {};
    private long[] offsets = {};
    private long[] wanted = {};
    private int[] rows = {};
    private int[] picks = {};

    UnionReader(Array array, ArrowReadState reading) {
        super(array, reading);
        members = array.children().stream().map(member -> of(member, reading)).toList();
        Arrays.setAll(tagOfId, id -> array.typeIds().indexOf(id));
        idBuffer = new BufferReader(memory);
        offsetBuffer = new BufferReader(memory);
        unions = new StructVector(array.type());
        columns = array.type().memberTypes().stream().map(FlatVector::create).toArray(FlatVector[]::new);
        gatherers = members.stream().map(unused -> new Gatherer()).toList();
    }

    @Override
    Vector decode(BatchBlock block, long from, int count, long @Nullable [] valid) {
        ids = Buffers.ensure(memory, ids, count);
        offsets = Buffers.ensure(memory, offsets, count);
        rows = Buffers.ensure(memory, rows, count);
        picks = Buffers.ensure(memory, picks, count);
        idBuffer.integers(block, block.firstBuffer(array), from, count, 1, ids);
        if (array.form() == ArrowLayout.DENSE_UNION) {
            offsetBuffer.integers(block, block.firstBuffer(array) + 1, from, count, Integer.BYTES, offsets);
        } else {
            Arrays.setAll(offsets, row -> from + row);
        }
        columns[0].reset(count);
        short[] tags = ((ShortVector) columns[0]).values();
        for (int row = 0; row < count; row++) {
            boolean isNull = Validity.isNull(valid, row);
            if (!isNull && (ids[row] < 0 || tagOfId[(int) ids[row]] < 0)) {
                throw BatchBlock.damaged();
            }
            tags[row] = (short) (isNull ? -1 : tagOfId[(int) ids[row]]);
        }
        for (int tag = 0; tag < members.size(); tag++) {
            readMember(block, tag, tags, count);
        }
        unions.reset(count);
        for (int row = 0; row < count; row++) {
            if (tags[row] < 0 || columns[tags[row] + 1].isNull(row)) {
                tags[row] = 0;
                columns[0].setNull(row);
                unions.setNull(row);
            }
        }
        for (int column = 0; column < columns.length; column++) {
            unions.setField(column, columns[column]);
        }
        return unions;
    }

    private void readMember(BatchBlock block, int tag, short[] tags, int count) {
        FlatVector column = columns[tag + 1];
        column.reset(count);
        int found = 0;
        long first = Long.MAX_VALUE;
        long last = Long.MIN_VALUE;
        for (int row = 0; row < count; row++) {
            if (tags[row] == tag) {
                rows[found++] = row;
                first = Math.min(first, offsets[row]);
                last = Math.max(last, offsets[row]);
            } else {
                column.setNull(row);
            }
        }
        if (found == 0) {
            return;
        }
        int span = (int) BatchBlock.within(last - first + 1, RangeReader.MOST_ELEMENTS);
        wanted = Buffers.ensure(memory, wanted, Validity.words(span));
        Arrays.fill(wanted, 0, Validity.words(span), 0);
        for (int i = 0; i < found; i++) {
            picks[i] = (int) (offsets[rows[i]] - first);
            wanted[picks[i] >>> 6] |= 1L << picks[i];
        }
        Vector values = members.get(tag).read(block, first, span, wanted);
        column.scatter(gatherers.get(tag).gather(values, picks, found).flat(found), rows, found);
    }
}
