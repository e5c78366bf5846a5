package dev.basalt.format.csv;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.kernel.Gatherer;
import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.engine.plan.source.SplitReader;
import dev.basalt.engine.syntax.lex.Identifiers;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Vector;
import dev.basalt.format.bytes.Buffers;
import dev.basalt.format.text.Ambiguities;
import dev.basalt.format.text.Cells;
import dev.basalt.format.text.Conventions;
import dev.basalt.format.text.Converter;
import dev.basalt.format.text.TextBuffer;
import dev.basalt.format.text.TextOpener;
import dev.basalt.format.text.TextType;
import dev.basalt.format.text.TypeDetector;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Converts a column when it is asked for, and only in the wanted rows. Under {@code ignore_errors} a value can remove its
 * row, so all of the query's columns are then converted first.
 */
final class CsvReader implements SplitReader {
    private final CsvSource source;
    private final ScanOptions options;
    private final Tokenizer tokenizer;
    private final Cells cells;
    private final List<ColumnReader> columns;
    private final Consumer<BadLine> skipped;
    private final TypeDetector detector;
    private final boolean emptyIsNoNull;
    private final BitSet rejected = new BitSet();
    private int[] kept = {};
    private int[] selected = {};
    private int split;

    private final class ColumnReader {
        final CsvSource.CsvColumn column;
        final Converter converter;
        final Gatherer gatherer = new Gatherer();

        @Nullable
        Vector converted;

        ColumnReader(CsvSource.CsvColumn column) {
            this.column = column;
            this.converter = new Converter(column.type(), options.memory(), options.kernels(), this::misfit);
        }

        Vector convert(int @Nullable [] rows, int count) {
            tokenizer.cells(column.ordinal(), rows, count, column.nullable(), cells);
            Type type = column.type().type().plain();
            if (emptyIsNoNull && !type.equals(Type.VARCHAR) && !type.equals(Type.BLOB)) {
                // An empty field is no number or date, whatever else stands for NULL.
                for (int index = 0; index < count; index++) {
                    cells.lengths[index] = cells.lengths[index] == 0 ? Cells.NULL : cells.lengths[index];
                }
            }
            return converter.convert(cells);
        }

        private void misfit(int index, Converter.Fault fault) {
            int start = cells.starts[index];
            int end = start + cells.lengths[index];
            boolean ambiguous = fault == Converter.Fault.AMBIGUOUS || fault == Converter.Fault.NANOSECONDS;
            boolean mayFit =
                    source.provisional() && (ambiguous || column.type().mayFit(detector, cells.bytes, start, end));
            if (ambiguous || mayFit || !source.rules().ignoreErrors()) {
                // If the start of a split was guessed wrong, its reader reports faults in records that are sound.
                throw tokenizer
                        .window()
                        .error(
                                ErrorCode.CONVERSION,
                                start,
                                ", column \"" + column.name() + "\": " + explain(fault, start, end),
                                mayFit || (source.provisional() && split > 0));
            }
            rejected.set(index);
            if (source.rejects() != null) {
                BadLine.Kind kind =
                        fault == Converter.Fault.NOT_UTF_8 ? BadLine.Kind.INVALID_ENCODING : BadLine.Kind.CAST;
                skipped.accept(tokenizer.badValue(kind, index, start, column.ordinal(), explain(fault, start, end)));
            }
        }

        private String explain(Converter.Fault fault, int start, int end) {
            TextType type = column.type();
            String shown = tokenizer.window().show(start, end);
            return switch (fault) {
                case AMBIGUOUS -> Ambiguities.explain(type, shown);
                case NANOSECONDS -> shown + Ambiguities.NANOSECONDS;
                case NOT_UTF_8 -> shown + TextOpener.NOT_UTF_8;
                case NOT_OF_THE_TYPE ->
                    type.guessed()
                            ? ("%s is not of the type %s that the first rows have; give nullstr = %1$s if it stands for a missing value,"
                                            + " types = {%s: 'VARCHAR'} to read the column as text, or sample_size = -1 to let all rows decide")
                                    .formatted(shown, type.type(), Identifiers.quoteString(column.name()))
                            : "%s is not of the type %s; nullstr makes such values NULL, and ignore_errors = true skips their lines"
                                    .formatted(shown, type.type());
            };
        }
    }

    CsvReader(CsvSource source, List<CsvSource.CsvColumn> wanted, ScanOptions options) {
        this.source = source;
        this.options = options;
        this.emptyIsNoNull =
                !source.rules().nullTexts().contains("") || !source.rules().quotedNulls();
        this.skipped = source.rejects() == null ? line -> {} : source.rejects().open(source, options.memory());
        this.detector = new TypeDetector(Conventions.ofNumbers(source.style()), options.memory());
        this.tokenizer = new Tokenizer(source.sheet(), source.rules(), options, source.provisional(), this::badLine);
        this.cells = new Cells(options.memory());
        this.columns = wanted.stream().map(ColumnReader::new).toList();
    }

    private void badLine(BadLine line) {
        boolean ofUnnamedColumn = source.provisional()
                && line.kind() == BadLine.Kind.TOO_MANY_COLUMNS
                && source.sheet().width() < source.sheet().header().size();
        if (!source.rules().ignoreErrors() || ofUnnamedColumn) {
            TextBuffer window = tokenizer.window();
            throw window.error(ErrorCode.INVALID_INPUT, window.position(), ": " + line.reason(), source.provisional());
        }
        skipped.accept(line);
    }

    @Override
    public void start(int wanted) {
        split = wanted;
        tokenizer.start(wanted);
    }

    @Override
    public int next(int maxRows) {
        for (int rows = tokenizer.next(maxRows); rows > 0; rows = tokenizer.next(maxRows)) {
            int sound = source.rules().ignoreErrors() ? convertAll(rows) : rows;
            if (sound > 0) {
                return sound;
            }
        }
        if (!tokenizer.meetsNextSplit()) {
            TextBuffer window = tokenizer.window();
            throw window.error(
                    ErrorCode.INVALID_INPUT,
                    window.position(),
                    ": the quoted text before it reads like records; give parallel = false",
                    source.provisional());
        }
        return 0;
    }

    private int convertAll(int rows) {
        rejected.clear();
        for (ColumnReader reader : columns) {
            reader.converted = reader.convert(null, rows);
        }
        kept = Buffers.ensure(options.memory(), kept, rows);
        int count = 0;
        for (int row = rejected.nextClearBit(0); row < rows; row = rejected.nextClearBit(row + 1)) {
            kept[count++] = row;
        }
        return count;
    }

    @Override
    public Vector read(int column, int @Nullable [] rows, int count) {
        ColumnReader reader = columns.get(column);
        Vector converted = reader.converted;
        if (converted == null) {
            return reader.convert(rows, count);
        }
        selected = Buffers.ensure(options.memory(), selected, count);
        for (int index = 0; index < count; index++) {
            selected[index] = kept[rows == null ? index : rows[index]];
        }
        return reader.gatherer.gather(converted, selected, count);
    }

    @Override
    public void close() {
        tokenizer.close();
    }
}
