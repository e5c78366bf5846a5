package dev.basalt.engine.execute.scan;

import dev.basalt.engine.evaluate.dynamic.DynamicFilters;
import dev.basalt.engine.evaluate.dynamic.KeyFilter;
import dev.basalt.engine.function.Casts;
import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.TableKey;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Has a scan read just the rows that an index names, where its filters list the values of a key. A join's dynamic filter is such a list. */
public final class IndexedScan {
    private static final int MOST_KEYS = 1 << 16;

    /** Listing a key takes longer than scanning so many rows. */
    private static final int ROWS_PER_KEY = 256;

    private static final int FEW_KEYS = 16;

    private IndexedScan() {}

    /** The scan with a source of fewer rows, or else the scan itself. It keeps all of its filters. */
    static Plan.Scan of(Plan.Scan scan, DynamicFilters dynamic) {
        List<TableKey> keys =
                scan.filters().isEmpty() ? List.of() : scan.source().indexedKeys();
        int most = Math.clamp(scan.source().rowCount() / ROWS_PER_KEY, FEW_KEYS, MOST_KEYS);
        TableSource best = null;
        for (int key = 0; key < keys.size() && (best == null || best.rowCount() > FEW_KEYS); key++) {
            Batch values = valuesOf(keys.get(key), scan, dynamic, most);
            TableSource found = values == null ? null : scan.source().withKeys(key, values);
            best = found != null && (best == null || found.rowCount() < best.rowCount()) ? found : best;
        }
        return best == null ? scan : new Plan.Scan(best, scan.fields(), scan.output(), scan.filters());
    }

    /** The key's values as expressions over the scan's columns, or null if the scan lacks one of those. */
    public static @Nullable List<Expression> partsOf(TableKey key, Plan.Scan scan) {
        return key.columns().stream().map(TableKey::positionOf).allMatch(scan.fields()::contains)
                ? Expressions.mapAll(
                        key.values(),
                        Expressions.substitution(
                                column -> scan.output().get(scan.fields().indexOf(TableKey.positionOf(column)))))
                : null;
    }

    /** Whether a filter's input is a part of a key, or that integer in a wider type. */
    public static boolean stands(Expression input, Expression part) {
        return input.equals(part)
                || (input instanceof Expression.Cast cast
                        && cast.input().equals(part)
                        && cast.type().isInteger()
                        && part.type().isInteger()
                        && Casts.isLossless(part.type(), cast.type()));
    }

    /** Sets a row to the value of an input that {@link #stands} for a part of this type. One that the type cannot hold is NULL. */
    public static void set(FlatVector vector, int row, Type type, Value value) {
        boolean fits = value.isNull()
                || !type.isInteger()
                || value.type().equals(type)
                || (value.unscaled().compareTo(type.minimum()) >= 0
                        && value.unscaled().compareTo(type.maximum()) <= 0);
        vector.set(row, fits ? value : Value.nullOf(type));
    }

    /** Every combination of the values that the filters allow, or null if there are more than {@code most}. */
    private static @Nullable Batch valuesOf(TableKey key, Plan.Scan scan, DynamicFilters dynamic, int most) {
        List<Expression> parts = partsOf(key, scan);
        if (parts == null) {
            return null;
        }
        List<List<Value>> lists = new ArrayList<>();
        long count = 1;
        for (Expression part : parts) {
            List<Value> shortest = null;
            for (Expression filter : scan.filters()) {
                List<Value> listed = listedBy(filter, part, dynamic, most);
                shortest = listed != null && (shortest == null || listed.size() < shortest.size()) ? listed : shortest;
            }
            if (shortest == null || count * shortest.size() > most) {
                return null;
            }
            count *= shortest.size();
            lists.add(shortest);
        }
        Batch values = new Batch(parts.size()).setSize((int) count);
        for (int part = 0, repeats = 1;
                part < parts.size();
                repeats *= lists.get(part++).size()) {
            Type type = parts.get(part).type();
            FlatVector vector = FlatVector.create(type.layout(), values.size());
            for (int row = 0; row < count; row++) {
                set(
                        vector,
                        row,
                        type,
                        lists.get(part).get(row / repeats % lists.get(part).size()));
            }
            values.setColumn(part, vector);
        }
        return values;
    }

    private static @Nullable List<Value> listedBy(
            Expression filter, Expression part, DynamicFilters dynamic, int most) {
        return switch (filter) {
            case Expression.Comparison(Relation relation, Expression input, Expression.Constant(Value value))
            when relation == Relation.EQUAL && stands(input, part) -> List.of(value);
            case Expression.InList list when stands(list.input(), part) -> list.values();
            case Expression.DynamicFilter(int id, Expression input)
            when stands(input, part) -> {
                KeyFilter published = dynamic.get(id);
                yield published == null ? null : published.values(input.type(), most);
            }
            default -> null;
        };
    }
}
