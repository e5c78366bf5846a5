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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the race command with DuckDB on both sides. */
class BenchTest {
    private final StringWriter output = new StringWriter();

    @TempDir
    Path folder;

    @BeforeEach
    void writeSuite() throws IOException, SQLException {
        try (Engine duckdb = Engine.duckdb()) {
            duckdb.update("COPY (FROM range(5) t(i)) TO "
                    + SqlText.literal(folder.resolve("it's.parquet").toString()));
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
    void wrongAnswerFailsTheRaceAndGetsNoTime() {
        assertThat(race("--set", "integer_division=true")).isEqualTo(1);
        assertThat(output.toString())
                .contains("FAIL half", "1 of 2 answers match")
                .containsOnlyOnce("half");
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
                .contains("6 of 6 answers match", "same rows from written.parquet", "same rows from written.csv");
    }
}
