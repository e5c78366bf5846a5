package dev.basalt.engine.optimize.projection;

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
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Parses a JSON text once for all the constant paths that a projection follows through it.
 *
 * <pre>{@code Project(j ->> 'a', json_type(j))   =>   Project(found[1], found[2], Project(found := json_follow(j, ...)))}</pre>
 */
public final class JsonPaths {
    private JsonPaths() {}

    public static Plan apply(Plan plan, Ids ids) {
        return Plans.rewriteUp(plan, node -> node instanceof Plan.Project project ? rewrite(project, ids) : node);
    }

    private static Plan rewrite(Plan.Project project, Ids ids) {
        Map<Expression, Set<Expression.Call>> callsByText = new LinkedHashMap<>();
        project.assignments().forEach(assignment -> collect(assignment.expression(), callsByText));
        List<Plan.Assignment> tuples = new ArrayList<>();
        Map<Expression, Expression> replacements = new HashMap<>();
        callsByText.forEach((text, calls) -> {
            if (calls.size() < 2) {
                return;
            }
            Expression all = Expressions.call(
                    "json_follow",
                    text,
                    list(calls.stream()
                            .map(call -> Value.of(call.function().signature().name()))),
                    list(calls.stream().map(call -> Objects.requireNonNull(pathOf(call)))));
            Column found = ids.column("found", all.type());
            tuples.add(new Plan.Assignment(found, all));
            long position = 0;
            for (Expression.Call call : calls) {
                replacements.put(
                        call, Expressions.call("struct_extract", found, new Expression.Constant(Value.of(++position))));
            }
        });
        if (tuples.isEmpty()) {
            return project;
        }
        UnaryOperator<Expression> replace = Expressions.rewriter((part, parts) -> {
            Expression replacement = part instanceof Expression.Call ? replacements.get(part) : null;
            return replacement != null ? replacement : Expressions.mapChildren(part, parts);
        });
        return Plans.mapExpressions(Plans.withInput(project, Plans.extend(project.input(), tuples)), replace);
    }

    /** It looks only at the parts that are computed for every row, since a text that is not JSON fails. */
    private static void collect(Expression expression, Map<Expression, Set<Expression.Call>> callsByText) {
        if (expression instanceof Expression.Call call
                && call.function().has(Trait.FOLLOWS_PATH)
                && pathOf(call) != null
                && !Expressions.isVolatile(call)) {
            callsByText
                    .computeIfAbsent(call.arguments().getFirst(), unused -> new LinkedHashSet<>())
                    .add(call);
        } else if (expression instanceof Expression.Call
                || expression instanceof Expression.Cast
                || expression instanceof Expression.Comparison) {
            Expressions.children(expression).forEach(child -> collect(child, callsByText));
        }
    }

    /** Null unless it is constant. A huge index has more digits than a path allows. */
    private static @Nullable Value pathOf(Expression.Call call) {
        if (call.arguments().size() == 1) {
            return Value.of("$");
        }
        if (!(call.arguments().getLast() instanceof Expression.Constant(Value path)) || path.isNull()) {
            return null;
        }
        if (!path.type().isInteger()) {
            return path;
        }
        return path.bits() == (int) path.bits() ? Value.of("$[" + path.bits() + "]") : null;
    }

    private static Expression list(Stream<Value> strings) {
        return new Expression.Constant(Value.ofParts(Type.list(Type.VARCHAR), strings.toList()));
    }
}
