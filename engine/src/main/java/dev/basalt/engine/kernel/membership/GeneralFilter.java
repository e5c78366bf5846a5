package dev.basalt.engine.kernel.membership;

import dev.basalt.engine.kernel.Hashing;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.vector.ByteVector;
import dev.basalt.engine.vector.FixedBinaryVector;
import dev.basalt.engine.vector.IntVector;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.RowFlags;
import dev.basalt.engine.vector.ShortVector;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.Views;
import dev.basalt.engine.vector.WideVector;
import java.util.List;

/**
 * Serves values of any layout and length. A pass without branches sieves the rows by their first word, which for a string
 * is its length and prefix. Only the rows that remain are hashed whole and looked up, by linear probing. Long strings
 * often share their prefix, as URLs do, so they are sieved by their last eight bytes too.
 */
final class GeneralFilter implements MembershipFilter {
    private static final int SLOTS_PER_MEMBER = 4;
    private static final long EMPTY = 0;

    private final int size;
    private final Sieve starts;
    private final Sieve ends;
    private final int shift;

    /** By slot, the member's hash with the lowest bit set. */
    private final long[] tags;

    /** By slot, the member's two words: a view, or an integer's low and high half. */
    private final long[] entries;

    private final byte[][] memberBuffers;

    /** The members are distinct order keys. */
    GeneralFilter(Layout layout, List<Value> members) {
        size = members.size();
        starts = new Sieve(size);
        ends = new Sieve(size);
        int slotBits = KeyHash.bitsFor((long) SLOTS_PER_MEMBER * size);
        shift = Long.SIZE - slotBits;
        tags = new long[1 << slotBits];
        entries = new long[2 * tags.length];
        memberBuffers = members.stream().map(Value::bytes).toArray(byte[][]::new);
        int index = 0;
        for (Value member : members) {
            if (layout == Layout.VIEW) {
                addString(member.bytes(), index++);
            } else {
                add(hash(member.bits(), member.high()), member.bits(), member.high());
            }
        }
    }

    private void addString(byte[] bytes, int buffer) {
        long head = Views.head(bytes, 0, bytes.length);
        if (Views.isInline(head)) {
            long tail = Views.inlineTail(bytes, 0, bytes.length);
            add(hash(head, tail), head, tail);
        } else {
            long tail = Views.location(buffer, 0);
            ends.add(end(head, tail, memberBuffers));
            add(Hashing.ofView(head, tail, memberBuffers), head, tail);
        }
    }

    private void add(long hash, long first, long second) {
        starts.add(first);
        int slot = (int) (hash >>> shift);
        while (tags[slot] != EMPTY) {
            slot = next(slot);
        }
        tags[slot] = hash | 1;
        entries[2 * slot] = first;
        entries[2 * slot + 1] = second;
    }

    @Override
    public void test(Vector keys, int count, long[] bits) {
        if (keys instanceof FixedBinaryVector fixed) {
            sieve(fixed.bytes(), fixed.offset(), fixed.width(), count, bits);
        } else if (keys.layout().isNarrow()) {
            SieveLoops.test(starts, keys, count, bits);
        } else {
            SievePairLoops.test(starts, keys, count, bits);
        }
        Validity.intersect(bits, keys.validity(), count);
        switch (keys) {
            case FixedBinaryVector fixed -> confirm(fixed, count, bits);
            case ViewVector views -> confirm(views.values(), views.buffers(), count, bits);
            case WideVector wide -> confirm(wide, count, bits);
            default -> confirmNarrow(keys, count, bits);
        }
    }

    private void sieve(byte[] bytes, int offset, int width, int count, long[] bits) {
        byte[] flags = RowFlags.borrow(count);
        for (int row = 0; row < count; row++) {
            flags[row] = (byte) starts.hit(Views.head(bytes, offset + row * width, width));
        }
        RowFlags.pack(flags, count, bits);
    }

    private void confirm(FixedBinaryVector fixed, int count, long[] bits) {
        byte[] bytes = fixed.bytes();
        byte[][] buffers = {bytes};
        int width = fixed.width();
        for (int word = 0; word < Validity.words(count); word++) {
            for (long rest = bits[word]; rest != 0; rest &= rest - 1) {
                int at = fixed.offset() + firstRow(word, rest) * width;
                long tail = width <= Views.MAX_INLINE ? Views.inlineTail(bytes, at, width) : Views.location(0, at);
                if (!containsString(Views.head(bytes, at, width), tail, buffers)) {
                    bits[word] ^= Long.lowestOneBit(rest);
                }
            }
        }
    }

    private void confirm(long[] views, byte[][] buffers, int count, long[] bits) {
        for (int word = 0; word < Validity.words(count); word++) {
            for (long rest = bits[word]; rest != 0; rest &= rest - 1) {
                int row = firstRow(word, rest);
                if (!containsString(views[2 * row], views[2 * row + 1], buffers)) {
                    bits[word] ^= Long.lowestOneBit(rest);
                }
            }
        }
    }

    private void confirm(WideVector wide, int count, long[] bits) {
        for (int word = 0; word < Validity.words(count); word++) {
            for (long rest = bits[word]; rest != 0; rest &= rest - 1) {
                int row = firstRow(word, rest);
                if (!contains(wide.low(row), wide.high(row))) {
                    bits[word] ^= Long.lowestOneBit(rest);
                }
            }
        }
    }

    private void confirmNarrow(Vector keys, int count, long[] bits) {
        for (int word = 0; word < Validity.words(count); word++) {
            for (long rest = bits[word]; rest != 0; rest &= rest - 1) {
                long key = narrowKey(keys, firstRow(word, rest));
                if (!contains(key, key >> 63)) {
                    bits[word] ^= Long.lowestOneBit(rest);
                }
            }
        }
    }

    private static long narrowKey(Vector keys, int row) {
        if (keys instanceof LongVector longs) {
            return longs.values()[row];
        }
        if (keys instanceof IntVector ints) {
            return ints.values()[row];
        }
        return keys instanceof ShortVector shorts ? shorts.values()[row] : ((ByteVector) keys).values()[row];
    }

    private boolean contains(long first, long second) {
        for (int slot = (int) (hash(first, second) >>> shift); tags[slot] != EMPTY; slot = next(slot)) {
            if (entries[2 * slot] == first && entries[2 * slot + 1] == second) {
                return true;
            }
        }
        return false;
    }

    private boolean containsString(long head, long tail, byte[][] buffers) {
        if (Views.isInline(head)) {
            return contains(head, tail);
        }
        return ends.hit(end(head, tail, buffers)) != 0 && containsLong(head, tail, buffers);
    }

    private boolean containsLong(long head, long tail, byte[][] buffers) {
        long hash = Hashing.ofView(head, tail, buffers);
        for (int slot = (int) (hash >>> shift); tags[slot] != EMPTY; slot = next(slot)) {
            if (tags[slot] == (hash | 1)
                    && entries[2 * slot] == head
                    && Views.equalTails(head, tail, buffers, entries[2 * slot + 1], memberBuffers)) {
                return true;
            }
        }
        return false;
    }

    private int next(int slot) {
        return (slot + 1) & (tags.length - 1);
    }

    /** A long string's last eight bytes, mixed with its head. */
    private static long end(long head, long tail, byte[][] buffers) {
        int last = Views.offset(tail) + Views.length(head) - Long.BYTES;
        return head ^ Long.reverseBytes(LittleEndian.getLong(buffers[Views.buffer(tail)], last));
    }

    private static long hash(long first, long second) {
        return Hashing.combine(first * 0x9E37_79B9_7F4A_7C15L, second);
    }

    private static int firstRow(int word, long rows) {
        return (word << 6) + Long.numberOfTrailingZeros(rows);
    }

    @Override
    public String describe() {
        return "general filter of " + size + (size == 1 ? " value" : " values");
    }
}
