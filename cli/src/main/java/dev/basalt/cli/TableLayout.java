package dev.basalt.cli;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Fits a table's columns into a width. Text is cut, the widest first, down to what is still worth reading. If that is not
 * enough, columns in the middle give way to one of dots. A number is never cut, since a part of it would read as another.
 */
final class TableLayout {
    /** In place of a column's index: the columns that are left out. */
    static final int GAP = -1;

    /** Holds a timestamp to the second. */
    private static final int MIN_TEXT_WIDTH = 20;

    /** Holds any double or instant, which SUMMARIZE gives as text. */
    private static final int BAND_TEXT_WIDTH = 32;

    /** A rule and a space on either side of the text. */
    private static final int CELL_MARGIN = 3;

    private TableLayout() {}

    /** A column of the result, or {@link #GAP}, and the width of its text. */
    record Slot(int column, int width) {}

    /**
     * @param wanted for each column, the width that shows all of it
     * @param whole for each column, the width that must not be cut
     */
    static List<Slot> fit(int[] wanted, int[] whole, int screenWidth) {
        int count = wanted.length;
        int[] widths = new int[count];
        Arrays.setAll(widths, column -> Math.max(whole[column], Math.min(wanted[column], MIN_TEXT_WIDTH)));
        int free = screenWidth - 1 - Arrays.stream(widths).sum() - count * CELL_MARGIN;
        int left = (count + 1) / 2;
        int right = left;
        if (free < 0 && count > 1) {
            free = screenWidth - 1 - (1 + CELL_MARGIN) - (widths[0] + CELL_MARGIN);
            left = 1;
            right = count;
            while (right - left > 1) {
                boolean leftsTurn = left <= count - right;
                int cost = widths[leftsTurn ? left : right - 1] + CELL_MARGIN;
                if (cost > free) {
                    break;
                }
                free -= cost;
                if (leftsTurn) {
                    left++;
                } else {
                    right--;
                }
            }
        }
        int[] shown = IntStream.concat(IntStream.range(0, left), IntStream.range(right, count))
                .toArray();
        widen(widths, wanted, shown, free);
        List<Slot> slots = new ArrayList<>(Arrays.stream(shown)
                .mapToObj(column -> new Slot(column, widths[column]))
                .toList());
        if (left < right) {
            slots.add(left, new Slot(GAP, 1));
        }
        return slots;
    }

    /** As {@link #fit}, but the columns that do not fit go on in further tables, each of which repeats the first column. */
    static List<List<Slot>> bands(int[] wanted, int[] whole, int screenWidth) {
        int[] least = new int[wanted.length];
        Arrays.setAll(
                least,
                column ->
                        Math.max(whole[column], Math.min(wanted[column], Math.min(BAND_TEXT_WIDTH, screenWidth / 3))));
        List<List<Slot>> bands = new ArrayList<>();
        int next = 1;
        do {
            int from = next;
            int free = screenWidth - 1 - least[0] - CELL_MARGIN;
            while (next < wanted.length && (next == from || least[next] + CELL_MARGIN <= free)) {
                free -= least[next++] + CELL_MARGIN;
            }
            int[] shown = IntStream.concat(IntStream.of(0), IntStream.range(from, next))
                    .toArray();
            int[] widths = least.clone();
            widen(widths, wanted, shown, free);
            bands.add(Arrays.stream(shown)
                    .mapToObj(column -> new Slot(column, widths[column]))
                    .toList());
        } while (next < wanted.length);
        return bands;
    }

    /** Deals out the free width evenly to the columns that want more. */
    private static void widen(int[] widths, int[] wanted, int[] shown, int free) {
        int rest = free;
        int before;
        do {
            before = rest;
            for (int column : shown) {
                if (rest > 0 && widths[column] < wanted[column]) {
                    widths[column]++;
                    rest--;
                }
            }
        } while (rest < before);
    }
}
