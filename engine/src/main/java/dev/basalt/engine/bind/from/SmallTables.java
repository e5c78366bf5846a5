package dev.basalt.engine.bind.from;

import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.expression.Collations;
import dev.basalt.engine.bind.expression.ExpressionBinder;
import dev.basalt.engine.bind.scope.Environment;
import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.Casts;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.session.Version;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.TableRef;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The table functions that repeat a row, or tell what this build of Basalt knows. */
final class SmallTables {
    private SmallTables() {}

    static void declare(BiConsumer<String, TableFunctionBinder> functions) {
        functions.accept("repeat", SmallTables::repeat);
        functions.accept("repeat_row", SmallTables::repeatRow);
        functions.accept(
                "pragma_version",
                listing(
                        List.of("library_version", "source_id", "codename"),
                        () -> Stream.of(List.of(
                                Value.of("v" + Version.MAJOR + "." + Version.MINOR),
                                Value.of(""),
                                Value.of("Basalt")))));
        functions.accept(
                "pragma_collations",
                listing(List.of("collname"), () -> Collations.names().stream().map(name -> List.of(Value.of(name)))));
        functions.accept("pg_timezone_names", listing(List.of("name", "abbrev", "utc_offset", "is_dst"), () -> {
            Instant now = Instant.now();
            return ZoneId.getAvailableZoneIds().stream().sorted().map(name -> zone(ZoneId.of(name), now));
        }));
    }

    private static List<Value> zone(ZoneId zone, Instant now) {
        boolean isSummer = zone.getRules().isDaylightSavings(now);
        return List.of(
                Value.of(zone.getId()),
                Value.of(TimeZone.getTimeZone(zone).getDisplayName(isSummer, TimeZone.SHORT, Locale.US)),
                Value.ofWide(
                        Type.INTERVAL,
                        TimeUnit.SECONDS.toMicros(zone.getRules().getOffset(now).getTotalSeconds()),
                        0),
                Value.of(isSummer));
    }

    /** The columns have the types of the first row's values. */
    private static TableFunctionBinder listing(List<String> names, Supplier<Stream<List<Value>>> source) {
        return (call, environment) -> {
            if (!call.arguments().isEmpty() || !call.namedArguments().isEmpty()) {
                throw ErrorCode.BINDING.error(call.name() + " takes no arguments");
            }
            environment.context().session().useOnce();
            List<List<Expression>> rows = source.get()
                    .map(row -> row.stream()
                            .<Expression>map(Expression.Constant::new)
                            .toList())
                    .toList();
            List<Column> columns = IntStream.range(0, names.size())
                    .mapToObj(index -> environment
                            .ids()
                            .column(names.get(index), rows.getFirst().get(index).type()))
                    .toList();
            return new BoundStatement.Query(new Plan.Values(columns, rows), columns, names);
        };
    }

    private static BoundStatement.Query repeat(TableRef.Function call, Environment environment) {
        if (call.arguments().size() != 2 || !call.namedArguments().isEmpty()) {
            throw ErrorCode.BINDING.error("repeat takes a value and a number of rows");
        }
        Value value = ExpressionBinder.constant(call.arguments().getFirst(), environment, null, "the value of repeat");
        return repeated(
                List.of(value), List.of(Casts.toText(value)), call.arguments().getLast(), environment);
    }

    private static BoundStatement.Query repeatRow(TableRef.Function call, Environment environment) {
        if (call.arguments().isEmpty()
                || call.namedArguments().size() != 1
                || !Names.same(call.namedArguments().getFirst().name(), "num_rows")) {
            throw ErrorCode.BINDING.error("repeat_row takes values, and then num_rows := a number");
        }
        return repeated(
                call.arguments().stream()
                        .map(value -> ExpressionBinder.constant(value, environment, null, "a value of repeat_row"))
                        .toList(),
                IntStream.range(0, call.arguments().size())
                        .mapToObj(index -> "column" + index)
                        .toList(),
                call.namedArguments().getFirst().value(),
                environment);
    }

    private static BoundStatement.Query repeated(
            List<Value> row, List<String> names, Expr times, Environment environment) {
        Value count = ExpressionBinder.constant(times, environment, Type.BIGINT, "the number of rows");
        if (count.isNull() || count.bits() < 0) {
            throw ErrorCode.BINDING.error("the number of rows cannot be NULL or negative", times.position());
        }
        Expr end = new Expr.NumberLiteral(String.valueOf(count.bits()), Expr.NumberKind.INTEGER, times.position());
        TableRef.Function range =
                new TableRef.Function(List.of(), "range", List.of(end), List.of(), false, null, times.position());
        List<Plan.Assignment> values = IntStream.range(0, row.size())
                .mapToObj(index -> new Plan.Assignment(
                        environment
                                .ids()
                                .column(names.get(index), row.get(index).type()),
                        new Expression.Constant(row.get(index))))
                .toList();
        Plan plan =
                new Plan.Project(SeriesBinder.bind(range, environment, false).plan(), values);
        return new BoundStatement.Query(plan, plan.output(), names);
    }
}
