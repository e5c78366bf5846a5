package dev.basalt.engine.bind.macro;

import dev.basalt.engine.bind.expression.ExpressionBinder;
import dev.basalt.engine.bind.scope.CatalogResolver;
import dev.basalt.engine.bind.scope.Found;
import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.bind.scope.SearchPath;
import dev.basalt.engine.connector.Catalog;
import dev.basalt.engine.connector.CatalogEntry;
import dev.basalt.engine.connector.Sequence;
import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.Argument;
import dev.basalt.engine.function.Functions;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.declare.Role;
import dev.basalt.engine.function.loop.Bodies;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.loop.RowFunction;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.SchemaName;
import dev.basalt.engine.session.Version;
import dev.basalt.engine.syntax.lex.Identifiers;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.Name;
import dev.basalt.engine.syntax.tree.Statement;
import dev.basalt.engine.transaction.AttachedCatalogs;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The functions that tell of the session and its database. */
final class SessionMacros {
    private SessionMacros() {}

    static void declare(Declarations<BuiltInMacro> macros) {
        if (macros.declares(
                "current_setting",
                "The value of a setting, whose name must be a constant.",
                "current_setting('threads') > 0",
                "true")) {
            BuiltInMacros.add(macros, SessionMacros::setting, Type.Kind.VARCHAR);
        }
        if (macros.declares(
                "getvariable",
                "The value that SET VARIABLE gave a constant name, or NULL.",
                "getvariable('unset')",
                "NULL")) {
            BuiltInMacros.add(
                    macros,
                    call -> new Expression.Constant(call.binder()
                            .context()
                            .session()
                            .variable(name(call))
                            .orElse(Value.nullOf(Type.NULL))),
                    Type.Kind.VARCHAR);
        }
        if (macros.declares(
                "nextval", "The next number of the sequence with a constant name.", "nextval(NULL)", "NULL")) {
            macros.plays(Role.ADVANCES_SEQUENCE);
            BuiltInMacros.add(macros, call -> number(call, true), Type.Kind.VARCHAR);
        }
        if (macros.declares(
                "setval",
                "Moves a sequence ahead to one of its numbers, which counts as given unless a third argument is false. It cannot go back.",
                "setval(NULL, 1)",
                "NULL")) {
            macros.plays(Role.ADVANCES_SEQUENCE);
            BuiltInMacros.add(macros, call -> number(call, true), Type.Kind.VARCHAR, Type.Kind.BIGINT);
            BuiltInMacros.add(
                    macros, call -> number(call, true), Type.Kind.VARCHAR, Type.Kind.BIGINT, Type.Kind.BOOLEAN);
        }
        if (macros.declares("currval", "The last number that a sequence gave.", "currval(NULL)", "NULL")) {
            BuiltInMacros.add(macros, call -> number(call, false), Type.Kind.VARCHAR);
        }
        if (macros.declares("current_schema", "The schema that USE chose.", "current_schema()", Catalog.MAIN_SCHEMA)) {
            macros.add(List.of(), Type.Kind.VARCHAR, (BuiltInMacro) call -> new Expression.Constant(
                    Value.of(call.binder().context().catalogs().path().current().schema())));
        }
        if (macros.declares(
                "current_schemas",
                "The schemas that USE or search_path chose. With true, also those that are always searched.",
                "current_schemas(false)",
                "[]")) {
            BuiltInMacros.shorthand(macros, SessionMacros::currentSchemas, Type.Kind.BOOLEAN);
        }
        if (macros.declares(
                "in_search_path",
                "Whether bare names are sought in a database's schema.",
                "in_search_path('memory', 'main')",
                "true")) {
            BuiltInMacros.shorthand(macros, SessionMacros::inSearchPath, Type.Kind.VARCHAR, Type.Kind.VARCHAR);
        }
        if (macros.declares(
                "current_database current_catalog",
                "The database that USE chose.",
                "current_database()",
                AttachedCatalogs.MEMORY)) {
            macros.add(List.of(), Type.Kind.VARCHAR, (BuiltInMacro) call -> new Expression.Constant(
                    Value.of(call.binder().context().catalogs().path().current().catalog())));
        }
        if (macros.declares(
                "current_user session_user current_role user",
                "The name of the one user, basalt.",
                "current_user <> ''",
                "true")) {
            text(macros, "basalt");
        }
        if (macros.declares(
                "current_query", "The text of the statement.", "current_query() LIKE '%current_query%'", "true")) {
            macros.add(List.of(), Type.Kind.VARCHAR, (BuiltInMacro) call -> new Expression.Constant(call.binder()
                    .context()
                    .session()
                    .statementText()
                    .map(Value::of)
                    .orElse(Value.nullOf(Type.VARCHAR))));
        }
        if (macros.declares(
                "current_connection_id",
                "A number that no other connection of this process has.",
                "current_connection_id() >= 0",
                "true")) {
            macros.add(List.of(), Type.Kind.UBIGINT, (BuiltInMacro) call -> new Expression.Constant(Value.ofWide(
                    Type.UBIGINT, 0, call.binder().context().session().connectionId())));
        }
        if (macros.declares("version", "The version of Basalt.", "version() LIKE 'v%.%'", "true")) {
            text(macros, "v" + Version.MAJOR + "." + Version.MINOR);
        }
    }

    private static void text(Declarations<BuiltInMacro> macros, String text) {
        macros.add(List.of(), Type.Kind.VARCHAR, (BuiltInMacro) call -> new Expression.Constant(Value.of(text)));
    }

    private static Expr currentSchemas(BuiltInMacroCall call) {
        SearchPath path = call.binder().context().catalogs().path();
        return call.sql("CASE $1::BOOLEAN WHEN true THEN %s WHEN false THEN %s END"
                .formatted(
                        listOf(allSearched(path).map(SchemaName::schema)),
                        listOf(path.schemas().stream().map(SchemaName::schema))));
    }

    /** An empty name stands for the current database. */
    private static Expr inSearchPath(BuiltInMacroCall call) {
        SearchPath path = call.binder().context().catalogs().path();
        String pairs = allSearched(path)
                .map(schema ->
                        listOf(Stream.of(schema.catalog(), schema.schema()).map(Names::key)))
                .collect(Collectors.joining(", "));
        return call.sql(
                "CASE WHEN $1 IS NOT NULL AND $2 IS NOT NULL THEN [lower(if($1 = '', current_database(), $1)), lower($2)] IN (%s) END"
                        .formatted(pairs));
    }

    private static Stream<SchemaName> allSearched(SearchPath path) {
        return Stream.concat(path.searched().stream(), CatalogResolver.SYSTEM_SCHEMAS.stream());
    }

    private static String listOf(Stream<String> names) {
        return names.map(Identifiers::quoteString).collect(Collectors.joining(", ", "[", "]::VARCHAR[]"));
    }

    private static Expression setting(BuiltInMacroCall call) {
        return new Expression.Constant(call.binder().context().session().setting(name(call)));
    }

    private static Expression number(BuiltInMacroCall call, boolean draws) {
        if (call.argument(0) instanceof Expr.NullLiteral) {
            return Expressions.nullOf(Type.BIGINT);
        }
        Found<CatalogEntry> found = call.binder()
                .context()
                .catalogs()
                .require(Statement.ObjectKind.SEQUENCE, Name.of(name(call), call.position()));
        Sequence sequence = (Sequence) found.entry();
        // The name tells the calls of different sequences apart.
        String name = found.name().toString();
        List<Expression> arguments = new ArrayList<>(List.of(new Expression.Constant(Value.of(name))));
        if (call.arguments().size() > 1) {
            arguments.add(call.binder().bind(call.argument(1), Type.BIGINT));
            arguments.add(
                    call.arguments().size() > 2
                            ? call.binder().bind(call.argument(2), Type.BOOLEAN)
                            : Expressions.TRUE);
        }
        Expression number = volatileCall(
                call.name(),
                arguments,
                Type.Kind.BIGINT,
                arguments.size() > 1
                        ? row -> row.set(sequence.advanceTo(row.bits(1), row.bits(2) != 0))
                        : row -> row.set(draws ? sequence.next() : sequence.lastGiven()));
        if (draws) {
            call.binder().context().session().changes(found.schema().catalog(), number);
        }
        return number;
    }

    /** A call whose body holds something of this process. */
    static Expression volatileCall(String name, List<Expression> arguments, Type.Kind result, RowFunction body) {
        Declarations<Body> own = new Declarations<>(null);
        own.declares(name, "", "", "");
        own.add(
                arguments.stream().map(argument -> argument.type().kind()).toList(),
                result,
                Bodies.rows(body),
                Trait.VOLATILE);
        return new Expression.Call(
                Functions.scalar(
                        own.found().getFirst(),
                        List.of(),
                        arguments.stream()
                                .map(argument -> Argument.of(argument.type()))
                                .toList(),
                        TaskContext.planningZone()),
                List.copyOf(arguments));
    }

    private static String name(BuiltInMacroCall call) {
        Value name = ExpressionBinder.constant(
                call.argument(0), call.binder().block().environment(), Type.VARCHAR, call.name());
        if (name.isNull()) {
            throw ErrorCode.BINDING.error(call.name() + " needs a name, not NULL");
        }
        return Names.key(name.asString());
    }
}
