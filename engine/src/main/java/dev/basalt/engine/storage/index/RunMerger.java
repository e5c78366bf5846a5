package dev.basalt.engine.storage.index;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.storage.block.Workspace;
import dev.basalt.engine.storage.encoding.Unpacking;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Merges runs with one page of each in memory. A page that no other overlaps is taken as it is, so ascending keys are never written again. */
final class RunMerger {
    private final Workspace work;
    private final Unpacking unpacking = new Unpacking(Kernels.scalar());
    private final List<IndexPage> pages = new ArrayList<>();

    /** The entries that do not fill a page yet. */
    private Entries pending = Entries.NONE;

    private final class Cursor {
        final IndexRun run;
        int page;

        /** What is left of the page, once it has been read. */
        @Nullable
        Entries rest;

        Cursor(IndexRun run) {
            this.run = run;
        }

        long firstCode() {
            return rest == null ? run.pages[page].firstCode : rest.codes[rest.from];
        }

        Entries takeUpTo(long code) {
            Entries all = rest == null ? run.pages[page].entries(unpacking) : rest;
            int end = all.after(code);
            rest = end == all.to ? null : all.slice(end, all.to);
            page += rest == null ? 1 : 0;
            return all.slice(all.from, end);
        }
    }

    private RunMerger(Workspace work) {
        this.work = work;
    }

    /** There must be some. */
    static IndexRun runOf(Entries entries, Workspace work) {
        RunMerger merger = new RunMerger(work);
        merger.add(entries);
        return merger.finish();
    }

    static IndexRun merge(List<IndexRun> runs, Workspace work) {
        return runs.size() == 1 ? runs.getFirst() : new RunMerger(work).mergeAll(runs);
    }

    private IndexRun mergeAll(List<IndexRun> runs) {
        List<Cursor> cursors = new ArrayList<>(runs.stream().map(Cursor::new).toList());
        List<Cursor> reached = new ArrayList<>();
        while (!cursors.isEmpty()) {
            TaskContext.checkpoint();
            long bound = Long.MAX_VALUE;
            for (Cursor cursor : cursors) {
                bound = Math.min(bound, cursor.run.pages[cursor.page].lastCode);
            }
            reached.clear();
            for (Cursor cursor : cursors) {
                if (cursor.firstCode() <= bound) {
                    reached.add(cursor);
                }
            }
            take(reached, bound);
            cursors.removeIf(cursor -> cursor.page == cursor.run.pages.length);
        }
        return finish();
    }

    private void take(List<Cursor> reached, long bound) {
        Cursor first = reached.getFirst();
        if (reached.size() == 1 && first.rest == null && first.run.pages[first.page].size >= IndexPage.FULL_SIZE / 2) {
            flush();
            pages.add(first.run.pages[first.page++]);
            return;
        }
        add(Entries.merge(reached.stream().map(cursor -> cursor.takeUpTo(bound)).toList()));
    }

    private void add(Entries entries) {
        for (int from = entries.from, to; from < entries.to; from = to) {
            to = Math.min(entries.to, from + IndexPage.FULL_SIZE - pending.size());
            pending = pending.followedBy(entries.slice(from, to));
            if (pending.size() == IndexPage.FULL_SIZE) {
                flush();
            }
        }
    }

    private void flush() {
        if (pending.size() > 0) {
            pages.add(IndexPage.of(pending, work));
            pending = Entries.NONE;
        }
    }

    private IndexRun finish() {
        flush();
        return new IndexRun(pages, null);
    }
}
