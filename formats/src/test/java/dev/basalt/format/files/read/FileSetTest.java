package dev.basalt.format.files.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.engine.plan.source.SplitReader;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import dev.basalt.format.Requests;
import dev.basalt.format.SqlFixture;
import dev.basalt.format.csv.CsvFormat;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileSetTest extends SqlFixture {
    @ParameterizedTest
    @ValueSource(strings = {"csv", "parquet"})
    void manyFilesNeedFewHandlesAndLittleMemory(String format) {
        UnixOperatingSystemMXBean system = (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        sql.rows("SET memory_limit = '24MB'");
        sql.rows("SET threads = 4");
        long before = system.getOpenFileDescriptorCount();
        AtomicLong most = new AtomicLong();
        ScheduledExecutorService watcher = Executors.newSingleThreadScheduledExecutor();
        try (watcher) {
            var unused = watcher.scheduleWithFixedDelay(
                    () -> most.accumulateAndGet(system.getOpenFileDescriptorCount(), Math::max),
                    0,
                    2,
                    TimeUnit.MILLISECONDS);
            sql.rows("COPY (SELECT i, i % 1500 AS k FROM range(1500000) r(i)) TO '@/d' (PARTITION_BY k, FORMAT "
                    + format + ")");
            assertThat(sql.rows("SELECT count(DISTINCT filename), sum(i), count(*) FILTER (i % 1500 <> k) FROM read_"
                            + format + "('@/d')"))
                    .containsExactly("1500|1124999250000|0");
        }
        assertThat(most.get() - before).isLessThan(50);
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "json", "parquet"})
    void aPrunedFileIsNeverOpened(String format) {
        sql.rows("COPY (SELECT i, i AS k FROM range(40) r(i)) TO '@/d' (PARTITION_BY k, FORMAT " + format + ")");
        sql.write("d/k=9/data_0." + format, "PK\3\4 is no table");
        String table = "SELECT sum(i) FROM read_" + format + "('@/d')";
        assertThat(sql.rows(table + " WHERE k % 2 = 0")).containsExactly("380");
        assertThat(sql.rows(table + " WHERE k + 1 > 38 AND i < 39")).containsExactly("38");
        assertThat(sql.rows(table + " WHERE filename LIKE '%k=7%'")).containsExactly("7");
        assertThatThrownBy(() -> sql.rows(table)).hasMessageContaining("k=9");
    }

    @Test
    void aCopyOfASourceReadsAnySplitAlone() throws IOException, ClassNotFoundException {
        for (int file = 0; file < 3; file++) {
            sql.rows("COPY (SELECT i + %d AS i, 'a' || chr(10) || i AS s FROM range(1000) r(i)) TO '@/%d.csv'"
                    .formatted(1000 * file, file));
        }
        TableSource source =
                Requests.read(new CsvFormat(), List.of(folder.toString()), Map.of("buffer_size", Value.of(2000)));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream output = new ObjectOutputStream(bytes)) {
            output.writeObject(source);
        }
        List<Long> values = new ArrayList<>();
        for (int split = source.splitCount() - 1; split >= 0; split--) {
            TableSource copy =
                    (TableSource) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
            try (Reservation memory = Requests.fileContext().memory().open("a test");
                    SplitReader reader = copy.open(List.of(0), new ScanOptions(memory, Kernels.scalar()))) {
                reader.start(split);
                int at = 0;
                for (int size = reader.next(100); size > 0; size = reader.next(100)) {
                    Vector column = reader.read(0, null, size);
                    for (int row = 0; row < size; row++) {
                        values.add(at++, column.get(Type.BIGINT, row).bits());
                    }
                }
            }
        }
        assertThat(source.splitCount()).isGreaterThan(10);
        assertThat(values).isEqualTo(LongStream.range(0, 3000).boxed().toList());
    }

    @Test
    void aChangedFileIsReadAfresh() {
        sql.write("f.csv", "a\n1\n");
        sql.rows("CREATE VIEW v AS FROM '@/*.csv'");
        assertThat(sql.table("v")).isEqualTo("a BIGINT / 1");
        sql.write("f.csv", "b\nx\n");
        sql.write("g.csv", "b\ny\n");
        assertThat(sql.table("v")).isEqualTo("b VARCHAR / x / y");
    }

    @ParameterizedTest
    @ValueSource(strings = {"'@/old.csv'", "'@/new.csv.gz'", "'@/d' (PARTITION_BY k)", "'@' (PARTITION_BY k, APPEND)"})
    void aFailedWriteLeavesNoTrace(String target) throws IOException {
        Path old = sql.write("old.csv", "a\n1\n");
        assertThatThrownBy(() -> sql.rows(
                        "COPY (SELECT i % 3 AS k, (CASE WHEN i < 900000 THEN '1' ELSE 'x' END)::INTEGER FROM range(900001) r(i)) TO "
                                + target))
                .hasMessageContaining("Conversion error");
        try (Stream<Path> files = Files.list(folder)) {
            assertThat(files).containsExactly(old);
        }
        assertThat(old).hasContent("a\n1\n");
    }

    @Test
    void aPartitionIsNeverWrittenThroughALink() throws IOException {
        Path outside = sql.write("outside/kept.csv", "a\n1\n").getParent();
        Files.createSymbolicLink(Files.createDirectory(folder.resolve("d")).resolve("k=1"), outside);
        assertThatThrownBy(() -> sql.rows("COPY (SELECT 1 AS k, 2) TO '@/d' (PARTITION_BY k, APPEND)"))
                .hasMessageContaining("link");
        assertThatThrownBy(() -> sql.rows("COPY (SELECT 2 AS k, 2) TO '@/d' (PARTITION_BY k, OVERWRITE)"))
                .hasMessageContaining("link");
        assertThat(outside.toFile().list()).containsExactly("kept.csv");
    }
}
