package dev.basalt.engine.storage.column;

import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.memory.RefCounted;
import dev.basalt.engine.storage.encoding.ByteReader;
import dev.basalt.engine.storage.encoding.ByteWriter;
import dev.basalt.engine.storage.encoding.IntegerEncoder;
import dev.basalt.engine.storage.encoding.Integers;
import dev.basalt.engine.storage.encoding.Unpacking;
import dev.basalt.engine.storage.encoding.VectorDecoder;
import dev.basalt.engine.storage.encoding.VectorEncoder;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import java.util.Arrays;

/** New values for some rows of a column. It never changes. */
public final class Patch extends RefCounted {
    /** In ascending order. */
    final int[] positions;

    final RawSegment values;

    /** Takes over a vector that has a row for each position. */
    public Patch(int[] positions, FlatVector values) {
        this.positions = positions;
        this.values = new RawSegment(values, positions.length);
    }

    static Patch read(Type type, int rows, ByteReader in) {
        int[] positions = new int[in.getNumber(rows)];
        Integers.open(in, positions.length, new Unpacking(Kernels.scalar())).read(0, positions.length, positions);
        return new Patch(positions, VectorDecoder.readWhole(type, in, positions.length));
    }

    void write(Type type, ByteWriter out) {
        out.putNumber(size());
        IntegerEncoder.write(positions, 0, size(), out);
        new VectorEncoder(out, null).write(type, values.values, size());
    }

    int size() {
        return positions.length;
    }

    public long bytes() {
        return values.rawBytes() + (long) Integer.BYTES * size();
    }

    /** The index of the first position that is not less than this one. */
    int firstFrom(int position) {
        return ColumnReader.countBefore(position, positions, 0, positions.length);
    }

    /** Both patches as one. Where both have a row, the newer counts. */
    Patch under(Patch newer) {
        int[] both = new int[size() + newer.size()];
        FlatVector merged = FlatVector.create(values.values.layout(), both.length);
        int count = 0;
        int own = 0;
        for (int next = 0; next <= newer.size(); next++) {
            int end = next == newer.size() ? size() : firstFrom(newer.positions[next]);
            System.arraycopy(positions, own, both, count, end - own);
            merged.copy(values.values, own, count, end - own);
            count += end - own;
            if (next < newer.size()) {
                both[count] = newer.positions[next];
                merged.copy(newer.values.values, next, count++, 1);
                own = end < size() && positions[end] == newer.positions[next] ? end + 1 : end;
            }
        }
        return new Patch(count == both.length ? both : Arrays.copyOf(both, count), merged);
    }

    @Override
    protected long countParts(int change) {
        return (long) Integer.BYTES * size() + values.count(change);
    }
}
