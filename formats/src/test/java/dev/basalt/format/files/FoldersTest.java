package dev.basalt.format.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.basalt.format.SqlFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which files a folder or pattern stands for. */
class FoldersTest extends SqlFixture {
    @ParameterizedTest
    @ValueSource(strings = {"_lake/t", "_lake/t/", "_lake/t/**", "_lake/t/*/*", "_lake/*/**/*", "_l*/t/**/*"})
    void whatSparkPassesOverIsLeftOut(String path) {
        files("_lake/t/_k=1/a.csv", "_lake/t/_k=2/000000_0");
        for (String name : List.of(
                "_SUCCESS",
                "_temporary/0/_k=1/b.csv",
                "_temporary/c.csv",
                ".staging/d.csv",
                "_k=1/.a.csv.crc",
                "_k=1/._a.csv",
                "_k=1/_e.csv",
                "_k=1/f.csv._COPYING_",
                "_k=1_$folder$")) {
            sql.write("_lake/t/" + name, "v\n100\n");
        }
        sql.write("_lake/t/_k=0/empty.csv", "");
        assertThat(sql.table("read_csv('@/" + path + "')")).isEqualTo("v BIGINT, _k BIGINT / 1|1 / 2|2");
    }

    @Test
    void hiddenFilesAreReadWhenAskedFor() {
        files("t/_a.csv", "t/.b.csv", "t/_old/c.csv", "t/_old/_d.csv", "u/_x[1].csv");
        assertThat(values("t/_a.csv")).containsExactly("1");
        assertThat(values("t/_*.csv")).containsExactly("1");
        assertThat(values("t/.*")).containsExactly("2");
        assertThat(values("t/_old")).containsExactly("3");
        assertThat(values("*/_old/*.csv")).containsExactly("3");
        assertThat(values("u/_x[1].csv")).containsExactly("5");
        assertThatThrownBy(() -> values("t/*.csv")).hasMessageContaining("but hidden ones");
    }

    @Test
    void filesWithoutAnExtensionCountBesideOthers() throws IOException {
        sql.rows("COPY (SELECT 1 AS v) TO '@/one.parquet'");
        for (String name : List.of("a.parquet", "000000_0", "b.0.parq", "c.parquet.gzip", "part-00000-x.c000")) {
            sql.write("t/" + name, Files.readAllBytes(folder.resolve("one.parquet")));
        }
        files("t/README", "t/README.md", "t/input.csv", "t/input.csv.gz");
        sql.write("t/000001_0", "");
        assertThat(sql.rows("SELECT sum(v) FROM read_parquet('@/t')")).containsExactly("5");
    }

    @Test
    void aPartitionMayBeALink() throws IOException {
        files("t/k=1/a.csv", "elsewhere/b.csv");
        Files.createSymbolicLink(folder.resolve("t/k=2"), folder.resolve("elsewhere"));
        Files.createSymbolicLink(folder.resolve("t/latest"), Path.of("k=1"));
        assertThat(values("t")).containsExactly("1", "2");
        Files.createSymbolicLink(folder.resolve("t/k=3"), Path.of("."));
        assertThatThrownBy(() -> values("t")).hasMessageContaining("circle");
    }

    @ParameterizedTest
    @CsvSource({
        "_delta_log/00000000000000000000.json, k=1, a Delta table",
        "_delta_log/00000000000000000000.json, Ab, a Delta table",
        ".hoodie/hoodie.properties, k=1, a Hudi table",
        "metadata/v3.metadata.json, data/k=1, an Iceberg table",
        "metadata/00001-9b1f.gz.metadata.json, data, an Iceberg table"
    })
    void aTableWithALogIsRefused(String log, String data, String kind) {
        files("lake/t/" + data + "/a.csv", "lake/t/" + log, "lake/plain/b.csv");
        for (String path : List.of("lake", "lake/t", "lake/t/**/*.csv", "lake/*/" + data + "/*.csv")) {
            assertThatThrownBy(() -> values(path)).as(path).hasMessageContaining("lake/t\" is " + kind);
        }
        if (!data.equals("Ab")) {
            assertThatThrownBy(() -> values("lake/t/" + data)).hasMessageContaining(kind);
            assertThatThrownBy(() -> values("lake/t/" + data + "/*.csv")).hasMessageContaining(kind);
        }
        assertThat(values("lake/t/" + data + "/a.csv")).containsExactly("1");
        assertThat(values("lake/t/" + log.replaceFirst("/.*", "/*"))).containsExactly("2");
        assertThat(values("lake/p*/*.csv")).containsExactly("3");
    }

    @Test
    void aFolderCalledMetadataIsNoLog() {
        files("t/data/a.csv", "t/metadata/columns.metadata.json");
        assertThat(values("t")).containsExactly("1");
        assertThat(values("t/data/*.csv")).containsExactly("1");
    }

    @Test
    void aStreamHasTheFilesThatItsLogNames() throws IOException {
        files("s/k=a b/1.csv", "s/k=a b/2.csv", "s/k=%3A/3.csv", "s/k=%3A/4.csv", "s/k=c/5.csv", "s/k=c/6.csv");
        Files.createDirectory(folder.resolve("s/_spark_metadata"));
        assertThatThrownBy(() -> values("s")).hasMessageContaining("no file of");
        log("8", "k=a%20b/2.csv");
        log("9.compact", "k=a%20b/1.csv", "k=c/6.csv");
        log("10", "k=%253A/3.csv");
        sql.write("s/_spark_metadata/11", "v1\n{\"path\":\"s3a://bucket/moved/k=c/6.csv\",\"action\":\"delete\"}");
        log("12");
        log(".13.1f2e.tmp", "k=c/5.csv");
        for (String path : List.of("s", "s/*/*.csv", "**/*.csv", "")) {
            assertThat(values(path)).as(path).containsExactly("1", "3");
        }
        assertThat(values("s/k=a b")).containsExactly("1");
        assertThat(values("s/k=%3A/*")).containsExactly("3");

        log("14", "k=c/gone.csv");
        assertThatThrownBy(() -> values("s")).hasMessageContaining("lacks batch 13");
        sql.write("s/_spark_metadata/13", "v1\n{\"path\":");
        assertThatThrownBy(() -> values("s")).hasMessageContaining("not a JSON object");
        sql.write("s/_spark_metadata/13", "v2");
        assertThatThrownBy(() -> values("s")).hasMessageContaining("version 1");
        log("13");
        assertThatThrownBy(() -> values("s")).hasMessageContaining("\"gone.csv\", which is missing");
    }

    @Test
    void partitionValuesAreWrittenAsSparkReadsThem() {
        assumeTrue(System.getProperty("native.encoding").equals("UTF-8"));
        sql.rows(
                "COPY (SELECT unnest(['München', '東京/😀', 'x._COPYING_']) AS größe, 1 AS v) TO '@/t' (PARTITION_BY größe)");
        assertThat(folder.resolve("t").toFile().list())
                .containsExactlyInAnyOrder("größe=München", "größe=東京%2F😀", "größe=x._COPYING%5F");
        assertThat(sql.rows("SELECT größe FROM read_csv('@/t') ORDER BY 1"))
                .containsExactly("München", "x._COPYING_", "東京/😀");
    }

    @Test
    void theValuesOfOtherWritersAreRead() {
        files("t/k=M%C3%BCnchen/a.csv", "t/k=K%F6ln/a.csv", "t/k=/a.csv", "t/k=NULL/a.csv", "t/k=a=b/a.csv");
        assertThat(sql.rows("SELECT k, k IS NULL FROM read_csv('@/t') ORDER BY v"))
                .containsExactly("München|false", "Köln|false", "|false", "NULL|false", "a=b|false");
    }

    @Test
    void aPlainNullAmongNumbersIsNull() {
        files("t/k=10/a.csv", "t/k=9/a.csv", "t/k=NULL/a.csv", "u/k=9/a.csv", "u/k=%4EULL/a.csv");
        assertThat(sql.rows("SELECT v, k IS NULL FROM read_csv('@/t') ORDER BY k"))
                .containsExactly("2|false", "1|false", "3|true");
        assertThat(sql.rows("SELECT count(k) FROM read_csv('@/t', hive_types = {k: 'INTEGER'})"))
                .containsExactly("2");
        assertThat(sql.rows("SELECT count(k) FROM read_csv('@/u')")).containsExactly("2");
    }

    /** Each has one row, with its number from 1. */
    private void files(String... names) {
        for (int index = 0; index < names.length; index++) {
            sql.write(names[index], "v\n" + (index + 1) + "\n");
        }
    }

    private List<String> values(String path) {
        return sql.rows("SELECT v FROM read_csv('@/" + path + "') ORDER BY v");
    }

    private void log(String name, String... files) {
        sql.write(
                "s/_spark_metadata/" + name,
                Stream.of(files)
                        .map(
                                "\n{\"path\":\"s3a://bucket/moved/%s\",\"size\":4,\"isDir\":false,\"action\":\"add\"}"
                                        ::formatted)
                        .collect(Collectors.joining("", "v1", "")));
    }
}
