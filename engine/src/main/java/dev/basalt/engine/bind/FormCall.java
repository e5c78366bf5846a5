package dev.basalt.engine.bind;

import dev.basalt.engine.data.ErrorCode;
import dev.basalt.engine.data.Type;
import dev.basalt.engine.function.Functions;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.syntax.Expr;
import dev.basalt.engine.syntax.Parser;
import dev.basalt.engine.syntax.Trees;
import dev.basalt.engine.syntax.TypeName;
import java.util.BitSet;
import java.util.List;

/** One call of a {@link Form}, with the means to write what it is short for. */
public final class FormCall {
    private final Expr.FunctionCall written;
    private final List<Expr> arguments;
    private final ExpressionBinder binder;
    private final BitSet used = new BitSet();
    private boolean takesNames;
    private boolean aggregates;

    private FormCall(Expr.FunctionCall written, List<Expr> arguments, ExpressionBinder binder) {
        this.written = written;
        this.arguments = arguments;
        this.binder = binder;
    }

    static Expression bind(Form form, Expr.FunctionCall written, List<Expr> arguments, ExpressionBinder binder) {
        FormCall call = new FormCall(written, arguments, binder);
        Expression bound = form.bind(call);
        if (!call.takesNames && !written.namedArguments().isEmpty()) {
            throw ErrorCode.BINDING.error(written.name() + " takes no named arguments");
        }
        if (!call.aggregates
                && (written.distinct()
                        || written.filter() != null
                        || written.over() != null
                        || !written.orderBy().isEmpty())) {
            throw ErrorCode.BINDING.error(
                    written.name() + " is no aggregate function, so it takes no DISTINCT, FILTER, ORDER BY or OVER");
        }
        return bound;
    }

    String name() {
        return written.name();
    }

    int position() {
        return written.position();
    }

    ExpressionBinder binder() {
        return binder;
    }

    List<Expr> arguments() {
        return arguments;
    }

    Expr argument(int index) {
        if (used.get(index)) {
            binder.context().repeats().add(arguments.get(index));
        }
        used.set(index);
        return arguments.get(index);
    }

    List<Expr.NamedArgument> namedArguments() {
        takesNames = true;
        return written.namedArguments();
    }

    Expr call(String name, Expr... inputs) {
        return Expr.FunctionCall.of(name, List.of(inputs), position());
    }

    /** A call that has this one's DISTINCT, FILTER, ORDER BY and OVER. */
    Expr aggregate(String name, Expr... inputs) {
        aggregates = true;
        return new Expr.FunctionCall(
                List.of(),
                name,
                List.of(inputs),
                List.of(),
                written.distinct(),
                written.orderBy(),
                written.filter(),
                written.ignoreNulls(),
                written.over(),
                position());
    }

    /** An expression in which {@code $1} and so on are the arguments, and each aggregate is made by {@link #aggregate}. */
    Expr sql(String template) {
        return filled(Trees.movedTo(Parser.parseExpression(template), position()));
    }

    private Expr filled(Expr template) {
        return Trees.rewrite(template, node -> switch (node) {
            case Expr.Parameter parameter -> argument(parameter.index() - 1);
            case Expr.FunctionCall call
            when Functions.isAggregate(call.name()) ->
                aggregate(
                        call.name(), call.arguments().stream().map(this::filled).toArray(Expr[]::new));
            default -> null;
        });
    }

    Type typeOf(int index) {
        return binder.bind(argument(index)).type();
    }

    Expr number(int value) {
        return new Expr.NumberLiteral(String.valueOf(value), Expr.NumberKind.INTEGER, position());
    }

    Expr text(String value) {
        return new Expr.StringLiteral(value, position());
    }

    Expr cast(Expr value, String type) {
        return new Expr.Cast(value, new TypeName.Simple(type, List.of(), position()), false, position());
    }
}
