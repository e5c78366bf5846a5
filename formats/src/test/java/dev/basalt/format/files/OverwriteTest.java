package dev.basalt.format.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.engine.error.DiskFaults;
import dev.basalt.format.SqlFixture;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which files a COPY may remove. */
class OverwriteTest extends SqlFixture {
    private static final String COPY = "COPY (SELECT 1 AS k, 2 AS v) TO '@/t' (PARTITION_BY k, %s)";

    @ParameterizedTest
    @ValueSource(
            strings = {
                ".git/config",
                ".env",
                "input.csv",
                "data_0.csv",
                "Makefile",
                "raw/data_0.csv",
                "k=0/notes.txt",
                "k=0/notes",
                "k=0/.draft.csv",
                "k=0/data_0.parquet",
                "k=0/backup/data_0.csv",
                "env=prod/customers.csv",
                "env=prod/data_2024.csv",
                "_temporary/0/k=0/part-0.csv"
            })
    void aFolderWithOtherFilesIsRefused(String name) {
        Path own = sql.write("t/k=0/data_0.csv", "v\n1\n");
        Path other = sql.write("t/" + name, "v\n1\n");
        assertThatThrownBy(() -> sql.rows(COPY.formatted("OVERWRITE"))).hasMessageContainingAll("no part of", name);
        assertThat(own).exists();
        assertThat(other).exists();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "_SUCCESS",
                "._SUCCESS.crc",
                "k=0_$folder$",
                "k=0/export.csv.gz",
                "k=0/000000_0",
                "k=0/.part-00000-c000.csv.crc",
                "year=2024/day=1/part-00000-c000.csv",
                "j=__HIVE_DEFAULT_PARTITION__/data_0@j=.csv"
            })
    void theFilesOfTheOldTableGo(String name) {
        sql.write("t/" + name, "v\n1\n");
        sql.rows(COPY.formatted("OVERWRITE"));
        assertThat(folder.resolve("t").toFile().list()).containsExactly("k=1");
    }

    @Test
    void aTableWithoutPartitionsOwnsOnlyFilesThatWritersHaveNamed() {
        String copy = "COPY (SELECT 1 AS v) TO '@/t' (PER_THREAD_OUTPUT, OVERWRITE)";
        sql.write("t/data_0.csv", "v\n7\n");
        sql.write("t/data_1.csv", "v\n8\n");
        sql.rows(copy);
        assertThat(sql.rows("FROM read_csv('@/t')")).containsExactly("1");
        sql.write("t/data_2024.csv", "v\n9\n");
        assertThatThrownBy(() -> sql.rows(copy)).hasMessageContaining("data_2024.csv");
    }

    @ParameterizedTest
    @ValueSource(strings = {"202401_1.csv", "data_2024_01.csv", "data_2024_12.csv", "data_00.csv", "part-1-intro.csv"})
    void aNameThatOnlyResemblesAWritersIsKept(String name) {
        Path other = sql.write("t/" + name, "v\n1\n");
        assertThatThrownBy(() -> sql.rows("COPY (SELECT 1 AS v) TO '@/t' (PER_THREAD_OUTPUT, OVERWRITE)"))
                .hasMessageContainingAll("no part of", name);
        assertThat(other).exists();
    }

    @ParameterizedTest
    @ValueSource(strings = {"000007_0", "data_17_0.csv", "part-0.csv", "part-00017.csv", "part-r-00017-c000.csv"})
    void aNameThatAWriterGivesGoes(String name) {
        Path old = sql.write("t/" + name, "v\n1\n");
        sql.rows("COPY (SELECT 1 AS v) TO '@/t' (PER_THREAD_OUTPUT, OVERWRITE)");
        assertThat(old).doesNotExist();
    }

    @Test
    void aTableOwnsTheNamesThatItsOptionsGive() {
        String options = "OVERWRITE, FILENAME_PATTERN 'rows.{uuid}', FILE_EXTENSION 'dat'";
        sql.rows(COPY.formatted(options));
        sql.rows(COPY.formatted(options));
        assertThat(folder.resolve("t/k=1").toFile().list()).hasSize(1);
    }

    @Test
    void aFileThatArrivesWhileTheQueryRunsIsKept() {
        sql.rows(COPY.formatted("OVERWRITE"));
        DiskFaults.inject(() -> sql.write("t/late.csv", "v\n1\n"));
        try {
            assertThatThrownBy(() -> sql.rows(COPY.formatted("OVERWRITE"))).hasMessageContaining("late.csv");
        } finally {
            DiskFaults.inject(() -> {});
        }
        assertThat(folder.resolve("t/late.csv")).exists();
    }

    @ParameterizedTest
    @ValueSource(strings = {"_delta_log/0.json", "_spark_metadata/0", "metadata/v1.metadata.json"})
    void aTableWithALogIsNotWritten(String log) {
        sql.write("t/" + log, "v1");
        assertThatThrownBy(() -> sql.rows(COPY.formatted("APPEND"))).hasMessageContaining("COPY does not keep");
    }
}
