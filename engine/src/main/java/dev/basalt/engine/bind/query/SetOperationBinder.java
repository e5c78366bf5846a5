package dev.basalt.engine.bind.query;

import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.Unsupported;
import dev.basalt.engine.bind.expression.Collations;
import dev.basalt.engine.bind.expression.Operand;
import dev.basalt.engine.bind.scope.Environment;
import dev.basalt.engine.bind.scope.NameIndex;
import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.bind.scope.ProjectionBuilder;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.Coercion;
import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expression.Comparison;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.JoinKind;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plan.Branch;
import dev.basalt.engine.plan.Plan.Join;
import dev.basalt.engine.plan.Plan.Union;
import dev.basalt.engine.syntax.tree.QueryNode;
import dev.basalt.engine.type.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Binds UNION as a union, and INTERSECT and EXCEPT as joins in which NULL equals NULL. Grouping removes duplicates. */
public final class SetOperationBinder {
    private SetOperationBinder() {}

    static BoundStatement.Query bind(QueryNode.SetOperation operation, Environment environment) {
        if (operation.operator() != QueryNode.SetOperator.UNION && operation.byName()) {
            throw Unsupported.of(operation.operator() + " BY NAME", operation.position());
        }
        return combine(
                operation,
                operation.inputs().stream()
                        .map(input -> input(input, environment))
                        .toList(),
                environment);
    }

    public static BoundStatement.Query input(QueryNode input, Environment environment) {
        BoundStatement.Query bound = QueryBinder.bind(input, environment);
        environment.context().requireReadable(bound.columns(), input.position());
        return bound;
    }

    /** The operation, on other inputs than its own. */
    public static BoundStatement.Query combine(
            QueryNode.SetOperation operation, List<BoundStatement.Query> inputs, Environment environment) {
        boolean union = operation.operator() == QueryNode.SetOperator.UNION;
        List<String> names =
                operation.byName() ? allNames(inputs) : inputs.getFirst().names();
        List<List<Expression>> rows = new ArrayList<>();
        for (BoundStatement.Query input : inputs) {
            if (!operation.byName() && input.columns().size() != names.size()) {
                throw ErrorCode.BINDING.error("the inputs of %s must have the same number of columns, not %d and %d"
                        .formatted(
                                operation.operator(),
                                names.size(),
                                input.columns().size()));
            }
            rows.add(operation.byName() ? byName(input, names) : List.copyOf(input.columns()));
        }
        List<Type> types = IntStream.range(0, names.size())
                .mapToObj(index -> Coercion.forSetOperation(
                        rows.stream().map(row -> row.get(index).type()).toList()))
                .toList();
        List<Branch> branches = new ArrayList<>();
        for (int input = 0; input < inputs.size(); input++) {
            Branch branch = converted(inputs.get(input).plan(), rows.get(input), types, names, environment.ids());
            branches.add(!union && operation.all() ? numbered(branch, environment.ids()) : branch);
        }
        Branch result = union ? union(branches, names, environment.ids()) : join(operation.operator(), branches);
        Plan plan = operation.all()
                ? result.plan()
                : Collations.distinct(
                        result.plan(), result.columns().stream().distinct().toList(), environment.ids());
        return new BoundStatement.Query(plan, result.columns().subList(0, names.size()), names);
    }

    public static Branch converted(
            Plan plan, List<? extends Expression> values, List<Type> types, List<String> names, Ids ids) {
        ProjectionBuilder projection = new ProjectionBuilder(plan, ids);
        List<Column> columns = IntStream.range(0, names.size())
                .mapToObj(
                        index -> projection.add(Operand.convert(values.get(index), types.get(index)), names.get(index)))
                .toList();
        return new Branch(projection.build(), columns);
    }

    /** Numbering the copies of each row makes them distinct, and pairs them off one to one. */
    private static Branch numbered(Branch branch, Ids ids) {
        Branch keys = Collations.keys(branch.plan(), branch.columns(), ids);
        Column number = ids.column("copy", Type.BIGINT);
        return new Branch(
                WindowBinder.numbered(keys.plan(), keys.columns(), number),
                Stream.concat(branch.columns().stream(), Stream.of(number)).toList());
    }

    private static Branch union(List<Branch> branches, List<String> names, Ids ids) {
        List<Column> output = IntStream.range(0, names.size())
                .mapToObj(index -> ids.column(
                        names.get(index),
                        branches.getFirst().columns().get(index).type()))
                .toList();
        return new Branch(new Union(output, List.copyOf(branches)), output);
    }

    private static Branch join(QueryNode.SetOperator operator, List<Branch> branches) {
        Branch left = branches.getFirst();
        Branch right = branches.getLast();
        List<Expression> conditions = new ArrayList<>();
        for (int index = 0; index < left.columns().size(); index++) {
            conditions.add(new Comparison(
                    Relation.NOT_DISTINCT,
                    Collations.key(left.columns().get(index)),
                    Collations.key(right.columns().get(index))));
        }
        JoinKind kind = operator == QueryNode.SetOperator.INTERSECT ? JoinKind.SEMI : JoinKind.ANTI;
        return new Branch(new Join(kind, left.plan(), right.plan(), conditions), left.columns());
    }

    private static List<String> allNames(List<BoundStatement.Query> inputs) {
        Map<String, String> names = new LinkedHashMap<>();
        for (BoundStatement.Query input : inputs) {
            Set<String> own = new HashSet<>();
            for (String name : input.names()) {
                if (!own.add(Names.key(name))) {
                    throw ErrorCode.BINDING.error("an input of UNION BY NAME has two columns named \"" + name + "\"");
                }
                names.putIfAbsent(Names.key(name), name);
            }
        }
        return List.copyOf(names.values());
    }

    private static List<Expression> byName(BoundStatement.Query input, List<String> names) {
        return names.stream()
                .map(NameIndex.of(input.names())::indexOf)
                .map(index -> index < 0
                        ? Expressions.nullOf(Type.NULL)
                        : input.columns().get(index))
                .toList();
    }
}
