package dev.basalt.spark.plan;

import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import java.util.List;
import java.util.Set;

/** The top of a stage that is still growing. */
record Fragment(Plan plan, boolean onDriver, Placement placement) {
    Fragment(Plan plan, boolean onDriver) {
        this(plan, onDriver, Placement.ANYWHERE);
    }

    static Fragment onDriver(Plan plan) {
        return new Fragment(plan, true);
    }

    static Fragment onCluster(Plan plan) {
        return new Fragment(plan, false);
    }

    /** Whether one task, or the driver, sees all rows. */
    boolean isWhole() {
        return onDriver || Tasks.count(plan) == 1;
    }

    /** Whether rows that agree on these columns are in one task. */
    boolean keepsTogether(List<? extends Expression> columns) {
        return isWhole() || placement.keepsTogether(columns);
    }

    /** Puts an operator on top, which leaves each row in its task. */
    Fragment then(Plan top) {
        return new Fragment(top, onDriver, placement.above(top));
    }

    /** Puts a copy of an operator on top. */
    Fragment under(Plan.Unary operator) {
        return then(Plans.withInput(operator, plan));
    }

    List<Column> only(Set<Column> needed) {
        return plan.output().stream().filter(needed::contains).toList();
    }
}
