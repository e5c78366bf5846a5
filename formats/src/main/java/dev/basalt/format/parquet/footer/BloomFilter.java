package dev.basalt.format.parquet.footer;

import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.Value;
import dev.basalt.format.bytes.Bytes;
import dev.basalt.format.bytes.XxHash;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Predicate;
import org.apache.parquet.format.BloomFilterAlgorithm;
import org.apache.parquet.format.BloomFilterCompression;
import org.apache.parquet.format.BloomFilterHash;
import org.apache.parquet.format.BloomFilterHeader;
import org.apache.parquet.format.SplitBlockAlgorithm;
import org.apache.parquet.format.Uncompressed;
import org.jspecify.annotations.Nullable;

/** A chunk's split-block Bloom filter, which is keyed by the hash of a value's PLAIN bytes. Only probed blocks are read. */
public final class BloomFilter implements Predicate<Value> {
    static final int BLOCK_BYTES = 32;

    /** After so many reads of a single block, a filter of up to {@link #WHOLE_BYTES} is read whole. */
    private static final int SINGLE_READS = 4;

    private static final int WHOLE_BYTES = 1 << 20;

    private static final int[] SALTS = {
        0x47B6137B, 0x44974D91, 0x8824AD5B, 0xA2B7289D, 0x705495C7, 0x2DF1424B, 0x9EFC4947, 0x5C6BFB31
    };

    private final Leaf leaf;
    private final Indexes.Reader reader;
    private final long position;
    private final int size;
    private int reads;
    private byte @Nullable [] whole;

    BloomFilter(Leaf leaf, Indexes.Reader reader, long position, int size) {
        this.leaf = leaf;
        this.reader = reader;
        this.position = position;
        this.size = size;
    }

    @Override
    public boolean test(Value value) {
        // The zeros, and the NaNs, are equal in SQL but have different bytes.
        if (value.type().isFloating() && (value.asDouble() == 0 || Double.isNaN(value.asDouble()))) {
            return true;
        }
        return switch (leaf.conversion()) {
            case INT_TO_BYTE,
                    INT_TO_SHORT,
                    INT,
                    INT_TO_LONG,
                    UNSIGNED_BYTE,
                    UNSIGNED_SHORT,
                    UNSIGNED_INT,
                    UNSIGNED_LONG,
                    LONG -> has(value.bits());
            case TIME_MILLIS -> has(value.bits() / 1000);
            case TIMESTAMP_MILLIS -> has(value.bits() / 1000) || has(value.bits());
            case NANOS -> has(value.bits() * 1000) || has(value.bits());
            case UUID_BYTES -> has(bigEndian(value.high() ^ Long.MIN_VALUE, value.bits()), 0, leaf.width());
            case DECIMAL ->
                leaf.width() == 0
                        || leaf.width() > 16
                        || has(bigEndian(value.high(), value.bits()), 16 - leaf.width(), leaf.width());
            case VIEW -> has(value.bytes(), 0, value.bytes().length);
            // One value has several stored forms.
            case BYTE, TRUNCATED_NANOS, INT96, FLOAT16, INTERVAL -> true;
        };
    }

    private static byte[] bigEndian(long high, long low) {
        return ByteBuffer.allocate(2 * Long.BYTES).putLong(high).putLong(low).array();
    }

    private boolean has(long integer) {
        byte[] plain = new byte[Long.BYTES];
        LittleEndian.putLong(plain, 0, integer);
        return has(plain, 0, leaf.width());
    }

    private boolean has(byte[] plain, int from, int length) {
        long hash = XxHash.of64(plain, from, length);
        int offset = blockOf(hash, size);
        if (++reads == SINGLE_READS && size <= WHOLE_BYTES) {
            whole = Arrays.copyOf(reader.read(position, size), size);
        }
        byte[] bytes = whole != null ? whole : reader.read(position + offset, BLOCK_BYTES);
        int block = whole != null ? offset : 0;
        int found = 1;
        for (int word = 0; word < SALTS.length; word++) {
            found &= LittleEndian.getInt(bytes, block + word * Integer.BYTES) >>> bitOf(hash, word);
        }
        return found != 0;
    }

    /** Writes a filter, with its header, of PLAIN values that have a width or, if that is 0, each a length before it. */
    public static void write(byte[] plain, int count, int width, double falsePositives, Bytes into) {
        double bits = -SALTS.length * (double) count / Math.log(1 - Math.pow(falsePositives, 1.0 / SALTS.length));
        int size = Integer.highestOneBit(Math.clamp(2 * (long) (bits / Byte.SIZE) - 1, BLOCK_BYTES, WHOLE_BYTES));
        into.add(Thrift.encode(new BloomFilterHeader(
                size,
                BloomFilterAlgorithm.BLOCK(new SplitBlockAlgorithm()),
                BloomFilterHash.XXHASH(new org.apache.parquet.format.XxHash()),
                BloomFilterCompression.UNCOMPRESSED(new Uncompressed()))));
        int start = into.extend(size);
        byte[] filter = into.array();
        Arrays.fill(filter, start, start + size, (byte) 0);
        for (int value = 0, at = 0; value < count; value++) {
            int length = width > 0 ? width : LittleEndian.getInt(plain, at);
            at += width > 0 ? 0 : Integer.BYTES;
            long hash = XxHash.of64(plain, at, length);
            at += length;
            for (int word = 0, index = start + blockOf(hash, size);
                    word < SALTS.length;
                    word++, index += Integer.BYTES) {
                LittleEndian.putInt(filter, index, LittleEndian.getInt(filter, index) | 1 << bitOf(hash, word));
            }
        }
    }

    private static int blockOf(long hash, int size) {
        return (int) (((hash >>> 32) * (size / BLOCK_BYTES)) >>> 32) * BLOCK_BYTES;
    }

    private static int bitOf(long hash, int word) {
        return ((int) hash * SALTS[word]) >>> 27;
    }
}
