package dev.basalt.engine.storage.table;

import dev.basalt.engine.memory.RefCounted;
import dev.basalt.engine.storage.block.Block;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** All rows of one version of a table: the encoded groups, and then the <em>tail</em> of raw ones, which is cheap to append to. */
final class RowGroups extends RefCounted {
    final GroupPage[] pages;
    final GroupPage tail;
    final long liveRows;

    RowGroups(GroupPage[] pages, GroupPage tail) {
        this.pages = pages;
        this.tail = tail;
        long rows = tail.liveRows;
        for (GroupPage page : pages) {
            rows += page.liveRows;
        }
        this.liveRows = rows;
    }

    static RowGroups empty() {
        return new RowGroups(new GroupPage[0], new GroupPage());
    }

    /** The only group that can have this row, if there is any. */
    @Nullable
    RowGroup find(long id) {
        int low = 0;
        for (int high = pages.length; low < high; ) {
            int middle = (low + high) >>> 1;
            if (pages[middle].endId() <= id) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        GroupPage page = low < pages.length ? pages[low] : tail;
        int index = page.indexOf(id);
        return index < page.groups.length && page.groups[index].firstId <= id ? page.groups[index] : null;
    }

    List<RowGroup> encoded() {
        List<RowGroup> all = new ArrayList<>();
        for (GroupPage page : pages) {
            Collections.addAll(all, page.groups);
        }
        return all;
    }

    List<RowGroup> all() {
        List<RowGroup> all = encoded();
        Collections.addAll(all, tail.groups);
        return all;
    }

    RowGroups withTail(GroupPage other) {
        return new RowGroups(pages, other);
    }

    /** Adds an encoded group in the place of the tail. */
    RowGroups withLast(RowGroup group) {
        boolean hasRoom = pages.length > 0 && pages[pages.length - 1].groups.length < GroupPage.FULL_SIZE;
        GroupPage[] all = Arrays.copyOf(pages, hasRoom ? pages.length : pages.length + 1);
        GroupPage last = hasRoom ? all[all.length - 1] : new GroupPage();
        all[all.length - 1] = last.with(last.groups.length, group);
        return new RowGroups(all, new GroupPage());
    }

    /**
     * Replaces the groups that may have a row to be changed, and drops those for which the edit gives null.
     *
     * @param nextId gives the least id of such a row from a given one on
     */
    RowGroups edited(LongUnaryOperator nextId, Function<RowGroup, @Nullable RowGroup> edit) {
        long first = nextId.applyAsLong(0);
        return withPages(page -> page.endId() <= first ? page : page.edited(nextId, edit));
    }

    /** These groups if all of their blocks stay. */
    RowGroups moved(UnaryOperator<Block> move) {
        return withPages(page -> page.moved(move));
    }

    @Override
    protected long countParts(int change) {
        return (long) Integer.BYTES * pages.length + countAll(pages, change) + tail.count(change);
    }

    private RowGroups withPages(UnaryOperator<GroupPage> change) {
        GroupPage[] result = new GroupPage[pages.length];
        int count = 0;
        for (GroupPage page : pages) {
            result[count] = change.apply(page);
            count += result[count].groups.length == 0 ? 0 : 1;
        }
        GroupPage otherTail = change.apply(tail);
        return otherTail == tail && Arrays.equals(result, pages)
                ? this
                : new RowGroups(Arrays.copyOf(result, count), otherTail);
    }
}
