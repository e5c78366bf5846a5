package dev.basalt.cli;

import dev.basalt.Basalt;
import dev.basalt.engine.memory.ArrayPool;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.session.Session;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.util.List;

/**
 * Stops each operator while rows go in and while they come out, collects the garbage, and compares the heap that is left with
 * what the budget has counted. {@code probe} does that for one in so many of its arguments.
 */
public final class HeapComparison {
    /** For the operators' own objects, the classes that a query loads, and a batch on its way between two reservations. */
    private static final long SLACK_BYTES = 3 << 20;

    private static final long PROBED_EVERY = 2500;
    private static final String ROWS =
            "(SELECT probe(range) AS i, repeat(md5(range::VARCHAR), 250) AS s FROM range(6000))";
    private static final String SINK = "SELECT max(probe(i)), max(s) FROM ";
    private static final List<String> STATEMENTS = List.of(
            "SELECT max(probe(i + length(upper(s) || lower(reverse(s))) * 0)) FROM " + ROWS,
            SINK + ROWS + " WHERE reverse(upper(s)) <> lower(s)",
            SINK + "(SELECT i, list_transform(range(50), lambda x: md5(s[:9] || x))::VARCHAR AS s FROM " + ROWS + ")",
            SINK + "(FROM " + ROWS + " ORDER BY s)",
            SINK + "(FROM " + ROWS + " ORDER BY s LIMIT 1000)",
            SINK + "(SELECT s, min(i) AS i FROM " + ROWS + " GROUP BY s)",
            SINK + "(SELECT i, list(s)::VARCHAR AS s FROM " + ROWS + " GROUP BY i)",
            SINK + "(SELECT a.i, greatest(a.s, b.s) AS s FROM " + ROWS + " a JOIN " + ROWS + " b USING (i))",
            SINK + "(SELECT i, lag(s) OVER (PARTITION BY i % 50 ORDER BY i) AS s FROM " + ROWS + ")",
            SINK + "(SELECT i, lag(s) OVER () AS s FROM " + ROWS + ")",
            SINK + "(SELECT i, unnest([s, upper(s)]) AS s FROM " + ROWS + ")",
            "WITH c AS MATERIALIZED " + ROWS + " " + SINK + "(FROM c UNION ALL FROM c)",
            "CREATE TABLE t AS FROM " + ROWS,
            SINK + "t",
            "DROP TABLE t",
            "COPY " + ROWS + " TO 't.parquet'",
            SINK + "'t.parquet'",
            "COPY " + ROWS + " TO 't.csv'",
            SINK + "'t.csv'",
            "COPY " + ROWS + " TO 't.json'",
            SINK + "'t.json'",
            "COPY " + ROWS + " TO 't.arrow'",
            SINK + "'t.arrow'");

    private final MemoryBudget budget;
    private volatile long most;
    private volatile boolean withinLimit = true;

    private HeapComparison(MemoryBudget budget) {
        this.budget = budget;
    }

    public static void main(String[] arguments) {
        boolean passed = true;
        try (Basalt db = Basalt.open()) {
            HeapComparison heap =
                    new HeapComparison(db.unwrap(Session.class).database().memory());
            db.execute("SET threads = 1");
            db.functions().impure().longs("probe", heap::probe);
            for (String sql : STATEMENTS) {
                long before = heap.uncounted();
                heap.most = Long.MIN_VALUE;
                db.execute(sql);
                boolean probed = heap.most != Long.MIN_VALUE;
                boolean fits = probed ? heap.most - before <= slack(sql) && heap.withinLimit : !sql.contains("probe");
                System.out.printf(
                        "%s %6d KiB uncounted: %s%n",
                        fits ? "ok  " : "FAIL", probed ? (heap.most - before) >> 10 : 0, sql);
                passed &= fits;
            }
        }
        System.exit(passed ? 0 : 1);
    }

    /** A streaming window gives each batch in new arrays, and the idle vectors after it may still name an earlier one. */
    private static long slack(String sql) {
        return sql.contains("OVER ()") ? 2 * SLACK_BYTES : SLACK_BYTES;
    }

    private synchronized long probe(long row) {
        if (row % PROBED_EVERY == PROBED_EVERY - 1) {
            most = Math.max(most, uncounted());
            withinLimit &= counted() <= budget.limit();
        }
        return row;
    }

    /** A writer on another thread may reserve or release meanwhile, so the larger count serves. */
    private long uncounted() {
        long before = counted();
        System.gc();
        long used = ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                .sum();
        return used - Math.max(before, counted());
    }

    private long counted() {
        return budget.reserved() + budget.cache().bytes() + budget.buffers().bytes() + ArrayPool.bytes();
    }
}
