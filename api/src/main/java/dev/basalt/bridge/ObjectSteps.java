package dev.basalt.bridge;

import static java.util.Objects.requireNonNull;

import dev.basalt.ObjectAggregate;
import dev.basalt.engine.function.aggregate.SerializedStates;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Value;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Runs an {@link ObjectAggregate} on the engine's values and bytes. */
public final class ObjectSteps<S, A, R> implements SerializedStates.Steps<S> {
    private final ObjectAggregate<S, A, R> aggregate;
    private final Class<A> argumentClass;
    private final FlatVector argument;
    private final JavaColumnReader reader;
    private final ColumnWriter writer;

    public ObjectSteps(ObjectAggregate<S, A, R> aggregate, Class<A> argumentClass, Type argument, Type result) {
        this.aggregate = aggregate;
        this.argumentClass = argumentClass;
        this.argument = FlatVector.create(argument);
        // An aggregate is the same in every zone, and so sees instants in UTC.
        this.reader = new JavaColumnReader(argument, Zone.UTC);
        this.writer = ColumnWriter.ofOwnType(result);
    }

    @Override
    public S start() {
        return requireNonNull(aggregate.start(), "start gave no state");
    }

    @Override
    @SuppressWarnings("unchecked") // Class.cast would refuse a Long for long.class.
    public S add(S state, Value value) {
        argument.reset(1);
        argument.set(0, value);
        reader.load(argument, 1);
        return requireNonNull(aggregate.add(state, (A) reader.asObject(0, argumentClass)), "add gave no state");
    }

    @Override
    public S merge(S left, S right) {
        return requireNonNull(aggregate.merge(left, right), "merge gave no state");
    }

    @Override
    public byte[] write(S state) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            aggregate.write(state, new DataOutputStream(bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    @Override
    public S read(byte[] bytes, int offset, int length) {
        ByteArrayInputStream in = new ByteArrayInputStream(bytes, offset, length);
        try {
            S state = requireNonNull(aggregate.read(new DataInputStream(in)), "read gave no state");
            if (in.available() > 0) {
                throw new IOException("read left " + in.available() + " of the " + length + " bytes that write gave");
            }
            return state;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void finish(S state, FlatVector result, int row) {
        writer.open(result);
        writer.set(row, aggregate.finish(state));
    }
}
