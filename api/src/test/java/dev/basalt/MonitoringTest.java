package dev.basalt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.engine.error.ErrorCode;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What an operator can see of a database, and bound. */
class MonitoringTest {
    private static final String SORT = "SELECT md5(range::VARCHAR) AS s FROM range(1000000) ORDER BY s";

    @TempDir
    Path folder;

    @Test
    void eachStatementIsAnEventWithoutItsValues() throws IOException {
        Path file = folder.resolve("run.jfr");
        try (Recording recording = new Recording();
                Basalt db = Basalt.open()) {
            recording.enable("dev.basalt.Statement");
            recording.start();
            db.execute("CREATE TABLE t AS SELECT ? AS s FROM range(3)", "secret");
            db.query("FROM t WHERE s = ?", "secret").list(String.class);
            assertThatThrownBy(() -> db.execute("SELECT s::INTEGER FROM t")).hasMessageContaining("secret");
            db.execute("PREPARE p AS SELECT $1; EXECUTE p('secret'); SET temp_directory = 'secret'");
            db.execute("SELECT 'https://me:secret@example.com/a.csv?signature=secret'");
            recording.stop();
            recording.dump(file);
        }
        assertThat(events(file))
                .containsExactlyInAnyOrder(
                        "CREATE TABLE t AS SELECT ? AS s FROM range(3) | 3 | 00000",
                        "FROM t WHERE s = ? | 3 | 00000",
                        "SELECT s::INTEGER FROM t | 0 | 22018",
                        "PREPARE p AS SELECT $1 | 0 | 00000",
                        "EXECUTE ... | 1 | 00000",
                        "SET temp_directory ... | 0 | 00000",
                        "SELECT '...' | 1 | 00000");
    }

    @Test
    void batchesAndStatementsThatNeverRunAreEvents() throws IOException, SQLException {
        Path file = folder.resolve("jdbc.jfr");
        try (Recording recording = new Recording();
                Connection connection = DriverManager.getConnection("jdbc:basalt:");
                Basalt db = Basalt.open()) {
            connection.createStatement().execute("CREATE TABLE t (i INTEGER)");
            recording.enable("dev.basalt.Statement");
            recording.start();
            PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?)");
            for (String value : List.of("1", "2", "x")) {
                insert.setString(1, value);
                insert.addBatch();
            }
            assertThatThrownBy(insert::executeBatch).isInstanceOf(SQLException.class);
            PreparedStatement query = connection.prepareStatement("SELECT nope, ?");
            assertThatThrownBy(query::executeQuery).isInstanceOf(SQLException.class);
            query.setInt(1, 1);
            assertThatThrownBy(query::getMetaData).isInstanceOf(SQLException.class);
            assertThatThrownBy(() -> connection.prepareStatement("SELECT 'it's hidden' ?"))
                    .isInstanceOf(SQLException.class);
            connection.setReadOnly(true);
            assertThatThrownBy(() -> connection.createStatement().execute("DROP TABLE t"))
                    .isInstanceOf(SQLException.class);
            assertThatThrownBy(() -> db.execute("SELECT 1", 2)).isInstanceOf(QueryException.class);
            recording.stop();
            recording.dump(file);
        }
        assertThat(events(file))
                .containsExactlyInAnyOrder(
                        "INSERT INTO t VALUES (?) | 2 | 00000",
                        "INSERT INTO t VALUES (?) | 0 | 22018",
                        "SELECT nope, ? | 0 | 07001",
                        "SELECT nope, ? | 0 | " + ErrorCode.NAME.sqlState(),
                        "SELECT ... | 0 | " + ErrorCode.SYNTAX.sqlState(),
                        "DROP TABLE t | 0 | 25006",
                        "SELECT 1 | 0 | " + ErrorCode.BINDING.sqlState());
    }

    private static List<String> events(Path file) throws IOException {
        return RecordingFile.readAllEvents(file).stream()
                .filter(event -> event.getEventType().getName().equals("dev.basalt.Statement"))
                .map(event -> event.getString("sql").strip() + " | " + event.getLong("rows") + " | "
                        + event.getString("sqlState"))
                .toList();
    }

    @Test
    void memoryAndSpillFilesShowWhileTheyAreInUse() {
        try (Basalt db = Basalt.open()) {
            db.execute("CREATE TABLE t AS SELECT hash(range) FROM range(100000); SET memory_limit = '40MB'");
            assertThat(db.query("SELECT sum(memory_usage_bytes)::BIGINT FROM duckdb_memory() WHERE tag LIKE '%_TABLE'")
                            .single(Long.class))
                    .isBetween(800_000L, 1_000_000L);
            try (Stream<Row> rows = db.query(SORT).stream()) {
                assertThat(rows.iterator().hasNext()).isTrue();
                assertThat(db.query("SELECT sum(size)::BIGINT FROM duckdb_temporary_files()")
                                .single(Long.class))
                        .isPositive()
                        .isEqualTo(
                                db.query("SELECT temporary_storage_bytes FROM duckdb_memory() WHERE tag = 'ORDER_BY'")
                                        .single(Long.class));
            }
            assertThat(db.query("SELECT count(*) FROM duckdb_temporary_files()").single(Long.class))
                    .isZero();
        }
    }

    @Test
    void spillFilesStayBelowTheirLimit() {
        try (Basalt db = Basalt.open()) {
            db.execute("SET memory_limit = '40MB'; SET max_temp_directory_size = '1MB'");
            assertThatThrownBy(() -> db.execute(SORT)).hasMessageContaining("max_temp_directory_size");
            assertThat(db.query("SELECT count(*) FROM duckdb_temporary_files()").single(Long.class))
                    .isZero();
            db.execute("RESET max_temp_directory_size");
            assertThat(db.query("SELECT count(s) FROM (" + SORT + " OFFSET 1)").single(Long.class))
                    .isEqualTo(999_999);
        }
    }
}
