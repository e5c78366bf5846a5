package dev.basalt.engine.optimize.stored;

import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.TableSource;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A plan that also gives a column which a scan derives from one of its own. The derived column is NULL wherever that one is. */
record DerivedColumn(Plan plan, Column column) {
    /** Gives a scan's source with one more field, or null. */
    interface Deriver {
        @Nullable
        TableSource derive(Plan.Scan scan, int field);
    }

    /** Null unless the plan hands the column up from a scan, for which the deriver has a field. */
    static @Nullable DerivedColumn of(Plan plan, Column column, Deriver deriver, Ids ids) {
        if (plan instanceof Plan.Scan scan) {
            return ofScan(scan, column, deriver, ids);
        }
        Column source = switch (plan) {
            case Plan.Project project -> project.definition(column) instanceof Column renamed ? renamed : null;
            case Plan.Aggregate aggregate -> null;
            case Plan.Write write -> null;
            case Plan.Unary unary -> column;
            case Plan.Join join -> column;
            default -> null;
        };
        Plan provider = Plans.inputs(plan).stream()
                .filter(input -> source != null && input.outputSet().contains(source))
                .findFirst()
                .orElse(null);
        DerivedColumn below = source == null || provider == null ? null : of(provider, source, deriver, ids);
        if (below == null) {
            return null;
        }
        if (plan instanceof Plan.Project project) {
            return new DerivedColumn(
                    new Plan.Project(below.plan, plus(project.assignments(), Plan.Assignment.identity(below.column))),
                    below.column);
        }
        return new DerivedColumn(Plans.mapInputs(plan, input -> input == provider ? below.plan : input), below.column);
    }

    private static @Nullable DerivedColumn ofScan(Plan.Scan scan, Column column, Deriver deriver, Ids ids) {
        TableSource source = scan.outputSet().contains(column) ? deriver.derive(scan, scan.fieldOf(column)) : null;
        if (source == null) {
            return null;
        }
        Field field = source.fields().getLast();
        Column derived = ids.column(field.name(), field.type());
        return new DerivedColumn(
                new Plan.Scan(
                        source,
                        plus(scan.fields(), source.fields().size() - 1),
                        plus(scan.output(), derived),
                        scan.filters()),
                derived);
    }

    private static <T> List<T> plus(List<T> items, T last) {
        return Stream.concat(items.stream(), Stream.of(last)).toList();
    }
}
