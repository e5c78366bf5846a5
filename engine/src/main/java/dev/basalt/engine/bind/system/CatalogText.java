package dev.basalt.engine.bind.system;

import dev.basalt.engine.bind.expression.Collations;
import dev.basalt.engine.bind.expression.TypeNames;
import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.bind.scope.SearchPath;
import dev.basalt.engine.connector.Catalog;
import dev.basalt.engine.connector.Sequence;
import dev.basalt.engine.connector.TableColumn;
import dev.basalt.engine.connector.TableDefinition;
import dev.basalt.engine.connector.View;
import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.plan.SchemaName;
import dev.basalt.engine.syntax.lex.Identifiers;
import dev.basalt.engine.syntax.parse.Parser;
import dev.basalt.engine.syntax.print.ExprPrinter;
import dev.basalt.engine.syntax.print.QueryPrinter;
import dev.basalt.engine.syntax.print.SqlText;
import dev.basalt.engine.syntax.tree.Constraint;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.QueryNode;
import dev.basalt.engine.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Definitions as the catalog shows them: spelt as DuckDB spells them, with quotes only around the names that need them. */
final class CatalogText {
    private CatalogText() {}

    static String table(SchemaName schema, TableDefinition table) {
        List<String> parts = new ArrayList<>();
        List<Constraint> rest = new ArrayList<>(table.constraints().stream()
                .filter(each -> each.indexName() == null)
                .toList());
        for (TableColumn column : table.columns()) {
            List<Constraint.Key> own = rest.stream()
                    .filter(Constraint.Key.class::isInstance)
                    .map(Constraint.Key.class::cast)
                    .filter(key -> key.columns().size() == 1
                            && Names.same(key.columns().getFirst(), column.name()))
                    .toList();
            rest.removeAll(own);
            boolean primary = table.primaryKey()
                    .filter(key -> Names.indexOf(key.columns(), column.name()) >= 0)
                    .isPresent();
            parts.add(column(column)
                    + (column.notNull() && !primary ? " NOT NULL" : "")
                    + own.stream()
                            .map(key -> key.primary() ? " PRIMARY KEY" : " UNIQUE")
                            .collect(Collectors.joining()));
        }
        rest.forEach(constraint -> parts.add(constraint(schema, constraint)));
        return create("TABLE", schema, table.name()) + "(" + String.join(", ", parts) + ");";
    }

    static String view(SchemaName schema, View view) {
        return create("VIEW", schema, view.name()) + (view.columns().isEmpty() ? "" : " " + names(view.columns()))
                + " AS " + query(view.query()) + ";";
    }

    /** It starts at its next number, or at its last if it has ended. */
    static String sequence(SchemaName schema, Sequence sequence) {
        Sequence ahead = sequence.copy();
        long start;
        try {
            start = ahead.next();
        } catch (BasaltException ended) {
            start = ahead.current();
        }
        return create("SEQUENCE", schema, sequence.name()) + " INCREMENT BY " + sequence.step() + " MINVALUE "
                + sequence.least() + " MAXVALUE " + sequence.greatest() + " START " + start
                + (sequence.cycles() ? " CYCLE;" : " NO CYCLE;");
    }

    static String index(SchemaName schema, String table, String name, Constraint index) {
        return (index instanceof Constraint.Key ? "CREATE UNIQUE INDEX " : "CREATE INDEX ")
                + Identifiers.quoteIfNeeded(name) + " ON " + name(schema, table) + "(" + String.join(", ", keys(index))
                + ");";
    }

    /** What an index is made of. */
    static List<String> keys(Constraint index) {
        return index instanceof Constraint.Key key
                ? key.columns().stream().map(Identifiers::quoteIfNeeded).toList()
                : ((Constraint.Index) index)
                        .keys().stream()
                                .map(key ->
                                        key instanceof Expr.ColumnRef ? expression(key) : "(" + expression(key) + ")")
                                .toList();
    }

    static String constraint(SchemaName schema, Constraint constraint) {
        return switch (constraint) {
            case Constraint.Key key -> (key.primary() ? "PRIMARY KEY" : "UNIQUE") + names(key.columns());
            case Constraint.Check check -> "CHECK(" + expression(check.condition()) + ")";
            case Constraint.ForeignKey key ->
                "FOREIGN KEY " + names(key.columns()) + " REFERENCES "
                        + name(schema, key.table().last()) + names(key.referenced());
            case Constraint.Index index -> throw new IllegalArgumentException("an index is no part of CREATE TABLE");
        };
    }

    static String body(Statement.MacroOverload macro) {
        return macro.table() ? query(((Expr.ScalarSubquery) macro.body()).query()) : expression(macro.body());
    }

    static String expression(Expr expr) {
        return readable(ExprPrinter.print(expr), Parser::parseExpression, () -> SqlText.of(expr));
    }

    private static String query(QueryNode query) {
        return readable(QueryPrinter.print(query), Parser::parseQuery, () -> SqlText.of(query));
    }

    /** DuckDB's spelling of some constructs does not parse, and its parentheses can nest too deeply. Those get the exact text. */
    private static String readable(String text, Consumer<String> parse, Supplier<String> exact) {
        try {
            parse.accept(text);
            return text;
        } catch (BasaltException unreadable) {
            TaskContext.checkpoint();
            return exact.get();
        }
    }

    private static String column(TableColumn column) {
        return Identifiers.quoteIfNeeded(column.name()) + " " + TypeNames.nameOf(column.type())
                + (column.generated() == null ? "" : " GENERATED ALWAYS AS(" + expression(column.generated()) + ")")
                + Collations.nameOf(column.type())
                        .map(name -> " COLLATE " + name)
                        .orElse("")
                + (column.defaultValue() == null ? "" : " DEFAULT(" + expression(column.defaultValue()) + ")");
    }

    private static String create(String kind, SchemaName schema, String entry) {
        return "CREATE " + (schema.equals(SearchPath.TEMP) ? "TEMP " : "") + kind + " " + name(schema, entry);
    }

    private static String name(SchemaName schema, String entry) {
        return (Names.same(schema.schema(), Catalog.MAIN_SCHEMA)
                        ? ""
                        : Identifiers.quoteIfNeeded(schema.schema()) + ".")
                + Identifiers.quoteIfNeeded(entry);
    }

    private static String names(List<String> names) {
        return names.stream().map(Identifiers::quoteIfNeeded).collect(Collectors.joining(", ", "(", ")"));
    }
}
