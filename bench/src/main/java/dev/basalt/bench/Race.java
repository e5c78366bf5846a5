package dev.basalt.bench;

import java.io.PrintWriter;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.ToDoubleFunction;

/**
 * Times queries on both engines in turn, from SQL text to the last value read. Every run's answer is checked, and a
 * query that fails or is wrong once gets no time.
 */
record Race(Referee referee, String rival, PrintWriter out) {
    /** Added to both sides of a ratio, so that a 1 ms query cannot decide the mean. */
    private static final double FLOOR_MILLIS = 10;

    private static final Duration IDLE_SPAN = Duration.ofMillis(25);
    private static final int MAX_IDLE_WAITS = 80;

    /** One query's times in milliseconds, the first run first. */
    private record Laps(NamedQuery query, List<Double> product, List<Double> oracle) {
        double ratio(ToDoubleFunction<List<Double>> pick) {
            return (pick.applyAsDouble(product) + FLOOR_MILLIS) / (pick.applyAsDouble(oracle) + FLOOR_MILLIS);
        }
    }

    /** Checks all queries in a first pass, makes {@code runs} more passes, and tells whether all answers were right. */
    boolean run(List<NamedQuery> queries, int runs) {
        List<Laps> field = emptyLaps(queries);
        for (int pass = 0; pass <= runs; pass++) {
            field.removeIf(laps -> !lap(laps));
        }
        return finish(field, queries.size(), runs);
    }

    /**
     * As {@link #run}, by ClickBench's rule: each query runs {@code 1 + runs} times in a row, with no pause in which the
     * JIT could catch up. Basalt runs all queries before the rival runs any, since the rival's turn would be such a pause.
     */
    boolean runInNewJvm(List<NamedQuery> queries, int runs) {
        List<Laps> field = emptyLaps(queries);
        awaitIdleJvm();
        List<List<Answer>> answers = new ArrayList<>();
        for (Laps laps : field) {
            answers.add(time("Basalt", referee.product(), laps.query, 1 + runs, laps.product));
        }
        awaitIdleJvm();
        List<Laps> right = new ArrayList<>();
        for (int i = 0; i < field.size(); i++) {
            Laps laps = field.get(i);
            List<Answer> expected = time(rival, referee.oracle(), laps.query, 1 + runs, laps.oracle);
            if (!expected.isEmpty() && areRight(laps.query, expected.getFirst(), answers.get(i))) {
                right.add(laps);
            }
        }
        return finish(right, queries.size(), runs);
    }

    private static List<Laps> emptyLaps(List<NamedQuery> queries) {
        List<Laps> field = new ArrayList<>();
        queries.forEach(query -> field.add(new Laps(query, new ArrayList<>(), new ArrayList<>())));
        return field;
    }

    private boolean lap(Laps laps) {
        awaitIdleJvm();
        List<Answer> expected = time(rival, referee.oracle(), laps.query, 1, laps.oracle);
        return !expected.isEmpty()
                && areRight(
                        laps.query,
                        expected.getFirst(),
                        time("Basalt", referee.product(), laps.query, 1, laps.product));
    }

    /** Runs a query {@code count} times, and adds to {@code millis}. Returns the answers, or none after printing an error. */
    private List<Answer> time(String name, Engine engine, NamedQuery query, int count, List<Double> millis) {
        List<Answer> answers = new ArrayList<>();
        try {
            for (int run = 0; run < count; run++) {
                long start = System.nanoTime();
                answers.add(engine.run(query.sql()));
                millis.add((System.nanoTime() - start) / 1e6);
            }
            return answers;
        } catch (SQLException | RuntimeException e) {
            out.printf("FAIL %s: %s failed with %.300s%n", query.name(), name, e);
            return List.of();
        }
    }

    /** Whether Basalt gave answers, and all of them are right. Prints the first fault. */
    private boolean areRight(NamedQuery query, Answer expected, List<Answer> answers) {
        Optional<String> fault;
        try {
            fault = answers.stream()
                    .flatMap(actual -> referee.fault(query, expected, actual).stream())
                    .findFirst();
        } catch (RuntimeException e) {
            fault = Optional.of("comparing the answers failed with %.300s".formatted(e));
        }
        fault.ifPresent(text -> out.printf("FAIL %s: %s%n", query.name(), text));
        return !answers.isEmpty() && fault.isEmpty();
    }

    private boolean finish(List<Laps> right, int queries, int runs) {
        out.printf("%d of %d answers match %s's%n", right.size(), queries, rival);
        if (runs > 0 && !right.isEmpty()) {
            report(right);
        }
        return right.size() == queries;
    }

    private void report(List<Laps> field) {
        out.printf("%-20s %10s %12s %7s %16s%n", "query", "Basalt ms", rival + " ms", "ratio", "Basalt first ms");
        for (Laps laps : field) {
            out.printf(
                    "%-20s %10.1f %12.1f %7.2f %16.1f%n",
                    laps.query.name(),
                    best(laps.product),
                    best(laps.oracle),
                    laps.ratio(Race::best),
                    laps.product.getFirst());
        }
        out.printf(
                "%-20s %10.1f %12.1f%n",
                "total", sum(field, laps -> best(laps.product)), sum(field, laps -> best(laps.oracle)));
        Laps worst = Collections.max(field, Comparator.comparingDouble(laps -> laps.ratio(Race::best)));
        out.printf(
                "A ratio is Basalt's best time over %s's, with %.0f ms added to both. Lower is better.%n",
                rival, FLOOR_MILLIS);
        out.printf(
                "geometric mean %.2f, by medians %.2f, worst %.2f (%s), first pass %.2f%n",
                geometricMean(field, Race::best),
                geometricMean(field, Race::warmMedian),
                worst.ratio(Race::best),
                worst.query.name(),
                sum(field, laps -> laps.product.getFirst()) / sum(field, laps -> laps.oracle.getFirst()));
    }

    /** Waits for the JIT and the collector, which would otherwise run on DuckDB's clock. */
    private static void awaitIdleJvm() {
        for (int waits = 0; waits < MAX_IDLE_WAITS; waits++) {
            Optional<Duration> before = ProcessHandle.current().info().totalCpuDuration();
            LockSupport.parkNanos(IDLE_SPAN.toNanos());
            if (before.equals(ProcessHandle.current().info().totalCpuDuration())) {
                return;
            }
        }
    }

    private static double best(List<Double> times) {
        return Collections.min(times);
    }

    private static double warmMedian(List<Double> times) {
        List<Double> warm = times.stream().skip(1).sorted().toList();
        return (warm.get((warm.size() - 1) / 2) + warm.get(warm.size() / 2)) / 2;
    }

    private static double geometricMean(List<Laps> field, ToDoubleFunction<List<Double>> pick) {
        return Math.exp(sum(field, laps -> Math.log(laps.ratio(pick))) / field.size());
    }

    private static double sum(List<Laps> field, ToDoubleFunction<Laps> term) {
        return field.stream().mapToDouble(term).sum();
    }
}
