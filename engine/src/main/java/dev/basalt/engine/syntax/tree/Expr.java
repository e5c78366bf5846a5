package dev.basalt.engine.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An expression. Parentheses leave no node, and the position of an infix form is that of its operator.
 *
 * <p>Forms that are only another spelling of a function arrive as a {@link FunctionCall}:
 *
 * <ul>
 *   <li>{@code count(*)} and {@code count()} as {@code count_star()};
 *   <li>EXTRACT as {@code date_part('YEAR', x)}, POSITION as {@code position(text, sought)}, SUBSTRING and OVERLAY under
 *       their own names, TRIM as {@code trim}, {@code ltrim} or {@code rtrim};
 *   <li>{@code INTERVAL n DAY} as {@code to_days(CAST(trunc(CAST(n AS DOUBLE)) AS INTEGER))} and so on;
 *   <li>SIMILAR TO as {@code regexp_full_match}, {@code ~} as {@code regexp_matches}, {@code ~*} the same with {@code 'i'};
 *   <li>{@code x AT TIME ZONE z} as {@code timezone(z, x)};
 *   <li>{@code [a, b]} as {@code list_value}, {@code {k: v}} as {@code struct_pack(k := v)}, <code>MAP {k: v}</code> as
 *       {@code map} of two lists, and a list comprehension as {@code list_transform} over {@code list_filter}.
 * </ul>
 *
 * COALESCE, NULLIF, IF and GROUPING are ordinary calls too. {@code CURRENT_DATE} and its kin are {@link ColumnRef}s, since
 * a column of that name comes first. A typed literal such as {@code DATE '2020-01-01'} is a {@link Cast} of a string.
 */
public sealed interface Expr {
    int position();

    record NullLiteral(int position) implements Expr {}

    record BooleanLiteral(boolean value, int position) implements Expr {}

    /** {@code text} is in base ten without underscores, and includes a minus sign written directly before the number. */
    record NumberLiteral(String text, NumberKind kind, int position) implements Expr {}

    record StringLiteral(String value, int position) implements Expr {}

    /** {@code index} counts from 1. Named parameters are numbered in the order of their first appearance. */
    record Parameter(int index, @Nullable String name, int position) implements Expr {}

    /** {@code a}, {@code t.a}, {@code s.t.a}; trailing parts may turn out to be fields of a struct. */
    record ColumnRef(List<String> parts, int position) implements Expr {}

    /**
     * A name in a macro's argument, once that stands in the macro's body. It means what it does at the call that the binder has
     * given the number {@code call}. The parser makes none.
     */
    record CallerRef(ColumnRef name, int call, int position) implements Expr {}

    /** {@code #2}: a column of the FROM clause, counted from 1. */
    record PositionalRef(int index, int position) implements Expr {}

    /** {@code *} or {@code t.*}, with its modifiers. */
    record Star(
            List<String> qualifier, List<Name> exclude, List<Replacement> replace, List<Rename> rename, int position)
            implements Expr {}

    /** {@code COLUMNS(selector)}: a star, a pattern, a list of names or a lambda. */
    record Columns(Expr selector, int position) implements Expr {}

    /** {@code UNPACK(operand)}: an argument for each column of the operand's COLUMNS. {@code *COLUMNS(..)} is short for {@code UNPACK(COLUMNS(..))}. */
    record Unpack(Expr operand, int position) implements Expr {}

    /** The ALL of {@code ORDER BY ALL}. */
    record All(int position) implements Expr {}

    /** DEFAULT, as a whole value in VALUES or in an UPDATE's SET. */
    record Default(int position) implements Expr {}

    /** Prefix {@code -}, {@code +}, {@code ~} or {@code @}. */
    record Unary(String operator, Expr operand, int position) implements Expr {}

    /** An operator that stands for the function of the same name: {@code + - * / // % ** ^ || & | << >> ->} and others. */
    record Binary(String operator, Expr left, Expr right, int position) implements Expr {}

    record Comparison(ComparisonOperator operator, Expr left, Expr right, int position) implements Expr {}

    /** Two or more terms. */
    record And(List<Expr> terms, int position) implements Expr {}

    /** Two or more terms. */
    record Or(List<Expr> terms, int position) implements Expr {}

    record Not(Expr operand, int position) implements Expr {}

    record IsNull(Expr operand, boolean negated, int position) implements Expr {}

    /** {@code IS [NOT] TRUE} or {@code IS [NOT] FALSE}. */
    record IsBoolean(Expr operand, boolean value, boolean negated, int position) implements Expr {}

    record Between(Expr operand, Expr low, Expr high, boolean negated, int position) implements Expr {}

    record Like(
            LikeKind kind,
            Expr operand,
            Expr pattern,
            @Nullable Expr escape,
            boolean negated,
            int position) implements Expr {}

    /** {@code x IN (a, b)}. Without the parentheses, {@code x IN y} is the call {@code contains(y, x)}. */
    record InList(Expr operand, List<Expr> values, boolean negated, int position) implements Expr {}

    record InSubquery(Expr operand, QueryNode query, boolean negated, int position) implements Expr {}

    /** {@code x > ANY (query)} or {@code x > ALL (query)}. A list in place of the query is {@code SELECT unnest(list)}. */
    record Quantified(ComparisonOperator operator, Expr operand, boolean all, QueryNode query, int position)
            implements Expr {}

    record Exists(QueryNode query, int position) implements Expr {}

    record ScalarSubquery(QueryNode query, int position) implements Expr {}

    /** {@code ARRAY(query)}. */
    record ArraySubquery(QueryNode query, int position) implements Expr {}

    record Case(
            @Nullable Expr operand,
            List<When> whens,
            @Nullable Expr otherwise,
            int position) implements Expr {}

    record Cast(Expr operand, TypeName type, boolean tryCast, int position) implements Expr {}

    record Collate(Expr operand, String collation, int position) implements Expr {}

    /**
     * A call of a scalar, aggregate or window function.
     *
     * @param qualifier the names before the function's: a schema in {@code main.f(x)}, but the first argument in the dot
     *     call {@code t.s.upper()}. A dot call on anything other than a name arrives with the receiver as first argument.
     * @param name in lower case
     * @param orderBy written inside the parentheses, or as WITHIN GROUP
     */
    record FunctionCall(
            List<String> qualifier,
            String name,
            List<Expr> arguments,
            List<NamedArgument> namedArguments,
            boolean distinct,
            List<OrderItem> orderBy,
            @Nullable Expr filter,
            boolean ignoreNulls,
            @Nullable WindowSpec over,
            int position)
            implements Expr {
        /** A call with nothing but positional arguments. */
        public static FunctionCall of(String name, List<Expr> arguments, int position) {
            return new FunctionCall(
                    List.of(), name, arguments, List.of(), false, List.of(), null, false, null, position);
        }

        /** This call without a qualifier, and with other arguments in another order of rows. */
        public FunctionCall with(List<Expr> newArguments, List<OrderItem> newOrder) {
            return new FunctionCall(
                    List.of(),
                    name,
                    newArguments,
                    namedArguments,
                    distinct,
                    newOrder,
                    filter,
                    ignoreNulls,
                    over,
                    position);
        }
    }

    /** {@code (a, b)}. {@code ROW(a, b)} is the same. */
    record Row(List<Expr> fields, int position) implements Expr {}

    /** {@code (expression).field}. */
    record FieldAccess(Expr operand, String field, int position) implements Expr {}

    record Subscript(Expr operand, Expr index, int position) implements Expr {}

    record Slice(
            Expr operand,
            @Nullable Expr from,
            @Nullable Expr to,
            @Nullable Expr step,
            int position) implements Expr {}

    /** {@code lambda x, i: body}. The older {@code x -> body} looks like JSON's operator and arrives as a {@link Binary}. */
    record Lambda(List<String> parameters, Expr body, int position) implements Expr {}

    record When(Expr condition, Expr result) {}

    /** {@code name := value} or {@code name => value}; in a table function, also {@code name = value}. */
    record NamedArgument(String name, Expr value, int position) {}

    record Replacement(Expr value, Name column) {}

    record Rename(Name column, String newName) {}

    enum NumberKind {
        /** Digits only. */
        INTEGER,
        /** With a point and no exponent. */
        DECIMAL,
        /** With an exponent. */
        DOUBLE
    }

    enum LikeKind {
        LIKE,
        ILIKE,
        GLOB
    }

    enum ComparisonOperator {
        EQUAL("="),
        NOT_EQUAL("!="),
        LESS("<"),
        LESS_OR_EQUAL("<="),
        GREATER(">"),
        GREATER_OR_EQUAL(">="),
        DISTINCT_FROM("IS DISTINCT FROM"),
        NOT_DISTINCT_FROM("IS NOT DISTINCT FROM");

        private final String symbol;

        ComparisonOperator(String symbol) {
            this.symbol = symbol;
        }

        public String symbol() {
            return symbol;
        }

        /** The operator that gives NOT of this one's result. */
        public ComparisonOperator negated() {
            return switch (this) {
                case EQUAL -> NOT_EQUAL;
                case NOT_EQUAL -> EQUAL;
                case LESS -> GREATER_OR_EQUAL;
                case LESS_OR_EQUAL -> GREATER;
                case GREATER -> LESS_OR_EQUAL;
                case GREATER_OR_EQUAL -> LESS;
                case DISTINCT_FROM -> NOT_DISTINCT_FROM;
                case NOT_DISTINCT_FROM -> DISTINCT_FROM;
            };
        }
    }
}
