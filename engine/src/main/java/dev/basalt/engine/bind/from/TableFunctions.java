package dev.basalt.engine.bind.from;

import dev.basalt.engine.bind.BindContext;
import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.expression.ExpressionBinder;
import dev.basalt.engine.bind.expression.Operand;
import dev.basalt.engine.bind.scope.Environment;
import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.bind.system.CatalogFunctions;
import dev.basalt.engine.bind.system.Histograms;
import dev.basalt.engine.bind.system.MemoryFunctions;
import dev.basalt.engine.connector.Connectors;
import dev.basalt.engine.connector.FileFormat;
import dev.basalt.engine.connector.TableFunction;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.error.NameSuggestions;
import dev.basalt.engine.evaluate.Constants;
import dev.basalt.engine.plan.Expression.Constant;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.TableRef;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Binds the functions that stand in FROM: the user's own, the built-in ones, and those of connectors, such as the readers of files. */
final class TableFunctions {
    private static final Map<String, BiFunction<TableRef.Function, Environment, BoundStatement.Query>> BUILT_IN =
            new HashMap<>();

    static {
        SeriesBinder.NAMES.forEach(name -> BUILT_IN.put(name, SeriesBinder::bind));
        CatalogFunctions.NAMES.forEach(name -> BUILT_IN.put(name, CatalogFunctions::bind));
        BUILT_IN.put("histogram", Histograms::bind);
        BUILT_IN.put("histogram_values", Histograms::bind);
        Connectors.installed()
                .forEach(connector -> connector
                        .tableFunctions()
                        .forEach((name, function) ->
                                BUILT_IN.putIfAbsent(name, (call, environment) -> call(function, call, environment))));
        BUILT_IN.put("duckdb_memory", MemoryFunctions::memory);
        BUILT_IN.put("duckdb_temporary_files", MemoryFunctions::temporaryFiles);
    }

    private TableFunctions() {}

    static BoundStatement.Query bind(TableRef.Function function, Environment environment) {
        if (environment.context().functions().table(function.name()).isEmpty()) {
            Optional<BoundStatement.Query> elements = ListTables.bind(function, environment);
            if (elements.isPresent()) {
                return elements.get();
            }
        }
        BoundStatement.Query rows = rows(function, environment);
        return function.withOrdinality() ? ListTables.numbered(rows, environment) : rows;
    }

    private static BoundStatement.Query rows(TableRef.Function function, Environment environment) {
        String name = function.name();

        Optional<TableFunction> own = environment.context().functions().table(name);
        if (own.isPresent()) {
            return call(own.get(), function, environment);
        }
        return BUILT_IN.getOrDefault(name, TableFunctions::read).apply(function, environment);
    }

    private static BoundStatement.Query read(TableRef.Function function, Environment environment) {
        String name = function.name();
        FileFormat format = FormatLookup.forFunction(name).orElseThrow(() -> missing(name));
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

    static boolean isSeries(String name) {
        return SeriesBinder.NAMES.contains(name);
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
        for (Expr argument : function.arguments()) {
            Value value = ExpressionBinder.constant(argument, environment, null, "an argument of " + function.name());
            values.add(Constants.evaluate(
                    Operand.convert(new Constant(value), own.parameters().get(values.size()))));
        }
        return FromBinder.scan(
                own.call(new TableFunction.Call(
                        function.name(),
                        values,
                        options(function, environment),
                        environment.context().session().settings(),
                        environment.context().session().fileContext())),
                environment.context());
    }

    private static BasaltException missing(String name) {
        if (name.matches("(duckdb|pragma|pg)_.*|repeat(_row)?|summary")) {
            return ErrorCode.UNSUPPORTED.error("Basalt does not have the table function " + name);
        }
        List<String> known = Stream.concat(BUILT_IN.keySet().stream().sorted(), FormatLookup.functionNames().stream())
                .toList();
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
