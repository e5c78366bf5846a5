package dev.basalt.format.parquet.variant;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.value.Int128;
import dev.basalt.engine.function.value.Utf8;
import dev.basalt.engine.function.variant.VariantReader;
import dev.basalt.engine.function.variant.VariantTag;
import dev.basalt.engine.function.variant.VariantWriter;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.Views;

/** Decodes values in Parquet's variant encoding. Each has a dictionary of keys, which the format calls its metadata. */
final class EncodedVariant {
    static final int DEEPEST = 256;
    static final int SHORT_STRING = 1;
    static final int OBJECT = 2;
    static final int ARRAY = 3;

    private final VariantWriter into;
    private final Slice part = new Slice();
    private final Slice keys;
    private final Int128 number = new Int128();
    private Slice value = part;

    /** The bytes of the value that no part has used. Parts that overlapped could make a short value a huge one. */
    private long unused;

    /** {@code keys} is to show the metadata of the row whose values are written. */
    EncodedVariant(Slice keys, VariantWriter into) {
        this.keys = keys;
        this.into = into;
    }

    void write(Slice encoded) {
        value = encoded;
        unused = encoded.length();
        write(0, 0);
    }

    /** Adds the fields of an object to the one that is being written. */
    void writeFields(Slice encoded) {
        value = encoded;
        unused = encoded.length();
        if ((number(value, 0, 1) & 3) != OBJECT) {
            throw damaged();
        }
        writeParts(0, 0);
    }

    private void write(long at, int depth) {
        int header = (int) number(value, use(at, 1), 1);
        switch (header & 3) {
            case SHORT_STRING -> into.add(VariantTag.VARCHAR, text(value, use(at + 1, header >>> 2), header >>> 2));
            case OBJECT, ARRAY -> {
                int container = into.begin((header & 3) == OBJECT ? VariantTag.OBJECT : VariantTag.ARRAY);
                writeParts(at, depth);
                into.end(container);
            }
            default -> writePrimitive(header >>> 2, at + 1);
        }
    }

    private void writeParts(long at, int depth) {
        if (depth == DEEPEST) {
            throw ErrorCode.LIMIT_EXCEEDED.error("a variant in it nests more than " + DEEPEST + " levels deep");
        }
        int header = (int) number(value, at, 1);
        boolean object = (header & 3) == OBJECT;
        int offsetBytes = (header >>> 2 & 3) + 1;
        int keyBytes = object ? (header >>> 4 & 3) + 1 : 0;
        int countBytes = (header >>> (object ? 6 : 4) & 1) == 0 ? 1 : Integer.BYTES;
        long count = number(value, at + 1, countBytes);
        long ids = at + 1 + countBytes;
        long offsets = ids + count * keyBytes;
        long parts = offsets + (count + 1) * offsetBytes;
        use(ids, parts - ids);
        for (long index = 0; index < count; index++) {
            if (object) {
                writeKey(number(value, ids + index * keyBytes, keyBytes));
            }
            write(parts + number(value, offsets + index * offsetBytes, offsetBytes), depth + 1);
        }
    }

    private void writeKey(long id) {
        int header = (int) number(keys, 0, 1);
        int width = (header >>> 6) + 1;
        long count = number(keys, 1, width);
        if ((header & 15) != 1 || id >= count) {
            throw damaged();
        }
        long start = number(keys, 1 + (id + 1) * width, width);
        into.addKey(text(keys, 1 + (count + 2) * width + start, number(keys, 1 + (id + 2) * width, width) - start));
    }

    private void writePrimitive(int kind, long at) {
        switch (kind) {
            case 0 -> into.addNull();
            case 1, 2 -> into.add(VariantTag.BOOL, kind & 1);
            case 3 -> into.add(VariantTag.INT8, signed(at, Byte.BYTES));
            case 4 -> into.add(VariantTag.INT16, signed(at, Short.BYTES));
            case 5 -> into.add(VariantTag.INT32, signed(at, Integer.BYTES));
            case 6 -> into.add(VariantTag.INT64, signed(at, Long.BYTES));
            case 7 -> into.add(VariantTag.DOUBLE, signed(at, Double.BYTES));
            case 8, 9, 10 -> writeDecimal(at, Integer.BYTES << (kind - 8));
            case 11 -> into.add(VariantTag.DATE, signed(at, Integer.BYTES));
            case 12 -> into.add(VariantTag.TIMESTAMP_MICROS_TZ, signed(at, Long.BYTES));
            case 13 -> into.add(VariantTag.TIMESTAMP_MICROS, signed(at, Long.BYTES));
            case 14 -> into.add(VariantTag.FLOAT, signed(at, Float.BYTES));
            case 15 -> into.add(VariantTag.BLOB, sized(at));
            case 16 -> into.add(VariantTag.VARCHAR, text(sized(at), 0, part.length()));
            case 17 -> into.add(VariantTag.TIME_MICROS, signed(at, Long.BYTES));
            case 18 -> {
                // No type holds an instant's nanoseconds, so such a one becomes its time in UTC.
                long nanos = signed(at, Long.BYTES);
                boolean isWhole = nanos % 1000 == 0;
                into.add(
                        isWhole ? VariantTag.TIMESTAMP_MICROS_TZ : VariantTag.TIMESTAMP_NANOS,
                        isWhole ? nanos / 1000 : nanos);
            }
            case 19 -> into.add(VariantTag.TIMESTAMP_NANOS, signed(at, Long.BYTES));
            case 20 ->
                into.add(
                        VariantTag.UUID,
                        Type.UUID,
                        Long.reverseBytes(signed(at, Long.BYTES)) ^ Long.MIN_VALUE,
                        Long.reverseBytes(signed(at + Long.BYTES, Long.BYTES)));
            default -> throw ErrorCode.UNSUPPORTED.error("a variant in it has the unknown type " + kind);
        }
    }

    /** The encoding has no precision, so a decimal gets the greatest of its width. */
    private void writeDecimal(long at, int width) {
        long scale = signed(at, 1);
        if (scale < 0 || scale > Type.MAX_PRECISION) {
            throw damaged();
        }
        long low = signed(at + 1, Math.min(width, Long.BYTES));
        number.set(width > Long.BYTES ? signed(at + 1 + Long.BYTES, Long.BYTES) : low >> 63, low);
        for (int precision =
                        (int) Math.max(scale, width > Long.BYTES ? Type.MAX_PRECISION : 9L * width / Integer.BYTES);
                precision <= Type.MAX_PRECISION;
                precision++) {
            Type type = VariantReader.decimal(precision, (int) scale);
            if (number.fits(type)) {
                into.add(VariantTag.DECIMAL, type, number.high(), low);
                return;
            }
        }
        throw damaged();
    }

    /** The bytes that follow their length. */
    private Slice sized(long at) {
        long length = signed(at, Integer.BYTES);
        return part.wrap(value.array(), offset(value, use(at + Integer.BYTES, length), length), (int) length);
    }

    private Slice text(Slice bytes, long at, long length) {
        if (!Utf8.isValid(part.wrap(bytes.array(), offset(bytes, at, length), (int) length))) {
            throw ErrorCode.CORRUPT_FILE.error("a string in it is not valid UTF-8");
        }
        return part;
    }

    private long signed(long at, int width) {
        int unusedBits = Long.SIZE - Byte.SIZE * width;
        return number(value, use(at, width), width) << unusedBits >> unusedBits;
    }

    private long use(long at, long length) {
        unused -= length;
        if (unused < 0) {
            throw damaged();
        }
        return at;
    }

    private static long number(Slice bytes, long at, int width) {
        return Views.load(bytes.array(), offset(bytes, at, width), width);
    }

    private static int offset(Slice bytes, long at, long length) {
        if (length < 0 || length > bytes.length() - at) {
            throw damaged();
        }
        return bytes.offset() + (int) at;
    }

    private static BasaltException damaged() {
        return ErrorCode.CORRUPT_FILE.error("a variant in it is damaged");
    }
}
