package dev.basalt.engine.session;

import dev.basalt.engine.bind.BindContext;
import dev.basalt.engine.bind.Binder;
import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.DefaultOrder;
import dev.basalt.engine.bind.SessionAccess;
import dev.basalt.engine.bind.UserFunctions;
import dev.basalt.engine.bind.scope.CatalogResolver;
import dev.basalt.engine.bind.scope.Found;
import dev.basalt.engine.connector.Catalog;
import dev.basalt.engine.connector.FileRead;
import dev.basalt.engine.connector.Setting;
import dev.basalt.engine.connector.Table;
import dev.basalt.engine.evaluate.Constants;
import dev.basalt.engine.execute.direct.DirectPlan;
import dev.basalt.engine.function.general.SeededRandom;
import dev.basalt.engine.optimize.OpenParameters;
import dev.basalt.engine.optimize.Pass;
import dev.basalt.engine.plan.ClockReading;
import dev.basalt.engine.plan.ClockReadingColumns;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.ParameterValues;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.plan.QualifiedName;
import dev.basalt.engine.plan.TableReference;
import dev.basalt.engine.plan.source.FileContext;
import dev.basalt.engine.plan.source.ScanReport;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.session.prepare.PreparedPlan;
import dev.basalt.engine.session.prepare.StatementAttempt;
import dev.basalt.engine.session.prepare.WriteTargets;
import dev.basalt.engine.session.settings.SettingValues;
import dev.basalt.engine.session.settings.Settings;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Binds and optimizes one statement, and notes what its plan depends on. */
final class Planner implements SessionAccess {
    /** What a value takes in the rows that the binder asks for. */
    static final long VALUE_BYTES = 200;

    /** A plan of so many nodes, each of whose expressions has at most so many, cannot be nested too deeply for any thread. */
    private static final int SMALL_NODES = 32;

    /** Any operator is done with so many rows in a moment. */
    private static final long TINY_ROWS = 2_000;

    /** A scan of so many mostly passes over all but a few, when it is to find a key. */
    private static final long PRUNED_ROWS = 4_000_000;

    private final Session session;
    private final SettingValues settings;
    private final StatementAttempt attempt;
    private final QueryRunner runner;
    private final Set<String> misjudged;
    private final Set<Pass> passes;
    private final ParameterValues parameters;
    private final boolean prepared;
    private final boolean hasClockReadings;
    private final Ids ids = new Ids();
    private final Map<QualifiedName, TableReference> references = new HashMap<>();
    private final PlannedFiles files = new PlannedFiles();
    private final List<ScanReport> reports = new ArrayList<>();
    private final Map<Expression, String> changingCalls = new HashMap<>();
    private final Set<String> changedByCalls = new HashSet<>();
    private final Binder binder;
    private @Nullable String text;
    private boolean hasLooked;

    /** Whether the plan holds a table's rows themselves, which belong to this attempt's transaction. */
    private boolean holdsRows;

    private boolean reusable = true;
    private boolean joins;
    private boolean isSmall = true;
    private boolean isTiny = true;

    /** The values are those of {@link ParameterValues}. A {@code prepared} plan leaves open what parameters it can. */
    Planner(
            Session session,
            StatementAttempt attempt,
            QueryRunner runner,
            Set<String> misjudged,
            List<Value> values,
            boolean prepared) {
        this.session = session;
        this.settings = runner.settings();
        this.attempt = attempt;
        this.runner = runner;
        this.misjudged = Set.copyOf(misjudged);
        this.parameters = new ParameterValues(values);
        this.prepared = prepared;
        this.hasClockReadings = values.stream().anyMatch(value -> ClockReading.isReading(value.type()));
        this.passes = settings.forPlanning().passes();
        if (!session.database().backend().isLocal()) {
            passes.remove(Pass.LATE_FETCH);
        }
        if (runner.lane().depth() > 1) {
            // A call that fails is made when it is folded and again when it runs, which would multiply with each level
            // of nesting.
            passes.remove(Pass.CONSTANT_FOLDING);
            reusable = false;
        }
        CatalogResolver catalogs = new CatalogResolver(
                () -> {
                    hasLooked = true;
                    return attempt.snapshot();
                },
                settings.searchPath());
        this.binder = new Binder(new BindContext(catalogs, ids, parameters, prepared, this));
    }

    /** This planner, for the statement with this text. */
    Planner of(@Nullable String statementText) {
        text = statementText;
        return this;
    }

    Binder binder() {
        return binder;
    }

    /** Optimizes what the {@link #binder} has bound. */
    PreparedPlan finish(BoundStatement bound) {
        reusable &= !runner.hasLentToCatalog();
        BoundStatement statement = optimized(bound);
        reusable &= files.isEmpty()
                || (prepared && statement instanceof BoundStatement.Query query && files.cover(query.plan()));
        boolean runsPlan = statement instanceof BoundStatement.Query
                || (statement instanceof BoundStatement.Write write
                        && write.definitions().isEmpty());
        List<PreparedPlan.Dependency> tables = new ArrayList<>();
        for (TableReference reference : references.values()) {
            reference.endPlanning();
            tables.add(new PreparedPlan.Dependency(
                    reference,
                    joins,
                    new WeakReference<>(
                            attempt.snapshot().table(reference.table()).orElseThrow())));
        }
        parameters.endPlanning();
        WriteTargets targets = new WriteTargets(PreparedPlan.ran(statement), attempt::snapshot);
        // Another attempt binds anew if a catalog has looked outside the database, unless that would only lose input
        // which can be read once.
        boolean isForThisAttempt = holdsRows || (runner.hasLentToCatalog() && !targets.readsOnce());
        Object definitions = hasLooked
                ? attempt.snapshot()
                        .definitionsVersion()
                        .filter(version -> !isForThisAttempt)
                        .orElseGet(Object::new)
                : PreparedPlan.ANY_DEFINITIONS;
        boolean keepsFiles = reusable && !files.isEmpty();
        return new PreparedPlan(
                keepsFiles && statement instanceof BoundStatement.Query query
                        ? new BoundStatement.Query(files.detach(query.plan(), attempt), query.columns(), query.names())
                        : statement,
                definitions,
                parameters,
                tables,
                keepsFiles ? files.references() : List.of(),
                List.copyOf(reports),
                bound instanceof BoundStatement.Explain explain && !explain.analyze()
                        ? Set.of()
                        : Set.copyOf(changedByCalls),
                ids.next(),
                reusable && runsPlan,
                prepared && reusable && !keepsFiles,
                isSmall,
                isTiny && isSmall,
                keepsFiles ? null : directPlanOf(statement, runsPlan),
                targets);
    }

    private @Nullable DirectPlan directPlanOf(BoundStatement statement, boolean runsPlan) {
        BoundStatement.Query query = statement instanceof BoundStatement.Write write
                ? write.query()
                : statement instanceof BoundStatement.Query own ? own : null;
        return query != null
                        && prepared
                        && reusable
                        && runsPlan
                        && isSmall
                        && !Plans.contains(query.plan(), this::callsApplication)
                ? new DirectPlan(query.plan(), query.columns())
                : null;
    }

    private BoundStatement optimized(BoundStatement bound) {
        return switch (bound) {
            case BoundStatement.Query query -> optimized(query, leavesParametersOpen());
            case BoundStatement.Write write
            when write.query() != null ->
                new BoundStatement.Write(
                        write.definitions(), optimized(write.query(), leavesParametersOpen()), write.gives());
            case BoundStatement.CopyTo copy -> {
                useOnce();
                yield new BoundStatement.CopyTo(optimized(copy.query(), false), copy.format());
            }
            case BoundStatement.Explain explain -> {
                useOnce();
                yield new BoundStatement.Explain(optimized(explain.statement()), explain.analyze());
            }
            default -> bound;
        };
    }

    /** Files are pruned by the values while the plan is made. */
    private boolean leavesParametersOpen() {
        return reusable && files.isEmpty();
    }

    /** With {@code open}, parameters whose values do not decide the plan are left open. */
    private BoundStatement.Query optimized(BoundStatement.Query query, boolean open) {
        Plan plan = hasClockReadings ? ClockReadingColumns.rewrite(query.plan(), ids) : query.plan();
        boolean hasJoin = Plans.contains(plan, Plan.Join.class::isInstance);
        joins |= hasJoin;
        noteChangingCalls(plan);
        if (prepared && (!open || hasJoin)) {
            plan = open ? OpenParameters.pinRanges(plan) : OpenParameters.pinAll(plan);
        }
        plan = Pass.optimize(plan, query.columns(), passes, ids);
        List<Plan> nodes = Plans.nodes(plan).toList();
        isSmall &= nodes.size() <= SMALL_NODES
                && nodes.stream()
                        .flatMap(node -> Plans.expressions(node).stream())
                        .allMatch(expression -> Expressions.size(expression) <= SMALL_NODES);
        long rows = isSmall ? Plans.scannedRows(plan) : 0;
        isTiny &= isSmall && nodes.stream().allMatch(node -> isTiny(node, rows));
        return new BoundStatement.Query(plan, query.columns(), query.names());
    }

    /** A call counts only if it is in a plan that runs, and not if it is merely described or defined. */
    private void noteChangingCalls(Plan plan) {
        changingCalls.forEach((call, catalog) -> {
            if (Plans.contains(
                    plan,
                    node -> Plans.expressions(node).stream()
                            .anyMatch(expression -> Expressions.contains(expression, call::equals)))) {
                changedByCalls.add(catalog);
            }
        });
    }

    private boolean isTiny(Plan node, long rows) {
        boolean isShort = switch (node) {
            case Plan.Scan scan ->
                scan.source() instanceof TableReference
                        && rows <= (scan.filters().isEmpty() ? TINY_ROWS : PRUNED_ROWS);
            case Plan.Window window -> false;
            case Plan.Recursion recursion -> false;
            case Plan.Unnest unnest -> false;
            default -> true;
        };
        return isShort && !callsApplication(node);
    }

    /** The application's code never runs on the caller's thread, where nothing could stop waiting for it. A lambda's body may hold some. */
    private boolean callsApplication(Plan node) {
        boolean isOwn = switch (node) {
            case Plan.Scan scan ->
                scan.source() instanceof TableReference table
                        && !attempt.snapshot()
                                .table(table.table())
                                .orElseThrow()
                                .isWritable();
            case Plan.Aggregate aggregate ->
                aggregate.calls().stream()
                        .anyMatch(call ->
                                functions().isOwn(call.function().signature().name()));
            default -> false;
        };
        return isOwn
                || Plans.expressions(node).stream()
                        .anyMatch(expression -> Expressions.contains(
                                expression,
                                part -> part instanceof Expression.Lambda
                                        || (part instanceof Expression.Call call
                                                && functions()
                                                        .isOwn(call.function()
                                                                .signature()
                                                                .name()))));
    }

    @Override
    public List<List<Value>> rows(BoundStatement.Query query) {
        useOnce();
        BoundStatement.Query planned = optimized(query, false);
        changedByCalls.forEach(session.transactions()::requireWritable);
        Plans.nodes(planned.plan()).forEach(node -> {
            if (node instanceof Plan.Scan scan && scan.source() instanceof TableReference table) {
                table.relyOnRows();
            }
        });
        List<List<Value>> rows = new ArrayList<>();
        BoundStatement.Query ready = new BoundStatement.Query(
                PreparedPlan.instantiate(planned.plan(), attempt, List.of(), false), query.columns(), query.names());
        runner.drain(runner.start(ready, ids), batch -> {
            for (int row = 0; row < batch.size(); row++) {
                List<Value> values = new ArrayList<>();
                for (Column column : query.columns()) {
                    values.add(batch.flat(values.size()).get(column.type(), row));
                }
                // A string takes its bytes here, and again as the label or name that it becomes.
                charge(values.stream()
                        .mapToLong(value -> VALUE_BYTES
                                + (value.isNull() || !value.type().equals(Type.VARCHAR)
                                        ? 0
                                        : 3L * value.bytes().length))
                        .sum());
                rows.add(values);
            }
        });
        return rows;
    }

    @Override
    public void report(ScanReport report) {
        report.tables()
                .forEach((name, fields) -> ReportTables.find(binder.context().catalogs(), name, fields));
        reports.add(report);
    }

    @Override
    public void charge(long bytes) {
        runner.planMemory().charge(bytes);
    }

    @Override
    public Optional<Value> variable(String name) {
        useOnce();
        return session.state().variables().find(name);
    }

    @Override
    public Value setting(String name) {
        useOnce();
        return runner.shownSetting(name);
    }

    @Override
    public List<ListedSetting> listedSettings() {
        return Settings.listed();
    }

    @Override
    public Optional<Catalog> catalog(String name) {
        useOnce();
        return session.catalog(name);
    }

    @Override
    public DefaultOrder defaultOrder() {
        return settings.defaultOrder();
    }

    @Override
    public SeededRandom random() {
        return session.state().random();
    }

    @Override
    public void runAlone() {
        useOnce();
        runner.useOneThread();
    }

    @Override
    public long connectionId() {
        useOnce();
        return session.state().id();
    }

    @Override
    public Optional<String> statementText() {
        useOnce();
        return Optional.ofNullable(text);
    }

    @Override
    public void changes(String catalog, Expression call) {
        changingCalls.put(call, catalog);
    }

    @Override
    public Value evaluate(Expression expression) {
        changingCalls.forEach((call, catalog) -> {
            if (Expressions.contains(expression, call::equals)) {
                session.transactions().requireWritable(catalog);
            }
        });
        if (Expressions.isVolatile(expression)) {
            useOnce();
        }
        return Constants.evaluate(expression);
    }

    @Override
    public Setting.Values settings() {
        useOnce();
        return settings;
    }

    @Override
    public UserFunctions functions() {
        return session.database().functions();
    }

    @Override
    public FileContext fileContext() {
        useOnce();
        return runner.fileContext();
    }

    @Override
    public TableSource read(FileRead call, Function<String, Type> types) {
        TableSource known = files.find(call);
        if (known != null) {
            return known;
        }
        TableSource source = call.open(
                name -> {
                    useOnce();
                    return types.apply(name);
                },
                runner::shownSetting,
                misjudged,
                this::report,
                runner.fileContext());
        if (source.version().isPresent() && reports.isEmpty()) {
            files.add(call, source);
        } else {
            useOnce();
        }
        return source;
    }

    @Override
    public TableSource reference(Found<Table> table) {
        TableReference known = references.get(table.name());
        if (known != null) {
            return known;
        }
        TableSource rows = table.entry().rows();
        if (rows.narrows()) {
            // The optimizer must see such a source, so the plan holds it.
            holdsRows = true;
            useOnce();
            attempt.transaction().reads(table.name());
            return rows;
        }
        return references.computeIfAbsent(table.name(), name -> new TableReference(name, rows));
    }

    @Override
    public void useOnce() {
        reusable = false;
    }
}
