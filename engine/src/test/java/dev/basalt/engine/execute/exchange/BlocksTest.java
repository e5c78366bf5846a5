package dev.basalt.engine.execute.exchange;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.kernel.Gatherer;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Dictionary;
import dev.basalt.engine.vector.DictionaryVector;
import dev.basalt.engine.vector.RandomValues;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BlocksTest {
    private static final List<Type> TYPES = List.of(
            Type.TINYINT, Type.SMALLINT, Type.INTEGER, Type.BIGINT, Type.HUGEINT, Type.BLOB, Type.list(Type.DOUBLE));

    private final Reservation memory = new MemoryBudget(Long.MAX_VALUE).open("a test");

    @ParameterizedTest
    @CsvSource({"1, 1, 100", "1, 2000, 1000000", "3, 63, 5000", "7, 700, 100000", "2, 4096, 1000"})
    void eachPartitionGetsItsRowsInOrder(int partitions, int rows, int blockBytes) {
        List<List<List<Value>>> expected = Stream.<List<List<Value>>>generate(ArrayList::new)
                .limit(partitions)
                .toList();
        List<List<List<Value>>> actual = Stream.<List<List<Value>>>generate(ArrayList::new)
                .limit(partitions)
                .toList();
        BlockReader reader = new BlockReader(TYPES.stream().map(Type::layout).toList());
        BlockWriter writer = new BlockWriter(partitions, blockBytes, memory, (partition, block) -> {
            reader.start(block);
            for (Batch batch = reader.next(300); batch != null; batch = reader.next(300)) {
                for (int row = 0; row < batch.size(); row++) {
                    actual.get(partition).add(row(batch, row));
                }
            }
        });
        Random random = new Random(rows);
        for (int round = 0; round < 6; round++) {
            Batch batch = new Batch(TYPES.size()).setSize(rows);
            int[] picks = random.ints(rows, 0, round % 2 == 0 ? rows : Math.min(rows, 9))
                    .toArray();
            for (int column = 0; column < TYPES.size(); column++) {
                Type type = TYPES.get(column);
                batch.setColumn(
                        column,
                        new Gatherer()
                                .gather(
                                        RandomValues.vector(type, RandomValues.of(type, rows, random.nextLong())),
                                        picks,
                                        rows));
            }
            int[] routes = random.ints(rows, 0, partitions).toArray();
            for (int row = 0; row < rows; row++) {
                expected.get(routes[row]).add(row(batch, row));
            }
            writer.deal(batch, routes);
        }
        writer.flush();
        assertThat(actual).isEqualTo(expected);
    }

    @Test
    void aSliceHoldsOnlyTheDictionaryValuesThatItUses() {
        List<Value> values = IntStream.range(0, 100)
                .mapToObj(i -> Value.of((i + "x").repeat(20_000)))
                .toList();
        Dictionary dictionary = new Dictionary(RandomValues.vector(Type.VARCHAR, values), values.size());
        DictionaryVector vector = new DictionaryVector(dictionary);
        Arrays.setAll(vector.reset(dictionary, 4096), row -> row % 2);
        List<RowBlock> blocks = new ArrayList<>();
        BlockWriter writer = new BlockWriter(1, 1 << 20, memory, (unused, block) -> blocks.add(block));
        writer.append(0, new Batch(new Vector[] {vector}, 4096), 0, 4096);
        writer.flush();
        assertThat(blocks.getFirst().size()).isBetween(80_000, 85_000);
        BlockReader reader = new BlockReader(List.of(Layout.VIEW));
        reader.start(blocks.getFirst());
        DictionaryVector read = (DictionaryVector) reader.next(4096).column(0);
        assertThat(read.dictionary().size()).isEqualTo(2);
        assertThat(read.get(Type.VARCHAR, 4095)).isEqualTo(values.get(1));
    }

    private static List<Value> row(Batch batch, int row) {
        return IntStream.range(0, TYPES.size())
                .mapToObj(column -> batch.column(column).get(TYPES.get(column), row))
                .toList();
    }
}
