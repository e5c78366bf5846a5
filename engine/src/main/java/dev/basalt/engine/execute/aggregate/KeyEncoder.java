package dev.basalt.engine.execute.aggregate;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.evaluate.dictionary.ColumnHasher;
import dev.basalt.engine.execute.aggregate.KeyLayout.Part;
import dev.basalt.engine.execute.store.WordPacker.Field;
import dev.basalt.engine.kernel.Hashing;
import dev.basalt.engine.kernel.OrderKeys;
import dev.basalt.engine.kernel.Words;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.BufferList;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.PairVector;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.ViewVector;
import java.util.Arrays;

/** Turns a batch's key columns into rows in a {@link KeyLayout}, on one thread. */
final class KeyEncoder {
    private final KeyLayout layout;
    private final OrderKeys[] orderKeys;
    private final ColumnHasher[] hashers;
    private final Words words = new Words();
    private final byte[][][] buffers;
    private long[] rows = {};
    private long[] hashes = {};

    KeyEncoder(KeyLayout layout, EvaluationContext context) {
        this.layout = layout;
        this.orderKeys =
                layout.parts.stream().map(part -> new OrderKeys(part.type())).toArray(OrderKeys[]::new);
        this.hashers = layout.parts.stream()
                .map(part -> new ColumnHasher(part.type(), context))
                .toArray(ColumnHasher[]::new);
        this.buffers = new byte[(layout.words - layout.plainWords) / 2][][];
        Arrays.fill(buffers, new BufferList().array());
    }

    /** Encodes a batch whose columns are the keys. The result borrows its strings, and holds until the next call. */
    KeyRows encode(Batch keys) {
        int count = keys.size();
        rows = Words.ensure(rows, count * layout.words);
        Arrays.fill(rows, 0, count * layout.words, 0);
        for (int key = 0; key < orderKeys.length; key++) {
            Part part = layout.parts.get(key);
            FlatVector values = orderKeys[key].of(keys.column(key), count);
            long[] validity = values.validity();
            if (values instanceof PairVector pairs) {
                putPairs(pairs, part.value().word(), count);
            } else if (validity == null) {
                putNarrow(words.of(values, count), part, count);
            } else {
                putNullableNarrow(words.of(values, count), validity, part, count);
            }
            if (validity != null) {
                putNulls(validity, part, count);
            }
        }
        if (layout.hasStrings) {
            putHashes(keys);
        }
        return new KeyRows(rows, layout.words, count, buffers);
    }

    private void putNarrow(long[] values, Part part, int count) {
        long[] into = rows;
        int stride = layout.words;
        int word = part.value().word();
        int shift = part.value().shift();
        long base = part.base();
        long seen = 0;
        if (stride == 1) {
            // A loop of its own, because it vectorizes.
            for (int i = 0; i < count; i++) {
                seen |= values[i] - base;
                into[i] |= (values[i] - base) << shift;
            }
        } else {
            for (int i = 0; i < count; i++) {
                seen |= values[i] - base;
                into[i * stride + word] |= (values[i] - base) << shift;
            }
        }
        checkRange(seen, part);
    }

    private void putNullableNarrow(long[] values, long[] validity, Part part, int count) {
        int stride = layout.words;
        Field field = part.value();
        long seen = 0;
        for (int i = 0; i < count; i++) {
            long value = (values[i] - part.base()) & -Validity.bit(validity, i);
            seen |= value;
            rows[i * stride + field.word()] |= value << field.shift();
        }
        checkRange(seen, part);
    }

    private void putPairs(PairVector vector, int word, int count) {
        long[] pairs = vector.values();
        long[] into = rows;
        int stride = layout.words;
        for (int i = 0; i < count; i++) {
            into[i * stride + word] = pairs[2 * i];
            into[i * stride + word + 1] = pairs[2 * i + 1];
        }
        if (vector instanceof ViewVector views) {
            buffers[(word - layout.plainWords) / 2] = views.buffers();
        }
    }

    private void putNulls(long[] validity, Part part, int count) {
        Field flag = part.nullFlag();
        boolean isPair = !part.type().layout().isNarrow();
        for (int word = 0; word < Validity.words(count); word++) {
            for (long nulls = ~validity[word]; nulls != 0; nulls &= nulls - 1) {
                int row = (word << 6) + Long.numberOfTrailingZeros(nulls);
                if (row >= count) {
                    return;
                }
                if (flag == null) {
                    throw contradiction(part);
                }
                rows[row * layout.words + flag.word()] |= 1L << flag.shift();
                if (isPair) {
                    rows[row * layout.words + part.value().word()] = 0;
                    rows[row * layout.words + part.value().word() + 1] = 0;
                }
            }
        }
    }

    private void putHashes(Batch keys) {
        int count = keys.size();
        int stride = layout.words;
        hashes = Words.ensure(hashes, count);
        boolean first = true;
        for (int key = 0; key < hashers.length; key++) {
            if (layout.parts.get(key).type().layout() == Layout.VIEW) {
                long[] more = hashers[key].hash(keys.column(key), count);
                if (first) {
                    System.arraycopy(more, 0, hashes, 0, count);
                } else {
                    Hashing.combine(hashes, more, count);
                }
                first = false;
            }
        }
        for (int word = 1; word < layout.plainWords; word++) {
            for (int i = 0; i < count; i++) {
                hashes[i] = Hashing.combine(hashes[i], rows[i * stride + word]);
            }
        }
        for (int i = 0; i < count; i++) {
            rows[i * stride] = hashes[i];
        }
    }

    private static void checkRange(long seenBits, Part part) {
        if ((seenBits & ~part.value().mask()) != 0) {
            throw contradiction(part);
        }
    }

    private static BasaltException contradiction(Part part) {
        return ErrorCode.CORRUPT_FILE.error(
                "column \"" + part.column().name() + "\" holds a value that its file's statistics rule out");
    }
}
