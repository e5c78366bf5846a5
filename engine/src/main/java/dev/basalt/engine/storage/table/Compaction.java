package dev.basalt.engine.storage.table;

import dev.basalt.engine.kernel.RowIdSet;
import dev.basalt.engine.storage.block.Workspace;
import dev.basalt.engine.type.Type;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes row groups anew that are largely deleted, and joins small ones. It works on one version of a table, while others change that, and
 * the result then replaces those of the groups that are still the same. The rows and their ids stay as they are.
 */
public final class Compaction {
    /** A group is written anew once one row in so many is deleted. */
    private static final int ROWS_PER_DELETED = 4;

    /** Groups are joined unless one has more than so many times the rows of the others, so that a row is rewritten only a few times. */
    private static final int SIZE_RATIO = 4;

    private static final int FEW_ROWS = 4096;

    /** So many are rewritten at once, so that the disk does not have to hold a whole table twice. */
    private static final int MOST_GROUPS = 64;

    private final List<Replacement> replacements = new ArrayList<>();

    private record Replacement(List<RowGroup> old, RowGroup merged) {}

    /** The table must be in use, and the workspace must stay open until the result of {@link #applyTo} is retained. */
    public Compaction(StoredTable table, Workspace work) {
        List<RowGroup> groups = table.data().groups.encoded();
        List<Type> types = table.shape().types();
        // Joining groups frees nothing, and would take the last memory from a statement that needs it.
        long mostBytes = work.store().isNearlyFull() ? 0 : GroupMerger.mostRawBytes(work, 2);
        for (int from = 0, to; from < groups.size() && replacements.size() < MOST_GROUPS; from = to) {
            to = endOfJoinable(groups, from, mostBytes);
            RowGroup first = groups.get(from);
            if (to > from + 1 || isLargelyDeleted(first)) {
                List<RowGroup> old = groups.subList(from, to);
                replacements.add(
                        new Replacement(old, new GroupMerger(types, work).merge(old, Sketches.fresh(types.size()))));
            }
        }
    }

    /** Whether it has left work for another. */
    public boolean isPartial() {
        return replacements.size() == MOST_GROUPS;
    }

    public boolean isEmpty() {
        return replacements.isEmpty();
    }

    /** A later version of the table, with the same definition, in its compacted form. */
    public StoredTable applyTo(StoredTable table) {
        RowGroups groups = table.data().groups;
        for (Replacement each : replacements) {
            RowGroups before = groups;
            if (each.old.stream().allMatch(group -> before.find(group.firstId) == group)) {
                long first = each.old.getFirst().firstId;
                long end = each.old.getLast().endId;
                groups = groups.edited(
                        id -> id < end ? Math.max(id, first) : RowIdSet.END,
                        group -> group == each.old.getFirst() ? each.merged : null);
            }
        }
        return groups == table.data().groups ? table : table.with(table.data().with(groups));
    }

    private static boolean isLargelyDeleted(RowGroup group) {
        return (long) ROWS_PER_DELETED * (group.rows - group.liveRows) >= group.rows;
    }

    private static int endOfJoinable(List<RowGroup> groups, int from, long mostBytes) {
        int end = from + 1;
        long rows = 0;
        long bytes = 0;
        long largestKept = 0;
        for (int to = from; to < groups.size(); to++) {
            RowGroup group = groups.get(to);
            rows += group.liveRows;
            bytes += group.rawBytes();
            largestKept = Math.max(largestKept, isLargelyDeleted(group) ? 0 : group.liveRows);
            // A load leaves half groups as they are, and should not have to be written twice.
            if (rows > RowGroup.FULL_ROWS || bytes > mostBytes || 2 * largestKept >= RowGroup.FULL_ROWS) {
                break;
            }
            end = largestKept <= Math.max(FEW_ROWS, SIZE_RATIO * (rows - largestKept)) ? to + 1 : end;
        }
        return end;
    }
}
