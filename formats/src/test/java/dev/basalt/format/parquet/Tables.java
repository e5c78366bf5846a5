package dev.basalt.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.connector.FileFormat;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.source.ColumnStatistics;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.engine.plan.source.SplitReader;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.plan.source.TableWriter;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import dev.basalt.format.Requests;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Reads and writes files through the source interface. */
final class Tables {
    static final FileFormat PARQUET = new ParquetFormat();

    private Tables() {}

    static TableSource open(Path file) {
        return Requests.read(PARQUET, List.of(file.toString()), Map.of());
    }

    static List<Integer> readable(TableSource source) {
        return IntStream.range(0, source.listedFields().size())
                .filter(field -> source.fields().get(field).refusal() == null)
                .boxed()
                .toList();
    }

    static void scan(TableSource source, int batchRows, Consumer<Batch> consumer) {
        List<Integer> fields = readable(source);
        try (Reservation memory = new MemoryBudget(1L << 29).open("a test");
                SplitReader reader = source.open(fields, new ScanOptions(memory, Kernels.scalar()))) {
            for (int split = 0; split < source.splitCount(); split++) {
                reader.start(split);
                for (int size = reader.next(batchRows); size > 0; size = reader.next(batchRows)) {
                    Batch batch = new Batch(fields.size()).setSize(size);
                    for (int column = 0; column < fields.size(); column++) {
                        batch.setColumn(column, reader.read(column, null, size));
                    }
                    consumer.accept(batch);
                }
            }
        }
    }

    /** The values of each readable column. */
    static List<List<Value>> columns(TableSource source) {
        List<Integer> fields = readable(source);
        List<List<Value>> columns = new ArrayList<>();
        fields.forEach(unused -> columns.add(new ArrayList<>()));
        scan(source, 1000, batch -> {
            for (int column = 0; column < batch.width(); column++) {
                for (int row = 0; row < batch.size(); row++) {
                    columns.get(column)
                            .add(batch.column(column)
                                    .get(source.fields().get(fields.get(column)).type(), row));
                }
            }
        });
        return columns;
    }

    static void copy(TableSource source, Path target, Map<String, Value> options) {
        List<Field> fields = readable(source).stream().map(source.fields()::get).toList();
        try (TableWriter writer = PARQUET.write(target.toString(), fields, options, Requests.fileContext())) {
            scan(source, 777, batch -> writer.write(batch.copy()));
            writer.commit();
        }
    }

    /** Reads with odd batch sizes, random selections and skipped columns, and checks values and statistics. */
    static void assertReads(Path file, List<List<Value>> expected) {
        Random random = new Random(5);
        for (int batchRows : new int[] {2, 63, 1021, 8192}) {
            for (boolean dictionaries : new boolean[] {true, false}) {
                TableSource source = Requests.read(
                        PARQUET,
                        List.of(file.toString()),
                        Map.of(),
                        Map.of(ParquetFormat.KEEP_DICTIONARIES.name(), dictionaries));
                MemoryBudget budget = new MemoryBudget(1L << 29);
                try (Reservation memory = budget.open("a test");
                        SplitReader reader = source.open(
                                readable(source),
                                new ScanOptions(memory, dictionaries ? Kernels.fastest() : Kernels.scalar()))) {
                    int first = 0;
                    for (int split = 0; split < source.splitCount(); split++) {
                        reader.start(split);
                        for (int size = reader.next(batchRows); size > 0; size = reader.next(batchRows)) {
                            for (int column = 0; column < expected.size(); column++) {
                                assertBatch(
                                        source,
                                        reader,
                                        split,
                                        column,
                                        expected.get(column).subList(first, first + size),
                                        random);
                            }
                            first += size;
                        }
                    }
                    assertThat(first).isEqualTo(expected.getFirst().size());
                }
                assertThat(budget.reserved()).isZero();
            }
        }
    }

    private static void assertBatch(
            TableSource source, SplitReader reader, int split, int column, List<Value> expected, Random random) {
        double share = new double[] {0, 0.01, 0.1, 0.7, 1}[random.nextInt(5)];
        int[] rows = IntStream.range(0, expected.size())
                .filter(unused -> random.nextDouble() < share)
                .toArray();
        if (rows.length == 0) {
            return;
        }
        int index = readable(source).get(column);
        Field field = source.fields().get(index);
        ColumnStatistics statistics = source.statistics(split, index);
        Vector vector = reader.read(column, share == 1 ? null : rows, rows.length);
        for (int i = 0; i < rows.length; i++) {
            Value value = expected.get(rows[i]);
            Value actual = (i % 2 == 0 ? vector : vector.flat(rows.length)).get(field.type(), i);
            if (!actual.equals(value) || !admits(statistics, value)) {
                throw new AssertionError("%s: read %s for %s, with %s".formatted(field, actual, value, statistics));
            }
        }
    }

    private static boolean admits(ColumnStatistics statistics, Value value) {
        if (value.isNull()) {
            return statistics.mayHaveNulls();
        }
        return statistics.mayHaveValues()
                && (statistics.minimum() == null || Value.compare(statistics.minimum(), value) <= 0)
                && (statistics.maximum() == null || Value.compare(statistics.maximum(), value) >= 0);
    }
}
