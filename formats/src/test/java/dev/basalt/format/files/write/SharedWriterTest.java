package dev.basalt.format.files.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.engine.connector.Connectors;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.FileContext;
import dev.basalt.engine.plan.source.SharedWriter;
import dev.basalt.engine.plan.source.TableWriter;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tasks that write for a writer in another process, played here one after the other. */
class SharedWriterTest {
    private static final List<Field> FIELDS = List.of(new Field("n", Type.BIGINT), new Field("odd", Type.BIGINT));
    private static final Map<String, Value> PARTITIONED =
            Map.of("partition_by", Value.of("odd"), "per_thread_output", Value.TRUE);

    private final MemoryBudget budget = new MemoryBudget(64 << 20);
    private final FileContext fileContext = FileContext.alone(budget, Zone.UTC, "");

    @TempDir
    Path folder;

    @AfterEach
    void leavesNoMemory() {
        assertThat(budget.reserved()).isZero();
    }

    @Test
    void onlyTheAttemptsThatAreReceivedShow() throws IOException {
        try (SharedWriter writer = open("csv", "out", PARTITIONED)) {
            SharedWriter.TaskWriterFactory taskWriters = writer.taskWriters(2, false);
            attempt(taskWriters, 0, 100, 101);
            try (TableWriter failed = taskWriters.open(1, fileContext, unused -> {})) {
                failed.write(rows(200));
            }
            assertThat(deliver(attempt(taskWriters, 0, 1, 2), writer) + deliver(attempt(taskWriters, 1, 3, 5), writer))
                    .isEqualTo(4);
            assertThat(folder.resolve("out")).doesNotExist();
            try (TableWriter late = taskWriters.open(1, fileContext, unused -> {})) {
                writer.commit();
                late.write(rows(300));
                assertThatThrownBy(late::commit).hasMessageContaining("cannot write");
            }
        }
        assertThat(files())
                .isEqualTo(Map.of(
                        "out/odd=0/data_0_0.csv",
                        "n\n2\n",
                        "out/odd=1/data_0_0.csv",
                        "n\n1\n",
                        "out/odd=1/data_1_0.csv",
                        "n\n3\n5\n"));
    }

    @Test
    void aWriteThatIsGivenUpLeavesNothingOfItsTasks() {
        try (SharedWriter writer = open("csv", "out", PARTITIONED)) {
            SharedWriter.TaskWriterFactory taskWriters = writer.taskWriters(2, false);
            deliver(attempt(taskWriters, 0, 1), writer);
            attempt(taskWriters, 1, 2);
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aTaskThatCannotReachTheFolderSendsItsPieces() throws IOException {
        try (SharedWriter writer = open("csv", "out", PARTITIONED)) {
            TaskWriter.Order near = (TaskWriter.Order) writer.taskWriters(3, false);
            TaskWriter.Order far = new TaskWriter.Order(
                    near.request(), 3, folder.resolve("elsewhere").toString());
            deliver(attempt(near, 0, 1), writer);
            deliver(attempt(far, 1, 3), writer);
            deliver(attempt(far, 2, 5), writer);
            writer.commit();
        }
        assertThat(files()).isEqualTo(Map.of("out/odd=1/data_0_0.csv", "n\n1\n", "out/odd=1/data_0.csv", "n\n3\n5\n"));
    }

    @Test
    void piecesMakeOneFileEvenIfTheFirstTaskHasNoRows() throws IOException {
        try (SharedWriter writer = open("json", "out.json", Map.of("array", Value.TRUE))) {
            SharedWriter.TaskWriterFactory taskWriters = writer.taskWriters(3, false);
            deliver(attempt(taskWriters, 0), writer);
            deliver(attempt(taskWriters, 1, 1), writer);
            deliver(attempt(taskWriters, 2, 2), writer);
            writer.commit();
        }
        assertThat(files()).isEqualTo(Map.of("out.json", "[\n\t{\"n\":1,\"odd\":1},\n\t{\"n\":2,\"odd\":0}\n]\n"));
    }

    private SharedWriter open(String format, String name, Map<String, Value> options) {
        return Connectors.fileFormats().stream()
                .filter(installed -> installed.name().equals(format))
                .findAny()
                .orElseThrow()
                .write(folder.resolve(name).toString(), FIELDS, options, fileContext);
    }

    private List<byte[]> attempt(SharedWriter.TaskWriterFactory taskWriters, int task, long... numbers) {
        List<byte[]> messages = new ArrayList<>();
        try (TableWriter writer = taskWriters.open(task, fileContext, messages::add)) {
            if (numbers.length > 0) {
                writer.write(rows(numbers));
            }
            writer.commit();
        }
        return messages;
    }

    private static long deliver(List<byte[]> messages, SharedWriter writer) {
        return messages.stream().mapToLong(writer::receive).sum();
    }

    private static Batch rows(long... numbers) {
        long[] odd = Arrays.stream(numbers).map(number -> number % 2).toArray();
        return new Batch(new Vector[] {new LongVector(numbers), new LongVector(odd)}, numbers.length);
    }

    private Map<String, String> files() throws IOException {
        Map<String, String> contents = new HashMap<>();
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                contents.put(folder.relativize(file).toString(), Files.readString(file));
            }
        }
        return contents;
    }
}
