package dev.basalt.sql;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.session.Cancellation;
import dev.basalt.engine.session.Database;
import dev.basalt.engine.session.Rows;
import dev.basalt.engine.session.Session;
import dev.basalt.engine.session.ValueText;
import dev.basalt.engine.vector.Batch;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** Runs a SQL file in a fresh database, and tells every way in which it went otherwise than written. */
public final class Replay {
    private Replay() {}

    static List<String> failures(SqlFile file, Configuration configuration, Path scratch) {
        return failures(file, new Database(), configuration.name(), configuration.settings, scratch);
    }

    /** Closes the database. */
    public static List<String> failures(
            SqlFile file, Database database, String configuration, List<String> settings, Path scratch) {
        List<String> failures = new ArrayList<>();
        try (database;
                Session session = database.connect()) {
            settings.forEach(setting -> run(session, "SET " + setting));
            for (SqlFile.Step step : file.steps()) {
                check(session, step, scratch)
                        .ifPresent(problem -> failures.add("%s:%d under %s\n%s\n%s\n"
                                .formatted(file.name(), step.line(), configuration, step.sql(), problem)));
            }
        }
        if (database.memory().reserved() != 0) {
            failures.add("%s under %s leaves %d bytes reserved"
                    .formatted(file.name(), configuration, database.memory().reserved()));
        }
        return failures;
    }

    static Optional<String> check(Session session, SqlFile.Step step, Path scratch) {
        List<String> actual;
        try {
            actual = run(session, withScratch(step.sql(), scratch));
        } catch (BasaltException e) {
            return checkError(step, e, scratch);
        }
        if (!step.errorParts().isEmpty()) {
            return Optional.of("should fail with " + step.errorParts() + ", but gave" + lines(actual));
        }
        List<String> expected =
                step.rows().stream().map(row -> withScratch(row, scratch)).toList();
        boolean same = expected.equals(actual) || (sorted(expected).equals(sorted(actual)) && !step.isOrdered());
        return same ? Optional.empty() : Optional.of("should give" + lines(expected) + "\nbut gave" + lines(actual));
    }

    private static Optional<String> checkError(SqlFile.Step step, BasaltException error, Path scratch) {
        if (error.code() == ErrorCode.INTERNAL) {
            StringWriter trace = new StringWriter();
            error.printStackTrace(new PrintWriter(trace));
            return Optional.of("failed with " + trace);
        }
        if (step.errorParts().isEmpty()) {
            return Optional.of("failed with " + error.getMessage());
        }
        return step.errorParts().stream()
                .filter(part -> !error.getMessage().contains(withScratch(part, scratch)))
                .findFirst()
                .map(part -> "should fail with \"" + part + "\", but failed with " + error.getMessage());
    }

    static List<String> run(Session session, String sql) {
        List<String> lines = new ArrayList<>();
        if (session.execute(sql, List.of(), new Cancellation()) instanceof Rows rows) {
            try (rows) {
                List<ValueText> printers = rows.types().stream()
                        .map(type -> new ValueText(type, rows.zone()))
                        .toList();
                for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                    addLines(batch, printers, lines);
                }
            }
        }
        return lines;
    }

    private static void addLines(Batch batch, List<ValueText> printers, List<String> lines) {
        List<String[]> columns = IntStream.range(0, batch.width())
                .mapToObj(index -> printers.get(index).of(batch.column(index), batch.size()))
                .toList();
        for (int row = 0; row < batch.size(); row++) {
            StringJoiner line = new StringJoiner(" | ");
            for (String[] column : columns) {
                line.add(column[row] == null ? "NULL" : column[row].isEmpty() ? "(empty)" : column[row]);
            }
            lines.add(line.toString());
        }
    }

    private static String withScratch(String text, Path scratch) {
        return text.replace("${TMP}", scratch.toString());
    }

    private static List<String> sorted(List<String> rows) {
        return rows.stream().sorted().toList();
    }

    private static String lines(List<String> rows) {
        return rows.isEmpty() ? " no rows" : "\n--> " + String.join("\n--> ", rows);
    }
}
