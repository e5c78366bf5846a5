package dev.basalt.engine.bind;

import dev.basalt.engine.bind.change.ChangeBinder;
import dev.basalt.engine.bind.change.CopyBinder;
import dev.basalt.engine.bind.define.AlterBinder;
import dev.basalt.engine.bind.define.DefinitionBinder;
import dev.basalt.engine.bind.expression.ExpressionBinder;
import dev.basalt.engine.bind.macro.MacroExpander;
import dev.basalt.engine.bind.query.QueryBinder;
import dev.basalt.engine.bind.scope.CteDefinition;
import dev.basalt.engine.bind.scope.Environment;
import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.bind.scope.ProjectionBuilder;
import dev.basalt.engine.catalog.Catalog;
import dev.basalt.engine.catalog.MemoryTable;
import dev.basalt.engine.catalog.Namespace;
import dev.basalt.engine.catalog.TableColumn;
import dev.basalt.engine.catalog.TableDefinition;
import dev.basalt.engine.catalog.View;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.source.FileContext;
import dev.basalt.engine.plan.source.ReadRequest;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.Name;
import dev.basalt.engine.syntax.tree.QueryNode;
import dev.basalt.engine.syntax.tree.Statement;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** Binds one statement, on one thread. */
public final class Binder {
    private final BindContext context;
    private final Environment environment;

    /** A binder that looks at files on its own thread, and with no limit on memory. */
    public Binder(Catalog catalog, Ids ids, List<Value> parameters) {
        this(
                catalog,
                ids,
                parameters,
                FileContext.alone(new MemoryBudget(Long.MAX_VALUE), Zone.UTC, ""),
                Set.of(),
                SessionAccess.NONE);
    }

    /** {@code parameters} has the value of {@code $1} first. {@code fileContext} and {@code misjudged} are as in {@link ReadRequest}. */
    public Binder(
            Catalog catalog,
            Ids ids,
            List<Value> parameters,
            FileContext fileContext,
            Set<String> misjudged,
            SessionAccess host) {
        this.context = new BindContext(catalog, ids, List.copyOf(parameters), fileContext, Set.copyOf(misjudged), host);
        this.environment = Environment.of(context);
    }

    /** Every error has a position in the statement's text. */
    public BoundStatement bind(Statement statement) {
        int position = statement.position();
        try {
            return switch (statement) {
                case Statement.Select select ->
                    ProjectionBuilder.retyped(query(select.query()), Type::withPlainText, context.ids());
                case Statement.Explain explain ->
                    new BoundStatement.Explain(bind(explain.statement()), explain.analyze());
                case Statement.Set set ->
                    new BoundStatement.Set(
                            set.name(), ExpressionBinder.constant(set.value(), environment, null, "SET"), position);
                case Statement.Reset reset -> new BoundStatement.Reset(reset.name(), position);
                case Statement.CreateTable create -> createTable(create);
                case Statement.CreateTableAs create -> createTableAs(create);
                case Statement.CreateView create -> createView(create);
                case Statement.Insert insert -> ChangeBinder.bind(statement, environment);
                case Statement.Update update -> ChangeBinder.bind(statement, environment);
                case Statement.Delete delete -> ChangeBinder.bind(statement, environment);
                case Statement.Merge merge -> ChangeBinder.bind(statement, environment);
                case Statement.Returning returning -> ChangeBinder.bind(statement, environment);
                case Statement.Alter alter -> AlterBinder.bind(alter, environment);
                case Statement.CreateType create -> DefinitionBinder.type(create, environment);
                case Statement.CreateSequence create -> DefinitionBinder.sequence(create, environment);
                case Statement.SetVariable set ->
                    new BoundStatement.SetVariable(
                            set.name(), QueryBinder.constant(set.value(), null, "SET VARIABLE", environment));
                case Statement.CreateSchema create ->
                    new BoundStatement.CreateSchema(schemaName(create.name()), create.lenient());
                case Statement.DropSchema drop ->
                    new BoundStatement.DropSchema(schemaName(drop.name()), drop.ifExists(), drop.cascade());
                case Statement.Use use ->
                    new BoundStatement.Use(context.catalog()
                            .requireSchema(use.schema().parts())
                            .name());
                case Statement.Idle idle -> new BoundStatement.Idle();
                case Statement.With with -> with(with);
                case Statement.Drop drop -> drop(drop);
                case Statement.CopyTo copy -> CopyBinder.to(copy, environment);
                case Statement.CopyFrom copy -> CopyBinder.from(copy, environment);

                case Statement.CreateMacro create ->
                    new BoundStatement.Register<>(
                            context.catalog().macros(),
                            create.name().last(),
                            MacroExpander.define(create, context.catalog()),
                            create.onConflict());

                case Statement.Prepare prepare -> new BoundStatement.Prepare(prepare);
                case Statement.Deallocate deallocate -> new BoundStatement.Deallocate(deallocate.name());
                case Statement.Execute execute -> throw Unsupported.of("EXECUTE inside another statement", position);
            };
        } catch (BasaltException error) {
            throw error.at(position);
        }
    }

    /** The values that an EXECUTE gives to the parameters of its prepared statement. */
    public List<Value> arguments(Statement.Execute execute, Statement.Prepare prepared) {
        Map<Integer, Expr> given = new TreeMap<>();
        execute.arguments().forEach(argument -> given.put(given.size() + 1, argument));
        for (Expr.NamedArgument named : execute.namedArguments()) {
            Integer number = prepared.parameterNames().get(Names.key(named.name()));
            if (number == null || given.put(number, named.value()) != null) {
                throw ErrorCode.BINDING.error(
                        "parameter $" + named.name() + (number == null ? " does not exist" : " is given two values"),
                        named.position());
            }
        }
        if (given.size() != prepared.parameterCount()) {
            throw ErrorCode.BINDING.error(
                    "%d values are given for the %d parameters of \"%s\""
                            .formatted(given.size(), prepared.parameterCount(), prepared.name()),
                    execute.position());
        }
        return given.values().stream()
                .map(argument -> ExpressionBinder.constant(argument, environment, null, "EXECUTE"))
                .toList();
    }

    private BoundStatement.Query query(QueryNode query) {
        BoundStatement.Query bound = QueryBinder.bind(query, environment);
        context.requireReadable(bound.columns(), query.position());
        return bound;
    }

    private BoundStatement with(Statement.With with) {
        Environment inside = CteDefinition.declare(with.tables(), with.recursive(), environment);
        BoundStatement change = ChangeBinder.bind(with.change(), inside);
        UnaryOperator<BoundStatement.Query> define = query -> CteDefinition.define(query, inside);
        return switch (change) {
            case BoundStatement.Insert insert ->
                new BoundStatement.Insert(insert.table(), define.apply(insert.query()));
            case BoundStatement.Update update ->
                new BoundStatement.Update(update.table(), update.columns(), define.apply(update.query()));
            case BoundStatement.Delete(MemoryTable table, BoundStatement.Query query)
            when query != null -> new BoundStatement.Delete(table, define.apply(query));
            case BoundStatement.Change staged ->
                new BoundStatement.Change(define.apply(staged.query()), staged.steps());
            default -> change;
        };
    }

    private BoundStatement createTable(Statement.CreateTable create) {
        admits(create.name(), Statement.ObjectKind.TABLE, create.onConflict());
        return new BoundStatement.CreateTable(
                context.schemaFor(create.name()), DefinitionBinder.table(create, context), null, create.onConflict());
    }

    private BoundStatement createTableAs(Statement.CreateTableAs create) {
        String name = create.name().last();
        boolean admitted = admits(create.name(), Statement.ObjectKind.TABLE, create.onConflict());
        BoundStatement.Query query = Names.renamed(query(create.query()), create.columns(), name);
        List<TableColumn> columns = new ArrayList<>();
        for (Column column : query.columns()) {
            columns.add(new TableColumn(query.names().get(columns.size()), column.type()));
        }
        return new BoundStatement.CreateTable(
                context.schemaFor(create.name()),
                new TableDefinition(name, columns, List.of()),
                admitted ? query : null,
                create.onConflict());
    }

    private BoundStatement createView(Statement.CreateView create) {
        View view = new View(create.name().last(), create.columns(), create.query());
        if (admits(create.name(), Statement.ObjectKind.VIEW, create.onConflict())) {
            context.bindView(view, context.schemaFor(create.name()));
        }
        return new BoundStatement.CreateView(context.schemaFor(create.name()), view, create.onConflict());
    }

    /** Fails now, with a position, where creating would fail later. */
    private boolean admits(Name name, Statement.ObjectKind kind, Statement.OnConflict onConflict) {
        try {
            if (onConflict == Statement.OnConflict.REPLACE) {
                DefinitionBinder.requireUnreferenced(name.last(), context.schemaFor(name));
            }
            return context.schemaFor(name).admits(name.last(), kind, onConflict);
        } catch (BasaltException error) {
            throw error.at(name.position());
        }
    }

    private BoundStatement drop(Statement.Drop drop) {
        String name = switch (drop.kind()) {
            case TABLE, VIEW, INDEX -> drop.name().last();
            case MACRO, TYPE, SEQUENCE -> Names.unqualified(drop.name());
        };
        return switch (drop.kind()) {
            case TABLE, VIEW -> dropEntry(drop, name);
            case INDEX -> AlterBinder.dropIndex(drop, environment);
            case MACRO -> new BoundStatement.Unregister(context.catalog().macros(), name, drop.ifExists());
            case TYPE -> new BoundStatement.Unregister(context.catalog().types(), name, drop.ifExists());
            case SEQUENCE -> {
                if (!drop.cascade() && context.catalog().sequences().find(name).isPresent()) {
                    DefinitionBinder.requireUndrawn(name, context.catalog());
                }
                yield new BoundStatement.Unregister(context.catalog().sequences(), name, drop.ifExists());
            }
        };
    }

    private BoundStatement dropEntry(Statement.Drop drop, String name) {
        if (drop.ifExists() && context.find(drop.name()).isEmpty()) {
            return new BoundStatement.Idle();
        }
        Namespace schema = context.schemaOf(drop.name());
        try {
            DefinitionBinder.requireUnreferenced(name, schema);
            schema.canDrop(name, drop.kind(), drop.ifExists());
        } catch (BasaltException error) {
            throw error.at(drop.name().position());
        }
        return new BoundStatement.Drop(schema, name, drop.kind(), drop.ifExists());
    }

    private static String schemaName(Name name) {
        if (!name.qualifier().isEmpty() && !Names.same(String.join(".", name.qualifier()), Catalog.DATABASE)) {
            throw ErrorCode.NAME.error("the only database is \"" + Catalog.DATABASE + "\"", name.position());
        }
        return name.last();
    }
}
