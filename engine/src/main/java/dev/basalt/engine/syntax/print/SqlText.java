package dev.basalt.engine.syntax.print;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.syntax.lex.Identifiers;
import dev.basalt.engine.syntax.parse.Parser;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.QueryNode;
import dev.basalt.engine.syntax.tree.TypeName;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Writes a tree as text that parses to an equal tree, apart from positions and the numbers that named parameters get. It is how
 * definitions are stored and exported. All names are quoted, so that no later keyword changes what a text means.
 *
 * <p>A long text is parsed before it is returned. Chains always fit the parser's limits. A shorthand that stands for
 * several calls, such as a list comprehension, may not if it is nested about a hundred times. That is a LIMIT_EXCEEDED error, and
 * never a text that cannot be read.
 */
public final class SqlText {
    /** Each level of nesting takes the parser a token, and none takes it more than three levels, so a text this short needs no trial. */
    private static final int SHORT = Parser.MAX_NESTING / 4;

    private SqlText() {}

    /** The text for {@link Parser#parseExpression}. */
    public static String of(Expr expr) {
        return readable(printer -> printer.expr(expr), Parser::parseExpression);
    }

    /** The text for {@link Parser#parseQuery}. */
    public static String of(QueryNode query) {
        return readable(printer -> printer.query(query), Parser::parseQuery);
    }

    /** The text for {@link Parser#parseType}. */
    public static String of(TypeName type) {
        return readable(printer -> printer.type(type), Parser::parseType);
    }

    /** A name in quotes. The empty one can be written only as a string. */
    public static String name(String name) {
        return name.isEmpty() ? "''" : Identifiers.quote(name);
    }

    private static String readable(Function<ExactPrinter, String> print, Consumer<String> parse) {
        String text = print.apply(new ExactPrinter(false));
        if (text.length() <= SHORT) {
            return text;
        }
        try {
            parse.accept(text);
            return text;
        } catch (BasaltException e) {
            if (e.code() != ErrorCode.LIMIT_EXCEEDED) {
                throw e;
            }
        }
        String flat = print.apply(new ExactPrinter(true));
        parse.accept(flat);
        return flat;
    }
}
