package dev.basalt.engine.storage.table;

import dev.basalt.engine.storage.encoding.Integers;
import dev.basalt.engine.storage.encoding.Unpacking;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns the ids of a group's rows into positions and back, on one thread. */
final class RowIds {
    private final Unpacking work;
    private @Nullable RowGroup group;
    private @Nullable Integers offsets;
    private long firstId;
    private int lastFound;

    RowIds(Unpacking work) {
        this.work = work;
    }

    RowIds open(RowGroup next) {
        if (next != group) {
            offsets = next.offsets(work);
            firstId = next.firstId;
            lastFound = 0;
            group = next;
        }
        return this;
    }

    long idAt(int position) {
        return firstId + (offsets == null ? position : offsets.get(position));
    }

    /** -1 if the group has no such row, or has deleted it. The id is within the group's bounds. */
    int positionOf(long id) {
        RowGroup rows = Objects.requireNonNull(group);
        int position = offsets == null ? (int) (id - firstId) : search(offsets, id - firstId, rows.rows);
        return position >= 0 && rows.isLive(position) ? position : -1;
    }

    /** A row is no more positions after another than ids, which leaves little to search where ids come in order. */
    private int search(Integers all, long offset, int rows) {
        long distance = offset - all.get(lastFound);
        int from = distance < 0 ? 0 : lastFound;
        int to = distance < 0 ? lastFound : (int) Math.min(rows - 1, lastFound + distance);
        lastFound = all.firstFrom(offset, from, to);
        return all.get(lastFound) == offset ? lastFound : -1;
    }
}
