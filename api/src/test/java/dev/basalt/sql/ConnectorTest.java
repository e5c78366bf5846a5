package dev.basalt.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.engine.session.Cancellation;
import dev.basalt.engine.session.Database;
import dev.basalt.engine.session.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLTransactionRollbackException;
import java.sql.Statement;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The engine does with the tables of {@link dev.basalt.sql.lists.ListConnector} all that it does with its own. */
class ConnectorTest {
    @TempDir
    Path scratch;

    static Stream<Arguments> replays() throws IOException {
        return SqlFile.all().stream()
                .filter(file -> Path.of(file.name()).startsWith("engine/src/test/resources/sql/tables"))
                .flatMap(file -> Stream.of(Configuration.DEFAULTS, Configuration.TWO_ROW_BATCHES)
                        .map(configuration -> Arguments.of(file.name(), configuration, file)));
    }

    @ParameterizedTest(name = "{0} under {1}", allowZeroInvocations = true)
    @MethodSource("replays")
    void givesWhatIsWritten(String name, Configuration configuration, SqlFile file) {
        Database database = new Database();
        try (Session session = database.connect()) {
            session.execute("ATTACH OR REPLACE 'x' AS memory (TYPE lists)", List.of(), new Cancellation());
        }
        List<String> failures = Replay.failures(file, database, "lists", configuration.settings, scratch);
        assertThat(failures).withFailMessage(() -> String.join("\n", failures)).isEmpty();
    }

    @Test
    void itsCatalogCanTakeThePlaceOfTheFirst() {
        replay("""
                ATTACH OR REPLACE 'x' AS memory (TYPE lists, READ_ONLY);
                CREATE TABLE t (i INTEGER);
                --! the lists are attached read-only
                ATTACH 'y' (TYPE lists, speed 2);
                --! lists have no options, but got [speed]
                """);
    }

    @Test
    void aRollbackUndoesRowsAndDefinitions() {
        replay("""
                ATTACH 'x' (TYPE lists);
                CREATE TABLE x.t AS SELECT 1 AS i;
                BEGIN;
                INSERT INTO x.t VALUES (2);
                SAVEPOINT two;
                ALTER TABLE x.t ADD COLUMN j INTEGER DEFAULT 7;
                DELETE FROM x.t WHERE i = 1;
                SELECT rowid, * FROM x.t;
                --> 1 | 2 | 7
                ROLLBACK TO two;
                FROM x.t;
                --> 1
                --> 2
                ROLLBACK;
                FROM x.t;
                --> 1
                """);
    }

    @Test
    void itsTableFunctionIsCalledWithConvertedArguments() {
        replay("""
                SELECT upper(word) FROM lists_words('to be or') WHERE word <> 'be';
                --> TO
                --> OR
                FROM lists_words(12);
                --> 12
                FROM lists_words(NULL);
                FROM lists_words();
                --! lists_words
                """);
    }

    @Test
    void itsSettingReachesItsFunction() {
        replay("""
                PREPARE words AS FROM lists_words('a b,c');
                EXECUTE words;
                --> a
                --> b,c
                SET lists_separator = ',';
                SELECT current_setting('lists_separator');
                --> ,
                EXECUTE words;
                --> a b
                --> c
                RESET lists_separator;
                EXECUTE words;
                --> a
                --> b,c
                """);
    }

    @Test
    void itsConflictReachesTheSecondToCommit() throws SQLException {
        String url = "jdbc:basalt:memory:" + UUID.randomUUID();
        try (Connection one = DriverManager.getConnection(url);
                Connection other = DriverManager.getConnection(url);
                Statement first = one.createStatement();
                Statement second = other.createStatement()) {
            first.execute("ATTACH 'x' (TYPE lists); CREATE TABLE x.t (i INTEGER PRIMARY KEY)");
            second.execute("BEGIN; INSERT INTO x.t VALUES (1)");
            first.execute("INSERT INTO x.t VALUES (1)");
            assertThatThrownBy(other::commit).isInstanceOf(SQLTransactionRollbackException.class);
            assertThat(second.executeUpdate("DELETE FROM x.t")).isOne();
        }
    }

    private void replay(String text) {
        assertThat(Replay.failures(SqlFile.parse("text", text), Configuration.DEFAULTS, scratch))
                .isEmpty();
    }
}
