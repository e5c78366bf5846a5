package dev.basalt.engine.plan;

import dev.basalt.engine.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps what a {@link ClockReading} knows where it has become a column before it meets its type, as in {@code INSERT INTO t SELECT ?} or
 * {@code MERGE INTO t USING (VALUES (?))}. The cast of such a column is replaced by a second column, which is computed where the first is.
 *
 * <pre>
 * Project b = CAST(a AS TIMESTAMPTZ)         Project b = c
 *   Values a = reading.local           =&gt;      Values a = reading.local, c = reading.instant
 * </pre>
 */
public final class ClockReadingColumns {
    private final Ids ids;
    private final Map<Expression, Column> carried = new HashMap<>();
    private final List<Plan> inputs;

    private ClockReadingColumns(Plan node, Ids ids) {
        this.ids = ids;
        this.inputs = new ArrayList<>(Plans.inputs(node));
    }

    public static Plan rewrite(Plan plan, Ids ids) {
        return Plans.rewriteUp(plan, node -> new ClockReadingColumns(node, ids).withoutCasts(node));
    }

    private Plan withoutCasts(Plan node) {
        UnaryOperator<Expression> replace = Expressions.rewriter((part, whole) -> part instanceof Expression.Cast cast
                        && cast.input() instanceof Column local
                        && local.type().equals(Type.TIMESTAMP)
                ? replacement(cast, local)
                : Expressions.mapChildren(part, whole));
        Plan replaced = Plans.mapExpressions(node, replace);
        Iterator<Plan> next = inputs.iterator();
        return carried.isEmpty() ? node : Plans.mapInputs(replaced, unused -> next.next());
    }

    private Expression replacement(Expression.Cast cast, Column local) {
        for (int index = 0; index < inputs.size() && !carried.containsKey(cast); index++) {
            Plan.Branch widened = carry(inputs.get(index), local, cast);
            if (widened != null) {
                inputs.set(index, widened.plan());
                carried.put(cast, widened.columns().getFirst());
            }
        }
        return Objects.requireNonNullElse(carried.get(cast), cast);
    }

    /** The plan with one more column, which is the cast of {@code local}. Null unless that comes from a reading. */
    private Plan.@Nullable Branch carry(Plan plan, Column local, Expression.Cast cast) {
        int position = plan.output().indexOf(local);
        if (position < 0) {
            return null;
        }
        return switch (plan) {
            case Plan.Values values -> carry(values, position, cast);
            case Plan.Project project ->
                carry(project, project.assignments().get(position).expression(), cast);
            case Plan.Union union -> carry(union, position, cast);
            case Plan.Filter unused -> passOn(plan, local, cast);
            case Plan.Join unused -> passOn(plan, local, cast);
            case Plan.Sort unused -> passOn(plan, local, cast);
            case Plan.Limit unused -> passOn(plan, local, cast);
            case Plan.Window unused -> passOn(plan, local, cast);
            default -> null;
        };
    }

    private Plan.@Nullable Branch carry(Plan.Values values, int position, Expression.Cast cast) {
        if (values.rows().stream().allMatch(row -> ClockReading.converted(row.get(position), cast.type()) == null)) {
            return null;
        }
        Column exact = newColumn(cast);
        return new Plan.Branch(
                new Plan.Values(
                        plus(values.output(), exact),
                        values.rows().stream()
                                .map(row -> plus(row, converted(row.get(position), cast)))
                                .toList()),
                List.of(exact));
    }

    private Plan.@Nullable Branch carry(Plan.Project project, Expression source, Expression.Cast cast) {
        Plan.Branch below = source instanceof Column column ? carry(project.input(), column, cast) : null;
        Expression value = below == null
                ? ClockReading.converted(source, cast.type())
                : below.columns().getFirst();
        if (value == null) {
            return null;
        }
        Column exact = newColumn(cast);
        return new Plan.Branch(
                new Plan.Project(
                        below == null ? project.input() : below.plan(),
                        plus(project.assignments(), new Plan.Assignment(exact, value))),
                List.of(exact));
    }

    private Plan.@Nullable Branch carry(Plan.Union union, int position, Expression.Cast cast) {
        List<Plan.Branch> branches = new ArrayList<>();
        boolean found = false;
        for (Plan.Branch branch : union.branches()) {
            Column local = branch.columns().get(position);
            Plan.Branch widened = carry(branch.plan(), local, cast);
            found |= widened != null;
            if (widened == null) {
                Column plain = newColumn(cast);
                widened = new Plan.Branch(
                        Plans.extend(branch.plan(), List.of(new Plan.Assignment(plain, converted(local, cast)))),
                        List.of(plain));
            }
            branches.add(new Plan.Branch(
                    widened.plan(), plus(branch.columns(), widened.columns().getFirst())));
        }
        Column exact = newColumn(cast);
        return found ? new Plan.Branch(new Plan.Union(plus(union.output(), exact), branches), List.of(exact)) : null;
    }

    /** For a node whose output has the columns of its inputs. */
    private Plan.@Nullable Branch passOn(Plan plan, Column local, Expression.Cast cast) {
        for (Plan input : Plans.inputs(plan)) {
            Plan.Branch widened = carry(input, local, cast);
            if (widened != null) {
                return new Plan.Branch(
                        Plans.mapInputs(plan, old -> old.outputSet().contains(local) ? widened.plan() : old),
                        widened.columns());
            }
        }
        return null;
    }

    private Column newColumn(Expression.Cast cast) {
        return ids.column("exact", cast.type());
    }

    private static Expression converted(Expression value, Expression.Cast cast) {
        return Objects.requireNonNullElseGet(
                ClockReading.converted(value, cast.type()),
                () -> new Expression.Cast(value, cast.type(), cast.lenient(), cast.zone()));
    }

    private static <T> List<T> plus(List<T> list, T last) {
        return Stream.concat(list.stream(), Stream.of(last)).toList();
    }
}
