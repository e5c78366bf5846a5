package dev.basalt.engine.storage.index;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.storage.block.BlockStore;
import dev.basalt.engine.storage.block.Workspace;
import dev.basalt.engine.storage.encoding.Unpacking;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class TableIndexTest {
    @Test
    void aKeyThatIsDeletedAndInsertedAgainAndAgainKeepsFewEntries() {
        try (Workspace work = new BlockStore(new MemoryBudget(1 << 26), null).openWorkspace("t")) {
            TableIndex index = new TableIndex();
            for (long id = 0; id < 40_000; id++) {
                long newest = id;
                try (IndexBuilder builder = new IndexBuilder(index, work)) {
                    // Each tenth row has a key of its own, and stays.
                    builder.add(id % 10 == 0 ? id : -1, id);
                    index = builder.build(row -> row % 10 == 0 || row == newest);
                }
            }
            TableIndex.Probe probe = index.probe(new Unpacking(Kernels.scalar()));
            List<Long> found = new ArrayList<>();
            probe.anyId(-1, id -> !found.add(id));
            assertThat(found).contains(39_999L).hasSizeLessThan(600);
            for (long id = 0; id < 40_000; id += 10) {
                long wanted = id;
                assertThat(probe.anyId(id, row -> row == wanted)).isTrue();
            }
        }
    }
}
