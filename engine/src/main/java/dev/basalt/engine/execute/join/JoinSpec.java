package dev.basalt.engine.execute.join;

import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.JoinKey;
import dev.basalt.engine.plan.JoinKind;
import dev.basalt.engine.plan.Plan;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A join as its operators see it.
 *
 * @param keys equalities between a probe column and a build column
 * @param residual the conditions that are tested pair by pair
 * @param nullAware whether this is the mark join of an uncorrelated IN, whose test has become the one key
 * @param twins build columns of the output that equal a probe column, and are taken from that
 */
public record JoinSpec(
        JoinKind kind,
        List<Column> probeLayout,
        List<Column> buildLayout,
        List<JoinKey> keys,
        List<Expression> residual,
        Plan.@Nullable Mark mark,
        boolean nullAware,
        List<Column> output,
        Map<Column, Column> twins) {

    public int[] probeKeyIndexes() {
        return keys.stream()
                .mapToInt(key -> probeLayout.indexOf((Column) key.left()))
                .toArray();
    }

    public int[] buildKeyIndexes() {
        return keys.stream()
                .mapToInt(key -> buildLayout.indexOf((Column) key.right()))
                .toArray();
    }

    public boolean outputsPairs() {
        return kind.outputsLeft() && kind.outputsRight();
    }
}
