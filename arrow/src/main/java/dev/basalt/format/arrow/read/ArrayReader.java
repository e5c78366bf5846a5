package dev.basalt.format.arrow.read;

import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.StructVector;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.Vector;
import dev.basalt.format.arrow.schema.Array;
import dev.basalt.format.bytes.Buffers;
import dev.basalt.format.values.ColumnCast;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes vectors of ranges of one array. What a NULL stores is undefined in Arrow, and so is all that lies below a NULL list
 * or struct, so none of it is looked at.
 */
abstract class ArrayReader {
    final Array array;
    final Reservation memory;
    private final BufferReader bitmap;
    private long[] validity = {};

    ArrayReader(Array array, ArrowReadState reading) {
        this.array = array;
        this.memory = reading.memory();
        this.bitmap = new BufferReader(memory);
    }

    static ArrayReader of(Array array, ArrowReadState reading) {
        return switch (array.form()) {
            case NULL -> new NullReader(array, reading);
            case FIXED_BINARY, BINARY, VIEWS -> new BinaryReader(array, reading);
            case LIST, LIST_VIEW, FIXED_LIST -> new ListsReader(array, reading);
            case STRUCT -> new StructReader(array, reading);
            case DICTIONARY -> new DictionaryReader(array, reading);
            case RUNS -> new RunsReader(array, reading);
            case SPARSE_UNION, DENSE_UNION -> new UnionReader(array, reading);
            case TEXTUAL -> new TextualReader(array, reading);
            default -> new FixedReader(array, reading);
        };
    }

    /** The values of a range that is not empty. Those outside {@code wanted} are NULL. */
    final Vector read(BatchBlock block, long from, int count, long @Nullable [] wanted) {
        return decode(block, from, count, validity(block, from, count, wanted));
    }

    /** Which of the wanted values are not NULL. */
    final long @Nullable [] validity(BatchBlock block, long from, int count, long @Nullable [] wanted) {
        BatchBlock.within(from, block.length(array) - count);
        if (!array.form().hasValidity() || !block.hasNulls(array)) {
            return wanted;
        }
        validity = Buffers.ensure(memory, validity, Validity.words(count));
        bitmap.bits(block, block.firstBuffer(array), from, count, validity);
        Validity.intersect(validity, wanted, count);
        return validity;
    }

    abstract Vector decode(BatchBlock block, long from, int count, long @Nullable [] valid);

    /** About the memory that reading a range would take. The vector that was read last no longer holds. */
    long bytes(BatchBlock block, long from, int count) {
        return (long) count * array.type().layout().width();
    }

    private static final class NullReader extends ArrayReader {
        private FlatVector nulls = FlatVector.create(Type.NULL);

        NullReader(Array array, ArrowReadState reading) {
            super(array, reading);
        }

        @Override
        Vector decode(BatchBlock block, long from, int count, long @Nullable [] valid) {
            nulls = Buffers.reset(memory, nulls, count);
            Arrays.fill(nulls.writableValidity(), 0);
            return nulls;
        }
    }

    private static final class TextualReader extends ArrayReader {
        private final ArrayReader text;
        private final ColumnCast cast;

        TextualReader(Array array, ArrowReadState reading) {
            super(array, reading);
            text = of(array.children().getFirst(), reading);
            cast = new ColumnCast(Type.VARCHAR, array.type(), Kernels.scalar());
        }

        @Override
        long bytes(BatchBlock block, long from, int count) {
            return text.bytes(block, from, count);
        }

        @Override
        Vector decode(BatchBlock block, long from, int count, long @Nullable [] valid) {
            return cast.apply(text.read(block, from, count, valid), count);
        }
    }

    private static final class StructReader extends ArrayReader {
        private final List<ArrayReader> fields;
        private final StructVector structs;

        StructReader(Array array, ArrowReadState reading) {
            super(array, reading);
            fields = array.children().stream().map(field -> of(field, reading)).toList();
            structs = new StructVector(array.type());
        }

        @Override
        long bytes(BatchBlock block, long from, int count) {
            long bytes = 0;
            for (ArrayReader field : fields) {
                bytes += field.bytes(block, from, count);
            }
            return bytes;
        }

        @Override
        Vector decode(BatchBlock block, long from, int count, long @Nullable [] valid) {
            structs.reset(count);
            structs.shareValidity(valid);
            for (int field = 0; field < fields.size(); field++) {
                structs.setField(field, fields.get(field).read(block, from, count, valid));
            }
            return structs;
        }
    }
}
