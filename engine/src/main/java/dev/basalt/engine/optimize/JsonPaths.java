package dev.basalt.engine.optimize;

import dev.basalt.engine.function.BoundScalar;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Parses a JSON text once for all the constant paths that a projection follows through it.
 *
 * <pre>{@code Project(j ->> 'a', j ->> 'b')   =>   Project(found[1], found[2], Project(found := j ->> ['a', 'b']))}</pre>
 */
final class JsonPaths {
    /** A function and the text that it reads. */
    private record Search(BoundScalar function, Expression text) {}

    private JsonPaths() {}

    static Plan apply(Plan plan, Ids ids) {
        return Plans.rewriteUp(plan, node -> node instanceof Plan.Project project ? rewrite(project, ids) : node);
    }

    private static Plan rewrite(Plan.Project project, Ids ids) {
        Map<Search, Set<Expression.Call>> searches = new LinkedHashMap<>();
        project.assignments().forEach(assignment -> collect(assignment.expression(), searches));
        List<Plan.Assignment> lists = new ArrayList<>();
        Map<Expression, Expression> replacements = new HashMap<>();
        searches.forEach((search, calls) -> {
            if (calls.size() < 2) {
                return;
            }
            List<Value> paths = calls.stream()
                    .map(call -> ((Expression.Constant) call.arguments().getLast()).value())
                    .toList();
            Expression all = Expressions.call(
                    search.function.signature().name(),
                    search.text,
                    new Expression.Constant(Value.ofParts(Type.list(Type.VARCHAR), paths)));
            Column found = ids.column("found", all.type());
            lists.add(new Plan.Assignment(found, all));
            long position = 0;
            for (Expression.Call call : calls) {
                replacements.put(
                        call, Expressions.call("list_extract", found, new Expression.Constant(Value.of(++position))));
            }
        });
        if (lists.isEmpty()) {
            return project;
        }
        UnaryOperator<Expression> replace = Expressions.rewriter((part, parts) -> {
            Expression replacement = part instanceof Expression.Call ? replacements.get(part) : null;
            return replacement != null ? replacement : Expressions.mapChildren(part, parts);
        });
        return Plans.mapExpressions(Plans.withInput(project, Plans.extend(project.input(), lists)), replace);
    }

    /** It looks only at the parts that are computed for every row, since a text that is not JSON fails. */
    private static void collect(Expression expression, Map<Search, Set<Expression.Call>> searches) {
        if (expression instanceof Expression.Call call
                && call.function().has(Trait.FOLLOWS_PATH)
                && call.arguments().getLast() instanceof Expression.Constant path
                && !path.value().isNull()
                && !Expressions.isVolatile(call)) {
            searches.computeIfAbsent(
                            new Search(call.function(), call.arguments().getFirst()), unused -> new LinkedHashSet<>())
                    .add(call);
        } else if (expression instanceof Expression.Call
                || expression instanceof Expression.Cast
                || expression instanceof Expression.Comparison) {
            Expressions.children(expression).forEach(child -> collect(child, searches));
        }
    }
}
