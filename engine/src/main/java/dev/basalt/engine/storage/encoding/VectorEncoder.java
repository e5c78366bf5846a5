package dev.basalt.engine.storage.encoding;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.kernel.Words;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.ListVector;
import dev.basalt.engine.vector.LongVector;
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

    private final ByteWriter out;
    private final @Nullable Reservation arrays;
    private @Nullable FlatVector distinctStrings;

    /**
     * {@code arrays} lends what it works in. Without that, it makes no dictionaries and compresses no strings, as suits a few rows that will soon
     * be written again.
     */
    public VectorEncoder(ByteWriter out, @Nullable Reservation arrays) {
        this.out = out;
        this.arrays = arrays;
    }

    /** A full vector of the distinct values, if it has just stored a vector of strings as a dictionary. They borrow from that vector. */
    public @Nullable FlatVector distinctStrings() {
        return distinctStrings;
    }

    public void write(Type type, FlatVector vector, int count) {
        TaskContext.checkpoint();
        distinctStrings = null;
        try (Reservation own = arrays == null ? null : arrays.sibling()) {
            write(type, vector, count, own);
        }
    }

    private void write(Type type, FlatVector vector, int count, @Nullable Reservation memory) {
        int flags = out.size();
        int valid = Validity.countValid(vector.validity(), count);
        long[] validity = valid < count ? vector.validity() : null;
        out.putByte(validity == null ? 0 : HAS_NULLS);
        for (int word = 0; validity != null && word < Validity.words(count); word++) {
            out.putLong(Validity.word(validity, word, count));
        }
        Reservation forCodes = valid > 0 && count >= LEAST_DICTIONARY_ROWS ? memory : null;
        if (type.isNested()) {
            Scratch.runBriefly(() -> writeNested(type, vector, count));
            distinctStrings = null;
        } else if (vector instanceof ViewVector strings) {
            writeStrings(
                    strings,
                    count,
                    forCodes == null ? null : DictionaryBuilder.ofStrings(strings, count, valid / 5 * 3, forCodes),
                    flags,
                    memory);
        } else if (vector instanceof WideVector) {
            IntegerEncoder.write(wordsOf(vector, 0, count, memory), count, out);
            IntegerEncoder.write(wordsOf(vector, 1, count, memory), count, out);
        } else {
            writeNumbers(type, wordsOf(vector, 0, count, memory), count, forCodes, flags);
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

    private void writeStrings(
            ViewVector strings,
            int count,
            @Nullable DictionaryBuilder dictionary,
            int flags,
            @Nullable Reservation memory) {
        if (dictionary == null) {
            StringEncoder.write(strings, count, memory, out);
            return;
        }
        startDictionary(dictionary, flags);
        ViewVector distinct = (ViewVector) FlatVector.create(Layout.VIEW, dictionary.size());
        distinct.gatherValues(strings, dictionary.firstRows(), dictionary.size());
        StringEncoder.write(distinct, dictionary.size(), memory, out);
        IntegerEncoder.write(dictionary.codes(), count, out);
        distinctStrings = distinct;
    }

    /** Writes them plain, and then as a dictionary in their place if that saves a third. */
    private void writeNumbers(Type type, long[] words, int count, @Nullable Reservation forCodes, int flags) {
        int start = out.size();
        writePlain(type, words, count);
        long bytes = (long) out.size() - start;
        long bits = bytes * Byte.SIZE / Math.max(count, 1);
        DictionaryBuilder dictionary = forCodes != null && bits >= LEAST_DICTIONARY_BITS
                ? DictionaryBuilder.ofWords(words, count, (int) Math.min(count / 2, 1L << (bits * 2 / 3)), forCodes)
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

    /** The values, or one half of each, as longs that must not be changed. A NULL row repeats a neighbour, which costs the fewest bits. */
    private static long[] wordsOf(FlatVector vector, int half, int count, @Nullable Reservation memory) {
        if (vector instanceof LongVector longs && vector.validity() == null) {
            return longs.values();
        }
        long[] words = memory == null ? new long[count] : memory.longs(count);
        if (vector instanceof WideVector wide) {
            for (int row = 0; row < count; row++) {
                words[row] = wide.values()[2 * row + half];
            }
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
