package dev.basalt.bridge;

import static java.util.Objects.requireNonNull;

import dev.basalt.Aggregate;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.Accumulator;
import dev.basalt.engine.function.States;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.FlatVector;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/**
 * Runs an {@link Aggregate}. Its state is 1 once a row was seen, then a word for each component of the state record, so the
 * engine counts, merges and spills it as it does its own.
 */
public final class RecordAccumulator<S extends Record, A, R> implements Accumulator {
    private static final Set<Class<?>> WORDS = Set.of(long.class, int.class, double.class, boolean.class);

    private final Aggregate<S, A, R> aggregate;
    private final Class<S> stateClass;
    private final Class<A> argumentClass;
    private final RecordShape shape;
    private final JavaColumnReader reader;
    private final ColumnWriter writer;
    private final Object[] components;

    public RecordAccumulator(
            Aggregate<S, A, R> aggregate, Class<S> state, Class<A> argument, Type parameter, Type result) {
        this.aggregate = aggregate;
        stateClass = state;
        argumentClass = argument;
        shape = RecordShape.of(state);
        // An aggregate is the same in every zone, and so sees instants in UTC.
        reader = new JavaColumnReader(parameter, Zone.UTC);
        writer = ColumnWriter.ofOwnType(result);
        components = new Object[shape.size()];
        for (int index = 0; index < shape.size(); index++) {
            if (!WORDS.contains(JavaTypes.erase(shape.javaType(index)))) {
                throw ErrorCode.UNSUPPORTED.error(
                        "the component " + shape.name(index)
                                + " of an aggregate's state; each must be a long, int, double or boolean, unless it is an ObjectAggregate");
            }
        }
    }

    @Override
    public List<Layout> state() {
        return Collections.nCopies(1 + shape.size(), Layout.LONG);
    }

    @Override
    public void update(FlatVector[] arguments, int count, States states) {
        reader.load(arguments[0], count);
        for (int i = 0; i < count; i++) {
            store(states, i, aggregate.add(load(states, i), argument(i)));
        }
    }

    @Override
    public void updateOne(FlatVector[] arguments, int count, States states) {
        if (count > 0) {
            reader.load(arguments[0], count);
            S state = load(states, 0);
            for (int i = 0; i < count; i++) {
                state = aggregate.add(state, argument(i));
            }
            store(states, 0, state);
        }
    }

    @Override
    public void merge(States from, int count, States into) {
        for (int i = 0; i < count; i++) {
            if (isSeen(from, i)) {
                store(into, i, isSeen(into, i) ? aggregate.merge(load(into, i), load(from, i)) : load(from, i));
            }
        }
    }

    @Override
    public void finish(States states, int count, FlatVector result) {
        writer.open(result);
        for (int i = 0; i < count; i++) {
            writer.set(i, isSeen(states, i) ? aggregate.finish(load(states, i)) : null);
        }
    }

    @SuppressWarnings("unchecked") // Class.cast would refuse a Long for long.class.
    private A argument(int row) {
        return (A) reader.asObject(row, argumentClass);
    }

    private static boolean isSeen(States states, int state) {
        return states.rows()[states.addresses()[state] + states.offset()] != 0;
    }

    private S load(States states, int state) {
        if (!isSeen(states, state)) {
            return aggregate.start();
        }
        int at = states.addresses()[state] + states.offset() + 1;
        for (int index = 0; index < components.length; index++) {
            long word = states.rows()[at + index];
            components[index] = switch (shape.javaType(index).getTypeName()) {
                case "long" -> word;
                case "int" -> (int) word;
                case "double" -> Double.longBitsToDouble(word);
                default -> word != 0;
            };
        }
        return stateClass.cast(shape.create(components));
    }

    private void store(States states, int state, S record) {
        int at = states.addresses()[state] + states.offset();
        states.rows()[at] = 1;
        for (int index = 0; index < components.length; index++) {
            states.rows()[at + 1 + index] = switch (requireNonNull(shape.get(record, index))) {
                case Double real -> Double.doubleToRawLongBits(real);
                case Number integer -> integer.longValue();
                case Object truth -> truth.equals(true) ? 1 : 0;
            };
        }
    }
}
