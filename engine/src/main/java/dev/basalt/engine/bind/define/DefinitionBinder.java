package dev.basalt.engine.bind.define;

import dev.basalt.engine.bind.BindContext;
import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.Unsupported;
import dev.basalt.engine.bind.change.ConstraintChecks;
import dev.basalt.engine.bind.change.InsertBinder;
import dev.basalt.engine.bind.expression.Collations;
import dev.basalt.engine.bind.expression.ExpressionBinder;
import dev.basalt.engine.bind.expression.Operand;
import dev.basalt.engine.bind.expression.TypeNames;
import dev.basalt.engine.bind.query.QueryBinder;
import dev.basalt.engine.bind.scope.Environment;
import dev.basalt.engine.bind.scope.NameIndex;
import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.bind.scope.ProjectionBuilder;
import dev.basalt.engine.bind.scope.Scope;
import dev.basalt.engine.bind.scope.SelectContext;
import dev.basalt.engine.catalog.Catalog;
import dev.basalt.engine.catalog.MemoryTable;
import dev.basalt.engine.catalog.Namespace;
import dev.basalt.engine.catalog.Sequence;
import dev.basalt.engine.catalog.TableColumn;
import dev.basalt.engine.catalog.TableDefinition;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.syntax.tree.Constraint;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.Name;
import dev.basalt.engine.syntax.tree.QueryNode;
import dev.basalt.engine.syntax.tree.Statement;
import dev.basalt.engine.syntax.tree.Trees;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Binds the definitions of tables, types and sequences. */
public final class DefinitionBinder {
    private DefinitionBinder() {}

    public static TableDefinition table(Statement.CreateTable create, BindContext context) {
        List<TableColumn> columns = new ArrayList<>();
        NameIndex<Statement.ColumnDefinition> byName =
                new NameIndex<>(create.columns(), Statement.ColumnDefinition::name);
        for (Statement.ColumnDefinition written : create.columns()) {
            if (byName.indexOf(written.name()) < columns.size()) {
                throw definedTwice(written.name(), written.position());
            }
            columns.add(column(written, context));
        }
        return checked(
                new TableDefinition(create.name().last(), columns, create.constraints()),
                context.schemaFor(create.name()),
                context);
    }

    /** A generated column without a type has that of NULL, until its table is {@link #checked}. */
    static TableColumn column(Statement.ColumnDefinition written, BindContext context) {
        Type type = written.type() == null ? Type.NULL : TypeNames.resolve(written.type(), context.catalog());
        return new TableColumn(
                written.name(),
                written.collation() == null ? type : Collations.collated(type, written.collation()),
                written.notNull(),
                written.defaultValue(),
                written.generated());
    }

    static void requireNew(String name, List<TableColumn> columns, int position) {
        if (columns.stream().anyMatch(column -> Names.same(column.name(), name))) {
            throw definedTwice(name, position);
        }
    }

    private static BasaltException definedTwice(String name, int position) {
        return ErrorCode.NAME.error("column \"" + name + "\" is defined twice", position);
    }

    /** The definition with what it leaves unsaid filled in. Fails if any part of it does not bind. */
    static TableDefinition checked(TableDefinition table, Namespace schema, BindContext context) {
        if (table.constraints(Constraint.Key.class).stream()
                        .filter(Constraint.Key::primary)
                        .count()
                > 1) {
            throw ErrorCode.BINDING.error("table \"" + table.name() + "\" cannot have two primary keys");
        }
        List<Integer> primary =
                table.indexesOf(table.primaryKey().map(Constraint.Key::columns).orElse(List.of()));
        List<Scope.Entry> row = new ArrayList<>();
        table.columns().stream()
                .filter(column -> column.generated() == null)
                .forEach(column -> row.add(entry(table, column, context)));
        Scope scope = new Scope(row).inSchema(schema.name());
        // The generated columns that the scope lacks. It is made anew only for an expression that names one.
        Set<String> lacking = new HashSet<>();
        List<TableColumn> columns = new ArrayList<>();
        for (TableColumn written : table.columns()) {
            TableColumn column = written.withNotNull(written.notNull() || primary.contains(columns.size()));
            if (written.generated() != null) {
                if (namesAny(written.generated(), lacking)) {
                    scope = new Scope(row).inSchema(schema.name());
                    lacking.clear();
                }
                Expression value = ConstraintChecks.ofRow(written.generated(), scope, context, "a generated column");
                column = new TableColumn(
                        column.name(),
                        column.type().equals(Type.NULL) ? value.type() : column.type(),
                        column.notNull(),
                        null,
                        written.generated());
                row.add(entry(table, column, context));
                lacking.add(Names.key(column.name()));
                lacking.add(Names.key(table.name()));
            }
            // Without parameters, since the default outlives this statement.
            SelectContext block = new SelectContext(Environment.of(context.withoutParameters()), Scope.EMPTY);
            if (written.defaultValue() != null && block.deferred().hasSubquery(InsertBinder.defaultOf(column, block))) {
                throw ErrorCode.BINDING.error(
                        "a DEFAULT cannot hold a subquery",
                        written.defaultValue().position());
            }
            columns.add(column);
        }
        Scope whole = new Scope(row).inSchema(schema.name());
        List<Constraint> constraints = new ArrayList<>();
        for (Constraint constraint : table.constraints()) {
            if (constraint instanceof Constraint.Check(Expr condition)) {
                Operand.convert(ConstraintChecks.ofRow(condition, whole, context, "CHECK"), Type.BOOLEAN);
            }
            if (constraint instanceof Constraint.Index index) {
                index.keys().forEach(key -> ConstraintChecks.ofRow(key, whole, context, "an index"));
            }
            if (constraint instanceof Constraint.Key key) {
                table.indexesOf(key.columns());
            }
            constraints.add(
                    constraint instanceof Constraint.ForeignKey key
                            ? resolved(key, table, schema, context)
                            : constraint);
        }
        return new TableDefinition(table.name(), List.copyOf(columns), List.copyOf(constraints));
    }

    /** Whether an expression may read one of these names. A position or a function's receiver may stand for any. */
    private static boolean namesAny(Expr expr, Set<String> names) {
        return !names.isEmpty()
                && !Trees.find(expr, part -> switch (part) {
                            case Expr.ColumnRef name ->
                                name.parts().stream().map(Names::key).anyMatch(names::contains);
                            case Expr.FunctionCall call -> !call.qualifier().isEmpty();
                            case Expr.PositionalRef position -> true;
                            default -> false;
                        })
                        .isEmpty();
    }

    /** Fails if another table's foreign key refers to this one. */
    public static void requireUnreferenced(String name, Namespace schema) {
        for (MemoryTable other : schema.tables()) {
            if (!Names.same(other.name(), name) && ConstraintChecks.refersTo(other.definition(), name)) {
                throw ErrorCode.CONSTRAINT.error(
                        "a FOREIGN KEY of table \"%s\" refers to table \"%s\"".formatted(other.name(), name));
            }
        }
    }

    /** Fails if the default of a column draws from this sequence. */
    public static void requireUndrawn(String sequence, Catalog catalog) {
        for (Namespace schema : catalog.schemas()) {
            for (MemoryTable table : schema.tables()) {
                for (TableColumn column : table.columns()) {
                    if (column.defaultValue() != null
                            && !Trees.find(column.defaultValue(), part -> drawsFrom(part, sequence))
                                    .isEmpty()) {
                        throw ErrorCode.CONSTRAINT.error(
                                "the default of column \"%s\" of table \"%s\" draws from sequence \"%s\""
                                        .formatted(column.name(), table.name(), sequence));
                    }
                }
            }
        }
    }

    private static boolean drawsFrom(Expr expr, String sequence) {
        return expr instanceof Expr.FunctionCall call
                && call.name().equals("nextval")
                && call.arguments().stream()
                        .anyMatch(argument -> argument instanceof Expr.StringLiteral name
                                && Names.same(
                                        Name.of(name.value(), name.position()).last(), sequence));
    }

    public static BoundStatement type(Statement.CreateType create, Environment environment) {
        String name = Names.unqualified(create.name());
        if (TypeNames.isBuiltIn(name)) {
            throw ErrorCode.NAME.error(
                    "type \"" + name + "\" is built in", create.name().position());
        }
        Catalog catalog = environment.context().catalog();
        Type type = create.type() != null
                ? TypeNames.resolve(create.type(), catalog)
                : labels(Objects.requireNonNull(create.labels()), environment);
        return new BoundStatement.Register<>(catalog.types(), name, type, create.onConflict());
    }

    public static BoundStatement sequence(Statement.CreateSequence create, Environment environment) {
        Map<String, Long> options = new HashMap<>();
        create.options().forEach((option, written) -> {
            Value value = ExpressionBinder.constant(written, environment, Type.BIGINT, option);
            if (value.isNull()) {
                throw ErrorCode.BINDING.error(option + " cannot be NULL", written.position());
            }
            options.put(option, value.bits());
        });
        long step = options.getOrDefault("INCREMENT", 1L);
        long least = options.getOrDefault("MINVALUE", step > 0 ? 1 : Long.MIN_VALUE);
        long greatest = options.getOrDefault("MAXVALUE", step > 0 ? Long.MAX_VALUE : -1);
        String name = Names.unqualified(create.name());
        Sequence sequence = new Sequence(
                name,
                options.getOrDefault("START", step > 0 ? least : greatest),
                step,
                least,
                greatest,
                create.cycles());
        return new BoundStatement.Register<>(
                environment.context().catalog().sequences(), name, sequence, create.onConflict());
    }

    private static Type labels(QueryNode query, Environment environment) {
        BoundStatement.Query rows = QueryBinder.bind(query, environment);
        if (rows.columns().size() != 1) {
            throw ErrorCode.BINDING.error("the labels of an ENUM are one column", query.position());
        }
        return Type.enumOf(
                environment
                        .context()
                        .host()
                        .rows(ProjectionBuilder.retyped(rows, type -> Type.VARCHAR, environment.ids()))
                        .stream()
                        .map(List::getFirst)
                        .filter(label -> !label.isNull())
                        .map(Value::asString)
                        .distinct()
                        .toList());
    }

    private static Constraint resolved(
            Constraint.ForeignKey key, TableDefinition table, Namespace schema, BindContext context) {
        if (!key.table().qualifier().isEmpty()
                && !context.schemaFor(key.table()).equals(schema)) {
            throw Unsupported.of("a FOREIGN KEY to another schema", key.table().position());
        }
        Name sibling =
                new Name(List.of(schema.name(), key.table().last()), key.table().position());
        TableDefinition parent = Names.same(sibling.last(), table.name())
                ? table
                : InsertBinder.table(sibling, context).definition();
        List<String> referenced = key.referenced().isEmpty()
                ? parent.primaryKey().map(Constraint.Key::columns).orElse(List.of())
                : key.referenced();
        Set<Integer> indexes = Set.copyOf(parent.indexesOf(referenced));
        if (table.indexesOf(key.columns()).size() != referenced.size()
                || parent.constraints(Constraint.Key.class).stream()
                        .noneMatch(unique -> unique.index() == null
                                && indexes.equals(Set.copyOf(parent.indexesOf(unique.columns()))))) {
            throw ErrorCode.BINDING.error(
                    "a FOREIGN KEY must refer to a PRIMARY KEY or UNIQUE constraint of as many columns",
                    key.table().position());
        }
        return new Constraint.ForeignKey(key.columns(), key.table(), referenced);
    }

    private static Scope.Entry entry(TableDefinition table, TableColumn column, BindContext context) {
        return new Scope.Entry(table.name(), column.name(), context.ids().column(column.name(), column.type()), false);
    }
}
