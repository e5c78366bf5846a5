package dev.basalt.engine.vector;

import dev.basalt.engine.memory.HeapSizes;
import dev.basalt.engine.memory.Scribble;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** One thread's append-only store for the bytes of long strings. Its blocks are entered in a {@link BufferList}. */
public final class StringHeap {
    private static final int FIRST_BLOCK = 1 << 10;
    /** Four blocks of this size, with their array headers, exactly fill a G1 region of 1 MiB. */
    private static final int LARGEST_BLOCK = (1 << 18) - 16;

    private static final int RECENT_VIEWS = 256;
    private static final byte[] NO_BYTES = {};

    private final BufferList buffers;
    private final IntFunction<byte[]> allocator;
    private final Consumer<byte[]> onFree;

    /** The blocks that hold one large allocation each, by their index in the buffer list. */
    private final Map<Integer, byte[]> large = new HashMap<>();

    private final List<byte[]> blocks = new ArrayList<>();
    private final List<Integer> indexes = new ArrayList<>();
    private int blocksInUse;
    private byte[] block = NO_BYTES;
    private int blockIndex;
    private int used;
    private long retainedBytes;
    private int @Nullable [] recent;

    /** A heap for values that last a batch, which is counted as {@link Scratch}. */
    public StringHeap() {
        this.buffers = new BufferList();
        this.onFree = old -> Scratch.resize(old.length, 0);
        this.allocator = length -> {
            Scratch.resize(0, length);
            return new byte[length];
        };
    }

    /** The allocator gives an array of at least the asked length. */
    public StringHeap(BufferList buffers, IntFunction<byte[]> allocator) {
        this(buffers, allocator, unused -> {});
    }

    /** {@code onFree} takes back the blocks that are given up before {@link #release}. */
    public StringHeap(BufferList buffers, IntFunction<byte[]> allocator, Consumer<byte[]> onFree) {
        this.onFree = onFree;
        this.buffers = buffers;
        this.allocator = allocator;
    }

    public BufferList buffers() {
        return buffers;
    }

    /** Copies bytes in and returns their location, which is a view's tail. */
    public long store(byte[] bytes, int offset, int length) {
        if (length > block.length - used) {
            openBlock(length);
        }
        System.arraycopy(bytes, offset, block, used, length);
        long location = Views.location(blockIndex, used);
        used += length;
        return location;
    }

    /** Sets bytes aside for the caller to write, and returns their location. */
    public long allocate(int length) {
        if (length >= LARGEST_BLOCK / 4) {
            byte[] own = allocator.apply(length);
            int index = buffers.add(own);
            large.put(index, own);
            retainedBytes += HeapSizes.ofArray(own.length);
            return Views.location(index, 0);
        }
        if (length > block.length - used) {
            openBlock(length);
        }
        used += length;
        return Views.location(blockIndex, used - length);
    }

    /** Gives back an allocation that no view names any more, if it is large and this heap made it. */
    public void free(long location) {
        byte[] own = large.isEmpty() ? null : large.remove(Views.buffer(location));
        if (own != null) {
            buffers.remove(Views.buffer(location));
            retainedBytes -= HeapSizes.ofArray(own.length);
            onFree.accept(own);
        }
    }

    /** The tail of a copy, in this heap, of the string that a view names in {@code from}. */
    public long keep(long head, long tail, byte[][] from) {
        return Views.isInline(head) ? tail : store(from[Views.buffer(tail)], Views.offset(tail), Views.length(head));
    }

    /** Scratch for a vector that looks for repeated views while it copies. */
    int[] recent() {
        if (recent == null) {
            recent = new int[RECENT_VIEWS];
        }
        return recent;
    }

    /** Gives the blocks away, once no view names them. Other heaps that share the buffer list are not affected. */
    public void release(Consumer<byte[]> recycler) {
        freeLarge();
        indexes.forEach(buffers::remove);
        indexes.clear();
        blocks.forEach(recycler);
        blocks.clear();
        blocksInUse = 0;
        block = NO_BYTES;
        used = 0;
        retainedBytes = 0;
    }

    public long retainedBytes() {
        return retainedBytes;
    }

    /** Empties the heap and its buffer list, and keeps the blocks of ordinary size for reuse. */
    public void clear() {
        if (Scribble.ENABLED) {
            blocks.forEach(old -> Arrays.fill(old, (byte) Scribble.PATTERN));
        }
        freeLarge();
        for (int position = 0; position < blocksInUse; position++) {
            if (blocks.get(position).length > LARGEST_BLOCK) {
                dropBlock(position);
            }
        }
        buffers.clear();
        indexes.clear();
        blocksInUse = 0;
        block = NO_BYTES;
        used = 0;
    }

    /** A whole number of such strings fits the block, so a run of long ones leaves no gaps. */
    private int blockSize(int length) {
        int usual = Math.clamp(2L * block.length, FIRST_BLOCK, LARGEST_BLOCK);
        return length < usual / 16 ? usual : Math.max(usual / length, 1) * length;
    }

    private void dropBlock(int position) {
        byte[] old = blocks.set(position, NO_BYTES);
        if (old.length > 0) {
            retainedBytes -= HeapSizes.ofArray(old.length);
            onFree.accept(old);
        }
    }

    private void freeLarge() {
        while (!large.isEmpty()) {
            free(Views.location(large.keySet().iterator().next(), 0));
        }
    }

    private void openBlock(int length) {
        if (blocksInUse == blocks.size()) {
            blocks.add(NO_BYTES);
        }
        byte[] next = blocks.get(blocksInUse);
        if (next.length < length) {
            dropBlock(blocksInUse);
            next = allocator.apply(blockSize(length));
            retainedBytes += HeapSizes.ofArray(next.length);
            blocks.set(blocksInUse, next);
        }
        blocksInUse++;
        block = next;
        blockIndex = buffers.add(next);
        indexes.add(blockIndex);
        used = 0;
    }
}
