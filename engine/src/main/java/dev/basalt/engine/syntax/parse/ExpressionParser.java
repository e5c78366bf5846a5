package dev.basalt.engine.syntax.parse;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.syntax.lex.Precedence;
import dev.basalt.engine.syntax.lex.Token;
import dev.basalt.engine.syntax.lex.Token.Kind;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.Expr.ComparisonOperator;
import dev.basalt.engine.syntax.tree.Expr.FunctionCall;
import dev.basalt.engine.syntax.tree.Expr.LikeKind;
import dev.basalt.engine.syntax.tree.QueryNode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Operators, by precedence climbing. All binary operators associate to the left, but comparisons do not chain. */
final class ExpressionParser {
    private ExpressionParser() {}

    static Expr expression(Tokens in) {
        return above(in, Precedence.NONE);
    }

    /** An expression that stops before IN, NOT, LIKE and the comparisons, for positions where such a word follows. */
    static Expr operand(Tokens in) {
        return above(in, Precedence.MEMBERSHIP);
    }

    /** The expression after {@code keyword}, if that comes next. */
    static @Nullable Expr after(Tokens in, String keyword) {
        return in.accept(keyword) ? expression(in) : null;
    }

    /** An expression whose operators all bind more tightly than {@code floor}. */
    private static Expr above(Tokens in, Precedence floor) {
        int outer = in.enter();
        Expr left = prefixed(in);
        for (Precedence level = level(in); level.isTighterThan(floor); level = level(in)) {
            left = switch (level) {
                case OR, AND -> chain(in, left, level);
                case IS -> is(in, left);
                case COMPARISON -> comparison(in, left);
                case MEMBERSHIP -> membership(in, left);
                case COLLATE -> {
                    int position = in.next().start();
                    yield new Expr.Collate(left, in.qualifiedName("a collation").toString(), position);
                }
                case TIME_ZONE -> {
                    int position = in.position();
                    in.accept("AT", "TIME", "ZONE");
                    yield FunctionCall.of("timezone", List.of(above(in, level), left), position);
                }
                case POSTFIX -> postfix(in, left);
                default -> {
                    Token operator = in.next();
                    yield new Expr.Binary(operator.key(), left, above(in, level), operator.start());
                }
            };
            in.wrap();
        }
        in.leave(outer);
        return left;
    }

    /** The level of the operator that comes next. */
    private static Precedence level(Tokens in) {
        return switch (in.peek().key()) {
            case "OR" -> Precedence.OR;
            case "AND" -> Precedence.AND;
            case "IS", "ISNULL", "NOTNULL" -> Precedence.IS;
            case "=", "==", "<>", "!=", "<", "<=", ">", ">=" -> Precedence.COMPARISON;
            case "BETWEEN", "IN", "LIKE", "ILIKE", "GLOB", "SIMILAR" -> Precedence.MEMBERSHIP;
            case "~", "!~", "~*", "!~*", "~~", "!~~", "~~*", "!~~*", "~~~" -> Precedence.MEMBERSHIP;
            case "NOT" ->
                switch (in.peek(1).key()) {
                    case "BETWEEN", "IN", "LIKE", "ILIKE", "GLOB", "SIMILAR" -> Precedence.MEMBERSHIP;
                    case "NULL" -> Precedence.IS;
                    default -> Precedence.NONE;
                };
            case "%" -> endsPercentage(in.peek(1)) ? Precedence.NONE : Precedence.PRODUCT;
            case "COLLATE" -> Precedence.COLLATE;
            case "AT" -> in.at("AT", "TIME", "ZONE") ? Precedence.TIME_ZONE : Precedence.NONE;
            case "::", "[", ".", "!" -> Precedence.POSTFIX;
            default -> Precedence.ofBinary(in.peek().key());
        };
    }

    /** Tells the sign in {@code LIMIT 10%} from the remainder operator. */
    private static boolean endsPercentage(Token next) {
        return next.kind() == Kind.END || next.is(";") || next.is(")") || next.is("OFFSET");
    }

    private static Expr prefixed(Tokens in) {
        int position = in.position();
        return switch (in.peek().key()) {
            case "NOT" -> {
                in.next();
                yield new Expr.Not(above(in, Precedence.NOT), position);
            }
            case "-" -> {
                in.next();
                yield negate(above(in, Precedence.SIGN), position);
            }
            case "+" -> new Expr.Unary(in.next().key(), above(in, Precedence.SIGN), position);
            case "~", "@" -> new Expr.Unary(in.next().key(), above(in, Precedence.BITWISE), position);
            default -> PrimaryParser.primary(in);
        };
    }

    /** The sign joins a number, so that the smallest value of a type has that type. */
    private static Expr negate(Expr operand, int position) {
        if (operand instanceof Expr.NumberLiteral number) {
            String text = number.text();
            return new Expr.NumberLiteral(
                    text.startsWith("-") ? text.substring(1) : "-" + text, number.kind(), position);
        }
        return new Expr.Unary("-", operand, position);
    }

    private static Expr chain(Tokens in, Expr first, Precedence level) {
        int position = in.position();
        List<Expr> terms = new ArrayList<>();
        terms.add(first);
        while (in.accept(level.name())) {
            terms.add(above(in, level));
        }
        return level == Precedence.OR
                ? new Expr.Or(List.copyOf(terms), position)
                : new Expr.And(List.copyOf(terms), position);
    }

    private static Expr is(Tokens in, Expr left) {
        int position = in.position();
        if (in.accept("NOTNULL") || in.accept("NOT", "NULL")) {
            return new Expr.IsNull(left, true, position);
        }
        if (in.next().is("ISNULL")) {
            return new Expr.IsNull(left, false, position);
        }
        boolean negated = in.accept("NOT");
        if (in.accept("NULL") || in.accept("UNKNOWN")) {
            return new Expr.IsNull(left, negated, position);
        }
        if (in.at("TRUE") || in.at("FALSE")) {
            return new Expr.IsBoolean(left, in.next().is("TRUE"), negated, position);
        }
        if (!in.accept("DISTINCT")) {
            throw in.unexpected("NULL, TRUE, FALSE or DISTINCT FROM");
        }
        in.expect("FROM");
        ComparisonOperator operator = negated ? ComparisonOperator.NOT_DISTINCT_FROM : ComparisonOperator.DISTINCT_FROM;
        return new Expr.Comparison(operator, left, above(in, Precedence.IS), position);
    }

    private static Expr comparison(Tokens in, Expr left) {
        int position = in.position();
        ComparisonOperator operator = switch (in.next().key()) {
            case "=", "==" -> ComparisonOperator.EQUAL;
            case "<" -> ComparisonOperator.LESS;
            case "<=" -> ComparisonOperator.LESS_OR_EQUAL;
            case ">" -> ComparisonOperator.GREATER;
            case ">=" -> ComparisonOperator.GREATER_OR_EQUAL;
            default -> ComparisonOperator.NOT_EQUAL;
        };
        if (atQuantifier(in)) {
            boolean all = in.next().is("ALL");
            return new Expr.Quantified(operator, left, all, quantifiedRows(in), position);
        }
        Expr right = above(in, Precedence.COMPARISON);
        if (level(in) == Precedence.COMPARISON) {
            throw ErrorCode.SYNTAX.error("comparisons cannot be chained; combine them with AND", in.position());
        }
        return new Expr.Comparison(operator, left, right, position);
    }

    private static boolean atQuantifier(Tokens in) {
        return in.at("ANY") || in.at("SOME") || in.at("ALL");
    }

    private static QueryNode quantifiedRows(Tokens in) {
        if (QueryParser.atParenthesized(in)) {
            return QueryParser.parenthesized(in);
        }
        int position = in.position();
        in.expect("(");
        Expr list = expression(in);
        in.expect(")");
        return QueryNode.Select.of(FunctionCall.of("unnest", List.of(list), position), null, position);
    }

    private static Expr membership(Tokens in, Expr left) {
        int position = in.position();
        boolean negated = in.accept("NOT") || in.peek().key().startsWith("!");
        String operator = in.next().key();
        if (atQuantifier(in)) {
            throw in.unsupported(operator + " " + in.peek().key());
        }
        return switch (operator) {
            case "BETWEEN" -> {
                in.refuse("SYMMETRIC");
                in.accept("ASYMMETRIC");
                Expr low = above(in, Precedence.NOT);
                in.expect("AND");
                yield new Expr.Between(left, low, operand(in), negated, position);
            }
            case "IN" -> in(in, left, negated, position);
            case "LIKE", "~~", "!~~" -> like(in, LikeKind.LIKE, left, negated, position);
            case "ILIKE", "~~*", "!~~*" -> like(in, LikeKind.ILIKE, left, negated, position);
            case "GLOB", "~~~" -> new Expr.Like(LikeKind.GLOB, left, operand(in), null, negated, position);
            case "SIMILAR" -> {
                in.expect("TO");
                Expr pattern = operand(in);
                if (in.at("ESCAPE")) {
                    throw in.unsupported("SIMILAR TO with ESCAPE");
                }
                yield call("regexp_full_match", List.of(left, pattern), negated, position);
            }
            case "~", "!~" -> call("regexp_matches", List.of(left, operand(in)), negated, position);
            default -> {
                Expr ignoreCase = new Expr.StringLiteral("i", position);
                yield call("regexp_matches", List.of(left, operand(in), ignoreCase), negated, position);
            }
        };
    }

    private static Expr in(Tokens in, Expr left, boolean negated, int position) {
        if (QueryParser.atParenthesized(in)) {
            return new Expr.InSubquery(left, QueryParser.parenthesized(in), negated, position);
        }
        if (in.at("(")) {
            return new Expr.InList(left, in.parenthesized(ExpressionParser::expression), negated, position);
        }
        return call("contains", List.of(operand(in), left), negated, position);
    }

    private static Expr like(Tokens in, LikeKind kind, Expr left, boolean negated, int position) {
        Expr pattern = operand(in);
        return new Expr.Like(kind, left, pattern, in.accept("ESCAPE") ? operand(in) : null, negated, position);
    }

    private static Expr call(String name, List<Expr> arguments, boolean negated, int position) {
        Expr call = FunctionCall.of(name, arguments, position);
        return negated ? new Expr.Not(call, position) : call;
    }

    private static Expr postfix(Tokens in, Expr left) {
        int position = in.position();
        return switch (in.next().key()) {
            case "::" -> new Expr.Cast(left, TypeParser.type(in), false, position);
            case "!" -> FunctionCall.of("factorial", List.of(left), position);
            case "[" -> subscript(in, left, position);
            default -> {
                if (in.at("*")) {
                    throw in.unsupported("\".*\" after an expression");
                }
                int namePosition = in.position();
                String name = in.label("a field or function name");
                yield in.at("(")
                        ? CallParser.call(in, List.of(), name, left, namePosition)
                        : new Expr.FieldAccess(left, name, namePosition);
            }
        };
    }

    private static Expr subscript(Tokens in, Expr left, int position) {
        Expr from = in.at(":") || in.at("::") ? null : expression(in);
        if (from != null && in.accept("]")) {
            return new Expr.Subscript(left, from, position);
        }
        Expr to = null;
        Expr step;
        if (in.accept("::")) {
            step = expression(in);
        } else if (in.accept(":")) {
            // A lone minus stands for an end that is left out before a step.
            if (in.at("-", ":")) {
                in.next();
            } else if (!in.at("]") && !in.at(":")) {
                to = expression(in);
            }
            step = in.accept(":") && !in.at("]") ? expression(in) : null;
        } else {
            throw in.unexpected("\"]\"");
        }
        in.expect("]");
        return new Expr.Slice(left, from, to, step, position);
    }
}
