package dev.basalt.engine.execute.aggregate;

import dev.basalt.engine.kernel.Hashing;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.kernel.Words;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.StringHeap;
import dev.basalt.engine.vector.ViewVector;
import java.util.Arrays;

/** Turns groups' rows into columns and back, on one thread, so that they spill as any other rows do. */
final class GroupColumns {
    private final Grouping grouping;
    private final FlatVector[] columns;
    private final Batch batch;
    private int[] addresses = {};
    private long[] rows = {};
    private long[] hashes = {};

    GroupColumns(Grouping grouping) {
        this.grouping = grouping;
        this.columns =
                grouping.rowParts.stream().map(part -> FlatVector.create(part)).toArray(FlatVector[]::new);
        this.batch = new Batch(columns, 0);
    }

    /** The result borrows the page's strings, and holds until the next call. */
    Batch toColumns(KeyRows page) {
        int count = page.count();
        addresses = Selections.ensure(addresses, count);
        for (int i = 0; i < count; i++) {
            addresses[i] = i * page.stride();
        }
        int word = 0;
        for (FlatVector column : columns) {
            column.reset(count);
            Words.extract(page.words(), addresses, 0, count, word, 0, column);
            if (column instanceof ViewVector views) {
                views.shareBuffers(grouping.buffers);
            }
            word += column.layout().width() / Long.BYTES;
        }
        return batch.setSize(count);
    }

    /** The rows that belong to one of several passes, with their strings copied to a heap. They hold until the next call. */
    KeyRows toRows(Batch spilled, int pass, int passes, StringHeap heap) {
        int stride = grouping.stride;
        int count = spilled.size();
        rows = Words.ensure(rows, count * stride);
        Arrays.fill(rows, 0, count * stride, 0);
        for (int column = 0, word = 0;
                column < columns.length;
                word += columns[column++].layout().width() / Long.BYTES) {
            Words.deposit(spilled.flat(column), 0, count, rows, stride, word, 0);
        }
        int kept = passes == 1 ? count : keepPass(rows, count, pass, passes);
        for (int column = 0, word = 0;
                column < columns.length;
                word += columns[column++].layout().width() / Long.BYTES) {
            if (spilled.flat(column) instanceof ViewVector views) {
                for (int at = word; at < kept * stride; at += stride) {
                    rows[at + 1] = heap.keep(rows[at], rows[at + 1], views.buffers());
                }
            }
        }
        return new KeyRows(rows, stride, kept, null);
    }

    /** Moves the rows of one pass to the front, and counts them. */
    private int keepPass(long[] words, int count, int pass, int passes) {
        int stride = grouping.stride;
        hashes = Words.ensure(hashes, count);
        grouping.layout.hash(words, 0, stride, count, hashes);
        int kept = 0;
        for (int i = 0; i < count; i++) {
            Words.copyRow(words, i * stride, words, kept * stride, stride);
            kept += (Hashing.ofWord(hashes[i]) >>> 32) * passes >>> 32 == pass ? 1 : 0;
        }
        return kept;
    }
}
