package dev.basalt.engine.vector;

import dev.basalt.engine.context.Inlined;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;

/**
 * The flat form of a list, map or struct: a blob whose bytes compare as the value does, so that hashing, sorting, joins,
 * spilling and shuffles need to know nothing of nesting. Floating point and intervals are the exception; as at the top
 * level, they are made order keys first.
 *
 * <p>A struct is its fields, and a list is its elements and then {@link #END}. Each of those parts is {@link #NULL}, or
 * {@link #VALUE} and then:
 *
 * <ul>
 *   <li>an integer: big-endian, with the sign bit flipped;
 *   <li>a string: its bytes, with 0 and 1 each written as {@link #ESCAPE} and the byte plus one, and then {@link #END};
 *   <li>a nested value: its own flat form, which a view can therefore point at.
 * </ul>
 */
public final class Packed {
    public static final byte END = 0;
    static final byte VALUE = 1;
    static final byte NULL = 2;
    static final byte ESCAPE = 1;

    private static final long ONES = 0x0101_0101_0101_0101L;

    private Packed() {}

    /** The position of the first byte from {@code from} on that is 0 or 1, or {@code to} if there is none before that. */
    @Inlined
    static int nextSpecial(byte[] bytes, int from, int to) {
        int at = from;
        for (; at <= to - Long.BYTES; at += Long.BYTES) {
            long zeros = specials(LittleEndian.getLong(bytes, at));
            if (zeros != 0) {
                return at + (Long.numberOfTrailingZeros(zeros) >>> 3);
            }
        }
        while (at < to && (bytes[at] & ~1) != 0) {
            at++;
        }
        return at;
    }

    /** Marks the first byte of a word that is 0 or 1, and perhaps later ones. */
    static long specials(long bytes) {
        long word = bytes & ~ONES;
        return (word - ONES) & ~word & (ONES << 7);
    }

    /** The position after the part that starts at {@code at}. */
    static int skipPart(Type type, byte[] bytes, int at) {
        return bytes[at] == NULL ? at + 1 : skipValue(type, bytes, at + 1);
    }

    static int skipValue(Type type, byte[] bytes, int from) {
        int at = from;
        if (type.isList()) {
            Type element = type.element();
            while (bytes[at] != END) {
                at = skipPart(element, bytes, at);
            }
            return at + 1;
        }
        if (type.isNested()) {
            for (int field = 0; field < type.members().size(); field++) {
                at = skipPart(type.member(field), bytes, at);
            }
            return at;
        }
        if (type.layout() != Layout.VIEW) {
            return at + type.layout().width();
        }
        at = nextSpecial(bytes, at, bytes.length);
        while (bytes[at] != END) {
            at = nextSpecial(bytes, at + 2, bytes.length);
        }
        return at + 1;
    }
}
