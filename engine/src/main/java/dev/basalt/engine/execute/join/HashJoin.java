package dev.basalt.engine.execute.join;

import dev.basalt.engine.execute.join.build.BuildSteps;
import dev.basalt.engine.execute.join.build.JoinTable;
import dev.basalt.engine.execute.join.probe.Probe;
import dev.basalt.engine.execute.join.spill.JoinInputs;
import dev.basalt.engine.execute.pipeline.Flow;
import dev.basalt.engine.execute.pipeline.Profile;
import dev.basalt.engine.execute.pipeline.QueryContext;
import dev.basalt.engine.execute.pipeline.Step;
import dev.basalt.engine.execute.project.StreamingOperators;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.JoinKey;
import dev.basalt.engine.plan.JoinKind;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plan.Assignment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts a join's pipelines together: the build from the right input first, and then the probe of the left one. */
public final class HashJoin {
    private static final double MANY_PAIRS = 1 << 22;
    private static final double MANY_PAIRS_PER_ROW = 64;

    private final Plan.Join join;
    private final QueryContext context;
    private final Profile profile;
    private final List<JoinKey> keys = new ArrayList<>();
    private final List<Expression> residual = new ArrayList<>();
    private final Map<Expression, Column> keyColumns = new HashMap<>();
    private Plan.@Nullable Mark mark;
    private boolean nullAware;

    private HashJoin(Plan.Join join, QueryContext context) {
        this.join = join;
        this.context = context;
        this.profile = context.profile(join);
        this.mark = join.mark();
    }

    /** {@code planner} gives the flow of an input with at least the asked ones of its columns. */
    public static Flow plan(
            Plan.Join join,
            List<Column> output,
            QueryContext context,
            SharedBuilds shared,
            BiFunction<Plan, Set<Column>, Flow> planner) {
        return new HashJoin(join, context).connect(output, shared, planner);
    }

    /** Whether each probe row meets so many build rows that even a few of them are worth several threads. */
    public static boolean isHeavyPerRow(Plan.Join join, QueryContext context) {
        double rows = context.estimatedRows(join.left());
        double pairs =
                JoinKey.of(join).isEmpty() ? rows * context.estimatedRows(join.right()) : context.estimatedRows(join);
        return pairs >= Math.max(MANY_PAIRS, MANY_PAIRS_PER_ROW * rows);
    }

    private Flow connect(List<Column> output, SharedBuilds shared, BiFunction<Plan, Set<Column>, Flow> planner) {
        splitConditions();
        Set<Column> used = new LinkedHashSet<>(output);
        used.addAll(Expressions.columns(residual));
        if (mark != null) {
            used.addAll(Expressions.columns(mark.test()));
        }
        List<Assignment> buildColumns = inputColumns(
                join.right(),
                used,
                Stream.concat(
                                keys.stream().map(JoinKey::right),
                                join.filters().stream().map(Plan.JoinFilter::key))
                        .toList());
        List<Assignment> probeColumns =
                inputColumns(join.left(), used, keys.stream().map(JoinKey::left).toList());
        List<JoinKey> columnKeys = keys.stream()
                .map(key -> new JoinKey(columnOf(key.left()), columnOf(key.right()), key.nullMatches()))
                .toList();
        JoinSpec spec = new JoinSpec(
                join.kind(),
                probeColumns.stream().map(Assignment::column).toList(),
                buildColumns.stream().map(Assignment::column).toList(),
                columnKeys,
                residual,
                mark,
                nullAware,
                output,
                twins(columnKeys));

        List<Plan.JoinFilter> filters = join.filters().stream()
                .map(filter -> new Plan.JoinFilter(filter.id(), columnOf(filter.key()), filter.relation()))
                .toList();
        SharedBuilds.Built ready = spec.kind().tracksRight()
                ? null
                : shared.obtain(join, context, (holder, building, ownPlanner) -> {
                    JoinTable fresh = new JoinTable(spec, holder, profile);
                    input(join.right(), buildColumns, ownPlanner).into(profile, fresh);
                    fresh.addBuildSteps(filters, BuildSteps.scheduled(building, profile, () -> true));
                    return fresh;
                });
        if (ready != null) {
            filters.forEach(filter -> context.evaluation()
                    .dynamicFilters()
                    .publish(filter.id(), Objects.requireNonNull(ready.filters().get(filter.id()))));
            return input(join.left(), probeColumns, planner)
                    .then(profile, output, () -> new Probe(ready.table(), null, context));
        }
        JoinTable table = new JoinTable(spec, context, profile);
        JoinInputs inputs = new JoinInputs(table, filters, context.estimatedRows(join.right()), context, profile);
        input(join.right(), buildColumns, planner).into(profile, inputs);
        inputs.addSteps(profile);
        Step built = context.steps().last();
        filters.forEach(filter -> context.publishedBy(filter.id(), built));
        return input(join.left(), probeColumns, planner)
                .after(built)
                .then(profile, output, inputs::newProbe)
                .followedBy(profile, inputs.remainder())
                .holding(table.memory())
                .holding(inputs.spillMemory());
    }

    private void splitConditions() {
        Set<Column> left = Set.copyOf(join.left().output());
        Set<Column> right = Set.copyOf(join.right().output());
        for (Expression condition : join.conditions()) {
            JoinKey.of(condition, left, right).ifPresentOrElse(keys::add, () -> residual.add(condition));
        }
        if (mark != null && join.conditions().isEmpty()) {
            Optional<JoinKey> key = JoinKey.of(mark.test(), left, right).filter(found -> !found.nullMatches());
            if (key.isPresent()) {
                keys.add(key.get());
                nullAware = true;
                mark = new Plan.Mark(mark.column(), Expressions.TRUE);
            }
        }
    }

    /** What one side's batches hold: its keys, and those of its columns that are used. */
    private List<Assignment> inputColumns(Plan input, Set<Column> used, List<Expression> sideKeys) {
        Set<Assignment> columns = new LinkedHashSet<>();
        input.output().stream().filter(used::contains).forEach(column -> columns.add(Assignment.identity(column)));
        sideKeys.forEach(key -> columns.add(new Assignment(columnOf(key), key)));
        return List.copyOf(columns);
    }

    private Flow input(Plan input, List<Assignment> columns, BiFunction<Plan, Set<Column>, Flow> planner) {
        Flow flow = planner.apply(
                input,
                Expressions.columns(columns.stream().map(Assignment::expression).toList()));
        return columns.stream().allMatch(Assignment::isIdentity)
                ? StreamingOperators.arrange(
                        flow, columns.stream().map(Assignment::column).toList())
                : StreamingOperators.project(flow, profile.timeOnly(), columns);
    }

    private Column columnOf(Expression key) {
        return key instanceof Column column
                ? column
                : keyColumns.computeIfAbsent(key, expression -> context.temporaryColumn(key.type()));
    }

    private Map<Column, Column> twins(List<JoinKey> columnKeys) {
        Map<Column, Column> twins = new HashMap<>();
        for (JoinKey key : columnKeys) {
            if (join.kind() == JoinKind.INNER && key.left().type().isOwnKey()) {
                twins.put((Column) key.right(), (Column) key.left());
            }
        }
        return twins;
    }
}
