package dev.basalt.engine.bind.query;

import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.expression.ExpressionBinder;
import dev.basalt.engine.bind.expression.Operand;
import dev.basalt.engine.bind.scope.Clause;
import dev.basalt.engine.bind.scope.Environment;
import dev.basalt.engine.bind.scope.ProjectionBuilder;
import dev.basalt.engine.bind.scope.Scope;
import dev.basalt.engine.bind.scope.SelectContext;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.Plan.Branch;
import dev.basalt.engine.plan.Plan.Union;
import dev.basalt.engine.plan.Plan.Values;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.QueryNode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Binds VALUES. A row with a subquery needs joins of its own, and becomes a branch of a union. */
public final class ValuesBinder {
    private ValuesBinder() {}

    static BoundStatement.Query bind(QueryNode.Values values, Environment environment) {
        SelectContext block = new SelectContext(environment, Scope.EMPTY);
        ExpressionBinder binder = block.binder(Clause.VALUES);
        List<List<Expression>> columns = new ArrayList<>();
        for (int index = 0; index < values.rows().getFirst().size(); index++) {
            List<Operand> operands = new ArrayList<>();
            for (List<Expr> row : values.rows()) {
                operands.add(binder.operand(row.get(index)));
            }
            columns.add(Operand.unify(operands, "a column of VALUES"));
        }
        List<List<Expression>> rows = IntStream.range(0, values.rows().size())
                .mapToObj(row -> columns.stream().map(column -> column.get(row)).toList())
                .toList();
        return of(rows, block);
    }

    /** At least one row, all with the same types, which were bound in the block. */
    public static BoundStatement.Query of(List<List<Expression>> rows, SelectContext block) {
        Ids ids = block.environment().ids();
        List<Column> output = new ArrayList<>();
        for (Expression value : rows.getFirst()) {
            output.add(ids.column("col" + output.size(), value.type()));
        }
        List<Branch> branches = new ArrayList<>();
        List<List<Expression>> plain = new ArrayList<>();
        for (List<Expression> row : rows) {
            if (row.stream().noneMatch(block.deferred()::isNeededBy)) {
                plain.add(row);
                continue;
            }
            flush(plain, output, ids, branches);
            ProjectionBuilder projection =
                    new ProjectionBuilder(block.deferred().attach(Values.oneRow(), row), ids);
            List<Column> columns =
                    row.stream().map(value -> projection.add(value, "value")).toList();
            branches.add(new Branch(projection.build(), columns));
        }
        flush(plain, output, ids, branches);
        List<String> names = output.stream().map(Column::name).toList();
        return branches.size() == 1
                ? new BoundStatement.Query(
                        branches.getFirst().plan(), branches.getFirst().columns(), names)
                : new BoundStatement.Query(new Union(output, branches), output, names);
    }

    private static void flush(List<List<Expression>> rows, List<Column> like, Ids ids, List<Branch> branches) {
        if (!rows.isEmpty()) {
            List<Column> columns = like.stream().map(ids::copy).toList();
            branches.add(new Branch(new Values(columns, List.copyOf(rows)), columns));
            rows.clear();
        }
    }
}
