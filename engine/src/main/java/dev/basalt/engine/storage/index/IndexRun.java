package dev.basalt.engine.storage.index;

import dev.basalt.engine.memory.RefCounted;
import dev.basalt.engine.storage.block.Block;
import dev.basalt.engine.storage.block.LatePart;
import dev.basalt.engine.storage.block.Workspace;
import dev.basalt.engine.storage.encoding.ByteReader;
import dev.basalt.engine.storage.encoding.ByteWriter;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Entries of an index in the order of their codes, in at least one page. It never changes. */
final class IndexRun extends RefCounted {
    final IndexPage[] pages;
    final long size;

    /** The last code of each page, side by side for the search. */
    private final long[] lastCodes;

    /** The list of the pages, as it is in the database file. */
    private final LatePart<Block> saved;

    IndexRun(List<IndexPage> pages, @Nullable Block saved) {
        this.pages = pages.toArray(IndexPage[]::new);
        this.lastCodes = new long[this.pages.length];
        this.saved = new LatePart<>(saved);
        long total = 0;
        for (int page = 0; page < lastCodes.length; page++) {
            lastCodes[page] = this.pages[page].lastCode;
            total += this.pages[page].size;
        }
        this.size = total;
    }

    static IndexRun load(Block block, Workspace work) {
        ByteReader in = new ByteReader(block.bytes());
        return new IndexRun(in.getAll(() -> IndexPage.read(in, work)), block);
    }

    Block save(Workspace work) {
        return work.once(saved, () -> {
            ByteWriter out = new ByteWriter();
            out.putAll(Arrays.asList(pages), page -> page.write(out));
            return work.add(out);
        });
    }

    /** The first page that does not end before the code. It tries {@code hint} first, which serves codes that ascend. */
    int pageOf(long code, int hint) {
        if ((hint == pages.length || lastCodes[hint] >= code) && (hint == 0 || lastCodes[hint - 1] < code)) {
            return hint;
        }
        int low = 0;
        for (int high = pages.length; low < high; ) {
            int middle = (low + high) >>> 1;
            if (lastCodes[middle] < code) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** This run if all of its blocks stay. */
    IndexRun moved(UnaryOperator<Block> move) {
        List<IndexPage> moved =
                Arrays.stream(pages).map(page -> page.moved(move)).toList();
        return moved.equals(Arrays.asList(pages)) && saved.staysUnder(move) ? this : new IndexRun(moved, null);
    }

    @Override
    protected long countParts(int change) {
        return (long) (Long.BYTES + Integer.BYTES) * pages.length + countAll(pages, change) + saved.count(change);
    }
}
