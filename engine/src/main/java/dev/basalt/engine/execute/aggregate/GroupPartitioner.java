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

    private static final int HASHED_AT_ONCE = 1 << 12;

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

    /** The addresses of the hashed rows, sorted by partition, and where each partition ends among them. */
    private final int[] order = new int[HASHED_AT_ONCE];

    private final int[] ends;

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
        this.ends = new int[partitions + 1];
    }

    void add(KeyRows groups) {
        for (int first = 0; first < groups.count(); first += HASHED_AT_ONCE) {
            int count = Math.min(HASHED_AT_ONCE, groups.count() - first);
            layout.hash(groups.words(), first * stride, stride, count, hashes);
            deal(groups.words(), first * stride, count);
        }
    }

    /** Adds a page of groups, and frees it. */
    void take(KeyRows page) {
        add(page);
        memory.free(page.words());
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

    /** Sorting the rows first lets it write one page at a time. Writing to all of them in turn would miss the cache for each row. */
    private void deal(long[] rows, int start, int count) {
        sort(start, count);
        for (int partition = 0, done = 0; partition < openPages.length; partition++) {
            while (done < ends[partition]) {
                if (filled[partition] + stride > openPages[partition].length) {
                    closePage(partition);
                    openPages[partition] = memory.longs(pageWords);
                }
                int size = Math.min(ends[partition] - done, (openPages[partition].length - filled[partition]) / stride);
                copy(rows, done, done + size, openPages[partition], filled[partition]);
                filled[partition] += size * stride;
                done += size;
            }
        }
    }

    private void sort(int start, int count) {
        int mask = openPages.length - 1;
        Arrays.fill(ends, 0);
        for (int i = 0; i < count; i++) {
            ends[((int) (hashes[i] >>> PARTITION_SHIFT) & mask) + 1]++;
        }
        for (int partition = 0; partition < mask; partition++) {
            ends[partition + 1] += ends[partition];
        }
        for (int i = 0; i < count; i++) {
            order[ends[(int) (hashes[i] >>> PARTITION_SHIFT) & mask]++] = start + i * stride;
        }
    }

    private void copy(long[] rows, int from, int to, long[] page, int first) {
        for (int i = from, at = first; i < to; i++, at += stride) {
            Words.copyRow(rows, order[i], page, at, stride);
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
