package dev.basalt.engine.execute.direct;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.evaluate.Projection;
import dev.basalt.engine.execute.scan.IndexedScan;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.memory.MemoryTag;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.JoinKey;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.QualifiedName;
import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.engine.plan.source.SplitReader;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.FlatVector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the rows that an index names for one key, or for the keys of a join's other side, or else all rows of a tiny table. */
final class DirectScan implements DirectOperator {
    private static final long MOST_BYTES = 128 << 10;

    private final Plan.Scan scan;
    private final QualifiedName table;
    private final @Nullable Lookup lookup;
    private final RowFilter filter;
    private final RowBuffer found;

    /**
     * How the values of the table's key with this number are computed.
     *
     * @param sources the types that they are computed in, which may be wider than the key's own {@code types}
     * @param readsOther whether they depend on the rows of the other side
     */
    private record Lookup(int key, Projection values, List<Type> sources, List<Type> types, boolean readsOther) {}

    private DirectScan(Plan.Scan scan, QualifiedName table, @Nullable Lookup lookup, EvaluationContext context) {
        this.scan = scan;
        this.table = table;
        this.lookup = lookup;
        this.filter = new RowFilter(scan.filters(), scan.output(), context);
        this.found = new RowBuffer(scan.output());
    }

    /** Null if the table has many rows, and no index for the scan's filters and the keys of its join. */
    static @Nullable DirectScan of(
            Plan.Scan scan,
            QualifiedName table,
            List<JoinKey> joined,
            List<Column> other,
            EvaluationContext context,
            DirectRun run) {
        List<JoinKey> equalities = new ArrayList<>();
        for (Expression filter : scan.filters()) {
            if (filter instanceof Expression.Comparison(Relation relation, Expression left, Expression right)
                    && relation == Relation.EQUAL) {
                if (Expressions.columns(right).isEmpty()) {
                    equalities.add(new JoinKey(left, right, false));
                } else if (Expressions.columns(left).isEmpty()) {
                    equalities.add(new JoinKey(right, left, false));
                }
            }
        }
        equalities.addAll(joined);
        TableSource rows = run.rowsOf(table);
        Lookup best = null;
        for (int key = 0; key < rows.indexedKeys().size() && best == null; key++) {
            best = lookup(key, IndexedScan.partsOf(rows.indexedKeys().get(key), scan), equalities, other, context);
        }
        return best == null && rows.rowCount() > MOST_ROWS ? null : new DirectScan(scan, table, best, context);
    }

    @Override
    public Batch run(DirectRun run) {
        return runFor(ONE_ROW, run);
    }

    /** At least the rows that match one of the other side's. */
    Batch runFor(Batch other, DirectRun run) {
        TableSource all = run.rowsOf(table);
        if (other.size() == 0 || all.rowCount() == 0) {
            return NO_ROWS;
        }
        TableSource picked = lookup == null ? null : all.withKeys(lookup.key, keys(lookup, other));
        TableSource rows = picked == null ? all : picked;
        if (rows.rowCount() > MOST_ROWS) {
            throw new TooManyRows();
        }
        found.clear();
        if (rows.splitCount() > 0) {
            read(rows, run);
        }
        return filter.apply(found.rows());
    }

    private static @Nullable Lookup lookup(
            int key,
            @Nullable List<Expression> parts,
            List<JoinKey> equalities,
            List<Column> other,
            EvaluationContext context) {
        if (parts == null) {
            return null;
        }
        List<Expression> values = parts.stream()
                .flatMap(part -> equalities.stream()
                        .filter(equality -> IndexedScan.stands(equality.left(), part))
                        .limit(1))
                .map(JoinKey::right)
                .toList();
        return values.size() < parts.size()
                ? null
                : new Lookup(
                        key,
                        new Projection(values, other, context),
                        values.stream().map(Expression::type).toList(),
                        parts.stream().map(Expression::type).toList(),
                        !Expressions.columns(values).isEmpty());
    }

    private static Batch keys(Lookup lookup, Batch other) {
        Batch values;
        try {
            values = lookup.values.apply(lookup.readsOther ? other : ONE_ROW);
        } catch (BasaltException error) {
            // Whether that is the statement's error depends on the rows that reach the comparison.
            throw new TooManyRows();
        }
        if (lookup.sources.equals(lookup.types)) {
            return values;
        }
        Batch keys = new Batch(values.width()).setSize(values.size());
        for (int part = 0; part < keys.width(); part++) {
            FlatVector vector = FlatVector.create(lookup.types.get(part).layout(), keys.size());
            for (int row = 0; row < keys.size(); row++) {
                IndexedScan.set(
                        vector, row, lookup.types.get(part), values.column(part).get(lookup.sources.get(part), row));
            }
            keys.setColumn(part, vector);
        }
        return keys;
    }

    private void read(TableSource rows, DirectRun run) {
        Batch read = new Batch(scan.output().size());
        try (Reservation memory = run.budget().open(MemoryTag.SCAN, "a scan");
                SplitReader reader = rows.open(scan.fields(), new ScanOptions(memory, Kernels.scalar()))) {
            for (int split = 0; split < rows.splitCount(); split++) {
                reader.start(split);
                for (int size = reader.next(MOST_ROWS); size > 0; size = reader.next(MOST_ROWS)) {
                    for (int column = 0; column < read.width(); column++) {
                        read.setColumn(column, reader.read(column, null, size));
                    }
                    found.add(read.setSize(size));
                    // A source may only estimate its rows, and large ones are better streamed.
                    if (found.rows().size() > MOST_ROWS || found.rows().retainedBytes() > MOST_BYTES) {
                        throw new TooManyRows();
                    }
                }
            }
        }
    }
}
