package dev.basalt.engine.kernel;

import dev.basalt.engine.vector.Dictionary;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.Views;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the distinct strings of a dictionary whose entries repeat, such as the categories of a join's build rows.
 *
 * @param numbers for each entry; a NULL one has some valid number
 */
@SuppressWarnings("ArrayRecordComponent")
public record DistinctEntries(int[] numbers, int count) {
    /** Null if there are more than {@code most}. The entries must be strings. */
    public static @Nullable DistinctEntries of(Dictionary dictionary, int most) {
        ViewVector strings = (ViewVector) dictionary.values();
        int entries = dictionary.size();
        int slotBits = Long.SIZE - Long.numberOfLeadingZeros(2L * most + 1);
        // One more than the first entry with each string.
        int[] slots = new int[1 << slotBits];
        int[] numbers = new int[entries];
        byte[][] buffers = strings.buffers();
        int count = 0;
        for (int entry = 0; entry < entries; entry++) {
            if (strings.isNull(entry)) {
                continue;
            }
            int slot = (int) (Hashing.ofView(strings.head(entry), strings.tail(entry), buffers) >>> -slotBits);
            while (slots[slot] != 0 && !equal(strings, entry, slots[slot] - 1, buffers)) {
                slot = (slot + 1) & (slots.length - 1);
            }
            if (slots[slot] != 0) {
                numbers[entry] = numbers[slots[slot] - 1];
            } else if (count < most) {
                slots[slot] = entry + 1;
                numbers[entry] = count++;
            } else {
                return null;
            }
        }
        return new DistinctEntries(numbers, Math.max(count, 1));
    }

    private static boolean equal(ViewVector strings, int one, int other, byte[][] buffers) {
        return strings.head(one) == strings.head(other)
                && Views.equalTails(strings.head(one), strings.tail(one), buffers, strings.tail(other), buffers);
    }
}
