package dev.basalt.engine.bind.scope;

import dev.basalt.engine.bind.BindContext;
import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.Unsupported;
import dev.basalt.engine.bind.expression.UsingKey;
import dev.basalt.engine.bind.query.QueryBinder;
import dev.basalt.engine.bind.query.SetOperationBinder;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plan.Assignment;
import dev.basalt.engine.plan.Plan.CteScan;
import dev.basalt.engine.plan.Plan.MaterializedCte;
import dev.basalt.engine.plan.Plan.Project;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.syntax.tree.QueryNode;
import dev.basalt.engine.syntax.tree.Statement;
import dev.basalt.engine.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A table of a WITH clause. It is bound at its first use, and each use is a shared scan; once the body is bound, a lone
 * scan is replaced by the definition, unless that is MATERIALIZED. A table that is NOT MATERIALIZED or correlated is bound again for each use.
 */
public final class CteDefinition {
    private final QueryNode.CommonTable syntax;
    private final Environment environment;
    private final boolean recursive;
    private final int id;
    private BoundStatement.@Nullable Query shared;

    /** While the step of a recursion is bound: the round before, which the table's name then stands for. */
    private @Nullable Shared previousRound;

    /** At the same time: all rows so far, which {@code recurring.name} stands for. */
    private @Nullable Shared allRounds;

    private record Shared(int id, List<Column> columns, List<String> names) {}

    private CteDefinition(QueryNode.CommonTable syntax, Environment environment, boolean recursive) {
        this.syntax = syntax;
        this.environment = environment;
        this.recursive = recursive;
        this.id = environment.ids().next();
    }

    public static BoundStatement.Query bind(QueryNode.With with, Environment around) {
        return bind(with, around, QueryBinder::bind);
    }

    static BoundStatement.Query bind(
            QueryNode.With with,
            Environment around,
            BiFunction<QueryNode, Environment, BoundStatement.Query> bodyBinder) {
        Environment inside = declare(with.tables(), with.recursive(), around);
        return define(bodyBinder.apply(with.body(), inside), inside);
    }

    /** Binds a statement's own WITH clause, the only one whose tables may be changes. Each of those runs, whether it is read or not. */
    public static BoundStatement.Query bindOutermost(
            List<QueryNode.CommonTable> tables,
            boolean recursive,
            Environment around,
            Function<Environment, BoundStatement.Query> body) {
        Environment inside = declareAny(tables, recursive, around);
        for (CteDefinition table : inside.commonTables().clause()) {
            if (table.syntax.query() instanceof QueryNode.Change) {
                table.shared = table.bindDefinition();
            }
        }
        return define(body.apply(inside), inside);
    }

    /** The environment in which the tables of a WITH clause are seen. */
    private static Environment declare(List<QueryNode.CommonTable> tables, boolean recursive, Environment around) {
        for (QueryNode.CommonTable table : tables) {
            if (table.query() instanceof QueryNode.Change) {
                throw ErrorCode.BINDING.error(
                        "a WITH clause that changes rows must be the statement's own, and be read by nothing that is"
                                + " computed beforehand",
                        table.position());
            }
        }
        return declareAny(tables, recursive, around);
    }

    private static Environment declareAny(List<QueryNode.CommonTable> tables, boolean recursive, Environment around) {
        List<CteDefinition> declared = new ArrayList<>();
        CteDefinitions visible = around.commonTables().with(declared, tables.size());
        Set<String> names = new HashSet<>();
        for (QueryNode.CommonTable syntax : tables) {
            if (!names.add(Names.key(syntax.name()))) {
                throw ErrorCode.NAME.error("WITH defines \"" + syntax.name() + "\" twice", syntax.position());
            }
            declared.add(new CteDefinition(syntax, around.with(visible.before(declared.size())), recursive));
        }
        return around.with(visible);
    }

    /** The body with the definitions of the tables that {@link #declare} added. */
    private static BoundStatement.Query define(BoundStatement.Query body, Environment inside) {
        List<CteDefinition> tables = inside.commonTables().clause().reversed();
        Map<Integer, Integer> uses = new HashMap<>();
        countUses(body.plan(), 1, uses);
        Map<Integer, Plan> inlined = new HashMap<>();
        Map<Integer, Plan> kept = new LinkedHashMap<>();
        // A table is read only by the body and by later tables, so its count is complete at its turn.
        for (CteDefinition table : tables) {
            int count = uses.getOrDefault(table.id, 0);
            boolean changes = table.syntax.query() instanceof QueryNode.Change;
            if (table.shared != null && (count > 0 || changes)) {
                boolean materialized =
                        changes || table.syntax.materialization() == QueryNode.Materialization.MATERIALIZED;
                (count > 1 || materialized ? kept : inlined).put(table.id, table.shared.plan());
                countUses(table.shared.plan(), 1, uses);
            }
        }
        Plan plan = inline(body.plan(), inlined);
        for (Map.Entry<Integer, Plan> share : kept.entrySet()) {
            plan = new MaterializedCte(share.getKey(), inline(share.getValue(), inlined), plan);
        }
        return new BoundStatement.Query(plan, body.columns(), body.names());
    }

    /** Binds a query to be run on its own, with its own copies of the common tables that it sees. */
    public static BoundStatement.Query standalone(QueryNode query, Environment around) {
        return standalone(query, around, QueryBinder::bind);
    }

    public static BoundStatement.Query standalone(
            QueryNode query, Environment around, BiFunction<QueryNode, Environment, BoundStatement.Query> bodyBinder) {
        BoundStatement.Query bound = bindWithCopies(
                query, around.commonTables(), around.context(), environment -> bodyBinder.apply(query, environment));
        if (!Plans.outerColumns(bound.plan()).isEmpty()) {
            throw Unsupported.of("a column of an outer query in PIVOT or LIMIT", query.position());
        }
        return bound;
    }

    private static BoundStatement.Query bindWithCopies(
            QueryNode query,
            CteDefinitions tables,
            BindContext context,
            Function<Environment, BoundStatement.Query> body) {
        if (tables.around() == null) {
            return body.apply(Environment.of(context));
        }
        List<CteDefinition> clause = tables.clause().subList(0, tables.count());
        if (clause.stream().anyMatch(table -> table.previousRound != null)) {
            throw Unsupported.of("PIVOT or a subquery of LIMIT in the step of a recursion", query.position());
        }
        return bindWithCopies(query, tables.around(), context, around -> {
            Environment inside = declare(
                    clause.stream().map(table -> table.syntax).toList(),
                    clause.stream().anyMatch(table -> table.recursive),
                    around);
            return define(body.apply(inside), inside);
        });
    }

    public String name() {
        return syntax.name();
    }

    public BoundStatement.Query use() {
        if (previousRound != null) {
            return scan(previousRound);
        }
        if (syntax.query() instanceof QueryNode.Change change && !(change.change() instanceof Statement.Returning)) {
            throw ErrorCode.BINDING.error("\"" + name() + "\" has no RETURNING, and so no rows to read");
        }
        BoundStatement.Query definition = shared;
        if (definition == null) {
            definition = bindDefinition();
            if (syntax.materialization() == QueryNode.Materialization.NOT_MATERIALIZED
                    || !Plans.outerColumns(definition.plan()).isEmpty()) {
                return definition;
            }
            shared = definition;
        }
        return scan(new Shared(id, definition.columns(), definition.names()));
    }

    /** What {@code recurring.name} stands for, which is nothing outside the step of this table's recursion. */
    public Optional<BoundStatement.Query> useRecurring() {
        return Optional.ofNullable(allRounds).map(this::scan);
    }

    private BoundStatement.Query scan(Shared definition) {
        Map<Column, Column> copies = new LinkedHashMap<>();
        List<Column> columns = new ArrayList<>();
        for (Column source : definition.columns()) {
            columns.add(copies.computeIfAbsent(source, environment.context()::copy));
        }
        Plan scan = new CteScan(definition.id(), List.copyOf(copies.keySet()), List.copyOf(copies.values()));
        return new BoundStatement.Query(scan, columns, definition.names());
    }

    private BoundStatement.Query bindDefinition() {
        if (!recursive) {
            requireNoKey();
        }
        return aliased(
                recursive ? bindRecursive(syntax.query(), environment) : QueryBinder.bind(syntax.query(), environment));
    }

    /** Only the last input of a UNION sees the table itself. It is converted to the types of the other inputs. */
    private BoundStatement.Query bindRecursive(QueryNode query, Environment around) {
        if (query instanceof QueryNode.With with) {
            return bind(with, around, this::bindRecursive);
        }
        if (!(query instanceof QueryNode.SetOperation union)
                || union.operator() != QueryNode.SetOperator.UNION
                || union.byName()) {
            requireNoKey();
            return QueryBinder.bind(query, around);
        }
        Ids ids = around.ids();
        List<BoundStatement.Query> inputs = new ArrayList<>();
        union.inputs()
                .subList(0, union.inputs().size() - 1)
                .forEach(input -> inputs.add(SetOperationBinder.input(input, around)));
        BoundStatement.Query anchor =
                aliased(inputs.size() == 1 ? inputs.getFirst() : SetOperationBinder.combine(union, inputs, around));
        List<String> names = anchor.names();
        List<Type> types = anchor.columns().stream()
                .map(column -> column.type().equals(Type.NULL) ? Type.INTEGER : column.type())
                .toList();
        List<Column> columns = IntStream.range(0, names.size())
                .mapToObj(index -> ids.column(names.get(index), types.get(index)))
                .toList();
        UsingKey key = syntax.key().isEmpty() ? null : new UsingKey(syntax.key(), columns, around);
        List<Column> output = key == null ? columns : key.output();
        int roundId = ids.next();
        int recurringId = ids.next();
        previousRound = new Shared(roundId, union.all() ? columns : output, names);
        allRounds = new Shared(recurringId, output, names);
        BoundStatement.Query step = SetOperationBinder.input(
                union.inputs().getLast(), around.with(around.commonTables().with(List.of(this), 1)));
        previousRound = null;
        allRounds = null;
        Map<Integer, Integer> uses = new HashMap<>();
        countUses(step.plan(), 1, uses);
        if (!(uses.containsKey(roundId) || uses.containsKey(recurringId))
                || step.columns().size() != names.size()) {
            if (key == null) {
                inputs.add(step);
                return SetOperationBinder.combine(union, inputs, around);
            }
            // There are no further rounds, but each key still gets one row, of all its candidates.
            anchor = SetOperationBinder.combine(
                    new QueryNode.SetOperation(union.operator(), true, false, union.inputs(), union.position()),
                    List.of(anchor, step),
                    around);
            List<Column> none = columns.stream().map(ids::copy).toList();
            step = new BoundStatement.Query(Plan.Values.empty(none), none, names);
        }
        Plan.Branch first = SetOperationBinder.converted(anchor.plan(), anchor.columns(), types, names, ids);
        Plan.Branch next = SetOperationBinder.converted(step.plan(), step.columns(), types, names, ids);
        Plan plan = key == null
                ? new Plan.Recursion(roundId, recurringId, output, first, next, !union.all(), null)
                : new Plan.Recursion(
                        roundId,
                        recurringId,
                        output,
                        key.candidatesOf(first),
                        key.candidatesOf(next),
                        !union.all(),
                        key.keying());
        return new BoundStatement.Query(plan, output, names);
    }

    private void requireNoKey() {
        if (!syntax.key().isEmpty()) {
            throw ErrorCode.BINDING.error(
                    "USING KEY needs WITH RECURSIVE, and a UNION without BY NAME, ORDER BY or LIMIT",
                    syntax.position());
        }
    }

    private BoundStatement.Query aliased(BoundStatement.Query query) {
        List<String> aliases = syntax.columns();
        return Names.renamed(
                query, aliases.subList(0, Math.min(aliases.size(), query.names().size())), name());
    }

    /** Adds how often each share is read. The step of a recursion reads in every round, which counts as twice. */
    private static void countUses(Plan plan, int times, Map<Integer, Integer> uses) {
        switch (plan) {
            case CteScan scan -> uses.merge(scan.id(), times, Integer::sum);
            case Plan.Recursion recursion -> {
                countUses(recursion.anchor().plan(), times, uses);
                countUses(recursion.step().plan(), 2, uses);
            }
            default -> Plans.inputs(plan).forEach(input -> countUses(input, times, uses));
        }
    }

    /** Replaces the scans of some shares by their definitions. */
    private static Plan inline(Plan plan, Map<Integer, Plan> definitions) {
        return Plans.rewriteUp(
                plan,
                node -> node instanceof CteScan scan && definitions.containsKey(scan.id())
                        ? renamed(scan, inline(definitions.get(scan.id()), definitions))
                        : node);
    }

    private static Plan renamed(CteScan scan, Plan definition) {
        return new Project(
                definition,
                IntStream.range(0, scan.output().size())
                        .mapToObj(index -> new Assignment(
                                scan.output().get(index), scan.sources().get(index)))
                        .toList());
    }
}
