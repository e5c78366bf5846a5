package dev.basalt.bench;

import dev.basalt.Basalt;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.session.Session;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Measures what a memory limit costs, and how soon statements stop. */
record Safety(PrintWriter out) {
    private static final int RUNS = 3;
    private static final String ROWS =
            "(SELECT hash(i) % 1000000000 AS k, i AS v, 'name number ' || hash(i) % 1000000 AS s FROM range(%d) t(i))";
    private static final String SOME = ROWS.replace("%d", "10000000");
    private static final String ENDLESS = ROWS.replace("%d", "100000000000");

    private static final List<NamedQuery> SPILLING = List.of(
            new NamedQuery(
                    "grouping",
                    "SELECT count(*), max(m) FROM (SELECT k, sum(v), max(s) AS m FROM " + SOME + " GROUP BY k)"),
            new NamedQuery(
                    "join", "SELECT count(*), max(a.s), max(b.s) FROM " + SOME + " a JOIN " + SOME + " b USING (k)"),
            new NamedQuery("sort", "SELECT max(s), max(v) FROM (FROM " + SOME + " ORDER BY k)"));

    private static final List<NamedQuery> STOPPED = Stream.concat(
                    SPILLING.stream(),
                    Stream.of(
                            new NamedQuery(
                                    "planning",
                                    "SELECT "
                                            + IntStream.range(0, 40_000)
                                                    .mapToObj(i -> "v + " + i)
                                                    .collect(Collectors.joining(", "))
                                            + " FROM " + ENDLESS),
                            new NamedQuery("top-N", "FROM " + ENDLESS + " ORDER BY s LIMIT 1000000"),
                            new NamedQuery(
                                    "cross join",
                                    "SELECT count(*) FROM range(10000000) a(x), range(10000000) b(y) WHERE x * y = -1"),
                            new NamedQuery(
                                    "window",
                                    "SELECT max(m) FROM (SELECT max(s) OVER (ORDER BY k ROWS 1000 PRECEDING) AS m, rank() OVER (ORDER BY k) FROM "
                                            + SOME + ")"),
                            new NamedQuery(
                                    "quantiles", "SELECT median(k), median(s), len(list(v ORDER BY s)) FROM " + SOME),
                            new NamedQuery(
                                    "recursion",
                                    "WITH RECURSIVE c(n) AS (SELECT 1::BIGINT UNION SELECT n + 1 FROM c) SELECT count(*) FROM c"),
                            new NamedQuery(
                                    "slow function",
                                    "SELECT max(regexp_replace(repeat(s, 500), '(\\w+) (\\w+)', '\\2', 'g')) FROM "
                                            + ENDLESS),
                            new NamedQuery(
                                    "long strings",
                                    "SELECT max(length(lower(reverse(upper(replace(repeat(s, 1000), 'a', 'b')))))) FROM "
                                            + ENDLESS),
                            new NamedQuery(
                                    "1 MB strings",
                                    "SELECT max(regexp_replace(repeat(s, 50000), '(\\w+) (\\w+)', '\\2', 'g')) FROM "
                                            + ENDLESS),
                            new NamedQuery(
                                    "sorted strings",
                                    "SELECT max(d) FROM (SELECT repeat(s, 1000) AS d FROM " + ENDLESS + " ORDER BY d)"),
                            new NamedQuery(
                                    "long lists",
                                    "SELECT max(list_sum(list_transform(range(v % 2 + 100000), lambda x: x + v))) FROM "
                                            + ENDLESS)))
            .toList();

    /** Each query runs without a limit, and then with a quarter of the most that it held. */
    void spilling() {
        out.printf("%-10s %10s %10s %16s %7s%n", "query", "wants MB", "ms", "ms in a quarter", "ratio");
        for (NamedQuery query : SPILLING) {
            try (Basalt db = Basalt.open()) {
                MemoryBudget budget = db.unwrap(Session.class).database().memory();
                double free = best(db, query);
                long wanted = budget.peak();
                db.execute("SET memory_limit = '" + wanted / 4 + "B'");
                double tight = best(db, query);
                out.printf(
                        "%-10s %10d %10.0f %16.0f %7.2f%n",
                        query.name(), wanted / 1_000_000, free, tight, tight / free);
            }
        }
    }

    /** Each query is cancelled after ever longer delays, until it ends by itself or has had four seconds. */
    void cancelling() throws InterruptedException {
        out.printf("%-14s %6s %20s%n", "query", "tries", "slowest stop, in ms");
        for (NamedQuery query : STOPPED) {
            long slowest = 0;
            int tries = 0;
            try (Basalt db = Basalt.open()) {
                for (int delay = 100; delay <= 4000; delay += 100 + delay / 2, tries++) {
                    dev.basalt.Query statement = db.query(query.sql());
                    CompletableFuture<Long> running = CompletableFuture.supplyAsync(statement::execute);
                    Thread.sleep(delay);
                    if (running.isDone()) {
                        running.join();
                        break;
                    }
                    long start = System.nanoTime();
                    statement.cancel();
                    running.exceptionally(unused -> 0L).join();
                    slowest = Math.max(slowest, System.nanoTime() - start);
                }
            }
            out.printf("%-14s %6d %20.0f%n", query.name(), tries, slowest / 1e6);
        }
    }

    private static double best(Basalt db, NamedQuery query) {
        long best = Long.MAX_VALUE;
        for (int run = 0; run < RUNS; run++) {
            long start = System.nanoTime();
            db.execute(query.sql());
            best = Math.min(best, System.nanoTime() - start);
        }
        return best / 1e6;
    }
}
