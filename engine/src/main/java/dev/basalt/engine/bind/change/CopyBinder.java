package dev.basalt.engine.bind.change;

import dev.basalt.engine.bind.BindContext;
import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.expression.ExpressionBinder;
import dev.basalt.engine.bind.expression.HiddenValues;
import dev.basalt.engine.bind.from.FormatLookup;
import dev.basalt.engine.bind.from.FromBinder;
import dev.basalt.engine.bind.query.QueryBinder;
import dev.basalt.engine.bind.scope.Environment;
import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.bind.scope.ProjectionBuilder;
import dev.basalt.engine.connector.FileFormat;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.Casts;
import dev.basalt.engine.plan.Change;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.syntax.lex.Confidential;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.Statement;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Binds COPY, in both directions. */
public final class CopyBinder {
    /** Extensions that would mislead if a file of that name held CSV, which is what other unknown ones get. */
    private static final Pattern NOT_CSV =
            Pattern.compile("(?is).*\\.(arrows?|feather|avro|orc|xlsx?|xml|db|zip|bz2|xz)");

    private CopyBinder() {}

    public static BoundStatement to(Statement.CopyTo copy, Environment environment) {
        String path = path(copy.path(), environment);
        Map<String, Value> options = options(copy.options(), environment);
        FileFormat format = format(path, options.remove("format"));
        BoundStatement.Query query = QueryBinder.bind(copy.query(), environment);
        environment.context().requireReadable(query.columns(), copy.query().position());
        BoundStatement.Query rows =
                ProjectionBuilder.retyped(Names.unique(query), Type::plainThroughout, environment.ids());
        Change change = new Change.CopyTo(format.name(), path, options, rows.columns(), rows.names());
        return new BoundStatement.CopyTo(WriteBuilder.counting(rows.plan(), change, environment.ids()), format);
    }

    public static BoundStatement.Query from(Statement.CopyFrom copy, Environment environment) {
        return from(copy, environment, (format, options) -> options);
    }

    /** {@code adapt} gives the options that count, for those that are written. */
    public static BoundStatement.Query from(
            Statement.CopyFrom copy,
            Environment environment,
            BiFunction<FileFormat, Map<String, Value>, Map<String, Value>> adapt) {
        String path = path(copy.path(), environment);
        Map<String, Value> written = options(copy.options(), environment);
        FileFormat format = format(path, written.remove("format"));
        Map<String, Value> options = adapt.apply(format, written);
        BindContext context = environment.context();
        return InsertBinder.bind(copy.table(), copy.columns(), context, target -> {
            TableSource source =
                    context.read(format, format.functionNames().getFirst(), List.of(path), options, target);
            BoundStatement.Query scan = FromBinder.scan(source, context);
            int listed = source.listedFields().size();
            return new BoundStatement.Query(
                    scan.plan(), scan.columns().subList(0, listed), scan.names().subList(0, listed));
        });
    }

    private static String path(Expr written, Environment environment) {
        Value path = ExpressionBinder.constant(written, environment, null, "the file name of COPY");
        if (path.isNull() || path.type().kind() != Type.Kind.VARCHAR) {
            throw ErrorCode.BINDING.error("the file name of COPY must be a string, and not NULL", written.position());
        }
        return path.asString();
    }

    private static FileFormat format(String path, @Nullable Value named) {
        if (named != null) {
            String name = Casts.toText(named);
            return FormatLookup.forPath("." + name).orElseGet(() -> FormatLookup.requireNamed(name));
        }
        return FormatLookup.forPath(path)
                .orElseGet(() -> NOT_CSV.matcher(path).matches()
                        ? FormatLookup.requireForPath(path)
                        : FormatLookup.requireNamed("csv"));
    }

    /** Several values in parentheses become a list of strings. */
    public static Map<String, Value> options(List<Statement.CopyOption> written, Environment environment) {
        Map<String, Value> options = new LinkedHashMap<>();
        for (Statement.CopyOption option : written) {
            List<Value> values = option.values().stream()
                    .map(value -> value instanceof Expr.Star
                            ? Value.of("*")
                            : Confidential.isName(option.name())
                                    ? HiddenValues.constant(value, environment, option.name())
                                    : ExpressionBinder.constant(value, environment, null, "an option of COPY"))
                    .toList();
            Value value = switch (values.size()) {
                case 0 -> Value.TRUE;
                case 1 -> values.getFirst();
                default ->
                    Value.ofParts(
                            Type.list(Type.VARCHAR),
                            values.stream().map(Casts::toText).map(Value::of).toList());
            };
            if (options.put(option.name(), value) != null) {
                throw ErrorCode.BINDING.error("the option " + option.name() + " is given twice", option.position());
            }
        }
        return options;
    }
}
