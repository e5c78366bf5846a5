package dev.basalt.engine.storage.block;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.memory.BufferPool;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.memory.MemoryTag;
import dev.basalt.engine.memory.RefCounted;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.storage.file.BlockAddress;
import dev.basalt.engine.storage.file.BlockFile;
import dev.basalt.engine.storage.file.DatabaseFile;
import dev.basalt.engine.storage.file.OverflowFile;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A catalog's blocks, and the count of all that its versions hold. A part that no version in use has any more is gone for good, so whoever
 * builds on a version retains it meanwhile. Safe for any thread.
 */
public final class BlockStore {
    private final MemoryBudget budget;
    private final Reservation memory;
    private final @Nullable DatabaseFile file;

    /** Where new blocks go. */
    private final BlockFile target;

    /** The blocks in the database file, by their offsets, so that two references to one give the same object. */
    private final NavigableMap<Long, Block> inFile = new ConcurrentSkipListMap<>();

    /** Keeps the search for holes from seeing a block that is half freed. */
    private final Object freeing = new Object();

    private @Nullable Block unused;
    private volatile boolean isClosing;

    public BlockStore(MemoryBudget budget, @Nullable DatabaseFile file) {
        this.budget = budget;
        this.memory = budget.open(MemoryTag.IN_MEMORY_TABLE, "a table");
        this.file = file;
        this.target = file != null && file.isWritable() ? file : new OverflowFile(budget.temporaryFiles());
    }

    public MemoryBudget budget() {
        return budget;
    }

    /** What the versions in use take that cannot be evicted. */
    public long heapBytes() {
        return memory.held();
    }

    /** Whether what cannot be evicted takes much of the limit, so that tables should keep few raw rows. */
    public boolean isCrowded() {
        return heapBytes() > budget.limit() / 4;
    }

    /** Whether its blocks cannot leave memory, and little is left of that. */
    public boolean isNearlyFull() {
        return target != file
                && budget.temporaryFiles().directory().isEmpty()
                && budget.used() + budget.buffers().bytes() > budget.limit() / 4 * 3;
    }

    /** {@code table} is named in errors about memory. */
    public Workspace openWorkspace(String table) {
        return new Workspace(this, "table \"" + table + "\"");
    }

    /** Counts a version as in use. Its new parts were reserved while they were built, so the limit refuses nothing here. */
    public synchronized void retain(RefCounted version) {
        grow(version.count(1));
    }

    public void release(RefCounted version) {
        Block blocks;
        synchronized (this) {
            long bytes = version.count(-1);
            if (bytes > 0) {
                memory.shrink(bytes);
            }
            blocks = unused;
            unused = null;
        }
        for (; blocks != null; blocks = blocks.nextUnused) {
            free(blocks);
        }
        closeIfUnused();
    }

    /** Has the database file closed once nobody reads its blocks any more. */
    public void closeWhenUnused() {
        isClosing = true;
        closeIfUnused();
    }

    /** Sets a part, unless another thread has. Returns the one that it has then. Its owner must be in use. */
    synchronized <T extends RefCounted> T attach(LatePart<T> late, T part) {
        T known = late.get();
        if (known != null) {
            return known;
        }
        if (!late.isInUse()) {
            throw ErrorCode.CANCELLED.error("the transaction has ended");
        }
        grow(late.set(part));
        return part;
    }

    /** Lets the file use its holes. All blocks that are in use must have been {@linkplain Workspace#find found} by now. */
    public void findHoles() {
        synchronized (freeing) {
            Objects.requireNonNull(file)
                    .findHoles(inFile.values().stream()
                            .map(Block::place)
                            .flatMap(Stream::ofNullable)
                            .map(Block.Place::address)
                            .toList());
        }
    }

    boolean writesToFile() {
        return target == file;
    }

    BufferPool pool() {
        return budget.buffers();
    }

    /** The block at an address of the database file, retained for the caller. */
    synchronized Block find(BlockAddress address) {
        Block.Place place = new Block.Place(Objects.requireNonNull(file), address);
        Block block = inFile.get(address.offset());
        if (block == null || block.isUnused || !place.equals(block.place())) {
            block = new Block(this, place);
            inFile.put(address.offset(), block);
        }
        retain(block);
        return block;
    }

    Block.Place write(Block block, byte[] bytes) {
        BlockAddress address = target.write(bytes);
        if (target == file) {
            inFile.put(address.offset(), block);
        }
        return new Block.Place(target, address);
    }

    /** Called under this store's lock, where nothing may wait for a disk. */
    void noteUnused(Block block) {
        block.isUnused = true;
        block.nextUnused = unused;
        unused = block;
    }

    private void free(Block block) {
        Block.Place place = block.free();
        if (place != null) {
            synchronized (freeing) {
                try {
                    // Another block has the address if the table has been read again meanwhile.
                    if (place.file() != file || inFile.remove(place.address().offset(), block)) {
                        place.file().free(place.address());
                    }
                } catch (OutOfMemoryError e) {
                    // A commit may be durable by now, and must not fail. The space comes back when the file is next
                    // opened.
                }
            }
        }
    }

    private void closeIfUnused() {
        if (isClosing && file != null && memory.held() == 0) {
            file.close();
        }
    }

    private void grow(long bytes) {
        if (bytes > 0) {
            memory.growRegardless(bytes);
        }
    }
}
