package dev.basalt.engine.optimize.joinorder;

import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.optimize.estimate.Estimate;
import dev.basalt.engine.optimize.estimate.Estimator;
import dev.basalt.engine.optimize.estimate.JoinSize;
import dev.basalt.engine.optimize.estimate.Selectivity;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Guards;
import dev.basalt.engine.plan.JoinKey;
import dev.basalt.engine.plan.JoinKind;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plan.Join;
import dev.basalt.engine.plan.Plans;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A tree of joins taken apart into relations and conditions, with sets of relations as bits. Columns that are equal form
 * classes, so any two of them can be joined directly. The right side of a left, semi or anti join is an <em>attached</em>
 * relation: it keeps its own join, which may be made as soon as the relations that its conditions read are there.
 *
 * <p>A condition that can fail waits for its {@link Guards}: the relations that were joined to its own before it.
 */
final class JoinGraph {
    static final int MAX_RELATIONS = Long.SIZE - 1;

    private final Estimator estimator;
    private final List<Plan> relations = new ArrayList<>();
    private final Map<Column, Long> owners = new HashMap<>();
    private final Map<Long, Attachment> attachments = new HashMap<>();
    private final List<Condition> conditions = new ArrayList<>();
    private final Set<EqualColumns> classes = new LinkedHashSet<>();
    private final Map<Column, EqualColumns> classOf = new HashMap<>();
    /** The sets of relations that the conditions collected so far connect. They are disjoint. */
    private final List<Long> components = new ArrayList<>();

    /** The sets that are joined before any other relation is added, since they guard a key. Two are nested or disjoint. */
    private final List<Long> joinedFirst = new ArrayList<>();

    private long attached;
    private int equalities;

    private record Attachment(Join join, long needs) {}

    /** One that {@code waits} must not become a key, which is computed before its join has removed any row. */
    private record Condition(Expression expression, long needs, boolean waits) {}

    private record EqualColumns(int age, List<Column> columns, long relations) {}

    /** {@code reorder} is applied to each relation. */
    JoinGraph(Plan root, UnaryOperator<Plan> reorder, Estimator estimator) {
        this.estimator = estimator;
        List<Condition> found = new ArrayList<>();
        collect(root, reorder, found);
        for (Condition condition : found) {
            long needs = condition.needs;
            if (condition.expression instanceof Expression.Comparison(Relation relation, Column one, Column other)
                    && relation == Relation.EQUAL
                    && Long.bitCount(needs) == 2
                    && (needs & attached) == 0) {
                addEquality(one, other);
            } else {
                conditions.add(needs == 0 ? new Condition(condition.expression, 1, condition.waits) : condition);
            }
        }
    }

    /** Whether the node is part of a graph, rather than one of its relations. */
    static boolean absorbs(Plan plan) {
        boolean movable = switch (plan) {
            case Join join ->
                switch (join.kind()) {
                    case INNER, LEFT, SEMI, ANTI -> true;
                    default -> false;
                };
            case Plan.Filter filter -> absorbs(filter.input());
            default -> false;
        };
        return movable && Plans.expressions(plan).stream().noneMatch(Expressions::isVolatile);
    }

    /** {@code counts} keeps what is known, since each join of a graph that is too large is asked about in turn. */
    static int relationCount(Plan plan, IdentityHashMap<Plan, Integer> counts) {
        Integer count = counts.get(plan);
        if (count == null) {
            if (!absorbs(plan)) {
                count = 1;
            } else if (plan instanceof Join join) {
                count = relationCount(join.left(), counts)
                        + (join.kind() == JoinKind.INNER ? relationCount(join.right(), counts) : 1);
            } else {
                count = relationCount(((Plan.Filter) plan).input(), counts);
            }
            counts.put(plan, count);
        }
        return count;
    }

    int size() {
        return relations.size();
    }

    JoinTree leaf(int relation) {
        long bit = 1L << relation;
        List<Expression> own = new ArrayList<>();
        if (!isAttached(bit)) {
            conditions.stream()
                    .filter(condition -> condition.needs == bit)
                    .forEach(condition -> own.add(condition.expression));
            for (EqualColumns equal : classes) {
                List<Column> members = membersIn(equal, bit);
                members.stream().skip(1).forEach(member -> own.add(Expressions.equal(members.getFirst(), member)));
            }
        }
        Plan plan = Plans.filter(relations.get(relation), own);
        return new JoinTree(bit, plan, estimator.of(plan), 0);
    }

    /** Whether the two may be joined at all, if only as a cross product. */
    boolean allows(JoinTree one, JoinTree other) {
        long both = one.relations() | other.relations();
        for (long set : joinedFirst) {
            long shared = set & both;
            if (shared != 0 && shared != set && shared != both) {
                return false;
            }
        }
        return canAttach(one.relations(), other.relations()) && canAttach(other.relations(), one.relations());
    }

    /** Whether the two may be joined, and on some condition. */
    boolean connects(JoinTree one, JoinTree other) {
        long left = one.relations();
        long right = other.relations();
        if (!allows(one, other)) {
            return false;
        }
        if (isAttached(left) || isAttached(right)) {
            return true;
        }
        for (EqualColumns equal : classes) {
            if ((equal.relations & left) != 0 && (equal.relations & right) != 0) {
                return true;
            }
        }
        for (Condition condition : conditions) {
            if (becomesReady(condition, left, right)) {
                return true;
            }
        }
        return false;
    }

    /** Joins two trees that {@link #allows} it. {@code known} is the estimate for their relations, if there is one. */
    JoinTree join(JoinTree one, JoinTree other, @Nullable Estimate known) {
        if (isAttached(one.relations())) {
            return join(other, one, known);
        }
        List<Expression> ready = new ArrayList<>();
        for (EqualColumns equal : classes) {
            if ((equal.relations & one.relations()) != 0 && (equal.relations & other.relations()) != 0) {
                ready.add(Expressions.equal(
                        JoinSize.mostTelling(membersIn(equal, one.relations()), one.estimate()),
                        JoinSize.mostTelling(membersIn(equal, other.relations()), other.estimate())));
            }
        }
        Attachment attachment = attachments.get(other.relations());
        List<Expression> after = new ArrayList<>();
        for (Condition condition : conditions) {
            if (becomesReady(condition, one.relations(), other.relations())) {
                boolean follows = attachment != null
                        || (condition.waits && (!after.isEmpty() || isKey(condition.expression, one, other)));
                (follows ? after : ready).add(condition.expression);
            }
        }
        Join join = attachment == null
                ? new Join(JoinKind.INNER, one.plan(), other.plan(), ready)
                : attachment.join.with(one.plan(), other.plan(), attachment.join.conditions());
        Estimate estimate = known != null
                ? known
                : Selectivity.filter(
                        JoinSize.of(
                                join.kind(),
                                one.estimate(),
                                other.estimate(),
                                estimator.withoutRechecks(join.conditions())),
                        estimator.withoutRechecks(after));
        return new JoinTree(
                one.relations() | other.relations(),
                Plans.filter(join, after),
                estimate,
                JoinTree.cost(one, other, estimate.rows()));
    }

    private void collect(Plan plan, UnaryOperator<Plan> reorder, List<Condition> found) {
        long first = 1L << relations.size();
        if (!absorbs(plan)) {
            addRelation(reorder.apply(plan));
        } else if (plan instanceof Plan.Filter filter) {
            collect(filter.input(), reorder, found);
            addConditions(Expressions.conjuncts(filter.condition()), List.of(), relationsFrom(first), found);
        } else if (plan instanceof Join join) {

            collect(join.left(), reorder, found);
            if (join.kind() == JoinKind.INNER) {
                collect(join.right(), reorder, found);
                List<Expression> own = Expressions.conjuncts(Expressions.and(join.conditions()));
                List<Expression> pairing = own.stream()
                        .filter(condition -> Expressions.canFail(condition) && Guards.comparesSides(join, condition))
                        .toList();
                pairing.forEach(this::joinGuardsFirst);
                addConditions(own, pairing, relationsFrom(first), found);
            } else {
                long bit = addRelation(reorder.apply(join.right()));
                long read = relationsOf(Expressions.columns(join.conditions())) & ~bit;
                long needs = read == 0 ? first : read;
                join.conditions().forEach(this::joinGuardsFirst);
                attachments.put(bit, new Attachment(join, needs));
                attached |= bit;
                connect(needs | bit);
            }
        }
    }

    /** Adds the conditions of a node over the relations {@code inputs}. Those in {@code pairing} can fail, but stay free to be a join's keys or bounds. */
    private void addConditions(List<Expression> all, List<Expression> pairing, long inputs, List<Condition> found) {
        all.forEach(condition -> connect(relationsOf(Expressions.columns(condition))));
        for (Expression condition : all) {
            long read = relationsOf(Expressions.columns(condition));
            boolean guarded = Expressions.canFail(condition) && !pairing.contains(condition);
            // Even a cross product removes rows, if its other side is empty. A condition that joins relations still
            // does not wait for cross products.
            long needs = !guarded ? read : Long.bitCount(read) == 1 ? inputs : componentOf(read);
            found.add(new Condition(condition, needs, guarded));
        }
    }

    /** The relations collected so far, from this one on. */
    private long relationsFrom(long first) {
        return (1L << relations.size()) - first;
    }

    private void joinGuardsFirst(Expression condition) {
        for (Expression operand :
                condition instanceof Expression.Comparison ? Expressions.children(condition) : List.of(condition)) {
            if (!Guards.failsOnlyByOverflow(operand)) {
                long read = relationsOf(Expressions.columns(operand));
                components.stream().filter(component -> (component & read) != 0).forEach(joinedFirst::add);
            }
        }
    }

    private void connect(long set) {
        long merged = componentOf(set);
        components.removeIf(component -> (component & merged) != 0);
        components.add(merged);
    }

    private long componentOf(long set) {
        return components.stream().filter(component -> (component & set) != 0).reduce(set, (one, other) -> one | other);
    }

    private long addRelation(Plan plan) {
        long bit = 1L << relations.size();
        relations.add(plan);
        plan.output().forEach(column -> owners.put(column, bit));
        return bit;
    }

    private void addEquality(Column one, Column other) {
        List<Column> merged = new ArrayList<>(List.of(one, other));
        Stream.of(classOf.get(one), classOf.get(other))
                .filter(Objects::nonNull)
                .distinct()
                .sorted(Comparator.comparingInt(EqualColumns::age))
                .forEach(equal -> {
                    merged.addAll(equal.columns);
                    classes.remove(equal);
                });
        EqualColumns equal =
                new EqualColumns(equalities++, merged.stream().distinct().toList(), relationsOf(merged));
        classes.add(equal);
        equal.columns.forEach(column -> classOf.put(column, equal));
    }

    /**
     * Whether this join is the first at which the condition can be applied. A condition on an attached relation must see its NULL
     * padding, and so comes only after that relation's own join.
     */
    private boolean becomesReady(Condition condition, long left, long right) {
        return (condition.needs & ~(left | right)) == 0 && !isApplied(condition, left) && !isApplied(condition, right);
    }

    private boolean isApplied(Condition condition, long set) {
        return (condition.needs & ~set) == 0 && !isAttached(set);
    }

    private boolean canAttach(long set, long to) {
        Attachment attachment = attachments.get(set);
        return attachment == null || (!isAttached(to) && (attachment.needs & ~to) == 0);
    }

    /** Whether the set is one attached relation by itself. */
    private boolean isAttached(long set) {
        return (set & attached) != 0 && Long.bitCount(set) == 1;
    }

    private List<Column> membersIn(EqualColumns equal, long set) {
        return equal.columns.stream()
                .filter(column -> (owners.getOrDefault(column, 0L) & set) != 0)
                .toList();
    }

    private long relationsOf(Collection<Column> columns) {
        return columns.stream()
                .mapToLong(column -> owners.getOrDefault(column, 0L))
                .reduce(0, (one, other) -> one | other);
    }

    /** A key is computed for all rows of its side, and not only for the pairs that the other conditions leave. */
    private static boolean isKey(Expression condition, JoinTree one, JoinTree other) {
        return JoinKey.of(condition, one.plan().outputSet(), other.plan().outputSet())
                .isPresent();
    }
}
