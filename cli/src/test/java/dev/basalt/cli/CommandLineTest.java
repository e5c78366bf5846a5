package dev.basalt.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandLineTest {
    @TempDir
    Path folder;

    @Test
    void runsTextsAndFilesInOrderOnOneDatabase() throws IOException {
        Path script = Files.writeString(folder.resolve("a b.sql"), "\uFEFFINSERT INTO t VALUES (2); -- two\n");
        assertThat(Outcome.of(
                        "-c",
                        "CREATE TABLE t AS SELECT 1 AS a",
                        "-f",
                        script.toString(),
                        "--format=csv",
                        "-c",
                        "SELECT sum(a) AS s FROM t"))
                .isEqualTo(new Outcome(0, "s\n3\n", ""));
    }

    @Test
    void readsStandardInput() {
        assertThat(Outcome.withInput("SELECT ';' AS a;\nSELECT 2 AS b", "--format", "csv"))
                .isEqualTo(new Outcome(0, "a\n;\nb\n2\n", ""));
    }

    @Test
    void stopsAtAFailureAndShowsItsIndex() {
        Outcome outcome =
                Outcome.of("--format", "csv", "-c", "SELECT 1 AS a;\nSELECT delya FROM (SELECT 1 AS delay);\nSELECT 3");
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.out()).isEqualTo("a\n1\n");
        assertThat(outcome.err())
                .contains("\"delay\"", "LINE 2: SELECT delya", "\n               ^")
                .doesNotContain("\tat ");
    }

    @Test
    void namesAMissingDataFile() {
        Outcome outcome = Outcome.of("-c", "FROM 'nowhere.parquet'");
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.err()).contains("nowhere.parquet");
    }

    @ParameterizedTest
    @CsvSource({
        "--fromat csv, --format",
        "--format xml, xml",
        "-c, needs a value",
        "-f nowhere.sql, no such file",
        "SELECT, follows -c"
    })
    void refusesWrongUsage(String arguments, String message) {
        Outcome outcome = Outcome.of(arguments.split(" ", -1));
        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.err()).contains(message);
    }

    @ParameterizedTest
    @CsvSource({"Broken pipe, 0", "No space left on device, 1"})
    void endsWhenTheOutputFails(String reason, int status) {
        Writer failing = new Writer() {
            @Override
            public void write(char[] text, int offset, int length) throws IOException {
                throw new IOException(reason);
            }

            @Override
            public void flush() {}

            @Override
            public void close() {}
        };
        StringWriter err = new StringWriter();
        CommandLine program = new CommandLine(
                InputStream.nullInputStream(),
                failing,
                new PrintWriter(err),
                new Screen.Pipe(),
                Outcome.NO_START_UP,
                unused -> {});
        assertThat(program.run(List.of("--format", "csv", "-c", "FROM range(1000000000000)")))
                .isEqualTo(status);
        assertThat(err.toString().isEmpty()).isEqualTo(status == 0);
    }

    @Test
    void scriptsMayHoldCommands() throws IOException {
        Path inner = Files.writeString(
                folder.resolve("it's.sql"), "CREATE TABLE t (a INT, \"b c\" TEXT); CREATE VIEW v AS SELECT 1.5 AS x;");
        assertThat(Outcome.withInput(".mode csv\n.read " + inner + "\n.tables;\nSELECT\n.5 AS a;\n.quit\nSELECT nope"))
                .isEqualTo(new Outcome(0, """
                name,kind,columns
                t,table,"a INTEGER, ""b c"" VARCHAR"
                v,view,"x DECIMAL(2,1)"
                a
                .5
                """, ""));
        assertThat(Outcome.withInput(".timer on\nSELECT 1").err()).matches("Time: \\d+\\.\\d{3} s\\R");
    }

    @ParameterizedTest
    @CsvSource({".tabels, .tables", ".timer maybe, on|off", ".mode, FORMAT", ".read nowhere.sql, no such file"})
    void aWrongCommandFailsTheScript(String command, String message) {
        Outcome outcome = Outcome.withInput(command + "\nSELECT 1");
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.err()).contains(message);
    }

    @Test
    void aFileThatReadsItselfFails() throws IOException {
        Path script = folder.resolve("loop.sql");
        Files.writeString(script, ".read '" + script + "'");
        assertThat(Outcome.of("-f", script.toString()).err()).contains("read itself");
    }
}
