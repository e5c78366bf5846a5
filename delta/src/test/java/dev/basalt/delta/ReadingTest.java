package dev.basalt.delta;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReadingTest extends DeltaFixture {
    private static final String NUMBERS = metadata("", "", column("n", "long"));

    private void threeVersions() throws IOException {
        commit(0, protocol(), NUMBERS, add("a.parquet", "SELECT 1 AS n"));
        commit(1, add("b.parquet", "SELECT 2 AS n"));
        commit(2, "{'remove':{'path':'a.parquet','dataChange':true}}", "", add("c.parquet", "SELECT 3 AS n"));
        for (int version = 0; version < 3; version++) {
            Files.setLastModifiedTime(
                    logFile(version, "json"), FileTime.from(Instant.parse("202" + version + "-01-01T00:00:00Z")));
        }
    }

    @Test
    void everyWayToNameATableGivesItsRowsInTheirOrder() throws IOException {
        threeVersions();
        run("ATTACH '$/t' AS d (TYPE delta)");
        for (String table : List.of(
                "delta_scan('$/t')",
                "delta_scan('file://$/t/')",
                "'$/t'",
                "lake.t",
                "d",
                "d.d",
                "delta_scan('$/t', pushdown_filters = 'none')")) {
            assertThat(rows("FROM " + table)).as(table).containsExactly("2", "3");
        }
        assertThat(rows("FROM delta_scan('$/t', filename = true) WHERE n = 2")).containsExactly(sql("2|$/t/b.parquet"));
        assertThat(rows("FROM '$/t/a.parquet'")).containsExactly("1");
        assertFails("FROM delta_scan('$')").hasMessageContaining("is not a Delta table");
        assertFails("FROM delta_scan('$/t', log_tail = 1)").hasMessageContaining("log_tail");
        assertFails("ATTACH '$/t' AS e (TYPE delta, VERSOIN 1)").hasMessageContaining("versoin");
    }

    @Test
    void timeTravel() throws IOException {
        threeVersions();
        run(
                "ATTACH '$/t' AS one (TYPE delta, VERSION 1)",
                "ATTACH '$/t' AS other (TYPE delta, TIMESTAMP '2021-01-01')");
        for (String table : List.of(
                "one",
                "other",
                "delta_scan('$/t', version = 1)",
                "delta_scan('$/t', timestamp = '2021-12-31 23:59:59.9999')",
                "lake.t AT (VERSION => 1)",
                "'$/t' AT (TIMESTAMP => TIMESTAMP '2021-06-01')")) {
            assertThat(rows("FROM " + table)).as(table).containsExactly("1", "2");
        }
        assertThat(rows("FROM lake.t AT (TIMESTAMP => now())")).containsExactly("2", "3");
        assertThat(rows("FROM lake.t EXCEPT FROM lake.t AT (VERSION => 1)")).containsExactly("3");
        assertFails("FROM lake.t AT (VERSION => 3)")
                .hasMessageContaining("no version 3; its log has those from 0 to 2");
        assertFails("FROM lake.t AT (VERSION => -1)").hasMessageContaining("no version -1");
        assertFails("FROM lake.t AT (TIMESTAMP => TIMESTAMP '2019-01-01')")
                .hasMessageContaining("its oldest is from 2020-01-01T00:00:00Z");
        assertFails("FROM delta_scan('$/t', version = 1, timestamp = '2021-01-01')")
                .hasMessageContaining("not both");
        assertFails("INSERT INTO one VALUES (4)").hasMessageContaining("read-only");
    }

    @Test
    void aPinnedTableSeesOnlyItsOwnCommits() throws IOException {
        threeVersions();
        run("ATTACH '$/t' AS d (TYPE delta, PIN_SNAPSHOT)", "INSERT INTO lake.t VALUES (4)");
        assertThat(rows("FROM d")).containsExactly("2", "3");
        run("INSERT INTO d VALUES (5)");
        assertThat(rows("FROM d")).containsExactly("2", "3", "4", "5");
    }

    @Test
    void aTableThatIsMadeAnewIsNotTakenForTheOldOne() throws IOException {
        List<String> tables = List.of("'$/t'", "lake.t", "delta_scan('$/t')", "delta_scan('$/t', version = 0)");
        for (int round = 0; round < 2; round++) {
            Files.deleteIfExists(logFile(0, "json"));
            commit(0, protocol(), NUMBERS, add(round + ".parquet", "SELECT " + round + " AS n"));
            Files.setLastModifiedTime(logFile(0, "json"), FileTime.fromMillis(0));
            for (int repeat = 0; repeat < 3; repeat++) {
                for (String table : tables) {
                    assertThat(rows("FROM " + table)).as(table).containsExactly("" + round);
                }
            }
        }
        Files.delete(logFile(0, "json"));
        tables.forEach(table -> assertFails("FROM " + table));
    }

    @Test
    void aRepeatedQueryDoesNotReadTheLogAgain() throws IOException {
        threeVersions();
        assertThat(rows("FROM lake.t")).containsExactly("2", "3");
        Files.writeString(logFile(1, "json"), "damaged");
        assertThat(rows("FROM delta_scan('$/t')")).containsExactly("2", "3");
        commit(3, add("d.parquet", "SELECT 4 AS n"));
        assertFails("FROM lake.t").hasMessageContaining("00001.json\": line 1 is not a valid entry");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            boolean       | TRUE                        | true
            byte          | -128                        | -128
            long          | 9223372036854775807         | 9223372036854775807
            decimal(20,2) | 1E+3                        | 1000.00
            float         | -inf                        | -inf
            double        | NaN                         | nan
            string        | a/b%20+                     | a/b%20+
            string        | ''                          | NULL
            integer       | ''                          | NULL
            binary        | é                           | \\xC3\\xA9
            date          | 0001-01-01                  | 0001-01-01
            timestamp     | 2020-06-01 12:00:00.000001  | 2020-06-01 12:00:00.000001+02
            timestamp     | 2020-06-01T12:00:00.000001Z | 2020-06-01 14:00:00.000001+02
            timestamp_ntz | 2020-06-01 12:00:00         | 2020-06-01 12:00:00
            timestamp_ntz | 2020-06-01                  | 2020-06-01 00:00:00
            """)
    void partitionValues(String type, String text, String expected) throws IOException {
        commit(
                0,
                protocol("timestampNtz"),
                metadata("'P'", "", column("p", type), column("n", "long")),
                add("a.parquet", "SELECT 1 AS n", "'p':'" + text + "'", ""));
        assertThat(rows("SELECT n FROM lake.t")).containsExactly("1");
        run("SET TimeZone = 'Europe/Berlin'");
        assertThat(rows("FROM lake.t")).containsExactly(expected + "|1");
    }

    @Test
    void pathsAreUris() throws IOException {
        commit(
                0,
                protocol(),
                NUMBERS,
                add("a b+%.parquet", "SELECT 1 AS n").replace("a b+%", "a%20b+%25"),
                add("../out.parquet", "SELECT 2 AS n").replace("..", "file://" + root),
                add("../bare.parquet", "SELECT 3 AS n").replace("..", root.toString()));
        assertThat(rows("FROM lake.t")).containsExactly("1", "2", "3");
        Files.move(root.resolve("t"), root.resolve("a: %41 #?[*]"));
        assertThat(rows("FROM '$/a: %41 #?[*]'")).containsExactly("1", "2", "3");
    }

    @Test
    void aVariantNeedsNoMarkInItsFile() throws IOException {
        commit(
                0,
                protocol("variantType"),
                metadata("", "", column("v", "variant")),
                add(
                        "a.parquet",
                        "FROM (VALUES ({value: '\\x0C\\x2A'::BLOB, metadata: '\\x01\\x00\\x00'::BLOB}), (NULL)) t(v)"));
        assertThat(rows("SELECT v, typeof(v) FROM lake.t")).containsExactly("42|VARIANT", "NULL|VARIANT");
    }

    @Test
    void whatCannotBeReadIsRefusedByName() throws IOException {
        commit(0, protocol("teleportation"), NUMBERS);
        assertFails("FROM lake.t").hasMessageContainingAll("Not supported", "table feature teleportation");
        commit(
                0,
                protocol("catalogManaged").replace("'writerFeatures':[", "'writerFeatures':['inCommitTimestamp',"),
                NUMBERS);
        assertFails("FROM '$/t'").hasMessageContainingAll("Not supported", "table feature catalogManaged");
        commit(
                0,
                "{'protocol':{'minReaderVersion':4,'minWriterVersion':7,'readerFeatures':[],'writerFeatures':[]}}",
                NUMBERS);
        assertFails("FROM lake.t").hasMessageContainingAll("Not supported", "reader version 4");
        commit(0, protocol(), NUMBERS.replace("parquet", "orc"));
        assertFails("FROM lake.t").hasMessageContainingAll("Not supported", "format orc");
        commit(0, protocol(), metadata("", "", column("i", "interval day")));
        assertFails("FROM lake.t").hasMessageContainingAll("Not supported", "interval day");

        commit(
                0,
                protocol("geospatial"),
                metadata(
                        "",
                        "",
                        column("n", "long"),
                        column("g", struct(column("at", "geometry"))),
                        column("s", "string", "'__COLLATIONS':{'s':'spark.UTF8_LCASE'}")),
                add("a.parquet", "SELECT 1 AS n"));
        assertThat(rows("SELECT n FROM lake.t")).containsExactly("1");
        assertFails("SELECT g FROM lake.t")
                .hasMessageContainingAll("Not supported", "\"g\"")
                .message()
                .containsIgnoringCase("geometry");
        assertFails("SELECT n FROM lake.t WHERE s = 'a'").hasMessageContaining("UTF8_LCASE");
    }

    @Test
    void aDamagedLogIsReported() throws IOException {
        threeVersions();
        Files.createFile(root.resolve("t/_delta_log/_last_checkpoint"));
        assertThat(rows("FROM lake.t")).containsExactly("2", "3");
        commit(4, add("d.parquet", "SELECT 4 AS n"));
        db.close();
        db = connect();
        assertFails("FROM lake.t").hasMessageContainingAll("Corrupt file", "not contiguous");
        commit(
                3,
                metadata("'p'", "", column("n", "long"), column("p", "byte")),
                add("e.parquet", "SELECT 5 AS n", "'p':'128'", ""));
        assertFails("FROM lake.t")
                .hasMessageContainingAll("Corrupt file", "'128' is not a value of its partition column \"p\"");
    }

    @Test
    void confinementHoldsForEveryPathInTheLog() throws IOException {
        commit(0, protocol("deletionVectors"), NUMBERS, add("a.parquet", "SELECT 1 AS n"));
        String outside = add("../out.parquet", "SELECT 2 AS n");
        String remove = "{'remove':{'path':'%s','dataChange':true}}";
        String absolute = "file://" + root + "/out.parquet";
        commit(1, outside);
        commit(2, remove.formatted("../out.parquet"), outside.replace("../out.parquet", absolute));
        commit(
                3,
                remove.formatted(absolute),
                add(
                        "b.parquet",
                        "SELECT 3 AS n",
                        "",
                        "'deletionVector':{'storageType':'p','pathOrInlineDv':'" + absolute
                                + "','offset':1,'sizeInBytes':9,'cardinality':1}"));
        run("CREATE TABLE lake.other AS SELECT 1 AS n", "FROM lake.other", "FROM lake.t AT (VERSION => 1)");
        run("SET allowed_directories = ['$/t']", "SET enable_external_access = false");
        assertThat(rows("FROM delta_scan('$/t', version = 0)")).containsExactly("1");
        assertThat(rows("FROM '$/t/a.parquet'")).containsExactly("1");
        for (String table : List.of(
                "delta_scan('$/t', version = 1)",
                "delta_scan('$/t', version = 2)",
                "'$/t'",
                "delta_scan('$/other')",
                "lake.other")) {
            assertFails("FROM " + table).hasMessageContaining("outside allowed_directories");
        }
        run("ATTACH '$/t' AS d (TYPE delta)", "INSERT INTO d VALUES (7)");
        assertThat(logFile(4, "json")).exists();
    }
}
