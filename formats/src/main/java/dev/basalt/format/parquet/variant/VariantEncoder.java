package dev.basalt.format.parquet.variant;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.value.Int128;
import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.function.variant.VariantReader;
import dev.basalt.engine.function.variant.VariantTag;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.StructVector;
import dev.basalt.engine.vector.Vector;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.format.parquet.footer.SchemaNode;
import dev.basalt.format.values.LongDecimals;
import java.util.List;
import java.util.UUID;

/** Encodes VARIANTs as Parquet stores them without shredding: as a struct of each value's keys and its bytes. */
public final class VariantEncoder {
    public static final Type STORED = Type.struct(List.of(
            new Type.Member(SchemaNode.Variant.METADATA, Type.BLOB),
            new Type.Member(SchemaNode.Variant.ENCODED, Type.BLOB)));

    private static final int LONGEST_SHORT_STRING = 63;

    /** No value grows to more than so many times its size: a null in an array gains an offset of up to four bytes. */
    private static final long MOST_GROWTH = 5;

    private final String column;
    private final VariantReader variant = new VariantReader();
    private final TextBuilder bytes = new TextBuilder();
    private final TextBuilder keys = new TextBuilder();
    private final Int128 number = new Int128();
    private int[] keyEnds = {};
    private int keyCount;
    private int idWidth;

    public VariantEncoder(String column) {
        this.column = column;
    }

    /** The result is new each time. */
    public Vector encode(ViewVector variants, int count) {
        ViewVector metadata = new ViewVector(new long[0]);
        ViewVector values = new ViewVector(new long[0]);
        metadata.reset(count);
        values.reset(count);
        Slice slice = new Slice();
        for (int row = 0; row < count; row++) {
            if (variants.isNull(row)) {
                metadata.setNull(row);
                values.setNull(row);
                continue;
            }
            variant.open(variants.read(row, slice));
            // Each key takes at least five bytes with its value.
            idWidth = widthOf(slice.length() / 5);
            keyCount = 0;
            keys.clear();
            bytes.clear();
            write(0, 0);
            values.set(row, bytes.array(), 0, bytes.length());
            writeKeys();
            metadata.set(row, bytes.array(), 0, bytes.length());
        }
        StructVector stored = new StructVector(STORED);
        stored.reset(count);
        stored.setField(0, metadata);
        stored.setField(1, values);
        stored.shareValidity(variants.validity());
        return stored;
    }

    /** The keys are in the order of their use, and may repeat, which the format allows if they are not marked as sorted. */
    private void writeKeys() {
        int width = widthOf(Math.max(keys.length(), keyCount));
        bytes.clear().appendByte(1 | (width - 1) << 6);
        bytes.appendWord(keyCount, width);
        bytes.appendWord(0, width);
        for (int key = 0; key < keyCount; key++) {
            bytes.appendWord(keyEnds[key], width);
        }
        bytes.append(keys.array(), 0, keys.length());
    }

    private void write(int node, int depth) {
        switch (variant.tag(node)) {
            case VARIANT_NULL -> primitive(0, 0, 0);
            case BOOL -> primitive(variant.bits(node) != 0 ? 1 : 2, 0, 0);
            case INT8 -> primitive(3, variant.bits(node), Byte.BYTES);
            case INT16, UINT8 -> primitive(4, variant.bits(node), Short.BYTES);
            case INT32, UINT16 -> primitive(5, variant.bits(node), Integer.BYTES);
            case INT64, UINT32 -> primitive(6, variant.bits(node), Long.BYTES);
            case UINT64, INT128, UINT128, DECIMAL -> exact(node);
            case DOUBLE -> primitive(7, variant.bits(node), Double.BYTES);
            case DATE -> primitive(11, variant.bits(node), Integer.BYTES);
            case TIMESTAMP_MICROS_TZ -> primitive(12, variant.bits(node), Long.BYTES);
            case TIMESTAMP_SEC, TIMESTAMP_MILIS, TIMESTAMP_MICROS -> primitive(13, variant.bits(node), Long.BYTES);
            case FLOAT -> primitive(14, variant.bits(node), Float.BYTES);
            case BLOB -> sized(15, variant.text(node));
            case VARCHAR -> string(variant.text(node));
            case TIME_MICROS -> primitive(17, variant.bits(node), Long.BYTES);
            case TIMESTAMP_NANOS -> primitive(19, variant.bits(node), Long.BYTES);
            case UUID -> {
                primitive(20, Long.reverseBytes(variant.high(node) ^ Long.MIN_VALUE), Long.BYTES);
                bytes.appendWord(Long.reverseBytes(variant.bits(node)), Long.BYTES);
            }
            case TIME_MICROS_TZ, INTERVAL, BITSTRING -> throw unstorable("a value of type " + variant.type(node));
            case ARRAY, OBJECT -> container(node, depth);
        }
    }

    private void container(int node, int depth) {
        if (depth == EncodedVariant.DEEPEST) {
            throw unstorable("more than " + EncodedVariant.DEEPEST + " levels");
        }
        boolean isObject = variant.tag(node) == VariantTag.OBJECT;
        int count = variant.size(node);
        int large = count > 0xFF ? 1 : 0;
        int width = widthOf(MOST_GROWTH * (variant.end(node) - variant.first(node)));
        bytes.appendByte((width - 1) << 2
                | (isObject
                        ? EncodedVariant.OBJECT | (idWidth - 1) << 4 | large << 6
                        : EncodedVariant.ARRAY | large << 4));
        bytes.appendWord(count, large == 0 ? 1 : Integer.BYTES);
        int ids = bytes.extend(isObject ? (long) count * idWidth : 0);
        int offsets = bytes.extend((count + 1L) * width);
        int first = bytes.length();
        for (int index = 0, at = variant.first(node);
                index < count;
                index++, at = variant.end(variant.value(node, at))) {
            if (isObject) {
                keyEnds = keyCount < keyEnds.length ? keyEnds : Scratch.extend(keyEnds, 2 * keyCount + 8);
                keyEnds[keyCount] = keys.append(variant.key(at)).length();
                put(ids + index * idWidth, keyCount++, idWidth);
            }
            put(offsets + index * width, bytes.length() - first, width);
            write(variant.value(node, at), depth + 1);
        }
        put(offsets + count * width, bytes.length() - first, width);
    }

    private void exact(int node) {
        boolean isUnsigned = variant.tag(node) == VariantTag.UINT128;
        number.set(variant.high(node) ^ (isUnsigned ? Long.MIN_VALUE : 0), variant.bits(node));
        Type type = variant.type(node);
        if ((isUnsigned && number.high() < 0) || !LongDecimals.fitsDecimal(number.high(), number.low())) {
            throw unstorable("an integer of more than 38 digits");
        }
        if (!type.isDecimal() && number.fitsLong()) {
            primitive(6, number.low(), Long.BYTES);
            return;
        }
        int wider = !type.layout().isNarrow() ? 2 : type.precision() > 9 ? 1 : 0;
        primitive(8 + wider, type.scale(), 1);
        bytes.appendWord(number.low(), wider == 0 ? Integer.BYTES : Long.BYTES);
        bytes.appendWord(number.high(), wider == 2 ? Long.BYTES : 0);
    }

    private void string(Slice text) {
        if (text.length() > LONGEST_SHORT_STRING) {
            sized(16, text);
        } else {
            bytes.appendByte(text.length() << 2 | EncodedVariant.SHORT_STRING).append(text);
        }
    }

    private void sized(int kind, Slice text) {
        primitive(kind, text.length(), Integer.BYTES);
        bytes.append(text);
    }

    private void primitive(int kind, long value, int width) {
        bytes.appendByte(kind << 2).appendWord(value, width);
    }

    private void put(int at, int value, int width) {
        for (int index = 0; index < width; index++) {
            bytes.array()[at + index] = (byte) (value >>> Byte.SIZE * index);
        }
    }

    private static int widthOf(long greatest) {
        return Math.min(Math.ceilDiv(Long.SIZE - Long.numberOfLeadingZeros(greatest | 1), Byte.SIZE), Integer.BYTES);
    }

    private BasaltException unstorable(String what) {
        return ErrorCode.OUT_OF_RANGE.error(
                "a Parquet variant cannot hold %s, as column \"%s\" has; cast that to JSON".formatted(what, column));
    }
}
