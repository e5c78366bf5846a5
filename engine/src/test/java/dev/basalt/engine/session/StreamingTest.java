package dev.basalt.engine.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.engine.SqlSession;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Batch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The queries here never end by themselves, so a test that passes has shown that they wait or stop. */
@Timeout(120)
class StreamingTest {
    private static final String ENDLESS = "range(1000000000000000)";

    private final SqlSession session = new SqlSession();
    private final Cancellation cancellation = new Cancellation();

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void anUnreadResultHoldsBackItsQueryAndNoOther() {
        session.run("SET memory_limit = '40MB'");
        try (Rows rows = session.start("SELECT range FROM " + ENDLESS, cancellation)) {
            long expected = 0;
            while (expected < 8_000_000) {
                Batch batch = rows.next();
                assertThat(batch.column(0).get(Type.BIGINT, 0).bits()).isEqualTo(expected);
                if (expected == 0) {
                    assertThat(session.run("SELECT count(*) FROM range(20000000) WHERE range % 2 = 0"))
                            .containsExactly("10000000");
                }
                expected += batch.size();
            }
        }
        assertThat(session.reservedBytes()).isZero();
    }

    @Test
    void aJoinIsSuspendedInTheMiddleOfABatch() {
        session.run("SET memory_limit = '60MB'");
        try (Rows rows = session.start("FROM range(100000) a, range(100000) b", cancellation)) {
            for (int batch = 0; batch < 1000; batch++) {
                assertThat(rows.next().size()).isPositive();
            }
        }
        assertThat(session.reservedBytes()).isZero();
    }

    @Test
    void aLimitStopsItsInput() {
        assertThat(session.run("FROM " + ENDLESS + " WHERE range % 5000 = 1 LIMIT 2 OFFSET 1"))
                .containsExactly("5001", "10001");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "FROM " + ENDLESS,
                "FROM " + ENDLESS + " WHERE range % 7 = 9",
                "SELECT range % 100, sum(range) FROM " + ENDLESS + " GROUP BY 1",
                "FROM " + ENDLESS + " ORDER BY range % 1000 LIMIT 5",
                "FROM range(1000000) a JOIN range(1000000) b ON (a.range + b.range) % 7 = 9"
            })
    void anotherThreadCanCancel(String sql) {
        try (Rows rows = session.start(sql, cancellation)) {
            Thread.startVirtualThread(() -> cancellation.cancel("enough"));
            assertThatThrownBy(() -> drain(rows)).isInstanceOfSatisfying(BasaltException.class, error -> {
                assertThat(error.code()).isEqualTo(ErrorCode.CANCELLED);
                assertThat(error.detail()).isEqualTo("enough");
            });
        }
        assertThat(session.reservedBytes()).isZero();
        assertThat(session.run("SELECT 1")).containsExactly("1");
    }

    @Test
    void aStatementCanBeCancelledBeforeItStarts() {
        cancellation.cancel("too late");
        assertThatThrownBy(() -> session.start("SELECT 1", cancellation)).hasMessageContaining("too late");
    }

    @Test
    void aFailureInOneTaskStopsTheOthers() {
        assertThatThrownBy(() ->
                        session.run("SELECT sum(CASE WHEN range = 300000 THEN range::SMALLINT END) FROM " + ENDLESS))
                .hasMessageContaining("300000");
        assertThat(session.reservedBytes()).isZero();
    }

    @Test
    void closingTheDatabaseStopsAnOpenResult() {
        Rows rows = session.start("FROM " + ENDLESS, cancellation);
        assertThat(rows.next()).isNotNull();
        session.close();
        assertThatThrownBy(() -> drain(rows)).hasMessageContaining("closed");
    }

    @Test
    void aTableThatOutgrowsTheBudgetIsNotCreated() {
        session.run("SET memory_limit = '30MB'");
        session.run("SET temp_directory = ''");
        assertThatThrownBy(() -> session.run("CREATE TABLE t AS SELECT hash(range) FROM " + ENDLESS))
                .hasMessageContaining("memory_limit");
        assertThat(session.reservedBytes()).isZero();
        assertThatThrownBy(() -> session.run("FROM t")).isInstanceOf(BasaltException.class);
    }

    private static void drain(Rows rows) {
        Batch batch;
        do {
            batch = rows.next();
        } while (batch != null);
    }
}
