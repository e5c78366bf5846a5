package dev.basalt.engine.execute.direct;

import dev.basalt.engine.vector.Batch;

/** An operator whose whole output is one small batch. It is for one thread at a time. */
interface DirectOperator {
    /** Past so many rows, the pipelines' cost of starting no longer matters. */
    int MOST_ROWS = 256;

    Batch NO_ROWS = new Batch(0);

    /** The input of expressions that read no column. */
    Batch ONE_ROW = new Batch(0).setSize(1);

    /** Ends a run that has met more rows than it is meant for. It comes before any effect. */
    final class TooManyRows extends RuntimeException {
        private static final long serialVersionUID = 1;

        TooManyRows() {
            super(null, null, false, false);
        }
    }

    /** The rows hold until the next call. A batch without rows may lack its columns. */
    Batch run(DirectRun run);
}
