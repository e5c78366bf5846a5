package dev.basalt.engine.bind;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The common tables that a query sees: the first {@code count} of one WITH clause, and those around that clause. */
record CommonTables(@Nullable CommonTables around, List<CommonTable> clause, NameIndex<CommonTable> byName, int count) {
    static final CommonTables NONE =
            new CommonTables(null, List.of(), new NameIndex<>(List.of(), CommonTable::name), 0);

    /** These and all tables of a clause, which may be added to the list until the first search. */
    CommonTables with(List<CommonTable> tables, int size) {
        return new CommonTables(this, tables, new NameIndex<>(tables, CommonTable::name), size);
    }

    /** What a table of the innermost clause sees, which is those before it. */
    CommonTables before(int index) {
        return new CommonTables(around, clause, byName, index);
    }

    Optional<CommonTable> find(String name) {
        if (around == null) {
            return Optional.empty();
        }
        int index = byName.indexOf(name);
        return index >= 0 && index < count ? Optional.of(clause.get(index)) : around.find(name);
    }

    /** The innermost comes last. */
    List<CommonTable> all() {
        List<CommonTable> all = around == null ? new ArrayList<>() : around.all();
        all.addAll(clause.subList(0, count));
        return all;
    }
}
