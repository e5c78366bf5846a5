package dev.basalt.engine.connector;

import dev.basalt.engine.plan.source.TableSource;

/** A read-only table whose rows the application keeps, such as a list of records or an Arrow reader. */
public record ExternalTable(TableDefinition definition, TableSource rows) implements Table {
    public ExternalTable(String name, TableSource rows) {
        this(TableDefinition.of(name, rows.listedFields()), rows);
    }

    @Override
    public boolean isWritable() {
        return false;
    }
}
