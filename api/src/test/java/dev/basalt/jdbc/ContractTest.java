package dev.basalt.jdbc;

import static dev.basalt.jdbc.Results.lines;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.basalt.Basalt;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.Calendar;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TimeZone;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the Javadoc of {@code java.sql} promises. */
class ContractTest {
    @AutoClose
    private final Connection connection = DriverManager.getConnection("jdbc:basalt:");

    private final Statement statement = connection.createStatement();

    ContractTest() throws SQLException {}

    @Test
    void aCalendarGivesALocalTimeItsClockAndLeavesAnInstantAlone() throws SQLException {
        statement.execute("SET TimeZone = 'America/New_York'; CREATE TABLE t (instant TIMESTAMPTZ, clock TIMESTAMP)");
        Calendar tokyo = Calendar.getInstance(TimeZone.getTimeZone("Asia/Tokyo"));
        Timestamp time = Timestamp.from(Instant.parse("2024-06-13T20:00:00Z"));
        PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?, ?)");
        insert.setTimestamp(1, time, tokyo);
        insert.setTimestamp(2, time, tokyo);
        insert.execute();
        insert.addBatch();
        insert.addBatch();
        insert.executeBatch();
        assertThat(lines(statement.executeQuery("SELECT *, count(*) FROM t GROUP BY ALL")))
                .containsExactly("2024-06-13 16:00:00-04 2024-06-14 05:00:00 3");
        for (String test : List.of(
                "instant = ?",
                "clock = ?",
                "instant IN (?, NULL)",
                "? BETWEEN instant AND instant",
                "instant = CAST(? AS TIMESTAMPTZ)",
                "date_diff('hour', instant, ?) = 0",
                "least(instant, ?) = instant AND greatest(instant, $1) = instant")) {
            PreparedStatement query = connection.prepareStatement("SELECT count(*) FROM t WHERE " + test);
            query.setTimestamp(1, time, tokyo);
            assertThat(lines(query.executeQuery())).as(test).containsExactly("3");
        }
        ResultSet row = statement.executeQuery("FROM t");
        assertThat(row.next()).isTrue();
        assertThat(List.of(row.getTimestamp(1, tokyo), row.getTimestamp(2, tokyo)))
                .containsOnly(time);
        assertThat(row.getDate(1, tokyo)).isEqualTo(row.getDate(2, tokyo));
        assertThat(row.getTime(1, tokyo)).isEqualTo(row.getTime(2, tokyo));
    }

    @Test
    void anInstantAndItsNanosecondsSurviveBeingAColumn() throws SQLException {
        statement.execute(
                "SET TimeZone = 'America/New_York'; CREATE TABLE t (instant TIMESTAMPTZ, fine TIMESTAMP_NS, clock TIMESTAMP)");
        Calendar tokyo = Calendar.getInstance(TimeZone.getTimeZone("Asia/Tokyo"));
        for (String change : List.of(
                "INSERT INTO t SELECT $1, $1, $1",
                "INSERT INTO t SELECT $1, $1, $1 WHERE NOT EXISTS (FROM t WHERE instant = $1)",
                "INSERT INTO t SELECT x, x, x FROM (VALUES ($1), (NULL)) v(x) ORDER BY x LIMIT 1",
                "INSERT INTO t SELECT x, x, x FROM (SELECT $1 AS x UNION ALL SELECT clock FROM t) LEFT JOIN t ON x = instant",
                "WITH v AS (SELECT $1 AS x) INSERT INTO t SELECT x, x, x FROM v",
                "MERGE INTO t USING (VALUES ($1)) v(x) ON instant = x WHEN NOT MATCHED THEN INSERT VALUES (x, x, x)")) {
            statement.execute("DELETE FROM t");
            PreparedStatement prepared = connection.prepareStatement(change);
            prepared.setTimestamp(1, Timestamp.from(Instant.parse("2024-06-13T20:00:00.000000001Z")), tokyo);
            prepared.execute();
            assertThat(lines(statement.executeQuery("FROM t")))
                    .as(change)
                    .containsExactly("2024-06-13 16:00:00-04 2024-06-14 05:00:00.000000001 2024-06-14 05:00:00");
        }
        PreparedStatement join = connection.prepareStatement(
                "SELECT count(*) FROM t JOIN (VALUES (?)) v(x) ON instant = x AND fine = x");
        join.setTimestamp(1, Timestamp.from(Instant.parse("2024-06-13T20:00:00.000000001Z")), tokyo);
        assertThat(lines(join.executeQuery())).containsExactly("1");
    }

    @Test
    void anInstantComesBackInTheHourThatTheClockShowsTwice() throws SQLException {
        TimeZone before = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
        try {
            statement.execute("SET TimeZone = 'America/New_York'");
            PreparedStatement query = connection.prepareStatement("SELECT ?::TIMESTAMPTZ");
            for (String instant : List.of("2024-11-03T05:30:00Z", "2024-11-03T06:30:00Z")) {
                query.setTimestamp(1, Timestamp.from(Instant.parse(instant)));
                ResultSet row = query.executeQuery();
                assertThat(row.next()).isTrue();
                assertThat(row.getTimestamp(1).toInstant()).isEqualTo(instant);
            }
        } finally {
            TimeZone.setDefault(before);
        }
    }

    @Test
    void nanosecondsCountWhereAColumnHasThem() throws SQLException {
        statement.execute("""
        CREATE TABLE t (fine TIMESTAMP_NS PRIMARY KEY, coarse TIMESTAMP);
        INSERT INTO t VALUES ('2024-06-13 08:00:00.123456789', '2024-06-13 08:00:00.123456'), ('2024-06-13 08:00:00.123456', '9999-12-31')""");
        ResultSet row = statement.executeQuery("SELECT max(fine) FROM t");
        assertThat(row.next()).isTrue();
        LocalDateTime local = row.getObject(1, LocalDateTime.class);
        for (Object value : List.of(row.getObject(1), local)) {
            for (String test : List.of("fine = ?", "fine >= ?", "fine IN (?)", "coarse = ?")) {
                PreparedStatement query = connection.prepareStatement("SELECT fine FROM t WHERE " + test);
                query.setObject(1, value);
                assertThat(lines(query.executeQuery())).as(test).containsExactly("2024-06-13 08:00:00.123456789");
                query.setObject(1, local.plusSeconds(1), Types.TIMESTAMP);
                assertThat(lines(query.executeQuery())).as(test).isEmpty();
            }
        }
        PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?, ?)");
        for (int nanos = 1; nanos <= 2; nanos++) {
            insert.setObject(1, local.plusNanos(nanos));
            insert.setObject(2, local);
            insert.addBatch();
        }
        insert.executeBatch();
        Basalt db = connection.unwrap(Basalt.class);
        assertThat(db.query("SELECT fine FROM t WHERE fine > ? ORDER BY 1", local)
                        .list(LocalDateTime.class))
                .containsExactly(local.plusNanos(1), local.plusNanos(2));
        assertThat(db.query("SELECT typeof(?)", local).list(String.class)).containsExactly("TIMESTAMP");
        assertThat(db.query("SELECT count(*) FROM generate_series(?, ? + INTERVAL 2 DAY, INTERVAL 1 DAY)", local, local)
                        .list(Long.class))
                .containsExactly(3L);
    }

    @Test
    void floatIsDoublePrecisionAndRealIsSingle() throws SQLException {
        PreparedStatement query = connection.prepareStatement("SELECT ?, ?");
        query.setObject(1, Math.PI, Types.FLOAT);
        query.setObject(2, Math.PI, Types.REAL);
        ResultSet row = query.executeQuery();
        assertThat(row.next()).isTrue();
        assertThat(List.of(row.getObject(1), row.getObject(2))).containsExactly(Math.PI, (float) Math.PI);
        assertThat(row.getMetaData().getColumnType(2)).isEqualTo(Types.REAL);
    }

    @Test
    void keysAndIndexesAreListedByExactNames() throws SQLException {
        for (String schema : List.of("a_b", "axb")) {
            statement.execute("""
        CREATE SCHEMA %1$s; USE %1$s; CREATE SEQUENCE s;
        CREATE TABLE p (id INT PRIMARY KEY DEFAULT nextval('s'), x INT, y INT, UNIQUE (y, x));
        CREATE TABLE c (p INT REFERENCES p);
        CREATE INDEX by_sum ON p (x, (x + y)); CREATE UNIQUE INDEX by_x ON p (x)""".formatted(schema));
        }
        DatabaseMetaData listing = connection.getMetaData();
        assertThat(lines(listing.getPrimaryKeys(null, "a_b", "p"))).containsExactly("memory a_b p id 1 p_id_pkey");
        for (ResultSet keys : List.of(
                listing.getImportedKeys(null, "a_b", "c"),
                listing.getExportedKeys(null, "a_b", "p"),
                listing.getCrossReference(null, "a_b", "p", null, null, "c"))) {
            assertThat(lines(keys, "FKTABLE_SCHEM", "FK_NAME", "PK_NAME")).containsExactly("a_b c_p_id_fkey p_id_pkey");
        }
        assertThat(lines(
                        listing.getIndexInfo(null, "a_b", "p", false, true),
                        "NON_UNIQUE",
                        "INDEX_NAME",
                        "ORDINAL_POSITION",
                        "COLUMN_NAME"))
                .containsExactly(
                        "false by_x 1 x",
                        "false p_id_pkey 1 id",
                        "false p_y_x_key 1 y",
                        "false p_y_x_key 2 x",
                        "true by_sum 1 x",
                        "true by_sum 2 (x + y)");
        assertThat(lines(listing.getIndexInfo(null, "a_b", "p", true, true))).hasSize(4);
        assertThat(lines(listing.getBestRowIdentifier(null, "a_b", "p", 0, false), "COLUMN_NAME", "TYPE_NAME"))
                .containsExactly("id INTEGER");
        assertThat(lines(listing.getColumns(null, "axb", "p", null), "IS_AUTOINCREMENT", "SCOPE_SCHEMA"))
                .containsExactly("YES null", "NO null", "NO null");
    }

    @Test
    void closingWhatItUnwrapsToClosesTheConnection() throws SQLException {
        connection.unwrap(Basalt.class).close();
        assertThat(connection.isValid(0)).isFalse();
        assertThat(statement.isClosed()).isTrue();
        assertThatThrownBy(connection::createStatement).hasFieldOrPropertyWithValue("SQLState", "08003");
    }

    @Test
    void aReadOnlyConnectionPrepares() throws SQLException {
        statement.execute("CREATE TABLE t AS SELECT 1 AS n");
        connection.setReadOnly(true);
        statement.execute("PREPARE reads AS SELECT n + ? FROM t; PREPARE writes AS DELETE FROM t");
        assertThat(lines(statement.executeQuery("EXECUTE reads(1)"))).containsExactly("2");
        assertThatThrownBy(() -> statement.execute("EXECUTE writes")).hasFieldOrPropertyWithValue("SQLState", "25006");
    }

    @Test
    void hintsAreTakenAndNonsenseIsRefused() throws SQLException {
        statement.setFetchDirection(ResultSet.FETCH_REVERSE);
        statement.setCursorName("unused");
        connection.setClientInfo("ApplicationName", "test");
        assertThat(connection.getWarnings().getMessage()).contains("ApplicationName");
        connection.clearWarnings();
        assertThat((Object) connection.getWarnings()).isNull();
        assertThatThrownBy(() -> statement.setFetchDirection(0)).isInstanceOf(SQLException.class);
        assertThatThrownBy(() -> statement.getMoreResults(0)).isInstanceOf(SQLException.class);
        assertThatThrownBy(() -> connection.abort(null)).isInstanceOf(SQLException.class);
        assertThat(statement.isPoolable()).isFalse();

        PreparedStatement query = connection.prepareStatement("SELECT ? AS text");
        assertThat(query.isPoolable()).isTrue();
        query.setObject(1, new StringReader("abcdef"), Types.LONGVARCHAR, 3);
        ResultSet row = query.executeQuery();
        assertThat(row.next()).isTrue();
        assertThat(row.getAsciiStream("text")).hasContent("abc");
    }

    @Test
    void copyTakesItsFileAsAParameter(@TempDir Path folder) throws SQLException, IOException {
        statement.execute("CREATE TABLE t (n INTEGER)");
        PreparedStatement out = connection.prepareStatement("COPY (SELECT ? AS n) TO ?");
        PreparedStatement in = connection.prepareStatement("COPY t FROM ?");
        for (String name : List.of("it's.csv", "b.parquet")) {
            out.setInt(1, name.length());
            out.setString(2, folder.resolve(name).toString());
            assertThat(out.executeUpdate()).isOne();
            in.setString(1, folder.resolve(name).toString());
            in.execute();
        }
        assertThat(lines(statement.executeQuery("FROM t"))).containsExactly("8", "9");
        connection.unwrap(Basalt.class).execute("COPY t TO (? || '/all.csv')", folder.toString());
        assertThat(Files.readAllLines(folder.resolve("all.csv"))).containsExactly("n", "8", "9");
        out.setNull(2, Types.VARCHAR);
        assertThatThrownBy(out::execute).hasMessageContaining("must be a string");
    }

    @Test
    void aDataSourceOpensItsUrlWithItsSettings(@TempDir Path folder) throws SQLException {
        String url = "jdbc:basalt:file:" + folder.resolve("a.db");
        try (HikariDataSource pool = new HikariDataSource()) {
            pool.setDataSourceClassName(BasaltDataSource.class.getName());
            pool.addDataSourceProperty("url", url + ";threads=3; TimeZone=Asia/Tokyo;");
            pool.setMaximumPoolSize(1);
            try (Connection pooled = pool.getConnection()) {
                assertThat(
                                lines(
                                        pooled.createStatement()
                                                .executeQuery(
                                                        "SELECT current_database(), current_setting('threads'), current_setting('TimeZone')")))
                        .containsExactly("a 3 Asia/Tokyo");
            }
        }
        Properties properties = new Properties();
        properties.putAll(Map.of("THREADS", "1", "Threads", "1"));
        try (Connection own = DriverManager.getConnection("jdbc:basalt:;threads=5", properties)) {
            assertThat(lines(own.createStatement().executeQuery("SELECT current_setting('threads')")))
                    .containsExactly("5");
        }
        for (String ending : List.of("?threads=2", ";", ";readonly", ";readonly;threads=2")) {
            assertThatThrownBy(new BasaltDataSource(url + ending)::getConnection)
                    .hasMessageContaining("semicolons");
        }
        assertThatThrownBy(new BasaltDataSource()::getConnection).hasMessageContaining("needs a URL");
    }
}
