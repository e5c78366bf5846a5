package dev.basalt.engine.execute.scan;

import dev.basalt.engine.kernel.Gatherer;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.plan.source.SplitReader;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.RowFlags;
import dev.basalt.engine.vector.Vector;
import java.util.Arrays;

/**
 * A batch that filters narrow in rounds. A column is read in the round that first needs it, for the rows left by then,
 * and is gathered only if it is needed again after further rows have gone.
 */
final class LazyBatch {
    private static final int UNREAD = -1;

    private final SplitReader reader;
    private final Vector[] asRead;
    private final int[] readIn;
    private final int[] currentIn;
    private final Gatherer[] gatherers;

    /** For each earlier round, where the rows that are left stood in that round. */
    private final int[][] survivors;

    private final Batch batch;
    private final Batch peeked;
    private int round;
    private int originalSize;
    private int[] peekedRows = {};

    LazyBatch(SplitReader reader, int width, int maxRounds) {
        this.reader = reader;
        this.asRead = new Vector[width];
        this.readIn = new int[width];
        this.currentIn = new int[width];
        this.gatherers = new Gatherer[width];
        Arrays.setAll(gatherers, unused -> new Gatherer());
        this.survivors = new int[maxRounds][0];
        this.batch = new Batch(width);
        this.peeked = new Batch(width);
    }

    void begin(int count) {
        Arrays.fill(readIn, UNREAD);
        round = 0;
        originalSize = count;
        batch.setSize(count);
    }

    /** Whether it still has all of its rows, and this column has not been read. */
    boolean isUntouched(int column) {
        return round == 0 && isUnread(column);
    }

    boolean isUnread(int column) {
        return readIn[column] == UNREAD;
    }

    int originalSize() {
        return originalSize;
    }

    int size() {
        return batch.size();
    }

    /** The rows that are left, with at least these columns filled in. */
    Batch read(int[] columns) {
        for (int column : columns) {
            if (readIn[column] == UNREAD) {
                asRead[column] = reader.read(column, round == 0 ? null : survivors[0], batch.size());
                readIn[column] = round;
                batch.setColumn(column, asRead[column]);
            } else if (currentIn[column] != round) {
                batch.setColumn(
                        column, gatherers[column].gather(asRead[column], survivors[readIn[column]], batch.size()));
            }
            currentIn[column] = round;
        }
        return batch;
    }

    /** Some of the rows that are left, with only this column, which still counts as unread. The reader must allow a second read. */
    Batch peek(int column, int[] selection, int count) {
        peekedRows = Selections.ensure(peekedRows, count);
        for (int i = 0; i < count; i++) {
            peekedRows[i] = round == 0 ? selection[i] : survivors[0][selection[i]];
        }
        peeked.setColumn(column, reader.read(column, peekedRows, count));
        return peeked.setSize(count);
    }

    /** Turns a bit for each of the original rows into one for each row that is left. */
    void narrowBits(long[] bits) {
        if (round > 0) {
            int[] rows = survivors[0];
            byte[] flags = RowFlags.borrow(size());
            for (int i = 0; i < size(); i++) {
                flags[i] = (byte) (bits[rows[i] >>> 6] >>> rows[i]);
            }
            RowFlags.pack(flags, size(), bits);
        }
    }

    /** Keeps the selected ones of the rows that are left. */
    void narrow(int[] selection, int count) {
        if (count == batch.size()) {
            return;
        }
        for (int earlier = 0; earlier < round; earlier++) {
            int[] rows = survivors[earlier];
            for (int i = 0; i < count; i++) {
                rows[i] = rows[selection[i]];
            }
        }
        survivors[round] = Selections.ensure(survivors[round], count);
        System.arraycopy(selection, 0, survivors[round++], 0, count);
        batch.setSize(count);
    }
}
