package dev.basalt.engine.storage.block;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.memory.BufferPool;
import dev.basalt.engine.memory.HeapSizes;
import dev.basalt.engine.storage.file.BlockAddress;
import dev.basalt.engine.storage.file.BlockFile;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Immutable bytes. A new block is only in memory, until a checkpoint or a commit needs it in the file, or the memory is needed. */
public final class Block extends BufferPool.Page {
    /** What a block takes of the heap when its bytes are not there. */
    private static final int OWN_BYTES = 160;

    private final BlockStore store;
    private final int length;
    private volatile byte @Nullable [] bytes;
    private volatile @Nullable Place place;
    private volatile boolean isFreed;

    /** Whether it has gone out of use, which is for good. The store guards it. */
    boolean isUnused;

    /** Links the blocks that the store is about to free. */
    @Nullable
    Block nextUnused;

    record Place(BlockFile file, BlockAddress address) {}

    Block(BlockStore store, byte[] bytes) {
        this.store = store;
        this.length = bytes.length;
        this.bytes = bytes;
    }

    Block(BlockStore store, Place place) {
        this.store = store;
        this.length = place.address.length();
        this.place = place;
    }

    public int length() {
        return length;
    }

    /** The caller must not change them, and may keep them. */
    public byte[] bytes() {
        byte[] known = bytes;
        touch();
        return known != null ? known : load();
    }

    /** Where the block is in the database file. It is written now if it is not there yet, but not synced. */
    public BlockAddress address() {
        return placed().address;
    }

    /** Writes the block, and lets go of its bytes, if it belongs in a database file. */
    public void writeOut() {
        if (store.writesToFile()) {
            evict();
        }
    }

    /** Whether it has been written, and ends after this offset. */
    public boolean liesBeyond(long offset) {
        Place known = place;
        return known != null && known.address.offset() + length > offset;
    }

    @Nullable
    Place place() {
        return place;
    }

    /** Enters a new block in the pool. */
    synchronized void admit() {
        store.pool().add(this, true);
    }

    /** Returns where it was, if anywhere. */
    synchronized @Nullable Place free() {
        isFreed = true;
        bytes = null;
        store.pool().remove(this);
        return place;
    }

    @Override
    protected long countParts(int change) {
        if (change < 0) {
            store.noteUnused(this);
        }
        return OWN_BYTES;
    }

    @Override
    protected long heapBytes() {
        return HeapSizes.ofOneOfMany(length);
    }

    @Override
    protected synchronized void evict() {
        if (isFreed) {
            return;
        }
        try {
            placed();
        } catch (RuntimeException | Error e) {
            store.pool().add(this, true);
            throw e;
        }
        bytes = null;
        store.pool().remove(this);
    }

    private synchronized Place placed() {
        requireInUse();
        Place known = place;
        if (known == null) {
            known = store.write(this, Objects.requireNonNull(bytes));
            place = known;
            store.pool().add(this, false);
        }
        return known;
    }

    private byte[] load() {
        byte[] loaded;
        synchronized (this) {
            loaded = bytes;
            if (loaded == null) {
                Place known = placed();
                loaded = known.file.read(known.address);
                store.pool().add(this, false);
                bytes = loaded;
            }
        }
        store.budget().makeRoom("reading a table");
        return loaded;
    }

    /** Only a statement whose transaction another thread has ended can come upon a block that is freed. */
    private void requireInUse() {
        if (isFreed) {
            throw ErrorCode.CANCELLED.error("the transaction has ended");
        }
    }
}
