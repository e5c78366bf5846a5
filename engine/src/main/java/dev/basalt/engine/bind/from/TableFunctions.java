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
import dev.basalt.engine.catalog.Series;
import dev.basalt.engine.catalog.TableFunction;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.error.NameSuggestions;
import dev.basalt.engine.evaluate.Constants;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expression.Constant;
import dev.basalt.engine.plan.Plan.Values;
import dev.basalt.engine.plan.source.FileFormat;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.TableRef;
import dev.basalt.engine.type.Intervals;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Binds the functions that stand in FROM: series, and the readers of file formats. */
final class TableFunctions {
    private static final List<String> SERIES = List.of("range", "generate_series");

    /** A series that steps by months is computed while binding, which this bounds. */
    private static final int MAX_CALENDAR_ROWS = 1_000_000;

    private static final int MICROS_PER_SECOND = 1_000_000;

    private TableFunctions() {}

    static BoundStatement.Query bind(TableRef.Function function, Environment environment) {
        if (environment.context().catalog().functions().table(function.name()).isEmpty()) {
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

        Optional<TableFunction> own =
                environment.context().catalog().functions().table(name);
        if (own.isPresent()) {
            return call(own.get(), function, environment);
        }
        if (SERIES.contains(name)) {
            return series(function, environment);
        }
        if (name.equals("histogram") || name.equals("histogram_values")) {
            return Histograms.bind(function, environment);
        }
        Optional<BoundStatement.Query> described = CatalogFunctions.bind(function, environment)
                .or(() -> MemoryFunctions.bind(function, environment.context()));
        if (described.isPresent()) {
            return described.get();
        }
        FileFormat format = FormatLookup.forFunction(name).orElseThrow(() -> missing(name));
        if (function.arguments().size() != 1) {
            throw ErrorCode.BINDING.error(name + " takes a path or a list of paths, and then only named options");
        }
        Map<String, Value> options = new LinkedHashMap<>();
        for (Expr.NamedArgument option : function.namedArguments()) {
            Value value = ExpressionBinder.constant(option.value(), environment, null, "an option of " + name);
            if (options.put(Names.key(option.name()), value) != null) {
                throw ErrorCode.BINDING.error("the option " + option.name() + " is given twice", option.position());
            }
        }
        BindContext context = environment.context();
        return FromBinder.scan(context.read(format, name, paths(function, environment), options, List.of()), context);
    }

    static boolean isSeries(String name) {
        return SERIES.contains(name);
    }

    private static BoundStatement.Query call(TableFunction own, TableRef.Function function, Environment environment) {
        if (function.arguments().size() != own.parameters().size()
                || !function.namedArguments().isEmpty()) {
            throw ErrorCode.BINDING.error(function.name() + " takes arguments of the types " + own.parameters());
        }
        List<Value> values = new ArrayList<>();
        for (Expr argument : function.arguments()) {
            Value value = ExpressionBinder.constant(argument, environment, null, "an argument of " + function.name());
            values.add(Constants.evaluate(
                    Operand.convert(new Constant(value), own.parameters().get(values.size()))));
        }
        return FromBinder.scan(own.body().apply(values), environment.context());
    }

    private static BasaltException missing(String name) {
        if (name.matches("(duckdb|pragma|pg)_.*|repeat(_row)?|summary")) {
            return ErrorCode.UNSUPPORTED.error("Basalt does not have the table function " + name);
        }
        List<String> known = new ArrayList<>(SERIES);
        known.addAll(FormatLookup.functionNames());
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

    private static BoundStatement.Query series(TableRef.Function function, Environment environment) {
        String name = function.name();
        List<Value> values = function.arguments().stream()
                .map(argument -> ExpressionBinder.constant(argument, environment, null, "an argument of " + name))
                .toList();
        if (values.isEmpty() || values.size() > 3 || !function.namedArguments().isEmpty()) {
            throw ErrorCode.BINDING.error(name + " takes an end; a start and an end; or a start, an end and a step");
        }
        boolean timed = values.size() == 3 && values.stream().map(Value::type).anyMatch(TableFunctions::isTemporal);
        Type type = timed ? Type.TIMESTAMP : Type.BIGINT;
        Value start = values.size() == 1 ? Value.of(0L) : converted(values.getFirst(), type, name);
        Value end = converted(values.get(values.size() == 1 ? 0 : 1), type, name);
        Value step = values.size() < 3 ? Value.of(1L) : converted(values.getLast(), timed ? Type.INTERVAL : type, name);
        boolean inclusive = name.equals("generate_series");
        if (start.isNull() || end.isNull() || step.isNull()) {
            return FromBinder.scan(new Series(name, type, 0, 1, 0), environment.context());
        }
        if (timed) {
            return timestamps(name, start.bits(), end.bits(), step, inclusive, environment.context());
        }
        return FromBinder.scan(
                Series.between(name, type, start.bits(), end.bits(), step.bits(), inclusive), environment.context());
    }

    private static boolean isTemporal(Type type) {
        return type.equals(Type.DATE) || type.kind() == Type.Kind.TIMESTAMP || type.equals(Type.INTERVAL);
    }

    private static Value converted(Value value, Type type, String name) {
        Type from = value.type();
        boolean fits =
                value.isNull() || from.equals(Type.VARCHAR) || (type.isInteger() ? from.isInteger() : isTemporal(from));
        if (!fits) {
            throw ErrorCode.BINDING.error(name + " needs a value of type " + type + " here, not " + from);
        }
        return from.equals(type) ? value : Constants.evaluate(Operand.convert(new Constant(value), type));
    }

    private static BoundStatement.Query timestamps(
            String name, long start, long end, Value step, boolean inclusive, BindContext context) {
        int months = Intervals.months(step.bits());
        int days = Intervals.days(step.bits());
        if (Math.abs(start) == Long.MAX_VALUE || Math.abs(end) == Long.MAX_VALUE) {
            throw ErrorCode.INVALID_INPUT.error(name + " cannot have an infinite bound");
        }
        if ((months > 0 || days > 0 || step.high() > 0) && (months < 0 || days < 0 || step.high() < 0)) {
            throw ErrorCode.INVALID_INPUT.error("the step of " + name + " cannot mix positive and negative parts");
        }
        try {
            long micros = Math.addExact(Math.multiplyExact(Intervals.MICROS_PER_DAY, days), step.high());
            if (months == 0) {
                return FromBinder.scan(Series.between(name, Type.TIMESTAMP, start, end, micros, inclusive), context);
            }
            List<List<Expression>> rows = new ArrayList<>();
            for (long at = start;
                    at == end ? inclusive : (at < end) == (months > 0);
                    at = Math.addExact(plusMonths(at, months), micros)) {
                if (rows.size() == MAX_CALENDAR_ROWS) {
                    throw ErrorCode.LIMIT_EXCEEDED.error(
                            name + " by months gives more than " + MAX_CALENDAR_ROWS + " rows");
                }
                rows.add(List.of(new Constant(Value.ofBits(Type.TIMESTAMP, at))));
            }
            List<Column> columns = List.of(context.ids().column(name, Type.TIMESTAMP));
            return new BoundStatement.Query(new Values(columns, rows), columns, List.of(name));
        } catch (ArithmeticException overflow) {
            throw ErrorCode.OUT_OF_RANGE.error("the step of " + name + " leaves the range of TIMESTAMP", overflow);
        }
    }

    private static long plusMonths(long micros, int months) {
        long seconds = LocalDateTime.ofEpochSecond(Math.floorDiv(micros, MICROS_PER_SECOND), 0, ZoneOffset.UTC)
                .plusMonths(months)
                .toEpochSecond(ZoneOffset.UTC);
        return Math.addExact(Math.multiplyExact(seconds, MICROS_PER_SECOND), Math.floorMod(micros, MICROS_PER_SECOND));
    }
}
