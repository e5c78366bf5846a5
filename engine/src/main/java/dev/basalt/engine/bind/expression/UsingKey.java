package dev.basalt.engine.bind.expression;

import dev.basalt.engine.bind.Unsupported;
import dev.basalt.engine.bind.scope.Clause;
import dev.basalt.engine.bind.scope.Environment;
import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.bind.scope.ProjectionBuilder;
import dev.basalt.engine.bind.scope.Scope;
import dev.basalt.engine.bind.scope.SelectContext;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.error.NameSuggestions;
import dev.basalt.engine.function.BoundAggregate;
import dev.basalt.engine.function.Functions;
import dev.basalt.engine.plan.AggregateCall;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.QueryNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * The bound USING KEY of a recursion. A column that it names is part of the key, one that an aggregate stands for is computed over all
 * candidates of a key, and any other has the value of the last candidate.
 */
public final class UsingKey {
    private final List<Column> inputs;
    private final Environment environment;

    /** The candidates' columns, by what each is computed from: first the inputs themselves, then keys and arguments. */
    private final Map<Expression, Column> candidates = new LinkedHashMap<>();

    private final Set<Column> keys = new LinkedHashSet<>();
    private final Map<Integer, AggregateCall> calls = new TreeMap<>();

    /** {@code inputs} are new columns, with the names and types of those that the anchor and the step give. */
    public UsingKey(List<QueryNode.SelectItem> items, List<Column> inputs, Environment environment) {
        this.inputs = inputs;
        this.environment = environment;
        inputs.forEach(input -> candidates.put(input, input));
        for (QueryNode.SelectItem item : items) {
            try {
                add(item);
            } catch (BasaltException error) {
                throw error.at(item.expr().position());
            }
        }
        if (keys.isEmpty()) {
            throw ErrorCode.BINDING.error(
                    "USING KEY needs a column for its key",
                    items.getFirst().expr().position());
        }
        for (int index = 0; index < inputs.size(); index++) {
            calls.computeIfAbsent(index, position -> pick(position, "last"));
        }
    }

    public Plan.Keying keying() {
        return new Plan.Keying(List.copyOf(candidates.values()), List.copyOf(keys), List.copyOf(calls.values()));
    }

    public List<Column> output() {
        return calls.values().stream().map(AggregateCall::output).toList();
    }

    /** The candidates of a branch whose columns have the inputs' types. */
    public Plan.Branch candidatesOf(Plan.Branch branch) {
        Map<Column, Column> own = new HashMap<>();
        for (int index = 0; index < inputs.size(); index++) {
            own.put(inputs.get(index), branch.columns().get(index));
        }
        ProjectionBuilder projection = new ProjectionBuilder(branch.plan(), environment.ids());
        List<Column> columns = new ArrayList<>();
        candidates.forEach(
                (value, column) -> columns.add(projection.add(Expressions.substitute(value, own), column.name())));
        return new Plan.Branch(projection.build(), List.copyOf(columns));
    }

    private void add(QueryNode.SelectItem item) {
        if (item.expr() instanceof Expr.ColumnRef reference && item.alias() == null) {
            int position = positionOf(reference.parts().getLast());
            if (keys.add(candidate(Collations.equalityKey(inputs.get(position))))) {
                define(position, pick(position, "first"));
            }
        } else if (item.expr() instanceof Expr.FunctionCall call
                && (Functions.isAggregate(call.name())
                        || environment.context().functions().isAggregate(call.name()))) {
            int position = positionOf(item.alias() != null ? item.alias() : firstArgument(call));
            define(position, aggregate(call, inputs.get(position).name()));
        } else {
            throw ErrorCode.BINDING.error("USING KEY takes only columns and aggregates");
        }
    }

    private static String firstArgument(Expr.FunctionCall call) {
        if (call.arguments().isEmpty() || !(call.arguments().getFirst() instanceof Expr.ColumnRef column)) {
            throw ErrorCode.BINDING.error(
                    "an aggregate in USING KEY needs AS and a column's name, unless a column is its first argument");
        }
        return column.parts().getLast();
    }

    private AggregateCall aggregate(Expr.FunctionCall call, String name) {
        if (call.distinct()
                || call.filter() != null
                || call.over() != null
                || !call.orderBy().isEmpty()
                || !call.namedArguments().isEmpty()) {
            throw Unsupported.of("DISTINCT, FILTER, ORDER BY, OVER or a named argument in USING KEY", call.position());
        }
        Scope scope = new Scope(inputs.stream()
                .map(input -> new Scope.Entry(null, input.name(), input, false))
                .toList());
        ExpressionBinder binder = new SelectContext(environment, scope).binder(Clause.AGGREGATE);
        Collations.Aggregate keyed = Collations.aggregate(
                call.name(),
                call.arguments().stream()
                        .filter(argument -> !(argument instanceof Expr.Star
                                && call.arguments().size() == 1))
                        .map(argument -> binder.operand(argument).folded())
                        .toList());
        BoundAggregate function =
                environment.context().functions().aggregate(keyed.name(), Operand.arguments(keyed.operands()));
        List<Expression> arguments = CallBinder.converted(keyed.operands(), function.signature());
        if (!inputs.containsAll(Expressions.columns(arguments))) {
            throw Unsupported.of("a subquery or an outer query's column in USING KEY", call.position());
        }
        return new AggregateCall(
                environment.ids().column(name, function.signature().result()),
                function,
                arguments.stream().map(this::candidate).toList(),
                false,
                null);
    }

    private AggregateCall pick(int position, String function) {
        return AggregateCall.of(environment.ids().copy(inputs.get(position)), function, inputs.get(position));
    }

    private void define(int position, AggregateCall call) {
        if (calls.put(position, call) != null) {
            throw ErrorCode.BINDING.error(
                    "USING KEY has the column \"" + inputs.get(position).name() + "\" twice");
        }
    }

    private Column candidate(Expression value) {
        return candidates.computeIfAbsent(value, unused -> environment.ids().column("input", value.type()));
    }

    private int positionOf(String name) {
        List<String> names = inputs.stream().map(Column::name).toList();
        int position = Names.indexOf(names, name);
        if (position < 0) {
            throw ErrorCode.NAME.error("column \"%s\" in USING KEY does not exist.%s"
                    .formatted(name, NameSuggestions.suggestion(name, names)));
        }
        return position;
    }
}
