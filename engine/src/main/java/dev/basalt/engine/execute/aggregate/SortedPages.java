package dev.basalt.engine.execute.aggregate;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.function.Accumulator;
import dev.basalt.engine.function.States;
import dev.basalt.engine.vector.StringHeap;
import java.util.ArrayList;
import java.util.List;

/**
 * The pages of groups that tasks have made of {@link AscendingKeys}. If no two overlap, only a group that spans two pages needs merging,
 * and the pages are the grouping's result as they are.
 */
final class SortedPages {
    private final List<KeyRows> pages = new ArrayList<>();
    private long groups;

    void addAll(List<KeyRows> more) {
        pages.addAll(more);
        for (KeyRows page : more) {
            groups += page.count();
        }
    }

    List<KeyRows> pages() {
        return pages;
    }

    long groups() {
        return groups;
    }

    /** Puts the pages in order, and tells whether each starts no lower than the one before it ends. */
    boolean sortApart() {
        pages.sort((one, other) -> first(one) == first(other)
                ? Long.compareUnsigned(last(one), last(other))
                : Long.compareUnsigned(first(one), first(other)));
        for (int page = 1; page < pages.size(); page++) {
            if (Long.compareUnsigned(first(pages.get(page)), last(pages.get(page - 1))) < 0) {
                return false;
            }
        }
        return true;
    }

    /** Leaves each group that spans sorted pages in the last of them. */
    void mergeEdges(Grouping grouping) {
        Accumulator[] accumulators = grouping.newAccumulators();
        StringHeap heap = grouping.newHeap();
        int stride = grouping.stride;
        for (int index = 1; index < pages.size(); index++) {
            TaskContext.checkpoint();
            KeyRows before = pages.get(index - 1);
            KeyRows page = pages.get(index);
            if (first(page) == last(before)) {
                int[] end = {(before.count() - 1) * stride};
                for (int call = 0; call < accumulators.length; call++) {
                    int offset = grouping.offsets[call];
                    accumulators[call].merge(
                            new States(page.words(), new int[] {0}, offset, heap),
                            1,
                            new States(before.words(), end, offset, heap));
                }
                System.arraycopy(before.words(), end[0], page.words(), 0, stride);
                pages.set(index - 1, new KeyRows(before.words(), stride, before.count() - 1, null));
            }
        }
    }

    private static long first(KeyRows page) {
        return page.words()[0];
    }

    private static long last(KeyRows page) {
        return page.words()[(page.count() - 1) * page.stride()];
    }
}
