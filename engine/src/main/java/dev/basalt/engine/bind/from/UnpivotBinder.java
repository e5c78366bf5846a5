package dev.basalt.engine.bind.from;

import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.expression.CallBinder;
import dev.basalt.engine.bind.expression.Operand;
import dev.basalt.engine.bind.expression.StarExpansion;
import dev.basalt.engine.bind.scope.BoundFrom;
import dev.basalt.engine.bind.scope.Clause;
import dev.basalt.engine.bind.scope.ColumnUses;
import dev.basalt.engine.bind.scope.Environment;
import dev.basalt.engine.bind.scope.Scope;
import dev.basalt.engine.bind.scope.SelectContext;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.QueryNode;
import dev.basalt.engine.syntax.tree.TableRef;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Binds UNPIVOT: a list of the entries' names and a list for each value column, unnested side by side. */
final class UnpivotBinder {
    private UnpivotBinder() {}

    static BoundStatement.Query bind(TableRef.Unpivot unpivot, Environment environment) {
        BoundFrom source = FromBinder.bind(unpivot.source(), environment);
        SelectContext block = new SelectContext(environment, source.scope());
        List<String> added = new ArrayList<>(List.of(unpivot.nameColumn()));
        added.addAll(unpivot.valueColumns());
        List<List<Operand>> members =
                added.stream().<List<Operand>>map(unused -> new ArrayList<>()).toList();
        Set<Scope.Entry> read = new HashSet<>();
        for (QueryNode.SelectItem entry : new StarExpansion(source.scope(), environment).all(unpivot.entries())) {
            List<Expr> fields = PivotBinder.fields(entry.expr());
            if (fields.size() != unpivot.valueColumns().size()) {
                throw ErrorCode.BINDING.error(
                        "this entry of UNPIVOT has %d values for %d value columns"
                                .formatted(fields.size(), unpivot.valueColumns().size()),
                        entry.expr().position());
            }
            StringJoiner name = new StringJoiner("_");
            for (int index = 0; index < fields.size(); index++) {
                Expr field = fields.get(index) instanceof Expr.StringLiteral(String text, int position)
                        ? new Expr.ColumnRef(List.of(text), position)
                        : fields.get(index);
                members.get(index + 1).add(block.binder(Clause.FROM).operand(field));
                Set<Scope.Entry> columns = ColumnUses.of(List.of(field), source.scope());
                if (columns.size() != 1) {
                    throw ErrorCode.BINDING.error("a value of UNPIVOT must read exactly one column", field.position());
                }
                name.add(columns.iterator().next().name());
                read.addAll(columns);
            }
            members.getFirst()
                    .add(Operand.of(new Expression.Constant(
                            Value.of(entry.alias() == null ? name.toString() : entry.alias()))));
        }
        List<Expression> lists = new ArrayList<>();
        List<Column> elements = new ArrayList<>();
        for (List<Operand> operands : members) {
            lists.add(CallBinder.scalar(
                    "list_value",
                    Operand.unify(operands, "UNPIVOT").stream().map(Operand::of).toList()));
            elements.add(environment
                    .ids()
                    .column(added.get(elements.size()), lists.getLast().type().element()));
        }
        Plan plan = new Plan.Unnest(
                block.deferred().attach(source.plan(), lists), List.copyOf(lists), List.copyOf(elements), null, false);
        if (!unpivot.includeNulls()) {
            plan = Plans.filter(
                    plan, elements.stream().skip(1).map(Expressions::isNotNull).toList());
        }
        List<Scope.Entry> kept = source.scope().star(List.of()).stream()
                .filter(entry -> !read.contains(entry))
                .toList();
        return new BoundStatement.Query(
                plan,
                Stream.concat(kept.stream().map(Scope.Entry::column), elements.stream())
                        .toList(),
                Stream.concat(kept.stream().map(Scope.Entry::name), added.stream())
                        .toList());
    }
}
