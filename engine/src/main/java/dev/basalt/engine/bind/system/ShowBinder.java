package dev.basalt.engine.bind.system;

import dev.basalt.engine.bind.BindContext;
import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.query.QueryBinder;
import dev.basalt.engine.bind.scope.CatalogResolver;
import dev.basalt.engine.bind.scope.Environment;
import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.bind.scope.SearchPath;
import dev.basalt.engine.connector.CatalogEntry;
import dev.basalt.engine.connector.Namespace;
import dev.basalt.engine.plan.SchemaName;
import dev.basalt.engine.syntax.parse.Parser;
import dev.basalt.engine.syntax.tree.QueryNode;
import dev.basalt.engine.syntax.tree.Statement;
import dev.basalt.engine.syntax.tree.Trees;
import dev.basalt.engine.transaction.AttachedCatalogs;
import dev.basalt.engine.vector.Value;
import java.util.List;
import java.util.Map;

/** Answers SHOW. */
public final class ShowBinder {
    private static final String ALL_TABLES = """
            SELECT table_catalog AS "database", table_schema AS "schema", table_name AS "name",
                list(column_name ORDER BY ordinal_position ASC) AS column_names,
                list(data_type ORDER BY ordinal_position ASC) AS column_types, table_catalog = 'temp' AS "temporary"
            FROM information_schema.columns GROUP BY 1, 2, 3 ORDER BY 1 ASC, 2 ASC, 3 ASC""";

    private ShowBinder() {}

    public static BoundStatement.Query bind(QueryNode.Show show, BindContext context) {
        CatalogResolver catalogs = context.catalogs();
        return switch (show.listing()) {
            case TABLES -> InformationSchema.table("name", tables(show, catalogs), context);
            case ALL_TABLES ->
                QueryBinder.bind(
                        Trees.movedTo(((Statement.Select) Parser.parseStatement(ALL_TABLES)).query(), show.position()),
                        Environment.of(context));
            case DATABASES ->
                InformationSchema.table(
                        "database_name",
                        catalogs.snapshot().catalogNames().stream()
                                .filter(name -> !name.equals(AttachedCatalogs.TEMP))
                                .map(name -> Map.of("database_name", Value.of(name)))
                                .toList(),
                        context);
            case SCHEMAS ->
                InformationSchema.table(
                        "database_name schema_name current:BOOLEAN",
                        catalogs.allSchemas().stream()
                                .filter(schema -> !schema.equals(SearchPath.TEMP))
                                .map(schema -> Map.of(
                                        "database_name",
                                        Value.of(schema.catalog()),
                                        "schema_name",
                                        Value.of(schema.schema()),
                                        "current",
                                        Value.of(schema.equals(catalogs.path().current()))))
                                .toList(),
                        context);
        };
    }

    /** A database's name stands for all of its schemas. */
    private static List<SchemaName> schemas(QueryNode.Show show, CatalogResolver catalogs) {
        List<String> name = show.schema();
        if (name.isEmpty()) {
            return catalogs.schemas(name);
        }
        SchemaName found = catalogs.requireSchema(name, show.position());
        return name.size() == 1 && Names.same(name.getFirst(), found.catalog())
                ? catalogs.allSchemas().stream()
                        .filter(schema -> schema.catalog().equals(found.catalog()))
                        .toList()
                : List.of(found);
    }

    private static List<Map<String, Value>> tables(QueryNode.Show show, CatalogResolver catalogs) {
        return schemas(show, catalogs).stream()
                .flatMap(schema -> catalogs.schema(schema).entries(Namespace.RELATION).stream())
                .map(CatalogEntry::name)
                .distinct()
                .sorted(String.CASE_INSENSITIVE_ORDER)
                .map(name -> Map.of("name", Value.of(name)))
                .toList();
    }
}
