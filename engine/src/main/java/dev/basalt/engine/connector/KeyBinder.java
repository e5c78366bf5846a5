package dev.basalt.engine.connector;

import java.util.function.Function;

/** Works out how a table's keys are computed, for a catalog that has read the rest of a definition from where it keeps it. */
public interface KeyBinder {
    /** The definition with its {@linkplain TableDefinition#keys keys}. {@code parents} gives that of a table in its schema, with or without keys. */
    TableDefinition withKeys(TableDefinition table, Function<String, TableDefinition> parents);
}
