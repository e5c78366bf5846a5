package dev.basalt.engine.execute.store;

import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.ByteVector;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.IntVector;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.PairVector;
import dev.basalt.engine.vector.ShortVector;
import dev.basalt.engine.vector.StringHeap;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.WideVector;
import java.util.List;

/**
 * Up to a fixed number of rows, by column, in pooled arrays. Strings go to a heap whose buffer list all the chunks of an
 * operator share, so views move between chunks without their bytes.
 */
public final class Chunk {
    private final FlatVector[] columns;
    private final int capacity;
    private final Reservation memory;
    private int size;

    public Chunk(List<Layout> layouts, int capacity, StringHeap heap, Reservation memory) {
        this.columns = layouts.stream()
                .map(layout -> allocate(layout, capacity, heap, memory))
                .toArray(FlatVector[]::new);
        this.capacity = capacity;
        this.memory = memory;
    }

    /** A vector over a pooled array, with leftovers for values. It must not be reset or grown. */
    public static FlatVector allocate(Layout layout, int rows, StringHeap heap, Reservation memory) {
        return switch (layout) {
            case BYTE -> new ByteVector(memory.bytes(rows));
            case SHORT -> new ShortVector(memory.shorts(rows));
            case INT -> new IntVector(memory.ints(rows));
            case LONG -> new LongVector(memory.longs(rows));
            case WIDE -> new WideVector(memory.longs(2L * rows));
            case VIEW -> new ViewVector(memory.longs(2L * rows), heap);
        };
    }

    public int size() {
        return size;
    }

    public int room() {
        return capacity - size;
    }

    public FlatVector column(int index) {
        return columns[index];
    }

    public Batch batch() {
        return new Batch(columns, size);
    }

    /** Copies {@code count} rows, which must fit, of a batch with the same columns. */
    public void append(Batch batch, int from, int count) {
        for (int index = 0; index < columns.length; index++) {
            columns[index].copy(batch.flat(index), from, size, count);
        }
        size += count;
    }

    /** Fills an empty chunk with the given rows of another of the same operator. */
    public void gather(Chunk source, int[] rows, int count) {
        for (int index = 0; index < columns.length; index++) {
            columns[index].gatherValues(source.columns[index], rows, count);
            columns[index].gatherValidity(source.columns[index].validity(), rows, count);
        }
        size = count;
    }

    /** Gives the arrays back to the pool. The strings stay in the heap. */
    public void free() {
        for (FlatVector column : columns) {
            memory.free(
                    switch (column) {
                        case ByteVector bytes -> bytes.values();
                        case ShortVector shorts -> shorts.values();
                        case IntVector ints -> ints.values();
                        case LongVector longs -> longs.values();
                        case PairVector pairs -> pairs.values();
                    });
        }
    }
}
