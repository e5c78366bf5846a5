package dev.basalt.engine.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class SharedBudgetTest {
    private static final long MOST = MemoryBudget.SHARED_LIMIT / 3 * 2;

    @Test
    void budgetsWithoutALimitOfTheirOwnShareOne() {
        try (MemoryBudget one = MemoryBudget.shared();
                MemoryBudget other = MemoryBudget.shared();
                Reservation first = one.open("one");
                Reservation second = other.open("the other")) {
            first.grow(MOST);
            assertThatThrownBy(() -> second.grow(MOST)).hasMessageContaining("by other databases");
            one.setLimit(MOST);
            second.grow(MOST);
            assertThat(one.used()).isEqualTo(MOST);
            one.share();
            assertThat(one.used()).isGreaterThanOrEqualTo(2 * MOST);
            assertThat(one.reserved()).isEqualTo(MOST);
        }
    }

    @Test
    void aBudgetThatIsDroppedWithoutClosingStopsCounting() throws InterruptedException {
        MemoryBudget.shared().open("a table").grow(MOST);
        try (MemoryBudget budget = MemoryBudget.shared()) {
            for (int tries = 0; tries < 200 && budget.used() >= MOST; tries++) {
                System.gc();
                Thread.sleep(20);
                budget.share();
            }
            assertThat(budget.used()).isLessThan(MOST);
        }
    }
}
