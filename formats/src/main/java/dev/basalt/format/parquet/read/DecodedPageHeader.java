package dev.basalt.format.parquet.read;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/**
 * What a reader needs of a page header. It is decoded here rather than by Thrift's classes, which would allocate
 * whatever length a damaged header claims for statistics that nobody reads.
 */
final class DecodedPageHeader {
    private static final int TRUE = 1;
    private static final int FALSE = 2;
    private static final int BYTE = 3;
    private static final int I16 = 4;
    private static final int I32 = 5;
    private static final int I64 = 6;
    private static final int DOUBLE = 7;
    private static final int BINARY = 8;
    private static final int LIST = 9;
    private static final int SET = 10;
    private static final int STRUCT = 12;
    private static final int DEEPEST = 8;

    /** A field is known by its path, one decimal digit per level: 51 is field 1 of the struct in field 5. */
    private static final int UNKNOWN_PATH = -1;

    @Nullable
    PageType type;

    @Nullable
    Encoding encoding;

    @Nullable
    Encoding levelEncoding;

    @Nullable
    Encoding repetitionEncoding;

    int uncompressedBytes;
    int compressedBytes;
    boolean hasChecksum;
    int checksum;
    int values;

    /** In a page of version 2, the levels come first and are never compressed. */
    int definitionBytes;

    int repetitionBytes;
    boolean compressed;

    void decode(Cursor input) {
        type = null;
        encoding = null;
        levelEncoding = Encoding.RLE;
        repetitionEncoding = Encoding.RLE;
        uncompressedBytes = -1;
        compressedBytes = -1;
        hasChecksum = false;
        values = -1;
        definitionBytes = 0;
        repetitionBytes = 0;
        compressed = true;
        struct(input, 0, 0);
    }

    boolean isData() {
        return type == PageType.DATA_PAGE || type == PageType.DATA_PAGE_V2;
    }

    private void struct(Cursor input, int path, int depth) {
        long id = 0;
        for (int tag = input.nextByte(); tag != 0; tag = input.nextByte()) {
            id = tag >>> 4 == 0 ? input.nextZigZag() : id + (tag >>> 4);
            int field = path == UNKNOWN_PATH || id < 1 || id > 9 ? UNKNOWN_PATH : 10 * path + (int) id;
            switch (tag & 15) {
                case TRUE, FALSE -> set(field, (tag & 15) == TRUE ? 1 : 0);
                case I32 -> set(field, (int) input.nextZigZag());
                default -> value(input, tag & 15, field, depth);
            }
        }
    }

    private void value(Cursor input, int kind, int path, int depth) {
        if (depth > DEEPEST) {
            throw malformed();
        }
        switch (kind) {
            case TRUE, FALSE, BYTE -> input.take(1);
            case I16, I32, I64 -> input.nextVarint();
            case DOUBLE -> input.take(Double.BYTES);
            case BINARY -> input.take(input.nextVarint());
            case LIST, SET -> {
                int tag = input.nextByte();
                for (long left = tag >>> 4 == 15 ? input.nextVarint() : tag >>> 4; left > 0; left--) {
                    value(input, tag & 15, UNKNOWN_PATH, depth + 1);
                }
            }
            case STRUCT -> struct(input, path, depth + 1);
            default -> throw malformed();
        }
    }

    private void set(int path, int value) {
        switch (path) {
            case 1 -> type = PageType.findByValue(value);
            case 2 -> uncompressedBytes = value;
            case 3 -> compressedBytes = value;
            case 4 -> {
                hasChecksum = true;
                checksum = value;
            }
            case 51, 71, 81 -> values = value;
            case 52, 72, 84 -> encoding = Encoding.findByValue(value);
            case 53 -> levelEncoding = Encoding.findByValue(value);
            case 54 -> repetitionEncoding = Encoding.findByValue(value);
            case 85 -> definitionBytes = value;
            case 86 -> repetitionBytes = value;
            case 87 -> compressed = value != 0;
            default -> {}
        }
    }

    static BasaltException malformed() {
        return ErrorCode.CORRUPT_FILE.error("its header is damaged");
    }
}
