package dev.basalt.engine.execute.aggregate;

import dev.basalt.engine.execute.store.WordPacker;
import dev.basalt.engine.execute.store.WordPacker.Field;
import dev.basalt.engine.kernel.Hashing;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.source.ColumnStatistics;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Where the keys lie at the start of a group's row. First come the <em>plain</em> words, which are equal exactly when
 * their keys are: narrow keys in as many bits as their ranges need, wide keys, and NULL flags. The strings' views follow.
 * With strings, word 0 is the hash of all the keys, which is then never computed again and rejects most unequal rows.
 */
final class KeyLayout {
    final List<Part> parts;
    final int plainWords;
    final int words;
    final boolean hasStrings;

    /** The bits in use where all keys fit one word, and otherwise more than 64. */
    final int bits;

    /** One key. A narrow one is stored less {@code base}. A NULL has its flag set and a value of zero. */
    record Part(
            Column column, Field value, long base, @Nullable Field nullFlag) {
        Type type() {
            return column.type();
        }
    }

    KeyLayout(List<Column> keys, Function<Column, ColumnStatistics> bounds) {
        WordPacker packer = new WordPacker();
        hasStrings = keys.stream().anyMatch(key -> key.type().layout() == Layout.VIEW);
        packer.add(hasStrings ? Long.SIZE : 0);
        Part[] laid = new Part[keys.size()];
        @Nullable Field[] flags = new Field[keys.size()];
        // The first key gets the highest bits, so that the word ascends where rows are sorted by the keys.
        for (int i = laid.length - 1; i >= 0; i--) {
            ColumnStatistics known = bounds.apply(keys.get(i));
            flags[i] = known.mayHaveNulls() ? packer.add(1) : null;
            if (keys.get(i).type().layout() != Layout.VIEW) {
                laid[i] = fixedPart(keys.get(i), known, flags[i], packer);
            }
        }
        plainWords = packer.words();
        for (int i = 0; i < laid.length; i++) {
            if (laid[i] == null) {
                laid[i] = new Part(keys.get(i), packer.addPair(), 0, flags[i]);
            }
        }
        parts = Arrays.asList(laid);
        words = packer.words();
        bits = words == 1 ? packer.usedBits(0) : Integer.MAX_VALUE;
    }

    /** Hashes {@code count} rows that lie {@code stride} words apart from {@code start} on. */
    void hash(long[] rows, int start, int stride, int count, long[] hashes) {
        if (hasStrings) {
            for (int i = 0; i < count; i++) {
                hashes[i] = rows[start + i * stride];
            }
            return;
        }
        for (int i = 0; i < count; i++) {
            hashes[i] = Hashing.ofWord(rows[start + i * stride]);
        }
        for (int word = 1; word < words; word++) {
            for (int i = 0; i < count; i++) {
                hashes[i] = Hashing.combine(hashes[i], rows[start + i * stride + word]);
            }
        }
    }

    String describe() {
        return words == 1 ? "keys packed in " + bits + " bits" : "keys in " + words + " words";
    }

    private static Part fixedPart(Column key, ColumnStatistics known, @Nullable Field nullFlag, WordPacker packer) {
        Layout layout = key.type().layout();
        if (layout == Layout.WIDE) {
            return new Part(key, packer.addPair(), 0, nullFlag);
        }
        Value minimum = known.minimum();
        Value maximum = known.maximum();
        if (minimum != null && maximum != null && key.type().isOwnKey()) {
            return new Part(
                    key, packer.add(WordPacker.bitsFor(maximum.bits() - minimum.bits())), minimum.bits(), nullFlag);
        }
        int bits = layout.width() * Byte.SIZE;
        return new Part(key, packer.add(bits), -1L << (bits - 1), nullFlag);
    }
}
