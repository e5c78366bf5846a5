package dev.basalt.engine.bind.from;

import dev.basalt.engine.bind.BindContext;
import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.expression.ExpressionBinder;
import dev.basalt.engine.bind.expression.Operand;
import dev.basalt.engine.bind.macro.MacroExpander;
import dev.basalt.engine.bind.scope.BoundFrom;
import dev.basalt.engine.bind.scope.CatalogResolver;
import dev.basalt.engine.bind.scope.Environment;
import dev.basalt.engine.bind.scope.Found;
import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.bind.scope.Scope;
import dev.basalt.engine.bind.system.CatalogFunctions;
import dev.basalt.engine.bind.system.Histograms;
import dev.basalt.engine.bind.system.MemoryFunctions;
import dev.basalt.engine.bind.system.SecretFunctions;
import dev.basalt.engine.connector.CatalogEntry;
import dev.basalt.engine.connector.Connector;
import dev.basalt.engine.connector.Connectors;
import dev.basalt.engine.connector.FileFormat;
import dev.basalt.engine.connector.Namespace;
import dev.basalt.engine.connector.Table;
import dev.basalt.engine.connector.TableFunction;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.error.NameSuggestions;
import dev.basalt.engine.evaluate.Constants;
import dev.basalt.engine.plan.Expression.Constant;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.Name;
import dev.basalt.engine.syntax.tree.Statement;
import dev.basalt.engine.syntax.tree.TableRef;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Declares and binds the functions that stand in FROM: the user's own, the built-in ones, and those of connectors, such as the readers of files. */
final class TableFunctions {
    /** Binds a call with its alias and WITH ORDINALITY. */
    private interface Declaration {
        BoundFrom bind(TableRef.Function call, Environment environment);
    }

    /** DuckDB's functions, which are refused as unsupported and not as misspelt. */
    private static final Pattern MISSING = Pattern.compile(
            "(duckdb|pragma|pg)_.*|summary|read_duckdb|read_single_\\w+_file|seq_scan|arrow_scan(_dumb)?"
                    + "|parquet_(bloom_probe|full_metadata)|(en|dis)able_(logging|profiling)|truncate_duckdb_logs|icu_calendar_names"
                    + "|json_execute_serialized_sql|test_(all|vector)_types|\\w+_external_resource(_type)?");

    /** By name. The first declaration of a name holds. */
    private static final Map<String, Declaration> DECLARED = new HashMap<>();

    static {
        declare("range", (call, environment) -> series(call, environment, false));
        declare("generate_series", (call, environment) -> series(call, environment, true));
        declare("unnest", TableFunctions::unnest);
        Declaration fields =
                (call, environment) -> FromBinder.named(ListTables.fields(call, environment), call, environment);
        declare("json_each", fields);
        declare("json_tree", fields);
        declare(
                "query_table",
                (call, environment) -> FromBinder.table(
                        new TableRef.Table(tableName(call, environment), call.alias(), call.position()), environment));
        SmallTables.declare(TableFunctions::declareRows);
        declareRows("histogram", Histograms::bars);
        declareRows("histogram_values", Histograms::counts);
        declareRows("duckdb_memory", MemoryFunctions::memory);
        declareRows("duckdb_temporary_files", MemoryFunctions::temporaryFiles);
        declareRows("duckdb_secrets", SecretFunctions::list);
        declareRows("which_secret", SecretFunctions::which);
        CatalogFunctions.declare(TableFunctions::declareRows);
        for (Connector connector : Connectors.installed()) {
            connector
                    .tableFunctions()
                    .forEach((name, function) ->
                            declareRows(name, (call, environment) -> call(function, call, environment)));
        }
        for (FileFormat format : Connectors.fileFormats()) {
            format.functionNames()
                    .forEach(name -> declareRows(name, (call, environment) -> read(format, call, environment)));
        }
    }

    private TableFunctions() {}

    static BoundFrom bind(TableRef.Function call, Environment environment) {
        Optional<TableFunction> own = environment.context().functions().table(call.name());
        if (own.isPresent()) {
            return ListTables.lateral(call, environment)
                    .map(rows -> FromBinder.named(rows, call, environment))
                    .orElseGet(() -> item(call(own.get(), call, environment), call, environment));
        }
        Declaration declaration = DECLARED.get(call.name());
        if (declaration == null) {
            throw missing(call.name());
        }
        return declaration.bind(call, environment);
    }

    static List<String> names() {
        return DECLARED.keySet().stream().sorted().toList();
    }

    private static void declare(String name, Declaration declaration) {
        DECLARED.putIfAbsent(name, declaration);
    }

    /** Declares a function that leaves its alias and WITH ORDINALITY to this class. */
    private static void declareRows(String name, TableFunctionBinder rows) {
        declare(name, (call, environment) -> item(rows.bind(call, environment), call, environment));
    }

    private static BoundFrom item(BoundStatement.Query rows, TableRef.Function call, Environment environment) {
        return FromBinder.named(ListTables.numbered(rows, call, environment), call, environment);
    }

    private static BoundFrom series(TableRef.Function call, Environment environment, boolean inclusive) {
        BoundStatement.Query rows = ListTables.series(call, environment)
                .orElseGet(
                        () -> ListTables.numbered(SeriesBinder.bind(call, environment, inclusive), call, environment));
        return withColumnAlias(rows, call, environment);
    }

    private static BoundFrom unnest(TableRef.Function call, Environment environment) {
        BoundStatement.Query rows = ListTables.unnest(call, environment);
        return call.withOrdinality()
                ? FromBinder.named(rows, call, environment)
                : withColumnAlias(rows, call, environment);
    }

    /** The first column takes the table's alias, and still answers to the function's name. */
    private static BoundFrom withColumnAlias(
            BoundStatement.Query rows, TableRef.Function call, Environment environment) {
        TableRef.Alias alias = call.alias();
        if (alias == null || !alias.columns().isEmpty()) {
            return FromBinder.named(rows, call, environment);
        }
        List<Scope.Entry> entries = new ArrayList<>(Scope.of(alias.name(), rows).entries());
        entries.set(
                0, new Scope.Entry(alias.name(), alias.name(), rows.columns().getFirst(), false, call.name()));
        return new BoundFrom(rows.plan(), new Scope(entries));
    }

    private static Name tableName(TableRef.Function call, Environment environment) {
        if (call.arguments().size() != 1 || !call.namedArguments().isEmpty() || call.withOrdinality()) {
            throw ErrorCode.BINDING.error(call.name() + " takes the name of one table");
        }
        return MacroExpander.tableName(call, environment);
    }

    private static BoundStatement.Query read(FileFormat format, TableRef.Function function, Environment environment) {
        String name = function.name();
        if (function.arguments().size() != 1) {
            throw ErrorCode.BINDING.error(name + " takes a path or a list of paths, and then only named options");
        }
        Map<String, Value> options = options(function, environment);
        BindContext context = environment.context();
        return FromBinder.scan(context.read(format, name, paths(function, environment), options, List.of()), context);
    }

    private static Map<String, Value> options(TableRef.Function function, Environment environment) {
        Map<String, Value> options = new LinkedHashMap<>();
        for (Expr.NamedArgument option : function.namedArguments()) {
            Value value =
                    ExpressionBinder.constant(option.value(), environment, null, "an option of " + function.name());
            if (options.put(Names.key(option.name()), value) != null) {
                throw ErrorCode.BINDING.error("the option " + option.name() + " is given twice", option.position());
            }
        }
        return options;
    }

    private static BoundStatement.Query call(TableFunction own, TableRef.Function function, Environment environment) {
        for (Expr.NamedArgument option : function.namedArguments()) {
            if (!own.options().contains(Names.key(option.name()))) {
                throw ErrorCode.BINDING.error(
                        function.name() + " has no option " + option.name() + "."
                                + NameSuggestions.suggestion(option.name(), own.options()),
                        option.position());
            }
        }
        if (function.arguments().size() != own.parameters().size()) {
            throw ErrorCode.BINDING.error(function.name() + " takes arguments of the types " + own.parameters());
        }
        List<Value> values = new ArrayList<>();
        Optional<Found<Table>> table = own.takesTable() ? tableNamedBy(function, environment) : Optional.empty();
        for (Expr argument : function.arguments()) {
            Value value = values.isEmpty() && table.isPresent()
                    ? Value.of(table.get().entry().name())
                    : ExpressionBinder.constant(argument, environment, null, "an argument of " + function.name());
            values.add(Constants.evaluate(
                    Operand.convert(new Constant(value), own.parameter(values.size(), value.type()))));
        }
        return FromBinder.scan(
                own.call(new TableFunction.Call(
                        function.name(),
                        values,
                        options(function, environment),
                        environment.context().session().settings(),
                        environment.context().session().fileContext(),
                        table.map(environment.context().session()::reference))),
                environment.context());
    }

    /** A string is taken for a name only if it is some plain words with dots between them. */
    private static Optional<Found<Table>> tableNamedBy(TableRef.Function call, Environment environment) {
        CatalogResolver catalogs = environment.context().catalogs();
        Optional<Found<CatalogEntry>> found = switch (call.arguments().getFirst()) {
            case Expr.ColumnRef(List<String> parts, int position) ->
                Optional.of(catalogs.require(Statement.ObjectKind.TABLE, new Name(parts, position)));
            case Expr.StringLiteral(String text, int position)
            when text.matches("\\w+(\\.\\w+){1,2}") -> catalogs.find(Namespace.RELATION, Name.of(text, position));
            default -> Optional.empty();
        };
        return found.flatMap(entry -> entry.entry() instanceof Table table
                ? Optional.of(new Found<>(entry.schema(), table))
                : Optional.empty());
    }

    private static BasaltException missing(String name) {
        if (MISSING.matcher(name).matches()) {
            return ErrorCode.UNSUPPORTED.error("Basalt does not have the table function " + name);
        }
        if (name.equals("read_xlsx")) {
            return ErrorCode.UNSUPPORTED.error("read_xlsx is not installed" + Connectors.moduleHint("xlsx"));
        }
        List<String> known = DECLARED.keySet().stream().sorted().toList();
        return ErrorCode.NAME.error(
                "table function %s does not exist.%s".formatted(name, NameSuggestions.suggestion(name, known)));
    }

    private static List<String> paths(TableRef.Function function, Environment environment) {
        Expr argument = function.arguments().getFirst();
        Value given = ExpressionBinder.constant(argument, environment, null, "a path");
        List<Value> members = given.type().kind() == Type.Kind.LIST && !given.isNull() ? given.parts() : List.of(given);
        if (members.isEmpty()) {
            throw ErrorCode.BINDING.error(function.name() + " needs at least one path", argument.position());
        }
        List<String> paths = new ArrayList<>();
        for (Value path : members) {
            if (path.isNull() || !path.type().equals(Type.VARCHAR)) {
                throw ErrorCode.BINDING.error("a path must be a string, not " + path, argument.position());
            }
            paths.add(path.asString());
        }
        return paths;
    }
}
