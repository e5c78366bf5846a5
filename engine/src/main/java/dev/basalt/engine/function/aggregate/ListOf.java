package dev.basalt.engine.function.aggregate;

import dev.basalt.engine.function.States;
import dev.basalt.engine.kernel.RowPacker;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Packed;
import dev.basalt.engine.vector.ViewVector;
import java.util.List;

/** The list of the values. The buffer holds its packed form but for the end mark, so finishing copies nothing. */
final class ListOf extends Collector {
    private final RowPacker packer;

    ListOf(Type element) {
        packer = new RowPacker(List.of(element));
    }

    @Override
    public void update(FlatVector[] arguments, int count, States states) {
        ViewVector packed = packer.pack(count, arguments);
        for (int i = 0; i < count; i++) {
            buffer.open(states, i, 0).append(packed.read(i, slice));
        }
    }

    @Override
    void finish(States states, int first, int count, FlatVector result) {
        ((ViewVector) result).shareBuffers(states.heap().buffers());
        for (int i = first; i < first + count; i++) {
            write(buffer.open(states, i, 0), (ViewVector) result, i);
        }
    }

    static void write(Buffer list, ViewVector into, int row) {
        if (list.exists()) {
            list.bytes()[list.end()] = Packed.END;
            list.point(into, row, list.start(), list.size() + 1);
        } else {
            into.setNull(row);
        }
    }
}
