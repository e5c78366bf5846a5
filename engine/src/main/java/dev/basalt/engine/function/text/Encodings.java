package dev.basalt.engine.function.text;

import static dev.basalt.engine.function.Trait.COSTLY;
import static dev.basalt.engine.function.Trait.KEEPS_STORAGE;
import static dev.basalt.engine.function.Trait.NEVER_FAILS;
import static dev.basalt.engine.function.loop.Bodies.rows;
import static dev.basalt.engine.type.Type.Kind.BIGINT;
import static dev.basalt.engine.type.Type.Kind.BLOB;
import static dev.basalt.engine.type.Type.Kind.HUGEINT;
import static dev.basalt.engine.type.Type.Kind.UBIGINT;
import static dev.basalt.engine.type.Type.Kind.VARCHAR;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.loop.ArgumentRow;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.loop.RowFunction;
import dev.basalt.engine.function.numeric.UnsignedHuge;
import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.function.value.TextCursor;
import dev.basalt.engine.function.value.Utf8;
import dev.basalt.engine.type.Type.Kind;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.Slice;
import java.security.DigestException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.function.BiConsumer;

/** Digests, and the conversions between bytes and text. */
public final class Encodings {
    private Encodings() {}

    public static void declare(Declarations<Body> functions) {
        if (functions.declares(
                "md5", "The MD5 digest, in hexadecimal.", "md5('a')", "0cc175b9c0f1b6a831c399e269772661")) {
            addDigest(functions, "MD5", Encodings::asText, VARCHAR);
        }
        if (functions.declares(
                "md5_number",
                "The MD5 digest as a little-endian number.",
                "md5_number('a')",
                "129134844867590561315626153795017621772")) {
            addDigest(functions, "MD5", (row, sum) -> UnsignedHuge.set(row, word(sum, 1), word(sum, 0)), Kind.UHUGEINT);
        }
        if (functions.declares(
                "md5_number_lower",
                "The second half of the MD5 digest, as a number.",
                "md5_number_lower('a')",
                "7000413967451013937")) {
            addDigest(functions, "MD5", (row, sum) -> row.setWide(0, word(sum, 1)), UBIGINT);
        }
        if (functions.declares(
                "md5_number_upper",
                "The first half of the MD5 digest, as a number.",
                "md5_number_upper('a')",
                "12157170054180749580")) {
            addDigest(functions, "MD5", (row, sum) -> row.setWide(0, word(sum, 0)), UBIGINT);
        }
        if (functions.declares("sha1", "The SHA-1 digest, in hexadecimal.", "left(sha1('a'), 8)", "86f7e437")) {
            addDigest(functions, "SHA-1", Encodings::asText, VARCHAR);
        }
        if (functions.declares("sha256", "The SHA-256 digest, in hexadecimal.", "left(sha256('a'), 8)", "ca978112")) {
            addDigest(functions, "SHA-256", Encodings::asText, VARCHAR);
        }
        if (functions.declares("hex to_hex", "Bytes or an integer in hexadecimal.", "hex(255)", "FF")) {
            Body ofBytes = rows(row -> row.set(row.builder().appendHex(row.text(0), true)));
            functions.add(List.of(VARCHAR), VARCHAR, ofBytes);
            functions.add(List.of(BLOB), VARCHAR, ofBytes);
            addDigits(functions, true);
        }
        if (functions.declares("bin to_binary", "An integer in binary.", "bin(5)", "101")) {
            addDigits(functions, false);
        }
        if (functions.declares(
                "unhex from_hex", "The bytes that hexadecimal digits stand for.", "unhex('4142')", "AB")) {
            functions.add(List.of(VARCHAR), BLOB, rows(Encodings::unhex));
        }
        if (functions.declares("encode", "The UTF-8 bytes of a string.", "encode('ä')", "\\xC3\\xA4")) {
            functions.add(List.of(VARCHAR), BLOB, rows(row -> row.setArgument(0)), NEVER_FAILS, KEEPS_STORAGE);
        }
        if (functions.declares("decode", "The string with these UTF-8 bytes.", "decode('\\xC3\\xA4'::BLOB)", "ä")) {
            functions.add(List.of(BLOB), VARCHAR, rows(row -> {
                if (!Utf8.isValid(row.text(0))) {
                    throw ErrorCode.CONVERSION.error("the blob cannot be decoded, because it is not UTF-8");
                }
                row.setArgument(0);
            }));
        }
        if (functions.declares("to_base64 base64", "Bytes in Base64.", "to_base64('AB'::BLOB)", "QUI=")) {
            Body body = site -> rows(new ToBase64()).kernel(site);
            functions.add(List.of(BLOB), VARCHAR, body, COSTLY);
        }
        if (functions.declares("from_base64", "The bytes that Base64 text stands for.", "from_base64('QUI=')", "AB")) {
            functions.add(List.of(VARCHAR), BLOB, rows(Encodings::fromBase64), COSTLY);
        }
    }

    private static void addDigest(
            Declarations<Body> functions, String algorithm, BiConsumer<ArgumentRow, Slice> result, Kind kind) {
        Body body = site -> rows(new Digest(algorithm, result)).kernel(site);
        functions.add(List.of(VARCHAR), kind, body, NEVER_FAILS, COSTLY);
        functions.add(List.of(BLOB), kind, body, NEVER_FAILS, COSTLY);
    }

    private static void asText(ArgumentRow row, Slice sum) {
        row.set(row.builder().appendHex(sum, false));
    }

    private static long word(Slice sum, int index) {
        return LittleEndian.getLong(sum.array(), index * Long.BYTES);
    }

    /** The JDK's encoder takes whole arrays, so one is kept for each short length. */
    private static final class ToBase64 implements RowFunction {
        private static final int LONGEST_KEPT = 128;

        private final byte[][] inputs = new byte[LONGEST_KEPT + 1][0];
        private final byte[] output = new byte[2 * LONGEST_KEPT];

        @Override
        public void apply(ArgumentRow row) {
            Slice bytes = row.text(0);
            int length = bytes.length();
            if (length > LONGEST_KEPT) {
                set(row, Base64.getEncoder().encode(copy(bytes)));
                return;
            }
            if (inputs[length].length != length) {
                inputs[length] = new byte[length];
            }
            System.arraycopy(bytes.array(), bytes.offset(), inputs[length], 0, length);
            row.set(output, Base64.getEncoder().encode(inputs[length], output));
        }
    }

    private static final class Digest implements RowFunction {
        private final MessageDigest digest;
        private final Slice sum;

        private final BiConsumer<ArgumentRow, Slice> result;

        Digest(String algorithm, BiConsumer<ArgumentRow, Slice> result) {
            this.result = result;
            try {
                digest = MessageDigest.getInstance(algorithm);
            } catch (NoSuchAlgorithmException e) {
                throw ErrorCode.UNSUPPORTED.error("this JVM does not offer " + algorithm, e);
            }
            sum = Segments.slice(new byte[digest.getDigestLength()]);
        }

        @Override
        public void apply(ArgumentRow row) {
            Slice bytes = row.text(0);
            digest.update(bytes.array(), bytes.offset(), bytes.length());
            try {
                digest.digest(sum.array(), 0, sum.length());
            } catch (DigestException e) {
                throw ErrorCode.INTERNAL.error("a digest does not have the length that it declares", e);
            }
            result.accept(row, sum);
        }
    }

    /** Writes the two's complement of an integer in hexadecimal, or else in binary. */
    private static void addDigits(Declarations<Body> functions, boolean isHex) {
        for (Kind kind : List.of(BIGINT, UBIGINT, HUGEINT, Kind.UHUGEINT)) {
            Body body = rows(row -> {
                long high = kind == Kind.UHUGEINT ? UnsignedHuge.high(row, 0) : kind == HUGEINT ? row.high(0) : 0;
                long low = row.bits(0);
                int top = high != 0 ? 127 - Long.numberOfLeadingZeros(high) : 63 - Long.numberOfLeadingZeros(low | 1);
                if (isHex && top < Integer.SIZE) {
                    int digits = top / 4 + 1;
                    row.setShortText(TextBuilder.hexWord((int) low, digits, true), 0, digits);
                    return;
                }
                TextBuilder text = row.builder();
                if (isHex) {
                    int digits = top / 4 + 1;
                    row.set(text.appendHex(high, digits - 16, true).appendHex(low, Math.min(digits, 16), true));
                    return;
                }
                for (int shift = top; shift >= 0; shift--) {
                    text.appendByte('0' + (int) ((shift >= Long.SIZE ? high : low) >>> shift & 1));
                }
                row.set(text);
            });
            functions.add(List.of(kind), VARCHAR, body, NEVER_FAILS);
        }
    }

    private static void unhex(ArgumentRow row) {
        boolean odd = row.text(0).length() % 2 == 1;
        TextCursor digits = row.cursor(0);
        TextBuilder bytes = row.builder();
        while (!digits.atEnd()) {
            int upper = odd && bytes.length() == 0 ? 0 : Character.digit(digits.next(), 16);
            int value = upper << 4 | Character.digit(digits.next(), 16);
            if (value < 0) {
                throw ErrorCode.INVALID_INPUT.error("'" + row.text(0) + "' is not hexadecimal");
            }
            bytes.appendByte(value);
        }
        row.set(bytes);
    }

    private static void fromBase64(ArgumentRow row) {
        Slice text = row.text(0);
        if (text.length() % 4 != 0) {
            throw ErrorCode.CONVERSION.error("'" + text + "' is not Base64: its length is not a multiple of 4");
        }
        try {
            set(row, Base64.getDecoder().decode(copy(text)));
        } catch (IllegalArgumentException e) {
            throw ErrorCode.CONVERSION.error("'" + text + "' is not Base64", e);
        }
    }

    /** Bytes for the JDK's Base64, which makes an array of its own from them. */
    private static byte[] copy(Slice bytes) {
        Scratch.requireRoom(4L * bytes.length());
        return bytes.toBytes();
    }

    private static void set(ArgumentRow row, byte[] bytes) {
        row.set(row.builder().append(bytes, 0, bytes.length));
    }
}
