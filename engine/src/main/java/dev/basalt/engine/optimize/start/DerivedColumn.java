package dev.basalt.engine.optimize.start;

import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.TableSource;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A plan that also gives a column which a scan derives from one of its own. The derived column is NULL wherever that one is. */
record DerivedColumn<T>(Plan plan, Column column, T field) {
    /** Gives what a scan's source offers for one of its fields, or null. */
    interface Deriver<T> {
        @Nullable
        T derive(TableSource source, int field);
    }

    /**
     * Null unless the plan hands the column up from a scan, for which the deriver has a field.
     *
     * @param sourceOf gives the source that has the derived field as its last
     */
    static <T> @Nullable DerivedColumn<T> of(
            Plan plan, Column column, Deriver<T> deriver, Function<T, TableSource> sourceOf, Ids ids) {
        if (plan instanceof Plan.Scan scan) {
            T field = scan.outputSet().contains(column) ? deriver.derive(scan.source(), scan.fieldOf(column)) : null;
            return field == null ? null : ofScan(scan, sourceOf.apply(field), field, ids);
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
        DerivedColumn<T> below =
                source == null || provider == null ? null : of(provider, source, deriver, sourceOf, ids);
        if (below == null) {
            return null;
        }
        if (plan instanceof Plan.Project project) {
            return new DerivedColumn<>(
                    new Plan.Project(below.plan, plus(project.assignments(), Plan.Assignment.identity(below.column))),
                    below.column,
                    below.field);
        }
        return new DerivedColumn<>(
                Plans.mapInputs(plan, input -> input == provider ? below.plan : input), below.column, below.field);
    }

    private static <T> DerivedColumn<T> ofScan(Plan.Scan scan, TableSource source, T offered, Ids ids) {
        Field field = source.fields().getLast();
        Column derived = ids.column(field.name(), field.type());
        return new DerivedColumn<>(
                new Plan.Scan(
                        source,
                        plus(scan.fields(), source.fields().size() - 1),
                        plus(scan.output(), derived),
                        scan.filters()),
                derived,
                offered);
    }

    private static <T> List<T> plus(List<T> items, T last) {
        return Stream.concat(items.stream(), Stream.of(last)).toList();
    }
}
