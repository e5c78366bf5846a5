package dev.basalt.engine.execute.aggregate;

import dev.basalt.engine.context.Inlined;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.kernel.Hashing;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.vector.BufferList;
import dev.basalt.engine.vector.StringHeap;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.Views;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;

/**
 * Gives each distinct string a number from 1 on, the same on all threads. It has room for a fixed count of them, so it never
 * moves, and only adding a string takes its lock.
 */
final class StringNumbers {
    private static final VarHandle SLOTS = MethodHandles.arrayElementVarHandle(int[].class);

    private final StringHeap heap;
    private final int most;
    private final int shift;

    /** Each has a number, or 0. It is set after the number's view. */
    private final int[] slots;

    /** By number. */
    private final long[] views;

    private int count;

    StringNumbers(int most, Reservation memory) {
        int slotBits = Long.SIZE - Long.numberOfLeadingZeros(2L * most + 1);
        this.most = most;
        this.shift = Long.SIZE - slotBits;
        this.heap = new StringHeap(new BufferList(), memory::bytes);
        this.slots = memory.ints(1 << slotBits);
        this.views = memory.longs(2L * most + 2);
        Arrays.fill(slots, 0);
        Arrays.fill(views, 0, 2, 0);
    }

    /** Writes the number of each row's string, or 0 for NULL. {@code hashes} is scratch space. */
    void number(ViewVector strings, int rows, long[] hashes, int[] numbers) {
        Hashing.of(strings, rows, hashes);
        long[] validity = strings.validity();
        byte[][] buffers = strings.buffers();
        for (int row = 0; row < rows; row++) {
            numbers[row] = Validity.isNull(validity, row)
                    ? 0
                    : find(strings.head(row), strings.tail(row), buffers, (int) (hashes[row] >>> shift));
        }
    }

    /** Sets a vector to the strings with these numbers, which it borrows. */
    void restore(int[] numbers, int rows, ViewVector into) {
        into.reset(rows);
        into.shareBuffers(heap.buffers());
        for (int row = 0; row < rows; row++) {
            into.setView(row, views[2 * numbers[row]], views[2 * numbers[row] + 1]);
            if (numbers[row] == 0) {
                into.setNull(row);
            }
        }
    }

    @Inlined
    private int find(long head, long tail, byte[][] buffers, int firstSlot) {
        for (int slot = firstSlot; ; slot = (slot + 1) & (int) (-1L >>> shift)) {
            int number = (int) SLOTS.getAcquire(slots, slot);
            if (number == 0) {
                number = claim(slot, head, tail, buffers);
            }
            if (views[2 * number] == head
                    && Views.equalTails(
                            head,
                            tail,
                            buffers,
                            views[2 * number + 1],
                            heap.buffers().array())) {
                return number;
            }
        }
    }

    /** Returns the slot's number, which is another string's if a thread was quicker. */
    private synchronized int claim(int slot, long head, long tail, byte[][] buffers) {
        if (slots[slot] == 0) {
            if (count == most) {
                throw ErrorCode.CORRUPT_FILE.error("a column has more strings than its table has rows");
            }
            views[2 * count + 3] = heap.keep(head, tail, buffers);
            views[2 * count + 2] = head;
            SLOTS.setRelease(slots, slot, ++count);
        }
        return slots[slot];
    }
}
