package dev.basalt.engine.bind.query;

import dev.basalt.engine.bind.expression.ExpressionBinder;
import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.QueryNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Spells out the sets of keys that ROLLUP, CUBE and GROUPING SETS stand for, and binds GROUPING. */
public final class GroupingSets {
    private static final int MAX_SETS = 4096;

    private final Function<Expr, Expression> keyBinder;
    private final int position;

    private GroupingSets(Function<Expr, Expression> keyBinder, int position) {
        this.keyBinder = keyBinder;
        this.position = position;
    }

    /** Each combination of one set from every element. Sets may repeat. */
    static List<Set<Expression>> expand(QueryNode.GroupBy groupBy, Function<Expr, Expression> keyBinder) {
        GroupingSets expander = new GroupingSets(keyBinder, groupBy.position());
        List<Set<Expression>> sets = List.of(Set.of());
        Set<Expression> everywhere = new HashSet<>();
        for (QueryNode.Grouping element : groupBy.elements()) {
            List<Set<Expression>> own = expander.expand(element);
            if (own.size() == 1) {
                everywhere.addAll(own.getFirst());
            } else {
                sets = expander.product(sets, own);
            }
        }
        return expander.product(sets, List.of(everywhere));
    }

    public static Expression bindCall(List<Expr> arguments, ExpressionBinder binder) {
        if (!binder.clause().seesGroups()) {
            throw ErrorCode.BINDING.error("GROUPING can be used only where aggregate functions can");
        }
        if (arguments.isEmpty() || arguments.size() >= Long.SIZE) {
            throw ErrorCode.BINDING.error("GROUPING takes from 1 to 63 arguments");
        }
        return binder.block()
                .aggregation()
                .grouping(arguments.stream().map(binder::bind).toList());
    }

    private List<Set<Expression>> expand(QueryNode.Grouping grouping) {
        List<Set<Expression>> sets = new ArrayList<>();
        switch (grouping) {
            case QueryNode.Grouping.Keys keys -> sets.add(bind(keys));
            case QueryNode.Grouping.Sets listed ->
                listed.elements().forEach(element -> {
                    sets.addAll(expand(element));
                    requireFew(sets.size());
                });
            case QueryNode.Grouping.Rollup rollup -> {
                requireFew(rollup.elements().size() + 1L);
                sets.add(Set.of());
                rollup.elements().forEach(keys -> sets.addFirst(union(sets.getFirst(), bind(keys))));
            }
            case QueryNode.Grouping.Cube cube -> {
                List<Set<Expression>> subsets = List.of(Set.of());
                for (QueryNode.Grouping.Keys keys : cube.elements()) {
                    subsets = product(subsets, List.of(bind(keys), Set.of()));
                }
                sets.addAll(subsets);
            }
        }
        return sets;
    }

    private Set<Expression> bind(QueryNode.Grouping.Keys keys) {
        return keys.keys().stream().map(keyBinder).collect(Collectors.toSet());
    }

    private List<Set<Expression>> product(List<Set<Expression>> left, List<Set<Expression>> right) {
        requireFew((long) left.size() * right.size());
        return left.stream()
                .flatMap(one -> right.stream().map(other -> union(one, other)))
                .toList();
    }

    private void requireFew(long count) {
        if (count > MAX_SETS) {
            throw ErrorCode.LIMIT_EXCEEDED.error(
                    "GROUP BY cannot have more than " + MAX_SETS + " grouping sets", position);
        }
    }

    private static Set<Expression> union(Set<Expression> one, Set<Expression> other) {
        TaskContext.checkpoint();
        return Stream.concat(one.stream(), other.stream()).collect(Collectors.toSet());
    }
}
