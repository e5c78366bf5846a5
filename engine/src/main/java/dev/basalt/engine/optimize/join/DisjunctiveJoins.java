package dev.basalt.engine.optimize.join;

import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.optimize.estimate.Estimator;
import dev.basalt.engine.optimize.share.Rereads;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.JoinKey;
import dev.basalt.engine.plan.JoinKind;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plan.Join;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Splits a join on an OR of equalities, which would test every pair of rows, into one hash join for each. A pair that passes several of
 * them comes from the first only. Semi, anti and EXISTS joins get a mark for each, and an outer join is made of both.
 *
 * <pre>{@code Join(a OR b, l, r)   =>   Union(Join(a, l, r), Join(b AND a IS NOT TRUE, l, r))}</pre>
 */
public final class DisjunctiveJoins {
    private static final int MOST_ALTERNATIVES = 8;

    /**
     * A hash join takes about as long for a row as testing so many pairs does. So the smaller input must have this many rows for each
     * alternative. Set by {@code join_on_or} of {@code bench assorted}.
     */
    private static final int PAIRS_PER_ROW = 16;

    /** The same where the larger input must also be held in memory, which the nested loop does not do. */
    private static final int PAIRS_PER_HELD_ROW = 128;

    private final Join join;
    private final Ids ids;

    /** The position of the OR among the join's conditions. */
    private final int position;

    private final List<Expression> alternatives;

    private DisjunctiveJoins(Join join, int position, Ids ids) {
        this.join = join;
        this.ids = ids;
        this.position = position;
        this.alternatives = ((Expression.Or) join.conditions().get(position)).operands();
    }

    public static Plan apply(Plan plan, Ids ids) {
        Estimator estimator = new Estimator().knowing(plan);
        return Plans.rewriteUp(plan, node -> {
            if (!(node instanceof Join join) || !(isInnerOrOuter(join) || asksForAny(join))) {
                return node;
            }
            int position = findDisjunction(join);
            if (position < 0) {
                return node;
            }
            DisjunctiveJoins rule = new DisjunctiveJoins(join, position, ids);
            return rule.pays(estimator) ? rule.split() : node;
        });
    }

    private static boolean isInnerOrOuter(Join join) {
        return join.kind() == JoinKind.INNER
                || join.kind().canMirror()
                        && (join.kind().padsLeft() || join.kind().padsRight());
    }

    private static boolean asksForAny(Join join) {
        Plan.Mark mark = join.mark();
        return join.kind() == JoinKind.SEMI
                || join.kind() == JoinKind.ANTI
                || (mark != null && mark.test().equals(Expressions.TRUE));
    }

    /** An OR with a key in each operand, or -1. None of it may fail, since its parts will no longer guard each other. */
    private static int findDisjunction(Join join) {
        List<Expression> conditions = join.conditions();
        if (conditions.stream().noneMatch(Expression.Or.class::isInstance)
                || conditions.stream().anyMatch(Expressions::isVolatile)
                || !JoinKey.of(join).isEmpty()) {
            return -1;
        }
        Predicate<Expression> hasKey =
                operand -> !JoinKey.of(join.with(join.left(), join.right(), Expressions.conjuncts(operand)))
                        .isEmpty();
        return IntStream.range(0, conditions.size())
                .filter(index -> conditions.get(index) instanceof Expression.Or or
                        && or.operands().size() <= MOST_ALTERNATIVES
                        && !Expressions.canFail(or)
                        && or.operands().stream().allMatch(hasKey))
                .findFirst()
                .orElse(-1);
    }

    private boolean pays(Estimator estimator) {
        double left = estimator.rows(join.left());
        double right = estimator.rows(join.right());
        boolean holdsLarger = join.kind() == JoinKind.INNER
                ? !Rereads.isCheap(left > right ? join.left() : join.right())
                : right > left || !asksForAny(join);
        return Math.min(left, right) >= alternatives.size() * (holdsLarger ? PAIRS_PER_HELD_ROW : PAIRS_PER_ROW);
    }

    private Plan split() {
        return join.kind() == JoinKind.INNER ? union() : asksForAny(join) ? marks() : padded();
    }

    /** An outer join is its inner join, and an anti join for each side whose unmatched rows it keeps. */
    private Plan padded() {
        Rereads left = new Rereads(join.left(), ids);
        Rereads right = new Rereads(join.right(), ids);
        List<Plan.Branch> branches = new ArrayList<>(List.of(branch(JoinKind.INNER, left.another(), right.another())));
        if (join.kind().keepsUnmatchedLeft()) {
            branches.add(branch(JoinKind.ANTI, left.another(), right.another()));
        }
        if (join.kind().keepsUnmatchedRight()) {
            branches.add(branch(JoinKind.ANTI, right.another(), left.another()));
        }
        return left.around(right.around(new Plan.Union(join.output(), branches)));
    }

    /** The split join of two readings, with NULL for the columns that it lacks. */
    private Plan.Branch branch(JoinKind kind, Rereads.Reading probe, Rereads.Reading build) {
        Map<Column, Column> names = new HashMap<>(probe.columns());
        names.putAll(build.columns());
        Join part = new Join(
                kind,
                probe.plan(),
                build.plan(),
                Expressions.mapAll(join.conditions(), Expressions.substitution(names::get)));
        Set<Column> present = part.outputSet();
        List<Plan.Assignment> nulls = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        for (Column column : join.output()) {
            Column renamed = names.getOrDefault(column, column);
            columns.add(present.contains(renamed) ? renamed : ids.column(column.name(), column.type()));
            if (!present.contains(renamed)) {
                nulls.add(new Plan.Assignment(columns.getLast(), Expressions.nullOf(column.type())));
            }
        }
        return new Plan.Branch(Plans.extend(new DisjunctiveJoins(part, position, ids).split(), nulls), columns);
    }

    private Plan union() {
        Rereads left = new Rereads(join.left(), ids);
        Rereads right = new Rereads(join.right(), ids);
        List<Plan.Branch> branches = new ArrayList<>();
        List<Expression> notEarlier = new ArrayList<>();
        for (Expression alternative : alternatives) {
            Rereads.Reading probe = left.another();
            Rereads.Reading build = right.another();
            Map<Column, Column> names = new HashMap<>(probe.columns());
            names.putAll(build.columns());
            List<Expression> own = new ArrayList<>(Expressions.conjuncts(alternative));
            own.addAll(notEarlier);
            branches.add(new Plan.Branch(
                    new Join(JoinKind.INNER, probe.plan(), build.plan(), conditions(own, names)),
                    join.output().stream()
                            .map(column -> names.getOrDefault(column, column))
                            .toList()));
            notEarlier.add(new Expression.Comparison(Relation.DISTINCT, alternative, Expressions.TRUE));
        }
        return left.around(right.around(new Plan.Union(join.output(), branches)));
    }

    private Plan marks() {
        Rereads right = new Rereads(join.right(), ids);
        Plan marked = join.left();
        List<Expression> marks = new ArrayList<>();
        for (Expression alternative : alternatives) {
            Rereads.Reading build = right.another();
            Column found = ids.column("found", Type.BOOLEAN);
            marks.add(found);
            marked = Join.marking(
                    marked,
                    build.plan(),
                    conditions(Expressions.conjuncts(alternative), build.columns()),
                    new Plan.Mark(found, Expressions.TRUE));
        }
        Expression any = Expressions.or(marks);
        Plan.Mark mark = join.mark();
        Plan answered = mark != null
                ? Plans.extend(marked, List.of(new Plan.Assignment(mark.column(), any)))
                : new Plan.Filter(marked, join.kind() == JoinKind.SEMI ? any : new Expression.Not(any));
        return right.around(Plans.keep(answered, join.output()));
    }

    /** The join's conditions with others in the place of the OR, over renamed columns. */
    private List<Expression> conditions(List<Expression> instead, Map<Column, Column> names) {
        List<Expression> all = new ArrayList<>(join.conditions());
        all.remove(position);
        all.addAll(position, instead);
        return Expressions.mapAll(all, Expressions.substitution(names::get));
    }
}
