package dev.basalt.engine.execute.join.build;

import dev.basalt.engine.evaluate.dynamic.KeyFilter;
import dev.basalt.engine.evaluate.dynamic.KeySet;
import dev.basalt.engine.execute.join.index.BitmapIndex;
import dev.basalt.engine.execute.join.index.KeyRange;
import dev.basalt.engine.execute.join.index.KeyScheme;
import dev.basalt.engine.execute.pipeline.QueryContext;
import dev.basalt.engine.execute.store.Chunk;
import dev.basalt.engine.kernel.Hashing;
import dev.basalt.engine.kernel.OrderKeys;
import dev.basalt.engine.kernel.Words;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.Value;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntConsumer;

/**
 * Makes the dynamic filter for one key of a complete build side: its range, with an exact set where the keys are few, a
 * bitmap where their range allows one, and otherwise a Bloom filter.
 */
final class DynamicFilterBuilder {
    /** So few narrow keys are compared directly, which beats a bitmap. */
    private static final int FEW_KEYS = 4;

    private final Plan.JoinFilter filter;
    private final Column key;
    private final Type type;
    private final JoinTable table;
    private final QueryContext context;
    private KeySet keys = new KeySet.Any();
    private boolean needsFilling;

    DynamicFilterBuilder(Plan.JoinFilter filter, JoinTable table, QueryContext context) {
        this.filter = filter;
        this.key = (Column) filter.key();
        this.type = key.type();
        this.table = table;
        this.context = context;
    }

    void addSteps(BuildSteps steps) {
        steps.serial(this::choose);
        steps.parallel(() -> needsFilling ? table.chunks().size() : 0, this::filler);
        steps.serial(() -> context.evaluation().dynamicFilters().publish(filter.id(), finish()));
    }

    private void choose() {
        KeyRange range = table.range(key);
        boolean fitsBitmap = type.layout().isNarrow() && BitmapIndex.suits(range, table.rows());
        if (table.rows() <= (fitsBitmap ? FEW_KEYS : KeySet.Listed.MAX_VALUES) || (fitsBitmap && range.isEmpty())) {
            keys = new KeySet.Listed(distinctValues());
        } else if (table.scheme().form() == KeyScheme.Form.SINGLE && table.index() instanceof BitmapIndex index) {
            keys = index.bitmap();
        } else if (fitsBitmap) {
            keys = new KeySet.Bitmap(range.low(), range.span(), allocate(KeySet.Bitmap.wordsFor(range.span())));
            needsFilling = true;
        } else if (table.rows() <= KeySet.Bloom.MAX_KEYS) {
            keys = new KeySet.Bloom(allocate(KeySet.Bloom.wordsFor(table.rows())));
            needsFilling = true;
        }
    }

    private IntConsumer filler() {
        OrderKeys orderKeys = new OrderKeys(type);
        Words widener = new Words();
        return piece -> {
            Chunk chunk = table.chunks().get(piece);
            int count = chunk.size();
            FlatVector values = orderKeys.of(column(chunk), count);
            long[] validity = values.validity();
            if (keys instanceof KeySet.Bitmap bitmap) {
                bitmap.add(
                        widener.validOnly(widener.of(values, count), validity, count),
                        Validity.countValid(validity, count));
            } else {
                long[] hashes = table.memory().longs(count);
                Hashing.of(values, count, hashes);
                ((KeySet.Bloom) keys).add(hashes, count);
                table.memory().free(hashes);
            }
        };
    }

    private KeyFilter finish() {
        boolean passesNull = filter.nullMatches() && table.hasNulls(key);
        if (keys instanceof KeySet.Listed(List<Value> values)) {
            return KeyFilter.of(values, passesNull);
        }
        KeyRange range = table.range(key);
        if (range.isEmpty()) {
            return new KeyFilter(null, null, keys, passesNull);
        }
        boolean isJustTheRange = keys instanceof KeySet.Bitmap bitmap && bitmap.size() == bitmap.span();
        return new KeyFilter(
                valueOf(range.low()), valueOf(range.high()), isJustTheRange ? new KeySet.Any() : keys, passesNull);
    }

    private List<Value> distinctValues() {
        Set<Value> values = new LinkedHashSet<>();
        for (Chunk chunk : table.chunks()) {
            FlatVector column = column(chunk);
            for (int row = 0; row < chunk.size(); row++) {
                if (!column.isNull(row)) {
                    values.add(column.get(type, row));
                }
            }
        }
        return List.copyOf(values);
    }

    private Value valueOf(long orderKey) {
        return OrderKeys.restore(type, Value.ofBits(OrderKeys.keyType(type), orderKey));
    }

    private FlatVector column(Chunk chunk) {
        return chunk.column(table.spec().buildLayout().indexOf(key));
    }

    private long[] allocate(int words) {
        table.memory().grow((long) words * Long.BYTES);
        return new long[words];
    }
}
