package dev.basalt.format.parquet.codec;

import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.format.bytes.XxHash;

/** Decodes LZ4. The Java libraries for it use {@code sun.misc.Unsafe}, about which the JVM warns the user. */
final class Lz4Decoder {
    private static final int DAMAGED = -1;

    private static final int FRAME_MAGIC = 0x184D_2204;

    // A frame's flags. The fixed ones are its version, a reserved bit, and whether it needs a dictionary.
    private static final int FIXED_FLAGS = 0xC3;
    private static final int VERSION_1 = 0x40;
    private static final int BLOCK_CHECKSUMS = 0x10;
    private static final int HAS_SIZE = 0x08;
    private static final int CONTENT_CHECKSUM = 0x04;
    private static final int SHORTEST_MATCH = 4;
    private static final int LENGTH_GOES_ON = 15;

    private final byte[] input;
    private final int end;
    private int read;

    private Lz4Decoder(byte[] input, int offset, int length) {
        this.input = input;
        this.read = offset;
        this.end = offset + length;
    }

    /** Says whether the input was one valid block of exactly this size. */
    static boolean block(byte[] input, int offset, int length, byte[] output, int at, int size) {
        return new Lz4Decoder(input, offset, length).decode(output, at, at, at + size) == at + size;
    }

    /** As {@link #block}, for Hadoop's series of chunks: each is its size, and then blocks after their stored sizes. */
    static boolean hadoop(byte[] input, int offset, int length, byte[] output, int at, int size) {
        Lz4Decoder series = new Lz4Decoder(input, offset, length);
        int written = at;
        while (series.has(2 * Integer.BYTES)) {
            int plain = Integer.reverseBytes(series.nextInt());
            if (plain < 0 || plain > at + size - written) {
                return false;
            }
            int stretchEnd = written + plain;
            do {
                int packed = series.has(Integer.BYTES) ? Integer.reverseBytes(series.nextInt()) : -1;
                written =
                        series.has(packed) ? series.next(packed).decode(output, written, written, stretchEnd) : DAMAGED;
            } while (written != DAMAGED && written < stretchEnd);
            if (written == DAMAGED) {
                return false;
            }
        }
        return !series.has(1) && written == at + size;
    }

    /** As {@link #block}, for one or more frames of LZ4's own frame format. Their checksums are verified. */
    static boolean frames(byte[] input, int offset, int length, byte[] output, int at, int size) {
        Lz4Decoder frames = new Lz4Decoder(input, offset, length);
        int written = at;
        do {
            written = frames.frame(output, written, at + size);
        } while (written != DAMAGED && frames.has(1));
        return written == at + size;
    }

    private int frame(byte[] output, int start, int outputEnd) {
        if (!has(Integer.BYTES + 3) || nextInt() != FRAME_MAGIC) {
            return DAMAGED;
        }
        int flags = input[read] & 0xFF;
        int described = (flags & HAS_SIZE) == 0 ? 2 : 2 + Long.BYTES;
        if ((flags & FIXED_FLAGS) != VERSION_1
                || !has(described + 1)
                || input[read + described] != (byte) (XxHash.of32(input, read, described) >>> 8)) {
            return DAMAGED;
        }
        read += described + 1;
        int written = start;
        while (written != DAMAGED && has(Integer.BYTES)) {
            int header = nextInt();
            if (header == 0) {
                return (flags & CONTENT_CHECKSUM) == 0 || checks(output, start, written) ? written : DAMAGED;
            }
            int length = header & Integer.MAX_VALUE;
            if (!has(length)) {
                return DAMAGED;
            }
            Lz4Decoder block = next(length);
            if ((flags & BLOCK_CHECKSUMS) != 0 && !checks(input, block.read, block.end)) {
                return DAMAGED;
            }
            written = header < 0
                    ? block.copy(output, written, outputEnd)
                    : block.decode(output, start, written, outputEnd);
        }
        return DAMAGED;
    }

    private boolean checks(byte[] bytes, int from, int to) {
        return has(Integer.BYTES) && nextInt() == XxHash.of32(bytes, from, to - from);
    }

    private boolean has(int length) {
        return length >= 0 && length <= end - read;
    }

    private int nextInt() {
        read += Integer.BYTES;
        return LittleEndian.getInt(input, read - Integer.BYTES);
    }

    private Lz4Decoder next(int length) {
        read += length;
        return new Lz4Decoder(input, read - length, length);
    }

    private int copy(byte[] output, int at, int outputEnd) {
        if (has(outputEnd - at + 1)) {
            return DAMAGED;
        }
        System.arraycopy(input, read, output, at, end - read);
        return at + end - read;
    }

    /** Decodes a block, whose matches may reach back to {@code start}, and returns where its output ends. */
    private int decode(byte[] output, int start, int at, int outputEnd) {
        int written = at;
        while (read < end) {
            int token = input[read++] & 0xFF;
            long literal = length(token >>> 4);
            if (literal > Math.min(end - read, outputEnd - written)) {
                return DAMAGED;
            }
            System.arraycopy(input, read, output, written, (int) literal);
            read += (int) literal;
            written += (int) literal;
            if (end - read < Short.BYTES) {
                break;
            }
            int distance = LittleEndian.getShort(input, read) & 0xFFFF;
            read += Short.BYTES;
            long match = length(token & 15) + SHORTEST_MATCH;
            if (distance == 0 || distance > written - start || match > outputEnd - written) {
                return DAMAGED;
            }
            BackReference.copy(output, written, distance, (int) match);
            written += (int) match;
        }
        return read == end ? written : DAMAGED;
    }

    private long length(int first) {
        long length = first;
        for (boolean more = first == LENGTH_GOES_ON; more && read < end; more = input[read++] == -1) {
            length += input[read] & 0xFF;
        }
        return length;
    }
}
