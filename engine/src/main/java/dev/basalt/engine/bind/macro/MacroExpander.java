package dev.basalt.engine.bind.macro;

import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.Unsupported;
import dev.basalt.engine.bind.expression.CallBinder;
import dev.basalt.engine.bind.expression.ExpressionBinder;
import dev.basalt.engine.bind.expression.TypeNames;
import dev.basalt.engine.bind.query.QueryBinder;
import dev.basalt.engine.bind.scope.CatalogResolver;
import dev.basalt.engine.bind.scope.Clause;
import dev.basalt.engine.bind.scope.ColumnResolver;
import dev.basalt.engine.bind.scope.Environment;
import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.bind.scope.Scope;
import dev.basalt.engine.bind.scope.SelectContext;
import dev.basalt.engine.connector.Comments;
import dev.basalt.engine.connector.Macro;
import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.Name;
import dev.basalt.engine.syntax.tree.QueryNode;
import dev.basalt.engine.syntax.tree.Statement;
import dev.basalt.engine.syntax.tree.TableRef;
import dev.basalt.engine.syntax.tree.Trees;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Expands the macros of one statement, by putting the arguments in the places of the parameters. A name in an argument keeps the
 * meaning that it has at the call, whatever tables and lambdas the body puts around it. One that has none there may
 * find a column in the body.
 */
public final class MacroExpander {
    private static final int MAX_DEPTH = 64;

    /** The binder of each call so far, by the number in its {@link Expr.CallerRef}s. */
    private final List<ExpressionBinder> callers = new ArrayList<>();

    /** For the parts of arguments so far, the binder that their names are tied to. A nested call there need not copy them again. */
    private final IdentityHashMap<Expr, ExpressionBinder> anchors = new IdentityHashMap<>();

    private int depth;

    public static Macro define(Statement.CreateMacro create, CatalogResolver catalog) {
        Set<Integer> arities = new HashSet<>();
        for (Statement.MacroOverload overload : create.overloads()) {
            if (overload.table() != create.overloads().getFirst().table()) {
                throw ErrorCode.BINDING.error(
                        "a macro cannot give both values and tables",
                        overload.body().position());
            }
            if (!arities.add(overload.parameters().size())) {
                throw Unsupported.of(
                        "a second overload with as many parameters",
                        overload.body().position());
            }
            checkNames(overload, catalog);
        }
        return new Macro(create.name().last(), create.overloads(), Comments.NONE);
    }

    private static void checkNames(Statement.MacroOverload overload, CatalogResolver catalog) {
        Set<String> names = new HashSet<>();
        for (Statement.MacroParameter parameter : overload.parameters()) {
            if (!names.add(Names.key(parameter.name()))) {
                throw ErrorCode.NAME.error(
                        "parameter \"" + parameter.name() + "\" is defined twice", parameter.position());
            }
            if (parameter.type() != null) {
                Type unused = TypeNames.resolve(parameter.type(), catalog);
            }
        }
        for (Expr part :
                Trees.find(overload.body(), part -> part instanceof Expr.ColumnRef || part instanceof Expr.Lambda)) {
            if (part instanceof Expr.ColumnRef(List<String> parts, int position)
                    && !names.contains(Names.key(parts.getFirst()))
                    && !ColumnResolver.isBareFunction(parts)) {
                throw ErrorCode.NAME.error("the macro has no parameter \"" + parts.getFirst() + "\"", position);
            }
        }
    }

    public static Expression scalar(
            Macro macro, Expr.FunctionCall call, List<Expr> arguments, ExpressionBinder binder) {
        if (call.distinct() || !call.orderBy().isEmpty() || (call.filter() != null && call.over() == null)) {
            throw Unsupported.of("DISTINCT, FILTER or ORDER BY on a macro", call.position());
        }
        MacroExpander macros = binder.context().macros();
        Expr body = macros.expand(macro, arguments, call.namedArguments(), binder, call.position());
        return macros.nested(
                macro.name(), () -> binder.bind(call.over() == null ? body : windowed(body, call, binder)));
    }

    /** The body, with the call's OVER on each of its aggregates. */
    private static Expr windowed(Expr body, Expr.FunctionCall call, ExpressionBinder binder) {
        Predicate<Expr> isAggregate = part -> part instanceof Expr.FunctionCall inner
                && inner.over() == null
                && CallBinder.functions(binder).isAggregate(inner.name());
        List<Expr> aggregates = Trees.find(body, isAggregate);
        if (aggregates.isEmpty()) {
            throw ErrorCode.BINDING.error("macro " + call.name() + " holds no aggregate, so it takes no OVER");
        }
        return Trees.rewrite(body, node -> switch (node) {
            case QueryNode query -> node;
            case Expr.FunctionCall inner
            when isAggregate.test(inner) ->
                new Expr.FunctionCall(
                        inner.qualifier(),
                        inner.name(),
                        inner.arguments(),
                        inner.namedArguments(),
                        inner.distinct(),
                        inner.orderBy(),
                        both(inner.filter(), call.filter()),
                        inner.ignoreNulls(),
                        call.over(),
                        inner.position());
            default -> null;
        });
    }

    private static @Nullable Expr both(@Nullable Expr one, @Nullable Expr other) {
        return one == null ? other : other == null ? one : new Expr.And(List.of(one, other), one.position());
    }

    public static BoundStatement.Query table(Macro macro, TableRef.Function call, Environment environment) {
        MacroExpander macros = environment.context().macros();
        ExpressionBinder caller = new SelectContext(environment, Scope.EMPTY).binder(Clause.FROM);
        Expr body = macros.expand(macro, call.arguments(), call.namedArguments(), caller, call.position());
        return macros.nested(macro.name(), () -> QueryBinder.bind(((Expr.ScalarSubquery) body).query(), environment));
    }

    public static Expression resolve(Expr.CallerRef reference, ExpressionBinder binder) {
        ExpressionBinder caller = binder.context().macros().callers.get(reference.call());
        // In the caller's own block, the body may have put the name inside an aggregate.
        return ColumnResolver.resolve(
                reference.name(), caller.block().equals(binder.block()) ? movedTo(binder.clause(), caller) : caller);
    }

    private static ExpressionBinder movedTo(Clause clause, ExpressionBinder caller) {
        return clause != caller.clause() && (clause == Clause.AGGREGATE || clause == Clause.WINDOW)
                ? caller.within(clause)
                : new ExpressionBinder(caller.block(), clause, caller.visibleItems(), caller.locals());
    }

    /** The table that the first argument of a call names, as text or as a bare name. */
    public static Name tableName(TableRef.Function call, Environment environment) {

        Expr argument = call.arguments().getFirst() instanceof Expr.CallerRef passed
                ? passed.name()
                : call.arguments().getFirst();
        if (argument instanceof Expr.ColumnRef(List<String> parts, int position)) {
            return new Name(parts, position);
        }
        Value name = ExpressionBinder.constant(argument, environment, null, call.name());
        if (name.isNull() || !name.type().equals(Type.VARCHAR)) {
            throw ErrorCode.BINDING.error(call.name() + " takes the name of one table");
        }
        return Name.of(name.asString(), argument.position());
    }

    public <T> T nested(String name, Supplier<T> binding) {
        if (depth == MAX_DEPTH) {
            throw ErrorCode.LIMIT_EXCEEDED.error(
                    "macros are nested more than %d deep at \"%s\"".formatted(MAX_DEPTH, name));
        }
        depth++;
        try {
            return binding.get();
        } finally {
            depth--;
        }
    }

    private Expr expand(
            Macro macro, List<Expr> positional, List<Expr.NamedArgument> named, ExpressionBinder caller, int position) {
        TaskContext.checkpoint();
        int call = callers.size();
        callers.add(caller);
        List<Statement.MacroOverload> shortestFirst = macro.overloads().stream()
                .sorted(Comparator.comparingInt(
                        overload -> overload.parameters().size()))
                .toList();
        for (Statement.MacroOverload overload : shortestFirst) {
            Map<String, Expr> arguments = match(Trees.movedTo(overload.parameters(), position), positional, named);
            if (arguments != null) {
                IdentityHashMap<Record, Expr> copies = new IdentityHashMap<>();
                arguments.replaceAll((name, argument) -> anchored(argument, call, List.of(), copies));
                arguments.values().forEach(argument -> noteAnchored(argument, caller));
                Expr body = Trees.movedTo(overload.body(), position);
                Set<String> used = new HashSet<>();
                for (Expr part : Trees.find(body, Expr.ColumnRef.class::isInstance)) {
                    String name = Names.key(((Expr.ColumnRef) part).parts().getFirst());
                    Expr argument = arguments.get(name);
                    if (!used.add(name) && argument != null) {
                        caller.context().repeats().add(argument);
                    }
                }
                return substitute(body, arguments, List.of());
            }
        }
        throw ErrorCode.BINDING.error(macro.name() + " takes "
                + macro.overloads().stream()
                        .map(overload -> overload.parameters().stream()
                                .map(Statement.MacroParameter::name)
                                .collect(Collectors.joining(", ", "(", ")")))
                        .collect(Collectors.joining(" or ")));
    }

    /** The value of each parameter, or null if the arguments do not fit. */
    private static @Nullable Map<String, Expr> match(
            List<Statement.MacroParameter> parameters, List<Expr> positional, List<Expr.NamedArgument> named) {
        Map<String, Expr> byName = new HashMap<>();
        named.forEach(argument -> byName.put(Names.key(argument.name()), argument.value()));
        if (positional.size() > parameters.size() || byName.size() < named.size()) {
            return null;
        }
        Map<String, Expr> values = new HashMap<>();
        for (Statement.MacroParameter parameter : parameters) {
            String name = Names.key(parameter.name());
            Expr given = values.size() < positional.size() ? positional.get(values.size()) : byName.remove(name);
            Expr value = given == null ? parameter.defaultValue() : given;
            if (value == null) {
                return null;
            }
            values.put(
                    name,
                    parameter.type() == null ? value : new Expr.Cast(value, parameter.type(), false, value.position()));
        }
        return byName.isEmpty() ? values : null;
    }

    /** Ties an argument's names to the call, apart from those in its subqueries and the parameters of its lambdas. */
    private Expr anchored(Expr argument, int call, List<String> locals, IdentityHashMap<Record, Expr> copies) {
        RepeatedArguments repeats = callers.get(call).context().repeats();
        if (callers.get(call).equals(anchors.get(argument))) {
            return argument;
        }
        Expr copy = copies.get((Record) argument);
        if (copy == null) {
            copy = anchoredCopy(argument, call, locals, copies);
            copies.put((Record) argument, copy);
            if (repeats.contains(argument)) {
                repeats.add(copy);
            }
        }
        return copy;
    }

    private void noteAnchored(Expr part, ExpressionBinder caller) {
        if (!caller.equals(anchors.put(part, caller)) && part instanceof Expr.FunctionCall call) {
            call.arguments().forEach(argument -> noteAnchored(argument, caller));
        }
    }

    /** A part that an outer macro repeated is copied once, into {@code copies}. */
    @SuppressWarnings("ReferenceEquality")
    private Expr anchoredCopy(Expr argument, int call, List<String> locals, IdentityHashMap<Record, Expr> copies) {
        RepeatedArguments repeats = callers.get(call).context().repeats();
        return Trees.rewrite(argument, node -> switch (node) {
            case QueryNode query -> node;
            case Expr.CallerRef callerRef -> node;
            case Expr part when part != argument && repeats.contains(part) -> anchored(part, call, locals, copies);
            case Expr.Lambda(List<String> parameters, Expr body, int position) ->
                new Expr.Lambda(
                        parameters,
                        anchored(
                                body,
                                call,
                                Stream.concat(locals.stream(), parameters.stream())
                                        .toList(),
                                new IdentityHashMap<>()),
                        position);
            case Expr.ColumnRef name
            when Names.indexOf(locals, name.parts().getFirst()) < 0 && ColumnResolver.sees(callers.get(call), name) ->
                new Expr.CallerRef(name, call, name.position());
            default -> null;
        });
    }

    /** {@code tables} are the names in the FROM clauses around. Before a dot, such a name is no parameter. */
    private static <T> T substitute(T body, Map<String, Expr> arguments, List<String> tables) {
        return Trees.rewrite(body, node -> switch (node) {
            case QueryNode query
            when !tables.containsAll(tablesOf(query)) ->
                substitute(
                        query,
                        arguments,
                        Stream.concat(tables.stream(), tablesOf(query).stream()).toList());
            case Expr.ColumnRef name when !isParameter(name.parts(), arguments, tables) -> name;
            case Expr.ColumnRef(List<String> parts, int position) -> argument(parts, arguments, position);
            case Expr.Lambda(List<String> parameters, Expr inner, int position) -> {
                Map<String, Expr> visible = new HashMap<>(arguments);
                parameters.forEach(parameter -> visible.remove(Names.key(parameter)));
                yield new Expr.Lambda(parameters, substitute(inner, visible, tables), position);
            }
            case Expr.FunctionCall call
            when !call.qualifier().isEmpty() && isParameter(call.qualifier(), arguments, tables) ->
                substitute(withReceiver(call), arguments, tables);
            // The column keeps the parameter's name.
            case QueryNode.SelectItem(Expr.ColumnRef name, String alias)
            when alias == null && isParameter(name.parts(), arguments, tables) ->
                new QueryNode.SelectItem(
                        substitute((Expr) name, arguments, tables), name.parts().getLast());
            default -> null;
        });
    }

    private static boolean isParameter(List<String> parts, Map<String, Expr> arguments, List<String> tables) {
        return arguments.containsKey(Names.key(parts.getFirst()))
                && (parts.size() == 1 || Names.indexOf(tables, parts.getFirst()) < 0);
    }

    private static List<String> tablesOf(QueryNode query) {
        QueryNode body = query instanceof QueryNode.Ordered ordered ? ordered.body() : query;
        return body instanceof QueryNode.Select select && select.from() != null ? namesOf(select.from()) : List.of();
    }

    /** The names with which a qualified column of an item may start. */
    private static List<String> namesOf(TableRef item) {
        return switch (item) {
            case TableRef.Join join ->
                Stream.concat(namesOf(join.left()).stream(), namesOf(join.right()).stream())
                        .toList();
            case TableRef.Earlier earlier -> namesOf(earlier.source());
            case TableRef.Sample sample -> namesOf(sample.source());
            case TableRef.Table table -> table.alias() == null ? table.name().parts() : namesOf(table.alias());
            case TableRef.File file -> namesOf(file.alias());
            case TableRef.Function function -> namesOf(function.alias());
            case TableRef.Subquery subquery -> namesOf(subquery.alias());
            case TableRef.Pivot pivot -> namesOf(pivot.alias());
            case TableRef.Unpivot unpivot -> namesOf(unpivot.alias());
        };
    }

    private static List<String> namesOf(TableRef.@Nullable Alias alias) {
        return alias == null ? List.of() : List.of(alias.name());
    }

    private static @Nullable Expr argument(List<String> parts, Map<String, Expr> arguments, int position) {
        Expr value = arguments.get(Names.key(parts.getFirst()));
        for (int index = 1; value != null && index < parts.size(); index++) {
            value = new Expr.FieldAccess(value, parts.get(index), position);
        }
        return value;
    }

    /** {@code f(x, y)} for {@code x.f(y)}. */
    public static Expr withReceiver(Expr.FunctionCall call) {
        List<Expr> arguments = new ArrayList<>(call.arguments());
        arguments.addFirst(new Expr.ColumnRef(call.qualifier(), call.position()));
        return call.with(arguments, call.orderBy());
    }
}
