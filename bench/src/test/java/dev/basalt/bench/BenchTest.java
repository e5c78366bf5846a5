package dev.basalt.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the race command with DuckDB on both sides. */
@Tag("slow")
class BenchTest {
    private final StringWriter output = new StringWriter();

    @TempDir
    Path folder;

    @BeforeEach
    void writeSuite() throws IOException, SQLException {
        try (Engine duckdb = Engine.duckdb()) {
            duckdb.update("COPY (FROM range(5) t(i)) TO "
                    + SqlQuoting.literal(folder.resolve("it's.parquet").toString()));
        }
        Files.writeString(folder.resolve("queries.sql"), """
                -- name: half
                SELECT sum(i / 2)
                FROM "it's";

                SELECT count(*) FROM "it's"
                """);
    }

    @Test
    void timesRightAnswers() {
        assertThat(race()).isZero();
        assertThat(output.toString()).contains("2 of 2 answers match", "half", "line 5", "geometric mean");
    }

    @Test
    void criticalPathIsNoLongerThanTheWork() throws IOException, SQLException {
        Suite suite = new Suite(folder, NamedQuery.parseAll("SELECT sum(i * range) FROM \"it's\", range(1000000);"));
        Scaling.measure(suite, 4, 2, new PrintWriter(output, true));
        String[] total = output.toString().lines().toList().getLast().split(" +", -1);
        assertThat(total[0]).isEqualTo("total");
        assertThat(Double.parseDouble(total[2])).isPositive().isLessThanOrEqualTo(Double.parseDouble(total[1]));
    }

    @Test
    void storageRaceMeasuresEachCase() {
        assertThat(Bench.run(
                        new PrintWriter(output), new PrintWriter(output), "storage", "--rows", "1000", "--millis", "1"))
                .as(output::toString)
                .isZero();
        assertThat(output.toString().lines().filter(line -> line.matches(".*( +\\d+\\.\\d+){3}")))
                .hasSize(15);
    }

    @Test
    void wrongAnswerFailsTheRaceAndGetsNoTime() {
        assertThat(race("--set", "integer_division=true")).isEqualTo(1);
        assertThat(output.toString())
                .contains("FAIL half", "1 of 2 answers match")
                .containsOnlyOnce("half");
    }

    @Test
    void newJvmModeTimesOnlyRightAnswers() {
        assertThat(race("--new-jvm", "--set", "integer_division=true")).isEqualTo(1);
        assertThat(output.toString())
                .contains("FAIL half", "1 of 2 answers match", "line 5", "geometric mean")
                .containsOnlyOnce("half");
    }

    @Test
    void newJvmModeRunsAQueryThreeTimesInARow() throws SQLException {
        try (Engine oracle = Engine.duckdb();
                Engine product = Engine.duckdb()) {
            oracle.update("CREATE TABLE runs (query INTEGER)");
            product.update("CREATE TABLE runs (query INTEGER)");
            List<NamedQuery> queries = List.of(
                    new NamedQuery("first", "INSERT INTO runs VALUES (1)"),
                    new NamedQuery("broken", "FROM nowhere"),
                    new NamedQuery("second", "INSERT INTO runs VALUES (2)"));
            Race race = new Race(new Referee(oracle, product), "DuckDB", new PrintWriter(output, true));
            assertThat(race.runInNewJvm(queries, 2)).isFalse();
            assertThat(output.toString()).contains("FAIL broken: Basalt failed", "2 of 3 answers match");
            assertThat(product.run("SELECT string_agg(query, '' ORDER BY rowid) FROM runs")
                            .column(0))
                    .containsExactly("111222");
        }
    }

    @Test
    void newJvmModeRefusesARivalInTheSameJvm() {
        assertThat(race("--new-jvm", "--against", "threads=1")).isEqualTo(2);
        assertThat(output.toString()).contains("cannot go with --against");
    }

    @Test
    void unknownQueryNameIsWrongUsage() {
        assertThat(race("--only", "half,third")).isEqualTo(2);
        assertThat(output.toString()).contains("no query is named third");
    }

    @Test
    void planningIsTimedAtTwoSizes() {
        PrintWriter writer = new PrintWriter(output, true);
        assertThat(Bench.run(writer, writer, "planning", "NULLIFs", "--runs", "1", "--alone"))
                .isZero();
        assertThat(output.toString()).containsPattern("NULLIFs +22( +\\d+\\.\\d){3}");
    }

    private int race(String... options) {
        List<String> arguments = new ArrayList<>(List.of("race", "--url", "jdbc:duckdb:", "--runs", "1"));
        arguments.addAll(List.of(
                "--data",
                folder.toString(),
                "--queries",
                folder.resolve("queries.sql").toString()));
        arguments.addAll(List.of(options));
        PrintWriter writer = new PrintWriter(output, true);
        return Bench.run(writer, writer, arguments.toArray(String[]::new));
    }

    @Test
    void fileFormatsAreRacedAndWrittenFilesChecked() throws IOException, SQLException {
        RaceOptions options = new RaceOptions();
        options.runs = 0;
        assertThat(FileFormats.race(
                        Tpch.suite(new BigDecimal("0.001"), folder).data(), options, new PrintWriter(output, true)))
                .isTrue();
        assertThat(output.toString())
                .contains(
                        "7 of 7 answers match",
                        "same rows from partitions",
                        "same rows from written.parquet",
                        "same rows from written.csv");
    }
}
