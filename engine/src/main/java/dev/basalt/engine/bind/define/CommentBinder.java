package dev.basalt.engine.bind.define;

import dev.basalt.engine.bind.BindContext;
import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.from.FromBinder;
import dev.basalt.engine.bind.scope.CatalogResolver;
import dev.basalt.engine.bind.scope.Found;
import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.connector.CatalogEntry;
import dev.basalt.engine.connector.Comments;
import dev.basalt.engine.connector.ExternalTable;
import dev.basalt.engine.connector.Macro;
import dev.basalt.engine.connector.NamedType;
import dev.basalt.engine.connector.Namespace;
import dev.basalt.engine.connector.Sequence;
import dev.basalt.engine.connector.Table;
import dev.basalt.engine.connector.TableDefinition;
import dev.basalt.engine.connector.View;
import dev.basalt.engine.plan.SchemaName;
import dev.basalt.engine.syntax.tree.Name;
import dev.basalt.engine.syntax.tree.Statement;
import java.util.List;

/** Binds COMMENT ON, as a new version of the entry that has the comment. That of an index is its table. */
public final class CommentBinder {
    private CommentBinder() {}

    public static BoundStatement bind(Statement.Comment comment, BindContext context) {
        CatalogResolver catalogs = context.catalogs();
        Name name = comment.name();
        if (comment.kind() == Statement.ObjectKind.INDEX) {
            Found<Table> owner = IndexNames.find(name, catalogs).orElseThrow(() -> IndexNames.missing(name));
            return change(
                    owner.schema(), owner.entry(), owner.entry().comments().withIndex(name.last(), comment.text()));
        }
        // As in DuckDB, TABLE and VIEW each stand for both.
        Found<CatalogEntry> found = catalogs.find(Namespace.of(comment.kind()), name)
                .orElseThrow(() -> catalogs.missing(comment.kind(), name, List.of()));
        CatalogEntry entry = found.entry();
        String column = comment.column();
        if (column == null) {
            return change(found.schema(), entry, entry.comments().withOwn(comment.text()));
        }
        TableDefinition columns = entry instanceof Table table
                ? table.definition()
                : TableDefinition.of(
                        entry.name(),
                        FromBinder.view((View) entry, found.schema(), context).fields());
        if (Names.indexOf(columns.names(), column) < 0) {
            throw columns.missing(column);
        }
        return change(found.schema(), entry, entry.comments().withColumn(column, comment.text()));
    }

    private static BoundStatement change(SchemaName schema, CatalogEntry entry, Comments comments) {
        return BoundStatement.Write.of(List.of(
                switch (entry) {
                    case ExternalTable table ->
                        CreateBinder.put(
                                schema, new ExternalTable(table.definition().withComments(comments), table.rows()));
                    case Table table ->
                        DefinitionBinder.redefine(schema, table.definition().withComments(comments));
                    case View view ->
                        CreateBinder.put(schema, new View(view.name(), view.columns(), view.query(), comments));
                    case Macro macro -> CreateBinder.put(schema, new Macro(macro.name(), macro.overloads(), comments));
                    case NamedType type -> CreateBinder.put(schema, new NamedType(type.name(), type.type(), comments));
                    case Sequence sequence -> CreateBinder.put(schema, sequence.withComments(comments));
                }));
    }
}
