package dev.basalt.engine.optimize.joinorder;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.optimize.estimate.Estimator;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Finds the cheapest tree for each graph of joins: by dynamic programming over its connected subsets where it is small,
 * and otherwise by making the cheapest join again and again. Cross products come only when nothing else is left.
 */
public final class JoinOrder {
    /** The subsets take about 3^n steps. */
    private static final int EXHAUSTIVE_RELATIONS = 11;

    private final Estimator estimator;
    private final IdentityHashMap<Plan, Integer> relationCounts = new IdentityHashMap<>();

    /** Two trees of the greedy search. Those only merge, so a tree's first relation and its size tell it from all others. */
    private record Pair(int first, int size, int otherFirst, int otherSize) {}

    private JoinOrder(Estimator estimator) {
        this.estimator = estimator;
    }

    public static Plan apply(Plan plan) {
        return new JoinOrder(new Estimator().knowing(plan)).reorder(plan);
    }

    private Plan reorder(Plan plan) {
        if (!(plan instanceof Plan.Join)
                || !JoinGraph.absorbs(plan)
                || JoinGraph.relationCount(plan, relationCounts) > JoinGraph.MAX_RELATIONS) {
            return Plans.mapInputs(plan, this::reorder);
        }
        JoinGraph graph = new JoinGraph(plan, this::reorder, estimator);
        JoinTree best = graph.size() <= EXHAUSTIVE_RELATIONS ? exhaustive(graph) : null;
        return (best != null ? best : greedy(graph)).plan();
    }

    /** Null if the graph is not connected. */
    private static @Nullable JoinTree exhaustive(JoinGraph graph) {
        @Nullable JoinTree[] best = new JoinTree[1 << graph.size()];
        for (int relation = 0; relation < graph.size(); relation++) {
            best[1 << relation] = graph.leaf(relation);
        }
        for (int set = 1; set < best.length; set++) {
            TaskContext.checkpoint();
            for (int part = (set - 1) & set; part > (set ^ part); part = (part - 1) & set) {
                JoinTree one = best[part];
                JoinTree other = best[set ^ part];
                JoinTree known = best[set];
                if (one == null || other == null || !graph.connects(one, other)) {
                    continue;
                }
                if (known == null || JoinTree.cost(one, other, known.estimate().rows()) < known.cost()) {
                    best[set] = graph.join(one, other, known == null ? null : known.estimate());
                }
            }
        }
        return best[best.length - 1];
    }

    private static JoinTree greedy(JoinGraph graph) {
        List<JoinTree> trees = new ArrayList<>();
        for (int relation = 0; relation < graph.size(); relation++) {
            trees.add(graph.leaf(relation));
        }
        Map<Pair, Optional<JoinTree>> connected = new HashMap<>();
        Map<Pair, Optional<JoinTree>> crossed = new HashMap<>();
        while (trees.size() > 1) {
            JoinTree best = smallestJoin(
                    trees,
                    connected,
                    (one, other) ->
                            graph.connects(one, other) ? Optional.of(graph.join(one, other, null)) : Optional.empty());
            JoinTree chosen = best != null
                    ? best
                    : smallestJoin(
                            trees,
                            crossed,
                            (one, other) -> graph.allows(one, other)
                                    ? Optional.of(graph.join(one, other, null))
                                    : Optional.empty());
            if (chosen == null) {
                throw new IllegalStateException("the join graph has no order");
            }
            trees.removeIf(tree -> (tree.relations() & chosen.relations()) != 0);
            trees.add(chosen);
        }
        return trees.getFirst();
    }

    /**
     * The join with the lowest ratio of output rows to the rows of its larger input, so that selective joins come first whatever
     * their size.
     */
    private static @Nullable JoinTree smallestJoin(
            List<JoinTree> trees,
            Map<Pair, Optional<JoinTree>> tried,
            BiFunction<JoinTree, JoinTree, Optional<JoinTree>> join) {
        TaskContext.checkpoint();
        JoinTree best = null;
        double bestScore = Double.POSITIVE_INFINITY;
        for (int i = 0; i < trees.size(); i++) {
            for (int j = 0; j < i; j++) {
                JoinTree one = trees.get(i);
                JoinTree other = trees.get(j);
                JoinTree joined = tried.computeIfAbsent(
                                new Pair(
                                        Long.numberOfTrailingZeros(one.relations()),
                                        Long.bitCount(one.relations()),
                                        Long.numberOfTrailingZeros(other.relations()),
                                        Long.bitCount(other.relations())),
                                pair -> join.apply(one, other))
                        .orElse(null);
                if (joined != null) {
                    double score = joined.estimate().rows()
                            / Math.max(one.estimate().rows(), other.estimate().rows());
                    if (score < bestScore) {
                        best = joined;
                        bestScore = score;
                    }
                }
            }
        }
        return best;
    }
}
