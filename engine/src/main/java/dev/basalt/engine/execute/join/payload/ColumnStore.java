package dev.basalt.engine.execute.join.payload;

import dev.basalt.engine.execute.store.Chunk;
import dev.basalt.engine.kernel.SharedBits;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.vector.BufferList;
import dev.basalt.engine.vector.Dictionary;
import dev.basalt.engine.vector.DictionaryVector;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.StringHeap;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Payload columns as one array each. A short string column is itself the dictionary of the join's output. */
final class ColumnStore implements Payload.Store {
    static final int MAX_DICTIONARY_ROWS = 1 << 18;

    private final List<Column> columns;
    private final List<FlatVector> vectors = new ArrayList<>();
    private final int rows;

    ColumnStore(List<Column> columns, Set<Column> nullable, int rows, BufferList buffers, Reservation memory) {
        this.columns = columns;
        this.rows = rows;
        for (Column column : columns) {
            FlatVector vector =
                    Chunk.allocate(column.type().layout(), rows, new StringHeap(buffers, memory::bytes), memory);
            if (nullable.contains(column)) {
                memory.grow(rows / Byte.SIZE);
                vector.writableValidity();
            }
            vectors.add(vector);
        }
    }

    @Override
    public List<Column> columns() {
        return columns;
    }

    @Override
    public Payload.Filler filler(List<Column> layout) {
        return (batch, positions) -> {
            for (int column = 0; column < columns.size(); column++) {
                FlatVector source = batch.flat(layout.indexOf(columns.get(column)));
                vectors.get(column).scatterValues(source, positions, batch.size());
                scatterNulls(
                        source.validity(),
                        positions,
                        batch.size(),
                        vectors.get(column).validity());
            }
        };
    }

    @Override
    public Payload.Reader reader(List<Column> layout) {
        List<Payload.Reader> readers = new ArrayList<>();
        for (int column = 0; column < columns.size(); column++) {
            int index = layout.indexOf(columns.get(column));
            FlatVector source = vectors.get(column);
            if (index >= 0) {
                boolean asDictionary = source.layout() == Layout.VIEW && rows <= MAX_DICTIONARY_ROWS;
                readers.add(asDictionary ? codeReader(source, index) : valueReader(source, index));
            }
        }
        return (positions, count, present, into) -> {
            for (Payload.Reader reader : readers) {
                reader.read(positions, count, present, into);
            }
        };
    }

    @Override
    public String describe() {
        return "columnar payload of " + columns.size() + (columns.size() == 1 ? " column" : " columns");
    }

    private Payload.Reader codeReader(FlatVector source, int index) {
        DictionaryVector coded = new DictionaryVector(new Dictionary(source, rows));
        return (int[] positions, int count, long @Nullable [] present, Vector[] into) -> {
            coded.share(coded.dictionary(), positions);
            coded.gatherValidity(source.validity(), positions, count);
            coded.intersectValidity(present, count);
            into[index] = coded;
        };
    }

    private static Payload.Reader valueReader(FlatVector source, int index) {
        FlatVector gathered = FlatVector.create(source.layout());
        return (int[] positions, int count, long @Nullable [] present, Vector[] into) -> {
            gathered.gather(source, positions, count);
            gathered.intersectValidity(present, count);
            into[index] = gathered;
        };
    }

    private static void scatterNulls(long @Nullable [] source, int[] positions, int count, long @Nullable [] target) {
        for (int i = 0; source != null && target != null && i < count; i++) {
            if (Validity.bit(source, i) == 0) {
                SharedBits.clear(target, positions[i] >>> 6, 1L << positions[i]);
            }
        }
    }
}
