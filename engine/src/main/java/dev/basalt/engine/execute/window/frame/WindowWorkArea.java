package dev.basalt.engine.execute.window.frame;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.execute.pipeline.QueryContext;
import dev.basalt.engine.execute.store.Chunk;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.kernel.Words;
import dev.basalt.engine.memory.MemoryTag;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.SortKey;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.BufferList;
import dev.basalt.engine.vector.ByteVector;
import dev.basalt.engine.vector.ConstantVector;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.RowFlags;
import dev.basalt.engine.vector.StringHeap;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one call is computed from, and the memory that it needs meanwhile. Its results outlive it. */
public final class WindowWorkArea implements AutoCloseable {
    /** The rows that go through an accumulator, and between two checks for cancellation. */
    public static final int STEP = 1 << 10;

    public final int size;
    public final RowRuns partitions;
    public final RowRuns peers;
    final List<SortKey> order;
    public final QueryContext context;
    public final Reservation scratch;
    private final Partitions source;
    private final Reservation lasting;

    public WindowWorkArea(Partitions source, QueryContext context, Reservation lasting) {
        this.source = source;
        this.size = source.rows().size();
        this.partitions = source.partitions();
        this.peers = source.peers();
        this.order = source.order();
        this.context = context;
        this.scratch = context.reserve(MemoryTag.WINDOW, "a window");
        this.lasting = lasting;
    }

    public Vector vector(Expression input) {
        return input instanceof Expression.Constant(Value value)
                ? new ConstantVector(value, size)
                : source.rows().column(source.layout().indexOf((Column) input));
    }

    public FlatVector flat(Expression input) {

        return vector(input).flat(size);
    }

    /** The stored values of a narrow type, as longs. */
    public long[] longs(Expression input) {
        return new Words().of(flat(input), size);
    }

    /** One int per row. */
    public int[] ints() {
        return scratch.ints(size);
    }

    public int[] zeros(int count) {
        int[] zeros = scratch.ints(count);
        Arrays.fill(zeros, 0, count, 0);
        return zeros;
    }

    /** A bit for each row, set where none of the inputs is NULL and the filter is true. */
    public long[] wanted(List<Expression> inputs, @Nullable Expression filter) {
        long[] bits = scratch.longs(Validity.words(size));
        if (filter == null) {
            Selections.fill(bits, size, true);
        } else {
            RowFlags.pack(((ByteVector) flat(filter)).values(), size, bits);
            Validity.intersect(bits, vector(filter).validity(), size);
        }
        inputs.forEach(input -> Validity.intersect(bits, vector(input).validity(), size));
        return bits;
    }

    public FlatVector newResult(Type type) {
        return newResult(type, newHeap());
    }

    public FlatVector newResult(Type type, StringHeap heap) {
        return Chunk.allocate(type.layout(), size, heap, lasting);
    }

    /** For the strings of a result. */
    public StringHeap newHeap() {
        return new StringHeap(new BufferList(), lasting::bytes, lasting::free);
    }

    /** The result whose row {@code i} is row {@code rows[i]} of the values. It borrows their strings. */
    public FlatVector gather(Type type, FlatVector values, int[] rows) {
        FlatVector result = newResult(type);
        result.gatherValues(values, rows, size);
        result.gatherValidity(values.validity(), rows, size);
        return result;
    }

    /** Checks for cancellation now and then, as {@code turn} counts up. */
    public void poll(int turn) {
        if (turn % STEP == 0) {
            TaskContext.checkpoint();
        }
    }

    @Override
    public void close() {
        scratch.close();
    }
}
