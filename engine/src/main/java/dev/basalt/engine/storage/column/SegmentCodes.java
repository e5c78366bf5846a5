package dev.basalt.engine.storage.column;

import dev.basalt.engine.storage.block.Block;
import dev.basalt.engine.storage.block.Workspace;
import dev.basalt.engine.storage.encoding.ByteReader;
import dev.basalt.engine.storage.encoding.ByteWriter;
import dev.basalt.engine.storage.encoding.IntegerEncoder;
import dev.basalt.engine.storage.encoding.Integers;
import dev.basalt.engine.storage.encoding.Unpacking;
import dev.basalt.engine.storage.file.BlockAddress;
import dev.basalt.engine.vector.LittleEndian;
import java.util.function.UnaryOperator;

/**
 * A segment's part of a {@link ColumnDictionary}. Its block has the code of each of the segment's entries. Then, for the codes that first occur
 * here, it has the entries with their strings, and their hashes.
 */
final class SegmentCodes {
    /** What the first part has for the stamp before it. */
    static final long NO_STAMP = 0;

    /** A random number, and that of the part which this one was made to follow. */
    final long stamp;

    final long stampBefore;

    /** The new codes are those from {@code first} up to {@code end}. */
    final int first;

    final int end;
    final Block block;

    /** The new codes' entries ascend, and their hashes start at an offset of an array. */
    record NewCodes(Integers entries, byte[] bytes, int hashes) {
        int hash(int index) {
            return LittleEndian.getInt(bytes, hashes + Integer.BYTES * index);
        }
    }

    SegmentCodes(long stamp, long stampBefore, int first, int end, Block block) {
        this.stamp = stamp;
        this.stampBefore = stampBefore;
        this.first = first;
        this.end = end;
        this.block = block;
    }

    static SegmentCodes read(ByteReader in, Workspace work) {
        return new SegmentCodes(
                in.getLong(),
                in.getLong(),
                in.getNumber(Integer.MAX_VALUE),
                in.getNumber(Integer.MAX_VALUE),
                work.find(BlockAddress.read(in)));
    }

    /** The bytes of a block. */
    static ByteWriter encode(int[] codes, int entries, int[] newEntries, int[] newHashes, int added) {
        ByteWriter out = new ByteWriter();
        int start = out.skip(Integer.BYTES);
        IntegerEncoder.write(codes, 0, entries, out);
        LittleEndian.putInt(out.array(), start, out.size() - Integer.BYTES);
        IntegerEncoder.write(newEntries, 0, added, out);
        for (int index = 0; index < added; index++) {
            out.putInt(newHashes[index]);
        }
        return out;
    }

    void write(ByteWriter out) {
        out.putLong(stamp);
        out.putLong(stampBefore);
        out.putNumber(first);
        out.putNumber(end);
        block.address().write(out);
    }

    /** The code of each entry. */
    ByteReader ofEntries() {
        ByteReader in = new ByteReader(block.bytes());
        return in.slice(in.getInt());
    }

    NewCodes newCodes(Unpacking work) {
        ByteReader in = new ByteReader(block.bytes());
        in.skip(in.getInt());
        return new NewCodes(
                Integers.open(in, end - first, work), in.array(), in.skip((long) Integer.BYTES * (end - first)));
    }

    /** This part if its block stays. */
    SegmentCodes moved(UnaryOperator<Block> move) {
        Block other = move.apply(block);
        return other == block ? this : new SegmentCodes(stamp, stampBefore, first, end, other);
    }
}
