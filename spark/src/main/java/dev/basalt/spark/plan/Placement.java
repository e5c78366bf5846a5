package dev.basalt.spark.plan;

import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.JoinKey;
import dev.basalt.engine.plan.JoinKind;
import dev.basalt.engine.plan.Plan;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What is known of the task that each row of a fragment is in. */
sealed interface Placement {
    Placement ANYWHERE = new Anywhere();

    /** Whether rows that agree on these columns are in one task. */
    boolean keepsTogether(List<? extends Expression> columns);

    /** What still holds of the rows of an operator that leaves each row in its task. */
    Placement above(Plan top);

    record Anywhere() implements Placement {
        @Override
        public boolean keepsTogether(List<? extends Expression> columns) {
            return false;
        }

        @Override
        public Placement above(Plan top) {
            return this;
        }
    }

    /**
     * @param portions the partitions that each task has
     * @param twins for some of the keys, a column with the same values
     */
    record Hashed(List<Expression> keys, Map<Expression, Expression> twins, List<Portion> portions)
            implements Placement {
        @Override
        public boolean keepsTogether(List<? extends Expression> columns) {
            Set<Expression> given = Set.copyOf(columns);
            return keys.stream().allMatch(key -> given.contains(key) || given.contains(twins.getOrDefault(key, key)));
        }

        @Override
        public Placement above(Plan top) {
            Map<Expression, Expression> equal = new HashMap<>(twins);
            leftKeys(top).forEach((right, left) -> equal.put(left, right));
            Set<Column> output = Set.copyOf(top.output());
            List<Expression> kept = keys.stream()
                    .map(key -> output.containsAll(Expressions.columns(key)) ? key : equal.getOrDefault(key, key))
                    .toList();
            return output.containsAll(Expressions.columns(kept)) ? new Hashed(kept, equal, portions) : ANYWHERE;
        }
    }

    /** Task {@code i} has the rows whose key lies in range {@code i}. That holds for each of the keys. */
    record Ranged(KeyRanges ranges, Set<Expression> keys) implements Placement {
        @Override
        public boolean keepsTogether(List<? extends Expression> columns) {
            return columns.stream().anyMatch(keys::contains);
        }

        @Override
        public Placement above(Plan top) {
            Set<Expression> equal = new HashSet<>(keys);
            leftKeys(top).forEach((right, left) -> {
                if (keys.contains(left) || keys.contains(right)) {
                    equal.addAll(List.of(left, right));
                }
            });
            if (top instanceof Plan.Project project) {
                project.assignments().stream()
                        .filter(assignment -> keys.contains(assignment.expression()))
                        .forEach(assignment -> equal.add(assignment.column()));
            }
            equal.retainAll(Set.copyOf(top.output()));
            return new Ranged(ranges, equal);
        }
    }

    /** For an inner join, the left key that each right key equals. */
    static Map<Expression, Expression> leftKeys(Plan plan) {
        Map<Expression, Expression> keys = new HashMap<>();
        if (plan instanceof Plan.Join join && join.kind() == JoinKind.INNER) {
            JoinKey.of(join).forEach(key -> keys.put(key.right(), key.left()));
        }
        return keys;
    }
}
