package dev.basalt.engine.optimize.projection;

import dev.basalt.engine.function.Functions;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.plan.AggregateCall;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plan.Aggregate;
import dev.basalt.engine.plan.Plan.Assignment;
import dev.basalt.engine.plan.Plan.Project;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Uses the fields of a struct that the query has just made, in the place of the struct. As a key, a struct is a string of bytes, while its fields
 * are packed into words and keep their dictionaries.
 *
 * <pre>{@code
 * Aggregate(by s, Project(s := (a, b)))            =>   Project(s := (a, b), Aggregate(by a, b))
 * Aggregate(count(DISTINCT s), Project(s := (a, b)))   =>   Aggregate(count(DISTINCT a, b))
 * Project(s[1], Project(s := (a, b)))              =>   Project(a)
 * }</pre>
 */
public final class StructSplitting {
    /** A struct is followed down through this many projections. */
    private static final int DEEPEST = 4;

    /** More long strings are hashed and compared sooner as one key than each by itself. */
    private static final int MOST_STRING_KEYS = 4;

    private final Ids ids;
    private final Project project;

    /** What the projection computes besides, and what its input must compute for that. */
    private final List<Assignment> added = new ArrayList<>();

    private final @Nullable StructSplitting below;
    private final Map<Column, Split> splits = new HashMap<>();

    /** A struct's fields as columns, and the expression that makes it of those. */
    private record Split(List<Column> fields, Expression whole) {}

    private StructSplitting(Project project, Ids ids, int depth) {
        this.project = project;
        this.ids = ids;
        this.below = depth > 0 && project.input() instanceof Project input
                ? new StructSplitting(input, ids, depth - 1)
                : null;
    }

    public static Plan apply(Plan plan, Ids ids) {
        return Plans.rewriteUp(plan, node -> switch (node) {
            case Aggregate aggregate
            when aggregate.input() instanceof Project input && hasStructs(input) ->
                new StructSplitting(input, ids, DEEPEST).rewrite(aggregate);
            case Project above
            when above.input() instanceof Project input && hasStructs(input) ->
                new StructSplitting(input, ids, DEEPEST).rewrite(above);
            default -> node;
        });
    }

    private static boolean hasStructs(Project project) {
        return project.output().stream().anyMatch(column -> column.type().kind() == Type.Kind.STRUCT);
    }

    private Plan rewrite(Project above) {
        Plan.Unary rewritten = (Plan.Unary) Plans.mapExpressions(above, Expressions.rewriter((expression, parts) -> {
            StructFields.Access access = StructFields.access(expression);
            Split split = access == null ? null : split(access.struct());
            return access == null || split == null
                    ? Expressions.mapChildren(expression, parts)
                    : split.fields.get(access.member());
        }));
        return added.isEmpty() ? above : Plans.withInput(rewritten, extended());
    }

    private Plan rewrite(Aggregate aggregate) {
        List<AggregateCall> calls =
                aggregate.calls().stream().map(this::countingFields).toList();
        Set<Column> inputs = new HashSet<>();
        calls.forEach(call -> inputs.addAll(call.inputs()));
        List<Column> keys = new ArrayList<>();
        List<Assignment> remade = new ArrayList<>();
        for (Column key : aggregate.keys()) {
            Split split = inputs.contains(key) ? null : splitKey(key);
            if (split == null) {
                keys.add(key);
            } else {
                keys.addAll(split.fields);
                remade.add(new Assignment(key, split.whole));
            }
        }
        if (added.isEmpty()) {
            return aggregate;
        }
        Set<Column> read = new HashSet<>(keys);
        read.addAll(inputs);
        Project input = extended();
        List<Assignment> kept = input.assignments().stream()
                .filter(assignment -> read.contains(assignment.column()))
                .toList();
        return Plans.extend(new Aggregate(new Project(input.input(), kept), keys, calls), remade);
    }

    /** A struct that was just made is not NULL, so each distinct one counts, whichever of its fields are. So the fields go
     * to {@code count(*)}, which reads no argument and sees NULLs. They serve only the DISTINCT.
     */
    private AggregateCall countingFields(AggregateCall call) {
        Split split = call.distinct()
                        && call.function().has(Trait.COUNT)
                        && call.arguments().size() == 1
                ? splitKey(call.arguments().getFirst())
                : null;
        return split == null
                ? call
                : new AggregateCall(
                        call.output(), Functions.aggregate("count", List.of()), split.fields, true, call.filter());
    }

    private @Nullable Split splitKey(Column key) {
        boolean gains = key.type().kind() == Type.Kind.STRUCT
                && key.type().memberTypes().stream()
                                .filter(field -> field.layout() == Layout.VIEW)
                                .count()
                        <= MOST_STRING_KEYS;
        return gains ? split(key) : null;
    }

    private Project extended() {
        if (added.isEmpty()) {
            return project;
        }
        List<Assignment> all = new ArrayList<>(project.assignments());
        all.addAll(added);
        return new Project(below == null ? project.input() : below.extended(), List.copyOf(all));
    }

    /** Has the projection give the fields of one of its columns too. Null unless it, or one below it, makes that struct. */
    private @Nullable Split split(Column struct) {
        Split split = splits.get(struct);
        if (split != null || struct.type().kind() != Type.Kind.STRUCT) {
            return split;
        }
        Expression made = project.definition(struct);
        if (made instanceof Column source) {
            Split lower = below == null ? null : below.split(source);
            made = lower == null ? null : lower.whole;
        }
        if (made == null
                || !(withoutNames(made) instanceof Expression.Call tuple)
                || !tuple.function().has(Trait.MAKES_TUPLE)
                || tuple.arguments().isEmpty()
                || Expressions.isVolatile(tuple)) {
            return null;
        }
        List<Column> fields = new ArrayList<>();
        for (Expression argument : tuple.arguments()) {
            fields.add(ids.column(argument instanceof Column column ? column.name() : "field", argument.type()));
            added.add(new Assignment(fields.getLast(), argument));
        }
        Expression whole = new Expression.Call(tuple.function(), List.copyOf(fields));
        split = new Split(
                List.copyOf(fields),
                made instanceof Expression.Cast ? Expressions.mapChildren(made, unused -> whole) : whole);
        splits.put(struct, split);
        return split;
    }

    /** The tuple to which a cast only gives names, or else the expression itself. */
    private static Expression withoutNames(Expression struct) {
        return struct instanceof Expression.Cast cast
                        && cast.input().type().isTuple()
                        && cast.input().type().memberTypes().equals(cast.type().memberTypes())
                ? cast.input()
                : struct;
    }
}
