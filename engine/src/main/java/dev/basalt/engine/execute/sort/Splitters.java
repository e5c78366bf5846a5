package dev.basalt.engine.execute.sort;

import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.SortKey;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** The positions at which sorted runs are cut into ranges of about equal size, taken from a regular sample of the runs. */
final class Splitters {
    private final List<SortKey> keys;
    private final int[] indexes;
    private final boolean cutsTies;
    private final List<Sample> sample = new ArrayList<>();
    private final List<Mark> splitters = new ArrayList<>();
    private long largestRange;
    private long allRows;
    private long largestBytes;
    private long allBytes;

    /** A row's key and where it is. Where ties may be cut, they are ordered by the position. */
    record Mark(KeyValues key, int run, int row) {}

    private record Sample(Mark mark, int rows, long bytes) {}

    Splitters(List<SortKey> keys, List<Column> layout, boolean cutsTies) {
        this.keys = keys;
        this.indexes =
                keys.stream().mapToInt(key -> layout.indexOf(key.column())).toArray();
        this.cutsTies = cutsTies;
    }

    /** {@code bytes} are those of the strings that merging these rows will copy. */
    void offer(Mark mark, int rows, long bytes) {
        sample.add(new Sample(mark, rows, bytes));
    }

    /**
     * Picks the splitters, and returns the number of ranges. A range ends when it has either the rows or the bytes of strings.
     *
     * @param rangeBytes 0 if merging copies no strings
     */
    int choose(List<SortedRun> runs, long rangeRows, long rangeBytes) {
        for (int index = 0; index < runs.size(); index++) {
            runs.get(index).sample(index, this, rangeBytes);
        }
        sample.sort((one, other) -> compare(one.mark, other.mark));
        long rows = 0;
        long bytes = 0;
        for (Sample next : sample) {
            if ((rows >= rangeRows || bytes > rangeBytes)
                    && (splitters.isEmpty() || compare(splitters.getLast(), next.mark) < 0)) {
                splitters.add(next.mark);
                rows = 0;
                bytes = 0;
            }
            rows += next.rows;
            bytes += next.bytes;
            largestBytes = Math.max(largestBytes, bytes);
            allBytes += next.bytes;
            largestRange = Math.max(largestRange, rows);
            allRows += next.rows;
        }
        sample.clear();
        return runs.isEmpty() ? 0 : splitters.size() + 1;
    }

    /** About how many rows the largest of the chosen ranges has. */
    long largestRange() {
        return largestRange;
    }

    /** About the bytes of the strings that so many threads copy for a range each. */
    long stringBytes(int threads) {
        return Math.min(largestBytes * threads, allBytes);
    }

    long allRows() {
        return allRows;
    }

    /** The first row that belongs to the given range or a later one, in a part of a run that starts at {@code firstRow}. */
    int start(int range, Batch rows, int run, int firstRow) {
        return start(range, rows.size(), row -> new Mark(new KeyValues(keyOf(rows, row)), run, firstRow + row));
    }

    /** How many of these ascending marks come before the range. */
    int start(int range, int count, IntFunction<Mark> marks) {
        if (range == 0 || range > splitters.size()) {
            return range == 0 ? 0 : count;
        }
        int low = 0;
        int high = count;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (compare(marks.apply(middle), splitters.get(range - 1)) < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    List<Value> keyOf(Batch rows, int row) {
        List<Value> values = new ArrayList<>(indexes.length);
        for (int key = 0; key < indexes.length; key++) {
            values.add(rows.column(indexes[key]).get(keys.get(key).column().type(), row));
        }
        return values;
    }

    private int compare(Mark left, Mark right) {
        int order = left.key.compareTo(right.key, keys);
        if (order != 0 || !cutsTies) {
            return order;
        }
        return left.run != right.run ? Integer.compare(left.run, right.run) : Integer.compare(left.row, right.row);
    }
}
