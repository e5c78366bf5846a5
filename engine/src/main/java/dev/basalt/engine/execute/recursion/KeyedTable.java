package dev.basalt.engine.execute.recursion;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.evaluate.Selector;
import dev.basalt.engine.execute.pipeline.BatchSizes;
import dev.basalt.engine.execute.pipeline.QueryContext;
import dev.basalt.engine.function.Accumulator;
import dev.basalt.engine.function.States;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.kernel.Gatherer;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.AggregateCall;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.BufferList;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.StringHeap;
import dev.basalt.engine.vector.ViewVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** The rows of a recursion with USING KEY. Keys are numbered as they come, and each has the states of the aggregates that make its row. */
final class KeyedTable {
    /** A smaller heap is not worth compacting. */
    private static final long LEAST_GARBAGE = 1 << 18;

    private final List<AggregateCall> calls;
    private final Reservation memory;
    private final SeenRows keys;
    private final int[] keyColumns;
    private final int[][] argumentColumns;
    private final Accumulator[] accumulators;

    /** Where each call's state starts among the words of a key, and then how many words a key has. */
    private final int[] offsets;

    private final int stride;

    /** Where the views lie among the words of a key. */
    private final int[] views;

    private final Selector differs;
    private final int batchRows;
    private long[] words;
    private StringHeap heap;

    /** The size of the heap when it last held no replaced value. */
    private long liveBytes;

    /** The keys that the current round has met. */
    private final BitSet met = new BitSet();

    KeyedTable(Plan.Keying keying, QueryContext context, Reservation memory) {
        this.calls = keying.calls();
        this.memory = memory;
        keys = new SeenRows(keying.keys(), context.evaluation(), memory);
        keyColumns = positions(keying.keys(), keying);
        argumentColumns =
                calls.stream().map(call -> positions(call.arguments(), keying)).toArray(int[][]::new);
        accumulators =
                calls.stream().map(call -> call.function().newAccumulator()).toArray(Accumulator[]::new);
        offsets = new int[accumulators.length + 1];
        IntStream.Builder viewWords = IntStream.builder();
        int word = 0;
        for (int call = 0; call < accumulators.length; call++) {
            for (Layout part : accumulators[call].state()) {
                if (part == Layout.VIEW) {
                    viewWords.add(word);
                }
                word += part.width() / Long.BYTES;
            }
            offsets[call + 1] = word;
        }
        stride = word;
        views = viewWords.build().toArray();
        heap = newHeap();
        List<Column> output = calls.stream().map(AggregateCall::output).toList();
        differs = Selector.differing(output.stream().map(Column::type).toList(), context.evaluation());
        batchRows = BatchSizes.rows(context, output);
        words = memory.longs(stride);
        Arrays.fill(words, 0);
    }

    /** Adds a round's candidates, in their order. With {@code reportsChanges}, it returns the rows that are new or no longer the same. */
    List<Batch> merge(List<Batch> candidates, boolean reportsChanges) {
        int known = keys.size();
        List<int[]> numbers = new ArrayList<>();
        IntStream.Builder revisited = IntStream.builder();
        for (Batch batch : candidates) {
            TaskContext.checkpoint();
            int[] own = new int[batch.size()];
            keys.add(new Batch(keyColumns.length).pick(batch, keyColumns), own);
            numbers.add(own);
            for (int number : own) {
                if (reportsChanges && number < known && !met.get(number)) {
                    met.set(number);
                    revisited.add(number);
                }
            }
        }
        makeRoom();
        int[] old = revisited.build().toArray();
        Arrays.stream(old).forEach(met::clear);
        List<Batch> before = rowsOf(old, memory);
        for (int index = 0; index < candidates.size(); index++) {
            TaskContext.checkpoint();
            for (int call = 0; call < accumulators.length; call++) {
                update(call, candidates.get(index), numbers.get(index));
            }
            if (heap.retainedBytes() > 2 * liveBytes + (long) words.length * Long.BYTES + LEAST_GARBAGE) {
                compact();
            }
        }
        if (!reportsChanges) {
            return List.of();
        }
        IntStream.Builder changed = IntStream.builder();
        int from = 0;
        for (Batch earlier : before) {
            int count = differs.select(pairs(earlier, finish(old, from, earlier.size())));
            for (int i = 0; i < count; i++) {
                changed.add(old[from + differs.selection()[i]]);
            }
            from += earlier.size();
        }
        release(before);
        return release(rowsOf(
                IntStream.concat(changed.build(), IntStream.range(known, keys.size()))
                        .toArray(),
                memory));
    }

    /** A copy of all rows, which is counted in the given reservation. */
    List<Batch> rows(Reservation holder) {
        return rowsOf(IntStream.range(0, keys.size()).toArray(), holder);
    }

    private List<Batch> release(List<Batch> rows) {
        rows.forEach(batch -> memory.shrink(batch.retainedBytes()));
        return rows;
    }

    private void update(int call, Batch batch, int[] numbers) {
        FlatVector[] arguments =
                Arrays.stream(argumentColumns[call]).mapToObj(batch::flat).toArray(FlatVector[]::new);
        boolean seesNulls = calls.get(call).function().has(Trait.SEES_NULLS);
        int[] rows = new int[batch.size()];
        int[] addresses = new int[batch.size()];
        int count = 0;
        for (int row = 0; row < batch.size(); row++) {
            if (seesNulls || !hasNull(arguments, row)) {
                rows[count] = row;
                addresses[count++] = numbers[row] * stride;
            }
        }
        if (count == 0) {
            return;
        }
        for (int index = 0; count < batch.size() && index < arguments.length; index++) {
            arguments[index] = new Gatherer().gatherFlat(arguments[index], rows, count);
        }
        accumulators[call].update(arguments, count, new States(words, addresses, offsets[call], heap));
    }

    private static boolean hasNull(FlatVector[] arguments, int row) {
        for (FlatVector argument : arguments) {
            if (argument.isNull(row)) {
                return true;
            }
        }
        return false;
    }

    private List<Batch> rowsOf(int[] numbers, Reservation holder) {
        List<Batch> rows = new ArrayList<>();
        for (int from = 0; from < numbers.length; from += batchRows) {
            TaskContext.checkpoint();
            rows.add(finish(numbers, from, Math.min(batchRows, numbers.length - from))
                    .copy());
            holder.grow(rows.getLast().retainedBytes());
        }
        return rows;
    }

    /** The rows of some keys. They may borrow from the states. */
    private Batch finish(int[] numbers, int from, int count) {
        int[] addresses = new int[count];
        Arrays.setAll(addresses, i -> numbers[from + i] * stride);
        Batch rows = new Batch(accumulators.length);
        for (int call = 0; call < accumulators.length; call++) {
            FlatVector values = FlatVector.create(calls.get(call).output().type());
            values.reset(count);
            accumulators[call].finish(new States(words, addresses, offsets[call], heap), count, values);
            if (values instanceof ViewVector views) {
                views.clearNulls(count);
            }
            rows.setColumn(call, values);
        }
        return rows.setSize(count);
    }

    private static Batch pairs(Batch one, Batch other) {
        Batch pairs = new Batch(2 * one.width());
        for (int column = 0; column < one.width(); column++) {
            pairs.setColumn(2 * column, one.column(column));
            pairs.setColumn(2 * column + 1, other.column(column));
        }
        return pairs.setSize(one.size());
    }

    private StringHeap newHeap() {
        return new StringHeap(new BufferList(), memory::bytes, memory::free);
    }

    /** A heap never takes back the bytes of a value that a later one replaced, so the states move to a new one. */
    private void compact() {
        StringHeap old = heap;
        byte[][] buffers = old.buffers().array();
        heap = newHeap();
        for (int key = 0; key < keys.size(); key++) {
            for (int view : views) {
                int at = key * stride + view;
                words[at + 1] = heap.keep(words[at], words[at + 1], buffers);
            }
        }
        old.release(memory::free);
        liveBytes = heap.retainedBytes();
    }

    private void makeRoom() {
        long needed = (long) keys.size() * stride;
        if (needed > words.length) {
            long[] old = words;
            words = memory.longs(Math.max(needed, 2L * old.length));
            System.arraycopy(old, 0, words, 0, old.length);
            Arrays.fill(words, old.length, words.length, 0);
            memory.free(old);
        }
    }

    private static int[] positions(List<Column> columns, Plan.Keying keying) {
        return columns.stream().mapToInt(keying.candidates()::indexOf).toArray();
    }
}
