package dev.basalt.format.json;

import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.engine.plan.source.SplitReader;
import dev.basalt.engine.vector.Vector;
import dev.basalt.format.bytes.Buffers;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses every record, but assembles a column only when it is asked for, and only in the wanted rows. */
final class JsonReader implements SplitReader {
    private final Records records;
    private final Reservation memory;
    private final @Nullable Fields fields;
    private final List<Assembler> columns = new ArrayList<>();
    private int[] selected = {};

    JsonReader(JsonSource source, List<Integer> wanted, ScanOptions options) {
        this.records = new Records(source.document(), source.rules(), options, source.provisional());
        this.memory = options.memory();
        JsonReadState reading = new JsonReadState(source, records, options);
        JsonType.StructOf struct = source.unpacked() ? (JsonType.StructOf) source.root() : null;
        this.fields = struct == null || wanted.isEmpty() ? null : new Fields(struct, wanted, "", reading);
        for (int field : wanted) {
            columns.add(Assembler.of(
                    struct == null ? source.root() : struct.fields().get(field),
                    source.fields().get(field).name(),
                    reading));
        }
    }

    @Override
    public void start(int split) {
        records.start(split);
    }

    @Override
    public int next(int maxRows) {
        int rows = records.next(maxRows);
        if (fields != null) {
            fields.find(records.roots(), rows);
        }
        return rows;
    }

    @Override
    public Vector read(int column, int @Nullable [] rows, int count) {
        int[] nodes = fields == null ? records.roots() : fields.nodes(column);
        if (rows != null) {
            selected = Buffers.ensure(memory, selected, count);
            for (int index = 0; index < count; index++) {
                selected[index] = nodes[rows[index]];
            }
        }
        return columns.get(column).assemble(rows == null ? nodes : selected, count);
    }

    @Override
    public void close() {
        records.close();
    }
}
