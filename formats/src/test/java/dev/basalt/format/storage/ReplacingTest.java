package dev.basalt.format.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.engine.error.DiskFaults;
import dev.basalt.engine.plan.source.FileAccess;
import dev.basalt.format.SqlFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Local files that take the place of others, by a COPY or behind a reader's back. */
class ReplacingTest extends SqlFixture {
    @AfterEach
    void mendDisk() {
        DiskFaults.inject(() -> {});
    }

    @ParameterizedTest
    @ValueSource(strings = {"rw-------", "rw-rw-rw-", "r--r-----"})
    void aFileKeepsItsPermissions(String mode) throws IOException {
        Path file = Files.setPosixFilePermissions(sql.write("f.csv", "a\n1\n"), PosixFilePermissions.fromString(mode));
        Set<String> whileWritten = new HashSet<>();
        DiskFaults.inject(() -> {
            try (Stream<Path> files = Files.list(folder)) {
                for (Path path : files.toList()) {
                    whileWritten.add(mode(path));
                }
            }
        });
        sql.rows("COPY (SELECT 2 AS a) TO '@/f.csv'");
        assertThat(file).hasContent("a\n2\n");
        assertThat(mode(file)).isEqualTo(mode);
        assertThat(whileWritten).isSubsetOf(mode, "rw-------");
    }

    @Test
    void aTableKeepsItsPermissions() throws IOException {
        Files.setPosixFilePermissions(
                sql.write("t/k=0/data_0.csv", "v\n1\n"), PosixFilePermissions.fromString("rw-------"));
        Files.setPosixFilePermissions(
                sql.write("t/k=1/part-0.csv", "v\n1\n"), PosixFilePermissions.fromString("rw-r-----"));
        sql.rows("COPY (SELECT i AS k, 2 AS v FROM range(3) t(i)) TO '@/t' (PARTITION_BY k, OVERWRITE)");
        assertThat(mode(folder.resolve("t/k=0/data_0.csv"))).isEqualTo("rw-------");
        assertThat(mode(folder.resolve("t/k=1/data_0.csv"))).isEqualTo("rw-r-----");
        assertThat(mode(folder.resolve("t/k=2/data_0.csv"))).isEqualTo("rw-------");
    }

    @ParameterizedTest
    @ValueSource(strings = {"'@/t/k=1/data_0.csv'", "'@/t' (PARTITION_BY k, OVERWRITE)"})
    void aFileIsSyncedBeforeItReplacesAnother(String target) throws IOException {
        sql.write("t/k=1/data_0.csv", "v\n1\n");
        Path events = folder.resolve("events.jfr");
        try (Recording recording = new Recording()) {
            recording.enable("jdk.FileForce").withoutThreshold();
            recording.start();
            sql.rows("COPY (SELECT 1 AS k, 2 AS v) TO " + target);
            recording.stop();
            recording.dump(events);
        }
        // Its name is still the hidden one.
        assertThat(RecordingFile.readAllEvents(events))
                .filteredOn(event -> event.getEventType().getName().equals("jdk.FileForce"))
                .extracting(event -> event.getString("path"))
                .anyMatch(
                        path -> path.matches(".*/(k=1/\\.basalt-[^/]*\\.tmp|\\.basalt-[^/]*\\.tmp/k=1/data_0\\.csv)"));
    }

    @Test
    void aLinkIsWrittenThrough() throws IOException {
        Path real = sql.write("real/f.csv", "a\n1\n");
        Path near = Files.createSymbolicLink(folder.resolve("near.csv"), Path.of("real/f.csv"));
        Path far = Files.createSymbolicLink(folder.resolve("far.csv"), near);
        sql.rows("COPY (SELECT 2 AS a) TO '@/far.csv'");
        assertThat(real).hasContent("a\n2\n");
        assertThat(near).isSymbolicLink();
        assertThat(far).isSymbolicLink();

        Files.createSymbolicLink(folder.resolve("new.csv"), Path.of("real/new.csv"));
        Files.createSymbolicLink(folder.resolve("t"), Path.of("real/t"));
        sql.rows("COPY (SELECT 3 AS a) TO '@/new.csv'");
        sql.rows("COPY (SELECT 1 AS k, 4 AS a) TO '@/t' (PARTITION_BY k)");
        assertThat(folder.resolve("real/new.csv")).hasContent("a\n3\n");
        assertThat(folder.resolve("real/t/k=1/data_0.csv")).hasContent("a\n4\n");

        Files.createSymbolicLink(folder.resolve("loop.csv"), Path.of("loop.csv"));
        assertThatThrownBy(() -> sql.rows("COPY (SELECT 1) TO '@/loop.csv'")).hasMessageContaining("circle");
    }

    @Test
    void aFileOfTheSameSizeAndTimeIsReadAfresh() throws IOException {
        sql.rows("COPY (SELECT 1 AS a) TO '@/f.parquet'");
        sql.rows("COPY (SELECT 2 AS a) TO '@/g.parquet'");
        assertThat(sql.rows("FROM '@/f.parquet' WHERE a = 2")).isEmpty();
        rewrite(folder.resolve("f.parquet"), Files.readAllBytes(folder.resolve("g.parquet")));
        assertThat(sql.rows("FROM '@/f.parquet' WHERE a = 2")).containsExactly("2");
    }

    @Test
    void anOpenFileGivesNoBytesOfAnotherVersion() throws IOException {
        Path path = sql.write("f", "old text");
        StoredFile file = Storage.of("", FileAccess.OPEN).list(path.toString()).getFirst();
        byte[] bytes = new byte[4];
        try (Storage.Input input = Storage.read(file)) {
            input.read(0, bytes, 0, 4);
            rewrite(path, "new word".getBytes(UTF_8));
            assertThatThrownBy(() -> input.read(4, bytes, 0, 4)).hasMessageContaining("changed while");
        }
        assertThatThrownBy(() -> Storage.read(file)).hasMessageContaining("changed while");
    }

    /** As {@code cp -p} does, and again until the clock of the file system has ticked. */
    private static void rewrite(Path file, byte[] bytes) throws IOException {
        assertThat(file).hasSize(bytes.length);
        FileTime modified = Files.getLastModifiedTime(file);
        Object changed = Files.getAttribute(file, "unix:ctime");
        while (Files.getAttribute(file, "unix:ctime").equals(changed)) {
            Files.setLastModifiedTime(Files.write(file, bytes), modified);
        }
    }

    private static String mode(Path file) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
    }
}
