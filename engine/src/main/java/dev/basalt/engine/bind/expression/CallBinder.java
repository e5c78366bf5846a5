package dev.basalt.engine.bind.expression;

import dev.basalt.engine.bind.Unsupported;
import dev.basalt.engine.bind.UserFunctions;
import dev.basalt.engine.bind.macro.BuiltInMacro;
import dev.basalt.engine.bind.macro.BuiltInMacroCall;
import dev.basalt.engine.bind.macro.MacroExpander;
import dev.basalt.engine.bind.query.AggregateBinder;
import dev.basalt.engine.bind.query.SelectItem;
import dev.basalt.engine.bind.scope.CatalogResolver;
import dev.basalt.engine.bind.scope.Clause;
import dev.basalt.engine.bind.scope.ColumnResolver;
import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.bind.scope.PendingColumns;
import dev.basalt.engine.connector.Macro;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.BoundAggregate;
import dev.basalt.engine.function.BoundScalar;
import dev.basalt.engine.function.Functions;
import dev.basalt.engine.function.Signature;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.function.declare.Role;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.WindowFunction;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.Name;
import dev.basalt.engine.syntax.tree.QueryNode;
import dev.basalt.engine.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Binds calls of scalar and aggregate functions, and the built-in macros, which only look like calls. */
public final class CallBinder {
    private CallBinder() {}

    static Expression bind(Expr.FunctionCall written, ExpressionBinder binder) {
        Expr.FunctionCall call =
                OrderedAggregates.withinGroup(written, binder.context().defaultOrder());
        String name = call.name();

        if (call.ignoreNulls() && call.over() == null) {
            throw ErrorCode.BINDING.error("IGNORE NULLS needs a window function");
        }
        List<Expr> arguments = new ArrayList<>(call.arguments());
        boolean hasReceiver = !call.qualifier().isEmpty()
                && (isDotCallOnColumn(call, binder)
                        || (binder.context()
                                        .catalogs()
                                        .schemas(call.qualifier())
                                        .isEmpty()
                                && !CatalogResolver.isSystem(call.qualifier())));
        if (hasReceiver) {
            arguments.addFirst(new Expr.ColumnRef(call.qualifier(), call.position()));
        }
        if (!call.distinct()
                && arguments.size() == 1
                && arguments.getFirst() instanceof Expr.Star star
                && FunctionRegistry.plays(name, Role.COUNTS_ROWS)) {
            // As in DuckDB, count(t.*) counts all rows, even those in which an outer join has no row of t.
            List<SelectItem> unused = SelectItem.expand(
                    List.of(new QueryNode.SelectItem(star, null)),
                    binder.block().scope());
            arguments.set(0, new Expr.BooleanLiteral(true, star.position()));
        }
        Optional<Macro> macro = binder.context()
                .catalogs()
                .macro(Name.of(hasReceiver ? List.of() : call.qualifier(), name, call.position()));
        if (macro.isPresent() && !macro.get().isTable()) {
            return MacroExpander.scalar(macro.get(), call, arguments, binder);
        }
        BuiltInMacro form = functions(binder).isOwn(name) ? null : FunctionRegistry.macro(name, arguments.size());
        if (form != null) {
            return BuiltInMacroCall.bind(form, call, arguments, binder);
        }
        if (!call.namedArguments().isEmpty()) {
            throw Unsupported.of(
                    "a named argument of " + name,
                    call.namedArguments().getFirst().position());
        }
        if (call.over() != null) {
            return WindowCallBinder.bind(call, call.over(), arguments, binder);
        }
        if (functions(binder).isAggregate(name)) {
            return aggregate(call, arguments, binder);
        }
        if (FunctionRegistry.window(name) != WindowFunction.AGGREGATE
                && !functions(binder).isOwn(name)) {
            throw ErrorCode.BINDING.error("the window function " + name + " needs OVER");
        }
        Expression bound = plain(name, arguments, binder);
        if (call.distinct() || call.filter() != null || !call.orderBy().isEmpty()) {
            throw ErrorCode.BINDING.error(
                    name + " is no aggregate function, so it takes no DISTINCT, FILTER or ORDER BY");
        }
        return bound;
    }

    static Expression operator(Expr.Binary binary, ExpressionBinder binder) {

        // Other operators, such as those of JSON and regular expressions, are resolved by a constant's value.
        boolean isArithmetic = List.of("+", "-", "*", "/", "||").contains(binary.operator());
        return scalar(
                binary.operator(),
                Stream.of(binary.left(), binary.right())
                        .map(isArithmetic ? binder::free : binder::operand)
                        .toList());
    }

    static Expression like(Expr.Like like, ExpressionBinder binder) {
        String name = Names.key(like.kind().name());
        Expr escape = like.escape();
        return escape == null
                ? scalar(name, binder.operands(List.of(like.operand(), like.pattern())))
                : scalar(name + "_escape", binder.operands(List.of(like.operand(), like.pattern(), escape)));
    }

    public static Expression scalar(String name, List<Operand> operands) {
        List<Operand> folded = operands.stream().map(Operand::folded).toList();
        BoundScalar function = Functions.scalar(name, Operand.arguments(folded));
        return Collations.call(function, folded);
    }

    /** A call of an application's table function, which gives its rows as a list of structs. */
    public static Expression rowList(String name, List<Operand> operands, UserFunctions functions) {
        List<Operand> folded = operands.stream().map(Operand::folded).toList();
        BoundScalar function = functions.rowList(name, Operand.arguments(folded));
        return new Expression.Call(function, converted(folded, function.signature()));
    }

    public static UserFunctions functions(ExpressionBinder binder) {
        return binder.context().functions();
    }

    /** Whether {@code temp.round()} means the column {@code temp}, and not the schema. */
    private static boolean isDotCallOnColumn(Expr.FunctionCall call, ExpressionBinder binder) {
        return call.qualifier().size() == 1
                && binder.block().scope().find(List.of(), call.qualifier().getFirst()) != null;
    }

    private static Expression plain(String name, List<Expr> arguments, ExpressionBinder binder) {
        List<Operand> folded =
                binder.operands(arguments).stream().map(Operand::folded).toList();
        TypedMacros.Expansion form = FunctionRegistry.typedMacro(name, folded);
        Expression rewritten = form == null
                ? ListOrders.spelledOut(name, folded, binder.context().defaultOrder())
                : form.bind(arguments, folded, binder);
        if (rewritten != null) {
            return rewritten;
        }
        BoundScalar function = functions(binder).scalar(name, Operand.arguments(folded));
        Expression bound = Collations.call(function, folded);
        return bound instanceof Expression.Call call ? ComparisonBinder.asInList(call) : bound;
    }

    public static Expression choose(Expression condition, Expression then, Expression otherwise) {
        return new Expression.Case(List.of(new Expression.When(condition, then)), otherwise);
    }

    static List<Expr> exactly(int count, String name, List<Expr> arguments) {
        if (arguments.size() != count) {
            throw ErrorCode.BINDING.error(
                    "%s takes %d argument%s, not %d".formatted(name, count, count == 1 ? "" : "s", arguments.size()));
        }
        return arguments;
    }

    private static Expression aggregate(Expr.FunctionCall call, List<Expr> arguments, ExpressionBinder binder) {

        ExpressionBinder inner = binder.within(Clause.AGGREGATE);
        PendingColumns deferred = binder.block().deferred();
        Collations.Aggregate keyed = Collations.aggregate(
                call.name(),
                arguments.stream().map(inner::repeatable).map(Operand::folded).toList());
        List<Operand> operands = keyed.operands();
        Expression filter = call.filter() == null ? null : deferred.once(inner.condition(call.filter()));
        BoundAggregate function = functions(binder).aggregate(keyed.name(), Operand.arguments(operands));
        boolean distinct = call.distinct() && !operands.isEmpty() && !function.has(Trait.IGNORES_DUPLICATES);
        AggregateBinder.Call bound = OrderedAggregates.ordered(
                new AggregateBinder.Call(function, converted(operands, function.signature()), distinct, filter),
                call.orderBy(),
                operands,
                inner);
        ExpressionBinder owner = owner(bound.inputs(), binder);
        if (!owner.clause().seesGroups()) {
            throw owner.clause().misplacedAggregate();
        }
        return owner.block().aggregation().add(bound);
    }

    /** An aggregate belongs to the innermost query whose columns it reads. */
    private static ExpressionBinder owner(List<Expression> inputs, ExpressionBinder binder) {
        if (inputs.stream().noneMatch(binder.block().deferred()::isNeededBy)) {
            Set<Column> columns = Expressions.columns(inputs);
            for (ExpressionBinder level : ColumnResolver.levels(binder)) {
                if (columns.stream().anyMatch(level.block().scope()::has)) {
                    return level;
                }
            }
        }
        return binder;
    }

    static List<Expression> converted(List<Operand> operands, Signature signature) {
        return IntStream.range(0, operands.size())
                .mapToObj(index -> {
                    Operand operand = operands.get(index);
                    Type parameter = signature.parameters().get(index);
                    boolean asJson = operand.expression().type().equals(Type.VARIANT)
                            && parameter.equals(Type.VARCHAR)
                            && FunctionRegistry.plays(signature.name(), Role.READS_JSON);
                    return Operand.convert(asJson ? operand.as(Type.JSON) : operand.expression(), parameter);
                })
                .toList();
    }
}
