package dev.basalt.format.parquet.variant;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.value.JsonStrings;
import dev.basalt.engine.function.value.JsonWriter;
import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.function.value.Utf8;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Views;
import java.util.HashMap;
import java.util.Map;

/** Writes values in the variant encoding as JSON. Each has a dictionary of keys, which the format calls its metadata. */
final class EncodedVariant {
    private static final int DEEPEST = 256;

    private static final int SHORT_STRING = 1;
    private static final int OBJECT = 2;
    private static final int ARRAY = 3;

    private final Kernels kernels;
    private final TextBuilder json;
    private final Map<Type, JsonCast> casts = new HashMap<>();
    private final Slice part = new Slice();
    private final Slice keys;
    private Slice value = part;

    /** The bytes of the value that no part has used. Parts that overlapped could make a short value a huge text. */
    private long unused;

    /** {@code keys} is to show the metadata of the row whose values are written. */
    EncodedVariant(Slice keys, TextBuilder json, Kernels kernels) {
        this.keys = keys;
        this.json = json;
        this.kernels = kernels;
    }

    void write(Slice encoded) {
        value = encoded;
        unused = encoded.length();
        write(0, 0);
    }

    /** Writes the fields of an object, each followed by a comma. */
    void writeFields(Slice encoded) {
        value = encoded;
        unused = encoded.length();
        if ((number(value, 0, 1) & 3) != OBJECT) {
            throw damaged();
        }
        writeParts(0, 0);
    }

    /** Ends an object or array whose parts are each followed by a comma. */
    void close(int emptyLength, char bracket) {
        json.truncate(Math.max(emptyLength, json.length() - 1));
        json.appendByte(bracket);
    }

    private void write(long at, int depth) {
        int header = (int) number(value, use(at, 1), 1);
        switch (header & 3) {
            case SHORT_STRING -> quote(value, use(at + 1, header >>> 2), header >>> 2);
            case OBJECT, ARRAY -> {
                boolean object = (header & 3) == OBJECT;
                int emptyLength = json.appendByte(object ? '{' : '[').length();
                writeParts(at, depth);
                close(emptyLength, object ? '}' : ']');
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
            json.appendByte(',');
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
        quote(keys, 1 + (count + 2) * width + start, number(keys, 1 + (id + 2) * width, width) - start);
        json.appendByte(':');
    }

    private void writePrimitive(int kind, long at) {
        switch (kind) {
            case 0 -> json.appendAscii("null");
            case 1 -> json.appendAscii("true");
            case 2 -> json.appendAscii("false");
            case 3, 4, 5, 6 -> json.appendNumber(signed(at, 1 << (kind - 3)));
            case 7 -> JsonWriter.real(Double.longBitsToDouble(signed(at, Long.BYTES)), json);
            case 8, 9, 10 -> writeDecimal(at, Integer.BYTES << (kind - 8));
            case 11 -> cast(Value.ofBits(Type.DATE, signed(at, Integer.BYTES)));
            case 12 -> cast(Value.ofBits(Type.TIMESTAMPTZ, signed(at, Long.BYTES)));
            case 13 -> cast(Value.ofBits(Type.TIMESTAMP, signed(at, Long.BYTES)));
            case 14 -> JsonWriter.real(Float.intBitsToFloat((int) signed(at, Float.BYTES)), json);
            case 15 -> cast(Value.ofBytes(Type.BLOB, sized(at).toBytes()));
            case 16 -> quote(sized(at), 0, part.length());
            case 17 -> cast(Value.ofBits(Type.TIME, signed(at, Long.BYTES)));
            case 18 -> {
                cast(Value.ofBits(Type.TIMESTAMP_NS, signed(at, Long.BYTES)));
                json.truncate(json.length() - 1);
                json.appendAscii("+00\"");
            }
            case 19 -> cast(Value.ofBits(Type.TIMESTAMP_NS, signed(at, Long.BYTES)));
            case 20 ->
                cast(Value.ofWide(
                        Type.UUID,
                        Long.reverseBytes(signed(at, Long.BYTES)) ^ Long.MIN_VALUE,
                        Long.reverseBytes(signed(at + Long.BYTES, Long.BYTES))));
            default -> throw ErrorCode.UNSUPPORTED.error("a variant in it has the unknown type " + kind);
        }
    }

    private void writeDecimal(long at, int width) {
        long scale = signed(at, 1);
        if (scale < 0 || scale > Type.MAX_PRECISION) {
            throw damaged();
        }
        long low = signed(at + 1, Math.min(width, Long.BYTES));
        long high = width > Long.BYTES ? signed(at + 1 + Long.BYTES, Long.BYTES) : low >> 63;
        json.appendAscii(Value.ofWide(Type.decimal(Type.MAX_PRECISION, (int) scale), high, low)
                .asDecimal()
                .toPlainString());
    }

    private void cast(Value primitive) {
        JsonCast cast = casts.computeIfAbsent(primitive.type(), type -> new JsonCast(type, kernels));
        cast.single.reset(1);
        cast.single.set(0, primitive);
        json.append(cast.apply(cast.single, 1).read(0, part));
    }

    /** The bytes that follow their length. */
    private Slice sized(long at) {
        long length = signed(at, Integer.BYTES);
        return part.wrap(value.array(), offset(value, use(at + Integer.BYTES, length), length), (int) length);
    }

    private void quote(Slice bytes, long at, long length) {
        if (!Utf8.isValid(part.wrap(bytes.array(), offset(bytes, at, length), (int) length))) {
            throw ErrorCode.CORRUPT_FILE.error("a string in it is not valid UTF-8");
        }
        JsonStrings.quote(part, json);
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
