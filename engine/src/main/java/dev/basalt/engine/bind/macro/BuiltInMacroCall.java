package dev.basalt.engine.bind.macro;

import dev.basalt.engine.bind.expression.ExpressionBinder;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.Functions;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.syntax.parse.Parser;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.Trees;
import dev.basalt.engine.syntax.tree.TypeName;
import dev.basalt.engine.type.Type;
import java.util.BitSet;
import java.util.List;

/** One call of a {@link BuiltInMacro}, with the means to write what it is short for. */
public final class BuiltInMacroCall {
    private final Expr.FunctionCall written;
    private final List<Expr> arguments;
    private final ExpressionBinder binder;
    private final BitSet used = new BitSet();
    private boolean takesNames;
    private boolean aggregates;

    private BuiltInMacroCall(Expr.FunctionCall written, List<Expr> arguments, ExpressionBinder binder) {
        this.written = written;
        this.arguments = arguments;
        this.binder = binder;
    }

    public static Expression bind(
            BuiltInMacro form, Expr.FunctionCall written, List<Expr> arguments, ExpressionBinder binder) {
        BuiltInMacroCall call = new BuiltInMacroCall(written, arguments, binder);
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

    public String name() {
        return written.name();
    }

    int position() {
        return written.position();
    }

    public ExpressionBinder binder() {
        return binder;
    }

    public List<Expr> arguments() {
        return arguments;
    }

    public Expr argument(int index) {
        if (used.get(index)) {
            binder.context().repeats().add(arguments.get(index));
        }
        used.set(index);
        return arguments.get(index);
    }

    public List<Expr.NamedArgument> namedArguments() {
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
