package dev.basalt.format.json;

import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.engine.plan.source.SplitReader;
import dev.basalt.engine.plan.source.TableSource;
import java.util.List;

/**
 * One JSON file as a table.
 *
 * @param unpacked whether the columns are the fields of {@code root}, rather than the one whole value
 * @param provisional whether only a sample of the table's files has been examined
 */
record JsonSource(
        Document document,
        Records.Rules rules,
        JsonType root,
        boolean unpacked,
        List<Field> fields,
        boolean provisional)
        implements TableSource {
    @Override
    public String name() {
        return document.file().stored().name();
    }

    @Override
    public long rowCount() {
        return Math.max(1, document.file().estimatedLength() / document.recordBytes());
    }

    @Override
    public int splitCount() {
        return document.splits().count();
    }

    @Override
    public SplitReader open(List<Integer> wanted, ScanOptions options) {
        return new JsonReader(this, wanted, options);
    }
}
