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
        List<Laps> field = new ArrayList<>();
        queries.forEach(query -> field.add(new Laps(query, new ArrayList<>(), new ArrayList<>())));
        for (int pass = 0; pass <= runs; pass++) {
            field.removeIf(laps -> !lap(laps));
        }
        out.printf("%d of %d answers match %s's%n", field.size(), queries.size(), rival);
        if (runs > 0 && !field.isEmpty()) {
            report(field);
        }
        return field.size() == queries.size();
    }

    private boolean lap(Laps laps) {
        Optional<String> fault;
        String stage = rival;
        try {
            awaitIdleJvm();
            long start = System.nanoTime();
            Answer expected = referee.oracle().run(laps.query.sql());
            stage = "Basalt";
            long middle = System.nanoTime();
            Answer actual = referee.product().run(laps.query.sql());
            laps.product.add((System.nanoTime() - middle) / 1e6);
            laps.oracle.add((middle - start) / 1e6);
            fault = referee.fault(laps.query, expected, actual);
        } catch (SQLException | RuntimeException e) {
            fault = Optional.of("%s failed with %.300s".formatted(stage, e));
        }
        fault.ifPresent(text -> out.printf("FAIL %s: %s%n", laps.query.name(), text));
        return fault.isEmpty();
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
