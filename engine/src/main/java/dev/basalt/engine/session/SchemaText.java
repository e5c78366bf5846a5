package dev.basalt.engine.session;

import dev.basalt.engine.bind.define.DefinitionText;
import dev.basalt.engine.bind.scope.CatalogResolver;
import dev.basalt.engine.connector.CatalogEntry;
import dev.basalt.engine.connector.Namespace;
import dev.basalt.engine.connector.Table;
import dev.basalt.engine.connector.TableDefinition;
import dev.basalt.engine.plan.QualifiedName;
import dev.basalt.engine.plan.SchemaName;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** The statements that would make a session's tables and views again, for the shell to show. */
public final class SchemaText {
    private SchemaText() {}

    /** The CREATE of each wanted table or view, and after a table's those of its indexes. None has a semicolon. */
    public static List<String> of(Session session, Predicate<QualifiedName> wanted) {
        return session.look(binder -> {
            CatalogResolver catalogs = binder.context().catalogs();
            List<String> statements = new ArrayList<>();
            for (SchemaName schema : catalogs.allSchemas()) {
                DefinitionText text = new DefinitionText(schema.schema());
                catalogs.schema(schema).entries(Namespace.RELATION).stream()
                        .filter(entry -> wanted.test(schema.resolve(entry.name())))
                        .forEach(entry -> add(entry, text, statements));
            }
            return statements;
        });
    }

    private static void add(CatalogEntry entry, DefinitionText text, List<String> statements) {
        statements.add(text.create(entry));
        if (entry instanceof Table table) {
            TableDefinition definition = table.definition();
            definition.constraints().stream()
                    .filter(constraint -> constraint.indexName() != null)
                    .forEach(index -> statements.add(text.index(definition, index)));
        }
    }
}
