package dev.basalt.engine.execute.aggregate;

import dev.basalt.engine.execute.exchange.BlockWriter;
import dev.basalt.engine.kernel.Words;
import dev.basalt.engine.memory.Reservation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** One thread's overflow: groups' rows, divided by hash into partitions of small pages. A page is the unit of spilling. */
final class GroupPartitioner {

    private static final int HASHED_AT_ONCE = 1 << 10;

    /** Tables take their slots from the hash's high half, so partitions take theirs from below it. */
    private static final int PARTITION_SHIFT = 24;

    private static final long[] NO_PAGE = {};

    private final KeyLayout layout;
    private final int stride;
    private final int pageWords;
    private final Reservation memory;
    private final List<List<KeyRows>> fullPages;
    private final long[][] openPages;
    private final int[] filled;
    private final long[] hashes = new long[HASHED_AT_ONCE];

    /** {@code partitions} is a power of two, up to 256. */
    GroupPartitioner(KeyLayout layout, int stride, int partitions, int pageWords, Reservation memory) {
        this.pageWords = Math.max(pageWords, stride);
        this.layout = layout;
        this.stride = stride;
        this.memory = memory;
        this.fullPages =
                Stream.<List<KeyRows>>generate(ArrayList::new).limit(partitions).toList();
        this.openPages = new long[partitions][];
        Arrays.fill(openPages, NO_PAGE);
        this.filled = new int[partitions];
    }

    void add(KeyRows groups) {
        for (int first = 0; first < groups.count(); first += HASHED_AT_ONCE) {
            int count = Math.min(HASHED_AT_ONCE, groups.count() - first);
            layout.hash(groups.words(), first * stride, stride, count, hashes);
            deal(groups.words(), first * stride, count);
        }
    }

    /** A partition's pages, once nothing more is added. */
    List<KeyRows> pages(int partition) {
        closePage(partition);
        return fullPages.get(partition);
    }

    /** Writes all pages to disk, and frees them. */
    void spill(GroupColumns columns, BlockWriter writer) {
        for (int partition = 0; partition < openPages.length; partition++) {
            for (KeyRows page : pages(partition)) {
                writer.append(partition, columns.toColumns(page), 0, page.count());
                memory.free(page.words());
            }
            fullPages.get(partition).clear();
            writer.flush(partition);
        }
    }

    private void deal(long[] rows, int start, int count) {
        int mask = openPages.length - 1;
        for (int i = 0; i < count; i++) {
            int partition = (int) (hashes[i] >>> PARTITION_SHIFT) & mask;
            if (filled[partition] + stride > openPages[partition].length) {
                closePage(partition);
                openPages[partition] = memory.longs(pageWords);
            }
            Words.copyRow(rows, start + i * stride, openPages[partition], filled[partition], stride);
            filled[partition] += stride;
        }
    }

    private void closePage(int partition) {
        if (filled[partition] > 0) {
            fullPages.get(partition).add(new KeyRows(openPages[partition], stride, filled[partition] / stride, null));
        }
        openPages[partition] = NO_PAGE;
        filled[partition] = 0;
    }
}
