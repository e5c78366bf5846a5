package dev.basalt.engine.bind.define;

import dev.basalt.engine.bind.BindContext;
import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.change.ConstraintChecks;
import dev.basalt.engine.bind.change.InsertBinder;
import dev.basalt.engine.bind.expression.Collations;
import dev.basalt.engine.bind.expression.Operand;
import dev.basalt.engine.bind.expression.TypeNames;
import dev.basalt.engine.bind.from.FromBinder;
import dev.basalt.engine.bind.scope.Clause;
import dev.basalt.engine.bind.scope.ColumnUses;
import dev.basalt.engine.bind.scope.Environment;
import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.bind.scope.Scope;
import dev.basalt.engine.bind.scope.SelectContext;
import dev.basalt.engine.catalog.MemoryTable;
import dev.basalt.engine.catalog.Namespace;
import dev.basalt.engine.catalog.TableColumn;
import dev.basalt.engine.catalog.TableDefinition;
import dev.basalt.engine.catalog.View;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.syntax.tree.Alteration;
import dev.basalt.engine.syntax.tree.Constraint;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.Name;
import dev.basalt.engine.syntax.tree.Statement;
import dev.basalt.engine.syntax.tree.Trees;
import dev.basalt.engine.type.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds ALTER, and the making and dropping of indexes, as a table's new definition and, where its columns change, a query for its new rows. */
public final class AlterBinder {
    private final MemoryTable table;
    private final Namespace schema;
    private final BindContext context;
    private final TableSource seen;
    private final BoundStatement.Query scan;
    private final SelectContext block;
    private final List<TableColumn> columns;
    private final List<Expression> values;
    private final List<Constraint> constraints;
    private String name;

    private AlterBinder(MemoryTable table, int position, Environment environment) {
        this.table = table;
        this.context = environment.context();
        this.schema = context.catalog().holderOf(table);
        this.seen = table.snapshot();
        this.scan = FromBinder.scan(seen, context);
        this.block = new SelectContext(environment, Scope.of(table.name(), scan).inSchema(schema.name()));
        this.name = table.name();
        this.columns = new ArrayList<>(table.columns());
        this.values = new ArrayList<>(scan.columns());
        this.constraints = new ArrayList<>(Trees.movedTo(table.definition().constraints(), position));
    }

    public static BoundStatement bind(Statement.Alter alter, Environment environment) {
        Namespace schema = environment.context().schemaOf(alter.name());
        String name = alter.name().last();
        if (!schema.canDrop(name, alter.kind(), alter.ifExists())) {
            return new BoundStatement.Idle();
        }
        if (schema.find(name).orElse(null) instanceof View view
                && alter.alteration() instanceof Alteration.Rename(String renamed)) {
            return new BoundStatement.RenameView(schema, view, renamed);
        }
        return new AlterBinder(InsertBinder.table(alter.name(), environment.context()), alter.position(), environment)
                .apply(alter.alteration(), alter.position());
    }

    public static BoundStatement dropIndex(Statement.Drop drop, Environment environment) {
        String index = drop.name().last();
        BindContext context = environment.context();
        Stream<Namespace> schemas = drop.name().qualifier().isEmpty()
                ? Stream.concat(Stream.of(context.home(), context.catalog()), context.catalog().schemas().stream())
                : context.catalog().schema(drop.name().qualifier()).stream();
        Optional<MemoryTable> owner =
                schemas.flatMap(schema -> ownerOf(index, schema).stream()).findFirst();
        if (owner.isEmpty() && !drop.ifExists()) {
            throw ErrorCode.NAME.error(
                    "index \"" + index + "\" does not exist", drop.name().position());
        }
        return owner.isEmpty()
                ? new BoundStatement.Idle()
                : new AlterBinder(owner.get(), drop.position(), environment)
                        .apply(new Alteration.DropIndex(index), drop.position());
    }

    private BoundStatement apply(Alteration alteration, int position) {
        TableDefinition before = table.definition();
        switch (alteration) {
            case Alteration.Rename(String renamed) -> {
                DefinitionBinder.requireUnreferenced(name, schema);
                constraints.replaceAll(constraint -> constraint instanceof Constraint.ForeignKey key && isOwn(key)
                        ? new Constraint.ForeignKey(
                                key.columns(), new Name(List.of(renamed), position), key.referenced())
                        : constraint);
                name = renamed;
                rewriteExpressions(UnaryOperator.identity());
            }
            case Alteration.RenameColumn(String column, String renamed) -> {
                requireUnreferenced(column);
                if (!Names.same(column, renamed)) {
                    DefinitionBinder.requireNew(renamed, columns, position);
                }
                rename(columns.get(before.positionOf(column)).name(), renamed);
            }
            case Alteration.AddColumn add -> {
                if (add.lenient() && Names.indexOf(before.names(), add.column().name()) >= 0) {
                    return new BoundStatement.Idle();
                }
                DefinitionBinder.requireNew(
                        add.column().name(), columns, add.column().position());
                rewriteExpressions(UnaryOperator.identity());
                columns.add(DefinitionBinder.column(add.column(), context));
                values.add(InsertBinder.defaultOf(columns.getLast(), block));
                constraints.addAll(add.constraints());
            }
            case Alteration.DropColumn(String column, boolean lenient, boolean cascade) -> {
                if (lenient && Names.indexOf(before.names(), column) < 0) {
                    return new BoundStatement.Idle();
                }
                drop(column, cascade);
            }
            case Alteration.SetType set -> setType(set);
            case Alteration.SetDefault(String column, Expr value) ->
                change(column, old -> new TableColumn(old.name(), old.type(), old.notNull(), value, old.generated()));
            case Alteration.SetNotNull(String column, boolean notNull) ->
                change(column, old -> old.withNotNull(notNull));
            case Alteration.AddConstraint(Constraint constraint, boolean lenient) -> {
                String index = indexName(constraint);
                if (index != null && ownerOf(index, schema).isPresent()) {
                    if (lenient) {
                        return new BoundStatement.Idle();
                    }
                    throw ErrorCode.NAME.error("index \"" + index + "\" already exists");
                }
                constraints.add(constraint);
            }
            case Alteration.DropIndex(String index) ->
                constraints.removeIf(constraint -> index.equalsIgnoreCase(indexName(constraint)));
        }
        TableDefinition after =
                DefinitionBinder.checked(new TableDefinition(name, columns, constraints), schema, context);
        ConstraintChecks rules = new ConstraintChecks(after, schema, context);
        return new BoundStatement.AlterTable(
                schema,
                table,
                seen,
                after,
                values.equals(scan.columns()) ? null : rules.generate(rows(after)),
                rules::checkAll);
    }

    private BoundStatement.Query rows(TableDefinition after) {
        List<Plan.Assignment> assignments = new ArrayList<>();
        for (TableColumn column : after.columns()) {
            assignments.add(new Plan.Assignment(
                    context.ids().column(column.name(), column.type()),
                    Operand.convert(values.get(assignments.size()), column.type())));
        }
        if (values.stream().anyMatch(block.deferred()::hasSubquery)) {
            throw ErrorCode.BINDING.error("ALTER cannot hold a subquery");
        }
        Plan plan = new Plan.Project(block.deferred().attach(scan.plan(), values), assignments);
        return new BoundStatement.Query(plan, plan.output(), after.names());
    }

    private void change(String column, UnaryOperator<TableColumn> how) {
        int ordinal = table.definition().positionOf(column);
        columns.set(ordinal, how.apply(columns.get(ordinal)));
    }

    private void setType(Alteration.SetType set) {
        requireUnreferenced(set.column());
        int ordinal = table.definition().positionOf(set.column());
        Expression value = set.using() == null
                ? values.get(ordinal)
                : block.binder(Clause.UPDATE).bind(set.using());
        Type plain = set.type() == null ? value.type() : TypeNames.resolve(set.type(), context.catalog());
        Type type = set.collation() == null ? plain : Collations.collated(plain, set.collation());
        values.set(ordinal, Operand.convert(value, type));
        change(
                set.column(),
                old -> new TableColumn(old.name(), type, old.notNull(), old.defaultValue(), old.generated()));
    }

    /** With {@code cascade}, the generated columns that read the column go too. */
    private void drop(String column, boolean cascade) {
        List<String> dropped = new ArrayList<>(
                List.of(columns.get(table.definition().positionOf(column)).name()));
        // A generated column reads only the generated ones before it.
        for (TableColumn other : columns) {
            if (other.generated() != null && !Collections.disjoint(reads(List.of(other.generated())), dropped)) {
                if (!cascade) {
                    throw ErrorCode.CONSTRAINT.error("generated column \"%s\" reads column \"%s\"; CASCADE drops it too"
                            .formatted(other.name(), column));
                }
                dropped.add(other.name());
            }
        }
        if (dropped.size() == columns.size()) {
            throw ErrorCode.BINDING.error("a table needs at least one column");
        }
        constraints.removeIf(constraint -> goesWith(constraint, dropped));
        rewriteExpressions(UnaryOperator.identity());
        for (int ordinal = columns.size() - 1; ordinal >= 0; ordinal--) {
            if (dropped.contains(columns.get(ordinal).name())) {
                columns.remove(ordinal);
                values.remove(ordinal);
            }
        }
    }

    /** An index goes with any of its columns, and a CHECK with all of them. Fails if any other constraint needs one. */
    private boolean goesWith(Constraint constraint, List<String> dropped) {
        List<String> read = switch (constraint) {
            case Constraint.Check check -> reads(List.of(check.condition()));
            case Constraint.Index index -> reads(index.keys());
            case Constraint.Key key -> key.columns();
            case Constraint.ForeignKey key -> key.columns();
        };
        List<String> lost =
                read.stream().filter(each -> Names.indexOf(dropped, each) >= 0).toList();
        if (lost.isEmpty() || constraint instanceof Constraint.Index) {
            return !lost.isEmpty();
        }
        if (constraint instanceof Constraint.Check && lost.size() == read.size()) {
            return true;
        }
        throw ErrorCode.CONSTRAINT.error("column \"%s\" is part of %s, and cannot be dropped"
                .formatted(
                        lost.getFirst(),
                        constraint instanceof Constraint.Check ? "a CHECK of several columns" : "a key"));
    }

    private List<String> reads(List<Expr> exprs) {
        return ColumnUses.of(exprs, block.scope()).stream()
                .map(Scope.Entry::name)
                .toList();
    }

    private void rename(String column, String renamed) {
        UnaryOperator<String> newName = old -> Names.same(old, column) ? renamed : old;
        UnaryOperator<List<String>> names = list -> list.stream().map(newName).toList();
        rewriteExpressions(newName);
        columns.replaceAll(old -> new TableColumn(
                newName.apply(old.name()), old.type(), old.notNull(), old.defaultValue(), old.generated()));
        constraints.replaceAll(constraint -> switch (constraint) {
            case Constraint.Key key -> new Constraint.Key(names.apply(key.columns()), key.primary(), key.index());
            case Constraint.ForeignKey key ->
                new Constraint.ForeignKey(
                        names.apply(key.columns()),
                        key.table(),
                        isOwn(key) ? names.apply(key.referenced()) : key.referenced());
            default -> constraint;
        });
    }

    /** Keeps the meaning of the expressions over a row, for when names and positions have changed. */
    private void rewriteExpressions(UnaryOperator<String> columnName) {
        UnaryOperator<Expr> rewrite = expr -> ColumnUses.renamed(expr, block.scope(), columnName, name);
        columns.replaceAll(old -> new TableColumn(
                old.name(),
                old.type(),
                old.notNull(),
                old.defaultValue(),
                old.generated() == null ? null : rewrite.apply(old.generated())));
        constraints.replaceAll(constraint -> switch (constraint) {
            case Constraint.Check check -> new Constraint.Check(rewrite.apply(check.condition()));
            case Constraint.Index index ->
                new Constraint.Index(
                        index.name(), index.keys().stream().map(rewrite).toList());
            default -> constraint;
        });
    }

    private boolean isOwn(Constraint.ForeignKey key) {
        return Names.same(key.table().last(), table.name());
    }

    /** Only a column of a key can be referred to. */
    private void requireUnreferenced(String column) {
        if (table.definition().constraints(Constraint.Key.class).stream()
                .anyMatch(key -> Names.indexOf(key.columns(), column) >= 0)) {
            DefinitionBinder.requireUnreferenced(name, schema);
        }
    }

    private static Optional<MemoryTable> ownerOf(String index, Namespace schema) {
        return schema.tables().stream()
                .filter(table -> table.definition().constraints().stream()
                        .map(AlterBinder::indexName)
                        .anyMatch(index::equalsIgnoreCase))
                .findFirst();
    }

    private static @Nullable String indexName(Constraint constraint) {
        return constraint instanceof Constraint.Index index
                ? index.name()
                : constraint instanceof Constraint.Key key ? key.index() : null;
    }
}
