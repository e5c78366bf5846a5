package dev.basalt.sql;

import dev.basalt.engine.syntax.parse.Parser;
import dev.basalt.engine.syntax.tree.QueryNode;
import dev.basalt.engine.syntax.tree.Statement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Statements, each with what it must give.
 *
 * <pre>
 * -- A comment.
 * SELECT 1, '', NULL;            a statement ends with a semicolon at a line's end
 * --> 1 | (empty) | NULL         one line per row; none if a query gives no rows
 * SELECT 1 / 'x';
 * --! part of the message        the statement must fail
 * </pre>
 */
public record SqlFile(String name, List<Step> steps) {
    private static final String ROW = "-->";
    private static final String ERROR = "--!";

    record Step(int line, String sql, List<String> rows, List<String> errorParts) {
        /** Whether the order of the rows is defined, by an ORDER BY of the outermost query. */
        boolean isOrdered() {
            return Parser.parseStatement(sql) instanceof Statement.Select select && isOrdered(select.query());
        }

        private static boolean isOrdered(QueryNode query) {
            return switch (query) {
                case QueryNode.Ordered ordered -> !ordered.orderBy().isEmpty() || isOrdered(ordered.body());
                case QueryNode.With with -> isOrdered(with.body());
                default -> false;
            };
        }
    }

    static SqlFile parse(String name, String text) {
        List<Step> steps = new ArrayList<>();
        List<String> open = new ArrayList<>();
        int number = 0;
        for (String line : text.lines().toList()) {
            number++;
            if (line.startsWith(ROW) || line.startsWith(ERROR)) {
                if (steps.isEmpty() || !open.isEmpty()) {
                    throw new IllegalArgumentException(
                            name + ":" + number + ": no finished statement comes before this line");
                }
                Step step = steps.getLast();
                (line.startsWith(ROW) ? step.rows : step.errorParts)
                        .add(line.substring(ROW.length()).strip());
                if (!step.rows.isEmpty() && !step.errorParts.isEmpty()) {
                    throw new IllegalArgumentException(
                            name + ":" + number + ": a statement has rows or an error, not both");
                }
            } else if (!open.isEmpty() || !(line.isBlank() || line.startsWith("--"))) {
                open.add(line);
                if (!line.startsWith("--") && line.stripTrailing().endsWith(";")) {
                    steps.add(new Step(
                            number - open.size() + 1, String.join("\n", open), new ArrayList<>(), new ArrayList<>()));
                    open.clear();
                }
            }
        }
        if (!open.isEmpty()) {
            throw new IllegalArgumentException(name + ":" + number + ": the last statement has no semicolon");
        }
        return new SqlFile(name, steps);
    }

    /** The files of all modules whose path contains the property {@code basalt.sql}, or one of its parts between commas. */
    public static List<SqlFile> all() throws IOException {
        Path root = Path.of("").toAbsolutePath();
        while (!Files.exists(root.resolve("mvnw"))) {
            root = root.getParent();
        }
        List<SqlFile> files = new ArrayList<>();
        try (Stream<Path> modules = Files.list(root)) {
            for (Path folder : modules.map(module -> module.resolve("src/test/resources/sql"))
                    .filter(Files::isDirectory)
                    .sorted()
                    .toList()) {
                try (Stream<Path> paths = Files.walk(folder)) {
                    for (Path path : paths.sorted().toList()) {
                        String name = root.relativize(path).toString();
                        if (name.endsWith(".sql")
                                && Arrays.stream(System.getProperty("basalt.sql", "")
                                                .split(",", -1))
                                        .anyMatch(name::contains)) {
                            files.add(parse(name, Files.readString(path)));
                        }
                    }
                }
            }
        }
        return files;
    }
}
