package dev.basalt.engine.storage.table;

import dev.basalt.engine.storage.block.Workspace;
import dev.basalt.engine.storage.column.ColumnDictionary;
import dev.basalt.engine.storage.column.DictionaryExtension;
import dev.basalt.engine.type.Type;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Chooses the columns of a table that get a {@link ColumnDictionary}, and brings theirs up to date. The rows stay as they are. */
public final class DictionaryUpkeep {
    /** A smaller table is grouped in a moment anyway. */
    private static final int LEAST_ROWS = 2 * RowGroup.FULL_ROWS;

    /** With fewer distinct strings, each row group's own dictionary is small enough. */
    private static final int LEAST_DISTINCT = 1 << 13;

    /** Strings that seldom repeat are seldom grouped by, and their codes would take the most space. */
    private static final int LEAST_ROWS_PER_STRING = 2;

    private DictionaryUpkeep() {}

    /** The columns whose dictionaries are to be made or extended now. The table must be in use. */
    public static List<Integer> dueColumns(StoredTable table) {
        List<Type> types = table.shape().types();
        return IntStream.range(0, table.rows().rowCount() < LEAST_ROWS ? 0 : types.size())
                .filter(column -> ColumnDictionary.suits(types.get(column)) && isDue(table, column))
                .boxed()
                .toList();
    }

    /** Codes the new rows of a column. The result gives those codes to a later version of the table, while the workspace is open. */
    public static UnaryOperator<StoredTable> extend(StoredTable table, int column, Workspace work) {
        DictionaryExtension extension = new DictionaryExtension(table.data().dictionary(column), work);
        return latest -> {
            RowGroups groups = latest.data().groups.edited(id -> id, group -> group.withEach(extension::applyTo));
            return groups == latest.data().groups
                    ? latest
                    : latest.with(latest.data().with(groups));
        };
    }

    private static boolean isDue(StoredTable table, int column) {
        ColumnDictionary dictionary = table.data().dictionary(column);
        if (!DictionaryExtension.isDue(dictionary)
                || dictionary.storedBytes() > ColumnDictionary.mostStoredBytes(table.budget())) {
            return false;
        }
        long distinct = table.rows().statistics(column).distinct();
        return distinct >= LEAST_DISTINCT
                && distinct * LEAST_ROWS_PER_STRING <= table.rows().rowCount();
    }
}
