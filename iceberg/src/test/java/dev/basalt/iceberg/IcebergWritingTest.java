package dev.basalt.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.Basalt;
import dev.basalt.iceberg.catalog.Warehouse;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Table;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class IcebergWritingTest extends Warehouse {
    private static final String ROWS = """
            SELECT i, (i % 7)::INTEGER AS p, nullif('s' || i % 1000, 's5') AS s, {x: i / 2, l: [i, NULL]} AS n, DATE '1969-12-01' + (i % 70)::INTEGER AS d
            FROM range(?, ?) t(i)""";

    /** Large enough for several row groups and pages, which scans then skip and cut. */
    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "1; PARTITIONED BY (p); 3000",
                "2; ; 300000",
                "2; PARTITIONED BY (month(d), bucket(2, s)); 3000",
                "3; PARTITIONED BY (truncate(4, p)); 300000"
            })
    void randomChangesGiveTheRowsOfAPlainTable(int version, String partitioning, int size) {
        db.execute("CREATE TABLE plain AS " + ROWS, 0, size);
        run("CREATE TABLE w.t " + Objects.toString(partitioning, "") + " WITH ('format-version' = " + version
                + ") AS FROM plain");
        Random random = new Random(version + size);
        for (int round = 1; round <= 4; round++) {
            List<String> changes = new ArrayList<>();
            for (int change = 0; change < 3; change++) {
                int from = random.nextInt(size);
                String where = List.of(
                                "i % 97 = " + from % 97,
                                "i BETWEEN " + from + " AND " + (from + size / 9),
                                "p = " + from % 7 + " AND s LIKE '%1'")
                        .get(random.nextInt(3));
                changes.add(
                        switch (random.nextInt(4)) {
                            case 0 -> "DELETE FROM TARGET WHERE " + where;
                            case 1 -> "UPDATE TARGET SET p = (p + 1) % 7, s = s || 'x' WHERE " + where;
                            case 2 ->
                                "INSERT INTO TARGET SELECT * REPLACE (-i - " + (round * 3 + change) * 10L * size * size
                                        + " AS i) FROM TARGET WHERE i >= 0 AND " + where;
                            default ->
                                "MERGE INTO TARGET USING (SELECT range * 31 AS k FROM range(" + from / 20
                                        + ")) ON i = k WHEN MATCHED AND p < 3 THEN DELETE"
                                        + " WHEN MATCHED THEN UPDATE SET n = NULL WHEN NOT MATCHED THEN INSERT (i) VALUES (k)";
                        });
            }
            List<Long> counts = changes.stream()
                    .map(sql -> db.execute(sql.replace("TARGET", "plain")))
                    .toList();
            run(round % 2 == 0 ? "BEGIN" : "SELECT 1");
            assertThat(changes.stream().map(sql -> db.execute(sql.replace("TARGET", "w.t"))))
                    .as("%s", changes)
                    .isEqualTo(counts);
            requireSameRows(random.nextInt(size));
            run(round % 2 == 0 ? "COMMIT" : "SELECT 1");
            requireSameRows(random.nextInt(size));
        }
    }

    private void requireSameRows(int from) {
        for (String query : List.of(
                "SELECT count(*), sum(hash(i, p, s, n, d)) FROM ",
                "SELECT count(*) FROM ",
                "SELECT min(i), max(i), count(s), sum(n.x) FROM ")) {
            for (String where : List.of(
                    "",
                    " WHERE i BETWEEN " + from + " AND " + (from + 25_000),
                    " WHERE p = 3 AND d >= '1970-01-01'",
                    " WHERE s IS NULL")) {
                assertThat(rows(query + "w.t" + where)).as(query + where).isEqualTo(rows(query + "plain" + where));
            }
        }
    }

    /** The library's projection of each value must lead to the partition in which Basalt has put its row. */
    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '"',
            value = {
                "INTEGER; [-11, -10, 0, 34, 2147483647]; c, bucket(1000, c), truncate(10, c)",
                "BIGINT; [-11, 34, 9223372036854775807]; bucket(1000, c), truncate(10, c)",
                "DECIMAL(9, 2); [-0.01, 14.20, 1.28]; c, bucket(1000, c), truncate(50, c)",
                "DECIMAL(38, 2); [-0.01, 123456789012345678901234567890.12]; c, bucket(1000, c), truncate(50, c)",
                "VARCHAR; ['', '..', 'a/b=c%', 'null', '𝄞é𝄞 long enough not to be inline', repeat('x', 300)]; c, bucket(1000, c), truncate(2, c)",
                "BLOB; ['', '\\xFF\\x00\\x01']; c, bucket(1000, c), truncate(2, c)",
                "UUID; ['f79c3e09-677c-4bbd-a479-3f349cb785e7', '079c3e09-677c-4bbd-2479-3f349cb785e7']; c, bucket(1000, c)",
                "BOOLEAN; [true, false]; c",
                "TIME; ['22:31:08']; c, bucket(1000, c)",
                "DATE; ['1969-12-31', '1970-01-01', '1900-03-01', '2024-02-29']; c, bucket(1000, c), month(c)",
                "DATE; ['1969-12-31', '1970-01-01', '2024-12-31']; year(c)",
                "TIMESTAMP; ['1969-12-31 23:59:59.999999', '1969-12-31 23:00:00', '2017-11-16 22:31:08']; c, bucket(1000, c), hour(c)",
                "TIMESTAMPTZ; ['1969-12-31 23:59:59.9Z', '2017-11-16 23:31:08-08']; c, day(c)",
                "TIMESTAMP_NS; ['1969-12-31 23:59:59.999999999', '2017-11-16 22:31:08.000001001']; c, bucket(1000, c), day(c)"
            })
    void partitionsAreThoseOfTheLibrary(String type, String values, String partitioning) throws IOException {
        run(
                "SET TimeZone = 'Asia/Tokyo'",
                "CREATE TABLE plain AS SELECT unnest(list_append(" + values + ", NULL))::" + type + " AS c",
                "CREATE TABLE w.t PARTITIONED BY (" + partitioning
                        + ") WITH ('format-version' = 3, 'write.metadata.metrics.default' = 'full') AS FROM plain");
        assertThat(rows("FROM w.t")).isEqualTo(rows("FROM plain"));
        for (String text :
                db.query("SELECT c::VARCHAR FROM plain WHERE c IS NOT NULL").list(String.class)) {
            assertThat(db.query("SELECT count(*) FROM w.t WHERE c = ?::" + type, text)
                            .single(Long.class))
                    .as(text)
                    .isEqualTo(1);
        }
        Table table = table("t");
        org.apache.iceberg.types.Type source = table.schema().findType(1);
        for (DataFile file : dataFiles(table)) {
            Object value = file.nullValueCounts().get(1) > 0
                    ? null
                    : Conversions.fromByteBuffer(source, file.lowerBounds().get(1));
            boolean isCut = value instanceof CharSequence text && text.length() >= 64;
            for (int field = 0; field < table.spec().fields().size() && !isCut; field++) {
                @SuppressWarnings("unchecked")
                Function<Object, Object> transform = (Function<Object, Object>)
                        table.spec().fields().get(field).transform().bind(source);
                Object expected = transform.apply(value instanceof CharSequence text ? text.toString() : value);
                assertThat(file.partition().get(field, Object.class))
                        .as("%s of %s", table.spec().fields().get(field), value)
                        .isEqualTo(expected);
            }
        }
    }

    private static List<DataFile> dataFiles(Table table) throws IOException {
        try (CloseableIterable<FileScanTask> tasks =
                table.newScan().includeColumnStats().planFiles()) {
            List<DataFile> files = new ArrayList<>();
            tasks.forEach(task -> files.add(task.file()));
            return files;
        }
    }

    @ParameterizedTest
    @CsvSource({"INTEGER, -2147483648", "BIGINT, -9223372036854775808"})
    void theLeastIntegerIsFoundThoughItsTruncationWrapsAround(String type, String least) {
        run(
                "CREATE TABLE w.t (x " + type + ") PARTITIONED BY (truncate(10, x))",
                "INSERT INTO w.t VALUES (" + least + ")",
                "INSERT INTO w.t VALUES (-1), (25)");
        assertThat(rows("FROM w.t WHERE x < 0")).containsExactly("-1", least);
        assertThat(rows("FROM w.t WHERE x <= -2")).containsExactly(least);
        assertThat(rows("FROM w.t WHERE x > -2")).containsExactly("-1", "25");
        assertThat(db.execute("DELETE FROM w.t WHERE x < 20")).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({
        "location, elsewhere",
        "encryption.key-id, key",
        "write.location-provider.impl, java.lang.Object",
        "write.format.default, orc",
        "write.parquet.compression-codec, zip",
        "write.delete.mode, copy_on_write",
        "write.merge.isolation-level, serialisable",
        "write.target-file-size-bytes, 1GB",
        "write.metadata.metrics.default, all",
        "commit.retry.num-retries, -1"
    })
    void aPropertyThatCannotBeFollowedIsRefusedByName(String key, String value) throws IOException {
        fails("CREATE TABLE w.t (a INTEGER) WITH ('" + key + "' = '" + value + "')", "'" + key + "'");
        assertThat(files("")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 18, 38})
    void aDecimalWhoseTruncationNeedsAnotherDigitFailsItsStatement(int digits) {
        run("CREATE TABLE w.t (x DECIMAL(" + digits + ", 0)) PARTITIONED BY (truncate(50, x))");
        String nines = "-" + "9".repeat(digits - 2);
        fails("INSERT INTO w.t VALUES ('" + nines + "51')", "too small for a partition by truncate(50)");
        run("INSERT INTO w.t VALUES ('" + nines + "50')");
        assertThat(rows("FROM w.t WHERE x < 0")).containsExactly(nines + "50");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"DOUBLE DEFAULT 'inf'", "FLOAT DEFAULT '-inf'", "DOUBLE DEFAULT 'nan'", "TIME DEFAULT '24:00:00'"
            })
    void aDefaultThatCouldNotBeReadBackIsRefused(String column) throws IOException {
        fails("CREATE TABLE w.t (a " + column + ") WITH ('format-version' = 3)", "cannot keep the DEFAULT");
        assertThat(files("")).isEmpty();
    }

    @Test
    void aPlainPartitionColumnMayGetAnotherType() {
        run(
                "CREATE TABLE w.t PARTITIONED BY (p) AS SELECT 1 AS p",
                "CREATE OR REPLACE TABLE w.t PARTITIONED BY (p) AS SELECT 'a' || p AS p FROM w.t");
        assertThat(rows("FROM w.t WHERE p = 'a1'")).containsExactly("a1");
    }

    @Test
    void theEndOfTheDayIsNoPartition() {
        fails(
                "CREATE TABLE w.t PARTITIONED BY (x) AS SELECT TIME '24:00:00' AS x",
                "no partition for the time 24:00:00");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            value = {"day(p); 'a'", "bucket(2, p); 1.5::DOUBLE", "year(p); [1]", "p; {a: 1}", "day(p); now()"})
    void aReplacementThatNobodyCouldReadIsRefused(String partitioning, String value) {
        run("CREATE TABLE w.t PARTITIONED BY (" + partitioning + ") AS SELECT DATE '2020-01-01' AS p");
        fails("CREATE OR REPLACE TABLE w.t AS SELECT " + value + " AS p", "cannot be replaced");
        assertThat(rows("FROM w.t")).containsExactly("2020-01-01");
    }

    @Test
    void aClassThatATableNamesIsNotLoaded() {
        run("CREATE TABLE w.t AS SELECT 1 AS a");
        table("t")
                .updateProperties()
                .set("write.location-provider.impl", "java.lang.Object")
                .commit();
        fails("INSERT INTO w.t VALUES (2)", "'write.location-provider.impl'");
        fails("DELETE FROM w.t", "'write.location-provider.impl'");
        assertThat(rows("FROM w.t")).containsExactly("1");
    }

    @Test
    void manifestsHaveEachColumnsStatistics() throws IOException {
        run(
                "CREATE TABLE w.t WITH ('write.metadata.metrics.column.hidden' = 'counts') AS FROM (VALUES"
                        + " (5, 'nan'::DOUBLE, {x: 'b'}, 'secret'), (-2, 1, NULL, 'secret'), (NULL, NULL, {x: 'a'}, 'secret')) v(i, f, s, hidden)");
        DataFile file = dataFiles(table("t")).getFirst();
        assertThat(file.valueCounts()).isEqualTo(Map.of(1, 3L, 2, 3L, 4, 3L, 5, 3L));
        assertThat(file.nullValueCounts()).isEqualTo(Map.of(1, 1L, 2, 1L, 4, 0L, 5, 1L));
        assertThat(file.nanValueCounts()).isEqualTo(Map.of(2, 1L));
        assertThat(file.columnSizes()).containsOnlyKeys(1, 2, 4, 5);
        assertThat(file.lowerBounds())
                .isEqualTo(Map.of(
                        1, Conversions.toByteBuffer(Types.IntegerType.get(), -2), 5, ByteBuffer.wrap(new byte[] {'a'
                        })));
        assertThat(file.upperBounds())
                .isEqualTo(Map.of(
                        1, Conversions.toByteBuffer(Types.IntegerType.get(), 5), 5, ByteBuffer.wrap(new byte[] {'b'})));
        assertThat(file.splitOffsets()).containsExactly(4L);
    }

    @Test
    void sortedRowsStayInOrderAndRollOverIntoFiles() throws IOException {
        run(
                "SET threads = 4",
                "CREATE TABLE w.t WITH ('write.target-file-size-bytes' = 1) AS SELECT i FROM range(500000) t(i) ORDER BY -i");
        assertThat(files("t/data")).hasSize(5);
        assertThat(rows("SELECT count(*) FROM (SELECT i + row_number() OVER () AS sum FROM w.t) WHERE sum = 500000"))
                .containsExactly("500000");
    }

    @Test
    void whatFailsOrIsRolledBackLeavesNoFile() throws IOException {
        run(
                "CREATE TABLE w.t (i BIGINT NOT NULL) WITH ('write.target-file-size-bytes' = 1)",
                "INSERT INTO w.t VALUES (1)");
        List<Path> before = files("");
        fails("INSERT INTO w.t SELECT nullif(range, 600000) FROM range(600001)", "NOT NULL");
        run(
                "BEGIN",
                "INSERT INTO w.t VALUES (2)",
                "DELETE FROM w.t WHERE i = 1",
                "ROLLBACK",
                "BEGIN",
                "CREATE TABLE w.u AS SELECT 1 AS a",
                "ROLLBACK",
                "DELETE FROM w.t WHERE i = 9");
        assertThat(files("")).isEqualTo(before);
        run(
                "BEGIN",
                "INSERT INTO w.t VALUES (2)",
                "SAVEPOINT s",
                "INSERT INTO w.t VALUES (3)",
                "DELETE FROM w.t",
                "ROLLBACK TO s",
                "COMMIT");
        assertThat(rows("FROM w.t")).containsExactly("1", "2");
        assertThat(files("t/data")).hasSize(2);
        run("DROP TABLE w.t");
        assertThat(root.resolve("t")).doesNotExist();
    }

    @Test
    void dropTableLeavesFilesThatAreNotTheTables() throws Exception {
        run("CREATE TABLE w.t AS SELECT 1 AS a");
        Table table = table("t");
        DataFile outside = dataFile(table, "SELECT 2 AS a", "a: 1").build();
        table.newAppend().appendFile(outside).commit();
        Path notes = Files.writeString(root.resolve("t/notes.txt"), "mine");
        run("DROP TABLE w.t");
        assertThat(files("")).containsExactlyInAnyOrder(notes, Path.of(outside.location()));
    }

    @Test
    void aTransactionKeepsItsSnapshotAndChangesOneTable() {
        run("CREATE TABLE w.t AS SELECT 1 AS a", "CREATE TABLE w.u (a INTEGER)", "BEGIN", "FROM w.t");
        try (Basalt other = connect()) {
            other.execute("INSERT INTO w.t VALUES (2)");
        }
        run("INSERT INTO w.t SELECT a + 10 FROM w.t");
        assertThat(rows("FROM w.t")).containsExactly("1", "11");
        run("COMMIT", "BEGIN", "INSERT INTO w.t VALUES (3)");
        fails("INSERT INTO w.u VALUES (3)", "only one table");
        run("ROLLBACK");
        assertThat(rows("FROM w.t")).containsExactly("1", "11", "2");
    }

    @ParameterizedTest
    @CsvSource({
        "DROP TABLE w.t, INSERT INTO w.t VALUES (6)",
        "DROP TABLE w.t, DROP TABLE w.t; CREATE TABLE w.t AS SELECT 7 AS a",
        "CREATE OR REPLACE TABLE w.t AS FROM w.t, DROP TABLE w.t; CREATE TABLE w.t AS SELECT 7 AS a"
    })
    void rowsThatATransactionHasNotSeenAreNeitherDroppedNorReplaced(String own, String others) {
        run("CREATE TABLE w.t AS SELECT 1 AS a", "BEGIN", own);
        try (Basalt other = connect()) {
            Stream.of(others.split(";", -1)).forEach(other::execute);
        }
        fails("COMMIT", "another transaction has changed it");
        assertThat(rows("SELECT sum(a) FROM w.t")).containsExactly("7");
    }

    @ParameterizedTest
    @CsvSource({"1, a, 1", "1, b, 1", "0, a, 1", "1, b, 0"})
    void anInsertDoesNotGoIntoAReplacementWithOtherColumns(int before, String column, int after) {
        run("CREATE TABLE w.t AS SELECT 1 AS a FROM range(" + before + ")", "BEGIN", "INSERT INTO w.t VALUES (2)");
        try (Basalt other = connect()) {
            other.execute("CREATE OR REPLACE TABLE w.t AS SELECT 'x' AS " + column + " FROM range(" + after + ")");
        }
        fails("COMMIT", "another transaction has");
        assertThat(rows("FROM w.t")).isEqualTo(Collections.nCopies(after, "x"));
    }

    @Test
    void aPreparedQuerySeesLaterCommits() {
        run("CREATE TABLE w.t AS SELECT 1 AS a", "PREPARE q AS SELECT count(*) FROM w.t WHERE a >= $1");
        for (long count = 1; count < 4; count++) {
            assertThat(db.query("EXECUTE q(1)").single(Long.class)).isEqualTo(count);
            assertThat(db.query("SELECT count(*) FROM w.t WHERE a >= ?", 1).single(Long.class))
                    .isEqualTo(count);
            run("INSERT INTO w.t VALUES (5)");
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "1; UPDATE w.t SET i = -1 WHERE i = 2; true",
                "2; DELETE FROM w.t WHERE i = 2; true",
                "3; DELETE FROM w.t WHERE i = 2; true",
                "2; DELETE FROM w.t WHERE p = 0; true",
                "3; DELETE FROM w.t WHERE p = 0; true",
                "2; CREATE OR REPLACE TABLE w.t AS FROM w.t; true",
                "2; DROP TABLE w.t; true",
                "1; DELETE FROM w.t WHERE i = 1; false",
                "2; DELETE FROM w.t WHERE i = 1; false",
                "3; DELETE FROM w.t WHERE i = 1; false",
                "3; INSERT INTO w.t VALUES (8, 0); false"
            })
    void changesOfOneFileConflictAndOthersDoNot(int version, String rival, boolean conflicts) throws IOException {
        run(
                "CREATE TABLE w.t PARTITIONED BY (p) WITH ('format-version' = " + version
                        + ") AS SELECT i, i % 2 AS p FROM range(6) t(i)",
                "BEGIN",
                "UPDATE w.t SET i = 100 WHERE i = 0");
        try (Basalt other = connect()) {
            other.execute(rival);
            if (conflicts) {
                assertThatThrownBy(() -> run("COMMIT")).hasMessageContaining("Transaction conflict");
                for (Path file : files("")) {
                    assertThat(!file.toString().endsWith(".parquet")
                                    || rows("SELECT count(*) FROM (SELECT COLUMNS('i|pos') AS x FROM '" + file
                                                    + "') WHERE x::VARCHAR = '100'")
                                            .equals(List.of("0")))
                            .isTrue();
                }
            } else {
                run("COMMIT");
                assertThat(rows("SELECT sum(i) FROM w.t")).containsExactly(rival.startsWith("INSERT") ? "123" : "114");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void writersInSeveralDatabasesLoseNoRowAndNoUpdate(int version) throws Exception {
        run("CREATE TABLE w.t WITH ('format-version' = " + version
                + ", 'commit.retry.min-wait-ms' = 1) AS SELECT i, 0 AS n FROM range(-2, 0) t(i)");
        try (ExecutorService threads = Executors.newFixedThreadPool(3)) {
            List<Callable<Object>> writers = IntStream.range(0, 3)
                    .mapToObj(writer -> Executors.callable(() -> {
                        try (Basalt own = connect()) {
                            for (int step = 0; step < 5; step++) {
                                own.execute("INSERT INTO w.t VALUES (?, 0)", 5 * writer + step);
                                own.execute("UPDATE w.t SET n = n + 1 WHERE i = -1");
                            }
                        }
                    }))
                    .toList();
            for (Future<Object> writer : threads.invokeAll(writers)) {
                writer.get();
            }
        }
        assertThat(rows("SELECT count(*), count(DISTINCT i), sum(n) FROM w.t")).containsExactly("17|17|15");
    }

    @Test
    void typesDefaultsAndRequiredPartsAreKept() {
        run(
                "CREATE TABLE w.t (a TINYINT DEFAULT -3, b UBIGINT, e ENUM('x'), l INTEGER[2], d DATE DEFAULT '2020-01-02', s STRUCT(x INTEGER)[]) WITH ('format-version' = 3)",
                "INSERT INTO w.t (b, e, l) VALUES (18446744073709551615, 'x', [1, 2])");
        assertThat(rows("FROM w.t")).containsExactly("-3|18446744073709551615|x|[1, 2]|2020-01-02|NULL");
        table("t")
                .updateSchema()
                .allowIncompatibleChanges()
                .requireColumn("s.element.x")
                .commit();
        run("INSERT INTO w.t (s) VALUES ([NULL, {x: 1}])");
        fails("INSERT INTO w.t (s) VALUES ([{x: 1}, {x: NULL}])", "NOT NULL constraint failed: s.element.x");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            value = {
                "CREATE TABLE w.n (a INTERVAL); INTERVAL",
                "CREATE TABLE w.n (a INTEGER PRIMARY KEY); PRIMARY KEY",
                "CREATE TABLE w.n (a INTEGER DEFAULT 1); 'format-version' = 3",
                "CREATE TABLE w.n (a VARCHAR COLLATE nocase); collation",
                "CREATE TABLE w.n (a INTEGER) PARTITIONED BY (day(a)); day",
                "CREATE TABLE w.n (a INTEGER) PARTITIONED BY (b); no column",
                "CREATE TABLE w.n (a INTEGER) PARTITIONED BY (abs(a)); no partition transform abs",
                "CREATE TABLE w.n (a INTEGER) PARTITIONED BY (bucket(0, a)); buckets",
                "CREATE TABLE w.\"../n\" (a INTEGER); folder's name",
                "CREATE SCHEMA w.\"a/b\"; folder's name",
                "CREATE SCHEMA w.t; folder of a table",
                "CREATE VIEW w.v AS SELECT 1; view",
                "ALTER TABLE w.t ADD COLUMN b INTEGER; ALTER TABLE",
                "CREATE TABLE n (a INTEGER) PARTITIONED BY (a); only an Iceberg or Delta table",
                "ATTACH 'ROOT' AS x (TYPE iceberg, COLOUR 1); colour"
            })
    void whatIcebergOrBasaltLacksIsRefused(String sql, String message) throws IOException {
        run("CREATE TABLE w.t (a INTEGER)");
        List<Path> before = files("");
        fails(sql, message);
        assertThat(files("")).isEqualTo(before);
    }
}
