package dev.basalt.engine.execute.aggregate;

import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.evaluate.dynamic.KeyFilter;
import dev.basalt.engine.function.Accumulator;
import dev.basalt.engine.function.States;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.kernel.Comparisons;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.kernel.Subset;
import dev.basalt.engine.plan.AggregateCall;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.ByteVector;
import dev.basalt.engine.vector.DictionaryVector;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.RowFlags;
import dev.basalt.engine.vector.StringHeap;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.Value;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Feeds one aggregate on one thread. FILTER and NULL arguments are handled here, once for all functions. */
final class CallUpdater {
    private final AggregateCall call;
    private final int offset;
    private final Accumulator accumulator;
    private final int[] indexes;
    private final int filterIndex;
    private final boolean skipsNulls;
    private final @Nullable Integer dynamicFilter;
    private final EvaluationContext context;
    private final Comparisons comparisons;
    private final Subset subset;
    private final @Nullable RepeatedCodes repeats;
    private final FlatVector[] arguments;
    private long[] wanted = {};
    private int[] selection = {};

    CallUpdater(
            AggregateCall call,
            int offset,
            List<Column> input,
            @Nullable Integer dynamicFilter,
            EvaluationContext context) {
        this.call = call;
        this.offset = offset;
        this.accumulator = call.function().newAccumulator();
        this.indexes = call.arguments().stream().mapToInt(input::indexOf).toArray();
        this.filterIndex = call.filter() == null ? -1 : input.indexOf(call.filter());
        this.skipsNulls = !call.function().has(Trait.SEES_NULLS);
        this.dynamicFilter = dynamicFilter;
        this.context = context;
        this.comparisons = context.kernels().get(Comparisons.class);
        this.subset = new Subset(Arrays.stream(indexes).distinct().toArray());
        this.arguments = new FlatVector[indexes.length];
        this.repeats = indexes.length == 1 && skipsNulls && call.function().has(Trait.IGNORES_DUPLICATES)
                ? new RepeatedCodes()
                : null;
    }

    boolean prefersOneGroup() {
        return accumulator.prefersOneState();
    }

    /** The positions of the columns that it reads. */
    IntStream inputs() {
        return filterIndex < 0
                ? IntStream.of(indexes)
                : IntStream.concat(IntStream.of(indexes), IntStream.of(filterIndex));
    }

    /** Adds row {@code i} to the group at {@code addresses[i]}. */
    void update(Batch batch, long[] rows, int[] addresses, StringHeap heap, boolean oneGroup) {
        int count = select(batch);
        if (count == 0) {
            return;
        }
        if (repeats != null && batch.column(indexes[0]) instanceof DictionaryVector coded && repeats.suits(coded)) {
            if (count == batch.size()) {
                selection = Selections.ensure(selection, count);
                Selections.ascending(selection, 0, count);
            }
            count = repeats.drop(coded, addresses, selection, count);
        }
        Batch selected = subset.of(batch, selection, count);
        for (int i = 0; i < indexes.length; i++) {
            arguments[i] = selected.flat(indexes[i]);
        }
        if (oneGroup) {
            States state = new States(rows, addresses, offset, heap);
            accumulator.updateOne(arguments, count, state);
            if (dynamicFilter != null) {
                publishBound(dynamicFilter, state);
            }
        } else if (count == batch.size()) {
            accumulator.update(arguments, count, new States(rows, addresses, offset, heap));
        } else {
            Selections.compose(addresses, selection, count);
            accumulator.update(arguments, count, new States(rows, selection, offset, heap));
        }
    }

    /** Counts the rows to aggregate, and lists them unless that is all. */
    private int select(Batch batch) {
        int count = batch.size();
        wanted = Selections.ensureBits(wanted, count);
        if (filterIndex < 0) {
            Selections.fill(wanted, count, true);
        } else {
            RowFlags.pack(((ByteVector) batch.flat(filterIndex)).values(), count, wanted);
            Validity.intersect(wanted, batch.column(filterIndex).validity(), count);
        }
        for (int i = 0; skipsNulls && i < indexes.length; i++) {
            Validity.intersect(wanted, batch.column(indexes[i]).validity(), count);
        }
        if (Validity.countValid(wanted, count) == count) {
            return count;
        }
        selection = Selections.ensure(selection, count);
        return comparisons.select(wanted, count, selection);
    }

    /** Values beyond the minimum or maximum so far can no longer change it. */
    private void publishBound(int filter, States state) {
        FlatVector result = FlatVector.create(call.output().type().layout(), 1);
        accumulator.finish(state, 1, result);
        Value bound = result.get(call.output().type(), 0);
        context.dynamicFilters()
                .tighten(filter, KeyFilter.bounded(bound, call.function().has(Trait.MINIMUM), false));
    }
}
