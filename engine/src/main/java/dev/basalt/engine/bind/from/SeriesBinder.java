package dev.basalt.engine.bind.from;

import dev.basalt.engine.bind.BindContext;
import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.expression.ExpressionBinder;
import dev.basalt.engine.bind.expression.Operand;
import dev.basalt.engine.bind.scope.Environment;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.evaluate.Constants;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expression.Constant;
import dev.basalt.engine.plan.Plan.Values;
import dev.basalt.engine.plan.source.Series;
import dev.basalt.engine.syntax.tree.TableRef;
import dev.basalt.engine.type.Intervals;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;

/** Binds {@code range} and {@code generate_series} with constant arguments. */
final class SeriesBinder {

    /** A series that steps by months is computed while binding, which this bounds. */
    private static final int MAX_CALENDAR_ROWS = 1_000_000;

    private static final int MICROS_PER_SECOND = 1_000_000;

    private SeriesBinder() {}

    /** @param inclusive whether the end belongs to the series */
    static BoundStatement.Query bind(TableRef.Function function, Environment environment, boolean inclusive) {
        String name = function.name();
        List<Value> values = function.arguments().stream()
                .map(argument -> ExpressionBinder.constant(argument, environment, null, "an argument of " + name))
                .toList();
        if (values.isEmpty() || values.size() > 3 || !function.namedArguments().isEmpty()) {
            throw ErrorCode.BINDING.error(name + " takes an end; a start and an end; or a start, an end and a step");
        }
        boolean timed = values.size() == 3 && values.stream().map(Value::type).anyMatch(SeriesBinder::isTemporal);
        Type type = timed ? Type.TIMESTAMP : Type.BIGINT;
        Value start = values.size() == 1 ? Value.of(0L) : converted(values.getFirst(), type, name);
        Value end = converted(values.get(values.size() == 1 ? 0 : 1), type, name);
        Value step = values.size() < 3 ? Value.of(1L) : converted(values.getLast(), timed ? Type.INTERVAL : type, name);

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
