package dev.basalt.engine.bind.define;

import dev.basalt.engine.bind.BindContext;
import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.scope.CatalogResolver;
import dev.basalt.engine.bind.scope.Environment;
import dev.basalt.engine.bind.scope.Found;
import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.connector.Catalog;
import dev.basalt.engine.connector.CatalogEntry;
import dev.basalt.engine.connector.Namespace;
import dev.basalt.engine.connector.Sequence;
import dev.basalt.engine.connector.Table;
import dev.basalt.engine.connector.TableColumn;
import dev.basalt.engine.connector.TableDefinition;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.SchemaName;
import dev.basalt.engine.plan.TableKey;
import dev.basalt.engine.syntax.tree.Constraint;
import dev.basalt.engine.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Binds DROP. */
public final class DropBinder {
    private DropBinder() {}

    public static BoundStatement entry(Statement.Drop drop, Environment environment) {
        CatalogResolver catalogs = environment.context().catalogs();
        if (drop.kind() == Statement.ObjectKind.INDEX) {
            return AlterBinder.dropIndex(drop, environment);
        }
        if (drop.ifExists()
                && catalogs.find(Namespace.of(drop.kind()), drop.name()).isEmpty()) {
            return new BoundStatement.Idle();
        }
        Found<CatalogEntry> found = catalogs.require(drop.kind(), drop.name());
        List<BoundStatement.Definition> definitions = new ArrayList<>();
        try {
            if (found.entry() instanceof Table table && drop.cascade()) {
                definitions.addAll(withoutKeysTo(table.name(), found.schema(), catalogs));
            } else if (found.entry() instanceof Table table) {
                DefinitionBinder.requireUnreferenced(table.name(), catalogs.schema(found.schema()));
            } else if (found.entry() instanceof Sequence sequence && !drop.cascade()) {
                requireUndrawn(sequence, catalogs);
            }
        } catch (BasaltException error) {
            throw error.at(drop.name().position());
        }
        definitions.add(drop(found.schema(), found.entry()));
        return BoundStatement.Write.of(definitions);
    }

    public static BoundStatement schema(Statement.DropSchema drop, BindContext context) {
        SchemaName written = CreateBinder.schemaNamed(drop.name(), context);
        List<String> parts = List.of(written.catalog(), written.schema());
        if (drop.ifExists() && context.catalogs().schemas(parts).isEmpty()) {
            return new BoundStatement.Idle();
        }
        SchemaName schema = context.catalogs().schemas(parts).stream()
                .findFirst()
                .orElseThrow(() -> ErrorCode.NAME.error("schema \"" + drop.name() + "\" does not exist"));
        if (schema.schema().equals(Catalog.MAIN_SCHEMA)) {
            throw ErrorCode.BINDING.error("schema \"" + schema.schema() + "\" cannot be dropped");
        }
        List<BoundStatement.Definition> definitions = new ArrayList<>();
        for (Namespace namespace : Namespace.values()) {
            context.catalogs().schema(schema).entries(namespace).forEach(entry -> definitions.add(drop(schema, entry)));
        }
        if (!definitions.isEmpty() && !drop.cascade()) {
            throw ErrorCode.CONSTRAINT.error(
                    "schema \"" + schema.schema() + "\" is not empty; CASCADE drops all that it holds too");
        }
        definitions.add(
                new BoundStatement.Definition(schema.resolve(""), catalog -> catalog.dropSchema(schema.schema())));
        return BoundStatement.Write.of(definitions);
    }

    static BoundStatement.Definition drop(SchemaName schema, CatalogEntry entry) {
        Namespace namespace = entry.namespace();
        String name = entry.name();
        return new BoundStatement.Definition(
                schema.resolve(name), catalog -> catalog.drop(schema.schema(), namespace, name));
    }

    /** Takes from the other tables their foreign keys to this one. Nothing else frees tables that refer to each other. */
    private static List<BoundStatement.Definition> withoutKeysTo(
            String parent, SchemaName schema, CatalogResolver catalogs) {
        List<BoundStatement.Definition> changes = new ArrayList<>();
        for (Table table : catalogs.schema(schema).dependentTables()) {
            TableDefinition child = table.definition();
            if (Names.indexOf(child.parents(), parent) >= 0) {
                List<Constraint> kept = child.constraints().stream()
                        .filter(constraint -> !(constraint instanceof Constraint.ForeignKey key
                                && Names.same(key.table().last(), parent)))
                        .toList();
                Map<Constraint, TableKey> keys = new LinkedHashMap<>(child.keys());
                keys.keySet().retainAll(kept);
                changes.add(DefinitionBinder.redefine(
                        schema, new TableDefinition(child.name(), child.columns(), kept, keys, child.comments())));
            }
        }
        return changes;
    }

    /** Fails if the default of a column draws from this sequence. */
    private static void requireUndrawn(Sequence sequence, CatalogResolver catalogs) {
        for (SchemaName schema : catalogs.allSchemas()) {
            for (Table table : catalogs.schema(schema).dependentTables()) {
                for (TableColumn column : table.definition().columns()) {
                    if (DefinitionBinder.sequencesOf(column, schema, catalogs).stream()
                            .anyMatch(found -> found.entry() == sequence)) {
                        throw ErrorCode.CONSTRAINT.error(
                                "the default of column \"%s\" of table \"%s\" draws from sequence \"%s\""
                                        .formatted(column.name(), table.name(), sequence.name()));
                    }
                }
            }
        }
    }
}
