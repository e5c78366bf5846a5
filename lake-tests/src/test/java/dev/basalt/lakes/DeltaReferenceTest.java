package dev.basalt.lakes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.Basalt;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Basalt reads what Spark's Delta runtime writes, and the other way round. In SQL here, {@code @} stands for the test's table. */
class DeltaReferenceTest {
    private static final String SETTING = "spark.databricks.delta.";

    private static ReferenceSpark spark;

    @TempDir
    Path root;

    private Basalt db;
    private final List<String> settings = new ArrayList<>();

    @BeforeAll
    static void start() {
        spark = ReferenceSpark.get();
    }

    @BeforeEach
    void open() {
        db = Basalt.open("", Map.of("TimeZone", "UTC"));
        db.execute("ATTACH '" + root + "' AS lake (TYPE delta)");
    }

    @AfterEach
    void close() {
        db.close();
        settings.forEach(spark::unset);
    }

    @Test
    void everyTypeWithItsStatistics() {
        spark.set("spark.sql.parquet.outputTimestampType", "INT96");
        inSpark("""
                CREATE TABLE @ USING delta AS SELECT * FROM VALUES
                  (true, -128Y, -1S, 1, 9223372036854775807L, float('NaN'), -0.0D, 1.5BD, CAST('12345678901234567890.000000000000000001' AS DECIMAL(38, 18)),
                   repeat('é', 32) || '😀', X'00FF', DATE'0001-01-01', TIMESTAMP'2020-01-01 00:00:00.000999', TIMESTAMP_NTZ'1969-12-31 23:59:59.999999',
                   array(1, NULL), map('k', array(named_struct('x', 1))), named_struct('a', 1, 'b', named_struct('c', 'z')), parse_json('{"a":[1,null]}')),
                  (false, 0Y, 0S, 0, 0L, 1F, 1D, 0BD, 0BD, '', X'', DATE'2020-01-01', TIMESTAMP'1900-01-01', TIMESTAMP_NTZ'1900-01-01',
                   array(), map(), named_struct('a', NULL, 'b', NULL), parse_json('2')),
                  (NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL)
                  AS t(b, i8, i16, i32, i64, f, d, small, large, s, bytes, day, instant, local, list, m, nested, v)""");
        spark.set("spark.sql.parquet.outputTimestampType", "TIMESTAMP_MICROS");
        assertThat(spark.assertSameRows(
                        forSpark("SELECT * EXCEPT (v), to_json(v) FROM @"),
                        db,
                        "SELECT * EXCLUDE (v), v::JSON::VARCHAR FROM lake.t"))
                .isEqualTo(3);
        assertSame(
                "SELECT i32 FROM @ WHERE f > 2 AND instant > '2020-01-01 00:00:00.0005' AND local > '1969-12-31 23:59:59.9995' AND s > repeat('é', 32) || '\uFFFD'"
                        + " AND large > 12345678901234567890 AND nested.b.c = 'z'",
                1);
        assertThatThrownBy(() -> inBasalt("INSERT INTO @ FROM @")).hasMessageContaining("the variant in column \"v\"");
    }

    @Test
    void shreddedVariants() {
        set("spark.sql.variant.writeShredding.enabled", "true");
        set("spark.sql.variant.forceShreddingSchemaForTest", "a BIGINT");
        inSpark(
                "CREATE TABLE @ USING delta TBLPROPERTIES ('delta.enableVariantShredding' = 'true') AS "
                        + "SELECT id, parse_json(if(id = 5, '\"odd\"', '{\"a\":' || id || ',\"b\":\"x\"}')) AS v FROM range(100)");
        assertThat(count("parquet_schema('" + root + "/t/*.parquet') WHERE name = 'typed_value'"))
                .isPositive();
        assertThat(spark.assertSameRows(
                        forSpark("SELECT id, to_json(v) FROM @"), db, "SELECT id, v::JSON::VARCHAR FROM lake.t"))
                .isEqualTo(100);
    }

    @Test
    void partitionsOfEveryTypeFromBothWriters() {
        inSpark("""
                CREATE TABLE @ USING delta PARTITIONED BY (b, i8, i64, f, d, exact, s, bytes, day, instant, local) AS SELECT * FROM VALUES
                  (1, true, -128Y, -9223372036854775808L, 0.1F, double('NaN'), 0.00000001BD, 'a b/c%20=+#?:é😀', X'41C3A9', DATE'0001-01-01',
                   TIMESTAMP'2020-01-01 00:00:00.000001', TIMESTAMP_NTZ'1969-12-31 23:59:59.5'),
                  (2, false, 0Y, 0L, float('-Infinity'), 1E300D, -1BD, 'null', X'01', DATE'9999-12-31', TIMESTAMP'1900-01-01', TIMESTAMP_NTZ'2020-01-01'),
                  (3, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL)
                  AS t(n, b, i8, i64, f, d, exact, s, bytes, day, instant, local)""");
        assertSame("SELECT * FROM @", 3);
        inBasalt(
                "INSERT INTO @ FROM @",
                "INSERT INTO @ (n, s) VALUES (4, '..'), (5, ' '), (6, repeat('é', 300)), (7, '\\' || chr(10) || '*[\"')");
        assertSame("SELECT * FROM @", 10);
        assertSame("SELECT DISTINCT * FROM @", 7);
    }

    @Test
    void deletionVectorsAndAppendsBesideThem() {
        set("spark.sql.files.maxRecordsPerFile", "100000");
        set("parquet.block.size", "65536");
        inSpark(
                "CREATE TABLE @ USING delta TBLPROPERTIES ('delta.enableDeletionVectors' = 'true', 'delta.enableChangeDataFeed' = 'true', 'delta.checkpointInterval' = '3') "
                        + "AS SELECT id, if(id % 7 = 0, NULL, id % 10) AS n FROM range(150000)",
                "DELETE FROM @ WHERE n IS NULL OR id BETWEEN 60000 AND 140000", "UPDATE @ SET n = -1 WHERE id = 1");
        assertThat(count("read_json('" + root + "/t/_delta_log/*1.json') WHERE add.deletionVector.cardinality > 0"))
                .isEqualTo(2);
        inBasalt("INSERT INTO @ VALUES (-1, NULL)");
        assertThat(spark.rows("SELECT id, _change_type FROM table_changes('" + forSpark("@") + "', 3)"))
                .containsExactly(List.of("-1", "insert"));
        assertSame("SELECT * FROM @", 60_000);
        assertSame("SELECT count(*), count(n), min(id), max(id) FROM @", 1);
        inBasalt("DROP TABLE @");
        assertThat(root).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(strings = {"name", "id"})
    void columnMapping(String mode) {
        inSpark(
                "CREATE TABLE @ USING delta PARTITIONED BY (`p q`) TBLPROPERTIES ('delta.columnMapping.mode' = '" + mode
                        + "') AS "
                        + "SELECT 1 AS a, 2 AS gone, named_struct('x', 3, 'y', 4) AS s, array(named_struct('e', 5)) AS l, 'one' AS `p q`",
                "ALTER TABLE @ DROP COLUMNS (gone, s.y)",
                "ALTER TABLE @ RENAME COLUMN l.element.e TO f",
                "ALTER TABLE @ RENAME COLUMN `p q` TO p",
                "ALTER TABLE @ ADD COLUMNS (gone STRING, s.y STRING FIRST)");
        inBasalt("INSERT INTO @ VALUES (10, {y: 'y', x: 30}, [{f: 50}], 'two', 'back')");
        assertSame("SELECT * FROM @", 2);
        assertSame("SELECT a FROM @ WHERE gone IS NULL AND s.y IS NULL AND s.x = 3 AND p = 'one'", 1);
        assertThat(spark.filesRead(forSpark("SELECT * FROM @ WHERE s.x < 4"))).hasSize(1);
        assertThat(spark.assertSameRows(
                        forSpark("SELECT * FROM @ VERSION AS OF 0"), db, "FROM lake.t AT (VERSION => 0)"))
                .isEqualTo(1);
    }

    @Test
    void typeWidening() {
        inSpark(
                "CREATE TABLE @ USING delta TBLPROPERTIES ('delta.enableTypeWidening' = 'true', 'delta.feature.timestampNtz' = 'supported') AS "
                        + "SELECT 1Y AS a, 0.7F AS f, 2 AS i, 3L AS l, 1.5BD AS d, DATE'2020-01-01' AS day, array(4S) AS list, map(1, named_struct('x', 5)) AS m",
                "ALTER TABLE @ ALTER COLUMN a TYPE BIGINT, f TYPE DOUBLE, i TYPE DOUBLE, l TYPE DECIMAL(25, 2), d TYPE DECIMAL(30, 10), day TYPE TIMESTAMP_NTZ, "
                        + "list.element TYPE INT, m.key TYPE BIGINT, m.value.x TYPE BIGINT");
        inBasalt(
                "INSERT INTO @ VALUES (1e12, 0.7, 0.5, 1.25, 1e15, '2021-01-01 01:02:03', [100000], MAP {1e12: {x: 1e12}})");
        assertSame("SELECT * FROM @", 2);
        // Spark takes the float's 0.7 in the statistics for a double, and would wrongly skip the file.
        assertThat(spark.assertSameRows(
                        forSpark("SELECT a FROM @ WHERE abs(f) < 0.7"), db, "SELECT a FROM lake.t WHERE f < 0.7"))
                .isEqualTo(1);
        assertSame("SELECT a FROM @ WHERE i = 2 AND l = 3 AND d = 1.5 AND day = '2020-01-01 00:00:00'", 1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            classic | 9 | json    | true  | *2.checkpoint.parquet
            classic | 2 | json    | true  | *2.checkpoint.0000000002.*.parquet
            classic | 9 | json    | false | *2.checkpoint.parquet
            v2      | 2 | json    | true  | *2.checkpoint.*.json
            v2      | 2 | parquet | true  | *2.checkpoint.*.parquet
            """)
    void checkpointsOfEveryKind(String policy, String partSize, String format, boolean hasJson, String name)
            throws IOException {
        set(SETTING + "checkpoint.partSize", partSize);
        set(SETTING + "checkpointV2.topLevelFileFormat", format);
        inSpark(
                "CREATE TABLE @ USING delta PARTITIONED BY (p) TBLPROPERTIES ('delta.checkpointInterval' = '2', 'delta.checkpointPolicy' = '"
                        + policy + "', 'delta.checkpoint.writeStatsAsJson' = '" + hasJson
                        + "') AS SELECT id, timestamp_seconds(1e9 + id) AS at, id % 3 AS p FROM range(3)");
        inBasalt("INSERT INTO @ VALUES (10, NULL, 1)");
        inSpark("DELETE FROM @ WHERE p = 0");
        try (var found = Files.newDirectoryStream(root.resolve("t/_delta_log"), name)) {
            assertThat(found).hasSize(1);
        }
        forgetBefore(2);
        assertThat(db.query("SELECT id FROM lake.t ORDER BY id").list(Long.class))
                .containsExactly(1L, 2L, 10L);
        inBasalt("INSERT INTO @ VALUES (11, NULL, 1)", "INSERT INTO @ VALUES (12, NULL, 1)");
        if (hasJson) {
            forgetBefore(4);
        }
        assertSame("SELECT * FROM @", 5);

        // The statistics spare this file.
        Files.delete(Path.of(db.query("SELECT filename FROM delta_scan('" + root + "/t', filename = true) WHERE id = 2")
                .single(String.class)));
        assertThat(count("lake.t WHERE id = 1")).isEqualTo(1);
        assertThat(count("lake.t WHERE \"at\" < to_timestamp(1e9 + 2)")).isEqualTo(1);
    }

    /** Delta's SQL has no statement that writes one, so this joins Spark's commits by the protocol's rules. */
    @Test
    void logCompaction() throws IOException {
        inSpark(
                "CREATE TABLE @ USING delta AS SELECT 1 AS n",
                "INSERT OVERWRITE @ VALUES (2)",
                "INSERT INTO @ VALUES (3)");
        inBasalt("INSERT INTO @ VALUES (4)");
        List<String> actions = new ArrayList<>(Files.readAllLines(commit(1)));
        actions.addAll(Files.readAllLines(commit(2)));
        actions.removeIf(action -> action.startsWith("{\"commitInfo\""));
        Files.write(root.resolve("t/_delta_log/%020d.%020d.compacted.json".formatted(1, 2)), actions);
        assertSame("SELECT * FROM @", 3);
        Files.writeString(commit(1), "never read");
        try (Basalt fresh = Basalt.open()) {
            assertThat(fresh.query("FROM '" + root + "/t' ORDER BY n").list(Integer.class))
                    .containsExactly(2, 3, 4);
        }
    }

    @Test
    void timeTravelByInCommitTimestampsAndRowTracking() throws IOException {
        inSpark(
                "CREATE TABLE @ (n INT, s STRING DEFAULT 'none') USING delta CLUSTER BY (n) TBLPROPERTIES ('delta.enableInCommitTimestamps' = 'true', "
                        + "'delta.enableRowTracking' = 'true', 'delta.appendOnly' = 'true', 'delta.feature.allowColumnDefaults' = 'supported', 'delta.checkpointInterval' = '2')",
                "INSERT INTO @ VALUES (1, 'a')");
        inBasalt("INSERT INTO @ (n) VALUES (2), (3)");
        inSpark("INSERT INTO @ (n) VALUES (4)");
        for (int version = 0; version < 4; version++) {
            Files.setLastModifiedTime(commit(version), FileTime.fromMillis(version));
        }
        Instant second = Instant.parse(
                spark.rows(forSpark("DESCRIBE HISTORY @ LIMIT 2")).getLast().get(1));
        assertThat(spark.assertSameRows(
                        forSpark("SELECT * FROM @ TIMESTAMP AS OF '" + second + "'"),
                        db,
                        "FROM lake.t AT (TIMESTAMP => '" + second + "')"))
                .isEqualTo(3);
        assertThat(count("lake.t AT (TIMESTAMP => '" + second.minusMillis(1) + "')"))
                .isEqualTo(1);
        assertThat(spark.rows(forSpark("SELECT _metadata.row_id, _metadata.row_commit_version, s FROM @ ORDER BY n")))
                .hasToString("[[0, 1, a], [1, 2, none], [2, 2, none], [3, 3, none]]");
    }

    @Test
    void aShallowCloneNamesItsFilesByAbsolutePaths() {
        String source = "delta.`" + root + "/the source`";
        inSpark(
                "CREATE TABLE " + source
                        + " USING delta TBLPROPERTIES ('delta.enableDeletionVectors' = 'true') AS SELECT * FROM range(10)",
                "DELETE FROM " + source + " WHERE id = 3",
                "CREATE TABLE @ SHALLOW CLONE " + source);
        assertSame("SELECT * FROM @", 9);
        inSpark("ALTER TABLE @ ADD CONSTRAINT small CHECK (id < 10)");
        assertThatThrownBy(() -> inBasalt("INSERT INTO @ VALUES (1)"))
                .hasMessageContaining("CHECK constraint \"small\"");
        inBasalt("DROP TABLE @");
        assertThat(count("lake.\"the source\"")).isEqualTo(9);
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "id"})
    void sparkReadsAndPrunesEveryTypeThatBasaltWrites(String mode) throws IOException {
        String row = """
                SELECT n = 1 AS b, n::TINYINT AS i8, n::SMALLINT AS i16, n::INTEGER AS i32, n AS i64, (n / 10)::FLOAT AS f, if(n = 3, 'nan'::DOUBLE, n) AS d,
                  n::DECIMAL(9, 2) AS small, n::DECIMAL(18, 2) AS medium, n + 12345678901234567890.000000000000000001::DECIMAL(38, 18) AS large,
                  n || repeat('😀', 100) AS s, '\\xFF'::BLOB AS bytes, DATE '1500-01-01' + n::INT AS day, TIMESTAMPTZ '2020-01-01 00:00:00.000999Z' + to_seconds(n) AS instant,
                  TIMESTAMP '1960-01-01 00:00:00.000999' + to_seconds(n) AS local, [n, NULL] AS list, MAP {'k': [{x: n}]} AS m, {a: {c: n}} AS nested,
                  n::UBIGINT AS unsigned, '00000000-0000-0000-0000-000000000001'::UUID AS id, nullif(n, 2) AS sometimes FROM (SELECT %d::BIGINT AS n)""";
        inBasalt(
                "CREATE TABLE @ WITH ('delta.checkpointInterval' = '3', 'delta.columnMapping.mode' = '" + mode
                        + "') AS " + row.formatted(1),
                "INSERT INTO @ " + row.formatted(2),
                "INSERT INTO @ " + row.formatted(3),
                "INSERT INTO @ (b) VALUES (NULL)");
        forgetBefore(3);
        assertSame("SELECT * FROM @", 4);
        String second = String.join(
                " OR ",
                "i8 = 2",
                "i16 = 2",
                "i32 = 2",
                "i64 = 2",
                "f = 0.2F",
                "small = 2",
                "medium = 2",
                "large = 12345678901234567892.000000000000000001",
                "s = '2' || repeat('😀', 100)",
                "day = '1500-01-03'",
                "instant = '2020-01-01 00:00:02.000999'",
                "local = '1960-01-01 00:00:02.000999'",
                "nested.a.c = 2");
        assertThat(spark.filesRead(forSpark("SELECT * FROM @ WHERE " + second))).hasSize(1);
        assertThat(spark.single(forSpark(
                        "SELECT i32 FROM @ WHERE " + second.replace(" OR ", " AND ") + " AND sometimes IS NULL")))
                .isEqualTo("2");
        assertSame("SELECT i32 FROM @ WHERE d > 100", 1);
    }

    @Test
    void sparkChangesATableThatBasaltHasMadeAndReplaced() throws IOException {
        inBasalt(
                "CREATE TABLE @ AS SELECT 'old' AS s",
                "CREATE OR REPLACE TABLE @ (n BIGINT NOT NULL, p VARCHAR) PARTITIONED BY (p) WITH ('delta.enableDeletionVectors' = 'true', 'delta.parquet.compression.codec' = 'zstd', 'delta.checkpointInterval' = '4')",
                "INSERT INTO @ SELECT range, 'p ' || range % 2 FROM range(100)");
        assertThatThrownBy(() -> inSpark("INSERT INTO @ VALUES (NULL, 'a')")).hasMessageContaining("NOT NULL");
        assertThat(spark.single(forSpark("SELECT * FROM @ VERSION AS OF 0"))).isEqualTo("old");
        inSpark("DELETE FROM @ WHERE n % 10 = 1");
        inBasalt("INSERT INTO @ VALUES (1, 'p 1')");
        forgetBefore(4);
        assertSame("SELECT * FROM @", 91);
    }

    private void set(String key, String value) {
        spark.set(key, value);
        settings.add(key);
    }

    private String forSpark(String sql) {
        return sql.replace("@", "delta.`" + root + "/t`");
    }

    private void inSpark(String... statements) {
        Stream.of(statements).map(this::forSpark).forEach(spark::execute);
    }

    private void inBasalt(String... statements) {
        Stream.of(statements).forEach(statement -> db.execute(statement.replace("@", "lake.t")));
    }

    private void assertSame(String query, int rows) {
        assertThat(spark.assertSameRows(forSpark(query), db, query.replace("@", "lake.t")))
                .as(query)
                .isEqualTo(rows);
    }

    private long count(String from) {
        return db.query("SELECT count(*) FROM " + from).single(Long.class);
    }

    private Path commit(int version) {
        return root.resolve("t/_delta_log/%020d.json".formatted(version));
    }

    /** Leaves only a version's checkpoint to tell the table's state. The new folder keeps both readers from using what they have cached. */
    private void forgetBefore(int version) throws IOException {
        try (Stream<Path> files = Files.list(root.resolve("t/_delta_log"))) {
            for (Path file : files.toList()) {
                String name = file.getFileName().toString();
                if (name.endsWith(".crc")
                        || (name.startsWith("0") && Long.parseLong(name.substring(0, 20)) < version)) {
                    Files.delete(file);
                }
            }
        }
        root = Files.move(
                        root.resolve("t"),
                        Files.createDirectory(root.resolve("from-" + version)).resolve("t"))
                .getParent();
        db.execute("ATTACH OR REPLACE '" + root + "' AS lake (TYPE delta)");
    }
}
