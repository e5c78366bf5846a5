package dev.basalt.flyway;

import java.sql.SQLException;
import org.flywaydb.core.internal.database.base.Table;
import org.flywaydb.core.internal.jdbc.JdbcTemplate;

/** A table that Flyway looks for or drops, such as that of its history. */
final class BasaltTable extends Table<BasaltDatabase, BasaltSchema> {
    BasaltTable(JdbcTemplate jdbcTemplate, BasaltDatabase database, BasaltSchema schema, String name) {
        super(jdbcTemplate, database, schema, name);
    }

    @Override
    protected boolean doExists() throws SQLException {
        return jdbcTemplate.queryForBoolean("""
        SELECT count(*) > 0 FROM information_schema.tables
        WHERE table_catalog = ? AND lower(table_schema) = lower(?) AND lower(table_name) = lower(?)""", database.getCatalog(), schema.getName(), name);
    }

    /** Basalt locks no tables. {@link MigrationConnection#lock} keeps migrations apart. */
    @Override
    protected void doLock() {}

    @Override
    protected void doDrop() throws SQLException {
        jdbcTemplate.execute("DROP TABLE " + this + " CASCADE");
    }

    /** Flyway puts this into its statements. */
    @Override
    public String toString() {
        return schema.qualifiedName() + "." + database.quote(name);
    }
}
