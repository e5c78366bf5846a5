package dev.basalt.engine.bind.scope;

import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.ErrorCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The rules for comparing names, and for naming the columns of a query that becomes a table. */
public final class Names {
    private Names() {}

    public static String key(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    public static boolean same(String one, String other) {
        return one.equalsIgnoreCase(other);
    }

    /** The first position of a name, or -1. */
    public static int indexOf(List<String> names, String name) {
        TaskContext.checkpoint();
        for (int index = 0; index < names.size(); index++) {
            if (same(names.get(index), name)) {
                return index;
            }
        }
        return -1;
    }

    /** The query with aliases for its first columns, and with a number after each name that repeats. */
    public static BoundStatement.Query renamed(BoundStatement.Query query, List<String> aliases, String table) {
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

    public static BoundStatement.Query unique(BoundStatement.Query query) {
        return renamed(query, List.of(), "");
    }

    public static void requireEnoughColumns(int columns, List<String> aliases, String table) {
        if (aliases.size() > columns) {
            throw ErrorCode.BINDING.error(
                    "\"%s\" has %d columns, but %d names are given for them".formatted(table, columns, aliases.size()));
        }
    }
}
