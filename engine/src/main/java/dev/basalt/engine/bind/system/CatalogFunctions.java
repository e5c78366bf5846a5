package dev.basalt.engine.bind.system;

import dev.basalt.engine.bind.BindContext;
import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.expression.ExpressionBinder;
import dev.basalt.engine.bind.from.TableFunctionBinder;
import dev.basalt.engine.bind.query.QueryBinder;
import dev.basalt.engine.bind.scope.Environment;
import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.syntax.lex.Identifiers;
import dev.basalt.engine.syntax.parse.Parser;
import dev.basalt.engine.syntax.tree.Name;
import dev.basalt.engine.syntax.tree.QueryNode;
import dev.basalt.engine.syntax.tree.Statement;
import dev.basalt.engine.syntax.tree.TableRef;
import dev.basalt.engine.syntax.tree.Trees;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/** The table functions that tell of the catalog, or read a query or table that an argument names. */
public final class CatalogFunctions {
    /** The queries of the views that every schema {@code main} has, as in DuckDB. */
    private static final Map<String, String> VIEWS = Map.of(
            "duckdb_databases", "FROM system.duckdb_databases() WHERE NOT internal",
            "duckdb_schemas", "FROM system.duckdb_schemas() WHERE NOT internal",
            "duckdb_tables", "FROM system.duckdb_tables()",
            "duckdb_views", "FROM system.duckdb_views()",
            "duckdb_columns", "FROM system.duckdb_columns()",
            "duckdb_constraints", "FROM system.duckdb_constraints()",
            "duckdb_indexes", "FROM system.duckdb_indexes()",
            "duckdb_types", "FROM system.duckdb_types()",
            "pragma_database_list", "FROM system.pragma_database_list()");

    private static final String TABLE_INFO = """
        SELECT (row_number() OVER () - 1)::INTEGER AS cid, column_name AS "name", column_type AS "type", "null" = 'NO' AS "notnull",
            "default" AS dflt_value, "key" IS NOT DISTINCT FROM 'PRI' AS pk
        FROM (DESCRIBE\s""";

    private CatalogFunctions() {}

    public static void declare(BiConsumer<String, TableFunctionBinder> functions) {

        CatalogListings.declare((name, listing) -> functions.accept(name, withoutArguments(listing)));
        functions.accept("query", (call, environment) -> bind(text(call, environment), call, environment));
        functions.accept(
                "pragma_table_info",
                (call, environment) -> bind(TABLE_INFO + tableName(call, environment) + ")", call, environment));
        functions.accept(
                "pragma_show",
                (call, environment) -> bind("DESCRIBE " + tableName(call, environment), call, environment));
    }

    /** The built-in view of this name, such as {@code duckdb_tables} without parentheses. */
    public static Optional<BoundStatement.Query> view(Name name, BindContext context) {
        String sql = VIEWS.get(Names.key(name.last()));
        return sql == null || !context.catalogs().reachesBuiltIns(name.qualifier())
                ? Optional.empty()
                : Optional.of(QueryBinder.bind(Trees.movedTo(parse(sql), name.position()), Environment.of(context)));
    }

    static void requireNoArguments(TableRef.Function call) {
        if (!call.arguments().isEmpty() || !call.namedArguments().isEmpty()) {
            throw ErrorCode.BINDING.error(call.name() + " takes no arguments");
        }
    }

    private static TableFunctionBinder withoutArguments(TableFunctionBinder rows) {
        return (call, environment) -> {
            requireNoArguments(call);
            return rows.bind(call, environment);
        };
    }

    private static BoundStatement.Query bind(String sql, TableRef.Function call, Environment environment) {
        return environment
                .context()
                .macros()
                .nested(call.name(), () -> QueryBinder.bind(Trees.movedTo(parse(sql), call.position()), environment));
    }

    private static QueryNode parse(String sql) {
        try {
            if (Parser.parseStatement(sql) instanceof Statement.Select select) {
                return select.query();
            }
        } catch (BasaltException error) {
            // Its position is one in the argument.
            throw error.code().error("in the text of query: " + error.detail(), error);
        }
        throw ErrorCode.BINDING.error("query takes a query, and no other statement");
    }

    private static String tableName(TableRef.Function call, Environment environment) {
        return Name.of(text(call, environment), call.position()).parts().stream()
                .map(Identifiers::quote)
                .collect(Collectors.joining("."));
    }

    private static String text(TableRef.Function call, Environment environment) {
        Value text = call.arguments().size() == 1 && call.namedArguments().isEmpty()
                ? ExpressionBinder.constant(call.arguments().getFirst(), environment, Type.VARCHAR, call.name())
                : null;
        if (text == null || text.isNull()) {
            throw ErrorCode.BINDING.error(call.name() + " takes one string");
        }
        return text.asString();
    }
}
