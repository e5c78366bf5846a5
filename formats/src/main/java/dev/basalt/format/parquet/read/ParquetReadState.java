package dev.basalt.format.parquet.read;

import dev.basalt.engine.kernel.BitUnpacking;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.engine.plan.source.SharedPages;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.format.bytes.Buffers;
import dev.basalt.format.parquet.footer.Indexes;
import dev.basalt.format.storage.Storage;
import dev.basalt.format.storage.StoredFile;
import org.jspecify.annotations.Nullable;

/** What the columns of one reader share: the open file, and scratch arrays that hold nothing between two calls. */
final class ParquetReadState implements AutoCloseable {
    /** The pool keeps no smaller arrays. */
    private static final int SMALLEST_BUFFER = 1 << 12;

    final Reservation memory;
    final BitUnpacking unpacking;
    final SharedPages sharedPages;
    private final @Nullable ParquetReadState lender;
    private @Nullable StoredFile file;
    private Storage.@Nullable Input input;
    private boolean hasUnverified;
    private byte[] stored = {};
    private byte[] gathered = {};
    private int[] unpacked = {};
    private int[] positions = {};

    ParquetReadState(ScanOptions options) {
        this.memory = options.memory();
        this.unpacking = options.kernels().get(BitUnpacking.class);
        this.sharedPages = options.sharedPages();
        this.lender = null;
    }

    /** A workspace with memory of its own, which reads through another's open file. */
    ParquetReadState(ParquetReadState lender, Reservation memory) {
        this.memory = memory;
        this.unpacking = lender.unpacking;
        this.sharedPages = lender.sharedPages;
        this.lender = lender;
    }

    /** Nothing that comes of the bytes may leave the reader before {@link #verify}. */
    void read(StoredFile from, long position, byte[] into, int offset, int length) {
        if (lender != null) {
            lender.read(from, position, into, offset, length);
        } else {
            inputOf(from).readUnverified(position, into, offset, length);
            hasUnverified = true;
        }
    }

    /** Fails if the file has changed under a read. That is also the cause of any other failure, so it belongs in a {@code finally} block. */
    void verify() {
        if (lender != null) {
            lender.verify();
        } else if (hasUnverified && input != null) {
            hasUnverified = false;
            input.verify();
        }
    }

    Storage.Input inputOf(StoredFile from) {
        if (lender != null) {
            return lender.inputOf(from);
        }
        if (input == null || !from.equals(file)) {
            close();
            input = Storage.read(from);
            file = from;
        }
        return input;
    }

    Indexes.Reader indexReader(StoredFile from) {
        return (position, length) -> {
            byte[] bytes = stored(length);
            inputOf(from).read(position, bytes, 0, length);
            return bytes;
        };
    }

    /** Room for a page as it is stored. */
    byte[] stored(long length) {
        stored = ensure(stored, length);
        return stored;
    }

    /** Room for selected PLAIN values. */
    byte[] gathered(long length) {
        gathered = ensure(gathered, length);
        return gathered;
    }

    /** Room for codes before some are selected. */
    int[] unpacked(int count) {
        unpacked = ensure(unpacked, count);
        return unpacked;
    }

    /** Room for the positions of rows among the values that are not NULL. */
    int[] positions(int count) {
        positions = ensure(positions, count);
        return positions;
    }

    /** The array or, in exchange for it, a longer one: with room for {@code length} bytes and padding after them. */
    byte[] ensure(byte[] array, long length) {
        if (array.length >= length + BitUnpacking.PADDING) {
            return array;
        }
        memory.free(array);
        return memory.bytes(Math.max(length + BitUnpacking.PADDING, SMALLEST_BUFFER));
    }

    int[] ensure(int[] array, int length) {
        return Buffers.ensure(memory, array, length);
    }

    long[] ensure(long[] array, int length) {
        return Buffers.ensure(memory, array, length);
    }

    /** The vector or, in exchange for it, a longer one, reset for {@code count} rows. */
    FlatVector reset(FlatVector vector, int count) {
        return Buffers.reset(memory, vector, count);
    }

    @Override
    public void close() {
        Storage.Input open = input;
        input = null;
        if (open != null) {
            open.close();
        }
    }
}
