package dev.basalt.format.csv;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.engine.plan.source.SplitReader;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.format.text.NumberStyle;
import dev.basalt.format.text.TextType;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One CSV file as a table.
 *
 * @param provisional whether only a sample of the table's files has been examined
 * @param rejects where the skipped lines go, if they are wanted
 */
record CsvSource(
        CsvLayout sheet,
        RecordRules rules,
        NumberStyle style,
        List<CsvColumn> columns,
        List<Field> fields,
        boolean provisional,
        @Nullable Rejects rejects)
        implements TableSource {
    /** {@code ordinal} is the column's position in this file's records. */
    record CsvColumn(String name, int ordinal, TextType type, boolean nullable) implements Serializable {}

    CsvSource(
            CsvLayout sheet,
            RecordRules rules,
            NumberStyle style,
            List<CsvColumn> columns,
            boolean provisional,
            @Nullable Rejects rejects) {
        this(
                sheet,
                rules,
                style,
                columns,
                columns.stream()
                        .map(column -> new Field(column.name, column.type.type()))
                        .toList(),
                provisional,
                rejects);
    }

    @Override
    public String name() {
        return sheet.file().stored().name();
    }

    @Override
    public long rowCount() {
        return sheet.width() == 0
                ? 0
                : Math.max(
                        1,
                        (sheet.file().estimatedLength() - sheet.splits().start())
                                / sheet.start().rowBytes());
    }

    @Override
    public int splitCount() {
        return sheet.width() == 0 ? 0 : sheet.splits().count();
    }

    @Override
    public SplitReader open(List<Integer> fields, ScanOptions options) {
        return new CsvReader(this, fields.stream().map(columns::get).toList(), options);
    }

    private Object writeReplace() {
        if (rejects != null) {
            throw ErrorCode.UNSUPPORTED.error(
                    "store_rejects works only in one process; ignore_errors skips the same lines");
        }
        return this;
    }
}
