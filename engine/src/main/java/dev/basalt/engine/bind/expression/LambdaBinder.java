package dev.basalt.engine.bind.expression;

import dev.basalt.engine.bind.Unsupported;
import dev.basalt.engine.bind.macro.BuiltInMacroCall;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.Argument;
import dev.basalt.engine.function.Coercion;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expression.Constant;
import dev.basalt.engine.plan.Expression.Lambda;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.SharedExpression;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Type.Kind;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Binds the functions that take a list and a lambda. */
public final class LambdaBinder {
    private final BuiltInMacroCall call;
    private final Expr.Lambda written;
    private final Expression list;
    private final Column element;
    private final Column ordinal;

    private LambdaBinder(BuiltInMacroCall call, int mostParameters) {
        this.call = call;
        if (!(call.argument(1) instanceof Expr.Lambda lambda)) {
            throw ErrorCode.BINDING.error(
                    "the second argument of " + call.name() + " must be a lambda, written as in lambda x: x + 1",
                    call.argument(1).position());
        }
        int count = lambda.parameters().size();
        if (count != mostParameters && count != mostParameters - 1) {
            throw ErrorCode.BINDING.error(
                    "the lambda of %s has %d or %d parameters"
                            .formatted(call.name(), mostParameters - 1, mostParameters),
                    lambda.position());
        }
        written = lambda;
        Expression given = mostParameters > 2
                ? call.binder().repeated(call.argument(0)).expression()
                : call.binder().bind(call.argument(0));
        list = given.type().equals(Type.NULL)
                ? Operand.convert(given, Type.list(Type.NULL))
                : Operand.convert(given, given.type().plain());
        if (list.type().kind() != Kind.LIST) {
            throw ErrorCode.BINDING.error(call.name() + " takes a list, not " + list.type());
        }
        element =
                column(lambda.parameters().get(mostParameters - 2), list.type().element());
        ordinal = column(count == mostParameters ? lambda.parameters().getLast() : "place", Type.BIGINT);
    }

    public static Expression transform(BuiltInMacroCall call) {
        LambdaBinder lambda = new LambdaBinder(call, 2);
        return lambda.close(Lambda.Mode.TRANSFORM, lambda.body(List.of(lambda.element, lambda.ordinal)), Map.of());
    }

    public static Expression filter(BuiltInMacroCall call) {
        LambdaBinder lambda = new LambdaBinder(call, 2);
        return lambda.close(
                Lambda.Mode.FILTER,
                Operand.convert(lambda.body(List.of(lambda.element, lambda.ordinal)), Type.BOOLEAN),
                Map.of());
    }

    /** The result so far takes the type that the body gives when it starts from the type of the first value. */
    public static Expression reduce(BuiltInMacroCall call) {
        LambdaBinder lambda = new LambdaBinder(call, 3);
        boolean hasInitial = call.arguments().size() > 2;
        Expression initial = hasInitial
                ? call.binder().bind(call.argument(2))
                : Expressions.call("list_extract", lambda.list, new Constant(Value.of(1L)));
        String name = lambda.written.parameters().getFirst();
        Column first = lambda.column(name, initial.type());
        Expression trial = lambda.body(List.of(first, lambda.element, lambda.ordinal));
        Type given = trial.type();
        Type type = Coercion.common(List.of(Argument.of(initial.type()), Argument.of(given)))
                .orElse(given);
        boolean settled = type.equals(initial.type());
        Column soFar = settled ? first : lambda.column(name, type);
        Expression body =
                Operand.convert(settled ? trial : lambda.body(List.of(soFar, lambda.element, lambda.ordinal)), type);
        return lambda.close(
                hasInitial ? Lambda.Mode.FOLD : Lambda.Mode.REDUCE,
                body,
                Map.of(soFar, Operand.convert(initial, type)));
    }

    /** The body of the first argument, with the others in the places of its parameters. */
    public static Expression invoke(BuiltInMacroCall call) {
        if (!(call.argument(0) instanceof Expr.Lambda lambda)
                || lambda.parameters().size() != call.arguments().size() - 1) {
            throw ErrorCode.BINDING.error("invoke takes a lambda, and a value for each of its parameters");
        }
        Map<Column, Expression> values = new LinkedHashMap<>();
        for (String name : lambda.parameters()) {
            Expression value =
                    call.binder().repeated(call.argument(values.size() + 1)).expression();
            values.put(call.binder().context().ids().column(name, value.type()), value);
        }
        Expression body = call.binder().with(List.copyOf(values.keySet())).bind(lambda.body());
        requireComputableInside(body, values.keySet(), call, lambda);
        return Expressions.substitute(body, values);
    }

    private static void requireComputableInside(
            Expression body, Collection<Column> own, BuiltInMacroCall call, Expr.Lambda written) {
        List<Column> captured = Expressions.columns(body).stream()
                .filter(column -> !own.contains(column))
                .toList();
        if (!Collections.disjoint(call.binder().block().deferred().sources(captured), own)) {
            throw Unsupported.of(
                    "a subquery, or a repeated volatile expression, that reads a lambda's parameter",
                    written.position());
        }
    }

    private Column column(String name, Type type) {
        return call.binder().context().ids().column(name, type);
    }

    private Expression body(List<Column> parameters) {
        return call.binder()
                .with(parameters.subList(0, written.parameters().size()))
                .bind(written.body());
    }

    private Expression close(Lambda.Mode mode, Expression body, Map<Column, Expression> initial) {
        List<Column> own = new ArrayList<>(List.of(element, ordinal));
        own.addAll(initial.keySet());
        requireComputableInside(body, own, call, written);
        List<Expression> arguments = new ArrayList<>(List.of(list));
        arguments.addAll(initial.values());
        return closed(mode, arguments, own, body);
    }

    /** The list of what {@code body} makes of each element. It must not read the element of another such list around it. */
    public static Expression ofEach(Expression list, UnaryOperator<Expression> body) {
        Column element = new Column(-1, "element", list.type().element());
        return closed(
                Lambda.Mode.TRANSFORM,
                List.of(Operand.convert(list, list.type().plain())),
                List.of(element, new Column(-2, "place", Type.BIGINT)),
                body.apply(element));
    }

    /** The lambda with its arguments and its body rewritten. The rule sees the outer columns in the body as themselves. */
    public static Lambda rewrite(Lambda lambda, Ids ids, UnaryOperator<Expression> rule) {
        int given = lambda.mode() == Lambda.Mode.REDUCE || lambda.mode() == Lambda.Mode.FOLD ? 2 : 1;
        List<Column> own = lambda.parameters().subList(0, given + 1).stream()
                .map(ids::copy)
                .toList();
        Map<Column, Expression> opened = new HashMap<>();
        for (int index = 0; index < lambda.parameters().size(); index++) {
            opened.put(
                    lambda.parameters().get(index),
                    index < own.size()
                            ? own.get(index)
                            : LambdaInvariants.unguarded(
                                    lambda.arguments().get(index - 1),
                                    lambda.mode(),
                                    lambda.arguments().getFirst()));
        }
        return closed(
                lambda.mode(),
                Expressions.mapAll(lambda.arguments().subList(0, given), rule),
                own,
                rule.apply(Expressions.substitute(lambda.body(), opened)));
    }

    /**
     * Makes an argument of each outer column that the body reads, and of its {@link LambdaInvariants}. Parameters are numbered by position, so equal lambdas are equal.
     */
    static Lambda closed(Lambda.Mode mode, List<Expression> given, List<Column> own, Expression whole) {
        Set<Expression> invariants = LambdaInvariants.find(given.getFirst(), own, whole);
        Expression list = invariants.isEmpty() || Expressions.isVolatile(given.getFirst())
                ? given.getFirst()
                : Expressions.share(given.getFirst());
        Map<Expression, Column> standIns = new HashMap<>();
        Map<Column, Expression> lifted = new HashMap<>();
        for (Expression part : invariants) {
            Column standIn = new Column(-1 - standIns.size(), "shared", part.type());
            standIns.put(part, standIn);
            lifted.put(standIn, LambdaInvariants.guarded(part, mode, list));
        }
        Expression body = invariants.isEmpty()
                ? whole
                : Expressions.rewriter((part, parts) -> {
                            Column standIn = part instanceof SharedExpression ? standIns.get(part) : null;
                            return standIn == null ? Expressions.mapChildren(part, parts) : standIn;
                        })
                        .apply(whole);
        List<Column> captured = Expressions.columns(body).stream()
                .filter(column -> !own.contains(column))
                .toList();
        Map<Column, Column> parameters = new LinkedHashMap<>();
        Stream.concat(own.stream(), captured.stream())
                .forEach(column ->
                        parameters.put(column, new Column(-1 - parameters.size(), column.name(), column.type())));
        List<Expression> arguments = new ArrayList<>(given);
        arguments.set(0, list);
        captured.forEach(column -> arguments.add(lifted.getOrDefault(column, column)));
        return new Lambda(
                mode,
                List.copyOf(arguments),
                List.copyOf(parameters.values()),
                Expressions.substitute(body, parameters));
    }
}
