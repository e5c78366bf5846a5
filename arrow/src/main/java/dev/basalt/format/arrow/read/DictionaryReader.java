package dev.basalt.format.arrow.read;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.vector.ConstantVector;
import dev.basalt.engine.vector.Dictionary;
import dev.basalt.engine.vector.DictionaryVector;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import dev.basalt.format.arrow.schema.Array;
import dev.basalt.format.arrow.schema.ArrowLayout;
import dev.basalt.format.bytes.Buffers;
import org.jspecify.annotations.Nullable;

/** Reads codes into a dictionary, which is decoded when first needed and again after it has changed. */
final class DictionaryReader extends ArrayReader {
    private final ArrowReadState reading;
    private final BufferReader data;
    private final ArrayReader entries;
    private final ConstantVector allNull;
    private long[] words = {};
    private @Nullable Object version;
    private @Nullable DictionaryVector encoded;
    private long reserved;

    DictionaryReader(Array array, ArrowReadState reading) {
        super(array, reading);
        this.reading = reading;
        data = new BufferReader(memory);
        entries = of(array.children().getLast(), reading);
        allNull = new ConstantVector(Value.nullOf(array.type()), 1);
    }

    @Override
    Vector decode(BatchBlock block, long from, int count, long @Nullable [] valid) {
        Array stored = array.children().getFirst();
        words = Buffers.ensure(memory, words, count);
        data.integers(block, block.firstBuffer(array) + 1, from, count, stored.width(), words);
        if (Validity.countValid(valid, count) == 0) {
            return allNull.extend(count);
        }
        DictionaryVector vector = current();
        Dictionary dictionary = vector.dictionary();
        int[] codes = vector.reset(dictionary, count);
        long mask = stored.form() == ArrowLayout.UNSIGNED ? -1L >>> (Long.SIZE - Byte.SIZE * stored.width()) : -1;
        long greatest = dictionary.size() - 1L;
        long signs = 0;
        for (int row = 0; row < count; row++) {
            long code = words[row] & (valid == null ? mask : mask & -Validity.bit(valid, row));
            signs |= code | (greatest - code);
            codes[row] = (int) code;
        }
        if (signs < 0) {
            throw beyond(dictionary.size());
        }
        vector.gatherValidity(dictionary.values().validity(), codes, count);
        vector.intersectValidity(valid, count);
        return vector;
    }

    private DictionaryVector current() {
        Object now = reading.dictionaries().version(array.dictionary());
        if (encoded == null || !now.equals(version)) {
            encoded = new DictionaryVector(load());
            version = now;
        }
        return encoded;
    }

    private Dictionary load() {
        memory.shrink(reserved);
        reserved = 0;
        FlatVector values = FlatVector.create(array.type());
        int size = 0;
        for (BatchBlock part : reading.dictionaries().parts(array.dictionary())) {
            for (int from = 0, count; from < part.rows(); from += count, size += count) {
                TaskContext.checkpoint();
                count = Math.min(part.rows() - from, RangeReader.rowsPerBatch(part));
                BatchBlock.within(count, Integer.MAX_VALUE / 4 - size);
                values.copy(entries.read(part, from, count, null).flat(count), 0, size, count);
                memory.grow(Math.max(0, values.retainedBytes() - reserved));
                reserved = Math.max(reserved, values.retainedBytes());
            }
        }
        if (size == 0) {
            throw beyond(0);
        }
        return new Dictionary(values, size);
    }

    private static BasaltException beyond(int size) {
        return ErrorCode.CORRUPT_FILE.error("a code in it is beyond the dictionary's " + size + " entries");
    }
}
