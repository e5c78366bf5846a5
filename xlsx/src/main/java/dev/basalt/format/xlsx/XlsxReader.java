package dev.basalt.format.xlsx;

import static java.util.Objects.requireNonNull;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.loop.Lanes;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.source.SplitReader;
import dev.basalt.engine.plan.source.TypeDetectionRetry;
import dev.basalt.engine.type.Intervals;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import dev.basalt.engine.vector.ViewVector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a sheet's rows into batches. */
final class XlsxReader implements SplitReader {
    private final XlsxSource source;
    private final ReadOptions options;
    private final List<Integer> wanted;
    private final Reservation parent;

    /** By field, and null for one that is not wanted. */
    private final @Nullable FlatVector[] vectors;

    private final FlatVector[] gathered;
    private @Nullable Reservation memory;
    private @Nullable SheetRows rows;

    /** The number of the row that comes next. Those from here up to the cursor's are empty. */
    private int nextRow;

    private boolean pending;
    private boolean ended;

    XlsxReader(XlsxSource source, List<Integer> wanted, Reservation parent) {
        this.source = source;
        this.options = source.options();
        this.wanted = wanted;
        this.parent = parent;
        this.vectors = new FlatVector[source.fields().size()];
        wanted.forEach(field ->
                vectors[field] = FlatVector.create(source.fields().get(field).type()));
        this.gathered = wanted.stream()
                .map(field -> FlatVector.create(source.fields().get(field).type()))
                .toArray(FlatVector[]::new);
    }

    @Override
    public void start(int split) {
        close();
        memory = parent.sibling();
        rows = new SheetRows(source.file(), options, memory);
        nextRow = source.firstRow();
        pending = false;
        ended = false;
    }

    @Override
    public int next(int maxRows) {
        SheetRows sheet = requireNonNull(rows);
        for (int field : wanted) {
            requireNonNull(vectors[field]).reset(maxRows);
        }
        int count = 0;
        for (long room = Scratch.batchBytes(); count < maxRows && room > 0 && advance(sheet); count++) {
            boolean empty = sheet.number() > nextRow;
            room -= store(sheet, empty ? 0 : sheet.size(), count);
            pending = empty;
            nextRow++;
        }
        return count;
    }

    @Override
    public Vector read(int column, int @Nullable [] picked, int count) {
        FlatVector all = requireNonNull(vectors[wanted.get(column)]);
        if (picked == null) {
            return all;
        }
        gathered[column].gather(all, picked, count);
        return gathered[column];
    }

    @Override
    public void close() {
        try (Reservation reservation = memory;
                SheetRows sheet = rows) {
            memory = null;
            rows = null;
        }
    }

    /** Returns whether the table has another row. */
    private boolean advance(SheetRows sheet) {
        while (!pending && !ended) {
            ended = !sheet.next();
            pending = !ended && sheet.number() >= nextRow;
        }
        if (options.emptyRows() == ReadOptions.EmptyRows.SKIP && pending) {
            nextRow = sheet.number();
        } else if (options.emptyRows() == ReadOptions.EmptyRows.STOP) {
            ended |= sheet.number() > nextRow || sheet.size() == 0;
        }
        return !ended;
    }

    /** Stores the first cells of the cursor's row, and NULL for the others. Returns the bytes of their texts. */
    private long store(SheetRows sheet, int cells, int row) {
        long bytes = 0;
        int field = 0;
        for (int index = 0; index < cells; index++) {
            Cell cell = sheet.cell(index);
            int own = cell.column - source.firstColumn();
            if (own < 0 || own >= vectors.length) {
                throw misjudged(sheet, cell, "lies outside the table's columns");
            }
            setNulls(field, own, row);
            FlatVector vector = vectors[own];
            if (vector != null) {
                store(sheet, cell, own, vector, row);
                bytes += cell.length;
            }
            field = own + 1;
        }
        setNulls(field, vectors.length, row);
        return bytes;
    }

    private void setNulls(int from, int to, int row) {
        for (int field = from; field < to; field++) {
            FlatVector vector = vectors[field];
            if (vector != null) {
                vector.setNull(row);
            }
        }
    }

    private void store(SheetRows sheet, Cell cell, int field, FlatVector vector, int row) {
        Type type = source.fields().get(field).type();
        // COPY FROM reads text for a column of another type, and converts it later.
        Type meant = field < options.target().size()
                ? options.target().get(field).type().plain()
                : type;
        boolean isText = meant.kind() == Type.Kind.VARCHAR;
        if (cell.kind == Cell.Kind.ERROR || cell.kind == Cell.Kind.UNCOMPUTED) {
            if (options.ignoreErrors()) {
                vector.setNull(row);
                return;
            }
            if (cell.kind == Cell.Kind.UNCOMPUTED || !isText) {
                throw ErrorCode.CONVERSION.error(sheet.place(cell)
                        + (cell.kind == Cell.Kind.ERROR
                                ? " has the error " + cell.stored()
                                : " has a formula without a value, which a spreadsheet adds when it saves the file")
                        + "; ignore_errors = true reads such cells as NULL");
            }
        }
        if (!isText && meant.kind() != Type.Kind.BLOB && cell.isBlank()) {
            vector.setNull(row);
        } else if (vector instanceof ViewVector texts) {
            if (cell.kind == Cell.Kind.TEXT || (cell.kind == Cell.Kind.NUMBER && meant.isNumeric())) {
                texts.set(row, cell.bytes.array(), cell.start, cell.length);
            } else {
                texts.set(row, Value.of(cell.text()));
            }
        } else if (!convert(cell, type, sheet.epoch(), vector, row)) {
            if (!options.ignoreErrors()) {
                throw misjudged(
                        sheet,
                        cell,
                        type.equals(Type.NULL) ? "is in a column that seemed empty" : "is not of type " + type);
            }
            vector.setNull(row);
        }
    }

    /** Returns false if the value does not fit the type. COPY FROM takes a plain number for a serial one. */
    private boolean convert(Cell cell, Type type, Epoch epoch, FlatVector vector, int row) {
        Cell.Kind kind = cell.kind;
        boolean serial = kind == Cell.Kind.NUMBER && !options.target().isEmpty();
        return switch (type.kind()) {
            case DOUBLE -> {
                Double spelled = kind == Cell.Kind.TEXT ? cell.spelledNumber() : null;
                yield (kind == Cell.Kind.NUMBER || spelled != null)
                        && set(vector, row, Double.doubleToRawLongBits(spelled == null ? cell.number : spelled));
            }
            case BOOLEAN -> {
                Boolean spelled = kind == Cell.Kind.TEXT ? cell.spelledTruth() : null;
                yield (kind == Cell.Kind.BOOLEAN || spelled != null)
                        && set(vector, row, (spelled == null ? cell.number != 0 : spelled) ? 1 : 0);
            }
            case DATE ->
                isMoment(cell)
                        && cell.micros % Intervals.MICROS_PER_DAY == 0
                        && set(vector, row, cell.micros / Intervals.MICROS_PER_DAY);
            case TIME ->
                serial
                        ? cell.number >= 0 && cell.number <= 1 && set(vector, row, Epoch.micros(cell.number))
                        : kind == Cell.Kind.TIME && set(vector, row, cell.micros);
            case TIMESTAMP, TIMESTAMPTZ ->
                serial
                        ? epoch.isMoment(cell.number) && set(vector, row, epoch.moment(cell.number))
                        : isMoment(cell) && set(vector, row, cell.micros);
            case INTERVAL -> {
                boolean fits = kind == Cell.Kind.TIME || kind == Cell.Kind.DURATION;
                if (fits) {
                    vector.set(row, Value.ofWide(Type.INTERVAL, cell.micros, 0));
                }
                yield fits;
            }
            default -> false;
        };
    }

    /** Whether the cell is a date or timestamp, or spells one, which it then has in its microseconds. */
    private static boolean isMoment(Cell cell) {
        Long spelled = cell.kind == Cell.Kind.TEXT ? cell.spelledMoment() : null;
        if (spelled != null) {
            cell.micros = spelled;
        }
        return spelled != null || cell.kind == Cell.Kind.DATE || cell.kind == Cell.Kind.TIMESTAMP;
    }

    private static boolean set(FlatVector vector, int row, long bits) {
        Lanes.set(vector.layout().width(), Lanes.array(vector), row, bits);
        return true;
    }

    private BasaltException misjudged(SheetRows sheet, Cell cell, String fault) {
        String message = sheet.place(cell) + ": '" + cell.text() + "' " + fault;
        return source.sampled()
                ? ErrorCode.CONVERSION.error(
                        message + "; sample_size = -1 examines all rows first",
                        new TypeDetectionRetry(source.file().location()))
                : ErrorCode.CONVERSION.error(message);
    }
}
