package dev.basalt.engine.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.SqlSession;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ConcurrentChangesTest {
    private static final int ROUNDS = 60;

    @Test
    void noChangeIsLostOrSeenInPart() throws Exception {
        try (SqlSession session = new SqlSession();
                ExecutorService threads = Executors.newCachedThreadPool()) {
            session.run("CREATE TABLE t AS SELECT range AS k, 0 AS v FROM range(-200, 100)");
            List<IntConsumer> clients = List.of(
                    unused -> session.run("UPDATE t SET v = v + 1 - 2 * (k % 2) WHERE k BETWEEN 0 AND 99"),
                    ignored -> session.run("UPDATE t SET v = v + 1 - 2 * (k % 2) WHERE k BETWEEN 0 AND 99"),
                    round -> session.run("DELETE FROM t WHERE k = " + (-1 - round)),
                    round -> session.run("INSERT INTO t VALUES (" + (100 + round) + ", 0)"),
                    unused -> assertThat(session.run("SELECT sum(v) FROM t")).containsExactly("0"));
            List<Future<?>> running = new ArrayList<>();
            clients.forEach(client ->
                    running.add(threads.submit(() -> IntStream.range(0, ROUNDS).forEach(client))));
            for (Future<?> client : running) {
                client.get();
            }
            assertThat(session.run("SELECT count(*), count(*) FILTER (k < 0), sum(abs(v)), max(v) FROM t"))
                    .containsExactly("300 | %d | %d | %d".formatted(200 - ROUNDS, 200 * ROUNDS, 2 * ROUNDS));
            session.run("DELETE FROM t WHERE k IS NOT NULL");
            assertThat(session.reservedBytes()).isZero();
        }
    }
}
