package dev.basalt.engine.optimize.filter;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.ColumnBounds;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expression.Comparison;
import dev.basalt.engine.plan.Expression.Constant;
import dev.basalt.engine.plan.Expression.Not;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Guards;
import dev.basalt.engine.plan.JoinKey;
import dev.basalt.engine.plan.JoinKind;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plan.Join;
import dev.basalt.engine.plan.Plans;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * {@link FilterPushdown} at a join. The conditions above it may first make it simpler: a mark join becomes a semi or anti join,
 * and an outer join becomes an inner one if they reject its NULL-padded rows. Then they, and the join's own conditions, are
 * pushed to the sides that allow it. Conditions that they imply for the other side are pushed there too.
 */
final class JoinPushdown {
    /** More conditions than this are not handed down a chain of joins one join at a time, which takes quadratic time. */
    private static final int FEW_CONDITIONS = 16;

    private final Join join;
    private final JoinKind kind;
    private final Set<Column> left;
    private final Set<Column> right;
    private final Set<Expression> toLeft = new LinkedHashSet<>();
    private final Set<Expression> toRight = new LinkedHashSet<>();
    private final Set<Expression> own = new LinkedHashSet<>();
    private final List<Expression> above = new ArrayList<>();

    private JoinPushdown(Join join, List<Expression> conditions) {
        this.join = join;
        left = join.left().outputSet();
        right = join.right().outputSet();
        kind = simplestKind(join, conditions);
    }

    static Plan push(Join join, List<Expression> conditions) {
        Plan.Mark mark = join.mark();
        if (mark != null
                && (conditions.contains(mark.column())
                        || (conditions.contains(new Not(mark.column())) && isNeverNull(join, mark)))) {
            return withoutMark(join, mark, conditions);
        }
        if (join.kind() == JoinKind.INNER
                && conditions.size() > FEW_CONDITIONS
                && conditions.stream().anyMatch(JoinPushdown::comparesColumns)) {
            return push(
                    withComparisons(join, conditions),
                    conditions.stream()
                            .filter(condition -> !comparesColumns(condition))
                            .toList());
        }
        Join simpler = withOneRow(join, conditions);
        return new JoinPushdown(simpler, conditions).distribute(conditions);
    }

    private static boolean comparesColumns(Expression condition) {
        return condition instanceof Comparison comparison
                && comparison.left() instanceof Column
                && comparison.right() instanceof Column;
    }

    /** Gives each comparison of two columns to the lowest join that has both, in the chain of inner joins on the left. */
    private static Join withComparisons(Join top, List<Expression> conditions) {
        List<Join> chain = new ArrayList<>();
        List<List<Expression>> placed = new ArrayList<>();
        for (Plan node = top; node instanceof Join join && join.kind() == JoinKind.INNER; node = join.left()) {
            chain.add(join);
            placed.add(new ArrayList<>(join.conditions()));
        }
        for (Expression condition : conditions) {
            if (comparesColumns(condition)) {
                Set<Column> columns = Expressions.columns(condition);
                int lowest = 0;
                for (int step = Integer.highestOneBit(chain.size()); step > 0; step /= 2) {
                    if (lowest + step < chain.size()
                            && chain.get(lowest + step).outputSet().containsAll(columns)) {
                        lowest += step;
                    }
                }
                placed.get(lowest).add(condition);
            }
        }
        Plan result = chain.getLast().left();
        for (int level = chain.size() - 1; level >= 0; level--) {
            result = chain.get(level).with(result, chain.get(level).right(), List.copyOf(placed.get(level)));
        }
        return (Join) result;
    }

    private Plan distribute(List<Expression> conditions) {
        Expressions.conjuncts(Expressions.and(join.conditions())).forEach(this::placeOwn);
        conditions.forEach(this::placeIncoming);
        for (Expression condition : List.copyOf(own)) {
            TaskContext.checkpoint();
            JoinKey.of(condition, left, right).ifPresent(this::carryAcross);
            deriveFromOr(condition instanceof Expression.Prefilter filter ? filter.condition() : condition);
        }
        Plan joined = new Join(
                kind,
                FilterPushdown.push(join.left(), List.copyOf(toLeft)),
                FilterPushdown.push(join.right(), List.copyOf(toRight)),
                List.copyOf(own),
                join.mark(),
                join.filters());
        return Plans.filter(joined, above);
    }

    /** Pushes down one of the join's own conditions, but never into a side whose unmatched rows the join keeps. */
    private void placeOwn(Expression condition) {
        Set<Column> columns = Expressions.columns(condition);
        if (Expressions.isVolatile(condition)) {
            own.add(condition);
        } else if (right.containsAll(columns) && !kind.keepsUnmatchedRight()) {
            if (!descend(condition, join.right(), toRight, true)) {
                own.add(condition);
            }
        } else if (left.containsAll(columns) && !kind.keepsUnmatchedLeft()) {
            if (!descend(condition, join.left(), toLeft, true)) {
                own.add(condition);
            }
        } else {
            own.add(condition);
        }
    }

    private void placeIncoming(Expression condition) {
        Set<Column> columns = Expressions.columns(condition);
        boolean moved = false;
        if (left.containsAll(columns) && kind.outputsLeft() && !kind.padsLeft()) {
            boolean keepsAll = kind.keepsUnmatchedLeft() && kind != JoinKind.ANTI;
            moved = descend(condition, join.left(), toLeft, !keepsAll || !above.isEmpty());
        } else if (right.containsAll(columns) && kind.outputsRight() && !kind.padsRight()) {
            moved = descend(condition, join.right(), toRight, kind != JoinKind.RIGHT || !above.isEmpty());
        }
        if (!moved) {
            (canBeOwn(condition) ? own : above).add(condition);
        }
    }

    /**
     * Pushes the condition to a side, or only its prefilter if it must stay above its {@link Guards}. Returns true if the
     * condition itself was pushed.
     */
    private static boolean descend(Expression condition, Plan side, Set<Expression> toSide, boolean guarded) {
        boolean waits = guarded && Guards.mustWait(condition, side);
        toSide.add(waits ? new Expression.Prefilter(condition) : condition);
        return !waits;
    }

    /**
     * Whether a condition from above may become one of the join's own. One that can fail needs care: a key is computed for all
     * rows of its side, while any other condition sees only the pairs that pass the conditions before it.
     */
    private boolean canBeOwn(Expression condition) {
        return kind == JoinKind.INNER
                && (!Expressions.canFail(condition)
                        || Guards.isJoinCondition(join, condition)
                        || (above.isEmpty()
                                && JoinKey.of(condition, left, right).isEmpty()));
    }

    /** With {@code a = b}, a comparison of {@code a} with constants holds for {@code b} too. */
    private void carryAcross(JoinKey key) {
        if (key.left() instanceof Column leftKey && key.right() instanceof Column rightKey) {
            List<Expression> fromLeft = restated(toLeft, leftKey, rightKey);
            if (!kind.keepsUnmatchedLeft()) {
                toLeft.addAll(restated(toRight, rightKey, leftKey));
            }
            if (!kind.keepsUnmatchedRight()) {
                toRight.addAll(fromLeft);
            }
        }
    }

    /** {@code (a = 1 AND b = 2) OR (a = 3 AND b = 4)} implies {@code a IN (1, 3)} of the side that has {@code a}. */
    private void deriveFromOr(Expression condition) {
        if (condition instanceof Expression.Or or) {
            if (!kind.keepsUnmatchedLeft()) {
                impliedFor(or, left).ifPresent(toLeft::addAll);
            }
            if (!kind.keepsUnmatchedRight()) {
                impliedFor(or, right).ifPresent(toRight::addAll);
            }
        }
    }

    private JoinKind simplestKind(Join join, List<Expression> conditions) {
        if (!join.kind().padsLeft() && !join.kind().padsRight()) {
            return join.kind();
        }
        boolean keepsLeftPadding =
                conditions.stream().noneMatch(condition -> Expressions.rejectsNulls(condition, left));
        boolean keepsRightPadding =
                conditions.stream().noneMatch(condition -> Expressions.rejectsNulls(condition, right));
        return switch (join.kind()) {
            case SINGLE -> {
                if (!isOneRow(join.right())) {
                    yield JoinKind.SINGLE;
                }
                yield join.conditions().isEmpty() || !keepsRightPadding ? JoinKind.INNER : JoinKind.LEFT;
            }
            case LEFT -> keepsRightPadding ? JoinKind.LEFT : JoinKind.INNER;
            case RIGHT -> keepsLeftPadding ? JoinKind.RIGHT : JoinKind.INNER;
            case FULL -> {
                if (keepsLeftPadding) {
                    yield keepsRightPadding ? JoinKind.FULL : JoinKind.RIGHT;
                }
                yield keepsRightPadding ? JoinKind.LEFT : JoinKind.INNER;
            }
            default -> join.kind();
        };
    }

    private static Plan withoutMark(Join join, Plan.Mark mark, List<Expression> conditions) {
        boolean wanted = conditions.contains(mark.column());
        List<Expression> pairConditions = new ArrayList<>(join.conditions());
        pairConditions.addAll(Expressions.conjuncts(mark.test()));
        Plan filtering = new Join(wanted ? JoinKind.SEMI : JoinKind.ANTI, join.left(), join.right(), pairConditions);
        Expression settled = wanted ? mark.column() : new Not(mark.column());
        Plan.Assignment known = new Plan.Assignment(mark.column(), wanted ? Expressions.TRUE : Expressions.FALSE);
        return FilterPushdown.push(
                Plans.extend(filtering, List.of(known)),
                conditions.stream()
                        .filter(condition -> !condition.equals(settled))
                        .toList());
    }

    /** NOT IN is an anti join only if no comparison can be NULL. */
    private static boolean isNeverNull(Join join, Plan.Mark mark) {
        Plan pairs = new Join(JoinKind.INNER, join.left(), join.right(), List.of());
        return Expressions.conjuncts(mark.test()).stream()
                .allMatch(test -> test instanceof Comparison comparison
                        && Expressions.children(comparison).stream()
                                .allMatch(side -> ColumnBounds.isNeverNull(pairs, side)));
    }

    /** An uncorrelated scalar subquery in a condition is joined to one empty row, and is then a table that joins like any other. */
    private static Join withOneRow(Join join, List<Expression> conditions) {
        if (join.kind() != JoinKind.SINGLE
                || !join.conditions().isEmpty()
                || Collections.disjoint(
                        Expressions.columns(conditions), join.right().output())
                || isOneRow(join.left())
                || isOneRow(join.right())) {
            return join;
        }
        return new Join(
                JoinKind.INNER, join.left(), join.with(Plan.Values.oneRow(), join.right(), List.of()), List.of());
    }

    private static boolean isOneRow(Plan plan) {
        return switch (plan) {
            case Join join -> join.kind() == JoinKind.SINGLE && isOneRow(join.left());
            case Plan.Project project -> isOneRow(project.input());
            case Plan.Aggregate aggregate -> aggregate.keys().isEmpty();
            case Plan.Values values -> values.rows().size() == 1;
            default -> false;
        };
    }

    private static List<Expression> restated(Set<Expression> conditions, Column from, Column to) {
        return conditions.stream()
                .filter(condition -> switch (condition) {
                    case Comparison comparison ->
                        comparison.left().equals(from) && comparison.right() instanceof Constant;
                    case Expression.InList list -> list.input().equals(from);
                    default -> false;
                })
                .map(condition -> Expressions.substitute(condition, Map.of(from, to)))
                .toList();
    }

    private static Optional<List<Expression>> impliedFor(Expression.Or or, Set<Column> side) {
        List<Expression> alternatives = new ArrayList<>();
        for (Expression operand : or.operands()) {
            List<Expression> parts = Expressions.conjuncts(operand).stream()
                    .filter(part -> side.containsAll(Expressions.columns(part))
                            && !Expressions.canFail(part)
                            && !Expressions.isVolatile(part))
                    .toList();
            if (parts.isEmpty()) {
                return Optional.empty();
            }
            alternatives.add(Expressions.and(parts));
        }
        return Optional.of(Expressions.conjuncts(ConstantFolding.simplify(Expressions.or(alternatives))));
    }
}
