package dev.basalt.engine.execute.sort;

import dev.basalt.engine.execute.exchange.BlockReader;
import dev.basalt.engine.execute.store.Chunk;

/** Rows in order, in memory or on disk. */
sealed interface Run permits Run.InMemory, SpilledRun {
    /** Reports keys at regular steps, each with the rows that it stands for. */
    void sample(int index, Splitters splitters);

    /** Where a range lies in a run, in rows or blocks, and bounds on the number of its rows there. */
    record Place(int from, int to, int leastRows, int mostRows) {}

    Place locate(int index, int range, Splitters splitters);

    void appendRange(int index, int range, Splitters splitters, Place place, Chunk into, BlockReader blocks);

    record InMemory(Chunk rows) implements Run {
        private static final int SAMPLE_STEP = 1 << 10;

        @Override
        public void sample(int index, Splitters splitters) {
            for (int row = 0; row < rows.size(); row += SAMPLE_STEP) {
                splitters.offer(
                        new Splitters.Mark(new KeyValues(splitters.keyOf(rows.batch(), row)), index, row),
                        Math.min(SAMPLE_STEP, rows.size() - row));
            }
        }

        @Override
        public Place locate(int index, int range, Splitters splitters) {
            int from = splitters.start(range, rows.batch(), index, 0);
            int to = splitters.start(range + 1, rows.batch(), index, 0);
            return new Place(from, to, to - from, to - from);
        }

        @Override
        public void appendRange(
                int index, int range, Splitters splitters, Place place, Chunk into, BlockReader blocks) {
            into.append(rows.batch(), place.from, place.mostRows);
        }
    }
}
