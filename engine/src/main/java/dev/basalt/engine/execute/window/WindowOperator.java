package dev.basalt.engine.execute.window;

import dev.basalt.engine.execute.collect.CollectedRows;
import dev.basalt.engine.execute.pipeline.Flow;
import dev.basalt.engine.execute.pipeline.Profile;
import dev.basalt.engine.execute.pipeline.QueryContext;
import dev.basalt.engine.execute.pipeline.Source;
import dev.basalt.engine.execute.pipeline.Transform;
import dev.basalt.engine.execute.sort.Sort;
import dev.basalt.engine.execute.spill.Spill;
import dev.basalt.engine.execute.window.range.RangedWindow;
import dev.basalt.engine.memory.MemoryTag;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.vector.Batch;
import java.io.Reader;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Puts a window's pipelines together. Partitions come from the sort a few at a time, and each task computes those that it
 * merges. A window over all rows is sorted in parallel and gathered, and its calls are then computed side by side. Where a
 * partition is too large for that, or all rows have narrow frames, the rows are collected in order and computed in {@link RangedWindow}. A window in the order of its
 * input is a {@link StreamingWindow} where its calls allow.
 */
public final class WindowOperator {
    private static final int ROWS_PER_MORSEL = 1 << 16;

    private final Plan.Window plan;
    private final Flow input;
    private final List<Column> output;
    private final QueryContext context;
    private final Profile profile;
    private final Reservation memory;
    private final CollectedRows collected;

    private WindowOperator(Plan.Window plan, Flow input, List<Column> output, Profile profile) {
        this.plan = plan;
        this.input = input;
        this.output = output;
        this.context = input.context();
        this.profile = profile;
        this.memory = context.reserve(MemoryTag.WINDOW, "a window");
        this.collected = CollectedRows.spilling(input, memory, profile);
    }

    /** {@code output} lists the wanted columns, of the input and of the calls. */
    public static Flow plan(Plan.Window whole, Flow input, List<Column> output) {
        Set<Column> wanted = Set.copyOf(output);
        Plan.Window plan = new Plan.Window(
                whole.input(),
                whole.partition(),
                whole.order(),
                whole.calls().stream()
                        .filter(call -> wanted.contains(call.output()))
                        .toList());
        Profile profile = input.context().profile(whole);
        return StreamingWindow.plan(plan, input, output, profile).orElseGet(() -> {
            WindowOperator window = new WindowOperator(plan, input, output, profile);
            return plan.partition().isEmpty() ? window.overAllRows() : window.partitioned();
        });
    }

    private Flow partitioned() {
        if (!RangedWindow.canCompute(plan)) {
            return Sort.wholeGroups(input, plan.partition(), plan.order(), profile.timeOnly())
                    .then(profile, output, PerPartition::new);
        }
        Flow whole = Sort.wholeGroupsOr(
                        collected,
                        input,
                        plan.partition(),
                        plan.order(),
                        WindowResults.workBytes(plan),
                        profile.timeOnly())
                .then(profile, output, PerPartition::new);
        RangedWindow ranges = ranges(() -> collected.rows() > 0);
        return whole.after(context.steps().last()).followedBy(profile, ranges).holding(memory);
    }

    private Flow overAllRows() {
        (plan.order().isEmpty() ? input : Sort.sorted(input, plan.order(), profile.timeOnly()))
                .into(profile, collected);
        Spill spill = new Spill(context, memory, profile);
        RangedWindow ranges = ranges(() -> RangedWindow.isQuicker(plan, collected.rows())
                || (RangedWindow.canCompute(plan)
                        && spill.isNeededFor(
                                memory.held() + collected.bytes() + collected.rows() * WindowResults.workBytes(plan))));
        WindowResults results = newResults();
        context.addStep(profile, () -> {
            if (ranges.morsels() == 0) {
                results.load(collected.cursor(), 0, collected.rows());
                memory.close();
            }
        });
        context.addParallelStep(profile, () -> results.size() == 0 ? 0 : results.calls.size(), () -> results::compute);
        Source source = Source.later(() -> ranges.morsels() == 0 ? new AllRows(results) : ranges);
        return Flow.from(context, profile, source, output)
                .holding(results.memory)
                .holding(memory);
    }

    /**
     * Adds the steps that prepare a {@link RangedWindow} over the collected rows. They do nothing unless {@code needed} is true
     * when they run.
     */
    private RangedWindow ranges(BooleanSupplier needed) {
        RangedWindow ranges = new RangedWindow(plan, collected, this::newResults, context, memory);
        context.addParallelStep(profile, () -> needed.getAsBoolean() ? ranges.cut(profile) : 0, ranges::newSurveyor);
        context.addStep(profile, ranges::finishSurvey);
        return ranges;
    }

    private WindowResults newResults() {
        return new WindowResults(plan, input.layout(), output, context);
    }

    private record AllRows(WindowResults results) implements Source {
        @Override
        public int morsels() {
            return Math.ceilDiv(results.size(), morselRows());
        }

        private int morselRows() {
            return results.isComplete() ? ROWS_PER_MORSEL : results.size();
        }

        @Override
        public Reader open() {
            WindowResults.Slices slices = results.slices();
            return new Reader() {
                @Override
                public void start(int morsel) {
                    slices.start(morsel * morselRows(), Math.min(results.size(), (morsel + 1) * morselRows()));
                }

                @Override
                public @Nullable Batch next() {
                    return slices.next();
                }
            };
        }
    }

    private final class PerPartition implements Transform {
        private final WindowResults results = newResults();
        private final WindowResults.Slices slices = results.slices();

        @Override
        public void accept(Batch rows) {
            results.load(rows);
            for (int call = 0; call < results.calls.size(); call++) {
                results.compute(call);
            }
            slices.start(0, rows.size());
        }

        @Override
        public @Nullable Batch next() {
            Batch batch = slices.next();
            if (batch == null) {
                results.memory.close();
            }
            return batch;
        }
    }
}
