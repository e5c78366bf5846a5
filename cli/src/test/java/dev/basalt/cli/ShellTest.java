package dev.basalt.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.Basalt;
import dev.basalt.engine.syntax.lex.Identifiers;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.jline.terminal.Size;
import org.jline.terminal.Sized;
import org.jline.terminal.Terminal;
import org.jline.terminal.impl.DumbTerminal;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStyle;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Types into the shell, with JLine's real line editor. */
class ShellTest {
    private static final String UP = "\020";

    @TempDir
    Path folder;

    @AutoClose
    private final Basalt database = Basalt.open();

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @Test
    void aStatementSpansLinesAndAnErrorKeepsTheShell() throws IOException {
        assertThat(type("SELECT 'a;\nb!!\\' AS x -- ;\n;\nSELECT nope;\nSELECT 2 AS y;\n"))
                .isEqualTo("x\n\"a;\nb!!\\\"\ny\n2\n");
        assertThat(err.toString()).contains("nope");
    }

    @Test
    void theHistoryOutlastsTheShell() throws IOException {
        type("SELECT\n7 AS x;\n");
        assertThat(type(UP + "\n")).isEqualTo("x\n7\nx\n7\n");
    }

    @Test
    void theHistoryHasNoCredential() throws IOException {
        type("""
    SELECT 1 AS secret;
    create secret (type http,
    bearer_token hunter2);
    SET S3_SECRET_ACCESS_KEY = 'hunter2';
    ATTACH 'none://me:hunter2@db/a';
    ATTACH 'a' (TYPE none, PASSWORD hunter2);
    ATTACH ':memory:' AS kept;
    """);
        assertThat(Files.readString(folder.resolve("history")))
                .contains("AS secret", "AS kept")
                .doesNotContain("hunter2");
    }

    @Test
    void tabCompletesKeywordsTablesColumnsAndFunctions() throws IOException {
        database.execute("CREATE TABLE \"my trips\" AS SELECT 1 AS distance, 2 AS \"Top Speed\"");
        assertThat(type("fro\tmy\t t sele\t'😀' AS e, t.dista\t, \"top\t, strpo\t'ab', 'b') AS p;\n"))
                .isEqualTo("e,distance,Top Speed,p\n😀,1,2,2\n");
    }

    @Test
    void tabCompletesPathsAndTheColumnsOfFiles() throws IOException {
        Path file = Files.createDirectory(folder.resolve("it's here")).resolve("trips.parquet");
        database.execute("COPY (SELECT 5 AS kilometres) TO " + Identifiers.quoteString(file.toString()));
        assertThat(type("FROM '" + folder + "/it\ttr\tSELECT kilo\t;\n.mo\tj\t\nSELECT 1 AS a;\n"))
                .isEqualTo("kilometres\n5\n[\n{\"a\":1}\n]\n");
    }

    @Test
    void ctrlCCancelsTheStatementWhoseProgressIsShown() throws IOException {
        Terminal terminal = terminal("SELECT sum(range % 7) FROM range(1000000000000000);\nSELECT 1 AS a;\n");
        PrintWriter interrupting = new PrintWriter(err) {
            @Override
            public void flush() {
                terminal.raise(Terminal.Signal.INT);
            }
        };
        run(terminal, interrupting, new Screen.Terminal(() -> 80, true, false));
        assertThat(err.toString()).containsPattern("(?s)▕ +▏ +0%.*\r\033\\[K[^▕]*Ctrl-C was pressed");
        assertThat(out).hasToString("a\n1\n");
    }

    @Test
    void theProgressBarFitsTheScreen() {
        assertThat(ProgressBar.line(0.55, Duration.ofMillis(2500), 25)).isEqualTo("▕█████▌    ▏  55%  2.5 s");
        assertThat(ProgressBar.line(0.55, Duration.ofMillis(2500), 10)).isEmpty();
    }

    @Test
    void highlightingFollowsTheLexer() {
        String input = "select 'from' /* 1 */ 'open";
        AttributedString text = SqlHighlighter.colour(input);
        assertThat(text).hasToString(input);
        assertThat(text.styleAt(input.indexOf("from")))
                .isEqualTo(text.styleAt(input.indexOf("open")))
                .isNotEqualTo(text.styleAt(0));
        assertThat(text.styleAt(input.indexOf('1'))).isEqualTo(AttributedStyle.DEFAULT.faint());
    }

    private String type(String keys) throws IOException {
        run(terminal(keys), new PrintWriter(err), new Screen.Pipe());
        return out.toString();
    }

    private void run(Terminal terminal, PrintWriter errors, Screen screen) throws IOException {
        try (terminal) {
            ScriptRunner runner = new ScriptRunner(new CurrentDatabase(database, false), out, errors, screen);
            runner.restyle(style -> style.withFormat(Format.CSV));
            new Shell(terminal, true, folder.resolve("history"), runner).run();
        }
    }

    private static Terminal terminal(String keys) throws IOException {
        Terminal terminal = new DumbTerminal(
                "test",
                "xterm",
                new ByteArrayInputStream(keys.getBytes(UTF_8)),
                OutputStream.nullOutputStream(),
                UTF_8);
        Sized size = Size.of(80, 24);
        terminal.setSize(size);
        return terminal;
    }
}
