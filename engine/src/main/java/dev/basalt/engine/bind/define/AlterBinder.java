package dev.basalt.engine.bind.define;

import dev.basalt.engine.bind.BindContext;
import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.change.ConstraintBinder;
import dev.basalt.engine.bind.change.InsertBinder;
import dev.basalt.engine.bind.change.WriteBuilder;
import dev.basalt.engine.bind.expression.Collations;
import dev.basalt.engine.bind.expression.Operand;
import dev.basalt.engine.bind.expression.TypeNames;
import dev.basalt.engine.bind.from.FromBinder;
import dev.basalt.engine.bind.scope.Clause;
import dev.basalt.engine.bind.scope.ColumnUses;
import dev.basalt.engine.bind.scope.Environment;
import dev.basalt.engine.bind.scope.Found;
import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.bind.scope.Scope;
import dev.basalt.engine.bind.scope.SelectContext;
import dev.basalt.engine.connector.CatalogEntry;
import dev.basalt.engine.connector.Comments;
import dev.basalt.engine.connector.Namespace;
import dev.basalt.engine.connector.Table;
import dev.basalt.engine.connector.TableColumn;
import dev.basalt.engine.connector.TableDefinition;
import dev.basalt.engine.connector.View;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.Change;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.ColumnList;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Rule;
import dev.basalt.engine.plan.SchemaName;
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
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Binds ALTER, and the making and dropping of indexes, as a table's new definition and an update of its rows. The update fills the columns that are new or retyped, and checks the constraints that are new. */
public final class AlterBinder {
    private final TableDefinition table;
    private final SchemaName schema;
    private final BindContext context;
    private final Column rowId;
    private final BoundStatement.Query scan;
    private final SelectContext block;
    private final List<TableColumn> columns;
    private final List<Expression> values;
    private final List<Constraint> constraints;
    private String name;
    private Comments comments;

    private AlterBinder(Found<Table> found, int position, Environment environment) {
        this.table = found.entry().definition();
        this.context = environment.context();
        this.schema = found.schema();
        BoundStatement.Query all = FromBinder.scan(context.session().reference(found), context);
        context.unlisted().clear();
        this.rowId = all.columns().getLast();
        this.scan = new BoundStatement.Query(
                all.plan(),
                ColumnList.of(all.columns().subList(0, table.columns().size())),
                table.names());
        this.block = new SelectContext(environment, Scope.of(table.name(), scan).inSchema(schema));
        this.name = table.name();
        this.comments = table.comments();
        this.columns = new ArrayList<>(table.columns());
        this.values = new ArrayList<>(scan.columns());
        this.constraints = new ArrayList<>(Trees.movedTo(table.constraints(), position));
    }

    public static BoundStatement bind(Statement.Alter alter, Environment environment) {
        BindContext context = environment.context();
        if (alter.ifExists()
                && context.catalogs().find(Namespace.RELATION, alter.name()).isEmpty()) {
            return new BoundStatement.Idle();
        }
        Found<CatalogEntry> found = context.catalogs().require(alter.kind(), alter.name());
        if (alter.alteration() instanceof Alteration.Rename(String renamed)) {
            if (!Names.same(renamed, alter.name().last())) {
                CreateBinder.admits(
                        found.schema(),
                        new Name(List.of(renamed), alter.position()),
                        alter.kind(),
                        Statement.OnConflict.FAIL,
                        context);
            }
            if (found.entry() instanceof View view) {
                return BoundStatement.Write.of(List.of(
                        DropBinder.drop(found.schema(), view),
                        CreateBinder.put(
                                found.schema(), new View(renamed, view.columns(), view.query(), view.comments()))));
            }
        }
        AlterBinder binder =
                new AlterBinder(context.catalogs().writableTable(alter.name()), alter.position(), environment);
        return context.catalogs().within(found.schema(), () -> binder.apply(alter.alteration(), alter.position()));
    }

    static BoundStatement dropIndex(Statement.Drop drop, Environment environment) {
        String index = drop.name().last();
        Optional<Found<Table>> owner =
                IndexNames.find(drop.name(), environment.context().catalogs());
        if (owner.isEmpty() && !drop.ifExists()) {
            throw IndexNames.missing(drop.name());
        }
        return owner.isEmpty()
                ? new BoundStatement.Idle()
                : new AlterBinder(owner.get(), drop.position(), environment)
                        .apply(new Alteration.DropIndex(index), drop.position());
    }

    private BoundStatement apply(Alteration alteration, int position) {
        TableDefinition before = table;
        int known = constraints.size();
        switch (alteration) {
            case Alteration.Rename(String renamed) -> {
                DefinitionBinder.requireUnreferenced(name, context.catalogs().schema(schema));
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
                values.add(InsertBinder.defaultOf(columns.getLast(), schema, block));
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
                String index = constraint.indexName();
                if (index != null
                        && IndexNames.ownerOf(index, context.catalogs().schema(schema))
                                .isPresent()) {
                    if (lenient) {
                        return new BoundStatement.Idle();
                    }
                    throw ErrorCode.NAME.error("index \"" + index + "\" already exists");
                }
                constraints.add(constraint);
            }
            case Alteration.DropIndex(String index) ->
                removeConstraints(constraint -> index.equalsIgnoreCase(constraint.indexName()));
            case Alteration.OfField field -> {
                if (!alterField(field)) {
                    return new BoundStatement.Idle();
                }
            }
        }
        TableDefinition checked = DefinitionBinder.checked(
                new TableDefinition(name, columns, constraints, Map.of(), comments), schema, context);
        TableDefinition after =
                table.zoneOfKeys().map(zone -> TableKeys.inZone(checked, zone)).orElse(checked);
        return change(after, after.constraints().subList(Math.min(known, constraints.size()), constraints.size()));
    }

    private BoundStatement change(TableDefinition after, List<Constraint> added) {
        boolean retypes = values.size() >= scan.columns().size() && !values.equals(scan.columns());
        List<Integer> sources = new ArrayList<>();
        List<Integer> assigned = new ArrayList<>();
        List<Integer> required = new ArrayList<>();
        for (TableColumn column : after.columns()) {
            int ordinal = sources.size();
            int source =
                    retypes && column.generated() != null ? -1 : scan.columns().indexOf(values.get(ordinal));
            // A column that takes the values of another is filled like a new one, so that the rules of its old self are
            // checked.
            sources.add(
                    source >= 0
                                    && (source == ordinal
                                            || values.size() < scan.columns().size())
                            ? source
                            : -1);
            if (sources.getLast() < 0) {
                assigned.add(ordinal);
            }
            if (sources.getLast() < 0 || !table.columns().get(source).notNull()) {
                required.add(ordinal);
            }
        }
        ConstraintBinder binder = new ConstraintBinder(after, schema, context);
        BoundStatement.Query rows = retypes ? binder.generate(rows(after)) : rows(after);
        List<Rule> rules = binder.ofWritten(
                rows.columns(),
                Expressions.TRUE,
                required,
                (constraint, read) -> added.contains(constraint) || !Collections.disjoint(assigned, read));
        List<BoundStatement.Definition> definitions =
                new ArrayList<>(DefinitionBinder.claimDependencies(after, schema, context));
        definitions.add(new BoundStatement.Definition(
                schema.resolve(table.name()),
                catalog -> catalog.alterTable(schema.schema(), table.name(), after, sources)));
        if (assigned.isEmpty() && rules.isEmpty()) {
            return BoundStatement.Write.of(definitions);
        }
        List<Change.Part> parts = assigned.isEmpty()
                ? List.of()
                : List.of(new Change.Part(
                        Change.Action.UPDATE,
                        Expressions.TRUE,
                        Stream.concat(Stream.of(rowId), assigned.stream().map(rows.columns()::get))
                                .toList()));
        Change fill = new Change.ToTable(Change.Verb.ALTER, schema.resolve(name), parts, assigned, rules);
        return new BoundStatement.Write(
                definitions, WriteBuilder.counting(rows.plan(), fill, context.ids()), BoundStatement.Gives.NOTHING);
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
        List<Column> row = assignments.stream().map(Plan.Assignment::column).toList();
        assignments.add(Plan.Assignment.identity(rowId));
        return new BoundStatement.Query(
                new Plan.Project(block.deferred().attach(scan.plan(), values), assignments), row, after.names());
    }

    private void change(String column, UnaryOperator<TableColumn> how) {
        int ordinal = table.positionOf(column);
        columns.set(ordinal, how.apply(columns.get(ordinal)));
    }

    private void setType(Alteration.SetType set) {
        requireUnreferenced(set.column());
        int ordinal = table.positionOf(set.column());
        Expression value = set.using() == null
                ? values.get(ordinal)
                : block.binder(Clause.UPDATE).bind(set.using());
        Type plain = set.type() == null ? value.type() : TypeNames.resolve(set.type(), context.catalogs());
        Type type = set.collation() == null ? plain : Collations.collated(plain, set.collation());
        values.set(ordinal, Operand.convert(value, type));
        change(
                set.column(),
                old -> new TableColumn(old.name(), type, old.notNull(), old.defaultValue(), old.generated()));
    }

    /** False if there is nothing to do. */
    private boolean alterField(Alteration.OfField alteration) {
        String column = alteration.struct().getFirst();
        if (alteration instanceof Alteration.DropField drop
                && drop.lenient()
                && Names.indexOf(table.names(), column) < 0) {
            return false;
        }
        int ordinal = table.positionOf(column);
        TableColumn old = columns.get(ordinal);
        FieldChange change =
                FieldChange.of(alteration, old.type(), schema, context).orElse(null);
        if (change == null) {
            return false;
        }
        if (old.generated() != null) {
            throw ErrorCode.BINDING.error(
                    "column \"" + old.name() + "\" is generated, so its fields cannot be altered");
        }
        requireUnreferenced(column);
        if (table.constraints(Constraint.ForeignKey.class).stream()
                .anyMatch(key -> Names.indexOf(key.columns(), column) >= 0
                        || (isOwn(key) && Names.indexOf(key.referenced(), column) >= 0))) {
            throw ErrorCode.CONSTRAINT.error(
                    "column \"" + old.name() + "\" is part of a FOREIGN KEY, so its fields cannot be altered");
        }
        FieldUses uses = new FieldUses(alteration, old, table);
        rewriteExpressions(UnaryOperator.identity());
        mapExpressions(uses::inRowExpression);
        Expression value = change.apply(values.get(ordinal));
        values.set(ordinal, value);
        columns.set(
                ordinal,
                new TableColumn(
                        old.name(),
                        value.type(),
                        old.notNull(),
                        old.defaultValue() == null ? null : uses.inDefault(old.defaultValue())));
        return true;
    }

    /** With {@code cascade}, the generated columns that read the column go too. */
    private void drop(String column, boolean cascade) {
        List<String> dropped =
                new ArrayList<>(List.of(columns.get(table.positionOf(column)).name()));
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
        removeConstraints(constraint -> goesWith(constraint, dropped));
        dropped.forEach(each -> comments = comments.withColumn(each, null));
        rewriteExpressions(UnaryOperator.identity());
        for (int ordinal = columns.size() - 1; ordinal >= 0; ordinal--) {
            if (dropped.contains(columns.get(ordinal).name())) {
                columns.remove(ordinal);
                values.remove(ordinal);
            }
        }
    }

    private void removeConstraints(Predicate<Constraint> test) {
        List<Constraint> removed = constraints.stream().filter(test).toList();
        constraints.removeAll(removed);
        for (Constraint constraint : removed) {
            String index = constraint.indexName();
            comments = index == null ? comments : comments.withIndex(index, null);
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
        comments = comments.withColumn(column, null)
                .withColumn(renamed, comments.ofColumn(column).orElse(null));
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
        mapExpressions(expr -> ColumnUses.renamed(expr, block.scope(), columnName, name));
    }

    private void mapExpressions(UnaryOperator<Expr> rewrite) {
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
        if (table.constraints(Constraint.Key.class).stream()
                .anyMatch(key -> Names.indexOf(key.columns(), column) >= 0)) {
            DefinitionBinder.requireUnreferenced(name, context.catalogs().schema(schema));
        }
    }
}
