package dev.basalt.format.xlsx;

import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.type.Type;
import dev.basalt.format.files.UniqueNames;
import dev.basalt.format.storage.StoredFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Finds the table in a sheet: where it lies, and the names and types of its columns. */
final class TableFinder {
    /** About what a cell takes in a file. It gives the planner a count of rows. */
    private static final int STORED_CELL_BYTES = 6;

    private final ReadOptions options;
    private final Map<Integer, String> names = new HashMap<>();
    private final TreeMap<Integer, ColumnEvidence> columns = new TreeMap<>();

    private TableFinder(ReadOptions options) {
        this.options = options;
    }

    static XlsxSource find(StoredFile file, ReadOptions options, long sampleRows, MemoryBudget budget) {
        TableStart start;
        try (Reservation memory = budget.open("reading " + file.name());
                SheetRows rows = new SheetRows(file, options, memory)) {
            start = TableStart.find(rows, options);
        }
        try (Reservation memory = budget.open("reading " + file.name());
                SheetRows rows = new SheetRows(file, options, memory)) {
            return new TableFinder(options).examine(file, rows, start, sampleRows);
        }
    }

    private XlsxSource examine(StoredFile file, SheetRows rows, TableStart start, long sampleRows) {
        int firstRow = start.row() + (start.isHeader() ? 1 : 0);
        long seen = 0;
        boolean sampled = false;
        while (!sampled && rows.next()) {
            if (options.emptyRows() == ReadOptions.EmptyRows.STOP
                    && rows.number() >= firstRow
                    && (rows.number() > firstRow + seen || rows.size() == 0)) {
                break;
            }
            for (int index = 0; rows.number() >= start.row() && index < rows.size(); index++) {
                Cell cell = rows.cell(index);
                ColumnEvidence evidence = columns.computeIfAbsent(cell.column, unused -> new ColumnEvidence());
                if (rows.number() < firstRow) {
                    names.put(cell.column, cell.text().strip());
                } else {
                    evidence.add(cell);
                }
            }
            sampled = rows.number() >= firstRow && ++seen >= sampleRows;
        }
        CellRange range = options.cells();
        int last = range.hasLastColumn()
                ? range.lastColumn()
                : columns.isEmpty() ? range.firstColumn() : columns.lastKey();
        int first = options.range() != null || columns.isEmpty() ? range.firstColumn() : columns.firstKey();
        if (options.range() == null
                && !start.isHeader()
                && last - first + 1 < options.target().size()) {
            // Columns of NULLs at either end leave no trace.
            first = Math.max(0, last + 1 - options.target().size());
            last = first + options.target().size() - 1;
        }
        UniqueNames unique = new UniqueNames();
        List<Field> fields = new ArrayList<>();
        for (int column = first; column <= last; column++) {
            String name = names.getOrDefault(column, "");
            fields.add(new Field(
                    unique.next(name.isEmpty() ? CellRange.letters(column) : name), type(column, column - first)));
        }
        long estimate = sampled ? Math.max(seen, file.size() / STORED_CELL_BYTES / fields.size()) : seen;
        return new XlsxSource(file, options, List.copyOf(fields), firstRow, first, estimate, sampled);
    }

    /** For COPY FROM, most columns are read as text, which the table's types then convert without losing a digit. */
    private Type type(int column, int field) {
        Type found = options.allVarchar()
                ? Type.VARCHAR
                : columns.getOrDefault(column, new ColumnEvidence()).type(options);
        if (field >= options.target().size()) {
            return found;
        }
        Type wanted = options.target().get(field).type().plain();
        boolean serials = found.equals(Type.DOUBLE) || found.equals(Type.NULL);
        return switch (wanted.kind()) {
            case VARCHAR -> Type.VARCHAR;
            case DATE, TIMESTAMP, TIMESTAMP_NS -> serials ? Type.TIMESTAMP : found;
            case TIMESTAMPTZ -> serials || found.equals(Type.TIMESTAMP) || found.equals(Type.DATE) ? wanted : found;
            case TIME -> serials ? wanted : found;
            default -> options.ignoreErrors() ? found : Type.VARCHAR;
        };
    }
}
