package dev.basalt.engine.syntax.parse;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.syntax.lex.Token.Kind;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.QueryNode;
import dev.basalt.engine.syntax.tree.Statement;
import dev.basalt.engine.syntax.tree.TypeName;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongConsumer;

/**
 * Parses SQL by recursive descent, without backtracking. Malformed text is a SYNTAX error, a construct of the dialect that
 * the tree cannot hold is UNSUPPORTED, and both carry a position.
 */
public final class Parser {
    /**
     * How deeply parentheses, calls, queries and types may nest. A level costs the parser up to 2 KB of stack, and a
     * thread has 1 MB by default.
     */
    public static final int MAX_NESTING = 256;

    /**
     * How high a tree may be, for those who recurse over it. A chain such as {@code a + b + c} does not nest, but takes a
     * level per operator; one of AND, OR or UNION takes one in all.
     */
    public static final int MAX_DEPTH = 500;

    /** The most characters in a statement, whose tokens and trees take about a hundred times as many bytes. */
    public static final int MAX_LENGTH = 1 << 24;

    private static final int SHORT_LENGTH = 4096;

    private Parser() {}

    /** The statements between semicolons, without the empty ones. */
    public static List<Statement> parseScript(String sql) {
        Tokens in = tokens(sql);
        List<Statement> statements = new ArrayList<>();
        while (hasStatement(in)) {
            statements.add(statement(in));
        }
        return List.copyOf(statements);
    }

    /** Exactly one statement, with or without a semicolon. */
    public static Statement parseStatement(String sql) {
        return onlyStatement(tokens(sql));
    }

    /** A statement, and the highest number of a parameter in it. */
    public record Parsed(Statement statement, int parameters) {}

    /** As above. {@code charge} is told how many bytes the tree takes before it is built, and may refuse them. */
    public static Parsed parse(String sql, LongConsumer charge) {
        Tokens in = new Tokens(sql, charge);
        return new Parsed(onlyStatement(in), in.parameters().count());
    }

    /** The highest parameter number in the one statement of {@code sql}. */
    public static int countParameters(String sql) {
        Tokens in = tokens(sql);
        onlyStatement(in);
        return in.parameters().count();
    }

    public static Expr parseExpression(String sql) {
        return whole(sql, ExpressionParser::expression);
    }

    public static QueryNode parseQuery(String sql) {
        return whole(sql, QueryParser::query);
    }

    public static TypeName parseType(String sql) {
        return whole(sql, TypeParser::type);
    }

    /** Refuses a long text whose tree would not fit in the memory that is free now. */
    private static Tokens tokens(String sql) {
        if (sql.length() <= SHORT_LENGTH) {
            return new Tokens(sql, bytes -> {});
        }
        try (Reservation memory = TaskContext.budget().open("the statement's text")) {
            return new Tokens(sql, memory::grow);
        }
    }

    private static <T> T whole(String sql, Function<Tokens, T> rule) {
        Tokens in = tokens(sql);
        T result = rule.apply(in);
        if (!in.at(Kind.END)) {
            throw in.unexpected("the end of the input");
        }
        return result;
    }

    private static Statement onlyStatement(Tokens in) {
        if (!hasStatement(in)) {
            throw in.unexpected("a statement");
        }
        Statement statement = statement(in);
        if (hasStatement(in)) {
            throw ErrorCode.SYNTAX.error("expected one statement but found another", in.position());
        }
        return statement;
    }

    private static boolean hasStatement(Tokens in) {
        while (in.at(";")) {
            in.next();
        }
        return !in.at(Kind.END);
    }

    private static Statement statement(Tokens in) {
        in.startStatement();
        Statement statement = StatementParser.statement(in);
        if (!in.atStatementEnd()) {
            throw in.unexpected("the end of the statement");
        }
        return statement;
    }
}
