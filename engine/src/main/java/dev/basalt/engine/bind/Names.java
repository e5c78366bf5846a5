package dev.basalt.engine.bind;

import dev.basalt.engine.catalog.Catalog;
import dev.basalt.engine.data.ErrorCode;
import dev.basalt.engine.data.Supervision;
import dev.basalt.engine.syntax.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The rules for comparing names, and for naming the columns of a query that becomes a table. */
final class Names {
    private Names() {}

    static String key(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    static boolean same(String one, String other) {
        return one.equalsIgnoreCase(other);
    }

    /** The first position of a name, or -1. */
    static int indexOf(List<String> names, String name) {
        Supervision.checkpoint();
        for (int index = 0; index < names.size(); index++) {
            if (same(names.get(index), name)) {
                return index;
            }
        }
        return -1;
    }

    /** The name of a macro, type or sequence, which is the whole database's. */
    static String unqualified(Name name) {
        if (!Catalog.isOwnSchema(name.qualifier())) {
            throw Refusal.of("a macro, type or sequence in a schema other than main", name.position());
        }
        return name.last();
    }

    /** The query with aliases for its first columns, and with a number after each name that repeats. */
    static BoundStatement.Query renamed(BoundStatement.Query query, List<String> aliases, String table) {
        List<String> names = query.names();
        requireEnoughColumns(names.size(), aliases, table);
        List<String> unique = new ArrayList<>();
        Map<String, Integer> repeats = new HashMap<>();
        for (int index = 0; index < names.size(); index++) {
            String wanted = index < aliases.size() ? aliases.get(index) : names.get(index);
            String name = wanted;
            while (repeats.putIfAbsent(key(name), 0) != null) {
                name = wanted + "_" + repeats.merge(key(wanted), 1, Integer::sum);
            }
            unique.add(name);
        }
        return new BoundStatement.Query(query.plan(), query.columns(), unique);
    }

    static BoundStatement.Query unique(BoundStatement.Query query) {
        return renamed(query, List.of(), "");
    }

    static void requireEnoughColumns(int columns, List<String> aliases, String table) {
        if (aliases.size() > columns) {
            throw ErrorCode.BINDING.error(
                    "\"%s\" has %d columns, but %d names are given for them".formatted(table, columns, aliases.size()));
        }
    }
}
