package dev.basalt.engine.storage.table;

import dev.basalt.engine.connector.TableDefinition;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.TableKey;
import dev.basalt.engine.storage.block.Workspace;
import dev.basalt.engine.storage.column.ColumnBuilder;
import dev.basalt.engine.storage.column.ColumnReader;
import dev.basalt.engine.storage.column.StoredColumn;
import dev.basalt.engine.storage.index.TableIndex;
import dev.basalt.engine.storage.statistics.DistinctSketch;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Gives a table another definition. The columns and indexes that stay are shared with the version before. */
public final class TableAlteration {
    private final TableShape old;
    private final TableShape shape;
    private final List<Integer> sources;
    private final Workspace work;

    /** Most groups have the same number of rows, and share one column of NULLs. */
    private final Map<List<Object>, StoredColumn> nulls = new HashMap<>();

    private TableAlteration(TableShape old, TableShape shape, List<Integer> sources, Workspace work) {
        this.old = old;
        this.shape = shape;
        this.sources = sources;
        this.work = work;
    }

    /** As {@code CatalogTransaction.alterTable}. The workspace must stay open until the result is retained. */
    public static StoredTable apply(
            StoredTable table, TableDefinition definition, List<Integer> sources, Workspace work) {
        return new TableAlteration(table.shape(), TableShape.of(definition), sources, work).apply(table);
    }

    private StoredTable apply(StoredTable table) {
        List<Integer> oldIndexes = IntStream.range(0, shape.keys().size())
                .mapToObj(this::oldIndexOf)
                .toList();
        boolean keepsColumns = isIdentity(sources, old.types().size());
        if (keepsColumns && isIdentity(oldIndexes, old.keys().size())) {
            return table.with(shape);
        }
        TableData data = table.data();
        TableData rearranged = new TableData(
                keepsColumns ? data.groups : data.groups.edited(id -> id, this::rearranged),
                oldIndexes.stream()
                        .map(index -> index < 0 ? new TableIndex() : data.indexes[index])
                        .toArray(TableIndex[]::new),
                data.sketches.rearranged(sources),
                data.nextId);
        try (TableEditor editor = new TableEditor(table.with(shape, rearranged), work)) {
            IntStream.range(0, oldIndexes.size())
                    .filter(index -> oldIndexes.get(index) < 0)
                    .forEach(editor::reindex);
            return editor.build();
        }
    }

    private static boolean isIdentity(List<Integer> positions, int size) {
        return positions.equals(IntStream.range(0, size).boxed().toList());
    }

    /** The old index that serves a key, or -1. A key that becomes unique gets a new one, since building that checks it. */
    private int oldIndexOf(int index) {
        TableKey key = shape.keys().get(index);
        if (key.columns().stream().anyMatch(column -> sources.get(TableKey.positionOf(column)) < 0)) {
            return -1;
        }
        List<Column> asBefore = sources.stream()
                .map(source -> Math.max(source, 0))
                .map(source -> TableKey.column(
                        source, old.fields().get(source).name(), old.types().get(source)))
                .toList();
        int found = old.keys().indexOf(new TableKey(key.of(asBefore)));
        return found >= 0
                        && (old.uniqueBy().get(found).isPresent()
                                || shape.uniqueBy().get(index).isEmpty())
                ? found
                : -1;
    }

    private RowGroup rearranged(RowGroup group) {
        StoredColumn[] columns = new StoredColumn[sources.size()];
        for (int column = 0; column < columns.length; column++) {
            Type type = shape.types().get(column);
            columns[column] = sources.get(column) >= 0
                    ? group.column(sources.get(column))
                    : nulls.computeIfAbsent(List.of(type, group.rows, group.isRaw()), unused -> nulls(type, group));
        }
        return group.withColumns(columns);
    }

    private StoredColumn nulls(Type type, RowGroup group) {
        int size = Math.min(group.rows, ColumnReader.ROWS_PER_COPY);
        FlatVector values = FlatVector.create(type.layout(), size);
        Arrays.fill(values.writableValidity(), 0);
        try (ColumnBuilder builder =
                new ColumnBuilder(type, group.rows, group.isRaw() ? null : new DistinctSketch(), work)) {
            for (int done = 0; done < group.rows; done += size) {
                builder.append(values, Math.min(size, group.rows - done));
            }
            StoredColumn column = builder.build();
            work.memory().grow(group.isRaw() ? column.rawBytes() : 0);
            return column;
        }
    }
}
