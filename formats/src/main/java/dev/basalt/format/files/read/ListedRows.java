package dev.basalt.format.files.read;

import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.engine.plan.source.SplitReader;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A small table whose values are at hand. */
public record ListedRows(String name, List<Field> fields, List<List<Value>> rows) implements TableSource {
    @Override
    public long rowCount() {
        return rows.size();
    }

    @Override
    public int splitCount() {
        return 1;
    }

    @Override
    public SplitReader open(List<Integer> wanted, ScanOptions options) {
        return new SplitReader() {
            private int first;
            private int size;

            @Override
            public void start(int split) {
                first = 0;
                size = 0;
            }

            @Override
            public int next(int maxRows) {
                first += size;
                size = Math.min(maxRows, rows.size() - first);
                return size;
            }

            @Override
            public Vector read(int column, int @Nullable [] picked, int count) {
                int field = wanted.get(column);
                FlatVector values = FlatVector.create(fields.get(field).type().layout(), count);
                for (int i = 0; i < count; i++) {
                    values.set(
                            i,
                            rows.get(first + (picked == null ? i : picked[i])).get(field));
                }
                return values;
            }

            @Override
            public void close() {}
        };
    }
}
