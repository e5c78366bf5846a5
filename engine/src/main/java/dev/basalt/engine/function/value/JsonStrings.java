package dev.basalt.engine.function.value;

import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.Slice;

/** The escapes in JSON's strings. */
public final class JsonStrings {
    private static final String LETTERS = "\"\\bfnrt/";
    private static final String MEANINGS = "\"\\\b\f\n\r\t/";

    private JsonStrings() {}

    public static TextBuilder quote(Slice text, TextBuilder into) {
        into.appendByte('"');
        int copied = 0;
        for (int at = plainStart(text); at < text.length(); at++) {
            int next = Utf8.byteAt(text, at) & 0xFF;
            if (next < ' ' || next == '"' || next == '\\') {
                into.appendPart(text, copied, at).appendByte('\\');
                int known = MEANINGS.indexOf(next);
                if (known >= 0) {
                    into.appendByte(LETTERS.charAt(known));
                } else {
                    into.appendByte('u').appendHex(next, 4, true);
                }
                copied = at + 1;
            }
        }
        return into.appendPart(text, copied, text.length()).appendByte('"');
    }

    /** How many bytes at the start are known to need no escape. It looks at eight at a time. */
    private static int plainStart(Slice text) {
        int length = text.length();
        for (int at = 0; length >= Long.BYTES && at < length; at += Long.BYTES) {
            if (JsonTape.specials(LittleEndian.getLong(text.array(), text.offset() + Math.min(at, length - Long.BYTES)))
                    != 0) {
                return at;
            }
        }
        return length >= Long.BYTES ? length : 0;
    }

    /** Takes the well-formed inside of a string. */
    public static TextBuilder unescape(TextCursor text, TextBuilder into) {
        while (!text.atEnd()) {
            if (text.skip('\\')) {
                into.appendCodePoint(escaped(text));
            } else {
                into.appendByte(text.next());
            }
        }
        return into;
    }

    /** Reads what follows a backslash, and gives its code point or a negative number. */
    public static int escaped(TextCursor text) {
        if (!text.skip('u')) {
            int known = text.atEnd() ? -1 : LETTERS.indexOf(text.next());
            return known < 0 ? -1 : MEANINGS.charAt(known);
        }
        int unit = hex(text);
        if (unit < 0 || !Character.isSurrogate((char) unit)) {
            return unit;
        }
        int low = text.skip('\\') && text.skip('u') ? hex(text) : -1;
        return low >= 0 && Character.isSurrogatePair((char) unit, (char) low)
                ? Character.toCodePoint((char) unit, (char) low)
                : -1;
    }

    private static int hex(TextCursor text) {
        int unit = 0;
        for (int i = 0; i < 4; i++) {
            unit = unit << 4 | Character.digit(text.next(), 16);
        }
        return unit;
    }
}
