package dev.basalt.engine.function.aggregate;

import dev.basalt.engine.function.FrameStatistic;
import dev.basalt.engine.function.States;
import dev.basalt.engine.function.general.SortKeys;
import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.kernel.Gatherer;
import dev.basalt.engine.kernel.KeySorter;
import dev.basalt.engine.kernel.ListBuilder;
import dev.basalt.engine.kernel.OrderKeys;
import dev.basalt.engine.kernel.RowPacker;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Packed;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.Vector;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.WideVector;
import java.util.List;
import java.util.Optional;

/**
 * The list of the first argument in the rows with the best keys. The key is the argument before the last. Rows are collected
 * up to twice the wanted number and then pruned, after which only those that beat the last of the best get in.
 */
final class TopValues extends Collector implements FrameStatistic.OfBest {
    private static final int ENTRIES = Buffer.WORDS;

    /** The position in the buffer of the entry to beat, plus one. */
    private static final int BAR = ENTRIES + 1;

    /** {@code Long.MAX_VALUE} minus the greatest of the {@link #ranks} that can still win, so that a zeroed state admits every row. */
    private static final int BAR_RANK = BAR + 1;

    private static final int SLACK = 8;

    private final int wanted;
    private final boolean greatest;
    private final ListBuilder lists;
    private final RowPacker packer;
    private final SortKeys sortKeys;
    private final KeyedRows entries = new KeyedRows();
    private final Gatherer gatherer = new Gatherer();
    private final ViewVector keptKeys = new ViewVector(new long[0]);
    private final ViewVector keptRows = new ViewVector(new long[0]);
    private final Slice key = new Slice();
    private final TextBuilder list = new TextBuilder();
    private final Gatherer contenders = new Gatherer();
    private int[] passed = {};
    private final Gatherer contendingKeys = new Gatherer();
    private final OrderKeys orderKeys;

    /** For each row, a number that sorts as its key does, though different keys may have the same. */
    private long[] ranks = {};

    TopValues(Type value, Type key, boolean greatest, int wanted) {
        this.wanted = wanted;
        this.greatest = greatest;
        orderKeys = new OrderKeys(key);
        lists = new ListBuilder(Type.list(value));
        packer = new RowPacker(List.of(value));
        sortKeys = new SortKeys(List.of(new KeySorter.Key(key, greatest, false)));
    }

    @Override
    public List<Layout> state() {
        return withWords(3);
    }

    @Override
    public Optional<FrameStatistic> asFrameStatistic() {
        return Optional.of(this);
    }

    @Override
    public int wanted() {
        return wanted;
    }

    @Override
    public boolean greatest() {
        return greatest;
    }

    @Override
    public void write(Vector values, int size, FlatVector result, int row) {
        lists.begin(1);
        for (int at = 0; at < size; at++) {
            lists.picks().add(at);
        }
        lists.endRow(size == 0);
        result.copy(lists.finishPicking(values, size).flat(1), 0, row, 1);
    }

    @Override
    public void update(FlatVector[] arguments, int count, States states) {
        FlatVector keys = arguments[arguments.length - 2];
        FlatVector ordered = orderKeys.of(keys, count);
        rank(ordered, count);
        int size = listContenders(count, states);
        if (size == 0) {
            return;
        }
        sortKeys.open(0, contendingKeys.gather(keys, passed, size), size);
        ViewVector rows = packer.pack(size, contenders.gather(arguments[0], passed, size));
        for (int next = 0; next < size; next++) {
            int i = passed[next];
            int at = Words.at(states, i);
            Slice own = sortKeys.of(next);
            int bar = (int) states.rows()[at + BAR];
            buffer.open(states, i, 0);
            if (bar == 0 || KeyedRows.compare(own, buffer, bar - 1) < 0) {
                KeyedRows.append(buffer, own, rows.read(next, slice));
                count(states, i, 1);
            } else if (!keys.isNull(i)) {
                long open = ordered.layout().isNarrow() && ranks[i] > Long.MIN_VALUE ? ranks[i] - 1 : ranks[i];
                states.rows()[at + BAR_RANK] =
                        Long.MAX_VALUE - Math.min(open, Long.MAX_VALUE - states.rows()[at + BAR_RANK]);
            }
        }
    }

    private void rank(FlatVector keys, int count) {
        ranks = dev.basalt.engine.kernel.Words.ensure(ranks, count);
        if (keys instanceof ViewVector views) {
            for (int i = 0; i < count; i++) {
                ranks[i] = Long.reverseBytes(views.head(i) >>> Integer.SIZE) ^ Long.MIN_VALUE;
            }
        } else if (keys instanceof WideVector wide) {
            for (int i = 0; i < count; i++) {
                long low = wide.values()[2 * i];
                long high = wide.values()[2 * i + 1];
                ranks[i] = high == low >> 63 ? low : Long.MAX_VALUE ^ (high >> 63);
            }
        } else {
            dev.basalt.engine.kernel.Words.widen(keys, count, ranks);
        }
        for (int i = 0; greatest && i < count; i++) {
            ranks[i] = ~ranks[i];
        }
    }

    private int listContenders(int count, States states) {
        passed = Selections.ensure(passed, count);
        long[] rows = states.rows();
        int size = 0;
        for (int i = 0; i < count; i++) {
            passed[size] = i;
            size += ranks[i] <= Long.MAX_VALUE - rows[Words.at(states, i) + BAR_RANK] ? 1 : 0;
        }
        return size;
    }

    @Override
    public void merge(States from, int count, States into) {
        for (int i = 0; i < count; i++) {
            buffer.open(into, i, 0).take(other.open(from, i, 0));
            count(into, i, from.rows()[Words.at(from, i) + ENTRIES]);
        }
    }

    @Override
    void finish(States states, int first, int count, FlatVector result) {
        int[] order = entries.sort(states, first, count);
        int[] offsets = entries.offsets();
        for (int state = 0; state < count; state++) {
            list.clear();
            for (int at = offsets[state]; at < Math.min(offsets[state + 1], offsets[state] + wanted); at++) {
                list.append(entries.rows().read(order[at], slice));
            }
            if (list.length() == 0) {
                result.setNull(first + state);
            } else {
                list.appendByte(Packed.END);
                ((ViewVector) result).set(first + state, list.array(), 0, list.length());
            }
        }
    }

    private void count(States states, int state, long added) {
        int at = Words.at(states, state);
        states.rows()[at + ENTRIES] += added;
        if (states.rows()[at + ENTRIES] <= 2L * wanted + SLACK) {
            return;
        }
        int[] order = entries.sort(states, state, 1);
        keptKeys.reset(wanted);
        keptKeys.copy(gatherer.gatherFlat(entries.keys(), order, wanted), 0, 0, wanted);
        keptRows.reset(wanted);
        keptRows.copy(gatherer.gatherFlat(entries.rows(), order, wanted), 0, 0, wanted);
        buffer.truncate(0);
        for (int kept = 0; kept < wanted; kept++) {
            states.rows()[at + BAR] = buffer.size() + 1L;
            KeyedRows.append(buffer, keptKeys.read(kept, key), keptRows.read(kept, slice));
        }
        states.rows()[at + ENTRIES] = wanted;
    }
}
