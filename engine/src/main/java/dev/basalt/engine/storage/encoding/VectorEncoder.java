package dev.basalt.engine.storage.encoding;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.kernel.Words;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.ListVector;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.StructVector;
import dev.basalt.engine.vector.Unpacker;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.WideVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Chooses how a vector is stored, and writes it: its NULLs, and then its values or a dictionary of them. Each part of a nested type is a vector again. */
public final class VectorEncoder {
    static final int HAS_NULLS = 1;
    static final int DICTIONARY = 2;

    private static final int LEAST_DICTIONARY_ROWS = 32;

    /** Numbers that take fewer bits than this have too little to gain from a dictionary. */
    private static final int LEAST_DICTIONARY_BITS = 6;

    private final boolean thorough;
    private final ByteWriter out;

    /** Unless it is {@code thorough}, it makes no dictionaries and compresses no strings, as suits bytes that will soon be dropped. */
    public VectorEncoder(boolean thorough, ByteWriter out) {
        this.thorough = thorough;
        this.out = out;
    }

    public void write(Type type, FlatVector vector, int count) {
        TaskContext.checkpoint();
        int flags = out.size();
        int valid = Validity.countValid(vector.validity(), count);
        long[] validity = valid < count ? vector.validity() : null;
        out.putByte(validity == null ? 0 : HAS_NULLS);
        for (int word = 0; validity != null && word < Validity.words(count); word++) {
            out.putLong(Validity.word(validity, word, count));
        }
        boolean mayCode = thorough && valid > 0 && count >= LEAST_DICTIONARY_ROWS;
        if (type.isNested()) {
            Scratch.runBriefly(() -> writeNested(type, vector, count));
        } else if (vector instanceof ViewVector strings) {
            writeStrings(
                    strings, count, mayCode ? DictionaryBuilder.ofStrings(strings, count, valid / 5 * 3) : null, flags);
        } else if (vector instanceof WideVector) {
            IntegerEncoder.write(wordsOf(vector, 0, count), count, out);
            IntegerEncoder.write(wordsOf(vector, 1, count), count, out);
        } else {
            writeNumbers(type, wordsOf(vector, 0, count), count, mayCode, flags);
        }
    }

    private void writeNested(Type type, FlatVector packed, int count) {
        if (type.isList()) {
            ListVector lists = new Unpacker(type).list(packed, count);
            int elements = lists.offsets()[count];
            IntegerEncoder.write(lists.offsets(), 1, count, out);
            write(type.element(), lists.elements().flat(elements), elements);
        } else {
            StructVector structs = new Unpacker(type).struct(packed, count);
            for (int field = 0; field < type.members().size(); field++) {
                write(type.member(field), structs.field(field).flat(count), count);
            }
        }
    }

    private void writeStrings(ViewVector strings, int count, @Nullable DictionaryBuilder dictionary, int flags) {
        if (dictionary == null) {
            StringEncoder.write(strings, count, thorough, out);
            return;
        }
        startDictionary(dictionary, flags);
        ViewVector distinct = (ViewVector) FlatVector.create(Layout.VIEW, dictionary.size());
        distinct.gatherValues(strings, dictionary.firstRows(), dictionary.size());
        StringEncoder.write(distinct, dictionary.size(), true, out);
        IntegerEncoder.write(dictionary.codes(), count, out);
    }

    /** Writes them plain, and then as a dictionary in their place if that saves a third. */
    private void writeNumbers(Type type, long[] words, int count, boolean mayCode, int flags) {
        int start = out.size();
        writePlain(type, words, count);
        long bytes = (long) out.size() - start;
        long bits = bytes * Byte.SIZE / Math.max(count, 1);
        DictionaryBuilder dictionary = mayCode && bits >= LEAST_DICTIONARY_BITS
                ? DictionaryBuilder.ofWords(words, count, (int) Math.min(count / 2, 1L << (bits * 2 / 3)))
                : null;
        if (dictionary == null) {
            return;
        }
        IntegerEncoder codes = new IntegerEncoder(dictionary.codes(), count);
        if (codes.bytes() + dictionary.size() * bits / Byte.SIZE < bytes * 2 / 3) {
            long[] distinct = new long[dictionary.size()];
            Arrays.setAll(distinct, code -> words[dictionary.firstRows()[code]]);
            out.truncate(start);
            startDictionary(dictionary, flags);
            writePlain(type, distinct, distinct.length);
            codes.write(out);
        }
    }

    private void writePlain(Type type, long[] words, int count) {
        if (type.isFloating()) {
            FloatEncoder.write(words, count, type.layout() == Layout.INT, out);
        } else {
            IntegerEncoder.write(words, count, out);
        }
    }

    private void startDictionary(DictionaryBuilder dictionary, int flags) {
        out.array()[flags] |= DICTIONARY;
        out.putNumber(dictionary.size());
    }

    /** The values, or one half of each, as longs. A NULL row repeats a neighbour, which costs the fewest bits. */
    private static long[] wordsOf(FlatVector vector, int half, int count) {
        long[] words = new long[count];
        if (vector instanceof WideVector wide) {
            Arrays.setAll(words, row -> wide.values()[2 * row + half]);
        } else {
            Words.widen(vector, count, words);
        }
        long[] validity = vector.validity();
        if (validity != null) {
            int first = 0;
            while (first < count && Validity.bit(validity, first) == 0) {
                first++;
            }
            long last = first < count ? words[first] : 0;
            for (int row = 0; row < count; row++) {
                last = Validity.bit(validity, row) == 0 ? last : words[row];
                words[row] = last;
            }
        }
        return words;
    }
}
