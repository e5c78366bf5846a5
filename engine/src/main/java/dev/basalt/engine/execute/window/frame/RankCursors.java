package dev.basalt.engine.execute.window.frame;

/**
 * Finds the numbers at some positions of a {@link MovingFrame} in which no number repeats. Each cursor stays where it last was. A quantile
 * moves by no more places than rows have entered and left, so a frame that slides costs a step or two.
 */
public final class RankCursors {
    private final SparseBits present;

    /** For each cursor: a number, and how many in the frame are less. */
    private final int[] numbers;

    private final int[] ranks;

    public RankCursors(MovingFrame frame, int cursors, WindowWorkArea space) {
        present = new SparseBits(space.size, space.scratch);
        numbers = new int[cursors];
        ranks = new int[cursors];
        frame.watch(this::change);
    }

    /** The number at a position that the frame has, counted from 0. */
    public int select(int cursor, int position) {
        int number = numbers[cursor];
        int rank = ranks[cursor];
        for (; rank > position; rank--) {
            number = present.previous(number - 1);
        }
        for (number = present.next(number); rank < position; rank++) {
            number = present.next(number + 1);
        }
        numbers[cursor] = number;
        ranks[cursor] = rank;
        return number;
    }

    private void change(int number, int delta) {
        present.flip(number);
        for (int cursor = 0; cursor < ranks.length; cursor++) {
            ranks[cursor] += delta & (number - numbers[cursor]) >> 31;
        }
    }
}
