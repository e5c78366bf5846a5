package dev.basalt.engine.execute.direct;

import dev.basalt.engine.plan.Column;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Vector;
import java.util.Arrays;
import java.util.List;

/** A batch whose vectors are filled anew for each run. */
final class RowBuffer {
    private final FlatVector[] vectors;
    private final Batch batch;

    RowBuffer(List<Column> layout) {
        vectors =
                layout.stream().map(column -> FlatVector.create(column.type())).toArray(FlatVector[]::new);
        batch = new Batch(Arrays.copyOf(vectors, vectors.length, Vector[].class), 0);
    }

    Batch rows() {
        return batch;
    }

    void clear() {
        for (FlatVector vector : vectors) {
            vector.reset(0);
        }
        batch.setSize(0);
    }

    /** Copies rows to the end. */
    void add(Batch rows) {
        for (int column = 0; column < vectors.length; column++) {
            vectors[column].copy(rows.flat(column), 0, batch.size(), rows.size());
        }
        batch.setSize(batch.size() + rows.size());
    }

    /** Refills it with the listed rows, whose strings it borrows. A row of -1 is all NULLs. */
    Batch gather(Batch source, int[] rows, int count) {
        int[] present = rows;
        for (int i = 0; i < count; i++) {
            if (rows[i] < 0) {
                present = present == rows ? rows.clone() : present;
                present[i] = 0;
            }
        }
        for (int column = 0; column < vectors.length; column++) {
            if (source.size() == 0) {
                vectors[column].reset(count);
            } else {
                vectors[column].gather(source.flat(column), present, count);
            }
            for (int i = 0; present != rows && i < count; i++) {
                if (rows[i] < 0) {
                    vectors[column].setNull(i);
                }
            }
        }
        return batch.setSize(count);
    }
}
