package dev.basalt.engine.execute.write;

import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.evaluate.Projection;
import dev.basalt.engine.evaluate.Selector;
import dev.basalt.engine.kernel.Subset;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.ViewVector;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Copies some values of the rows that pass a condition, on one thread. */
final class RowPicker {
    /** Absent if all rows pass. */
    private final @Nullable Selector selector;

    private final Subset subset;

    /** Absent if the values are plain columns, which {@link #indexes} then lists. */
    private final @Nullable Projection projection;

    private final int[] indexes;

    RowPicker(Expression condition, List<? extends Expression> values, List<Column> layout, EvaluationContext context) {
        boolean arePlain = true;
        for (Expression value : values) {
            arePlain &= value instanceof Column;
        }
        List<? extends Expression> read = arePlain ? values : List.copyOf(Expressions.columns(values));
        indexes = new int[read.size()];
        Arrays.setAll(indexes, index -> layout.indexOf(read.get(index)));
        selector = condition.equals(Expressions.TRUE) ? null : new Selector(condition, layout, context);
        subset = new Subset(selector == null ? new int[0] : indexes);
        projection = arePlain ? null : new Projection(values, layout, context);
    }

    /** Gives the consumer flat batches of its own, none of which is empty. */
    void copy(Batch batch, Consumer<Batch> consumer) {
        copy(batch, Batch::copy, consumer);
    }

    /** Copies as {@link Batch#copy(int, int)} does. */
    interface Copier {
        Batch copy(Batch rows, int from, int count);
    }

    void copy(Batch batch, Copier copier, Consumer<Batch> consumer) {
        int count = selector == null ? batch.size() : selector.select(batch);
        if (count == 0) {
            return;
        }
        Batch rows = selector == null ? batch : subset.of(batch, selector.selection(), count);
        if (projection == null) {
            copyInParts(new Batch(indexes.length).pick(rows, indexes), 0, count, copier, consumer);
            return;
        }
        projection.start(rows);
        for (Batch piece = projection.next(); piece != null; piece = projection.next()) {
            copyInParts(piece, 0, piece.size(), copier, consumer);
        }
    }

    /** Rows may share one long value, as those of a constant or a join do, and each gets its own in a copy. */
    private static void copyInParts(Batch rows, int from, int count, Copier copier, Consumer<Batch> consumer) {
        long bytes = 0;
        for (int column = 0; count > 1 && column < rows.width(); column++) {
            bytes += rows.flat(column) instanceof ViewVector views ? views.lengths(from, count) : 0;
        }
        if (bytes <= Scratch.scanBytes()) {
            consumer.accept(copier.copy(rows, from, count));
        } else {
            copyInParts(rows, from, count / 2, copier, consumer);
            copyInParts(rows, from + count / 2, count - count / 2, copier, consumer);
        }
    }
}
