package dev.basalt.engine.session.prepare;

import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.connector.Table;
import dev.basalt.engine.execute.direct.DirectPlan;
import dev.basalt.engine.optimize.OpenParameters;
import dev.basalt.engine.plan.ParameterValues;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.plan.QualifiedName;
import dev.basalt.engine.plan.TableReference;
import dev.basalt.engine.plan.source.ScanReport;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.transaction.Snapshot;
import dev.basalt.engine.vector.Value;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A statement that is bound and optimized. It holds no snapshot, no clock, and only those values of parameters that it depends on,
 * so it can run again for as long as it {@linkplain #isGoodFor is good}. It never changes.
 *
 * @param definitions the {@linkplain Snapshot#definitionsVersion version} that it was bound to, if it has looked at the catalog
 * @param files those that a run must list, and find unchanged, before it may use the plan
 * @param changedByCalls the catalogs whose sequences it draws from
 * @param lastId the greatest id that its plans use
 * @param reusable false if it holds something of its moment, such as the columns guessed for a text file
 * @param hasParameters whether it may leave some parameters open
 * @param isSmall whether it can be started on any thread's stack
 * @param isTiny whether it is also simple and its work short, so that the caller's thread had better run it
 * @param direct present if it is kept, and may turn out to need no pipelines
 */
public record PreparedPlan(
        BoundStatement statement,
        Object definitions,
        ParameterValues parameters,
        List<Dependency> tables,
        List<FileReference> files,
        List<ScanReport> reports,
        Set<String> changedByCalls,
        int lastId,
        boolean reusable,
        boolean hasParameters,
        boolean isSmall,
        boolean isTiny,
        @Nullable DirectPlan direct,
        WriteTargets targets) {
    /** What a plan has for its definitions if it has not looked at the catalog. */
    public static final Object ANY_DEFINITIONS = new Object();

    /** A join is planned anew once a table has so many times more rows, or fewer. */
    private static final int FAR_OFF = 4;

    private static final int FEW_ROWS = 100;

    /**
     * A table that the plan reads.
     *
     * @param estimated whether the plan was chosen by the table's size
     * @param planned the version of the table that the plan was made for
     */
    public record Dependency(TableReference reference, boolean estimated, WeakReference<Table> planned) {
        boolean holdsIn(Snapshot snapshot) {
            Table table = snapshot.table(reference.table()).orElse(null);
            if (table == null || reference.isReliedOn()) {
                return table != null && planned.refersTo(table);
            }
            long now = estimated ? table.rows().rowCount() : reference.rowCount();
            return Math.max(now, reference.rowCount()) <= FAR_OFF * Math.min(now, reference.rowCount()) + FEW_ROWS;
        }
    }

    /** The statement that runs, which for an EXPLAIN ANALYZE is the one that it explains. */
    public static BoundStatement ran(BoundStatement statement) {
        return statement instanceof BoundStatement.Explain explain && explain.analyze()
                ? explain.statement()
                : statement;
    }

    /** The values are those of {@link ParameterValues}, and have the types that the plan was made for. */
    public boolean isGoodFor(StatementAttempt attempt, List<Value> values) {
        if (definitions != ANY_DEFINITIONS
                && !attempt.snapshot().definitionsVersion().equals(Optional.of(definitions))) {
            return false;
        }
        for (Dependency table : tables) {
            if (!table.holdsIn(attempt.snapshot())) {
                return false;
            }
        }
        return parameters.agreeWith(values);
    }

    /** A plan as it runs: with the rows of the attempt's snapshot, and constants for its parameters. */
    public static Plan instantiate(Plan plan, StatementAttempt attempt, List<Value> values, boolean hasParameters) {
        Map<QualifiedName, TableSource> sources = new HashMap<>();
        Plan withValues = hasParameters ? OpenParameters.fill(plan, values) : plan;
        return Plans.rewriteUp(withValues, node -> {
            if (!(node instanceof Plan.Scan scan)) {
                return node;
            }
            return switch (scan.source()) {
                case TableReference table ->
                    scan.withSource(sources.computeIfAbsent(table.table(), name -> rowsOf(name, attempt)));
                case FileReference files -> scan.withSource(attempt.files(files));
                default -> scan;
            };
        });
    }

    private static TableSource rowsOf(QualifiedName table, StatementAttempt attempt) {
        attempt.transaction().reads(table);
        return attempt.snapshot().table(table).orElseThrow().rows();
    }
}
