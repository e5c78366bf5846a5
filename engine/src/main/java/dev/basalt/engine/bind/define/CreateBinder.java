package dev.basalt.engine.bind.define;

import dev.basalt.engine.bind.BindContext;
import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.change.WriteBuilder;
import dev.basalt.engine.bind.expression.ExpressionBinder;
import dev.basalt.engine.bind.expression.TypeNames;
import dev.basalt.engine.bind.macro.MacroExpander;
import dev.basalt.engine.bind.query.QueryBinder;
import dev.basalt.engine.bind.scope.CatalogResolver;
import dev.basalt.engine.bind.scope.Environment;
import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.bind.scope.ProjectionBuilder;
import dev.basalt.engine.bind.system.InformationSchema;
import dev.basalt.engine.connector.Catalog;
import dev.basalt.engine.connector.CatalogEntry;
import dev.basalt.engine.connector.CatalogView;
import dev.basalt.engine.connector.Comments;
import dev.basalt.engine.connector.ExternalTable;
import dev.basalt.engine.connector.NamedType;
import dev.basalt.engine.connector.Namespace;
import dev.basalt.engine.connector.Schema;
import dev.basalt.engine.connector.Sequence;
import dev.basalt.engine.connector.Table;
import dev.basalt.engine.connector.TableDefinition;
import dev.basalt.engine.connector.View;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.Change;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.SchemaName;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.syntax.tree.Constraint;
import dev.basalt.engine.syntax.tree.Name;
import dev.basalt.engine.syntax.tree.QueryNode;
import dev.basalt.engine.syntax.tree.Statement;
import dev.basalt.engine.syntax.tree.TableOptions;
import dev.basalt.engine.transaction.AttachedCatalogs;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** Binds CREATE, apart from that of an index, which alters its table. */
public final class CreateBinder {
    private static final BoundStatement NOTHING = new BoundStatement.Idle();

    private CreateBinder() {}

    public static BoundStatement table(Statement.CreateTable create, BindContext context) {
        SchemaName schema = context.catalogs().schemaFor(create.name(), create.temporary());
        boolean admitted = admits(schema, create.name(), Statement.ObjectKind.TABLE, create.onConflict(), context);
        TableDefinition table =
                context.catalogs().within(schema, () -> DefinitionBinder.table(create, schema, context));
        List<BoundStatement.Definition> definitions =
                new ArrayList<>(DefinitionBinder.claimDependencies(table, schema, context));
        definitions.add(creation(schema, table, create.options()));
        return admitted ? BoundStatement.Write.of(definitions) : NOTHING;
    }

    public static BoundStatement tableAs(Statement.CreateTableAs create, Environment environment) {
        BindContext context = environment.context();
        SchemaName schema = context.catalogs().schemaFor(create.name(), create.temporary());
        String name = create.name().last();
        boolean admitted = admits(schema, create.name(), Statement.ObjectKind.TABLE, create.onConflict(), context);
        BoundStatement.Query given =
                Names.renamed(QueryBinder.bind(create.query(), environment), create.columns(), name);
        context.requireReadable(given.columns(), create.query().position());
        CatalogView catalog =
                context.catalogs().snapshot().catalog(schema.catalog()).orElseThrow();
        BoundStatement.Query rows = ProjectionBuilder.retyped(given, catalog::storedType, context.ids());
        TableDefinition table = TableDefinition.of(
                name,
                IntStream.range(0, rows.names().size())
                        .mapToObj(index -> new Field(
                                rows.names().get(index),
                                rows.columns().get(index).type()))
                        .toList());
        Change fill = new Change.ToTable(
                Change.Verb.CREATE_TABLE_AS,
                schema.resolve(name),
                List.of(new Change.Part(Change.Action.INSERT, Expressions.TRUE, rows.columns())),
                List.of(),
                List.of());
        return admitted
                ? new BoundStatement.Write(
                        List.of(creation(schema, table, create.options())),
                        WriteBuilder.counting(rows.plan(), fill, context.ids()),
                        BoundStatement.Gives.COUNT)
                : NOTHING;
    }

    /** Makes an application's rows a table in the schema {@code main}, in the place of any table of that name. */
    public static BoundStatement external(String name, TableSource rows, boolean temporary, BindContext context) {
        String catalog = temporary
                ? AttachedCatalogs.TEMP
                : context.catalogs().path().current().catalog();
        return entry(
                new Name(List.of(catalog, Catalog.MAIN_SCHEMA, name), BasaltException.NO_POSITION),
                temporary,
                Statement.OnConflict.REPLACE,
                new ExternalTable(name, rows),
                context);
    }

    public static BoundStatement view(Statement.CreateView create, BindContext context) {
        View view = new View(create.name().last(), create.columns(), create.query(), Comments.NONE);
        BoundStatement bound = entry(create.name(), create.temporary(), create.onConflict(), view, context);
        if (bound != NOTHING) {
            context.bindView(view, context.catalogs().schemaFor(create.name(), create.temporary()));
        }
        return bound;
    }

    public static BoundStatement macro(Statement.CreateMacro create, BindContext context) {
        return entry(
                create.name(),
                create.temporary(),
                create.onConflict(),
                MacroExpander.define(create, context.catalogs()),
                context);
    }

    public static BoundStatement type(Statement.CreateType create, Environment environment) {
        String name = create.name().last();
        if (TypeNames.isBuiltIn(name)) {
            throw ErrorCode.NAME.error(
                    "type \"" + name + "\" is built in", create.name().position());
        }
        CatalogResolver catalog = environment.context().catalogs();
        Type type = create.type() != null
                ? TypeNames.resolve(create.type(), catalog)
                : labels(Objects.requireNonNull(create.labels()), environment);
        return entry(
                create.name(),
                create.temporary(),
                create.onConflict(),
                new NamedType(name, type, Comments.NONE),
                environment.context());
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
        String name = create.name().last();
        Sequence sequence = new Sequence(
                name,
                options.getOrDefault("START", step > 0 ? least : greatest),
                step,
                least,
                greatest,
                create.cycles());
        return entry(create.name(), create.temporary(), create.onConflict(), sequence, environment.context());
    }

    public static BoundStatement schema(Statement.CreateSchema create, BindContext context) {
        SchemaName schema = schemaNamed(create.name(), context);
        if (schema.catalog().equals(AttachedCatalogs.TEMP)) {
            throw ErrorCode.BINDING.error("the database temp has no schema but main");
        }
        // Only a name with a qualifier can make a schema that is named as a database.
        if ((create.name().qualifier().isEmpty()
                        && context.catalogs()
                                .snapshot()
                                .catalog(schema.schema())
                                .isPresent())
                || Names.same(schema.schema(), InformationSchema.NAME)
                || !context.catalogs()
                        .schemas(List.of(schema.catalog(), schema.schema()))
                        .isEmpty()) {
            if (create.lenient()) {
                return NOTHING;
            }
            throw ErrorCode.NAME.error("schema \"" + schema.schema() + "\" already exists");
        }
        return BoundStatement.Write.of(List.of(
                new BoundStatement.Definition(schema.resolve(""), catalog -> catalog.createSchema(schema.schema()))));
    }

    /** Makes an entry as it is, whatever it names. A table comes without its rows. Fails if one of its names is taken. */
    public static BoundStatement.Definition unchecked(SchemaName schema, CatalogEntry entry, BindContext context) {
        admits(
                schema,
                new Name(List.of(entry.name()), BasaltException.NO_POSITION),
                entry.kind(),
                Statement.OnConflict.FAIL,
                context);
        if (!(entry instanceof Table table)) {
            return put(schema, entry);
        }
        for (Constraint constraint : table.definition().constraints()) {
            String index = constraint.indexName();
            if (index != null
                    && IndexNames.ownerOf(index, context.catalogs().schema(schema))
                            .isPresent()) {
                throw ErrorCode.NAME.error("index \"" + index + "\" already exists");
            }
        }
        return creation(schema, table.definition(), TableOptions.NONE);
    }

    /** A schema that need not exist, in a database that must. */
    static SchemaName schemaNamed(Name name, BindContext context) {
        String written = name.qualifier().isEmpty()
                ? context.catalogs().path().current().catalog()
                : String.join(".", name.qualifier());
        return new SchemaName(
                context.catalogs()
                        .snapshot()
                        .spelling(written)
                        .orElseThrow(() ->
                                ErrorCode.NAME.error("database \"" + written + "\" does not exist", name.position())),
                name.last());
    }

    /** Whether an entry is to be made under this name. Fails if the name is taken, and the statement does not allow for that. */
    static boolean admits(
            SchemaName home,
            Name name,
            Statement.ObjectKind kind,
            Statement.OnConflict onConflict,
            BindContext context) {
        Schema schema = context.catalogs().schema(home);
        CatalogEntry existing = schema.find(Namespace.of(kind), name.last()).orElse(null);
        if (existing == null) {
            return true;
        }
        if (onConflict == Statement.OnConflict.FAIL) {
            throw ErrorCode.NAME.error(
                    "%s \"%s\" already exists".formatted(CatalogResolver.word(existing.kind()), name.last()),
                    name.position());
        }
        if (onConflict == Statement.OnConflict.REPLACE) {
            CatalogResolver.requireKind(existing, kind, name.position());
            if (existing instanceof Table) {
                DefinitionBinder.requireUnreferenced(name.last(), schema);
            }
        }
        return onConflict == Statement.OnConflict.REPLACE;
    }

    static BoundStatement.Definition put(SchemaName schema, CatalogEntry entry) {
        return new BoundStatement.Definition(
                schema.resolve(entry.name()), catalog -> catalog.put(schema.schema(), entry));
    }

    private static BoundStatement.Definition creation(SchemaName schema, TableDefinition table, TableOptions options) {
        return new BoundStatement.Definition(
                schema.resolve(table.name()), catalog -> catalog.createTable(schema.schema(), table, options));
    }

    private static BoundStatement entry(
            Name name, boolean temporary, Statement.OnConflict onConflict, CatalogEntry entry, BindContext context) {
        SchemaName schema = context.catalogs().schemaFor(name, temporary);
        return admits(schema, name, entry.kind(), onConflict, context)
                ? BoundStatement.Write.of(List.of(put(schema, entry)))
                : NOTHING;
    }

    private static Type labels(QueryNode query, Environment environment) {
        BoundStatement.Query rows = QueryBinder.bind(query, environment);
        if (rows.columns().size() != 1) {
            throw ErrorCode.BINDING.error("the labels of an ENUM are one column", query.position());
        }
        return Type.enumOf(
                environment
                        .context()
                        .session()
                        .rows(ProjectionBuilder.retyped(rows, type -> Type.VARCHAR, environment.ids()))
                        .stream()
                        .map(List::getFirst)
                        .filter(label -> !label.isNull())
                        .map(Value::asString)
                        .distinct()
                        .toList());
    }
}
