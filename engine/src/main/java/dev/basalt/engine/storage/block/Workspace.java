package dev.basalt.engine.storage.block;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.kernel.BitUnpacking;
import dev.basalt.engine.memory.MemoryTag;
import dev.basalt.engine.memory.RefCounted;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.storage.encoding.ByteWriter;
import dev.basalt.engine.storage.file.BlockAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;

/** Holds the blocks and the memory of something that is being built, until a version that has it is retained. Safe for any thread. */
public final class Workspace implements AutoCloseable {
    private final BlockStore store;
    private final String owner;
    private final Reservation memory;
    private final List<RefCounted> held = new ArrayList<>(0);
    private boolean closed;

    Workspace(BlockStore store, String owner) {
        this.store = store;
        this.owner = owner;
        this.memory = store.budget().open(MemoryTag.IN_MEMORY_TABLE, owner);
    }

    public BlockStore store() {
        return store;
    }

    public Reservation memory() {
        return memory;
    }

    /** Another of the same owner, for what has a shorter life. */
    public Workspace sibling() {
        return new Workspace(store, owner);
    }

    /** Makes a block of what has been written, with the padding that decoders need. */
    public Block add(ByteWriter out) {
        return add(Arrays.copyOf(out.array(), out.size() + BitUnpacking.PADDING), out.size());
    }

    /** A copy of a block at a lower address of the database file, or the block itself if no hole there has room. */
    public Block copyLower(Block block) {
        TaskContext.checkpoint();
        try (Workspace trial = sibling()) {
            Block copy = trial.add(block.bytes(), block.length());
            return copy.address().offset() < block.address().offset() ? hold(copy) : block;
        }
    }

    /** The block that is at an address of the database file. */
    public Block find(BlockAddress address) {
        Block block = store.find(address);
        try {
            return hold(block);
        } finally {
            store.release(block);
        }
    }

    /** A late part, which is made now if it is not there yet. Its owner must be in use. */
    public <T extends RefCounted> T once(LatePart<T> late, Supplier<T> maker) {
        T known = late.get();
        return known != null ? known : store.attach(late, maker.get());
    }

    /** Retains a part until the workspace closes. */
    public synchronized <T extends RefCounted> T hold(T part) {
        if (closed) {
            throw ErrorCode.CANCELLED.error("the statement has ended");
        }
        held.add(part);
        store.retain(part);
        return part;
    }

    /** Lets go of all else, and of the memory, which the store counts for these parts from now on. */
    public synchronized void holdOnly(Collection<? extends RefCounted> parts) {
        int before = held.size();
        memory.shrink(memory.held());
        parts.forEach(this::hold);
        List<RefCounted> old = held.subList(0, before);
        old.forEach(store::release);
        old.clear();
    }

    @Override
    public synchronized void close() {
        closed = true;
        memory.close();
        while (!held.isEmpty()) {
            store.release(held.removeLast());
        }
    }

    private Block add(byte[] bytes, int used) {
        if (used < bytes.length) {
            Arrays.fill(bytes, used, bytes.length, (byte) 0);
        }
        Block block = new Block(store, bytes);
        synchronized (this) {
            hold(block).admit();
        }
        store.budget().makeRoom(owner);
        return block;
    }
}
