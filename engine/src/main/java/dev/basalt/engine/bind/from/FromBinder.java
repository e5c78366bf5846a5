package dev.basalt.engine.bind.from;

import dev.basalt.engine.bind.BindContext;
import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.expression.ExpressionBinder;
import dev.basalt.engine.bind.expression.Operand;
import dev.basalt.engine.bind.macro.MacroExpander;
import dev.basalt.engine.bind.query.QueryBinder;
import dev.basalt.engine.bind.scope.BoundFrom;
import dev.basalt.engine.bind.scope.CatalogResolver;
import dev.basalt.engine.bind.scope.CteDefinition;
import dev.basalt.engine.bind.scope.Environment;
import dev.basalt.engine.bind.scope.Found;
import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.bind.scope.Scope;
import dev.basalt.engine.bind.system.CatalogFunctions;
import dev.basalt.engine.bind.system.InformationSchema;
import dev.basalt.engine.connector.CatalogEntry;
import dev.basalt.engine.connector.FileFormat;
import dev.basalt.engine.connector.Macro;
import dev.basalt.engine.connector.Namespace;
import dev.basalt.engine.connector.Table;
import dev.basalt.engine.connector.View;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.evaluate.Constants;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plan.Assignment;
import dev.basalt.engine.plan.Plan.Scan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.plan.SchemaName;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.PointInTime;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.syntax.tree.Name;
import dev.basalt.engine.syntax.tree.Statement;
import dev.basalt.engine.syntax.tree.TableRef;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Binds the items of a FROM clause. */
public final class FromBinder {
    private FromBinder() {}

    public static BoundFrom bind(TableRef reference, Environment environment) {
        try {
            BoundFrom source = switch (reference) {
                case TableRef.Table table -> table(table, environment);
                case TableRef.File file -> file(file, null, environment);
                case TableRef.Earlier earlier -> earlier(earlier, environment);
                case TableRef.Function function -> function(function, environment);
                case TableRef.Subquery subquery ->
                    named(
                            apart(QueryBinder.bind(subquery.query(), environment), environment.context()),
                            "unnamed_subquery",
                            subquery.alias());
                case TableRef.Pivot pivot ->
                    named(PivotBinder.bind(pivot, environment), "unnamed_pivot", pivot.alias());
                case TableRef.Unpivot unpivot ->
                    named(UnpivotBinder.bind(unpivot, environment), "unnamed_pivot", unpivot.alias());
                case TableRef.Sample sample -> SampleBinder.bind(sample, environment);
                case TableRef.Join join -> JoinBinder.bind(join, environment);
            };
            environment
                    .context()
                    .charge(
                            reference instanceof TableRef.Join
                                    ? 1
                                    : source.scope().entries().size());
            return withoutUnlisted(source, environment.context());
        } catch (BasaltException error) {
            throw error.at(reference.position());
        }
    }

    /** The names of the built-in table functions and of the connectors', in order. */
    public static List<String> tableFunctionNames() {
        return TableFunctions.names();
    }

    /** The item that was just bound, with the columns that a star leaves out marked so. */
    public static BoundFrom withoutUnlisted(BoundFrom source, BindContext context) {
        Set<Column> unlisted = context.unlisted();
        Scope scope = unlisted.isEmpty() ? source.scope() : source.scope().unlist(unlisted);
        unlisted.clear();
        return new BoundFrom(source.plan(), scope);
    }

    /** Reads all fields. One that cannot be read is a NULL that the context refuses to let anything use. */
    public static BoundStatement.Query scan(TableSource source, BindContext context) {
        List<Integer> fields = new ArrayList<>();
        List<Column> read = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        List<Assignment> standIns = new ArrayList<>();
        int listed = source.listedFields().size();
        for (Field field : source.fields()) {
            Column column = context.ids().column(field.name(), field.type());
            if (field.refusal() == null) {
                fields.add(columns.size());
                read.add(column);
            } else {
                context.refuse(column, field.refusal());
                standIns.add(new Assignment(column, Expressions.nullOf(field.type())));
            }
            if (columns.size() >= listed) {
                context.unlisted().add(column);
            }
            columns.add(column);
        }
        Plan plan = Plans.extend(new Scan(source, List.copyOf(fields), List.copyOf(read), List.of()), standIns);
        return new BoundStatement.Query(
                plan, columns, columns.stream().map(Column::name).toList());
    }

    static BoundFrom table(TableRef.Table table, Environment environment) {
        Name name = table.name();
        BindContext context = environment.context();
        Optional<CteDefinition> common =
                name.qualifier().isEmpty() ? environment.commonTable(name.last()) : Optional.empty();
        if (common.isPresent()) {
            return named(apart(common.get().use(), context), name.last(), table.alias());
        }
        Optional<BoundStatement.Query> recurring =
                name.qualifier().size() == 1 && Names.same(name.qualifier().getFirst(), "recurring")
                        ? environment.commonTable(name.last()).flatMap(CteDefinition::useRecurring)
                        : Optional.empty();
        if (recurring.isPresent()) {
            return named(apart(recurring.get(), context), name.last(), table.alias());
        }
        Found<CatalogEntry> found =
                context.catalogs().find(Namespace.RELATION, name).orElse(null);
        if (found != null) {
            BoundStatement.Query query = found.entry() instanceof Table stored
                    ? scan(context.session().reference(new Found<>(found.schema(), stored)), context)
                    : apart(view((View) found.entry(), found.schema(), context), context);
            return stored(query, found.schema(), table, context);
        }
        Optional<SchemaName> system = InformationSchema.namedBy(name.qualifier(), context);
        if (system.isPresent()) {
            return stored(InformationSchema.table(name.last(), context), system.get(), table, context);
        }
        Optional<BoundStatement.Query> builtIn = CatalogFunctions.view(name, context);
        if (builtIn.isPresent()) {
            return stored(builtIn.get(), CatalogResolver.SYSTEM_SCHEMAS.getFirst(), table, context);
        }
        String path = name.toString();
        Optional<FileFormat> format = path.contains(".") ? FormatLookup.forPath(path) : Optional.empty();
        if (format.isPresent()) {
            return scanned(scan(context.read(format.get(), path), context), stem(path), table.alias(), context);
        }
        List<String> commonNames = environment.commonTables().all().stream()
                .map(CteDefinition::name)
                .toList();
        throw context.catalogs().missing(Statement.ObjectKind.TABLE, name, commonNames);
    }

    private static BoundFrom earlier(TableRef.Earlier earlier, Environment environment) {
        Value value = ExpressionBinder.constant(earlier.point(), environment, null, "AT");
        if (value.isNull()) {
            throw ErrorCode.INVALID_INPUT.error(
                    "AT needs a version or a timestamp, not NULL",
                    earlier.point().position());
        }
        long number = Constants.evaluate(Operand.convert(
                        new Expression.Constant(value), earlier.byVersion() ? Type.BIGINT : Type.TIMESTAMPTZ))
                .bits();
        PointInTime point =
                earlier.byVersion() ? new PointInTime.VersionNumber(number) : new PointInTime.Timestamp(number);
        return earlier.source() instanceof TableRef.File file
                ? file(file, point, environment)
                : tableAt((TableRef.Table) earlier.source(), point, environment);
    }

    private static BoundFrom tableAt(TableRef.Table table, PointInTime point, Environment environment) {
        BindContext context = environment.context();
        Name name = table.name();
        if (name.qualifier().isEmpty() && environment.commonTable(name.last()).isPresent()) {
            throw ErrorCode.UNSUPPORTED.error(
                    "time travel with AT needs a table, and \"" + name.last() + "\" is a common table expression");
        }
        Found<CatalogEntry> found = context.catalogs().require(Statement.ObjectKind.TABLE, name);
        TableSource rows = context.session().reference(new Found<>(found.schema(), (Table) found.entry()));
        return stored(scan(rows.at(point), context), found.schema(), table, context);
    }

    private static BoundFrom function(TableRef.Function function, Environment environment) {
        CatalogResolver catalogs = environment.context().catalogs();
        Name name = Name.of(function.qualifier(), function.name(), function.position());
        Optional<Macro> macro = catalogs.macro(name).filter(Macro::isTable);
        if (macro.isPresent()) {
            BoundStatement.Query rows = MacroExpander.table(macro.get(), function, environment);
            return named(ListTables.numbered(rows, function, environment), function.name(), function.alias());
        }
        if (!catalogs.reachesBuiltIns(function.qualifier())) {
            throw ErrorCode.NAME.error("table function " + name + " does not exist");
        }
        return TableFunctions.bind(function, environment);
    }

    /** As in DuckDB, a function may be given more names than it has columns. */
    static BoundFrom named(BoundStatement.Query query, TableRef.Function function, Environment environment) {
        TableRef.Alias alias = function.alias();
        if (alias != null) {
            int count = Math.min(alias.columns().size(), listedCount(query, environment.context()));
            alias = new TableRef.Alias(alias.name(), alias.columns().subList(0, count), alias.position());
        }
        return named(query, function.name(), alias);
    }

    /** A string names a table too, if there is one. */
    private static BoundFrom file(TableRef.File file, @Nullable PointInTime point, Environment environment) {
        String path = file.path();
        Name name = new Name(List.of(path), file.position());
        if (environment.commonTable(path).isPresent()
                || environment
                        .context()
                        .catalogs()
                        .find(Namespace.RELATION, name)
                        .isPresent()) {
            TableRef.Table table = new TableRef.Table(name, file.alias(), file.position());
            return point == null ? table(table, environment) : tableAt(table, point, environment);
        }
        TableSource now = FormatLookup.read(path, environment.context());
        TableSource source = point == null ? now : now.at(point);
        return scanned(scan(source, environment.context()), stem(path), file.alias(), environment.context());
    }

    public static BoundStatement.Query view(View view, SchemaName schema, BindContext context) {
        try {
            return context.bindView(view, schema);
        } catch (BasaltException error) {
            // Its position is one in the text that created the view.
            String prefix = error.detail().startsWith("in view ") ? "" : "in view \"" + view.name() + "\": ";
            throw error.code().error(prefix + error.detail(), error);
        }
    }

    /** A table or view, which its schema's name finds too unless it has an alias. */
    public static BoundFrom stored(
            BoundStatement.Query query, SchemaName schema, TableRef.Table written, BindContext context) {
        BoundFrom source = scanned(query, written.name().last(), written.alias(), context);
        return written.alias() == null ? source.inSchema(schema) : source;
    }

    /** The aliases of columns do not reach those that a star leaves out. */
    private static BoundFrom scanned(
            BoundStatement.Query query, String name, TableRef.@Nullable Alias alias, BindContext context) {
        if (alias != null) {
            Names.requireEnoughColumns(listedCount(query, context), alias.columns(), alias.name());
        }
        return named(query, name, alias);
    }

    /** How many columns of the item that was just bound a star lists. They come before the others. */
    static int listedCount(BoundStatement.Query query, BindContext context) {
        return (int) query.columns().stream()
                .filter(column -> !context.unlisted().contains(column))
                .count();
    }

    private static BoundFrom named(BoundStatement.Query query, String name, TableRef.@Nullable Alias alias) {
        return alias == null
                ? BoundFrom.of(name, Names.unique(query))
                : BoundFrom.of(alias.name(), Names.renamed(query, alias.columns(), alias.name()));
    }

    /** A file's name without folders and extensions. */
    private static String stem(String path) {
        String name = path.substring(path.lastIndexOf('/') + 1);
        return name.indexOf('.') > 0 ? name.substring(0, name.indexOf('.')) : name;
    }

    /** Gives a column that a query lists twice a second identity, since grouping sets can make one NULL and not the other. */
    private static BoundStatement.Query apart(BoundStatement.Query query, BindContext context) {
        Set<Column> columns = new LinkedHashSet<>();
        List<Assignment> copies = new ArrayList<>();
        for (Column column : query.columns()) {
            if (!columns.add(column)) {
                copies.add(new Assignment(context.copy(column), column));
                columns.add(copies.getLast().column());
            }
        }
        return new BoundStatement.Query(Plans.extend(query.plan(), copies), List.copyOf(columns), query.names());
    }
}
