package dev.basalt.engine.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.vector.Scratch;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RecyclerTest {
    private static final int LENGTH = 1237;

    @BeforeEach
    void emptyThePool() {
        ArrayPool.giveWay(0);
    }

    @Test
    void anArrayGoesToAnotherQueryOnlyOnceItIsReclaimed() {
        MemoryBudget budget = new MemoryBudget(1L << 30);
        Recycler first = new Recycler(budget);
        int[] lent = lend(first, LENGTH);
        assertThat(lend(new Recycler(budget), LENGTH)).isNotSameAs(lent);
        first.reclaim();
        assertThat(lend(new Recycler(budget), LENGTH)).isSameAs(lent);
    }

    @Test
    void itHoldsOnlyASmallPartOfTheLimit() {
        MemoryBudget budget = new MemoryBudget(32L * 3 * (LENGTH + 1) * Integer.BYTES / 2);
        Recycler first = new Recycler(budget);
        int[] kept = lend(first, LENGTH + 1);
        int[] beyond = lend(first, LENGTH + 1);
        first.reclaim();
        assertThat(lend(first, LENGTH + 1)).isSameAs(kept);
        assertThat(lend(first, LENGTH + 1)).isNotSameAs(beyond);
    }

    @Test
    void briefWorkKeepsItsArraysAndATaskGetsZeros() {
        MemoryBudget budget = new MemoryBudget(1L << 30);
        Recycler recycler = new Recycler(budget);
        try (Reservation memory = budget.open("a batch")) {
            Scratch task = Scratch.ofTask(budget, memory, 1).recyclingIn(recycler);
            long[] brief = task.over(() -> Scratch.briefly(() -> Scratch.replace(new long[0], 5000)));
            long[] own = task.over(() -> Scratch.replace(new long[0], 5000));
            brief[0] = 7;
            own[0] = 7;
            recycler.reclaim();
            assertThat(task.over(() -> Scratch.replace(new long[0], 5000)))
                    .isSameAs(own)
                    .containsOnly(0);
            assertThat(task.over(() -> Scratch.replace(new long[0], 5000))).isNotSameAs(brief);
            assertThat(brief[0]).isEqualTo(7);
        }
    }

    private static int[] lend(Recycler recycler, int length) {
        return recycler.lend(int[].class, Integer.BYTES, length, int[]::new);
    }
}
