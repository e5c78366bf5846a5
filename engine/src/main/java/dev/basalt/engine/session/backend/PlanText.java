package dev.basalt.engine.session.backend;

import dev.basalt.engine.execute.pipeline.CriticalPath;
import dev.basalt.engine.execute.pipeline.Profile;
import dev.basalt.engine.execute.pipeline.QueryContext;
import dev.basalt.engine.function.BoundAggregate;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.kernel.membership.MembershipFilter;
import dev.basalt.engine.plan.AggregateCall;
import dev.basalt.engine.plan.Change;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.ExpressionText;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Frame;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.plan.SortKey;
import dev.basalt.engine.plan.WindowCall;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** EXPLAIN: a plan as an indented tree, a node per line and its details below it. A join's build side comes second. */
public final class PlanText {
    /** Nodes below 64 levels are indented no further, or the text of a long chain would be mostly spaces. */
    private static final int MOST_INDENT = 3 * 64;

    private final List<String> lines = new ArrayList<>();
    private final Function<Plan, String> figures;
    private final Function<Plan, List<String>> notes;

    private PlanText(Function<Plan, String> figures, Function<Plan, List<String>> notes) {
        this.figures = figures;
        this.notes = notes;
    }

    public static List<String> estimated(Plan plan, ToDoubleFunction<Plan> estimates) {
        return of(plan, node -> format("[~%.0f rows]", estimates.applyAsDouble(node)), unused -> List.of());
    }

    /** The tree, with figures after each node's title and notes below its details. */
    public static List<String> of(Plan plan, Function<Plan, String> figures, Function<Plan, List<String>> notes) {
        PlanText text = new PlanText(figures, notes);
        text.add(plan, "", "");
        return text.lines;
    }

    static List<String> analyzed(Plan plan, QueryContext context, long rows, long nanos) {
        List<Plan> nodes = Plans.nodes(plan).toList();
        long total = Math.max(
                1,
                nodes.stream().mapToLong(node -> context.profile(node).nanos()).sum());
        Plan costliest = Collections.max(
                nodes, Comparator.comparingLong(node -> context.profile(node).nanos()));
        PlanText text = new PlanText(
                node -> {
                    Profile profile = context.profile(node);
                    return format(
                            "[%d rows, ~%.0f expected, %.1f ms, %.0f%%]%s",
                            profile.rows(),
                            context.estimatedRows(node),
                            profile.nanos() / 1e6,
                            100.0 * profile.nanos() / total,
                            node == costliest ? "  ◀ costliest" : "");
                },
                node -> notes(node, context));
        text.add(plan, "", "");
        long touched = context.evaluation().dictionaryValuesTouched().sum();
        if (touched > 0) {
            text.lines.add(
                    format("functions, filters and hashing ran on %d dictionary values in place of rows", touched));
        }
        CriticalPath path = context.criticalPath();
        if (path.workNanos() > 0) {
            text.lines.add(format(
                    "tasks used %.1f ms of processor time, %.1f ms of it on the critical path",
                    path.workNanos() / 1e6, path.lengthNanos() / 1e6));
        }
        String simd = context.kernels().isSimd()
                ? "on"
                : Kernels.simdAvailable() ? "off" : "off (it needs --add-modules jdk.incubator.vector)";
        text.lines.add(format(
                "%d rows in %.1f ms on %d threads, SIMD %s; operator times are summed over threads",
                rows, nanos / 1e6, context.options().threads(), simd));
        return text.lines;
    }

    private void add(Plan plan, String firstIndent, String indent) {
        List<Plan> inputs = Plans.inputs(plan);
        lines.add(firstIndent + title(plan) + "  " + figures.apply(plan));
        String detailIndent = indent + (inputs.isEmpty() ? "   " : "│  ");
        details(plan).forEach(detail -> lines.add(detailIndent + detail));
        notes.apply(plan).forEach(note -> lines.add(detailIndent + note));
        for (int i = 0; i < inputs.size(); i++) {
            boolean last = i == inputs.size() - 1;
            String deeper = indent.length() < MOST_INDENT ? indent + (last ? "   " : "│  ") : indent;
            add(inputs.get(i), indent + (last ? "└─ " : "├─ "), deeper);
        }
    }

    private static String title(Plan plan) {
        return switch (plan) {
            case Plan.Scan scan -> "Scan " + scan.source().name() + " (" + ExpressionText.list(scan.output()) + ")";
            case Plan.Values values -> "Values (" + ExpressionText.list(values.output()) + ")";
            case Plan.Filter filter -> "Filter " + ExpressionText.of(filter.condition());
            case Plan.Project project ->
                "Project "
                        + ExpressionText.list(project.assignments().stream()
                                .map(Plan.Assignment::expression)
                                .toList());
            case Plan.Join join ->
                "Join " + join.kind().name().toLowerCase(Locale.ROOT).replace('_', ' ')
                        + (join.conditions().isEmpty()
                                ? ""
                                : " on " + ExpressionText.of(Expressions.and(join.conditions())));
            case Plan.Aggregate aggregate ->
                ("Aggregate " + join(aggregate.calls(), PlanText::call)).strip()
                        + (aggregate.keys().isEmpty() ? "" : " by " + ExpressionText.list(aggregate.keys()));
            case Plan.Sort sort -> "Sort by " + join(sort.keys(), PlanText::key);
            case Plan.Limit limit -> "Limit " + limit(limit.limit(), limit.offset());
            case Plan.TopN top -> "Top " + limit(top.limit(), top.offset()) + " by " + join(top.keys(), PlanText::key);
            case Plan.GroupLimit limit ->
                "Limit " + limit(limit.limit(), limit.offset()) + (limit.ties() ? " with ties" : "") + " per ("
                        + ExpressionText.list(limit.groups()) + ")"
                        + (limit.keys().isEmpty() ? "" : " by " + join(limit.keys(), PlanText::key));
            case Plan.Window window ->
                "Window " + join(window.calls(), PlanText::call)
                        + (window.partition().isEmpty() ? "" : " per (" + ExpressionText.list(window.partition()) + ")")
                        + (window.order().isEmpty() ? "" : " by " + join(window.order(), PlanText::key));
            case Plan.Recursion recursion ->
                (recursion.distinct() ? "Distinct recursion" : "Recursion")
                        + (recursion.keying() == null
                                ? ""
                                : " by ("
                                        + ExpressionText.list(recursion.keying().keys()) + ")")
                        + " as share " + recursion.id();
            case Plan.Unnest unnest ->
                (unnest.outer() ? "Outer unnest " : "Unnest ") + ExpressionText.list(unnest.lists());
            case Plan.Write write -> title(write.change());
            case Plan.Union union -> "Union all";
            case Plan.MaterializedCte share -> "Share " + share.id();
            case Plan.CteScan scan -> "Scan of share " + scan.id() + " (" + ExpressionText.list(scan.output()) + ")";
        };
    }

    /** The lines of a COPY, given those of its query. */
    public static List<String> above(Change.CopyTo copy, List<String> query) {
        List<String> lines = new ArrayList<>(List.of(title(copy)));
        query.forEach(line -> lines.add((lines.size() == 1 ? "└─ " : "   ") + line));
        return lines;
    }

    private static String title(Change change) {
        return switch (change) {
            case Change.CopyTo copy -> "Copy to " + copy.path() + " as " + copy.format();
            case Change.ToTable rows ->
                switch (rows.verb()) {
                            case INSERT -> "Insert into ";
                            case UPDATE -> "Update ";
                            case DELETE -> "Delete from ";
                            case MERGE -> "Merge into ";
                            case CREATE_TABLE_AS -> "Create table ";
                            case ALTER -> "Alter table ";
                        }
                        + rows.table();
        };
    }

    private static List<String> details(Plan plan) {
        List<String> details = new ArrayList<>();
        switch (plan) {
            case Plan.Scan scan -> scan.filters().forEach(filter -> details.add("where " + ExpressionText.of(filter)));
            case Plan.Join join -> {
                Plan.Mark mark = join.mark();
                if (mark != null && !mark.test().equals(Expressions.TRUE)) {
                    details.add("marks " + ExpressionText.of(mark.test()));
                }
                join.filters()
                        .forEach(filter ->
                                details.add(produces(filter.id()) + " from " + ExpressionText.of(filter.key())));
            }
            case Plan.Aggregate aggregate -> aggregate.filters().forEach(id -> details.add(produces(id)));
            case Plan.Write write
            when write.change() instanceof Change.ToTable rows ->
                rows.rules()
                        .forEach(rule -> details.add("checks " + rule.message().replace(" constraint failed:", " of")));
            case Plan.TopN top when top.filter() != null -> details.add(produces(top.filter()));
            default -> {}
        }
        return details;
    }

    /** The choices that a node made while it ran. */
    public static List<String> notes(Plan plan, QueryContext context) {
        List<String> notes = new ArrayList<>(context.profile(plan).notes());
        Expressions.forEachPart(Plans.expressions(plan), part -> addMembership(part, context, notes));
        return notes;
    }

    private static void addMembership(Expression expression, QueryContext context, List<String> notes) {
        if (expression instanceof Expression.InList list) {
            MembershipFilter filter = context.evaluation().builtMembership(list.values());
            if (filter != null) {
                notes.add("IN list on " + ExpressionText.of(list.input()) + ": " + filter.describe());
            }
        }
    }

    private static String produces(int filter) {
        return "produces dynamic filter " + filter;
    }

    private static String call(AggregateCall call) {
        return call.function().signature().name() + "(" + (call.distinct() ? "DISTINCT " : "")
                + ExpressionText.list(call.arguments()) + ")"
                + (call.filter() == null ? "" : " FILTER (" + call.filter().name() + ")");
    }

    private static String call(WindowCall call) {
        BoundAggregate aggregate = call.aggregate();
        Frame frame = call.frame();
        return (aggregate == null
                        ? call.function().name().toLowerCase(Locale.ROOT)
                        : aggregate.signature().name())
                + "(" + (call.distinct() ? "DISTINCT " : "") + ExpressionText.list(call.arguments())
                + (call.order().isEmpty() ? "" : " ORDER BY " + join(call.order(), PlanText::key))
                + (call.ignoreNulls() ? " IGNORE NULLS)" : ")")
                + (call.filter() == null ? "" : " FILTER (" + ExpressionText.of(call.filter()) + ")")
                + (frame.equals(Frame.PARTITION)
                        ? ""
                        : " " + frame.unit() + " " + edge(frame.start()) + " to " + edge(frame.end()))
                + (frame.exclusion() == Frame.Exclusion.NO_OTHERS
                        ? ""
                        : " EXCLUDE " + frame.exclusion().name().replace('_', ' '));
    }

    private static String edge(Frame.Edge edge) {
        return (edge.value() == null ? "" : ExpressionText.of(edge.value()) + " ")
                + edge.side().name().replace('_', ' ');
    }

    private static String key(SortKey key) {
        return key.column().name() + (key.descending() ? " DESC" : "") + (key.nullsFirst() ? " NULLS FIRST" : "");
    }

    private static String limit(long limit, long offset) {
        return (limit == Plan.NO_LIMIT ? "all" : String.valueOf(limit)) + (offset == 0 ? "" : " after " + offset);
    }

    private static <T> String join(List<T> items, Function<T, String> text) {
        return items.stream().map(text).collect(Collectors.joining(", "));
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static String format(String pattern, Object... arguments) {
        return String.format(Locale.ROOT, pattern, arguments);
    }
}
