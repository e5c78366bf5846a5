package dev.basalt.format.parquet.read;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.RowFlags;
import dev.basalt.engine.vector.Validity;
import dev.basalt.format.parquet.footer.Leaf;
import dev.basalt.format.parquet.footer.Physical;
import java.util.Arrays;
import org.apache.parquet.format.Encoding;

/**
 * Rewrites the values of a page in one of the rarer encodings as PLAIN, with booleans as a byte each. Selection and
 * conversion then exist for PLAIN alone.
 */
final class Transcoder {
    private static final int BLOCK_UNIT = 128;
    private static final int MINIBLOCK_UNIT = 32;

    private final ParquetReadState workspace;
    private final Leaf leaf;
    private final Cursor page;
    private final int count;

    private Transcoder(ParquetReadState workspace, Leaf leaf, Cursor page, int count) {
        this.workspace = workspace;
        this.leaf = leaf;
        this.page = page;
        this.count = count;
    }

    /** Moves the cursor to PLAIN values, which are in a newly lent array unless they were PLAIN already. */
    static void toPlain(ParquetReadState workspace, Leaf leaf, Encoding encoding, Cursor page, int count) {
        Physical physical = leaf.physical();
        boolean integer = physical == Physical.INT32 || physical == Physical.INT64;
        boolean binary = physical == Physical.BYTE_ARRAY || physical == Physical.FIXED_LEN_BYTE_ARRAY;
        Transcoder transcoder = new Transcoder(workspace, leaf, page, count);
        if (physical == Physical.BOOLEAN && (encoding == Encoding.PLAIN || encoding == Encoding.RLE)) {
            transcoder.booleans(encoding);
        } else if (encoding == Encoding.DELTA_BINARY_PACKED && integer) {
            transcoder.integers();
        } else if (encoding == Encoding.DELTA_LENGTH_BYTE_ARRAY && binary) {
            transcoder.byteArrays(false);
        } else if (encoding == Encoding.DELTA_BYTE_ARRAY && binary) {
            transcoder.byteArrays(true);
        } else if (encoding == Encoding.BYTE_STREAM_SPLIT && leaf.width() > 0 && physical != Physical.BOOLEAN) {
            transcoder.streams();
        } else if (encoding != Encoding.PLAIN) {
            throw ErrorCode.UNSUPPORTED.error("the encoding " + encoding + " cannot be read for " + physical);
        }
    }

    private byte[] allocate(long length) {
        return workspace.ensure(new byte[0], length);
    }

    private void booleans(Encoding encoding) {
        long[] bits = workspace.memory.longs(Bitmaps.words(count));
        if (encoding == Encoding.PLAIN) {
            int from = page.take((count + 7L) >>> 3);
            for (int word = 0; word < Validity.words(count); word++) {
                bits[word] = LittleEndian.getLong(page.bytes(), from + word * Long.BYTES);
            }
        } else {
            int from = page.take(page.nextInt());
            RleDecoder runs = new RleDecoder(workspace);
            runs.start(page.bytes(), from, page.position(), 1);
            Arrays.fill(bits, 0);
            runs.readBits(count, bits);
        }
        byte[] plain = allocate(count);
        RowFlags.unpack(bits, count, plain);
        workspace.memory.free(bits);
        page.wrap(plain, 0, count);
    }

    private void streams() {
        int width = leaf.width();
        int from = page.take((long) count * width);
        byte[] bytes = page.bytes();
        byte[] plain = allocate((long) count * width);
        for (int stream = 0; stream < width; stream++, from += count) {
            for (int i = 0; i < count; i++) {
                plain[i * width + stream] = bytes[from + i];
            }
        }
        page.wrap(plain, 0, count * width);
    }

    private void integers() {
        page.wrap(deltas(leaf.width()), 0, count * leaf.width());
    }

    private void byteArrays(boolean sharePrefixes) {
        byte[] prefixes = sharePrefixes ? deltas(Integer.BYTES) : null;
        byte[] suffixes = deltas(Integer.BYTES);
        int lengthBytes = leaf.width() == 0 ? Integer.BYTES : 0;
        long size = 0;
        long previous = 0;
        for (int i = 0; i < count; i++) {
            int prefix = prefixes == null ? 0 : LittleEndian.getInt(prefixes, i * Integer.BYTES);
            int suffix = LittleEndian.getInt(suffixes, i * Integer.BYTES);
            long length = (long) prefix + suffix;
            if ((prefix | suffix) < 0
                    || prefix > previous
                    || length > page.remaining()
                    || (lengthBytes == 0 && length != leaf.width())) {
                throw ErrorCode.CORRUPT_FILE.error("the lengths of its values are damaged");
            }
            size += lengthBytes + length;
            previous = length;
        }
        byte[] plain = allocate(size);
        int last = 0;
        int at = 0;
        for (int i = 0; i < count; i++) {
            int prefix = prefixes == null ? 0 : LittleEndian.getInt(prefixes, i * Integer.BYTES);
            int suffix = LittleEndian.getInt(suffixes, i * Integer.BYTES);
            // Values of one width have no length, and overwrite it.
            LittleEndian.putInt(plain, at, prefix + suffix);
            at += lengthBytes;
            System.arraycopy(plain, last, plain, at, prefix);
            System.arraycopy(page.bytes(), page.take(suffix), plain, at + prefix, suffix);
            last = at;
            at += prefix + suffix;
        }
        if (prefixes != null) {
            workspace.memory.free(prefixes);
        }
        workspace.memory.free(suffixes);
        page.wrap(plain, 0, at);
    }

    /** Decodes DELTA_BINARY_PACKED to integers of {@code width} bytes. Sums wrap around, as the writer's did. */
    private byte[] deltas(int width) {
        long blockSize = page.nextVarint();
        long miniblocks = page.nextVarint();
        if (blockSize <= 0
                || blockSize > Integer.MAX_VALUE
                || blockSize % BLOCK_UNIT != 0
                || miniblocks <= 0
                || miniblocks > blockSize
                || blockSize % (miniblocks * MINIBLOCK_UNIT) != 0
                || page.nextVarint() != count) {
            throw ErrorCode.CORRUPT_FILE.error("the header of its deltas is damaged");
        }
        long perMiniblock = blockSize / miniblocks;
        byte[] bytes = page.bytes();
        byte[] plain = allocate((long) count * width);
        long value = page.nextZigZag();
        // Every store is a whole word, of which the next one overwrites what is too much.
        LittleEndian.putLong(plain, 0, value);
        for (int done = 1; done < count; ) {
            long least = page.nextZigZag();
            int widths = page.take(miniblocks);
            for (int miniblock = 0; miniblock < miniblocks && done < count; miniblock++) {
                int bits = bytes[widths + miniblock] & 0xFF;
                if (bits > Long.SIZE) {
                    throw ErrorCode.CORRUPT_FILE.error("its deltas claim " + bits + " bits each");
                }
                int size = (int) Math.min(perMiniblock, count - done);
                long needed = ((long) size * bits + 7) >>> 3;
                int from = page.take(Math.max(needed, Math.min(perMiniblock * bits >>> 3, page.remaining())));
                long mask = bits == 0 ? 0 : -1L >>> -bits;
                long bit = 0;
                for (int i = 0; i < size; i++, bit += bits) {
                    int at = from + (int) (bit >>> 3);
                    int shift = (int) bit & 7;
                    long delta = LittleEndian.getLong(bytes, at) >>> shift | (long) bytes[at + 8] << 1 << ~shift;
                    value += least + (delta & mask);
                    LittleEndian.putLong(plain, (done + i) * width, value);
                }
                done += size;
            }
        }
        return plain;
    }
}
