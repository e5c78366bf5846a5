package dev.basalt.engine.execute.pipeline;

import dev.basalt.engine.kernel.BatchCutter;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.ColumnList;
import dev.basalt.engine.type.Layout;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A plan node's rows while pipelines are being put together: pipelines that still lack their sink. There are several
 * after a union, or after a join that adds its unmatched rows at the end.
 */
public final class Flow {
    private final QueryContext context;
    private final List<Column> layout;
    private final List<Pipeline.Head> heads;
    private final List<Reservation> held;

    private Flow(QueryContext context, List<Column> layout, List<Pipeline.Head> heads, List<Reservation> held) {
        this.context = context;
        this.layout = ColumnList.of(layout);
        this.heads = heads;
        this.held = held;
    }

    /** The output of the operator whose steps have just been added. */
    public static Flow from(QueryContext context, Profile profile, Source source, List<Column> layout) {
        return ofLeaf(context, profile, source, layout).after(context.steps().last());
    }

    /** Rows that wait for no step. */
    public static Flow ofLeaf(QueryContext context, Profile profile, Source source, List<Column> layout) {
        return new Flow(context, layout, List.of(new Pipeline.Head(source, profile, null, null, 0)), List.of());
    }

    /** The rows of flows with the same layout, in this order. Their pipelines may run together. */
    public static Flow concatenate(List<Flow> flows) {
        return new Flow(
                flows.getFirst().context,
                flows.getFirst().layout,
                flows.stream().flatMap(flow -> flow.heads.stream()).toList(),
                flows.stream().flatMap(flow -> flow.held.stream()).toList());
    }

    /** These rows, and then those of a source that is not asked for any until these have all reached the sink. */
    public Flow followedBy(Profile profile, Source source) {
        Flow rest = ofLeaf(context, profile, source, layout);
        return concatenate(List.of(this, rest.withHeads(layout, head -> head.following(heads.size()))));
    }

    public QueryContext context() {
        return context;
    }

    /** The batches' columns, in order. */
    public List<Column> layout() {
        return layout;
    }

    /** Where each of these columns is in the batches. */
    public int[] indexes(List<Column> columns) {
        return columns.stream().mapToInt(layout::indexOf).toArray();
    }

    /** Adds an operator, made once per task, whose output is a plan node's. */
    public Flow then(Profile profile, List<Column> outputLayout, Supplier<Transform> transforms) {
        return withHeads(outputLayout, head -> head.then(transforms, profile, null));
    }

    /** Adds an operator that sees all rows in order. {@code owner} names it in errors about memory. */
    public Flow thenInOrder(Profile profile, List<Column> outputLayout, String owner, OrderedOperator operator) {
        Turns turns = new Turns(operator);
        return cut(profile)
                .withHeads(outputLayout, head -> head.then(() -> new InOrder(turns, owner, context), profile, turns));
    }

    /** Lets no row flow until a step has ended. */
    public Flow after(Step step) {
        return withHeads(layout, head -> head.follows() > 0 ? head : head.after(step));
    }

    private Flow withHeads(List<Column> outputLayout, UnaryOperator<Pipeline.Head> change) {
        return new Flow(context, outputLayout, heads.stream().map(change).toList(), held);
    }

    /** Marks memory that is needed until these rows have reached their sink, and no longer. */
    public Flow holding(Reservation reservation) {
        List<Reservation> more = new ArrayList<>(held);
        more.add(reservation);
        return new Flow(context, layout, heads, more);
    }

    /**
     * Completes the pipelines, and adds them to the query's steps. Each starts after the one before has started, since its
     * morsels are numbered on from those.
     */
    public void into(Profile profile, Sink sink) {
        cut(profile).addSteps(profile, sink);
    }

    /** These rows in batches that are small enough to copy. Few columns of fixed widths always are. */
    private Flow cut(Profile profile) {
        boolean isNarrow = layout.stream().noneMatch(column -> column.type().layout() == Layout.VIEW)
                && BatchSizes.rows(context, layout) == context.options().batchSize();
        return isNarrow
                ? this
                : then(
                        profile.timeOnly(),
                        layout,
                        () -> new Cutting(BatchCutter.forCopying(BatchSizes.bytes(context))));
    }

    private void addSteps(Profile profile, Sink sink) {
        StepGraph graph = context.steps();
        AtomicInteger morselsSoFar = new AtomicInteger();
        List<Step> ends = new ArrayList<>();
        for (Pipeline.Head head : heads) {
            Run run = new Run(head, context.progress().add(head.profile()), profile, sink, morselsSoFar, context);
            Step step = graph.add(run::start);
            for (Pipeline.Wait wait = head.waits(); wait != null; wait = wait.others()) {
                step.waitForEndOf(wait.step());
            }
            waitForLast(head.follows(), ends, step);
            if (head.follows() == 0 && !ends.isEmpty()) {
                if (heads.get(ends.size() - 1).source() instanceof Source.Instalments) {
                    step.waitForEndOf(ends.getLast());
                } else {
                    step.waitForStartOf(ends.getLast());
                }
            }
            ends.add(head.source() instanceof Source.Instalments ? graph.append(run::nextInstalment) : step);
        }
        waitForLast(ends.size(), ends, graph.add(() -> {
            held.forEach(Reservation::close);
            return Step.Launch.NOTHING;
        }));
    }

    /** Has a step wait for the last so many pipelines. One that follows others stands for them too. */
    private void waitForLast(int count, List<Step> ends, Step step) {
        for (int index = ends.size() - 1;
                index >= ends.size() - count;
                index -= heads.get(index).follows() + 1) {
            step.waitForEndOf(ends.get(index));
        }
    }

    private record Run(
            Pipeline.Head head,
            Progress.Part part,
            Profile profile,
            Sink sink,
            AtomicInteger morselsSoFar,
            QueryContext context) {
        Step.Launch start() {
            int morsels = head.isSatisfied() ? 0 : head.source().morsels();
            int tasks = Math.min(morsels, context.options().threads());
            AtomicInteger nextMorsel = new AtomicInteger();
            part.start(nextMorsel, morsels, tasks);
            if (morsels == 0) {
                return Step.Launch.NOTHING;
            }
            Pipeline pipeline = new Pipeline(
                    head,
                    head.stages(),
                    sink,
                    profile,
                    morselsSoFar.getAndAdd(morsels),
                    morsels,
                    nextMorsel,
                    new AtomicInteger(tasks));
            for (Pipeline.Stage stage : pipeline.stages()) {
                if (stage.turns() != null) {
                    stage.turns().startAt(pipeline.firstOrder());
                }
            }
            return new Step.Launch(
                    Stream.<Task>generate(() -> new PipelineTask(pipeline, context))
                            .limit(tasks)
                            .toList(),
                    null);
        }

        Step.Launch nextInstalment() {
            Source.Instalments source = (Source.Instalments) head.source();
            if (!source.hasMore() || head.isSatisfied() || sink.isSatisfied()) {
                return Step.Launch.NOTHING;
            }
            StepGraph more = source.prepareMore();
            more.append(this::start);
            more.append(this::nextInstalment);
            return new Step.Launch(List.of(), more);
        }
    }
}
