package dev.basalt.engine.execute.aggregate;

import dev.basalt.engine.execute.pipeline.Flow;
import dev.basalt.engine.execute.pipeline.Profile;
import dev.basalt.engine.execute.pipeline.QueryContext;
import dev.basalt.engine.execute.pipeline.Sink;
import dev.basalt.engine.function.Argument;
import dev.basalt.engine.function.Functions;
import dev.basalt.engine.plan.AggregateCall;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.ColumnBounds;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Batch;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Puts an aggregation's pipelines together. DISTINCT aggregates, and those that take counts, first group by the keys and their arguments; those groups
 * then feed the main grouping in a pipeline of their own.
 */
public final class HashAggregation {
    private final Plan.Aggregate plan;
    private final QueryContext context;
    private final Profile profile;
    private final NumberedKeys numbered;

    private HashAggregation(Plan.Aggregate plan, QueryContext context) {
        this.plan = plan;
        this.context = context;
        this.profile = context.profile(plan);
        this.numbered = new NumberedKeys(plan, context);
    }

    /** No more than {@code wanted} of the groups are read, and it does not matter which. */
    public static Flow plan(Plan.Aggregate plan, Flow input, long wanted) {
        return new HashAggregation(plan, input.context()).connect(input, wanted);
    }

    private Flow connect(Flow rows, long wanted) {
        List<Column> output = new ArrayList<>(plan.output());
        List<AggregateCall> calls = new ArrayList<>(plan.calls());
        keepIntervalForms(plan.keys(), output, calls);
        ValueCounting counting = new ValueCounting(plan, context);
        calls.replaceAll(counting::rewrite);
        Flow input = counting.numberRows(numbered.encode(rows, profile), profile);
        Grouping main = grouping(numbered.replace(plan.keys()), calls);

        if (plan.calls().isEmpty()) {
            main.stopAt(wanted);
        }
        List<Integer> plain = new ArrayList<>();
        Map<List<Column>, List<Integer>> distinct = new LinkedHashMap<>();
        for (int call = 0; call < calls.size(); call++) {
            if (calls.get(call).distinct() || counting.feeds(calls.get(call))) {
                List<Column> keys = Stream.concat(
                                numbered.replace(plan.keys()).stream(), calls.get(call).inputs().stream())
                        .distinct()
                        .filter(column -> !counting.makes(column))
                        .toList();
                distinct.computeIfAbsent(keys, unused -> new ArrayList<>()).add(call);
            } else {
                plain.add(call);
            }
        }

        List<Sink> sinks = new ArrayList<>();
        if (!plain.isEmpty() || distinct.isEmpty()) {
            sinks.add(() -> new GroupWriter(main, input.layout(), plain, plan.filters()));
        }
        List<Runnable> secondPasses = new ArrayList<>();
        distinct.forEach((keys, fed) -> {
            List<Column> layout = new ArrayList<>(keys);
            List<AggregateCall> forms = new ArrayList<>();
            keepIntervalForms(keys, layout, forms);
            List<AggregateCall> fedCalls = fed.stream().map(calls::get).toList();
            for (AggregateCall count : counting.callsFor(fedCalls)) {
                layout.add(count.output());
                forms.add(count);
            }
            Grouping first = grouping(keys, forms);
            List<Integer> all = IntStream.range(0, forms.size()).boxed().toList();
            sinks.add(() -> new GroupWriter(first, input.layout(), all, List.of()));
            secondPasses.add(() -> {
                first.addClosingStep(profile.timeOnly());
                Flow groups = counting.rank(
                        Flow.from(context, profile.timeOnly(), first, layout).holding(first.memory), profile);
                groups.into(profile, () -> new GroupWriter(main, groups.layout(), fed, List.of()));
            });
        });
        input.into(profile, new Input(sinks, main));
        secondPasses.forEach(Runnable::run);
        main.addClosingStep(profile.timeOnly());
        return numbered.decode(
                Flow.from(context, profile, main, numbered.replace(output)).holding(main.memory), profile, output);
    }

    private Grouping grouping(List<Column> keys, List<AggregateCall> calls) {
        KeyLayout layout =
                new KeyLayout(keys, key -> numbered.boundsOf(key).orElseGet(() -> ColumnBounds.of(plan.input(), key)));
        Grouping grouping = new Grouping(layout, calls, context.estimatedRows(plan.input()), context, profile);
        if (!keys.isEmpty()) {
            profile.note(grouping::describe);
        }
        return grouping;
    }

    /**
     * An interval key is normalized, so it no longer tells 1 month from 30 days. The output therefore takes the group's first
     * original value.
     */
    private void keepIntervalForms(List<Column> keys, List<Column> output, List<AggregateCall> calls) {
        for (Column key : keys) {
            if (key.type().contains(Type.INTERVAL::equals)) {
                output.set(output.indexOf(key), context.temporaryColumn(key.type()));
                output.add(key);
                calls.add(new AggregateCall(
                        key,
                        Functions.aggregate("first", List.of(Argument.of(key.type()))),
                        List.of(key),
                        false,
                        null));
            }
        }
    }

    private record Input(List<Sink> sinks, Grouping main) implements Sink {
        @Override
        public Writer open() {
            return sinks.size() == 1 ? sinks.getFirst().open() : new Tee(sinks);
        }

        @Override
        public boolean isSatisfied() {
            return main.hasEnough();
        }
    }

    /** Writes each batch to several sinks. */
    private static final class Tee implements Sink.Writer {
        private final List<Sink.Writer> writers;

        Tee(List<Sink> sinks) {
            writers = sinks.stream().map(Sink::open).toList();
        }

        @Override
        public void startMorsel(int order) {
            for (Sink.Writer writer : writers) {
                writer.startMorsel(order);
            }
        }

        @Override
        public void accept(Batch batch) {
            for (Sink.Writer writer : writers) {
                writer.accept(batch);
            }
        }

        @Override
        public void finish() {
            writers.forEach(Sink.Writer::finish);
        }
    }
}
