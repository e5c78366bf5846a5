package dev.basalt.engine.optimize.join;

import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.optimize.estimate.Estimator;
import dev.basalt.engine.optimize.share.Rereads;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.ColumnBounds;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.JoinKey;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plan.Join;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.type.Type;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Makes hash joins of a mark join that compares several columns, as {@code (a, b) IN (...)} does, or one column within large groups. Such
 * a join would test every pair, since a NULL on either side makes the answer unknown. One join finds the equal rows. Others find the rows that
 * are equal but for NULLs.
 *
 * <pre>{@code Mark(a = x AND b = y, l, r)   =>   found OR (NULL AND maybe), where found := Mark(on a = x, b = y) and maybe := Mark(...) OR ...}</pre>
 */
public final class NullAwareJoins {
    /** Up to so many keys, each set of them that may hold the NULLs gets a hash join. With more, the rows that have a NULL are tested against all. */
    private static final int MOST_KEYS_BY_SET = 3;

    /** A hash join takes about as long for a row as testing so many pairs does. */
    private static final int PAIRS_PER_ROW = 16;

    private final Ids ids;
    private final List<Expression> conditions;
    private final List<Column> leftKeys = new ArrayList<>();
    private final List<Column> rightKeys = new ArrayList<>();
    private final Rereads right;
    private Plan marked;

    private NullAwareJoins(Join join, List<JoinKey> keys, Ids ids) {
        this.ids = ids;
        this.conditions = join.conditions();
        this.marked = withColumns(join.left(), keys.stream().map(JoinKey::left).toList(), leftKeys);
        this.right = new Rereads(
                withColumns(join.right(), keys.stream().map(JoinKey::right).toList(), rightKeys), ids);
    }

    public static Plan apply(Plan plan, Ids ids) {
        Estimator estimator = new Estimator().knowing(plan);
        return Plans.rewriteUp(
                plan,
                node -> node instanceof Join join && join.mark() != null
                        ? rewrite(join, join.mark(), estimator, ids)
                        : node);
    }

    private static Plan rewrite(Join join, Plan.Mark mark, Estimator estimator, Ids ids) {
        List<Expression> tests = Expressions.conjuncts(mark.test());
        List<JoinKey> keys = tests.stream()
                .flatMap(test ->
                        JoinKey.of(test, join.left().outputSet(), join.right().outputSet()).stream())
                .toList();
        // A hash join handles one key without conditions by itself. A condition may guard a key that can fail.
        if (keys.size() < (join.conditions().isEmpty() ? 2 : 1)
                || keys.size() < tests.size()
                || join.conditions().stream().anyMatch(Expressions::isVolatile)
                || (!join.conditions().isEmpty() && Expressions.canFail(mark.test()))) {
            return join;
        }
        List<Expression> conditions = new ArrayList<>(join.conditions());
        List<JoinKey> nullable = new ArrayList<>();
        for (JoinKey key : keys) {
            if (key.nullMatches()
                    || (ColumnBounds.isNeverNull(join.left(), key.left())
                            && ColumnBounds.isNeverNull(join.right(), key.right()))) {
                conditions.add(key.condition());
            } else {
                nullable.add(key);
            }
        }
        Join narrowed = Join.marking(
                join.left(),
                join.right(),
                conditions,
                new Plan.Mark(
                        mark.column(),
                        Expressions.and(nullable.stream()
                                .<Expression>map(JoinKey::condition)
                                .toList())));
        if (nullable.isEmpty()
                || nullable.stream().anyMatch(key -> key.left().type().isNested())
                || !pays(narrowed, estimator)) {
            return narrowed;
        }
        return Plans.keep(new NullAwareJoins(narrowed, nullable, ids).answer(mark.column()), join.output());
    }

    /** Whether a left row would meet many right ones. In doubt it does, since that mistake costs far less than the other. */
    private static boolean pays(Join join, Estimator estimator) {
        List<Expression> keys =
                JoinKey.of(join).stream().map(JoinKey::right).distinct().toList();
        if (keys.isEmpty() || !keys.stream().allMatch(Column.class::isInstance)) {
            return true;
        }
        Plan groups = new Plan.Aggregate(
                join.right(), keys.stream().map(Column.class::cast).toList(), List.of());
        return estimator.rows(join.right()) > PAIRS_PER_ROW * estimator.rows(groups);
    }

    private Plan answer(Column mark) {
        Rereads.Reading all = right.another();
        List<Expression> equal = new ArrayList<>();
        for (int key = 0; key < leftKeys.size(); key++) {
            equal.add(equality(key, all));
        }
        Expression found = mark(all.plan(), all, equal);
        List<Expression> maybe = leftKeys.size() <= MOST_KEYS_BY_SET
                ? IntStream.range(1, 1 << leftKeys.size())
                        .mapToObj(this::markNullsIn)
                        .toList()
                : List.of(markNullsOnLeft(), markNullsOnRight());
        Expression unknown = Expressions.and(List.of(Expressions.or(maybe), Expressions.nullOf(Type.BOOLEAN)));
        return right.around(Plans.extend(
                marked, List.of(new Plan.Assignment(mark, Expressions.or(List.of(found, unknown))))));
    }

    /** The keys with a bit in {@code set} are NULL on one side or the other, and the rest are equal. A left row meets only a few distinct right ones. */
    private Expression markNullsIn(int set) {
        Rereads.Reading reading = right.another();
        Set<Column> kept = new LinkedHashSet<>(Expressions.columns(renamed(reading)));
        kept.retainAll(reading.plan().outputSet());
        List<Plan.Assignment> flags = new ArrayList<>();
        List<Expression> tests = new ArrayList<>();
        for (int key = 0; key < leftKeys.size(); key++) {
            Column column = reading.of(rightKeys.get(key));
            if ((set >> key & 1) == 0) {
                tests.add(equality(key, reading));
                kept.add(column);
                continue;
            }
            Column flag = ids.column("is_null", Type.BOOLEAN);
            flags.add(new Plan.Assignment(flag, new Expression.IsNull(column)));
            tests.add(Expressions.or(List.of(new Expression.IsNull(leftKeys.get(key)), flag)));
            kept.add(flag);
        }
        return mark(
                new Plan.Aggregate(Plans.extend(reading.plan(), flags), List.copyOf(kept), List.of()), reading, tests);
    }

    /** The flag is a key that only the left rows with a NULL have, so the others meet no right row. */
    private Expression markNullsOnLeft() {
        Rereads.Reading reading = right.another();
        Column flag = ids.column("wanted", Type.BOOLEAN);
        return mark(
                Plans.extend(reading.plan(), List.of(new Plan.Assignment(flag, Expressions.TRUE))),
                reading,
                List.of(new Expression.Comparison(Relation.EQUAL, anyNull(leftKeys), flag), notUnequal(reading)));
    }

    private Expression markNullsOnRight() {
        Rereads.Reading reading = right.another();
        return mark(
                new Plan.Filter(
                        reading.plan(),
                        anyNull(rightKeys.stream().map(reading::of).toList())),
                reading,
                List.of(notUnequal(reading)));
    }

    /** Adds a join on the original conditions and further ones, and gives its mark. */
    private Expression mark(Plan build, Rereads.Reading reading, List<Expression> further) {
        Column found = ids.column("found", Type.BOOLEAN);
        marked = Join.marking(
                marked,
                build,
                Stream.concat(renamed(reading).stream(), further.stream()).toList(),
                new Plan.Mark(found, Expressions.TRUE));
        return found;
    }

    private List<Expression> renamed(Rereads.Reading reading) {
        return Expressions.mapAll(conditions, Expressions.substitution(reading.columns()::get));
    }

    private Expression equality(int key, Rereads.Reading reading) {
        return new Expression.Comparison(Relation.EQUAL, leftKeys.get(key), reading.of(rightKeys.get(key)));
    }

    private Expression notUnequal(Rereads.Reading reading) {
        return new Expression.Comparison(
                Relation.DISTINCT,
                Expressions.and(IntStream.range(0, leftKeys.size())
                        .mapToObj(key -> equality(key, reading))
                        .toList()),
                Expressions.FALSE);
    }

    private static Expression anyNull(List<Column> columns) {
        return Expressions.or(
                columns.stream().<Expression>map(Expression.IsNull::new).toList());
    }

    /** Computes the keys that are not columns yet, and lists all as columns. */
    private Plan withColumns(Plan input, List<Expression> keys, List<Column> into) {
        List<Plan.Assignment> computed = new ArrayList<>();
        for (Expression key : keys) {
            into.add(key instanceof Column column ? column : ids.column("key", key.type()));
            if (!(key instanceof Column)) {
                computed.add(new Plan.Assignment(into.getLast(), key));
            }
        }
        return Plans.extend(input, computed);
    }
}
