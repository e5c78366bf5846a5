package dev.basalt.engine.kernel;

import dev.basalt.engine.context.TaskContext;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.LongBinaryOperator;
import java.util.function.LongConsumer;

/** A set of row ids, as bitmaps of the blocks that have any. One thread may change it. */
public final class RowIdSet {
    /** What {@link #next} gives after the last id. */
    public static final long END = Long.MAX_VALUE;

    private static final int BLOCK_BITS = 10;
    private static final int WORDS = (1 << BLOCK_BITS) / Long.SIZE;
    private static final int BLOCK_BYTES = WORDS * Long.BYTES + 80;

    private final NavigableMap<Long, long[]> blocks = new TreeMap<>();
    private long size;

    /** The block of the last id, where the next one mostly is too. */
    private long lastKey = -1;

    private long[] last = {};

    /** Returns false if the set has the id already. */
    public boolean add(long id) {
        if (id >>> BLOCK_BITS != lastKey) {
            lastKey = id >>> BLOCK_BITS;
            last = blocks.computeIfAbsent(lastKey, unused -> new long[WORDS]);
        }
        long before = last[wordOf(id)];
        last[wordOf(id)] = before | 1L << id;
        size += ~before >>> id & 1;
        return (before & 1L << id) == 0;
    }

    public long size() {
        return size;
    }

    public long bytes() {
        return (long) BLOCK_BYTES * blocks.size();
    }

    /** The least id from {@code from} on, or {@link #END}. */
    public long next(long from) {
        long key = from >>> BLOCK_BITS;
        for (Map.Entry<Long, long[]> block = blocks.ceilingEntry(key);
                block != null;
                block = blocks.higherEntry(block.getKey())) {
            for (int word = block.getKey() == key ? wordOf(from) : 0; word < WORDS; word++) {
                long first = (block.getKey() << BLOCK_BITS) + (long) word * Long.SIZE;
                long bits = block.getValue()[word] & (first < from ? -1L << from : -1);
                if (bits != 0) {
                    return first + Long.numberOfTrailingZeros(bits);
                }
            }
        }
        return END;
    }

    /** Gives the ids from {@code from} up to {@code to} to an action, in ascending order. */
    public void forEach(long from, long to, LongConsumer action) {
        blocks.subMap(from >>> BLOCK_BITS, true, to >>> BLOCK_BITS, true).forEach((key, words) -> {
            TaskContext.checkpoint();
            for (int word = 0; word < WORDS; word++) {
                for (long bits = words[word]; bits != 0; bits &= bits - 1) {
                    long id = (key << BLOCK_BITS) + (long) word * Long.SIZE + Long.numberOfTrailingZeros(bits);
                    if (id >= from && id < to) {
                        action.accept(id);
                    }
                }
            }
        });
    }

    /** The ids in ascending order. */
    public long[] toArray() {
        long[] ids = new long[Math.toIntExact(size)];
        int[] count = {0};
        forEach(0, END, id -> ids[count[0]++] = id);
        return ids;
    }

    /** The ids below {@code end} that {@code known} lacks. */
    public RowIdSet below(long end, RowIdSet known) {
        RowIdSet result = new RowIdSet();
        blocks.headMap(end >>> BLOCK_BITS, true).forEach((key, words) -> {
            long[] others = known.blocks.get(key);
            long[] kept = new long[WORDS];
            for (int word = 0; word < WORDS; word++) {
                long room = end - (key << BLOCK_BITS) - (long) word * Long.SIZE;
                long mask = room >= Long.SIZE ? -1 : room <= 0 ? 0 : (1L << room) - 1;
                kept[word] = words[word] & mask & (others == null ? -1 : ~others[word]);
                result.size += Long.bitCount(kept[word]);
            }
            result.blocks.put(key, kept);
        });
        return result;
    }

    /** Takes time in proportion to the smaller set. */
    public boolean intersects(RowIdSet other) {
        if (other.blocks.size() < blocks.size()) {
            return other.intersects(this);
        }
        for (Map.Entry<Long, long[]> block : blocks.entrySet()) {
            long[] others = other.blocks.get(block.getKey());
            for (int word = 0; others != null && word < WORDS; word++) {
                if ((block.getValue()[word] & others[word]) != 0) {
                    return true;
                }
            }
        }
        return false;
    }

    public void addAll(RowIdSet other) {
        combine(other, (own, others) -> own | others);
    }

    public void removeAll(RowIdSet other) {
        combine(other, (own, others) -> own & ~others);
    }

    private void combine(RowIdSet other, LongBinaryOperator operation) {
        other.blocks.forEach((key, others) -> {
            long[] words = blocks.computeIfAbsent(key, unused -> new long[WORDS]);
            for (int word = 0; word < WORDS; word++) {
                size -= Long.bitCount(words[word]);
                words[word] = operation.applyAsLong(words[word], others[word]);
                size += Long.bitCount(words[word]);
            }
        });
    }

    private static int wordOf(long id) {
        return (int) (id >>> 6) & (WORDS - 1);
    }
}
