package dev.basalt.engine.execute.aggregate;

import dev.basalt.engine.kernel.Branchless;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.kernel.Words;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds neighbouring rows with the same keys, as sorted and clustered tables have, so that each run is looked up once. */
final class KeyRuns {
    private static final int SAMPLE_ROWS = 128;

    private long[] heads = {};
    private int[] runOfRow = {};
    private int[] runAddresses = {};
    private int rows;

    /** The first row of each run, or null if runs are too short to gain from. They hold until the next call. */
    @Nullable
    KeyRows collapse(KeyRows keys) {
        rows = keys.count();
        if (rows < 2 * SAMPLE_ROWS || number(keys, SAMPLE_ROWS) > SAMPLE_ROWS / 2) {
            return null;
        }
        int runs = number(keys, rows);
        int stride = keys.stride();
        heads = Words.ensure(heads, rows * stride);
        for (int word = 0; word < stride; word++) {
            copyWord(keys.words(), stride, word);
        }
        runAddresses = Selections.ensure(runAddresses, runs);
        return new KeyRows(heads, stride, runs, keys.buffers());
    }

    /** Where the caller puts the groups of the runs. */
    int[] addresses() {
        return runAddresses;
    }

    /** Gives each row its run's group. */
    void expand(int[] addresses) {
        for (int row = 0; row < rows; row++) {
            addresses[row] = runAddresses[runOfRow[row]];
        }
    }

    /** Numbers the runs of the first rows, and returns how many there are. */
    private int number(KeyRows keys, int count) {
        runOfRow = Selections.ensure(runOfRow, count);
        Arrays.fill(runOfRow, 0, count, 0);
        for (int word = 0; word < keys.stride(); word++) {
            markChanges(keys.words(), keys.stride(), word, count);
        }
        int run = 0;
        for (int row = 1; row < count; row++) {
            run += runOfRow[row];
            runOfRow[row] = run;
        }
        return run + 1;
    }

    private void markChanges(long[] words, int stride, int word, int count) {
        long last = words[word];
        for (int row = 0, at = word; row < count; row++, at += stride) {
            runOfRow[row] |= (int) Branchless.nonZero(words[at] ^ last);
            last = words[at];
        }
    }

    private void copyWord(long[] words, int stride, int word) {
        for (int row = 0, at = word; row < rows; row++, at += stride) {
            heads[runOfRow[row] * stride + word] = words[at];
        }
    }
}
