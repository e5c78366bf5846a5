package dev.basalt.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.evaluate.Projection;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.optimize.Pass;
import dev.basalt.engine.optimize.estimate.Estimator;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.session.Bindings;
import dev.basalt.engine.session.Cancellation;
import dev.basalt.engine.session.Database;
import dev.basalt.engine.session.Session;
import dev.basalt.engine.session.backend.PlanText;
import dev.basalt.engine.type.Zone;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Counts the checkpoints that planning passes. Every walk over a plan, an expression or a list of names has them. */
class PlanningGrowthTest {
    private static final int MOST_GROWTH = 15;

    record Shape(String name, int size, IntFunction<String> statement) {
        @Override
        public String toString() {
            return name;
        }
    }

    static List<Shape> shapes() {
        return List.of(
                new Shape(
                        "named columns", 200, n -> "SELECT " + list(n, "c#") + " FROM wide ORDER BY " + list(n, "c#")),
                new Shape(
                        "groups",
                        200,
                        n -> "SELECT " + list(n, "c#, sum(c# + 1)") + " FROM wide GROUP BY " + list(n, "c#")),
                new Shape("EXCLUDE", 200, n -> "SELECT * EXCLUDE (" + list(n / 2, "c#") + ") FROM wide"),
                new Shape("USING", 200, n -> "FROM wide x JOIN wide y USING (" + list(n, "c#") + ")"),
                new Shape("SUMMARIZE", 20, n -> "SUMMARIZE wide"),
                new Shape("UPDATE", 200, n -> "UPDATE wide SET " + list(n, "c# = #")),
                new Shape(
                        "CTEs", 40, n -> "WITH " + list(n, "w# AS (FROM t)") + " " + join(n, "FROM w#", " UNION ALL ")),
                new Shape(
                        "shared CTEs",
                        40,
                        n -> "WITH " + list(n, "w# AS (FROM t)") + " "
                                + join(n, "FROM w# UNION ALL FROM w#", " UNION ALL ")),
                new Shape(
                        "chained CTEs",
                        100,
                        n -> "WITH w0 AS (FROM t), " + list(n, "w@ AS (SELECT a + 1 AS a, b FROM w# WHERE a > #)")
                                + " FROM w" + n),
                new Shape(
                        "chained shares",
                        40,
                        n -> "WITH w0 AS (FROM t), "
                                + list(n, "w@ AS (FROM w# WHERE a > 1 UNION ALL FROM w# WHERE a < #)") + " FROM w" + n),
                new Shape("joins", 45, n -> "SELECT count(*) FROM t t0 " + join(n, "JOIN t t@ ON t#.b = t@.a", " ")),
                new Shape("windows", 50, n -> "SELECT " + list(n, "sum(a) OVER (PARTITION BY b + #)") + " FROM t"),
                new Shape("struct fields", 100, n -> "SELECT unnest({" + list(n, "f#: a + #") + "}) FROM t"),
                new Shape(
                        "subqueries",
                        200,
                        n -> "SELECT " + list(n, "(SELECT max(a) + # FROM t u WHERE u.b = t.b)") + " FROM t"),
                new Shape(
                        "CASE aliases",
                        40,
                        n -> "SELECT a AS x0, " + list(n, "CASE WHEN x# > # THEN x# - 1 ELSE x# + b END AS x@")
                                + " FROM t"),
                new Shape(
                        "crossed aliases",
                        40,
                        n -> "SELECT a AS x0, b AS y0, " + list(n, "greatest(x#, y#) AS x@, least(x#, y#) AS y@")
                                + " FROM t"),
                new Shape("NULLIFs", 24, n -> "SELECT " + "nullif(".repeat(n) + "a" + join(n, ", #)", "") + " FROM t"),
                new Shape(
                        "BETWEENs",
                        20,
                        n -> "SELECT " + "(".repeat(n) + "a > 0" + join(n, " BETWEEN (b > #) AND true)", "")
                                + " FROM t"),
                new Shape("macros", 6, n -> "SELECT " + "twice(".repeat(n) + "a" + ")".repeat(n) + " FROM t"),
                new Shape(
                        "built-in macros",
                        20,
                        n -> "SELECT " + "fmod(".repeat(n) + "a" + join(n, ", @)", "") + " FROM t"));
    }

    @ParameterizedTest
    @MethodSource("shapes")
    void tenTimesTheSizeTakesAboutTenTimesTheSteps(Shape shape) throws Exception {
        long small = steps(shape, shape.size, Long.MAX_VALUE);
        assertThat(steps(shape, 10 * shape.size, 100 * small)).isLessThanOrEqualTo(MOST_GROWTH * small);
    }

    @Test
    void planningStopsAtTheCheckpointThatIsCancelled() throws Exception {
        Shape shape = shapes().getFirst();
        long all = steps(shape, shape.size, Long.MAX_VALUE);
        for (int tenths = 1; tenths < 10; tenths++) {
            long allowed = all * tenths / 10;
            assertThatThrownBy(() -> steps(shape, shape.size, allowed)).hasMessageContaining("too many steps");
        }
    }

    /** Plans on a large stack, as a session does, and is cancelled after the allowed steps. */
    private static long steps(Shape shape, int size, long allowed) throws Exception {
        try (Database database = new Database()) {
            Session session = database.connect();
            session.execute(
                    "CREATE TABLE t AS SELECT range::INT AS a, range::INT AS b FROM range(3)",
                    List.of(),
                    new Cancellation());
            session.execute("CREATE TABLE wide (" + list(size, "c# INTEGER") + ")", List.of(), new Cancellation());
            session.execute("CREATE MACRO twice(x) AS greatest(x, x - 1)", List.of(), new Cancellation());
            AtomicLong steps = new AtomicLong();
            TaskContext taskContext = new TaskContext(
                    () -> {
                        if (steps.incrementAndGet() > allowed) {
                            throw ErrorCode.CANCELLED.error("too many steps");
                        }
                    },
                    database.memory(),
                    Zone.UTC,
                    bytes -> {});
            FutureTask<Object> task =
                    new FutureTask<>(() -> taskContext.over(() -> plan(shape.statement.apply(size), session)));
            Thread.ofPlatform().stackSize(32 << 20).start(task);
            task.get();
            return steps.get();
        }
    }

    private static Object plan(String sql, Session session) {
        Ids ids = new Ids();
        BoundStatement bound = Bindings.bind(session, sql, ids);
        if (!(bound instanceof BoundStatement.Query query)) {
            return bound;
        }
        Plan plan = Pass.optimize(query.plan(), query.columns(), EnumSet.allOf(Pass.class), ids);
        EvaluationContext context = new EvaluationContext(Kernels.scalar());
        List<Projection> compiled = Plans.nodes(plan)
                .filter(Plan.Project.class::isInstance)
                .map(node -> new Projection(
                        Plans.expressions(node), ((Plan.Project) node).input().output(), context))
                .toList();
        return List.of(compiled, PlanText.estimated(plan, new Estimator().knowing(plan)::rows));
    }

    static String list(int count, String pattern) {
        return join(count, pattern, ", ");
    }

    /** Repeats a pattern, in which {@code #} counts from 0 and {@code @} from 1. */
    static String join(int count, String pattern, String separator) {
        return IntStream.range(0, count)
                .mapToObj(i -> pattern.replace("#", String.valueOf(i)).replace("@", String.valueOf(i + 1)))
                .collect(Collectors.joining(separator));
    }
}
