package dev.basalt.engine.syntax.print;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.syntax.lex.Identifiers;
import dev.basalt.engine.syntax.lex.Precedence;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.Expr.FunctionCall;
import dev.basalt.engine.syntax.tree.QueryNode;
import dev.basalt.engine.syntax.tree.WindowSpec;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The expressions of {@link SqlText}. Plain text has parentheses wherever a reader or another dialect could doubt the order of
 * operators. <em>Flat</em> text has only those that the parser needs, and writes calls and casts after their operand, so that what was
 * a chain does not nest.
 */
final class ExactPrinter extends ClausePrinter {
    /** Calls that DuckDB knows by its grammar alone, and so not in quotes. */
    private static final Set<String> GRAMMAR_CALLS =
            Set.of("coalesce", "grouping", "grouping_id", "ifnull", "nullif", "try");

    private static final Set<String> TYPE_WORDS = Set.of("""
            BIGINT BLOB BOOL BOOLEAN DATE DEC DECIMAL DOUBLE FLOAT HUGEINT INT INTEGER INTERVAL JSON NUMERIC REAL SMALLINT TEXT TIME
            TIMESTAMP TIMESTAMP_MS TIMESTAMP_NS TIMESTAMP_S TIMESTAMPTZ TIMETZ TINYINT UBIGINT UHUGEINT UINTEGER USMALLINT
            UTINYINT UUID VARCHAR""".split("\\s"));

    /**
     * An operator with the operands at its ends, which alone can be torn from it by the operators around.
     *
     * @param middle all the text between the two
     * @param floor the operators of {@code right} must be tighter than this
     */
    private record Operation(
            Precedence level,
            @Nullable Expr left,
            Supplier<String> middle,
            @Nullable Expr right,
            Precedence floor) {
        static Operation infix(Precedence level, Expr left, String operator, Expr right) {
            return new Operation(level, left, () -> concat(" ", operator, " "), right, level);
        }

        static Operation suffix(Precedence level, Expr left, Supplier<String> suffix) {
            return new Operation(level, left, suffix, null, Precedence.POSTFIX);
        }
    }

    private final boolean flat;
    private final ExactQueryPrinter queries = new ExactQueryPrinter(this);

    ExactPrinter(boolean flat) {
        this.flat = flat;
    }

    @Override
    String expr(Expr expr) {
        return operand(expr, Precedence.NONE, Precedence.NONE);
    }

    @Override
    String query(QueryNode query) {
        return queries.print(query);
    }

    @Override
    String name(String name) {
        return SqlText.name(name);
    }

    @Override
    String typeWord(String name) {
        return TYPE_WORDS.contains(name) ? name : name(name);
    }

    /** {@code (a, b)} would be two keys, and {@code *} all columns. */
    @Override
    String groupKey(Expr key) {
        String text = key instanceof Expr.Row row ? concat("ROW(", list(row.fields()), ")") : expr(key);
        return text.startsWith("*") ? concat("(", text, ")") : text;
    }

    /** An expression in a place that takes only operators tighter than {@code floor}, and before an operator of level {@code next}. */
    String operand(Expr expr, Precedence floor, Precedence next) {
        TaskContext.checkpoint();
        Operation operation = operation(expr);
        if (operation == null) {
            return primary(expr).get();
        }
        boolean enclosed =
                isTorn(operation, floor, next) || (!flat && isDoubtful(expr, operation.level(), floor, next));
        return enclosed
                ? concat("(", text(expr, operation, Precedence.NONE, Precedence.NONE), ")")
                : text(expr, operation, floor, next);
    }

    private String text(Expr expr, Operation operation, Precedence floor, Precedence next) {
        Expr left = operation.left();
        Expr right = operation.right();
        String before = left == null
                ? ""
                : needsEnclosing(left, expr) ? concat("(", expr(left), ")") : operand(left, floor, operation.level());
        String middle = operation.middle().get();
        String after = right == null ? "" : operand(right, operation.floor(), next);
        boolean joinsSymbols = expr instanceof Expr.Unary && "-+~@*".indexOf(after.charAt(0)) >= 0;
        return concat(before, middle, joinsSymbols ? " " : "", after);
    }

    /** Whether the parser would read another tree without parentheses. */
    private static boolean isTorn(Operation operation, Precedence floor, Precedence next) {
        Precedence level = operation.level();
        boolean chains = level != Precedence.OR && level != Precedence.AND && level != Precedence.COMPARISON;
        return (operation.left() != null && !level.isTighterThan(floor))
                || next.isTighterThan(operation.floor())
                || (next == level && operation.right() != null && level != Precedence.NONE && !chains);
    }

    private static boolean isDoubtful(Expr expr, Precedence level, Precedence floor, Precedence next) {
        Precedence around = next.isTighterThan(floor) ? next : floor;
        return around != Precedence.NONE
                && switch (level) {
                    case NONE, COLLATE, TIME_ZONE -> true;
                    case OR, AND, SUM, PRODUCT -> around.isTighterThan(level);
                    case NOT, IS, COMPARISON, MEMBERSHIP -> around.isTighterThan(Precedence.NOT);
                    case OTHER, BITWISE, POWER -> next != level;
                    case SIGN -> !(expr instanceof Expr.NumberLiteral) || around.isTighterThan(Precedence.PRODUCT);
                    case POSTFIX -> false;
                };
    }

    /** Whether a left operand needs parentheses for a reason other than precedence. */
    private boolean needsEnclosing(Expr left, Expr whole) {
        boolean dotted = whole instanceof Expr.FieldAccess
                || (whole instanceof FunctionCall call && infixCall(call, false) == null);
        if (dotted || whole instanceof Expr.Subscript || whole instanceof Expr.Slice) {
            // A name, a number, a type or a collation would take the dot or the bracket for its own.
            return switch (left) {
                case Expr.ColumnRef column -> dotted;
                case Expr.FieldAccess access -> false;
                case Expr.Subscript subscript -> false;
                case Expr.Slice slice -> false;
                case FunctionCall call -> !flat && (call.over() != null || call.filter() != null);
                default -> true;
            };
        }
        return !flat
                && whole instanceof Expr.Binary outer
                && left instanceof Expr.Binary inner
                && !inner.operator().equals(outer.operator())
                && Precedence.SUM.isTighterThan(Precedence.ofBinary(inner.operator()));
    }

    /** Null for an expression that is closed at both ends. */
    private @Nullable Operation operation(Expr expr) {
        return switch (expr) {
            case Expr.NumberLiteral number
            when number.text().startsWith("-") ->
                new Operation(Precedence.SIGN, null, number::text, null, Precedence.SIGN);
            case Expr.Unary unary -> {
                boolean sign = unary.operator().equals("-") || unary.operator().equals("+");
                Precedence level = sign ? Precedence.SIGN : Precedence.BITWISE;
                yield new Operation(level, null, unary::operator, unary.operand(), level);
            }
            case Expr.Not not -> {
                Operation negated = not.operand() instanceof FunctionCall call ? infixCall(call, true) : null;
                yield negated != null
                        ? negated
                        : new Operation(Precedence.NOT, null, () -> "NOT ", not.operand(), Precedence.NOT);
            }
            case Expr.Lambda lambda ->
                new Operation(
                        Precedence.NONE,
                        null,
                        () -> concat("lambda ", names(lambda.parameters()), ": "),
                        lambda.body(),
                        Precedence.NONE);
            case Expr.Binary binary ->
                Operation.infix(
                        Precedence.ofBinary(binary.operator()), binary.left(), binary.operator(), binary.right());
            case Expr.Comparison test -> {
                String symbol = test.operator().symbol();
                yield Operation.infix(
                        symbol.startsWith("IS") ? Precedence.IS : Precedence.COMPARISON,
                        test.left(),
                        symbol,
                        test.right());
            }
            case Expr.And and -> terms(Precedence.AND, and.terms());
            case Expr.Or or -> terms(Precedence.OR, or.terms());
            case Expr.IsNull test ->
                Operation.suffix(Precedence.IS, test.operand(), () -> concat(" IS", not(test.negated()), "NULL"));
            case Expr.IsBoolean test ->
                Operation.suffix(
                        Precedence.IS,
                        test.operand(),
                        () -> concat(" IS", not(test.negated()), test.value() ? "TRUE" : "FALSE"));
            case Expr.Between test ->
                threeParts(test.operand(), not(test.negated()) + "BETWEEN ", test.low(), " AND ", test.high());
            case Expr.Like like ->
                like.escape() == null
                        ? Operation.infix(
                                Precedence.MEMBERSHIP,
                                like.operand(),
                                (like.negated() ? "NOT " : "") + like.kind(),
                                like.pattern())
                        : threeParts(
                                like.operand(),
                                not(like.negated()) + like.kind() + " ",
                                like.pattern(),
                                " ESCAPE ",
                                like.escape());
            case Expr.InList in ->
                Operation.suffix(
                        Precedence.MEMBERSHIP,
                        in.operand(),
                        () -> concat(not(in.negated()), "IN (", list(in.values()), listEnd(in.values())));
            case Expr.InSubquery in ->
                Operation.suffix(
                        Precedence.MEMBERSHIP,
                        in.operand(),
                        () -> concat(not(in.negated()), "IN ", parenthesized(in.query())));
            case Expr.Quantified test ->
                Operation.suffix(
                        Precedence.COMPARISON,
                        test.operand(),
                        () -> concat(
                                " ",
                                test.operator().symbol(),
                                test.all() ? " ALL " : " ANY ",
                                parenthesized(test.query())));
            case Expr.Collate collate ->
                Operation.suffix(
                        Precedence.COLLATE,
                        collate.operand(),
                        () -> concat(
                                " COLLATE ", dotted(List.of(collate.collation().split("\\.", -1)))));
            case Expr.Cast cast
            when flat && !cast.tryCast() ->
                Operation.suffix(Precedence.POSTFIX, cast.operand(), () -> concat("::", type(cast.type())));
            case Expr.FieldAccess access ->
                Operation.suffix(Precedence.POSTFIX, access.operand(), () -> concat(".", name(access.field())));
            case Expr.Subscript subscript ->
                Operation.suffix(
                        Precedence.POSTFIX, subscript.operand(), () -> concat("[", expr(subscript.index()), "]"));
            case Expr.Slice slice -> Operation.suffix(Precedence.POSTFIX, slice.operand(), () -> slice(slice));
            case FunctionCall call -> {
                Operation infix = infixCall(call, false);
                yield infix != null ? infix : dotCall(call);
            }
            default -> null;
        };
    }

    private Operation terms(Precedence level, List<Expr> terms) {
        Supplier<String> middle = () -> {
            StringBuilder text = new StringBuilder();
            for (Expr term : terms.subList(1, terms.size() - 1)) {
                text.append(concat(" ", level, " ", operand(term, level, level)));
            }
            return concat(text, " ", level, " ");
        };
        return new Operation(level, terms.getFirst(), middle, terms.getLast(), level);
    }

    private Operation threeParts(Expr left, String firstWord, Expr second, String secondWord, Expr right) {
        Precedence level = Precedence.MEMBERSHIP;
        return new Operation(
                level, left, () -> concat(firstWord, operand(second, level, level), secondWord), right, level);
    }

    /** In flat text, the operator that the parser made this call of. */
    private @Nullable Operation infixCall(FunctionCall call, boolean negated) {
        List<Expr> arguments = call.arguments();
        if (!flat || !isPositional(call) || arguments.size() < 2) {
            return null;
        }
        Expr first = arguments.get(0);
        Expr second = arguments.get(1);
        boolean two = arguments.size() == 2;
        boolean ignoresCase = arguments.size() == 3
                && arguments.get(2) instanceof Expr.StringLiteral flags
                && flags.value().equals("i");
        String not = negated ? "NOT " : "";
        return switch (call.name()) {
            case "timezone" ->
                two && !negated ? Operation.infix(Precedence.TIME_ZONE, second, "AT TIME ZONE", first) : null;
            case "contains" ->
                two && opensWithoutParenthesis(first)
                        ? Operation.infix(Precedence.MEMBERSHIP, second, not + "IN", first)
                        : null;
            case "regexp_full_match" ->
                two ? Operation.infix(Precedence.MEMBERSHIP, first, not + "SIMILAR TO", second) : null;
            case "regexp_matches" ->
                two || ignoresCase
                        ? Operation.infix(
                                Precedence.MEMBERSHIP, first, (negated ? "!~" : "~") + (two ? "" : "*"), second)
                        : null;
            default -> null;
        };
    }

    private boolean opensWithoutParenthesis(Expr expr) {
        return expr instanceof Expr.ColumnRef
                || expr instanceof Expr.StringLiteral
                || (expr instanceof FunctionCall call && isList(call) && dotCall(call) == null);
    }

    /** {@code f(x).g(y)} for {@code g(f(x), y)}. A function with the empty name can be called in no other way. */
    private @Nullable Operation dotCall(FunctionCall call) {
        List<Expr> arguments = call.arguments();
        if (arguments.isEmpty() || !call.qualifier().isEmpty()) {
            return null;
        }
        Expr receiver = arguments.getFirst();
        boolean continuesChain = flat
                && (receiver instanceof FunctionCall
                        || receiver instanceof Expr.FieldAccess
                        || receiver instanceof Expr.Subscript
                        || receiver instanceof Expr.Slice)
                && (arguments.size() > 1 || !call.ignoreNulls());
        return continuesChain || call.name().isEmpty()
                ? Operation.suffix(
                        Precedence.POSTFIX,
                        receiver,
                        () -> concat(".", name(call.name()), afterName(call, arguments.subList(1, arguments.size()))))
                : null;
    }

    /** Compiled, a switch of this size has a large stack frame, so it returns before the recursion goes on. */
    private Supplier<String> primary(Expr expr) {
        return switch (expr) {
            case Expr.NullLiteral nullLiteral -> () -> "NULL";
            case Expr.BooleanLiteral literal -> () -> literal.value() ? "TRUE" : "FALSE";
            case Expr.NumberLiteral literal -> literal::text;
            case Expr.StringLiteral literal -> () -> Identifiers.quoteString(literal.value());
            case Expr.Parameter parameter -> () -> parameter(parameter);
            case Expr.ColumnRef column
            when column.parts().getFirst().isEmpty() ->
                throw ErrorCode.UNSUPPORTED.error("a stored expression cannot read a column whose name is empty");
            case Expr.ColumnRef column -> () -> dotted(column.parts());
            case Expr.CallerRef column -> () -> dotted(column.name().parts());
            case Expr.PositionalRef column -> () -> concat("#", column.index());
            case Expr.Star star -> () -> star(star);
            case Expr.Columns columns -> () -> columns(columns);
            case Expr.Unpack unpack -> () -> unpack(unpack);
            case Expr.All all -> () -> "ALL";
            case Expr.Default unused -> () -> "DEFAULT";
            case Expr.Exists exists -> () -> concat("EXISTS", parenthesized(exists.query()));
            case Expr.ScalarSubquery subquery -> () -> parenthesized(subquery.query());
            case Expr.ArraySubquery subquery -> () -> concat("ARRAY", parenthesized(subquery.query()));
            case Expr.Case choice -> () -> choice(choice);
            case Expr.Cast cast -> () -> cast(cast);
            case Expr.Row row -> () -> concat(row.fields().size() < 2 ? "ROW(" : "(", list(row.fields()), ")");
            case FunctionCall call -> () -> call(call);
            // There is no default, so that a new kind of node cannot go without a text.
            case Expr.Unary operation -> throw notPrimary(operation);
            case Expr.Binary operation -> throw notPrimary(operation);
            case Expr.Comparison operation -> throw notPrimary(operation);
            case Expr.And operation -> throw notPrimary(operation);
            case Expr.Or operation -> throw notPrimary(operation);
            case Expr.Not operation -> throw notPrimary(operation);
            case Expr.IsNull operation -> throw notPrimary(operation);
            case Expr.IsBoolean operation -> throw notPrimary(operation);
            case Expr.Between operation -> throw notPrimary(operation);
            case Expr.Like operation -> throw notPrimary(operation);
            case Expr.InList operation -> throw notPrimary(operation);
            case Expr.InSubquery operation -> throw notPrimary(operation);
            case Expr.Quantified operation -> throw notPrimary(operation);
            case Expr.Collate operation -> throw notPrimary(operation);
            case Expr.FieldAccess operation -> throw notPrimary(operation);
            case Expr.Subscript operation -> throw notPrimary(operation);
            case Expr.Slice operation -> throw notPrimary(operation);
            case Expr.Lambda operation -> throw notPrimary(operation);
        };
    }

    private static IllegalArgumentException notPrimary(Expr operation) {
        return new IllegalArgumentException(operation.getClass().getSimpleName() + " is an operation");
    }

    private String choice(Expr.Case choice) {
        StringBuilder text = new StringBuilder("CASE").append(clause(" ", choice.operand()));
        for (Expr.When when : choice.whens()) {
            text.append(clause(" WHEN ", when.condition())).append(clause(" THEN ", when.result()));
        }
        return concat(text, clause(" ELSE ", choice.otherwise()), " END");
    }

    private String call(FunctionCall call) {
        if (isList(call)) {
            return concat("[", list(call.arguments()), "]");
        }
        if (call.name().equals("struct_pack")
                && hasOnlyArguments(call)
                && call.arguments().isEmpty()
                && !call.namedArguments().isEmpty()) {
            return enclosed(
                    "{",
                    call.namedArguments(),
                    field -> concat(Identifiers.quoteString(field.name()), ": ", expr(field.value())),
                    "}");
        }
        boolean unqualified = call.qualifier().isEmpty();
        if (unqualified && call.name().equals("count_star") && isEmptyInside(call) && !call.distinct()) {
            return concat("count", afterName(call, List.of()).replaceFirst("\\(", "(*"));
        }
        return concat(
                qualifier(call.qualifier()),
                unqualified && GRAMMAR_CALLS.contains(call.name()) ? call.name() : name(call.name()),
                afterName(call, call.arguments()));
    }

    private String afterName(FunctionCall call, List<Expr> positional) {
        String arguments = arguments(positional, this::expr, call.namedArguments());
        boolean countsStar = call.name().equals("count") && !call.distinct() && arguments.equals("*");
        boolean ignoresAfter =
                call.ignoreNulls() && arguments.isEmpty() && call.orderBy().isEmpty();
        WindowSpec over = call.over();
        return concat(
                call(call, countsStar ? "(*)" : arguments, call.ignoreNulls() && !ignoresAfter),
                ignoresAfter ? " IGNORE NULLS" : "",
                over == null ? "" : concat(" OVER ", over(over)));
    }

    /** In parentheses, DuckDB refuses the name of a window that has a frame. */
    private String over(WindowSpec over) {
        String base = over.base();
        return base != null && over.partitionBy().isEmpty() && over.orderBy().isEmpty() && over.frame() == null
                ? name(base)
                : window(over);
    }

    /** The comma tells a list of one subquery from the subquery itself. */
    static String listEnd(List<Expr> values) {
        return values.size() == 1 && values.getFirst() instanceof Expr.ScalarSubquery ? ",)" : ")";
    }

    private static String not(boolean negated) {
        return negated ? " NOT " : " ";
    }

    private static boolean isList(FunctionCall call) {
        return call.name().equals("list_value") && isPositional(call);
    }

    private static boolean isEmptyInside(FunctionCall call) {
        return call.arguments().isEmpty()
                && call.namedArguments().isEmpty()
                && call.orderBy().isEmpty();
    }

    static boolean isPositional(FunctionCall call) {
        return hasOnlyArguments(call) && call.namedArguments().isEmpty();
    }

    private static boolean hasOnlyArguments(FunctionCall call) {
        return call.qualifier().isEmpty()
                && !call.distinct()
                && call.orderBy().isEmpty()
                && call.filter() == null
                && !call.ignoreNulls()
                && call.over() == null;
    }
}
