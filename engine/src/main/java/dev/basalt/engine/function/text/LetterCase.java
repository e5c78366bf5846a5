package dev.basalt.engine.function.text;

import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.function.value.Utf8;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.Views;
import java.util.function.IntUnaryOperator;

/** Changes case character by character, whatever the locale; eight at a time where they are ASCII. */
final class LetterCase {
    private static final long EACH_BYTE = 0x0101_0101_0101_0101L;
    private static final int SHARP_S = 0xDF;
    private static final int CAPITAL_SHARP_S = 0x1E9E;

    /** The characters of two bytes, which take in Latin, Greek and Cyrillic, end here. */
    private static final int TWO_BYTE_END = 0x800;

    private static final short[] LOWER_PAIRS = pairs(Character::toLowerCase);
    private static final short[] UPPER_PAIRS = pairs(LetterCase::upper);

    private LetterCase() {}

    static TextBuilder convert(Slice text, boolean toUpper, TextBuilder into) {
        long fromFirst = EACH_BYTE * (0x80 - (toUpper ? 'a' : 'A'));
        long beyondLast = EACH_BYTE * (0x7F - (toUpper ? 'z' : 'Z'));
        byte[] bytes = text.array();
        int start = into.extend(text.length());
        byte[] converted = into.array();
        int at = 0;
        for (; at <= text.length() - Long.BYTES; at += Long.BYTES) {
            long word = LittleEndian.getLong(bytes, text.offset() + at);
            if ((word & Utf8.TOP_BITS) != 0) {
                break;
            }
            LittleEndian.putLong(converted, start + at, flip(word, fromFirst, beyondLast));
        }
        int rest = text.length() - at;
        if (rest < Long.BYTES) {
            long word = Views.load(bytes, text.offset() + at, rest);
            if ((word & Utf8.TOP_BITS) == 0) {
                into.truncate(start + at);
                into.appendWord(flip(word, fromFirst, beyondLast), rest);
                return into;
            }
        }
        at = convertShortCharacters(text, at, toUpper, converted, start);
        into.truncate(start + at);
        while (at < text.length()) {
            int size = Math.min(text.length() - at, Long.BYTES);
            long word = Views.load(text.array(), text.offset() + at, size);
            int ascii = Math.min(size, Long.numberOfTrailingZeros(word & Utf8.TOP_BITS) >>> 3);
            if (ascii > 0) {
                into.appendWord(flip(word, fromFirst, beyondLast), ascii);
                at += ascii;
            } else {
                int character = Utf8.codePointAt(text, at);
                into.appendCodePoint(toUpper ? upper(character) : Character.toLowerCase(character));
                at += Utf8.width((byte) word);
            }
        }
        return into;
    }

    /** Goes on while characters have one or two bytes, and keep their length. Returns where it stopped. */
    private static int convertShortCharacters(Slice text, int from, boolean toUpper, byte[] into, int start) {
        short[] pairs = toUpper ? UPPER_PAIRS : LOWER_PAIRS;
        byte[] bytes = text.array();
        int offset = text.offset();
        int at = from;
        for (int end = text.length(); at < end; ) {
            int lead = bytes[offset + at];
            if (lead >= 0) {
                into[start + at++] = (byte) pairs[lead];
                continue;
            }
            int pair = (lead & 0xE0) == 0xC0 ? pairs[(lead & 0x1F) << 6 | (bytes[offset + at + 1] & 0x3F)] : 0;
            if (pair >= 0) {
                break;
            }
            into[start + at++] = (byte) pair;
            into[start + at++] = (byte) (pair >> 8);
        }
        return at;
    }

    /** For each character of up to two bytes, the bytes of what it becomes, or 0 if that has another length. */
    private static short[] pairs(IntUnaryOperator change) {
        short[] pairs = new short[TWO_BYTE_END];
        for (int character = 0; character < TWO_BYTE_END; character++) {
            int changed = change.applyAsInt(character);
            if (character < 0x80) {
                pairs[character] = (short) changed;
            } else if (changed >= 0x80 && changed < TWO_BYTE_END) {
                pairs[character] = (short) (0xC0 | changed >> 6 | (0x80 | (changed & 0x3F)) << 8);
            }
        }
        return pairs;
    }

    /** The sums mark a letter to change by the top bit of its byte; moved down by two, that is the bit for case. */
    private static long flip(long word, long fromFirst, long beyondLast) {
        return word ^ ((word + fromFirst) & ~(word + beyondLast) & Utf8.TOP_BITS) >>> 2;
    }

    private static int upper(int character) {
        return character == SHARP_S ? CAPITAL_SHARP_S : Character.toUpperCase(character);
    }
}
