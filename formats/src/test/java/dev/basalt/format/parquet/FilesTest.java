package dev.basalt.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.engine.connector.Connectors;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.plan.source.ColumnStatistics;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.plan.source.TableWriter;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.ConstantVector;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import dev.basalt.format.Requests;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whole files: finding, replacing, refusing and damaging them. */
class FilesTest {
    @TempDir
    Path folder;

    @Test
    void isInstalled() {
        assertThat(Connectors.fileFormats())
                .anyMatch(format -> format.functionNames().contains("read_parquet"));
    }

    @Test
    void globsAndListsAreOneTableInOrder() throws IOException {
        Files.createDirectories(folder.resolve("deep/er"));
        write("b.parquet", Value.of(2));
        write("a.parquet", Value.of(1));
        write("deep/er/c.parquet", Value.of(3));
        assertThat(values("*.parquet")).containsExactly(Value.of(1), Value.of(2));
        assertThat(values("**/[ac].parquet")).containsExactly(Value.of(1), Value.of(3));
        assertThat(values("deep/**", "?.parquet")).containsExactly(Value.of(3), Value.of(1), Value.of(2));
        assertThat(Tables.open(folder.resolve("**")).statistics(0))
                .isEqualTo(new ColumnStatistics(Value.of(1), Value.of(3), false, true, 3));
        write("c.parquet", Value.of("x"));
        assertThatThrownBy(() -> values("*.parquet"))
                .hasMessageContainingAll("column \"c\"", "INTEGER", "a.parquet", "VARCHAR", "c.parquet");
    }

    @Test
    void filesThatCannotBeReadAreNamed() throws IOException {
        assertThatThrownBy(() -> values("none.parquet")).hasMessageContainingAll("none.parquet", "no such file");
        assertThatThrownBy(() -> values("*.none")).hasMessageContainingAll("no file matches", "*.none");
        assertThatThrownBy(() -> values("[a")).hasMessageContaining("malformed");
        assertThatThrownBy(() -> values(".")).hasMessageContaining("folder");
        byte[] whole = Files.readAllBytes(write("whole.parquet", Value.of(1)));
        Files.write(folder.resolve("cut.parquet"), Arrays.copyOf(whole, whole.length - 1));
        assertThatThrownBy(() -> values("cut.parquet")).hasMessageContainingAll("cut.parquet", "truncated");
        whole[whole.length - 1] = 'E';
        Files.write(folder.resolve("secret.parquet"), whole);
        assertThatThrownBy(() -> values("secret.parquet")).hasMessageContainingAll("secret.parquet", "encryption");
    }

    @Test
    void aReplacedFileIsReadAfreshAndNeverWithItsOldFooter() {
        TableSource old = Tables.open(write("a.parquet", Value.of("old")));
        write("a.parquet", Value.of("newer"));
        assertThat(values("a.parquet")).containsExactly(Value.of("newer"));
        assertThatThrownBy(() -> Tables.columns(old)).hasMessageContainingAll("a.parquet", "changed");
    }

    @Test
    void aSourceIsSerializable() throws IOException, ClassNotFoundException {
        TableSource source = Tables.open(write("a.parquet", Value.of(1)));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream output = new ObjectOutputStream(bytes)) {
            output.writeObject(source);
        }
        try (ObjectInputStream input = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
            TableSource copy = (TableSource) input.readObject();
            assertThat(copy).isEqualTo(source);
            assertThat(Tables.columns(copy)).containsExactly(List.of(Value.of(1)));
        }
    }

    @Test
    void aFailedWriteLeavesTheOldFileAndNothingElse() throws IOException {
        Path file = write("a.parquet", Value.of(1));
        assertThatThrownBy(() -> write("a.parquet", Value.ofWide(Type.INTERVAL, 1, 0)))
                .hasMessageContainingAll("column \"c\"", "milliseconds");
        assertThatThrownBy(() -> write("a.parquet", Value.ofWide(Type.HUGEINT, Long.MIN_VALUE, 0)))
                .hasMessageContaining("DECIMAL(38,0)");
        assertThat(values("a.parquet")).containsExactly(Value.of(1));
        try (Stream<Path> files = Files.list(folder)) {
            assertThat(files).containsExactly(file);
        }
    }

    @Test
    void aHugeIntegerIsWrittenExactly() {
        BigInteger least = Type.decimal(38, 0).minimum();
        write("a.parquet", Value.ofUnscaled(Type.HUGEINT, least));
        assertThat(values("a.parquet")).containsExactly(Value.ofUnscaled(Type.decimal(38, 0), least));
    }

    @Test
    void longStringsGetShortBounds() {
        ColumnStatistics statistics =
                Tables.open(write("a.parquet", Value.of("漢".repeat(50)))).statistics(0);
        assertThat(statistics.minimum()).isEqualTo(Value.of("漢".repeat(21)));
        assertThat(statistics.maximum()).isEqualTo(Value.of("漢".repeat(20) + (char) ('漢' + 1)));
    }

    @Test
    void wrongOptionsAreRefusedByName() {
        TableSource source = Tables.open(write("a.parquet", Value.of(1)));
        Path target = folder.resolve("b.parquet");
        assertThatThrownBy(() -> Tables.copy(source, target, Map.of("compresion", Value.of("zstd"))))
                .hasMessageContaining("Did you mean \"compression\"");
        assertThatThrownBy(() -> Tables.copy(source, target, Map.of("compression", Value.of("rar"))))
                .hasMessageContaining("'rar'");
        assertThatThrownBy(() -> Tables.copy(source, target, Map.of("row_group_size", Value.of(0))))
                .hasMessageContaining("at least 1");
    }

    @ParameterizedTest
    @CsvSource({"uncompressed, v1", "uncompressed, v2", "snappy, v1", "zstd, v2", "brotli, v1"})
    void damageAnywhereGivesValuesOrAnErrorThatNamesTheFile(String codec, String version)
            throws IOException, SQLException {
        Path file = folder.resolve("whole.parquet");
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duckDb.createStatement()) {
            statement.execute(
                    ("COPY (SELECT i, nullif(i % 5, 2) a, 'text number ' || i b, 'k' || i % 3 c, i / 3 d, i % 3 = 0 e,"
                                    + " i::DECIMAL(30,2) f FROM range(40) r(i)) TO '")
                            + file + "' (COMPRESSION " + codec + ", PARQUET_VERSION " + version
                            + ", DICTIONARY_SIZE_LIMIT 9)");
        }
        byte[] whole = Files.readAllBytes(file);
        Random random = new Random(9);
        int refused = 0;
        for (int round = 0; round < Integer.getInteger("basalt.fuzz.rounds", 1500); round++) {
            byte[] bytes = whole.clone();
            for (int left = 1 + random.nextInt(2); left > 0; left--) {
                bytes[random.nextInt(bytes.length)] = (byte) (random.nextInt(4) == 0 ? -1 : random.nextInt());
            }
            Path damaged = Files.write(folder.resolve("damaged" + round), bytes);
            try {
                TableSource source = Tables.open(damaged);
                Tables.readable(source).forEach(source::statistics);
                Tables.columns(source);
            } catch (BasaltException e) {
                assertThat(e).hasMessageContaining("damaged" + round);
                refused++;
            }
            Files.delete(damaged);
        }
        assertThat(refused).isPositive();
    }

    private List<Value> values(String... names) {
        List<String> paths =
                Arrays.stream(names).map(name -> folder + "/" + name).toList();
        return Tables.columns(Requests.read(Tables.PARQUET, paths, Map.of())).getFirst();
    }

    private Path write(String name, Value value) {
        Path file = folder.resolve(name);
        try (TableWriter writer = Tables.PARQUET.write(
                file.toString(), List.of(new Field("c", value.type())), Map.of(), Requests.fileContext())) {
            writer.write(new Batch(new Vector[] {new ConstantVector(value, 1)}, 1).copy());
            writer.commit();
        }
        return file;
    }
}
