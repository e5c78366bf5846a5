package dev.basalt.engine.storage.index;

import dev.basalt.engine.memory.RefCounted;
import dev.basalt.engine.storage.block.Block;
import dev.basalt.engine.storage.block.Workspace;
import dev.basalt.engine.storage.encoding.ByteReader;
import dev.basalt.engine.storage.encoding.ByteWriter;
import dev.basalt.engine.storage.encoding.Integers;
import dev.basalt.engine.storage.encoding.Unpacking;
import dev.basalt.engine.storage.file.BlockAddress;
import dev.basalt.engine.storage.statistics.StableHash;
import dev.basalt.engine.vector.LittleEndian;
import java.util.function.LongPredicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Consecutive entries of a run, in one block. Their Bloom filter is a block of its own, which stays in memory more easily. */
final class IndexPage extends RefCounted {
    /** A look-up reads at most about 100 kB. */
    static final int FULL_SIZE = 8192;

    private static final int OWN_BYTES = 64;

    /** With five bits of one word for each, about one absent key in seventy passes. */
    private static final int KEYS_PER_WORD = 5;

    final long firstCode;
    final long lastCode;
    final int size;
    private final Block entries;

    /** Absent if most of the codes between the bounds are there. */
    private final @Nullable Block filter;

    private IndexPage(long firstCode, long lastCode, int size, Block entries, @Nullable Block filter) {
        this.firstCode = firstCode;
        this.lastCode = lastCode;
        this.size = size;
        this.entries = entries;
        this.filter = filter;
    }

    static IndexPage of(Entries sorted, Workspace work) {
        long first = sorted.codes[sorted.from];
        long last = sorted.codes[sorted.to - 1];
        ByteWriter out = new ByteWriter();
        sorted.write(out);
        boolean isDense = Long.compareUnsigned(last - first, 2L * sorted.size()) < 0;
        return new IndexPage(first, last, sorted.size(), work.add(out), isDense ? null : work.add(filterOf(sorted)));
    }

    static IndexPage read(ByteReader in, Workspace work) {
        return new IndexPage(
                in.getLong(),
                in.getLong(),
                in.getNumber(FULL_SIZE),
                work.find(BlockAddress.read(in)),
                in.getOptional(() -> work.find(BlockAddress.read(in))));
    }

    void write(ByteWriter out) {
        out.putLong(firstCode);
        out.putLong(lastCode);
        out.putNumber(size);
        entries.address().write(out);
        out.putOptional(filter, block -> block.address().write(out));
    }

    Entries entries(Unpacking work) {
        return Entries.read(new ByteReader(entries.bytes()), size, work);
    }

    /** As {@link TableIndex.Probe#anyId}, for a code within the bounds. */
    boolean anyId(long code, LongPredicate test, Unpacking work) {
        if (filter != null) {
            long hash = StableHash.add(0, code);
            if ((bitsOf(hash) & ~LittleEndian.getLong(filter.bytes(), wordOf(hash, size))) != 0) {
                return false;
            }
        }
        ByteReader in = new ByteReader(entries.bytes());
        Integers codes = Integers.open(in, size, work);
        Integers ids = Integers.open(in, size, work);
        for (int at = firstFrom(codes, code); at < size && codes.get(at) == code; at++) {
            if (test.test(ids.get(at))) {
                return true;
            }
        }
        return false;
    }

    /** This page if the blocks stay. */
    IndexPage moved(UnaryOperator<Block> move) {
        Block otherEntries = move.apply(entries);
        Block otherFilter = filter == null ? null : move.apply(filter);
        return otherEntries == entries && otherFilter == filter
                ? this
                : new IndexPage(firstCode, lastCode, size, otherEntries, otherFilter);
    }

    @Override
    protected long countParts(int change) {
        return OWN_BYTES + entries.count(change) + (filter == null ? 0 : filter.count(change));
    }

    /** Starts where the code would be if they were evenly spread, which hashes are, and so touches few cache lines. */
    private int firstFrom(Integers codes, long code) {
        int guess = Math.clamp(
                (long) (((double) code - firstCode) / ((double) lastCode - firstCode) * (size - 1)), 0, size - 1);
        int low = guess;
        int high = guess;
        for (int step = 1; low > 0 && codes.get(low - 1) >= code; step *= 4) {
            high = low - 1;
            low = Math.max(low - step, 0);
        }
        for (int step = 1; high < size && codes.get(high) < code; step *= 4) {
            low = high + 1;
            high = Math.min(high + step, size);
        }
        return codes.firstFrom(code, low, high);
    }

    private static ByteWriter filterOf(Entries sorted) {
        ByteWriter out = new ByteWriter();
        out.skip((long) Math.ceilDiv(sorted.size(), KEYS_PER_WORD) * Long.BYTES);
        byte[] words = out.array();
        for (int at = sorted.from; at < sorted.to; at++) {
            long hash = StableHash.add(0, sorted.codes[at]);
            int word = wordOf(hash, sorted.size());
            LittleEndian.putLong(words, word, LittleEndian.getLong(words, word) | bitsOf(hash));
        }
        return out;
    }

    private static int wordOf(long hash, int size) {
        return (int) ((hash >>> Integer.SIZE) * Math.ceilDiv(size, KEYS_PER_WORD) >>> Integer.SIZE) * Long.BYTES;
    }

    private static long bitsOf(long hash) {
        return 1L << hash | 1L << (hash >>> 6) | 1L << (hash >>> 12) | 1L << (hash >>> 18) | 1L << (hash >>> 24);
    }
}
