package dev.basalt.engine.plan;

import dev.basalt.engine.plan.source.ColumnFacts;
import dev.basalt.engine.plan.source.ColumnStatistics;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.engine.plan.source.SplitReader;
import dev.basalt.engine.plan.source.TableSource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Stands in a plan for a table of a catalog, so that the plan holds no snapshot. Before each run, it is replaced by the table's
 * rows in that run's snapshot. While the plan is made, it gives the statistics of the rows that the table has then.
 */
public final class TableReference implements TableSource {
    private static final long serialVersionUID = 1;

    /** A plan that takes a value from statistics is made again after each write. A smaller table is scanned sooner. */
    private static final int LEAST_ROWS_FOR_FACTS = 50_000;

    private final QualifiedName table;
    private final List<Field> fields;
    private final int listed;
    private final long rowCount;
    private final boolean repeatable;
    private transient @Nullable TableSource planned;
    private boolean reliedOn;

    public TableReference(QualifiedName table, TableSource planned) {
        this.table = table;
        this.planned = planned;
        this.fields = planned.fields();
        this.listed = planned.listedFields().size();
        this.rowCount = planned.rowCount();
        this.repeatable = planned.isRepeatable();
    }

    public QualifiedName table() {
        return table;
    }

    /** Notes that the plan may be right only for the rows that the table has now, as when a rule has asked for their bounds. */
    public void relyOnRows() {
        reliedOn = true;
    }

    public boolean isReliedOn() {
        return reliedOn;
    }

    /** Lets go of the rows, once the plan is made. */
    public void endPlanning() {
        planned = null;
    }

    @Override
    public boolean isRepeatable() {
        return repeatable;
    }

    @Override
    public String name() {
        return table.name();
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    @Override
    public List<Field> listedFields() {
        return fields.subList(0, listed);
    }

    /** The rows that the table had when the plan was made. */
    @Override
    public long rowCount() {
        return rowCount;
    }

    @Override
    public ColumnStatistics statistics(int field) {
        return planned == null ? ColumnStatistics.UNKNOWN : planned.statistics(field);
    }

    @Override
    public ColumnFacts facts(int field) {
        ColumnFacts facts =
                planned == null || rowCount < LEAST_ROWS_FOR_FACTS ? ColumnFacts.UNKNOWN : planned.facts(field);
        reliedOn |= !facts.equals(ColumnFacts.UNKNOWN);
        return facts;
    }

    @Override
    public int splitCount() {
        if (planned == null) {
            throw unresolved();
        }
        return planned.splitCount();
    }

    @Override
    public long storedBytes(int field) {
        return planned == null ? 0 : planned.storedBytes(field);
    }

    @Override
    public SplitReader open(List<Integer> wanted, ScanOptions options) {
        throw unresolved();
    }

    private IllegalStateException unresolved() {
        return new IllegalStateException(table + " has not been looked up in a snapshot");
    }
}
