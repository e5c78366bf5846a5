package dev.basalt.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.basalt.Basalt;
import dev.basalt.QueryException;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.session.Session;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Runs a script of {@link SmallHeapTest}, a statement per line. After a statement, {@code -->} gives its one value and
 * {@code --!} a part of its error. {@code {...}} stands for a thousand copies, in which {@code #} counts from 0.
 */
public final class SmallHeapScript {
    private static final int COPIES = 1000;

    public record Document(long id, String text) {}

    private SmallHeapScript() {}

    public static void main(String[] arguments) throws IOException {
        boolean passed = true;
        try (Basalt db = Basalt.open();
                InputStream script =
                        requireNonNull(SmallHeapScript.class.getResourceAsStream("heap/" + arguments[0] + ".txt"))) {
            addFunctions(db);
            for (String line : new String(script.readAllBytes(), UTF_8).lines().toList()) {
                passed &= line.isBlank() || line.startsWith("--") || run(db, line);
            }
            MemoryBudget budget = db.unwrap(Session.class).database().memory();
            System.out.println(budget.reserved() + " bytes are still reserved");
            passed &= budget.reserved() < 1 << 16;
        }
        System.exit(passed ? 0 : 1);
    }

    /** {@code calls(0)} tells how often {@code counted} and {@code made} have run since it was last asked. */
    private static void addFunctions(Basalt db) {
        AtomicLong calls = new AtomicLong();
        db.functions().longs("counted", number -> {
            calls.incrementAndGet();
            return number;
        });
        db.functions().scalar("made", Long.class, String.class, length -> {
            calls.incrementAndGet();
            return "x".repeat(length.intValue());
        });
        db.functions()
                .table(
                        "documents",
                        List.of(),
                        Document.class,
                        none -> LongStream.range(0, 6000)
                                .mapToObj(id -> new Document(id, "x".repeat(id < 5000 ? 1 : 200_000))));
        db.functions().impure().longs("calls", ignored -> calls.getAndSet(0));
    }

    private static boolean run(Basalt db, String line) {
        String[] parts = line.split(" --(?=[>!] )", 2);
        String expected = parts.length == 1 ? "" : parts[1];
        String sql = expand(parts[0]);
        long start = System.nanoTime();
        String actual = "";
        try {
            if (expected.startsWith(">")) {
                actual = "> " + db.query(sql).single(Object.class);
            } else {
                db.execute(sql);
            }
        } catch (QueryException error) {
            actual = "! " + error.getMessage();
        }
        boolean passed = expected.startsWith("!") ? actual.contains(expected.substring(2)) : actual.equals(expected);
        System.out.printf("%s %5d ms %s%n", passed ? "ok  " : "FAIL", (System.nanoTime() - start) / 1_000_000, line);
        if (!passed) {
            System.out.printf("     got %.300s%n", actual);
        }
        return passed;
    }

    private static String expand(String sql) {
        int open = sql.indexOf('{');
        if (open < 0) {
            return sql;
        }
        int close = sql.indexOf('}', open);
        IntFunction<String> copy = number -> sql.substring(open + 1, close).replace("#", Integer.toString(number));
        return sql.substring(0, open)
                + IntStream.range(0, COPIES).mapToObj(copy).collect(Collectors.joining(", "))
                + expand(sql.substring(close + 1));
    }
}
