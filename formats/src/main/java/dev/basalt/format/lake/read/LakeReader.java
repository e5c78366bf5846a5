package dev.basalt.format.lake.read;

import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.source.PageRange;
import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.engine.plan.source.SplitReader;
import dev.basalt.engine.vector.Dictionary;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads the rows that are not deleted, with one file open at a time. To the scan, the deleted rows do not exist: none of its counts has them. */
final class LakeReader implements SplitReader {
    private final OpenedFiles files;
    private final List<Integer> fields;
    private final ScanOptions options;
    private final DeleteMask mask;

    /** The vectors of the open file's reader. */
    private final Scratch scratch = new Scratch();

    private @Nullable OpenedFile file;
    private @Nullable Reservation memory;
    private @Nullable SplitReader reader;
    private boolean hasDeletes;

    /** Where the next batch starts in the row group, if that has deletes. */
    private int position;

    /** Whether the current batch has lost rows. Then {@link #live} lists the others. */
    private boolean isThinned;

    private int[] ascending = {};
    private int[] live = {};
    private int[] picked = {};

    LakeReader(OpenedFiles files, List<Integer> fields, ScanOptions options) {
        this.files = files;
        this.fields = fields;
        this.options = options;
        this.mask = new DeleteMask(options.memory().sibling(), files.access());
    }

    @Override
    public void start(int split) {
        OpenedFile wanted = files.fileOf(split);
        if (wanted != file) {
            closeFile();
            Reservation own = options.memory().sibling();
            memory = own;
            reader = scratch.over(() -> wanted.open(
                    fields.stream().map(field -> files.column(wanted, field)).toList(), options.withMemory(own)));
            file = wanted;
        }
        reader().start(files.rowGroupOf(split));
        position = 0;
        isThinned = false;
        hasDeletes = !wanted.deletes().isEmpty();
        if (hasDeletes) {
            mask.load(wanted, files.rowGroupOf(split));
        }
    }

    @Override
    public @Nullable Dictionary completeDictionary(int column) {
        return reader().completeDictionary(column);
    }

    @Override
    public @Nullable Predicate<Value> mayHave(int column) {
        return reader().mayHave(column);
    }

    @Override
    public List<PageRange> stretches(int column) {
        List<PageRange> pages = reader().stretches(column);
        if (!hasDeletes) {
            return pages;
        }
        List<PageRange> stretches = new ArrayList<>();
        int from = 0;
        for (PageRange page : pages) {
            int to = (int) Math.min(from + page.rows(), mask.rows());
            int rows = mask.live(from, to);
            if (rows > 0) {
                stretches.add(new PageRange(rows, page.statistics()));
            }
            from = to;
        }
        return stretches;
    }

    @Override
    public void skip(long rows) {
        if (hasDeletes) {
            int next = mask.after(position, rows);
            reader().skip(next - position);
            position = next;
        } else {
            reader().skip(rows);
        }
    }

    @Override
    public int next(int maxRows) {
        while (true) {
            int stored = scratch.over(() -> reader().next(maxRows));
            if (!hasDeletes || stored == 0) {
                return stored;
            }
            int from = position;
            position += stored;
            int count = mask.live(from, position);
            isThinned = count < stored;
            if (count > 0) {
                if (isThinned) {
                    listLive(from, stored);
                }
                return count;
            }
        }
    }

    private void listLive(int from, int stored) {
        if (ascending.length < stored) {
            ascending = Selections.ensure(ascending, stored);
            Selections.ascending(ascending, 0, ascending.length);
            live = Selections.ensure(live, stored);
            picked = Selections.ensure(picked, stored);
        }
        mask.listLive(from, stored, ascending, live);
    }

    @Override
    public Vector read(int column, int @Nullable [] rows, int count) {
        int[] stored = isThinned ? amongStored(rows, count) : rows;
        return scratch.over(() -> reader().read(column, stored, count));
    }

    private int[] amongStored(int @Nullable [] rows, int count) {
        if (rows == null) {
            return live;
        }
        for (int i = 0; i < count; i++) {
            picked[i] = live[rows[i]];
        }
        return picked;
    }

    private SplitReader reader() {
        return Objects.requireNonNull(reader);
    }

    private void closeFile() {
        try (Reservation reservation = memory;
                SplitReader open = reader) {
            memory = null;
            reader = null;
            file = null;
            scratch.clear();
        }
    }

    @Override
    public void close() {
        try (mask) {
            closeFile();
        }
    }
}
