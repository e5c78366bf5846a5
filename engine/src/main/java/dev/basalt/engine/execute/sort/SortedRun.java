package dev.basalt.engine.execute.sort;

import dev.basalt.engine.execute.exchange.BlockReader;
import dev.basalt.engine.execute.store.Chunk;
import dev.basalt.engine.kernel.BatchCutter;
import dev.basalt.engine.vector.Batch;

/** Rows in order, in memory or on disk. */
sealed interface SortedRun permits SortedRun.InMemory, SpilledRun {
    /** Reports keys at regular steps, each with the rows that it stands for. {@code rangeBytes} is as in {@link Splitters#choose}. */
    void sample(int index, Splitters splitters, long rangeBytes);

    /** Where a range lies in a run, in rows or blocks, and bounds on the number of its rows there. */
    record Index(int from, int to, int leastRows, int mostRows) {}

    Index locate(int index, int range, Splitters splitters);

    void appendRange(int index, int range, Splitters splitters, Index position, Chunk into, BlockReader blocks);

    record InMemory(Chunk rows) implements SortedRun {
        private static final int SAMPLE_STEP = 1 << 10;
        private static final int STEPS_PER_RANGE = 8;
        private static final int KEY_BYTES = 256;

        @Override
        public void sample(int index, Splitters splitters, long rangeBytes) {
            Batch batch = rows.batch();
            for (int row = 0, step = SAMPLE_STEP; row < rows.size(); row += step) {
                int first = row;
                step = Math.min(Math.min(2 * step, SAMPLE_STEP), rows.size() - row);
                step = rangeBytes == 0 ? step : BatchCutter.rowsWithin(batch, row, step, rangeBytes / STEPS_PER_RANGE);
                KeyValues key =
                        KeyValues.startOf(splitters.keyOf(batch, row), KEY_BYTES, () -> splitters.keyOf(batch, first));
                splitters.offer(
                        new Splitters.Mark(key, index, row),
                        step,
                        rangeBytes == 0 ? 0 : BatchCutter.bytes(batch, row, step));
            }
        }

        @Override
        public Index locate(int index, int range, Splitters splitters) {
            int from = splitters.start(range, rows.batch(), index, 0);
            int to = splitters.start(range + 1, rows.batch(), index, 0);
            return new Index(from, to, to - from, to - from);
        }

        @Override
        public void appendRange(
                int index, int range, Splitters splitters, Index position, Chunk into, BlockReader blocks) {
            into.append(rows.batch(), position.from, position.mostRows);
        }
    }
}
