package dev.basalt.engine.bind;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plan.Aggregate;
import dev.basalt.engine.plan.Plan.CteScan;
import dev.basalt.engine.plan.Plan.Filter;
import dev.basalt.engine.plan.Plan.Scan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.session.Bindings;
import dev.basalt.engine.session.Cancellation;
import dev.basalt.engine.session.Session;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BinderTest {
    private final Session session = Bindings.after(
            "CREATE TABLE orders (id INTEGER, Price DOUBLE)", "CREATE TABLE items (id INTEGER, day DATE)");

    @AfterEach
    void close() {
        session.database().close();
    }

    /** The caret marks the position of the error. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT ^prise FROM orders                              | NAME        | Did you mean "Price"?
            SELECT * FROM ^ordres                                  | NAME        | Did you mean "orders"?
            SELECT ^ordrs.id FROM orders                           | NAME        | Did you mean "orders"?
            SELECT ^o.day FROM orders o                            | NAME        | table "o" has no column "day"
            SELECT ^id FROM orders, items                          | NAME        | "orders.id" or "items.id"
            SELECT * EXCLUDE (^pric) FROM orders                   | NAME        | Did you mean "Price"?
            SELECT 1::^INTEGR                                      | NAME        | Did you mean "INTEGER"?
            SELECT * FROM ^rang(3)                                 | NAME        | Did you mean "range"?
            SELECT * FROM ^other.orders                            | NAME        | schema "other" does not exist
            CREATE TABLE ^ORDERS (a INTEGER)                       | NAME        | already exists
            DROP VIEW ^orders                                      | NAME        | is a table, not a view
            SELECT id, 1 + ^price FROM orders GROUP BY id          | BINDING     | "Price" must appear in GROUP BY
            SELECT (SELECT ^price) FROM orders GROUP BY id         | BINDING     | "Price" must appear in GROUP BY
            SELECT id FROM orders WHERE ^sum(id) > 1               | BINDING     | cannot be used in WHERE
            SELECT sum(id) AS s FROM orders WHERE ^s > 1           | BINDING     | cannot be used in WHERE
            SELECT id FROM orders ORDER BY ^2                      | BINDING     | between 1 and 1
            SELECT day ^= id FROM items                            | BINDING     | cannot compare
            SELECT ^coalesce(day, id) FROM items                   | BINDING     | cannot mix
            SELECT ^?                                              | BINDING     | parameter 1 has no value
            SELECT 1::^BIGNUM                              | UNSUPPORTED | BIGNUM
            SELECT ^list(DISTINCT id ORDER BY price) FROM orders   | BINDING     | only by its arguments
            """)
    void errorSaysWhatAndWhere(String marked, ErrorCode code, String message) {
        assertThatThrownBy(() -> bind(marked.replace("^", ""))).isInstanceOfSatisfying(BasaltException.class, error -> {
            assertThat(error.detail()).contains(message);
            assertThat(error.code()).isEqualTo(code);
            assertThat(error.position()).isEqualTo(marked.indexOf('^'));
        });
    }

    @Test
    void namesColumnsAsTheirTableOrTheirTextDoes() {
        assertThat(query("SELECT o.PRICE, id + 1, id AS x, count(*) FROM orders o GROUP BY ALL")
                        .names())
                .containsExactly("Price", "(id + 1)", "x", "count_star()");
        assertThat(query("FROM (SELECT 1 a, 2 a, 3 A)").names()).containsExactly("a", "a_1", "A_2");
        assertThat(query("FROM items FULL JOIN orders USING (id)").names()).containsExactly("id", "day", "Price");
    }

    @Test
    void computesEqualAggregatesOnce() {
        Plan plan = query("SELECT sum(id), sum(orders.id) + 1 FROM orders HAVING sum(ID) > 0")
                .plan();
        assertThat(nodes(plan, Aggregate.class).getFirst().calls()).hasSize(1);
    }

    @Test
    void sharesOnlyACommonTableThatIsUsedTwice() {
        assertThat(nodes(query("WITH c AS (FROM orders) FROM c").plan(), CteScan.class))
                .isEmpty();
        Plan twice = query("WITH c AS (FROM orders) FROM c a, c b").plan();
        assertThat(nodes(twice, CteScan.class)).hasSize(2);
        assertThat(nodes(twice, Scan.class)).hasSize(1);
        assertThat(nodes(
                        query("WITH c AS NOT MATERIALIZED (FROM orders) FROM c a, c b")
                                .plan(),
                        Scan.class))
                .hasSize(2);
    }

    @Test
    void foldsALongListIntoOneNode() {
        String members = IntStream.range(0, 100_000).mapToObj(String::valueOf).collect(Collectors.joining(","));
        Plan plan = query("FROM orders WHERE price IN (" + members + ")").plan();
        assertThat(nodes(plan, Filter.class).getFirst().condition())
                .isInstanceOfSatisfying(
                        Expression.InList.class,
                        list -> assertThat(list.values()).hasSize(100_000).endsWith(Value.of(99_999.0)));
    }

    @Test
    void refusesAViewThatWouldReadItself() {
        for (String sql : List.of("CREATE VIEW a AS SELECT 1", "CREATE VIEW b AS FROM a")) {
            session.execute(sql, List.of(), new Cancellation());
        }
        assertThatThrownBy(() -> bind("CREATE OR REPLACE VIEW a AS FROM b"))
                .hasMessageContaining("defined in terms of itself");
    }

    private BoundStatement bind(String sql) {
        return Bindings.bind(session, sql, new Ids());
    }

    private BoundStatement.Query query(String sql) {
        return (BoundStatement.Query) bind(sql);
    }

    private static <T extends Plan> List<T> nodes(Plan plan, Class<T> kind) {
        List<T> found = new ArrayList<>();
        if (kind.isInstance(plan)) {
            found.add(kind.cast(plan));
        }
        Plans.inputs(plan).forEach(input -> found.addAll(nodes(input, kind)));
        return found;
    }
}
