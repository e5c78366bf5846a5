package dev.basalt.engine.storage;

import static dev.basalt.engine.storage.FileSession.CHECKPOINT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.engine.error.BasaltException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Shares a file with other JVMs, whose locks are the system's. */
@Tag("slow")
class ProcessesTest {
    private static final String NOISE = "CREATE TABLE t AS SELECT range k, hash(range) a FROM range(60000)";
    private static final String SUMMARY = "SELECT count(*), bit_xor(a) FROM t";

    private final FileSession db = new FileSession();
    private final List<Peer> peers = new ArrayList<>();
    private Path file;

    /** Another JVM, which answers each line of SQL with one of rows. */
    static final class Peer {
        private final Process process;
        private final BufferedReader answers;
        private final PrintStream questions;

        private Peer() throws IOException {
            process = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-Xmx256m",
                            "-XX:TieredStopAtLevel=1",
                            "-cp",
                            System.getProperty("java.class.path"),
                            Peer.class.getName())
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            answers = process.inputReader(UTF_8);
            questions = new PrintStream(process.getOutputStream(), true, UTF_8);
        }

        public static void main(String[] arguments) throws IOException {
            try (FileSession db = new FileSession()) {
                BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
                for (String line = in.readLine(); line != null; line = in.readLine()) {
                    try {
                        System.out.println(String.join(", ", db.run(line)));
                    } catch (BasaltException error) {
                        System.out.println(error.getMessage().replace('\n', ' '));
                    }
                }
            }
        }

        String run(String script) throws IOException {
            questions.println(script);
            return answers.readLine();
        }

        /** What it has written can still be read. */
        void kill() {
            process.toHandle().destroyForcibly();
            process.onExit().join();
        }
    }

    @BeforeEach
    void nameTheFile(@TempDir Path folder) {
        file = folder.resolve("a.db");
    }

    @AfterEach
    void close() {
        peers.forEach(Peer::kill);
        db.close();
    }

    @Test
    void aReaderFollowsAWriterUntilThatIsKilled() throws IOException {
        db.open(file)
                .run(
                        "CREATE TABLE t AS SELECT range k, 0 n, hash(range) a FROM range(20000); CREATE TABLE counts (n INTEGER PRIMARY KEY)");
        db.detach();
        Peer writer = peer("");
        assertThatThrownBy(() -> db.open(file)).hasMessageContaining("open for writing already");
        db.openReadOnly(file);
        Thread.ofPlatform().start(() -> {
            for (int n = 1; n < 5000; n++) {
                writer.questions.println(
                        "BEGIN; UPDATE t SET n = n + 1, a = hash(a) WHERE %s; INSERT INTO counts VALUES (%d); COMMIT"
                                .formatted(n % 5 == 0 ? "true" : "k = 0", n));
            }
        });
        int acknowledged = 0;
        while (acknowledged < 300) {
            for (; writer.answers.ready(); acknowledged++) {
                assertThat(writer.answers.readLine()).isEmpty();
            }
            assertThat(commits()).isGreaterThanOrEqualTo(acknowledged);
        }
        writer.kill();
        acknowledged += (int) writer.answers.lines().count();
        assertThat(commits()).isBetween(acknowledged, acknowledged + 1);
        db.detach();
        db.open(file).checkIndexes();
        assertThat(commits()).isBetween(acknowledged, acknowledged + 1);
    }

    @Test
    void aReaderPinsItsCheckpointUntilItEndsOrIsKilled() throws IOException {
        db.open(file).run(NOISE);
        db.step(CHECKPOINT);
        long live = Files.size(file);
        Peer reader = peer("(READ_ONLY)");
        for (boolean isKilled : new boolean[] {false, true}) {
            String before = db.value(SUMMARY);
            reader.run("BEGIN; FROM duckdb_tables()");
            for (int round = 0; round < 6; round++) {
                db.run("UPDATE t SET a = hash(a)");
                db.step(round % 2 == 0 ? CHECKPOINT : FileSession.REOPEN);
            }
            assertThat(reader.run(SUMMARY)).isEqualTo(before);
            if (isKilled) {
                reader.kill();
            } else {
                assertThat(reader.run("COMMIT; " + SUMMARY)).isEqualTo(db.value(SUMMARY));
            }
            db.step(CHECKPOINT);
            assertThat(Files.size(file)).isLessThan(live * 5 / 4);
        }
    }

    @Test
    void aWriterWhoseProcessHasLostItsLockDoesNoHarm() throws IOException {
        db.open(file).run("CREATE TABLE t AS SELECT 1 a");
        db.step(CHECKPOINT);
        Files.copy(file, file.resolveSibling("copy.db"));
        db.run("INSERT INTO t VALUES (2)");
        Peer second = new Peer();
        peers.add(second);
        assertThat(second.run(attach(""))).contains("open for writing already");
        Files.copy(file, file.resolveSibling("later.db"));
        assertThat(second.run(attach("") + "; INSERT INTO t VALUES (3)")).isEmpty();
        assertThatThrownBy(() -> db.run("INSERT INTO t VALUES (4)")).hasMessageContaining("lost its lock");
        db.detach();
        assertThat(second.run("INSERT INTO t VALUES (5)")).isEmpty();
        second.kill();
        assertThat(db.open(file).run("FROM t")).containsExactly("1", "2", "3", "5");
    }

    /** How many of them it sees, each of which must be whole. */
    private int commits() {
        String[] seen = db.value("SELECT (SELECT count(*) FROM counts), sum(n), bit_xor(a) FROM t")
                .split(" \\| ", -1);
        int commits = Integer.parseInt(seen[0]);
        assertThat(Long.parseLong(seen[1])).isEqualTo(commits + commits / 5 * 19_999L);
        return commits;
    }

    private Peer peer(String options) throws IOException {
        Peer peer = new Peer();
        peers.add(peer);
        assertThat(peer.run(attach(options))).isEmpty();
        return peer;
    }

    private String attach(String options) {
        return "ATTACH '%s' AS a %s; USE a".formatted(file, options);
    }
}
