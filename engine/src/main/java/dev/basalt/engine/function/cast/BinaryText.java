package dev.basalt.engine.function.cast;

import dev.basalt.engine.function.loop.ArgumentRow;
import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.function.value.TextCursor;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.Slice;

/** The text forms of blobs and UUIDs, and the bytes of a UUID. */
final class BinaryText {
    private static final int UUID_BYTES = 16;

    private BinaryText() {}

    static void printBlob(ArgumentRow row) {
        TextCursor bytes = row.cursor(0);
        TextBuilder text = row.builder();
        while (!bytes.atEnd()) {
            int next = bytes.next();
            if (next >= ' ' && next <= '~' && next != '\\' && next != '\'' && next != '"') {
                text.appendByte(next);
            } else {
                text.appendAscii("\\x").appendHex(next, 2, true);
            }
        }
        row.set(text);
    }

    static void parseBlob(ArgumentRow row) {
        TextCursor text = row.cursor(0);
        TextBuilder bytes = row.builder();
        while (!text.atEnd()) {
            int next = text.next();
            if (next == '\\') {
                next = text.skip('x') ? Character.digit(text.next(), 16) << 4 | Character.digit(text.next(), 16) : -1;
            } else if (next >= 0x80) {
                next = -1;
            }
            if (next < 0) {
                row.fail();
                return;
            }
            bytes.appendByte(next);
        }
        row.set(bytes);
    }

    static void printUuid(ArgumentRow row) {
        long high = row.high(0) ^ Long.MIN_VALUE;
        long low = row.bits(0);
        TextBuilder text = row.builder();
        text.appendHex(high >>> 32, 8, false).appendByte('-');
        text.appendHex(high >>> 16, 4, false).appendByte('-');
        text.appendHex(high, 4, false).appendByte('-');
        text.appendHex(low >>> 48, 4, false).appendByte('-');
        row.set(text.appendHex(low, 12, false));
    }

    /** Reads 32 hexadecimal digits, with hyphens anywhere and perhaps in braces. */
    static void parseUuid(ArgumentRow row) {
        TextCursor text = row.cursor(0);
        boolean braced = text.skip('{');
        long high = 0;
        long low = 0;
        int digits = 0;
        while (text.peek() == '-' || Character.digit(text.peek(), 16) >= 0) {
            if (!text.skip('-')) {
                high = high << 4 | low >>> 60;
                low = low << 4 | Character.digit(text.next(), 16);
                digits++;
            }
        }
        if (digits == 2 * UUID_BYTES && braced == text.skip('}') && text.atEnd()) {
            row.setWide(high ^ Long.MIN_VALUE, low);
        } else {
            row.fail();
        }
    }

    static void uuidToBytes(ArgumentRow row) {
        TextBuilder bytes = row.builder();
        bytes.extend(UUID_BYTES);
        LittleEndian.putLong(bytes.array(), 0, Long.reverseBytes(row.high(0) ^ Long.MIN_VALUE));
        LittleEndian.putLong(bytes.array(), Long.BYTES, Long.reverseBytes(row.bits(0)));
        row.set(bytes);
    }

    static void bytesToUuid(ArgumentRow row) {
        Slice bytes = row.text(0);
        if (bytes.length() != UUID_BYTES) {
            row.fail();
            return;
        }
        long high = Long.reverseBytes(LittleEndian.getLong(bytes.array(), bytes.offset()));
        long low = Long.reverseBytes(LittleEndian.getLong(bytes.array(), bytes.offset() + Long.BYTES));
        row.setWide(high ^ Long.MIN_VALUE, low);
    }
}
