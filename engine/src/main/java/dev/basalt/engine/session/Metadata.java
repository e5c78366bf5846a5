package dev.basalt.engine.session;

import dev.basalt.engine.bind.expression.FunctionRegistry;
import dev.basalt.engine.bind.scope.CatalogResolver;
import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.bind.scope.SearchPath;
import dev.basalt.engine.bind.system.ListedConstraint;
import dev.basalt.engine.connector.CatalogEntry;
import dev.basalt.engine.connector.Comments;
import dev.basalt.engine.connector.Namespace;
import dev.basalt.engine.connector.Schema;
import dev.basalt.engine.connector.Table;
import dev.basalt.engine.connector.TableColumn;
import dev.basalt.engine.connector.TableDefinition;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.function.Functions;
import dev.basalt.engine.function.declare.Role;
import dev.basalt.engine.plan.QualifiedName;
import dev.basalt.engine.plan.SchemaName;
import dev.basalt.engine.syntax.lex.Identifiers;
import dev.basalt.engine.syntax.print.ExprPrinter;
import dev.basalt.engine.syntax.tree.Constraint;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.Trees;
import dev.basalt.engine.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a session sees of its database, as plain values, for JDBC's metadata and the shell's completion. */
public record Metadata(Session session) {
    /**
     * A table or a view.
     *
     * @param columns those of a table, or of a view of another system. For any view's, ask {@link Metadata#columns}
     * @param indexes those of the primary key and of unique constraints too
     */
    public record Relation(
            QualifiedName name,
            boolean isView,
            List<ColumnInfo> columns,
            List<Index> indexes,
            List<ForeignKey> foreignKeys,
            Comments comments) {
        public Optional<Index> primaryKey() {
            return indexes.stream().filter(Index::primary).findFirst();
        }

        public Optional<String> comment() {
            return comments.own();
        }

        public Optional<String> commentOn(ColumnInfo column) {
            return comments.ofColumn(column.name());
        }

        public boolean isTemporary() {
            return name.schema().equals(SearchPath.TEMP);
        }
    }

    /** {@code defaultValue} is SQL text. */
    public record ColumnInfo(
            String name,
            Type type,
            boolean notNull,
            @Nullable String defaultValue,
            boolean generated,
            boolean autoIncrement) {}

    /** A key is the name of a column, or the text of an expression. */
    public record Index(String name, List<String> keys, boolean unique, boolean primary) {}

    /** The parent is in the same schema. */
    public record ForeignKey(
            String name,
            List<String> columns,
            String parent,
            @Nullable String parentKey,
            List<String> referenced) {}

    /** In order. That of the temporary objects is among them only while there are some. */
    public List<SchemaName> schemas() {
        return session.look(binder -> {
            CatalogResolver catalogs = binder.context().catalogs();
            return catalogs.allSchemas().stream()
                    .filter(schema -> !schema.equals(SearchPath.TEMP)
                            || !catalogs.schema(schema)
                                    .entries(Namespace.RELATION)
                                    .isEmpty())
                    .toList();
        });
    }

    /** In the order of their databases, schemas and names. */
    public List<Relation> relations() {
        return session.look(binder -> {
            CatalogResolver catalogs = binder.context().catalogs();
            return catalogs.allSchemas().stream()
                    .flatMap(name -> {
                        Schema schema = catalogs.schema(name);
                        Map<String, List<ListedConstraint>> constraints = ListedConstraint.byTable(schema);
                        return schema.entries(Namespace.RELATION).stream()
                                .map(entry -> describe(name.resolve(entry.name()), entry, schema, constraints));
                    })
                    .toList();
        });
    }

    /** A view that no longer binds has none. */
    public List<ColumnInfo> columns(Relation relation) {
        QualifiedName name = relation.name();
        return relation.isView() && relation.columns().isEmpty()
                ? columnsOf(SqlStatement.quoted(
                        List.of(name.catalog(), name.schema().schema(), name.name()), "."))
                : relation.columns();
    }

    /** The columns of an item of a FROM clause, which is SQL text; none if it does not bind. */
    public List<ColumnInfo> columnsOf(String item) {
        try {
            return session.describe("FROM " + item, List.of()).stream()
                    .map(field -> new ColumnInfo(field.name(), field.type(), false, null, false, false))
                    .toList();
        } catch (BasaltException ignored) {
            return List.of();
        }
    }

    /** A type as SQL spells it. */
    public static String nameOf(Type type) {
        return type.toString(Identifiers::quoteIfNeeded);
    }

    /** The type that a text names, as in a cast. */
    public Type type(String name) {
        return session.look(binder -> binder.context().typeNamed(name));
    }

    /** The scalar and aggregate functions, built in or added, in order. */
    public List<String> functions() {
        return Stream.concat(Functions.names().stream(), session.database().functions().names().stream())
                .filter(name -> Character.isLetter(name.charAt(0)))
                .distinct()
                .sorted()
                .toList();
    }

    static boolean drawsFromSequence(TableColumn column) {
        Expr value = column.defaultValue();
        return value != null
                && !Trees.find(
                                value,
                                part -> part instanceof Expr.FunctionCall call
                                        && FunctionRegistry.plays(call.name(), Role.ADVANCES_SEQUENCE))
                        .isEmpty();
    }

    private static Relation describe(
            QualifiedName name, CatalogEntry entry, Schema schema, Map<String, List<ListedConstraint>> constraints) {
        if (!(entry instanceof Table table)) {
            return new Relation(name, true, List.of(), List.of(), List.of(), entry.comments());
        }
        TableDefinition definition = table.listedDefinition();
        List<Index> indexes = new ArrayList<>();
        List<ForeignKey> foreignKeys = new ArrayList<>();
        for (ListedConstraint listed : constraints.getOrDefault(Names.key(definition.name()), List.of())) {
            if (listed.constraint() instanceof Constraint.Key key) {
                indexes.add(new Index(listed.name(), listed.columns(), true, key.primary()));
            } else if (listed.constraint() instanceof Constraint.ForeignKey key) {
                String parentKey = ListedConstraint.referencedBy(key, constraints, schema)
                        .map(ListedConstraint::name)
                        .orElse(null);
                foreignKeys.add(
                        new ForeignKey(listed.name(), key.columns(), key.table().last(), parentKey, key.referenced()));
            }
        }
        for (Constraint constraint : definition.constraints()) {
            if (constraint instanceof Constraint.Key key && key.index() != null) {
                indexes.add(new Index(key.index(), key.columns(), true, false));
            } else if (constraint instanceof Constraint.Index index) {
                indexes.add(new Index(
                        index.name(),
                        index.keys().stream().map(ExprPrinter::columnName).toList(),
                        false,
                        false));
            }
        }
        return new Relation(
                name,
                table.isForeignView(),
                definition.columns().stream()
                        .map(column -> new ColumnInfo(
                                column.name(),
                                column.type(),
                                column.notNull(),
                                column.defaultValue() == null ? null : ExprPrinter.print(column.defaultValue()),
                                column.generated() != null,
                                drawsFromSequence(column)))
                        .toList(),
                indexes,
                foreignKeys,
                entry.comments());
    }
}
