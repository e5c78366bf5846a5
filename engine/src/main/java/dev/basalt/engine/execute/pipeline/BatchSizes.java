package dev.basalt.engine.execute.pipeline;

import dev.basalt.engine.plan.Column;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Scratch;
import java.util.List;

/** How large a query's batches may be. */
public final class BatchSizes {
    private BatchSizes() {}

    /** What an operator may have to copy at once, unless a single row is larger. */
    public static long bytes(QueryContext context) {
        return Scratch.batchBytes(context.budget(), context.options().threads());
    }

    /** The most rows of a batch with these columns: {@code batch_size}, or fewer where the vectors would be too large. */
    public static int rows(QueryContext context, List<Column> columns) {
        long width = 0;
        for (Column column : columns) {
            width += width(column.type());
        }
        return rowsOfWidth(context, width);
    }

    /** As {@link #rows}, for vectors that take this many bytes per row together. */
    public static int rowsOfWidth(QueryContext context, long width) {
        return Math.clamp(
                bytes(context) / Math.max(width, 1), 1, context.options().batchSize());
    }

    private static long width(Type type) {
        long width = type.layout().width();
        for (int member = 0; type.isNested() && member < type.members().size(); member++) {
            width += width(type.member(member));
        }
        return width;
    }
}
