package dev.basalt.engine.execute;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.Shipping;
import dev.basalt.engine.SqlSession;
import dev.basalt.engine.bind.BoundStatement.Query;
import dev.basalt.engine.execute.pipeline.ExecutionOptions;
import dev.basalt.engine.execute.pipeline.Lane;
import dev.basalt.engine.execute.pipeline.QueryContext;
import dev.basalt.engine.execute.pipeline.Workers;
import dev.basalt.engine.function.Functions;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.optimize.Pass;
import dev.basalt.engine.plan.AggregateCall;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.session.Bindings;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Batch;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a cluster needs of plans: that they can be shipped, and that an aggregation can be done in two steps. */
class PortablePlansTest {
    private static final String TABLE = """
            WITH t AS NOT MATERIALIZED (
              SELECT i, i % 7 AS part, nullif(i % 4, 3) AS k, CASE WHEN i % 4 > 0 THEN i % 90 - 40 END AS n, n / 4 AS d,
                (n / 4)::DECIMAL(9,2) AS m, n * (1::HUGEINT << 100) AS h, repeat('ab', i % 9) || n AS s, DATE '2020-01-01' + n::INTEGER AS day
              FROM range(500) r(i))
            """;

    private final Ids ids = new Ids();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT upper(s), s LIKE '%ba%', regexp_replace(s, 'b+', '-'), m * 2, strftime(day, '%d'), TRY_CAST(s"
                        + " AS DATE) FROM t",
                "SELECT CASE WHEN n IN (1, 2, NULL) THEN 'x' ELSE coalesce(s, 'y') END FROM t WHERE n IS NULL OR NOT d"
                        + " > 3",
                "SELECT k, sum(m), count(DISTINCT s) FILTER (WHERE n > 0) FROM t GROUP BY k",
                "SELECT min(i), max(i) FROM t",
                "SELECT n AS a, a + a + a + a AS b, b + b + b + b AS c, c + c + c + c AS e, e + e FROM t",
                "SELECT a.i, b.s FROM t a JOIN t b ON a.i = b.n FULL JOIN (VALUES (1), (-1)) v(x) ON x = a.i",
                "SELECT n IN (SELECT k FROM t), (SELECT count(*) FROM t u WHERE u.n < o.k) FROM (FROM t ORDER BY i"
                        + " LIMIT 9) o",
                "SELECT DISTINCT ON (k) k, i FROM t ORDER BY k, i DESC",
                "SELECT k FROM t UNION SELECT n FROM t ORDER BY 1 OFFSET 2"
            })
    void aPlanSurvivesSerialization(String sql) {
        Query query = optimized(TABLE + sql);
        assertThat(run(Shipping.copy(query.plan(), Plan.class), query.columns()))
                .isNotEmpty()
                .isEqualTo(run(query.plan(), query.columns()));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "count(*), count(n), count(*) FILTER (WHERE n > 1000)",
                "sum(n), sum(d), sum(m), sum(h), sum(n) FILTER (WHERE part = 2)",
                "avg(n), avg(d), avg(m)",
                "min(n), max(d), min(h), min(s), max(s), max(day)",
                "bool_and(n > 0), bool_or(n > 0), bit_xor(n)",
                "arg_min(s, i), arg_max(n, i), any_value(k), first(k)",
                "round(var_samp(d), 6), round(stddev_pop(n), 6), round(corr(d, i), 6)"
            })
    void partialThenMergingEqualsOneStep(String calls) {
        for (String rest : List.of("GROUP BY k", "WHERE k = 1", "WHERE n > 1000")) {
            Query query = optimized(TABLE + "SELECT " + calls + " FROM t " + rest);
            Plan split = Plans.rewriteUp(
                    query.plan(), node -> node instanceof Plan.Aggregate whole ? inTwoSteps(whole) : node);
            assertThat(split).isNotEqualTo(query.plan());
            assertThat(run(Shipping.copy(split, Plan.class), query.columns()))
                    .isEqualTo(run(query.plan(), query.columns()));
        }
    }

    /** The first step also groups by a random number, which deals each group's rows to several states. */
    private Plan inTwoSteps(Plan.Aggregate whole) {
        Column share = ids.column("share", Type.TINYINT);
        Expression random = new Expression.Call(Functions.scalar("random", List.of()), List.of());
        Plan input = Plans.extend(
                whole.input(), List.of(new Plan.Assignment(share, Expressions.cast(random, Type.TINYINT))));
        List<AggregateCall> partial = new ArrayList<>();
        List<AggregateCall> merging = new ArrayList<>();
        for (AggregateCall call : whole.calls()) {
            Column state = ids.column("state", Type.BLOB);
            partial.add(new AggregateCall(state, call.function().partial(), call.arguments(), false, call.filter()));
            merging.add(new AggregateCall(call.output(), call.function().merging(), List.of(state), false, null));
        }
        List<Column> keys =
                Stream.concat(whole.keys().stream(), Stream.of(share)).toList();
        return new Plan.Aggregate(new Plan.Aggregate(input, keys, partial), whole.keys(), merging);
    }

    private Query optimized(String sql) {
        Query query = Bindings.query(sql, ids);
        Plan plan = Pass.optimize(query.plan(), query.columns(), EnumSet.allOf(Pass.class), ids);
        return new Query(plan, query.columns(), query.names());
    }

    private static List<String> run(Plan plan, List<Column> columns) {
        QueryContext context = new QueryContext(
                new ExecutionOptions(2, 64, 3, 1 << 20, "", false),
                new MemoryBudget(1 << 28),
                Kernels.scalar(),
                unused -> 500);
        List<String> rows = new ArrayList<>();
        try (Workers workers = new Workers();
                Execution execution = Execution.start(plan, columns, context, new Lane(workers, () -> {}))) {
            for (Batch batch = execution.next(); batch != null; batch = execution.next()) {
                rows.addAll(SqlSession.lines(
                        batch, columns.stream().map(Column::type).toList()));
            }
        }
        return rows.stream().sorted().toList();
    }
}
