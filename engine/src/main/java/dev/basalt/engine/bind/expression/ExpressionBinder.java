package dev.basalt.engine.bind.expression;

import dev.basalt.engine.bind.BindContext;
import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.Unsupported;
import dev.basalt.engine.bind.macro.MacroExpander;
import dev.basalt.engine.bind.query.QueryBinder;
import dev.basalt.engine.bind.scope.Clause;
import dev.basalt.engine.bind.scope.ColumnResolver;
import dev.basalt.engine.bind.scope.Environment;
import dev.basalt.engine.bind.scope.Scope;
import dev.basalt.engine.bind.scope.SelectContext;
import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expression.Comparison;
import dev.basalt.engine.plan.Expression.Constant;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.QueryNode;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Binds the expressions of one clause.
 *
 * @param visibleItems how many of the block's items, from the first on, lend their aliases
 * @param locals the parameters of the lambdas around the expression, the innermost last
 */
public record ExpressionBinder(SelectContext block, Clause clause, int visibleItems, List<Column> locals) {
    /** The id of a lambda's parameter that still hides other names, but cannot be read. */
    private static final int OUT_OF_REACH = -1;

    public ExpressionBinder(SelectContext block, Clause clause, int visibleItems) {
        this(block, clause, visibleItems, List.of());
    }
    /** The value of an expression that must not depend on any row, such as a LIMIT; {@code what} names it in errors. */
    public static Value constant(Expr expr, Environment environment, @Nullable Type type, String what) {
        Expression bound = new SelectContext(environment, Scope.EMPTY)
                .binder(Clause.CONSTANT)
                .bind(expr);
        if (!Expressions.columns(bound).isEmpty()) {
            throw Unsupported.of("a column or subquery in " + what, expr.position());
        }
        try {
            Expression converted = type == null ? bound : Operand.convert(bound, type);
            return converted instanceof Constant(Value value)
                    ? value
                    : environment.context().session().evaluate(converted);
        } catch (BasaltException error) {
            throw error.at(expr.position());
        }
    }

    public BindContext context() {
        return block.environment().context();
    }

    /** The binder for the body of a lambda. */
    ExpressionBinder with(List<Column> parameters) {
        return new ExpressionBinder(
                block,
                clause,
                visibleItems,
                Stream.concat(locals.stream(), parameters.stream()).toList());
    }

    /** The binder for the arguments of an aggregate or window call, which is computed outside the lambdas around it. */
    public ExpressionBinder within(Clause call) {
        return new ExpressionBinder(
                block,
                call,
                visibleItems,
                locals.stream()
                        .map(local -> new Column(OUT_OF_REACH, local.name(), local.type()))
                        .toList());
    }

    /** The value of one of the {@link #locals}. */
    public Column read(Column local) {
        if (local.id() == OUT_OF_REACH) {
            throw ErrorCode.BINDING.error(
                    "an aggregate or window function cannot read the lambda's parameter \"" + local.name() + "\"");
        }
        return local;
    }

    /** What a query that stands in this clause sees. */
    public Environment inside() {
        return new Environment(context(), this, block.environment().commonTables());
    }

    public Expression bind(Expr expr) {
        TaskContext.checkpoint();
        context().charge(1);
        try {
            long before = TaskContext.chargedToPlan();
            return Operand.withoutLongParts(context().repeats().bind(expr, this, this::dispatch), before);
        } catch (BasaltException error) {
            throw error.at(expr.position());
        }
    }

    public Expression bind(Expr expr, Type type) {
        Expression bound = bind(expr);
        try {
            return Operand.convert(bound, type);
        } catch (BasaltException error) {
            throw error.at(expr.position());
        }
    }

    public Expression condition(Expr expr) {
        return bind(expr, Type.BOOLEAN);
    }

    public Operand operand(Expr expr) {
        Expression bound = bind(expr);
        boolean literal = expr instanceof Expr.StringLiteral
                || (expr instanceof Expr.NumberLiteral && bound.type().isInteger())
                || (expr instanceof Expr.Parameter && bound.type().equals(Type.VARCHAR));
        return new Operand(bound, literal);
    }

    /** As {@link #operand}, in a place whose meaning does not depend on the value. A prepared plan can leave a parameter open there. */
    public Operand free(Expr expr) {
        if (!(expr instanceof Expr.Parameter parameter)) {
            return operand(expr);
        }
        Expression bound = context().parameter(parameter, leavesParametersOpen());
        return new Operand(bound, bound.type().equals(Type.VARCHAR));
    }

    /** Elsewhere, expressions are matched with each other, or kept where a run could not put the values in. */
    public boolean leavesParametersOpen() {
        return locals.isEmpty()
                && (clause == Clause.WHERE
                        || clause == Clause.ON
                        || clause == Clause.VALUES
                        || clause == Clause.UPDATE
                        || (clause == Clause.SELECT && !block.matchesItems()));
    }

    /** An operand that may stand in the plan more than once. */
    Operand repeatable(Expr expr) {
        Operand operand = operand(expr);
        return new Operand(block.deferred().once(operand.expression()), operand.literal());
    }

    /** An operand that does stand in the plan more than once. */
    public Operand repeated(Expr expr) {
        return repeatable(expr).shared();
    }

    public List<Operand> operands(List<Expr> exprs) {
        List<Operand> operands = new ArrayList<>(exprs.size());
        for (Expr expr : exprs) {
            operands.add(operand(expr));
        }
        return operands;
    }

    private Expression dispatch(Expr expr) {
        return switch (expr) {
            case Expr.NullLiteral nullLiteral -> Expressions.nullOf(Type.NULL);
            case Expr.BooleanLiteral literal -> new Constant(Value.of(literal.value()));
            case Expr.NumberLiteral literal -> new Constant(NumberLiterals.valueOf(literal));
            case Expr.StringLiteral literal -> new Constant(Value.of(literal.value()));
            case Expr.Parameter parameter -> context().parameter(parameter, false);
            case Expr.ColumnRef reference -> ColumnResolver.resolve(reference, this);
            case Expr.CallerRef reference -> MacroExpander.resolve(reference, this);
            case Expr.PositionalRef reference -> positional(reference);
            case Expr.Unary unary -> CallBinder.scalar(unary.operator(), List.of(operand(unary.operand())));
            case Expr.Binary binary -> CallBinder.operator(binary, this);
            case Expr.FunctionCall call -> CallBinder.bind(call, this);
            case Expr.Like like -> negateIf(like.negated(), CallBinder.like(like, this));
            case Expr.Subscript subscript -> Subscripts.bind(subscript, this);
            case Expr.Slice slice -> Subscripts.slice(slice, this);
            case Expr.And and -> new Expression.And(conditions(and.terms()));
            case Expr.Or or -> new Expression.Or(conditions(or.terms()));
            case Expr.Not not -> new Expression.Not(condition(not.operand()));
            case Expr.IsNull test -> negateIf(test.negated(), new Expression.IsNull(bind(test.operand())));
            case Expr.IsBoolean test ->
                new Comparison(
                        test.negated() ? Relation.DISTINCT : Relation.NOT_DISTINCT,
                        condition(test.operand()),
                        new Constant(Value.of(test.value())));
            case Expr.Comparison comparison -> ComparisonBinder.bind(comparison, this);
            case Expr.Between between -> negateIf(between.negated(), ComparisonBinder.between(between, this));
            case Expr.InList in -> negateIf(in.negated(), ComparisonBinder.in(in, this));
            case Expr.InSubquery in -> negateIf(in.negated(), any(Relation.EQUAL, in.operand(), in.query()));
            case Expr.Quantified(
                    Expr.ComparisonOperator operator,
                    Expr operand,
                    boolean all,
                    QueryNode query,
                    int unused) ->
                negateIf(all, any(ComparisonBinder.relation(all ? operator.negated() : operator), operand, query));
            case Expr.Exists exists ->
                block.deferred().mark(QueryBinder.bind(exists.query(), inside()).plan(), Expressions.TRUE);
            case Expr.ScalarSubquery subquery -> scalar(subquery.query());
            case Expr.Case choice -> choice(choice);
            case Expr.Cast cast -> cast(cast);
            case Expr.Star star -> throw ErrorCode.BINDING.error("* cannot be used here");
            case Expr.All unused -> throw ErrorCode.BINDING.error("ALL cannot be used here");
            case Expr.Default unused ->
                throw ErrorCode.BINDING.error("DEFAULT can only be a value of an INSERT or UPDATE");
            case Expr.Columns columns -> throw ErrorCode.BINDING.error("COLUMNS cannot be used here");
            case Expr.Unpack unpack ->
                throw ErrorCode.BINDING.error(
                        StarExpansion.hasColumns(unpack)
                                ? "COLUMNS cannot be used here"
                                : "UNPACK takes an expression with COLUMNS");
            case Expr.ArraySubquery array -> OrderedAggregates.array(oneColumn(array.query()), block);
            case Expr.Collate collate -> Collations.apply(bind(collate.operand()), collate.collation());
            case Expr.Row row -> CallBinder.scalar("row", operands(row.fields()));
            case Expr.FieldAccess access -> StructBinder.field(bind(access.operand()), access.field());
            case Expr.Lambda lambda -> throw ErrorCode.BINDING.error("a lambda cannot be used here");
        };
    }

    private static Expression negateIf(boolean negated, Expression condition) {
        return negated ? new Expression.Not(condition) : condition;
    }

    private List<Expression> conditions(List<Expr> terms) {
        List<Expression> conditions = new ArrayList<>(terms.size());
        for (Expr term : terms) {
            conditions.add(condition(term));
        }
        return List.copyOf(conditions);
    }

    private Expression positional(Expr.PositionalRef reference) {
        List<Scope.Entry> entries = block.scope().star(List.of());
        if (reference.index() < 1 || reference.index() > entries.size()) {
            throw ErrorCode.BINDING.error(
                    "there is no column #%d: the FROM clause has %d".formatted(reference.index(), entries.size()));
        }
        return ColumnResolver.use(entries.get(reference.index() - 1).column(), this, reference.position());
    }

    private Expression cast(Expr.Cast cast) {
        Expression input = free(cast.operand()).expression();
        Type type = Collations.keptThrough(
                input.type(), TypeNames.resolve(cast.type(), context().catalogs()));
        if (!cast.tryCast() || input.type().equals(type)) {
            return Operand.convert(input, type);
        }
        Expression.Cast lenient = new Expression.Cast(input, type, true);
        Expressions.function(lenient);
        return lenient;
    }

    private Expression choice(Expr.Case choice) {
        Operand subject = choice.operand() == null ? null : repeated(choice.operand());
        List<Expression> conditions = new ArrayList<>();
        List<Operand> results = new ArrayList<>();
        for (Expr.When when : choice.whens()) {
            conditions.add(
                    subject == null
                            ? condition(when.condition())
                            : ComparisonBinder.compare(Relation.EQUAL, subject, operand(when.condition())));
            results.add(operand(when.result()));
        }
        Expr otherwise = choice.otherwise();
        // The common type depends on the order in which types meet, and ELSE comes first.
        results.addFirst(operand(otherwise == null ? new Expr.NullLiteral(choice.position()) : otherwise));
        List<Expression> unified = Operand.unify(results, "CASE");
        List<Expression.When> branches = new ArrayList<>();
        for (int index = 0; index < conditions.size(); index++) {
            branches.add(new Expression.When(conditions.get(index), unified.get(index + 1)));
        }
        return new Expression.Case(List.copyOf(branches), unified.getFirst());
    }

    private Expression scalar(QueryNode query) {
        BoundStatement.Query bound = oneColumn(query);
        return block.deferred().scalar(bound.plan(), bound.columns().getFirst());
    }

    private Expression any(Relation relation, Expr operand, QueryNode query) {
        List<Operand> left = ComparisonBinder.fields(operand, this);
        BoundStatement.Query bound = QueryBinder.bind(query, inside());
        if (left.size() > 1
                && bound.columns().size() == 1
                && bound.columns().getFirst().type().isTuple()) {
            left = List.of(Operand.of(CallBinder.scalar("row", left)));
        }
        requireWidth(bound, left.size(), query);
        List<Operand> right = bound.columns().stream().map(Operand::of).toList();
        return block.deferred().mark(bound.plan(), ComparisonBinder.compareFields(relation, left, right));
    }

    private BoundStatement.Query oneColumn(QueryNode query) {
        return requireWidth(QueryBinder.bind(query, inside()), 1, query);
    }

    private BoundStatement.Query requireWidth(BoundStatement.Query bound, int width, QueryNode query) {
        if (bound.columns().size() != width) {
            throw ErrorCode.BINDING.error("the subquery gives %d columns where %d is expected"
                    .formatted(bound.columns().size(), width));
        }
        context().requireReadable(bound.columns(), query.position());
        return bound;
    }
}
