package dev.basalt.engine.bind.system;

import dev.basalt.engine.bind.BindContext;
import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.expression.ExpressionBinder;
import dev.basalt.engine.bind.from.TableFunctionBinder;
import dev.basalt.engine.bind.scope.Environment;
import dev.basalt.engine.connector.Catalog;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.memory.MemoryTag;
import dev.basalt.engine.syntax.parse.Parser;
import dev.basalt.engine.transaction.AttachedCatalogs;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** The table functions that list the attached databases, with DuckDB's columns. */
final class DatabaseListings {
    /** Stored blocks vary in size, so space is counted in units of DuckDB's blocks. */
    private static final long BLOCK_BYTES = 256 << 10;

    private DatabaseListings() {}

    static void declare(BiConsumer<String, TableFunctionBinder> functions) {
        functions.accept("duckdb_databases", (call, environment) -> databases(environment.context()));
        functions.accept("pragma_database_list", (call, environment) -> list(environment.context()));
        functions.accept("pragma_database_size", (call, environment) -> sizes(environment));
    }

    private static BoundStatement.Query databases(BindContext context) {
        Listing listing = new Listing("""
        database_name database_oid:BIGINT path comment tags:MAP(VARCHAR,VARCHAR) internal:BOOLEAN type readonly:BOOLEAN
        encrypted:BOOLEAN cipher options:MAP(VARCHAR,VARCHAR)""");
        attached(context, true)
                .forEach((name, catalog) -> listing.add()
                        .inDatabase(name)
                        .with("path", path(catalog))
                        .with("internal", name.equals(AttachedCatalogs.TEMP))
                        .with("type", catalog.type().orElse(null))
                        .with("readonly", catalog.isReadOnly())
                        .with("encrypted", false));
        return listing.bind(context);
    }

    private static BoundStatement.Query list(BindContext context) {
        List<Map<String, Value>> rows = new ArrayList<>();
        attached(context, false)
                .forEach((name, catalog) -> rows.add(
                        Map.of("seq", Value.of((long) rows.size()), "name", Value.of(name), "file", path(catalog))));
        return InformationSchema.table("seq:BIGINT name file", rows, context);
    }

    private static BoundStatement.Query sizes(Environment environment) {
        BindContext context = environment.context();
        MemoryBudget memory = context.session().fileContext().memory();
        Value used = text(environment, memory.reserved() + memory.reserved(MemoryTag.BASE_TABLE));
        List<Map<String, Value>> rows = new ArrayList<>();
        attached(context, false).forEach((name, catalog) -> {
            Catalog.Size size = catalog.size();
            long total = Math.ceilDiv(size.fileBytes(), BLOCK_BYTES);
            long free = size.freeBytes() / BLOCK_BYTES;
            rows.add(Map.of(
                    "database_name", Value.of(name),
                    "database_size", text(environment, size.fileBytes()),
                    "block_size", Value.of(catalog.file().isPresent() ? BLOCK_BYTES : 0),
                    "total_blocks", Value.of(total),
                    "used_blocks", Value.of(total - free),
                    "free_blocks", Value.of(free),
                    "wal_size", text(environment, size.logBytes()),
                    "memory_usage", used,
                    "memory_limit", text(environment, memory.limit())));
        });
        return InformationSchema.table("""
                database_name database_size block_size:BIGINT total_blocks:BIGINT used_blocks:BIGINT free_blocks:BIGINT
                wal_size memory_usage memory_limit""", rows, context);
    }

    private static Map<String, Catalog> attached(BindContext context, boolean withTemp) {
        Map<String, Catalog> attached = new LinkedHashMap<>();
        for (String name : context.catalogs().snapshot().catalogNames()) {
            if (withTemp || !name.equals(AttachedCatalogs.TEMP)) {
                context.session().catalog(name).ifPresent(catalog -> attached.put(name, catalog));
            }
        }
        return attached;
    }

    private static Value path(Catalog catalog) {
        return catalog.file().map(file -> Value.of(file.toString())).orElse(Value.nullOf(Type.VARCHAR));
    }

    private static Value text(Environment environment, long bytes) {
        return ExpressionBinder.constant(
                Parser.parseExpression("format_bytes(" + bytes + ")"), environment, Type.VARCHAR, "a size");
    }
}
