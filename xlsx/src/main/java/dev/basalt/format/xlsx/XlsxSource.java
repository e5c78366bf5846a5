package dev.basalt.format.xlsx;

import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.engine.plan.source.SplitReader;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.format.storage.StoredFile;
import java.util.List;

/**
 * The table of one sheet. It is one split, since a compressed part can only be read from its start.
 *
 * @param firstRow the number of the first row of data
 * @param sampled whether there may be rows that the search for columns and types has not seen
 */
record XlsxSource(
        StoredFile file,
        ReadOptions options,
        List<Field> fields,
        int firstRow,
        int firstColumn,
        long rowCount,
        boolean sampled)
        implements TableSource {
    @Override
    public String name() {
        return file.name();
    }

    @Override
    public int splitCount() {
        return 1;
    }

    @Override
    public SplitReader open(List<Integer> wanted, ScanOptions scan) {
        return new XlsxReader(this, wanted, scan.memory());
    }
}
