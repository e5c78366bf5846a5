package dev.basalt.engine.function.value;

import dev.basalt.engine.vector.LittleEndian;
import java.util.Arrays;

/**
 * The text between the values of a JSON object: its keys, with the punctuation and the spaces around them. Records mostly have the same as
 * the one before, and comparing with it is far quicker than parsing it.
 *
 * <p>It is a list of steps of two words each. The first has up to eight bytes of the text, and the second says how many. The last step
 * before a value also says where the key lies, counted back from that value.
 */
final class RecordTemplate {
    static final int STEP_WORDS = 2;

    private static final int MOST_WORDS = 1 << 11;

    private long[] words = {};
    private int size;

    long[] words() {
        return words;
    }

    int size() {
        return size;
    }

    static int length(long step) {
        return (int) step & 0xFF;
    }

    static boolean precedesValue(long step) {
        return step > 0xFF;
    }

    static int keyStart(long step, int value) {
        return value - (int) (step >>> 32);
    }

    static int keyEnd(long step, int value) {
        return value - ((int) step >>> 8);
    }

    /** Takes the text of an object whose strings have not been resolved. It stops at a key with escapes, and where it would grow large. */
    void learn(JsonTape tape, int object) {
        byte[] text = tape.bytes();
        size = 0;
        int from = tape.start(object) + 1;
        for (int child = JsonTape.firstChild(object); child < tape.next(object); child = tape.next(child)) {
            int quote = tape.kind(child) == JsonTape.STRING ? 1 : 0;
            int value = tape.start(child) - quote;
            int needed = size + STEP_WORDS * Math.ceilDiv(value - from, Long.BYTES);
            if (tape.keyHasEscapes(child) || needed > MOST_WORDS) {
                return;
            }
            if (needed > words.length) {
                words = Arrays.copyOf(words, Math.min(2 * needed, MOST_WORDS));
            }
            for (; from < value; from += Long.BYTES) {
                words[size++] = LittleEndian.getLong(text, from);
                words[size++] = Math.min(value - from, Long.BYTES);
            }
            words[size - 1] |= (long) (value - tape.keyStart(child)) << 32 | (long) (value - tape.keyEnd(child)) << 8;
            from = tape.end(child) + quote;
        }
    }
}
