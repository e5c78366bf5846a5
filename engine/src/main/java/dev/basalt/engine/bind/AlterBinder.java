package dev.basalt.engine.bind;

import dev.basalt.engine.catalog.MemoryTable;
import dev.basalt.engine.catalog.Namespace;
import dev.basalt.engine.catalog.TableColumn;
import dev.basalt.engine.catalog.TableDefinition;
import dev.basalt.engine.catalog.View;
import dev.basalt.engine.data.ErrorCode;
import dev.basalt.engine.data.Type;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.syntax.Alteration;
import dev.basalt.engine.syntax.Constraint;
import dev.basalt.engine.syntax.Expr;
import dev.basalt.engine.syntax.Name;
import dev.basalt.engine.syntax.Statement;
import dev.basalt.engine.syntax.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds ALTER, and the making and dropping of indexes, as a table's new definition and, where its columns change, a query for its new rows. */
final class AlterBinder {
    private final MemoryTable table;
    private final Namespace schema;
    private final Context context;
    private final TableSource seen;
    private final BoundStatement.Query scan;
    private final Block block;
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
        this.block = new Block(environment, Scope.of(table.name(), scan));
        this.name = table.name();
        this.columns = new ArrayList<>(table.columns());
        this.values = new ArrayList<>(scan.columns());
        this.constraints = new ArrayList<>(Trees.movedTo(table.definition().constraints(), position));
    }

    static BoundStatement bind(Statement.Alter alter, Environment environment) {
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

    static BoundStatement dropIndex(Statement.Drop drop, Environment environment) {
        String index = Names.unqualified(drop.name());
        Optional<MemoryTable> owner = ownerOf(index, environment.context());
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
                Definitions.requireUnreferenced(name, schema);
                constraints.replaceAll(constraint -> constraint instanceof Constraint.ForeignKey key && isOwn(key)
                        ? new Constraint.ForeignKey(
                                key.columns(), new Name(List.of(renamed), position), key.referenced())
                        : constraint);
                name = renamed;
            }
            case Alteration.RenameColumn(String column, String renamed) -> {
                requireUnreferenced(column);
                if (!Names.same(column, renamed)) {
                    Definitions.requireNew(renamed, columns, position);
                }
                rename(columns.get(before.placeOf(column)).name(), renamed);
            }
            case Alteration.AddColumn add -> {
                if (add.lenient() && Names.indexOf(before.names(), add.column().name()) >= 0) {
                    return new BoundStatement.Idle();
                }
                Definitions.requireNew(
                        add.column().name(), columns, add.column().position());
                columns.add(Definitions.column(add.column(), context));
                values.add(InsertBinder.defaultOf(columns.getLast(), block));
                constraints.addAll(add.constraints());
            }
            case Alteration.DropColumn(String column, boolean lenient) -> {
                if (lenient && Names.indexOf(before.names(), column) < 0) {
                    return new BoundStatement.Idle();
                }
                drop(column);
            }
            case Alteration.SetType set -> setType(set);
            case Alteration.SetDefault(String column, Expr value) ->
                change(column, old -> new TableColumn(old.name(), old.type(), old.notNull(), value, old.generated()));
            case Alteration.SetNotNull(String column, boolean notNull) ->
                change(column, old -> old.withNotNull(notNull));
            case Alteration.AddConstraint(Constraint constraint, boolean lenient) -> {
                String index = indexName(constraint);
                if (index != null && ownerOf(index, context).isPresent()) {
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
        TableDefinition after = Definitions.checked(new TableDefinition(name, columns, constraints), schema, context);
        RowRules rules = new RowRules(after, schema, context);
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
        int place = table.definition().placeOf(column);
        columns.set(place, how.apply(columns.get(place)));
    }

    private void setType(Alteration.SetType set) {
        requireUnreferenced(set.column());
        int place = table.definition().placeOf(set.column());
        Expression value = set.using() == null
                ? values.get(place)
                : block.binder(Clause.UPDATE).bind(set.using());
        Type plain = set.type() == null ? value.type() : Types.resolve(set.type(), context.catalog());
        Type type = set.collation() == null ? plain : Collations.collated(plain, set.collation());
        values.set(place, Operand.convert(value, type));
        change(
                set.column(),
                old -> new TableColumn(old.name(), type, old.notNull(), old.defaultValue(), old.generated()));
    }

    /** A CHECK of this column alone goes with it. Whatever else reads it no longer binds. */
    private void drop(String column) {
        int place = table.definition().placeOf(column);
        if (columns.size() == 1) {
            throw ErrorCode.BINDING.error("a table needs at least one column");
        }
        if (table.definition().constraints(Constraint.Key.class).stream()
                .anyMatch(key -> Names.indexOf(key.columns(), column) >= 0)) {
            throw ErrorCode.CONSTRAINT.error("column \"" + column + "\" is part of a key, and cannot be dropped");
        }
        Set<Column> alone = Set.of(scan.columns().get(place));
        constraints.removeIf(constraint -> constraint instanceof Constraint.Check(Expr condition)
                && Expressions.columns(block.binder(Clause.UPDATE).bind(condition))
                        .equals(alone));
        columns.remove(place);
        values.remove(place);
    }

    private void rename(String column, String renamed) {
        UnaryOperator<List<String>> names = list -> list.stream()
                .map(each -> Names.same(each, column) ? renamed : each)
                .toList();
        UnaryOperator<Expr> expressions = expr -> Trees.rewrite(
                expr,
                node -> node instanceof Expr.ColumnRef(List<String> parts, int at)
                                && Names.same(parts.getFirst(), column)
                        ? new Expr.ColumnRef(
                                Stream.concat(Stream.of(renamed), parts.stream().skip(1))
                                        .toList(),
                                at)
                        : null);
        columns.replaceAll(old -> new TableColumn(
                old.name().equals(column) ? renamed : old.name(),
                old.type(),
                old.notNull(),
                old.defaultValue(),
                old.generated() == null ? null : expressions.apply(old.generated())));
        constraints.replaceAll(constraint -> switch (constraint) {
            case Constraint.Key key -> new Constraint.Key(names.apply(key.columns()), key.primary(), key.index());
            case Constraint.Check check -> new Constraint.Check(expressions.apply(check.condition()));
            case Constraint.ForeignKey key ->
                new Constraint.ForeignKey(
                        names.apply(key.columns()),
                        key.table(),
                        isOwn(key) ? names.apply(key.referenced()) : key.referenced());
            case Constraint.Index index -> index;
        });
    }

    private boolean isOwn(Constraint.ForeignKey key) {
        return Names.same(key.table().last(), table.name());
    }

    /** Only a column of a key can be referred to. */
    private void requireUnreferenced(String column) {
        if (table.definition().constraints(Constraint.Key.class).stream()
                .anyMatch(key -> Names.indexOf(key.columns(), column) >= 0)) {
            Definitions.requireUnreferenced(name, schema);
        }
    }

    private static Optional<MemoryTable> ownerOf(String index, Context context) {
        return context.catalog().schemas().stream()
                .flatMap(schema -> schema.tables().stream())
                .filter(table -> table.definition().constraints().stream()
                        .map(AlterBinder::indexName)
                        .anyMatch(index::equalsIgnoreCase))
                .findFirst();
    }

    private static @Nullable String indexName(Constraint constraint) {
        return constraint instanceof Constraint.Index(String name)
                ? name
                : constraint instanceof Constraint.Key key ? key.index() : null;
    }
}
