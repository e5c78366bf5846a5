package dev.basalt.spark.run;

import dev.basalt.engine.optimize.estimate.Estimator;
import dev.basalt.engine.plan.ExpressionText;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.plan.SortKey;
import dev.basalt.engine.session.backend.PlanText;
import dev.basalt.spark.plan.Distributor;
import dev.basalt.spark.plan.Output;
import dev.basalt.spark.plan.PartitionSizes;
import dev.basalt.spark.plan.Routing;
import dev.basalt.spark.plan.Stage;
import dev.basalt.spark.task.Report;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** EXPLAIN on Spark: the stages in the order that they run, each with its exchange and its tree. */
final class StageText {
    /** The tasks of a stage whose notes are shown. */
    private static final int TASKS_SHOWN = 4;

    private StageText() {}

    static List<String> estimated(List<Output> outputs, Distributor.Ending ending) {
        List<String> lines = new ArrayList<>();
        for (Output output : outputs) {
            lines.add(heading(output));
            addTree(lines, estimatedTree(output.stage()));
        }
        if (ending instanceof Distributor.Ending.OnDriver(Stage last)) {
            lines.add(title(last) + ": the result");
            addTree(lines, estimatedTree(last));
        }
        return lines;
    }

    static List<String> analyzed(
            Collection<StageRun> runs,
            @Nullable DriverStage last,
            List<String> filters,
            String traffic,
            long rows,
            long nanos) {
        List<String> lines = new ArrayList<>();
        long shuffled = 0;
        long collected = 0;
        for (StageRun run : runs) {
            if (run.stage.isLent()) {
                lines.add(heading(run.output()));
                continue;
            }
            long bytes = run.packedBytes();
            Output output = run.output();
            shuffled += output.held() ? 0 : bytes;
            collected += output.held() ? bytes : 0;
            lines.add(heading(output) + "  [" + output.rows() + " rows, " + bytes + " bytes]");
            addTree(lines, measuredTree(run.stage, List.copyOf(run.reports.values())));
        }
        if (last != null) {
            lines.add(title(last.stage()) + ": the result");
            addTree(
                    lines,
                    measuredTree(
                            last.stage(),
                            List.of(new Report(0, "", rows, 0, PartitionSizes.NONE, Map.of(), last.nodes()))));
        }
        lines.addAll(filters);

        lines.add(String.format(
                Locale.ROOT,
                "%d rows in %.1f ms, %d bytes shuffled, %d bytes collected, %s; operator times are summed over tasks",
                rows,
                nanos / 1e6,
                shuffled,
                collected,
                traffic));
        return lines;
    }

    private static String title(Stage stage) {
        return "Stage " + stage.id()
                + (stage.onDriver()
                        ? " on the driver"
                        : " in " + stage.tasks() + (stage.tasks() == 1 ? " task" : " tasks"));
    }

    private static String heading(Output output) {
        Stage stage = output.stage();
        if (stage.isLent()) {
            return "Stage " + stage.id() + " is computed by Spark, in the tasks that read it";
        }
        String routing = switch (stage.routing()) {
            case Routing.InOrder inOrder -> "in order";
            case Routing.Evenly evenly -> "evenly";
            case Routing.Hash hash -> "by hash of (" + ExpressionText.list(hash.keys()) + ")";
            case Routing.Keys keys -> "by a table's ranges of " + ExpressionText.list(List.of(keys.key()));
            case Routing.Range range ->
                "by range of ("
                        + ExpressionText.list(
                                range.order().stream().map(SortKey::column).toList()) + ")";
        };
        return title(stage)
                + (output.held() ? ": collected " : ": shuffled ")
                + routing
                + numbered(
                        "; makes filter",
                        stage.filters().stream().map(Plan.JoinFilter::id).toList())
                + numbered("; anchors filter", stage.anchors());
    }

    private static String numbered(String label, List<Integer> ids) {
        return ids.isEmpty()
                ? ""
                : label
                        + (ids.size() > 1 ? "s " : " ")
                        + ids.stream().map(String::valueOf).collect(Collectors.joining(", "));
    }

    private static List<String> estimatedTree(Stage stage) {
        return PlanText.estimated(stage.plan(), new Estimator().knowing(stage.plan())::rows);
    }

    private static List<String> measuredTree(Stage stage, List<Report> reports) {
        IdentityHashMap<Plan, Integer> indexes = new IdentityHashMap<>();
        List<Plan> nodes = Plans.nodes(stage.plan()).toList();
        for (int index = 0; index < nodes.size(); index++) {
            indexes.put(nodes.get(index), index);
        }
        BiFunction<Report, Plan, Report.Node> figures =
                (report, node) -> report.nodes().get(Objects.requireNonNull(indexes.get(node)));
        return PlanText.of(
                stage.plan(),
                node -> String.format(
                        Locale.ROOT,
                        "[%d rows, %.1f ms]",
                        reports.stream()
                                .mapToLong(report -> figures.apply(report, node).rows())
                                .sum(),
                        reports.stream()
                                        .mapToLong(report ->
                                                figures.apply(report, node).nanos())
                                        .sum()
                                / 1e6),
                node -> Stream.concat(
                                node instanceof Plan.Scan scan && !stage.onDriver()
                                        ? scan.source().report().stream()
                                        : Stream.empty(),
                                reports.stream()
                                        .filter(report -> !figures.apply(report, node)
                                                .notes()
                                                .isEmpty())
                                        .limit(TASKS_SHOWN)
                                        .flatMap(report -> figures.apply(report, node).notes().stream()
                                                .map(note -> stage.onDriver()
                                                        ? note
                                                        : "task " + report.task() + " on " + report.index() + ": "
                                                                + note)))
                        .toList());
    }

    private static void addTree(List<String> lines, List<String> tree) {
        tree.forEach(line -> lines.add("  " + line));
    }
}
