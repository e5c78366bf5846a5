package dev.basalt.engine.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.engine.error.BasaltException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MemoryBudgetTest {
    private final MemoryBudget budget = new MemoryBudget(1 << 20);

    @Test
    void refusesByNameAndKeepsNothingOfARefusal() {
        try (Reservation join = budget.open("a hash join")) {
            join.grow(1 << 20);
            assertThatThrownBy(() -> join.grow(1)).hasMessageContainingAll("a hash join", "memory_limit (1.0 MiB)");
            assertThatThrownBy(() -> join.grow(Long.MAX_VALUE)).isInstanceOf(BasaltException.class);
            assertThat(budget.reserved()).isEqualTo(1 << 20);
        }
        assertThat(budget.reserved()).isZero();
    }

    @Test
    void theCacheKeepsWhatFitsAndGivesWayToReservations() {
        List<String> made = new ArrayList<>();
        Consumer<String> use = key -> budget.cache().get(key, Boolean.class, () -> made.add(key), unused -> 50 << 10);
        List.of("a", "b", "a", "c", "a", "b").forEach(use);
        assertThat(made).containsExactly("a", "b", "c", "b");
        try (Reservation sort = budget.open("a sort")) {
            sort.grow((1 << 20) - (60 << 10));
            assertThat(budget.cache().bytes()).isEqualTo(50 << 10);
            sort.grow(60 << 10);
            assertThat(budget.cache().bytes()).isZero();
        }
    }

    @Test
    void countsLentArraysUntilTheyAreFreed() {
        try (Reservation memory = budget.open("a scan")) {
            long[] lent = memory.longs(1000);
            assertThat(lent.length).isGreaterThanOrEqualTo(1000);
            memory.free(new long[1000]);
            assertThat(budget.reserved()).isEqualTo(8L * lent.length);
            memory.free(lent);
            assertThat(budget.reserved()).isZero();
            assertThat(memory.peak()).isEqualTo(8L * lent.length);
            assertThatThrownBy(() -> memory.bytes(1L << 31)).hasMessageContaining("more than Java has");
        }
    }

    @Test
    void threadsTogetherNeverPassTheLimit() {
        try (Reservation shared = budget.open("a grouping")) {
            long granted = IntStream.range(0, 3000)
                    .parallel()
                    .filter(unused -> tryGrow(shared))
                    .count();
            assertThat(granted).isEqualTo(1024);
        }
    }

    private static boolean tryGrow(Reservation memory) {
        try {
            memory.grow(1024);
            return true;
        } catch (BasaltException refused) {
            return false;
        }
    }
}
