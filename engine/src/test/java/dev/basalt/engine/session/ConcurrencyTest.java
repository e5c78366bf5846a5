package dev.basalt.engine.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.OpenFiles;
import dev.basalt.engine.SqlSession;
import dev.basalt.engine.error.BasaltException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sixteen connections share one database and too little memory, while their statements are stopped at random. */
class ConcurrencyTest {
    private static final int CONNECTIONS = 16;
    private static final List<String> QUERIES = List.of(
            "SELECT count(*), sum(n) FROM (SELECT s, count(*) AS n FROM t GROUP BY s)",
            "SELECT count(*), max(b.s) FROM t a JOIN t b ON a.i = b.i * 3",
            "SELECT s FROM t ORDER BY s DESC OFFSET 59995",
            "SELECT sum(r) FROM (SELECT sum(i) OVER (PARTITION BY i % 99 ORDER BY s) AS r FROM t)",
            "WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < 300) SELECT sum(n) FROM c",
            "SELECT i FROM t ORDER BY s LIMIT 3");

    @TempDir
    Path spills;

    @Test
    void eachStatementIsRightOrCancelledAndNothingIsLeft() throws Exception {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        Database database = new Database();
        AtomicInteger right = new AtomicInteger();
        AtomicInteger cancelled = new AtomicInteger();
        try (database;
                ExecutorService clients = Executors.newFixedThreadPool(CONNECTIONS);
                ScheduledExecutorService stopper = Executors.newSingleThreadScheduledExecutor()) {
            Session first = database.connect();
            run(
                    first,
                    "CREATE TABLE t AS SELECT i, 'a long enough string ' || i AS s FROM range(60000) r(i)",
                    new Cancellation());
            List<List<String>> expected = QUERIES.stream()
                    .map(sql -> run(first, sql, new Cancellation()))
                    .toList();
            run(first, "SET memory_limit = '100MB'", new Cancellation());
            List<Future<?>> running = new ArrayList<>();
            for (int client = 0; client < CONNECTIONS; client++) {
                SplittableRandom random = new SplittableRandom(client);
                Session session = database.connect();
                run(session, "SET temp_directory = '" + spills + "'", new Cancellation());
                running.add(clients.submit(() -> {
                    for (int round = 0; round < 8; round++) {
                        int query = random.nextInt(QUERIES.size());
                        Cancellation cancellation = new Cancellation();
                        if (random.nextBoolean()) {
                            Future<?> unused = stopper.schedule(
                                    () -> cancellation.cancel("at random"),
                                    random.nextInt(1 << random.nextInt(9)),
                                    TimeUnit.MILLISECONDS);
                        }
                        try {
                            assertThat(run(session, QUERIES.get(query), cancellation))
                                    .isEqualTo(expected.get(query));
                            right.incrementAndGet();
                        } catch (BasaltException e) {
                            assertThat(e).hasMessage("Cancelled: at random");
                            cancelled.incrementAndGet();
                        }
                    }
                }));
            }
            for (Future<?> client : running) {
                client.get();
            }
        }
        assertThat(right).hasPositiveValue();
        assertThat(cancelled).hasPositiveValue();
        assertThat(database.memory().reserved()).isZero();
        assertThat(OpenFiles.below(spills)).isEmpty();
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (thread.getName().startsWith("basalt") && !before.contains(thread)) {
                assertThat(thread.join(Duration.ofSeconds(10)))
                        .as(thread.getName())
                        .isTrue();
            }
        }
    }

    private static List<String> run(Session session, String sql, Cancellation cancellation) {
        return SqlSession.lines(session.execute(sql, List.of(), cancellation));
    }
}
