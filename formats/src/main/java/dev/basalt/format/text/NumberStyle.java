package dev.basalt.format.text;

import dev.basalt.engine.function.value.TextCursor;
import java.io.Serializable;

/**
 * Numbers as spreadsheets show them, such as {@code +1.234,5}: with a plus or a typographic minus, and with separators
 * other than SQL's.
 *
 * @param thousands the byte between groups of three digits, {@link #NO_GROUPS} or {@link #ANY_GROUPS}
 */
public record NumberStyle(byte point, byte thousands) implements Serializable {
    public static final byte NO_GROUPS = 0;

    /** Groups are separated by one of: the mark that is not the decimal separator, a space of any width, an apostrophe. */
    public static final byte ANY_GROUPS = 1;

    public static final NumberStyle PLAIN = new NumberStyle((byte) '.', NO_GROUPS);
    public static final NumberStyle ANY = new NumberStyle((byte) '.', ANY_GROUPS);

    private static final int GROUP = 3;

    // The UTF-8 bytes of characters beyond ASCII, lowest first.
    private static final int MINUS_SIGN = 0x92_88E2;
    private static final int NO_BREAK_SPACE = 0xA0C2;
    private static final int NARROW_NO_BREAK_SPACE = 0xAF_80E2;
    private static final int THIN_SPACE = 0x89_80E2;
    private static final int CURLY_APOSTROPHE = 0x99_80E2;

    NumberStyle withPoint(char other) {
        return new NumberStyle((byte) other, thousands);
    }

    /** Copies a number with SQL's separators and returns its new length, or -1 if a separator is out of place. */
    int normalize(byte[] bytes, int from, int to, byte[] into) {
        int at = from;
        int length = 0;
        int sign = at < to ? character(bytes, at, to) : 0;
        if (sign == '+' || sign == '-' || sign == MINUS_SIGN) {
            at += bytesOf(sign);
            into[0] = '-';
            length = sign == '+' ? 0 : 1;
        }
        int first = at;
        int separator = 0;
        int digits = 0;
        while (at < to) {
            int next = character(bytes, at, to);
            if (TextCursor.isDigit(next)) {
                into[length++] = (byte) next;
                digits++;
            } else if (separator == 0 ? partsGroups(next) : next == separator) {
                if (separator == 0 ? digits == 0 || digits > GROUP || bytes[first] == '0' : digits != GROUP) {
                    return -1;
                }
                separator = next;
                digits = 0;
            } else {
                break;
            }
            at += bytesOf(next);
        }
        if ((separator != 0 && digits != GROUP) || (at == first && at < to && (bytes[at] == '-' || bytes[at] == '+'))) {
            return -1;
        }
        for (; at < to; at++) {
            if (bytes[at] == '.' && point != '.') {
                return -1;
            }
            into[length++] = bytes[at] == point ? (byte) '.' : bytes[at];
        }
        return length;
    }

    private boolean partsGroups(int character) {
        boolean space = character == ' '
                || character == NO_BREAK_SPACE
                || character == NARROW_NO_BREAK_SPACE
                || character == THIN_SPACE;
        boolean apostrophe = character == '\'' || character == CURLY_APOSTROPHE;
        return switch (thousands) {
            case NO_GROUPS -> false;
            case ANY_GROUPS -> space || apostrophe || character == (point == '.' ? ',' : '.');
            case ' ' -> space;
            case '\'' -> apostrophe;
            default -> character == thousands;
        };
    }

    /** The bytes of a character of up to three, lowest first. */
    private static int character(byte[] bytes, int at, int to) {
        int lead = bytes[at] & 0xFF;
        int character = lead;
        for (int index = 1, count = lead == 0xE2 ? 3 : lead == 0xC2 ? 2 : 1;
                index < count && at + index < to;
                index++) {
            character |= (bytes[at + index] & 0xFF) << (Byte.SIZE * index);
        }
        return character;
    }

    private static int bytesOf(int character) {
        return character > 0xFFFF ? 3 : character > 0xFF ? 2 : 1;
    }
}
