package dev.basalt.engine.optimize.share;

import dev.basalt.engine.function.Trait;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.PlanCopy;
import dev.basalt.engine.plan.Plans;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Lets a rule read one input several times. A columnar table is scanned again, which keeps its dictionaries and lets dynamic filters in.
 * Any other input is computed once, as a materialized CTE.
 */
public final class Rereads {
    private final Plan input;
    private final Ids ids;
    private final @Nullable PlanCopy definition;
    private final int id;

    /** One reading, with what it calls each column of the input. */
    public record Reading(Plan plan, Map<Column, Column> columns) {
        public Column of(Column column) {
            return columns.getOrDefault(column, column);
        }
    }

    public Rereads(Plan input, Ids ids) {
        this.input = input;
        this.ids = ids;
        this.definition = isCheap(input) ? null : new PlanCopy(input, ids);
        this.id = ids.next();
    }

    /** Whether reading the plan again costs little, and gives the same rows. */
    public static boolean isCheap(Plan plan) {
        if (Plans.expressions(plan).stream().anyMatch(Expressions::isVolatile)) {
            return false;
        }
        return switch (plan) {
            case Plan.Scan scan ->
                scan.source().isRepeatable()
                        && scan.fields().stream()
                                .anyMatch(field -> scan.source().storedBytes(field) > 0)
                        && !callsApplication(plan);
            case Plan.Project project ->
                project.assignments().stream().allMatch(assignment -> isLight(assignment.expression()))
                        && isCheap(project.input());
            default -> false;
        };
    }

    /** The reading that has the input's own columns. There may be only one. */
    public Plan original() {
        return definition == null ? input : new Plan.CteScan(id, definition.renamed(input.output()), input.output());
    }

    public Reading another() {
        PlanCopy copy = new PlanCopy(original(), ids);
        Map<Column, Column> columns = new HashMap<>();
        List<Column> renamed = copy.renamed(input.output());
        for (int index = 0; index < renamed.size(); index++) {
            columns.put(input.output().get(index), renamed.get(index));
        }
        return new Reading(copy.plan(), columns);
    }

    /** Makes the input available to a plan that holds all of the readings. */
    public Plan around(Plan body) {
        return definition == null ? body : new Plan.MaterializedCte(id, definition.plan(), body);
    }

    private static boolean callsApplication(Plan node) {
        return Plans.expressions(node).stream()
                .anyMatch(expression -> Expressions.mayCall(expression, Trait.USER_CODE));
    }

    private static boolean isLight(Expression expression) {
        return !Expressions.mayCall(expression, Trait.USER_CODE) && !Expressions.mayCall(expression, Trait.COSTLY);
    }
}
