package dev.basalt.engine.bind.define;

import dev.basalt.engine.bind.expression.Collations;
import dev.basalt.engine.bind.expression.TypeNames;
import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.connector.Catalog;
import dev.basalt.engine.connector.CatalogEntry;
import dev.basalt.engine.connector.Comments;
import dev.basalt.engine.connector.Macro;
import dev.basalt.engine.connector.NamedType;
import dev.basalt.engine.connector.Sequence;
import dev.basalt.engine.connector.Table;
import dev.basalt.engine.connector.TableColumn;
import dev.basalt.engine.connector.TableDefinition;
import dev.basalt.engine.connector.View;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.syntax.lex.Identifiers;
import dev.basalt.engine.syntax.print.SqlText;
import dev.basalt.engine.syntax.tree.Constraint;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.Statement;
import dev.basalt.engine.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The statements that make a schema's entries again, without semicolons. They name no database, and no schema if it is {@code main}.
 * DuckDB reads them too.
 */
public final class DefinitionText {
    private final String schema;

    public DefinitionText(String schema) {
        this.schema = schema;
    }

    public String schema() {
        return "CREATE SCHEMA " + SqlText.name(schema);
    }

    /** The CREATE of an entry. That of a table lacks its {@link #index indexes}, and that of a sequence starts at its next number. */
    public String create(CatalogEntry entry) {
        return switch (entry) {
            case Table table -> table(table.definition(), List.of());
            case View view ->
                "CREATE VIEW " + name(view.name()) + (view.columns().isEmpty() ? "" : " " + names(view.columns()))
                        + " AS " + SqlText.of(view.query());
            case Macro macro ->
                "CREATE MACRO " + name(macro.name()) + list(macro.overloads(), DefinitionText::overload);
            case NamedType type -> "CREATE TYPE " + name(type.name()) + " AS " + type(type.type(), type.name());
            case Sequence sequence -> sequence(sequence).getFirst();
        };
    }

    /** A table without some of its foreign keys, which can be {@linkplain #addition added} later. */
    public String table(TableDefinition table, List<Constraint.ForeignKey> leftOut) {
        List<String> parts = new ArrayList<>();
        table.columns().forEach(column -> parts.add(column(column, table)));
        for (Constraint constraint : table.constraints()) {
            if (constraint.indexName() == null
                    && !(constraint instanceof Constraint.ForeignKey key && leftOut.contains(key))) {
                parts.add(constraint(constraint));
            }
        }
        return "CREATE TABLE " + name(table.name()) + "(" + String.join(", ", parts) + ")";
    }

    public String addition(TableDefinition table, Constraint.ForeignKey key) {
        return "ALTER TABLE " + name(table.name()) + " ADD " + constraint(key);
    }

    /** The constraint has an {@linkplain Constraint#indexName index's name}. */
    public String index(TableDefinition table, Constraint index) {
        String target = SqlText.name(Objects.requireNonNull(index.indexName())) + " ON " + name(table.name());
        return index instanceof Constraint.Key key
                ? "CREATE UNIQUE INDEX " + target + names(key.columns())
                : "CREATE INDEX " + target + "("
                        + list(
                                ((Constraint.Index) index).keys(),
                                key -> key instanceof Expr.ColumnRef column
                                                && column.parts().size() == 1
                                        ? SqlText.of(key)
                                        : enclosed(key))
                        + ")";
    }

    /** The CREATE. No START can say that a sequence has ended, so one that has starts at its last number, and a second statement draws that. */
    public List<String> sequence(Sequence sequence) {
        Sequence ahead = sequence.copy();
        boolean ended = false;
        try {
            ahead.next();
        } catch (BasaltException noMore) {
            ended = true;
        }
        String create = "CREATE SEQUENCE " + name(sequence.name()) + " INCREMENT BY " + sequence.step() + " MINVALUE "
                + sequence.least() + " MAXVALUE " + sequence.greatest() + " START " + ahead.current()
                + (sequence.cycles() ? " CYCLE" : " NO CYCLE");
        return ended
                ? List.of(
                        create,
                        "SET VARIABLE last_of_sequence = nextval(" + Identifiers.quoteString(name(sequence.name()))
                                + ")")
                : List.of(create);
    }

    /** The COMMENT ON of an entry, and those of its columns and indexes. */
    public List<String> comments(CatalogEntry entry) {
        Comments comments = entry.comments();
        String name = name(entry.name());
        List<String> statements = new ArrayList<>();
        String kind = entry instanceof Macro macro && macro.isTable()
                ? "MACRO TABLE"
                : entry.kind().name();
        comments.own().ifPresent(text -> statements.add(comment(kind, name, text)));
        new TreeMap<>(comments.columns())
                .forEach((column, text) ->
                        statements.add(comment("COLUMN", name + "." + SqlText.name(spelled(column, entry)), text)));
        if (entry instanceof Table table) {
            for (Constraint constraint : table.definition().constraints()) {
                String index = constraint.indexName();
                if (index != null) {
                    comments.ofIndex(index).ifPresent(text -> statements.add(comment("INDEX", name(index), text)));
                }
            }
        }
        return statements;
    }

    /** An entry's name, after that of its schema. */
    public String name(String entry) {
        return (Names.same(schema, Catalog.MAIN_SCHEMA) ? "" : SqlText.name(schema) + ".") + SqlText.name(entry);
    }

    /** Comments know a column by its name in lower case, which DuckDB matches only for the letters of ASCII. */
    private static String spelled(String column, CatalogEntry entry) {
        Stream<String> names = switch (entry) {
            case Table table -> table.definition().names().stream();
            case View view -> view.columns().stream();
            default -> Stream.empty();
        };
        return names.filter(name -> name.toLowerCase(Locale.ROOT).equals(column))
                .findFirst()
                .orElse(column);
    }

    private static String comment(String kind, String name, String text) {
        return "COMMENT ON " + kind + " " + name + " IS " + Identifiers.quoteString(text);
    }

    private static String column(TableColumn column, TableDefinition table) {
        if (column.name().isEmpty()) {
            throw ErrorCode.UNSUPPORTED.error(
                    "no CREATE TABLE can make the column without a name in table \"" + table.name() + "\"");
        }
        return SqlText.name(column.name()) + " " + type(column.type(), table.name() + "." + column.name())
                + (column.generated() == null ? "" : " GENERATED ALWAYS AS " + enclosed(column.generated()))
                + Collations.nameOf(column.type())
                        .map(name -> " COLLATE " + name)
                        .orElse("")
                + (column.defaultValue() == null ? "" : " DEFAULT " + enclosed(column.defaultValue()))
                + (column.notNull() ? " NOT NULL" : "");
    }

    private static String type(Type type, String owner) {
        if (type.isNested() && Collations.hasCollatedText(type)) {
            throw ErrorCode.UNSUPPORTED.error(
                    "no type can be written for \"" + owner + "\", which has a collation inside a list or struct");
        }
        return SqlText.of(TypeNames.syntaxOf(type));
    }

    private String constraint(Constraint constraint) {
        return switch (constraint) {
            case Constraint.Key key -> (key.primary() ? "PRIMARY KEY " : "UNIQUE ") + names(key.columns());
            case Constraint.Check check -> "CHECK " + enclosed(check.condition());
            case Constraint.ForeignKey key ->
                "FOREIGN KEY " + names(key.columns()) + " REFERENCES "
                        + name(key.table().last()) + names(key.referenced());
            case Constraint.Index index -> throw new IllegalArgumentException("an index is no part of CREATE TABLE");
        };
    }

    private static String overload(Statement.MacroOverload overload) {
        String parameters = list(
                overload.parameters(),
                parameter -> SqlText.name(parameter.name())
                        + (parameter.type() == null ? "" : " " + SqlText.of(parameter.type()))
                        + (parameter.defaultValue() == null ? "" : " := " + SqlText.of(parameter.defaultValue())));
        return "(" + parameters + ") AS "
                + (overload.table() ? "TABLE " + SqlText.of(overload.body()) : enclosed(overload.body()));
    }

    private static String enclosed(Expr expr) {
        return "(" + SqlText.of(expr) + ")";
    }

    private static String names(List<String> names) {
        return "(" + list(names, SqlText::name) + ")";
    }

    private static <T> String list(List<T> items, Function<T, String> text) {
        return items.stream().map(text).collect(Collectors.joining(", "));
    }
}
