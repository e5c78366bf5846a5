package dev.basalt.engine.bind.expression;

import static dev.basalt.engine.function.declare.Overload.ANY;
import static dev.basalt.engine.type.Type.Kind.BIGINT;

import dev.basalt.engine.function.declare.Declaration;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.plan.WindowFunction;
import dev.basalt.engine.type.Type.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The declarations of the window functions that are no aggregates. An example's result lists its values in the order of x. */
final class WindowFunctions {
    private WindowFunctions() {}

    /** The function with a name, if there is one; with {@code null}, all of them. */
    static List<Declaration<WindowFunction>> declarations(@Nullable String name) {
        Declarations<WindowFunction> functions = new Declarations<>(name);
        if (functions.declares(
                "row_number",
                "The row's position in its partition, from 1.",
                "row_number() OVER (ORDER BY y)",
                "[3, 1, 2]")) {
            add(functions, WindowFunction.ROW_NUMBER);
        }
        if (functions.declares(
                "rank",
                "The position of the first row that ties with this one.",
                "rank() OVER (ORDER BY x > 2)",
                "[1, 1, 3]")) {
            add(functions, WindowFunction.RANK);
        }
        if (functions.declares(
                "dense_rank rank_dense",
                "As rank, without gaps after ties.",
                "dense_rank() OVER (ORDER BY x > 2)",
                "[1, 1, 2]")) {
            add(functions, WindowFunction.DENSE_RANK);
        }
        if (functions.declares(
                "percent_rank",
                "The rank, scaled to run from 0 to 1.",
                "percent_rank() OVER (ORDER BY x)",
                "[0.0, 0.5, 1.0]")) {
            add(functions, WindowFunction.PERCENT_RANK);
        }
        if (functions.declares(
                "cume_dist",
                "The share of the partition's rows that come before this one or tie with it.",
                "cume_dist() OVER (ORDER BY x > 9)",
                "[1.0, 1.0, 1.0]")) {
            add(functions, WindowFunction.CUME_DIST);
        }
        if (functions.declares(
                "ntile",
                "The row's bucket, when the partition is cut into so many of nearly equal size.",
                "ntile(2) OVER (ORDER BY x)",
                "[1, 1, 2]")) {
            add(functions, WindowFunction.NTILE, BIGINT);
        }
        if (functions.declares(
                "lag",
                "The value some rows earlier, by default one. Where there is no such row, a third argument or NULL.",
                "lag(y) OVER (ORDER BY x)",
                "[NULL, 30, 10]")) {
            add(functions, WindowFunction.LAG, ANY);
            add(functions, WindowFunction.LAG, ANY, BIGINT);
            add(functions, WindowFunction.LAG, ANY, BIGINT, ANY);
        }
        if (functions.declares("lead", "As lag, of later rows.", "lead(y, 2, 0) OVER (ORDER BY x)", "[20, 0, 0]")) {
            add(functions, WindowFunction.LEAD, ANY);
            add(functions, WindowFunction.LEAD, ANY, BIGINT);
            add(functions, WindowFunction.LEAD, ANY, BIGINT, ANY);
        }
        if (functions.declares(
                "first_value first",
                "The value in the frame's first row.",
                "first_value(y) OVER (ORDER BY x)",
                "[30, 30, 30]")) {
            add(functions, WindowFunction.FIRST_VALUE, ANY);
        }
        if (functions.declares(
                "last_value last",
                "The value in the frame's last row.",
                "last_value(y) OVER (ORDER BY x)",
                "[30, 10, 20]")) {
            add(functions, WindowFunction.LAST_VALUE, ANY);
        }
        if (functions.declares(
                "nth_value",
                "The value in the frame's row at a position, from 1.",
                "nth_value(y, 2) OVER (ORDER BY x)",
                "[NULL, 10, 10]")) {
            add(functions, WindowFunction.NTH_VALUE, ANY, BIGINT);
        }
        if (functions.declares(
                "fill",
                "The value, or for NULL one on the line through its neighbours, by the window's one key.",
                "fill(nullif(y, 10)) OVER (ORDER BY x)",
                "[30, 28, 20]")) {
            add(functions, WindowFunction.FILL, ANY);
        }
        return functions.found();
    }

    private static void add(Declarations<WindowFunction> functions, WindowFunction function, Kind... parameters) {
        functions.add(List.of(parameters), ANY, function);
    }
}
