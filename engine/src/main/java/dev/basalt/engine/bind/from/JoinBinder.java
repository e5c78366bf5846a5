package dev.basalt.engine.bind.from;

import dev.basalt.engine.bind.Unsupported;
import dev.basalt.engine.bind.expression.ComparisonBinder;
import dev.basalt.engine.bind.expression.Operand;
import dev.basalt.engine.bind.scope.BoundFrom;
import dev.basalt.engine.bind.scope.Clause;
import dev.basalt.engine.bind.scope.Environment;
import dev.basalt.engine.bind.scope.NameIndex;
import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.bind.scope.Scope;
import dev.basalt.engine.bind.scope.SelectContext;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.error.NameSuggestions;
import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expression.Coalesce;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.JoinKind;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plan.Assignment;
import dev.basalt.engine.plan.Plan.Join;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.TableRef;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Binds a join of a FROM clause. Its right side may read the columns of its left, with or without LATERAL. */
final class JoinBinder {
    private final JoinKind kind;
    private final boolean asOf;
    private final BoundFrom left;
    private final BoundFrom right;
    private final Environment environment;

    private JoinBinder(JoinKind kind, boolean asOf, BoundFrom left, BoundFrom right, Environment environment) {
        this.kind = kind;
        this.asOf = asOf;
        this.left = left;
        this.right = right;
        this.environment = environment;
    }

    static BoundFrom bind(TableRef.Join join, Environment environment) {

        JoinKind kind = switch (join.kind()) {
            case CROSS, INNER -> JoinKind.INNER;
            case LEFT -> JoinKind.LEFT;
            case RIGHT -> JoinKind.RIGHT;
            case FULL, POSITIONAL -> JoinKind.FULL;
            case SEMI -> JoinKind.SEMI;
            case ANTI -> JoinKind.ANTI;
        };
        BoundFrom left = FromBinder.bind(join.left(), environment);
        Environment lateral =
                new SelectContext(environment, left.scope()).binder(Clause.FROM).inside();
        BoundFrom right = FromBinder.bind(join.right(), lateral);
        if (kind.keepsUnmatchedRight()
                && !Collections.disjoint(
                        Plans.outerColumns(right.plan()), left.plan().output())) {
            throw ErrorCode.BINDING.error("the right side of a " + kind + " join cannot refer to its left side");
        }
        if (join.kind() == TableRef.JoinKind.POSITIONAL) {
            return new BoundFrom(
                    OrderedJoins.positional(left.plan(), right.plan(), environment.ids()),
                    left.scope().plus(right.scope()));
        }
        JoinBinder binder = new JoinBinder(kind, join.asOf(), left, right, environment);
        if (join.on() != null) {
            return binder.on(join.on());
        }
        return binder.using(join.natural() ? binder.commonNames() : join.using());
    }

    private BoundFrom on(Expr on) {
        Scope both = left.scope().plus(right.scope());
        SelectContext block = new SelectContext(environment, both);
        Expression condition = block.binder(Clause.ON).condition(on);
        if (asOf && block.deferred().isNeededBy(condition)) {
            throw Unsupported.of("a subquery in the condition of an ASOF join", on.position());
        }
        Plan plan = block.deferred().isNeededBy(condition)
                ? SubqueryJoins.join(kind, left.plan(), right.plan(), condition, block.deferred(), on.position())
                : join(Expressions.conjuncts(condition));
        return new BoundFrom(plan, kind.outputsRight() ? both : left.scope());
    }

    private Plan join(List<Expression> conditions) {
        Join join = new Join(kind, left.plan(), right.plan(), conditions);
        return asOf ? OrderedJoins.asOf(join, environment.ids()) : join;
    }

    private List<String> commonNames() {
        NameIndex<String> others = NameIndex.of(right.scope().names(List.of()));
        List<String> names = left.scope().names(List.of()).stream()
                .filter(name -> others.indexOf(name) >= 0)
                .toList();
        if (names.isEmpty()) {
            throw ErrorCode.BINDING.error("the sides of this NATURAL join have no column name in common");
        }
        return names;
    }

    /** Each name's two columns become one, in the place of the left. Without names this is a cross join. */
    private BoundFrom using(List<String> names) {
        IdentityHashMap<Scope.Entry, Column> mergedInto = new IdentityHashMap<>();
        Set<Scope.Entry> seconds = Collections.newSetFromMap(new IdentityHashMap<>());
        List<Expression> conditions = new ArrayList<>();
        List<Assignment> coalesced = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (String name : names) {
            if (!seen.add(Names.key(name))) {
                continue;
            }
            Scope.Entry first = require(name, left.scope(), "left");
            Scope.Entry second = require(name, right.scope(), "right");
            List<Operand> pair = List.of(Operand.of(first.column()), Operand.of(second.column()));
            Relation relation = asOf && name.equals(names.getLast()) ? Relation.GREATER_OR_EQUAL : Relation.EQUAL;
            conditions.add(ComparisonBinder.compare(relation, pair.getFirst(), pair.getLast()));
            Column merged = kind == JoinKind.RIGHT ? second.column() : first.column();
            if (kind == JoinKind.FULL) {
                Expression either = new Coalesce(Operand.unify(pair, "USING"));
                merged = environment.ids().column(first.name(), either.type());
                coalesced.add(new Assignment(merged, either));
            }
            mergedInto.put(first, merged);
            seconds.add(second);
        }
        List<Scope.Entry> entries = new ArrayList<>();
        for (Scope.Entry entry : left.scope().entries()) {
            Column merged = mergedInto.get(entry);
            if (merged != null) {
                entries.add(new Scope.Entry(null, entry.name(), merged, false));
            }
            entries.add(merged == null ? entry : entry.hide());
        }
        right.scope().entries().forEach(entry -> entries.add(seconds.contains(entry) ? entry.hide() : entry));
        Plan plan = Plans.extend(join(conditions), coalesced);
        return new BoundFrom(plan, kind.outputsRight() ? new Scope(entries) : left.scope());
    }

    private Scope.Entry require(String name, Scope scope, String side) {
        Scope.Entry entry = scope.find(List.of(), name);
        if (entry == null) {
            throw ErrorCode.NAME.error("column \"%s\" in USING does not exist on the %s side of the join.%s"
                    .formatted(name, side, NameSuggestions.suggestion(name, scope.names(List.of()))));
        }
        environment.context().requireReadable(List.of(entry.column()), BasaltException.NO_POSITION);
        return entry;
    }
}
