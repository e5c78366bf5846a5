package dev.basalt.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.bind.system.SessionBinder;
import dev.basalt.engine.disk.DatabasePaths;
import dev.basalt.engine.session.Database;
import dev.basalt.engine.session.Session;
import dev.basalt.engine.syntax.parse.Parser;
import dev.basalt.engine.syntax.tree.Statement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Replays the SQL files on a database file, which is opened anew after each statement that may have changed it, unless the
 * connection has state that this would lose. Its settings are set again.
 */
class RestartsTest {
    @TempDir
    Path scratch;

    @TempDir
    Path databases;

    static Stream<Arguments> ofTables() throws IOException {
        return files(true);
    }

    static Stream<Arguments> others() throws IOException {
        return files(false);
    }

    @ParameterizedTest(name = "{0}", allowZeroInvocations = true)
    @MethodSource("ofTables")
    void filesOfTablesGiveWhatIsWritten(String name, SqlFile file) {
        replay(file);
    }

    @Tag("slow")
    @ParameterizedTest(name = "{0}", allowZeroInvocations = true)
    @MethodSource("others")
    void otherFilesGiveWhatIsWritten(String name, SqlFile file) {
        replay(file);
    }

    private static Stream<Arguments> files(boolean ofTables) throws IOException {
        return SqlFile.all().stream()
                .filter(file -> file.name().contains("/tables/") == ofTables)
                .map(file -> Arguments.of(file.name(), file));
    }

    private void replay(SqlFile file) {
        List<String> failures = new ArrayList<>();
        List<String> settings = new ArrayList<>();
        // The files expect the catalog to have this name.
        Path path = databases.resolve("memory.db");
        Iterator<SqlFile.Step> steps = file.steps().iterator();
        while (steps.hasNext()) {
            Database database = new Database(path, false, Map.of());
            try (database;
                    Session session = database.connect()) {
                settings.forEach(setting -> Replay.run(session, setting));
                for (boolean restarts = false; !restarts && steps.hasNext(); ) {
                    SqlFile.Step step = steps.next();
                    Replay.check(session, step, scratch)
                            .ifPresent(problem -> failures.add("%s:%d with restarts\n%s\n%s\n"
                                    .formatted(file.name(), step.line(), step.sql(), problem)));
                    Statement done = step.errorParts().isEmpty() ? Parser.parseStatement(step.sql()) : null;
                    if (isSetting(done)) {
                        settings.add(step.sql().replace("${TMP}", scratch.toString()));
                    } else {
                        restarts = done != null && !(done instanceof Statement.Select) && !session.hasUnstoredState();
                    }
                }
            }
            if (database.memory().reserved() != 0) {
                failures.add(file.name() + " leaves " + database.memory().reserved() + " bytes reserved");
            }
        }
        assertThat(failures).withFailMessage(() -> String.join("\n", failures)).isEmpty();
        assertThat(DatabasePaths.logsOf(path)).noneMatch(Files::exists);
    }

    private static boolean isSetting(Statement statement) {
        String name = statement instanceof Statement.Set set
                ? set.name()
                : statement instanceof Statement.Reset reset ? reset.name() : null;
        return name != null && !name.equals(SessionBinder.SEARCH_PATH) && !name.equals(SessionBinder.SCHEMA);
    }
}
