package dev.basalt.engine.storage.encoding;

import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.ListVector;
import dev.basalt.engine.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Decodes lists and maps, which are stored as where each ends, and then one vector of all their elements. */
final class ListDecoder implements ValueDecoder {
    private final Unpacking work;
    private final ListVector vector;
    private final VectorDecoder elements;
    private Integers ends = new Integers.Constant(0);
    private int[] stops = {};
    private int[] picked = {};

    ListDecoder(Type type, Unpacking work) {
        this.work = work;
        this.vector = new ListVector(type);
        this.elements = new VectorDecoder(type.element(), work);
    }

    @Override
    public void open(ByteReader in, int count) {
        ends = Integers.open(in, count, work);
        elements.open(in, startOf(count));
    }

    @Override
    public Vector read(int from, int @Nullable [] rows, int count) {
        int[] offsets = vector.reset(count);
        stops = Selections.ensure(stops, count);
        ends.read(from, rows, count, stops);
        if (rows == null) {
            int first = startOf(from);
            for (int i = 0; i < count; i++) {
                offsets[i + 1] = stops[i] - first;
            }
            vector.setElements(elements.read(first, null, offsets[count]));
            return vector;
        }
        for (int i = 0; i < count; i++) {
            offsets[i + 1] = offsets[i] + stops[i] - startOf(from + rows[i]);
        }
        picked = Selections.ensure(picked, offsets[count]);
        for (int i = 0; i < count; i++) {
            for (int at = offsets[i]; at < offsets[i + 1]; at++) {
                picked[at] = stops[i] - offsets[i + 1] + at;
            }
        }
        vector.setElements(elements.read(0, picked, offsets[count]));
        return vector;
    }

    private int startOf(int row) {
        return row == 0 ? 0 : (int) ends.get(row - 1);
    }
}
