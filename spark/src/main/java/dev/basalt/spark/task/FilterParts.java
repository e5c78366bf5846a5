package dev.basalt.spark.task;

import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.evaluate.Projection;
import dev.basalt.engine.evaluate.dynamic.KeyCollector;
import dev.basalt.engine.evaluate.dynamic.KeyFilter;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.vector.Batch;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Collects the keys of a build side's rows as they leave their stage, into one part of each of its join's filters. */
public final class FilterParts {
    /** The longs that one filter may take, 8 MiB, and that the parts of all tasks may take together on the driver. */
    private static final int MOST_WORDS = 1 << 20;

    private static final int MOST_WORDS_TOGETHER = 1 << 25;

    private final List<Plan.JoinFilter> filters;
    private final Projection keys;
    private final List<KeyCollector> collectors;
    private final int parts;

    public FilterParts(List<Plan.JoinFilter> filters, List<Column> layout, int parts, EvaluationContext context) {
        int words = Integer.highestOneBit(Math.clamp(MOST_WORDS_TOGETHER / parts, 1, MOST_WORDS));
        this.filters = filters;
        this.keys = new Projection(filters.stream().map(Plan.JoinFilter::key).toList(), layout, context);
        this.collectors =
                filters.stream().map(filter -> new KeyCollector(filter, words)).toList();
        this.parts = parts;
    }

    public void accept(Batch batch) {
        Batch values = keys.apply(batch);
        for (int i = 0; i < collectors.size(); i++) {
            collectors.get(i).add(values.column(i), batch.size());
        }
    }

    public Map<Integer, KeyFilter> finish() {
        Map<Integer, KeyFilter> finished = new HashMap<>();
        for (int i = 0; i < collectors.size(); i++) {
            finished.put(filters.get(i).id(), collectors.get(i).finish(parts));
        }
        return finished;
    }
}
