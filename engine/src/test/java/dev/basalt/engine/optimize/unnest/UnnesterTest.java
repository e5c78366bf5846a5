package dev.basalt.engine.optimize.unnest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expression.Comparison;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plan.Aggregate;
import dev.basalt.engine.plan.Plan.CteScan;
import dev.basalt.engine.plan.Plan.GroupLimit;
import dev.basalt.engine.plan.Plan.Join;
import dev.basalt.engine.plan.Plan.MaterializedCte;
import dev.basalt.engine.plan.Plan.Scan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.session.Bindings;
import dev.basalt.engine.session.Session;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnnesterTest {
    private final Session session = Bindings.after(
            "CREATE TABLE o (k INTEGER, v INTEGER)", "CREATE TABLE p AS FROM o", "CREATE TABLE n AS FROM o");

    @AfterEach
    void close() {
        session.database().close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            EXISTS (FROM n WHERE n.k = o.k AND n.v <> o.v)                  | MARK[=, <>](o, n)
            EXISTS (SELECT o.v FROM n, p WHERE p.k = o.k LIMIT 1)           | MARK[=](o, INNER[](n, p))
            v IN (SELECT v FROM n WHERE n.k < o.k)                          | MARK[<](o, n)
            v = (SELECT n.v + o.v FROM n WHERE n.k = o.k)                   | SINGLE[=](o, n)
            v < (SELECT 2 * avg(v) FROM n WHERE o.k = n.k)                  | LEFT[=](o, group1(n))
            v < (SELECT count(*) FROM n WHERE n.k = o.k AND n.v = o.v)      | LEFT[=, =](o, group2(n))
            v = (SELECT v FROM n WHERE n.k = o.k ORDER BY v LIMIT 1)        | SINGLE[=](o, limit1(n))
            v = (SELECT k + 1)                                              | o
            v < (SELECT count(*) FROM n WHERE n.k < o.k)                    | LEFT[~](o, group1(INNER[](n, group1(o))))
            """)
    void readsTheOuterTableAgainOnlyWhereItMust(String condition, String shape) {
        assertThat(shape(unnested("FROM o WHERE " + condition))).isEqualTo(shape);
    }

    @Test
    void copiesOnlyTheInputThatSuppliesTheDomain() {
        Plan plan = unnested("SELECT (SELECT count(*) FROM n WHERE n.k < o.k) FROM o, p WHERE o.v = p.v");
        assertThat(shape(plan)).isEqualTo("LEFT[~](INNER[](o, p), group1(INNER[](n, group1(o))))");
    }

    @Test
    void keepsTheDomainExactWhereTheSubqueryCanFail() {
        Plan plan = unnested("SELECT (SELECT count(*) FROM n WHERE n.k < o.k::TINYINT) FROM o, p WHERE o.v = p.v");
        assertThat(shape(plan)).contains("group1(INNER[](o, p))");
    }

    @Test
    void sharesAnOuterPlanThatACopyMightNotRepeat() {
        Plan plan = unnested("SELECT (SELECT count(*) FROM n WHERE n.k < o.k) FROM (FROM o LIMIT 3) o");
        assertThat(shape(plan)).isEqualTo("share(o, LEFT[~](shared, group1(INNER[](n, group1(shared)))))");
    }

    @Test
    void growsLinearlyWithTheNumberOfSubqueries() {
        String condition = " AND v < (SELECT count(*) FROM n WHERE n.k < o.k + 1)";
        assertThat(shape(unnested("FROM o WHERE true" + condition.repeat(30)))).hasSizeLessThan(5_000);
    }

    private Plan unnested(String sql) {
        Ids ids = new Ids();
        BoundStatement bound = Bindings.bind(session, sql, ids);
        Plan plan = Unnester.unnest(((BoundStatement.Query) bound).plan(), ids);
        assertThat(Plans.contains(plan, node -> !Plans.outerColumns(node).isEmpty()))
                .isFalse();
        return plan;
    }

    /** The joins with their relations, and the grouping nodes with their numbers of keys. */
    private static String shape(Plan plan) {
        String inputs = Plans.inputs(plan).stream().map(UnnesterTest::shape).collect(Collectors.joining(", "));
        return switch (plan) {
            case Scan scan -> scan.source().name();
            case CteScan sharedScan -> "shared";
            case MaterializedCte share -> "share(" + inputs + ")";
            case Join join ->
                join.kind().name()
                        + join.conditions().stream().map(UnnesterTest::symbol).toList() + "(" + inputs + ")";
            case Aggregate aggregate -> "group" + aggregate.keys().size() + "(" + inputs + ")";
            case GroupLimit limit -> "limit" + limit.groups().size() + "(" + inputs + ")";
            default -> inputs;
        };
    }

    private static String symbol(Expression condition) {
        Relation relation = ((Comparison) condition).relation();
        return relation == Relation.NOT_DISTINCT ? "~" : relation.symbol();
    }
}
