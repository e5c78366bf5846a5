package dev.basalt.engine.catalog;

import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.vector.Batch;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** A run of a table's batches, with summaries of its columns that are computed when first asked for. */
final class MemorySplit {
    private final List<Field> fields;
    private final List<Batch> batches;
    private final int rows;
    private final AtomicReferenceArray<@Nullable BatchStatistics> summaries;

    MemorySplit(List<Field> fields, List<Batch> batches) {
        this.fields = fields;
        this.batches = List.copyOf(batches);
        this.rows = batches.stream().mapToInt(Batch::size).sum();
        this.summaries = new AtomicReferenceArray<>(fields.size());
    }

    List<Batch> batches() {
        return batches;
    }

    int rows() {
        return rows;
    }

    BatchStatistics summary(int field) {
        BatchStatistics summary = summaries.get(field);
        if (summary == null) {
            summary = new BatchStatistics(fields.get(field).type(), batches, field);
            summaries.set(field, summary);
        }
        return summary;
    }
}
