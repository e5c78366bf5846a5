package dev.basalt.flyway;

import java.sql.SQLException;
import java.util.List;
import org.flywaydb.core.internal.database.base.Schema;
import org.flywaydb.core.internal.jdbc.JdbcTemplate;

/** A schema of the connection's database, which Flyway creates, inspects and cleans. */
final class BasaltSchema extends Schema<BasaltDatabase, BasaltTable> {
    /** Each object's kind, as DROP spells it, and its name. Tables come before the sequences and macros that they use. */
    private static final String OBJECTS = """
        SELECT DISTINCT turn, kind, name FROM (
            SELECT 1 AS turn, 'VIEW' AS kind, view_name AS name, database_name, schema_name FROM duckdb_views()
            UNION ALL SELECT 2, 'TABLE', table_name, database_name, schema_name FROM duckdb_tables()
            UNION ALL SELECT 3, 'MACRO', function_name, database_name, schema_name FROM duckdb_functions()
            UNION ALL SELECT 4, 'SEQUENCE', sequence_name, database_name, schema_name FROM duckdb_sequences()
            UNION ALL SELECT 5, 'TYPE', type_name, database_name, schema_name FROM duckdb_types())
        WHERE database_name = ? AND lower(schema_name) = lower(?) ORDER BY turn, name""";

    private record Entry(String kind, String name) {}

    BasaltSchema(JdbcTemplate jdbcTemplate, BasaltDatabase database, String name) {
        super(jdbcTemplate, database, name);
    }

    /** With the database's name, since a schema that is named as a database is ambiguous without it. */
    String qualifiedName() {
        return database.quote(database.getCatalog(), name);
    }

    @Override
    protected boolean doExists() throws SQLException {
        return jdbcTemplate.queryForBoolean(
                "SELECT count(*) > 0 FROM duckdb_schemas() WHERE database_name = ? AND lower(schema_name) = lower(?)",
                database.getCatalog(),
                name);
    }

    @Override
    protected boolean doEmpty() throws SQLException {
        return entries().isEmpty();
    }

    @Override
    protected void doCreate() throws SQLException {
        jdbcTemplate.execute("CREATE SCHEMA " + qualifiedName());
    }

    @Override
    protected void doDrop() throws SQLException {
        jdbcTemplate.execute("DROP SCHEMA " + qualifiedName() + " CASCADE");
    }

    @Override
    protected void doClean() throws SQLException {
        for (Entry entry : entries()) {
            jdbcTemplate.execute(
                    "DROP " + entry.kind + " " + qualifiedName() + "." + database.quote(entry.name) + " CASCADE");
        }
    }

    @Override
    protected BasaltTable[] doAllTables() throws SQLException {
        return entries().stream()
                .filter(entry -> entry.kind.equals("TABLE"))
                .map(entry -> getTable(entry.name))
                .toArray(BasaltTable[]::new);
    }

    @Override
    public BasaltTable getTable(String table) {
        return new BasaltTable(jdbcTemplate, database, this, table);
    }

    private List<Entry> entries() throws SQLException {
        return jdbcTemplate.query(
                OBJECTS, row -> new Entry(row.getString("kind"), row.getString("name")), database.getCatalog(), name);
    }
}
