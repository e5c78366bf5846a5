package dev.basalt.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.session.Cancellation;
import dev.basalt.engine.session.Database;
import dev.basalt.engine.session.Rows;
import dev.basalt.engine.session.Session;
import dev.basalt.engine.vector.Batch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Damages the statements of the SQL files, and runs each after those before it. Whatever comes of one must be rows or an error
 * in the user's terms. {@code -Dbasalt.mutations=N} sets the tries per statement.
 */
@Tag("slow")
class MutatedSqlTest {
    private static final Pattern TOKEN = Pattern.compile("[\\w.]+|'[^']*'|[:<>=|!/-]+|\\S");
    private static final List<String> EXTREMES = List.of(
            "NULL",
            "0",
            "-1",
            "9223372036854775807",
            "''",
            "'\\'",
            "1e308",
            "[]",
            "(",
            ")",
            "*",
            "'",
            "\"",
            "/*",
            "$1");

    @TempDir
    Path scratch;

    static Stream<Arguments> files() throws IOException {
        return SqlFile.all().stream().map(file -> Arguments.of(file.name(), file));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("files")
    void neverEndsInAnInternalError(String name, SqlFile file) {
        SplittableRandom random = new SplittableRandom(name.hashCode() + Long.getLong("basalt.seed", 0));
        List<String> words = file.steps().stream()
                .flatMap(step -> tokens(step.sql()).stream())
                .toList();
        List<String> faults = new ArrayList<>();
        try (Database database = new Database();
                ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor()) {
            Session session = database.connect();
            database.memory().setLimit(256 << 20);
            for (SqlFile.Step step : file.steps()) {
                // A damaged COPY could write anywhere.
                for (int i = 0;
                        i < Integer.getInteger("basalt.mutations", 2)
                                && !step.sql().matches("(?is).*\\b(COPY|SET)\\b.*");
                        i++) {
                    run(session, mutate(tokens(step.sql()), words, random), timer, faults);
                }
                run(session, step.sql(), timer, faults);
            }
        }
        assertThat(faults).withFailMessage(() -> String.join("\n", faults)).isEmpty();
    }

    private static String mutate(List<String> tokens, List<String> words, SplittableRandom random) {
        List<String> damaged = new ArrayList<>(tokens);
        int at = random.nextInt(damaged.size());
        String word = random.nextInt(3) == 0
                ? EXTREMES.get(random.nextInt(EXTREMES.size()))
                : words.get(random.nextInt(words.size()));
        switch (random.nextInt(8)) {
            case 0 -> damaged.remove(at);
            case 1 -> damaged.add(at, word);
            case 2 -> damaged.subList(at, damaged.size()).clear();
            case 3 -> Collections.swap(damaged, at, random.nextInt(damaged.size()));
            default -> {
                // A word in place of a word most often gets past the parser.
                for (int i = 0;
                        i < 4 && !Character.isLetterOrDigit(damaged.get(at).charAt(0));
                        i++) {
                    at = random.nextInt(damaged.size());
                }
                damaged.set(at, word);
            }
        }
        return String.join(" ", damaged);
    }

    /** A mutation can make a query endless, so each is stopped after a while. */
    private void run(Session session, String sql, ScheduledExecutorService timer, List<String> faults) {
        Cancellation cancellation = new Cancellation();
        Future<?> timeout = timer.schedule(() -> cancellation.cancel("it took long"), 1, TimeUnit.SECONDS);
        try {
            if (session.execute(sql.replace("${TMP}", scratch.toString()), List.of(), cancellation)
                    instanceof Rows rows) {
                try (rows) {
                    for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                        assertThat(batch.width()).isEqualTo(rows.names().size());
                    }
                }
            }
        } catch (BasaltException e) {
            if (e.code() == ErrorCode.INTERNAL || e.getCause() instanceof Error) {
                faults.add(sql + "\n  " + e.getMessage() + "\n  "
                        + Arrays.stream(Objects.requireNonNullElse(e.getCause(), e)
                                        .getStackTrace())
                                .filter(frame -> frame.getClassName().startsWith("dev."))
                                .limit(2)
                                .toList());
            }
        } finally {
            timeout.cancel(false);
        }
    }

    private static List<String> tokens(String sql) {
        return TOKEN.matcher(sql).results().map(MatchResult::group).toList();
    }
}
