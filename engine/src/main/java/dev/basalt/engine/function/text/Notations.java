package dev.basalt.engine.function.text;

import static dev.basalt.engine.function.Trait.COSTLY;
import static dev.basalt.engine.function.Trait.NEVER_FAILS;
import static dev.basalt.engine.function.loop.Bodies.rows;
import static dev.basalt.engine.type.Type.Kind.BIGINT;
import static dev.basalt.engine.type.Type.Kind.BLOB;
import static dev.basalt.engine.type.Type.Kind.INTEGER;
import static dev.basalt.engine.type.Type.Kind.VARCHAR;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.loop.ArgumentRow;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.function.value.TextCursor;
import dev.basalt.engine.function.value.Utf8;
import dev.basalt.engine.vector.Slice;
import java.util.HexFormat;
import java.util.List;

/** The functions that write numbers and strings in some notation. */
public final class Notations {
    private static final List<String> BINARY_UNITS = List.of(" KiB", " MiB", " GiB", " TiB", " PiB");
    private static final List<String> DECIMAL_UNITS = List.of(" kB", " MB", " GB", " TB", " PB");

    /** For each byte, the one or three that stand for it in a URL, and in the top byte their number. */
    private static final int[] URL_CODES = new int[256];

    static {
        HexFormat hex = HexFormat.of().withUpperCase();
        for (int value = 0; value < URL_CODES.length; value++) {
            boolean isPlain = value < 0x80 && (Character.isLetterOrDigit(value) || "-._~".indexOf(value) >= 0);
            URL_CODES[value] = isPlain
                    ? 1 << 24 | value
                    : 3 << 24 | hex.toLowHexDigit(value) << 16 | hex.toHighHexDigit(value) << 8 | '%';
        }
    }

    private Notations() {}

    public static void declare(Declarations<Body> functions) {
        if (functions.declares(
                "format",
                "Puts values into the braces of a format, such as {}, {1} or {:>8,.2f}.",
                "format('{} costs {:,.2f}', 'it', 1234.5)",
                "it costs 1,234.50")) {
            Template.add(functions, false);
        }
        if (functions.declares(
                "printf",
                "Puts values into a format with C's % codes.",
                "printf('%s costs %06.2f', 'it', 4.5)",
                "it costs 004.50")) {
            Template.add(functions, true);
        }
        if (functions.declares(
                "format_bytes formatreadablesize",
                "A number of bytes in units of 1,024.",
                "format_bytes(1536)",
                "1.5 KiB")) {
            functions.add(List.of(BIGINT), VARCHAR, rows(row -> size(row, 1024, BINARY_UNITS)), NEVER_FAILS);
        }
        if (functions.declares(
                "formatreadabledecimalsize",
                "A number of bytes in units of 1,000.",
                "formatReadableDecimalSize(1500)",
                "1.5 kB")) {
            functions.add(List.of(BIGINT), VARCHAR, rows(row -> size(row, 1000, DECIMAL_UNITS)), NEVER_FAILS);
        }
        if (functions.declares(
                "to_base",
                "A number in a base from 2 to 36, perhaps with a least number of digits.",
                "to_base(255, 16, 4)",
                "00FF")) {
            functions.add(List.of(BIGINT, INTEGER), VARCHAR, rows(Notations::toBase));
            functions.add(List.of(BIGINT, INTEGER, INTEGER), VARCHAR, rows(Notations::toBase));
        }
        if (functions.declares(
                "unbin from_binary", "The bytes that binary digits stand for.", "unbin('1000001')", "A")) {
            functions.add(List.of(VARCHAR), BLOB, rows(Notations::fromBinary));
        }
        if (functions.declares(
                "url_encode",
                "A string with % codes for all but letters, digits and -._~.",
                "url_encode('a b/c')",
                "a%20b%2Fc")) {
            functions.add(List.of(VARCHAR), VARCHAR, rows(Notations::encodeUrl));
        }
        if (functions.declares("url_decode", "A string with its % codes decoded.", "url_decode('a%20b')", "a b")) {
            functions.add(List.of(VARCHAR), VARCHAR, site -> {
                Slice scratch = new Slice();
                return rows(row -> decodeUrl(row, scratch)).kernel(site);
            });
        }
        if (functions.declares(
                "strip_accents", "A string without its combining marks.", "strip_accents('Ärger')", "Arger")) {
            functions.add(List.of(VARCHAR), VARCHAR, rows(row -> Normalization.apply(row, true)), COSTLY);
        }
        if (functions.declares(
                "nfc_normalize",
                "A string in Unicode's composed normal form.",
                "length(nfc_normalize('a' || chr(776)))",
                "1")) {
            functions.add(List.of(VARCHAR), VARCHAR, rows(row -> Normalization.apply(row, false)), COSTLY);
        }
    }

    /** Cuts off after one decimal place. */
    private static void size(ArgumentRow row, long step, List<String> units) {
        TextBuilder text = row.builder().appendAscii(row.bits(0) < 0 ? "-" : "");
        long whole = row.bits(0);
        long rest = 0;
        int unit = -1;
        for (; (whole >= step || whole <= -step) && unit + 1 < units.size(); unit++) {
            rest = Math.abs(whole % step);
            whole /= step;
        }
        text.appendNumber(Math.abs(whole));
        row.set(
                unit < 0
                        ? text.appendAscii(Math.abs(whole) == 1 ? " byte" : " bytes")
                        : text.appendByte('.').appendNumber(rest * 10 / step).appendAscii(units.get(unit)));
    }

    private static void toBase(ArgumentRow row) {
        long base = row.bits(1);
        long least = row.arity() > 2 ? row.bits(2) : 0;
        if (row.bits(0) < 0
                || base < Character.MIN_RADIX
                || base > Character.MAX_RADIX
                || least < 0
                || least > Long.SIZE) {
            throw ErrorCode.INVALID_INPUT.error(
                    "to_base takes a number that is not negative, a base from 2 to 36, and up to 64 digits");
        }
        TextBuilder text = row.builder();
        long rest = row.bits(0);
        do {
            text.insertBeforeLast(
                    text.length(), Character.toUpperCase(Character.forDigit((int) (rest % base), (int) base)));
            rest /= base;
        } while (rest > 0 || text.length() < least);
        row.set(text);
    }

    private static void fromBinary(ArgumentRow row) {
        Slice digits = row.text(0);
        TextBuilder bytes = row.builder();
        for (int at = 0, value = 0; at < digits.length(); at++) {
            int digit = Character.digit(Utf8.byteAt(digits, at), 2);
            if (digit < 0) {
                throw ErrorCode.INVALID_INPUT.error("'" + digits + "' is not made of binary digits");
            }
            value = value << 1 | digit;
            if ((digits.length() - at) % Byte.SIZE == 1) {
                bytes.appendByte(value);
            }
        }
        row.set(bytes);
    }

    private static void encodeUrl(ArgumentRow row) {
        Slice text = row.text(0);
        TextBuilder encoded = row.builder();
        for (int at = 0; at < text.length(); at++) {
            int code = URL_CODES[Utf8.byteAt(text, at) & 0xFF];
            encoded.appendWord(code, code >>> 24);
        }
        row.set(encoded);
    }

    private static void decodeUrl(ArgumentRow row, Slice scratch) {
        TextCursor text = row.cursor(0);
        TextBuilder decoded = row.builder();
        while (!text.atEnd()) {
            int coded = text.peek() == '%'
                    ? Character.digit(text.peek(1), 16) << 4 | Character.digit(text.peek(2), 16)
                    : -1;
            decoded.appendByte(coded < 0 ? text.peek() : coded);
            text.moveTo(text.position() + (coded < 0 ? 1 : 3));
        }
        if (!Utf8.isValid(decoded.toSlice(scratch))) {
            throw ErrorCode.INVALID_INPUT.error("the codes in '" + row.text(0) + "' are not UTF-8");
        }
        row.set(decoded);
    }
}
