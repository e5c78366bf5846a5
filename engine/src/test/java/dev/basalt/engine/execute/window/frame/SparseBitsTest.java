package dev.basalt.engine.execute.window.frame;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.memory.Reservation;
import java.util.NavigableSet;
import java.util.Random;
import java.util.TreeSet;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SparseBitsTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 63, 64, 65, 4095, 4096, 4097, 262_144, 300_000})
    void findsTheNeighboursThatATreeDoes(int size) {
        Random random = new Random(size);
        try (Reservation memory = new MemoryBudget(1 << 20).open("a test")) {
            SparseBits bits = new SparseBits(size, memory);
            NavigableSet<Integer> model = new TreeSet<>();
            for (int step = 0; step < 2000; step++) {
                int number = model.size() > 5
                        ? (random.nextBoolean() ? model.first() : model.last())
                        : random.nextInt(size + 1);
                bits.flip(number);
                if (!model.remove(number)) {
                    model.add(number);
                }
                int from = random.nextInt(size + 1);
                if (model.ceiling(from) != null) {
                    assertThat(bits.next(from)).isEqualTo(model.ceiling(from));
                }
                if (model.floor(from) != null) {
                    assertThat(bits.previous(from)).isEqualTo(model.floor(from));
                }
            }
        }
    }
}
