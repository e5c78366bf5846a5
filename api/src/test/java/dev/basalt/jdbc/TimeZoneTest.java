package dev.basalt.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.Appender;
import dev.basalt.Basalt;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.type.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every way into a table reads a local time on the clock of the session. */
class TimeZoneTest {
    private static final LocalDateTime LOCAL = LocalDateTime.of(2024, 6, 13, 8, 0);
    private static final Instant NOON = Instant.parse("2024-06-13T12:00:00Z");

    @AutoClose
    private final Connection connection = DriverManager.getConnection("jdbc:basalt:");

    private final Basalt db = connection.unwrap(Basalt.class);

    TimeZoneTest() throws SQLException {
        db.execute("SET TimeZone = 'America/New_York'");
        db.execute("CREATE TABLE t (a TIMESTAMPTZ)");
    }

    @Test
    void batchesAndAppendersStoreWhatAnInsertDoes() throws SQLException {
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?)")) {
            insert.setTimestamp(1, Timestamp.valueOf(LOCAL));
            insert.executeUpdate();
            insert.addBatch();
            insert.addBatch();
            insert.executeBatch();
        }
        try (Appender appender = db.appender("t")) {
            appender.row(Timestamp.valueOf(LOCAL));
        }
        assertThat(db.query("SELECT a FROM t").list(Instant.class)).containsExactly(NOON, NOON, NOON, NOON);
    }

    @Test
    void parametersAreConvertedInTheSessionsZone() throws SQLException {
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?)")) {
            insert.setObject(1, LOCAL, Types.TIMESTAMP_WITH_TIMEZONE);
            insert.executeUpdate();
        }
        db.execute("INSERT INTO t SELECT unnest(?)", List.of(LOCAL, NOON));
        assertThat(db.query("SELECT a FROM t").list(Instant.class)).containsExactly(NOON, NOON, NOON);
    }

    @Test
    void filesAreReadInTheSessionsZoneOnEveryThread(@TempDir Path folder) throws IOException {
        for (int file = 0; file < 8; file++) {
            Files.writeString(folder.resolve(file + ".csv"), "a,b\n2024-06-13 08:00:00,13/06/2024 08:00:00\n");
        }
        String files = "read_csv('" + folder + "/*.csv', types = {a: 'TIMESTAMPTZ', b: 'TIMESTAMPTZ'})";
        assertThat(db.query("SELECT unnest([a, b]) FROM " + files).list(Instant.class))
                .hasSize(16)
                .containsOnly(NOON);
    }

    @Test
    void outsideAStatementOnlyACastOfInstantsAsksForAZone() {
        Column text = new Column(0, "text", Type.VARCHAR);
        assertThat(Expressions.cast(text, Type.TIMESTAMP).type()).isEqualTo(Type.TIMESTAMP);
        assertThatThrownBy(() -> Expressions.cast(text, Type.list(Type.TIMESTAMPTZ)))
                .hasMessageContaining("a time zone is needed");
    }
}
