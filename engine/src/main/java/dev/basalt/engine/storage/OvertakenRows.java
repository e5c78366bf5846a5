package dev.basalt.engine.storage;

import dev.basalt.engine.kernel.RowIdSet;
import dev.basalt.engine.storage.catalog.EntrySlot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The rows that others have updated or deleted since a transaction began, and that it therefore cannot change. Safe for any thread. */
final class OvertakenRows {
    /** So many commits are just listed, which is all that a short transaction meets. More are merged into a bit for each row. */
    private static final int MOST_LISTED = 16;

    private final List<Commit.ChangedRows> listed = new ArrayList<>(0);
    private final Map<EntrySlot.Definition, RowIdSet> merged = new HashMap<>();

    /** Set if the heap had no room for a commit's rows. */
    private boolean isIncomplete;

    synchronized void add(List<Commit.ChangedRows> rows) {
        try {
            listed.addAll(rows);
            while (listed.size() > MOST_LISTED) {
                Commit.ChangedRows last = listed.removeLast();
                merged.computeIfAbsent(last.table(), unused -> new RowIdSet()).addAll(last.ids());
            }
        } catch (OutOfMemoryError e) {
            isIncomplete = true;
        }
    }

    synchronized boolean hasAny(EntrySlot.Definition table, RowIdSet ids) {
        for (Commit.ChangedRows rows : listed) {
            if (rows.table() == table && rows.ids().intersects(ids)) {
                return true;
            }
        }
        RowIdSet others = merged.get(table);
        return isIncomplete || (others != null && others.intersects(ids));
    }
}
