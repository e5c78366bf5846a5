package dev.basalt.format.csv;

import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.engine.plan.source.SplitReader;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.format.text.TextType;
import java.io.Serializable;
import java.util.List;

/**
 * One CSV file as a table.
 *
 * @param provisional whether only a sample of the table's files has been examined
 */
record CsvSource(Sheet sheet, Rules rules, List<CsvColumn> columns, List<Field> fields, boolean provisional)
        implements TableSource {
    CsvSource(Sheet sheet, Rules rules, List<CsvColumn> columns, boolean provisional) {
        this(
                sheet,
                rules,
                columns,
                columns.stream()
                        .map(column -> new Field(column.name, column.type.type()))
                        .toList(),
                provisional);
    }
    /** {@code place} is the column's place in this file's records. */
    record CsvColumn(String name, int place, TextType type, boolean nullable) implements Serializable {}

    @Override
    public String name() {
        return sheet.file().stored().name();
    }

    @Override
    public long rowCount() {
        return sheet.width() == 0
                ? 0
                : Math.max(1, (sheet.file().estimatedLength() - sheet.splits().start()) / sheet.rowBytes());
    }

    @Override
    public int splitCount() {
        return sheet.width() == 0 ? 0 : sheet.splits().count();
    }

    @Override
    public SplitReader open(List<Integer> fields, ScanOptions options) {
        return new CsvReader(this, fields.stream().map(columns::get).toList(), options);
    }
}
