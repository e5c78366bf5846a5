package dev.basalt.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandsTest {
    @TempDir
    Path folder;

    @Test
    void lineModeAlignsNamesAndKeepsDataAsText() {
        assertThat(Outcome.of("-line", "-c", "FROM (VALUES (1, chr(27) || '[2J'), (2, NULL)) t(n, text)")
                        .out())
                .isEqualTo("   n = 1\ntext = \\u001b[2J\n\n   n = 2\ntext = NULL\n");
    }

    @Test
    void maxRowsAndMaxWidthBoundATable() {
        assertThat(Outcome.withInput(".maxrows 3\nFROM range(9)").out())
                .contains("│      1 │\n│      ⋮ │\n│      8 │", "9 rows (3 shown)");
        assertThat(Outcome.withInput(".maxrows 0\nFROM range(9)").out()).contains("9 rows (0 shown)");
        assertThat(Outcome.withInput(".maxrows -1\nFROM range(500)").out())
                .contains("│    250 │")
                .endsWith("500 rows\n");
        assertThat(Outcome.withInput(".maxwidth 30\nSELECT repeat('x', 99) AS s")
                        .out())
                .contains("│ " + "x".repeat(25) + "… │");
        assertThat(Outcome.withInput(".maxrows many").err()).contains(".maxrows [COUNT]");
    }

    @Test
    void summarizeShowsAllItsColumnsIn120() {
        String out = Outcome.on(
                        new Screen.Terminal(() -> 120, false, false),
                        "",
                        "-c",
                        "SUMMARIZE SELECT range / 7e20 AS a_rather_long_name, to_timestamp(range / 7) AS at, range::VARCHAR AS s FROM range(1000)")
                .out();
        assertThat(out.lines()).allMatch(line -> TerminalText.width(line) <= 120);
        assertThat(out)
                .contains(
                        "column_type",
                        "min",
                        "max",
                        "approx_unique",
                        "avg",
                        "std",
                        "q25",
                        "q50",
                        "q75",
                        "count",
                        "null_percentage")
                .doesNotContain("…")
                .endsWith("3 rows\n");
    }

    @Test
    void resultsGoToFiles() {
        Outcome outcome = Outcome.on(new Screen.Display(), """
.once '@/a b.csv'
SELECT chr(27) AS a;
SELECT 2 AS b;
.output @/c.csv
.headers off
SELECT 3;
SELECT 4;
.output
SELECT 5;
.once @/none/d.csv
""".replace("@", folder.toString()), "-csv");
        assertThat(outcome.out()).isEqualTo("b\n2\n5\n");
        assertThat(outcome.err()).contains("its folder does not exist");
        assertThat(folder.resolve("a b.csv")).hasContent("a\n\033\n");
        assertThat(folder.resolve("c.csv")).hasContent("3\n4\n");
    }

    @Test
    void openChangesTheDatabaseWhichNoOutputOverwrites() {
        Outcome outcome =
                Outcome.withInput("""
.open @
CREATE TABLE t AS SELECT 7 AS a;
.open
.schema
.open --readonly @
FROM t;
.output @
""".replace("@", folder.resolve("a.db").toString()), "-json");
        assertThat(outcome.out()).isEqualTo("[\n{\"a\":7}\n]\n");
        assertThat(outcome.err()).contains("an open database's file");
    }

    @Test
    void schemaPrintsDefinitions() {
        String make =
                "CREATE TABLE trips (id INT PRIMARY KEY, s TEXT DEFAULT '\033'); CREATE INDEX i ON trips (s); CREATE VIEW v AS SELECT 1 AS x;\n";
        assertThat(Outcome.on(new Screen.Display(), make + ".schema TR%").out().replace("\"", ""))
                .contains(
                        "CREATE TABLE trips(id INTEGER", "\\u001b", "PRIMARY KEY (id));\nCREATE INDEX i ON trips(s);\n")
                .doesNotContain("VIEW");
        assertThat(Outcome.withInput(make + ".schema").out()).contains("CREATE TABLE", "CREATE VIEW");
    }

    @Test
    void changesAreCountedAtATerminalOrOnRequest() {
        String sql =
                "CREATE TABLE t (a INT); INSERT INTO t VALUES (1), (2); SET threads = 1; BEGIN; DELETE FROM t WHERE a = 1; UPDATE t SET a = 0 WHERE a = 9;";
        assertThat(Outcome.on(new Screen.Terminal(() -> 80, false, false), "", "-c", sql)
                        .err()
                        .lines())
                .containsExactly("2 rows affected", "1 row affected", "0 rows affected");
        assertThat(Outcome.withInput(".changes on\n" + sql).err().lines()).hasSize(3);
        assertThat(Outcome.withInput(sql)).isEqualTo(new Outcome(0, "", ""));
    }

    @Test
    void theStartUpFileRunsFirstAndOptionsOverrideIt() throws IOException {
        Path usual = Files.writeString(folder.resolve("rc"), ".mode line\nSET VARIABLE v = 'usual';");
        Path other = Files.writeString(folder.resolve("other"), "SET VARIABLE v = 'other';");
        assertThat(started(usual)).isEqualTo("v = usual\n");
        assertThat(started(usual, "-csv", "-noheader")).isEqualTo("usual\n");
        assertThat(started(usual, "-csv", "-init", other.toString())).isEqualTo("v\nother\n");
        assertThat(started(usual, "-csv", "-no-init")).isEqualTo("v\n\n");
        assertThat(started(Files.writeString(usual, "SELEC 1")))
                .contains("the start-up file")
                .doesNotContain("v =");
    }

    private static String started(Path startUp, String... options) {
        StringWriter out = new StringWriter();
        new CommandLine(
                        new ByteArrayInputStream("SELECT getvariable('v') AS v".getBytes(UTF_8)),
                        out,
                        new PrintWriter(out),
                        new Screen.Pipe(),
                        startUp,
                        unused -> {})
                .run(List.of(options));
        return out.toString();
    }
}
