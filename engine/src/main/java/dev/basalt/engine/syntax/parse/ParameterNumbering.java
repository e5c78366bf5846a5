package dev.basalt.engine.syntax.parse;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.syntax.lex.Lexer;
import dev.basalt.engine.syntax.lex.Token;
import dev.basalt.engine.syntax.tree.Expr;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Numbers the parameters of one statement. A bare {@code ?} takes the number after the highest so far. */
final class ParameterNumbering {
    private static final int MAX_COUNT = 1 << 20;

    private final Map<String, Integer> named = new HashMap<>();
    private int count;

    int count() {
        return count;
    }

    Map<String, Integer> names() {
        return Map.copyOf(named);
    }

    Expr.Parameter add(Token token) {
        String text = token.text();
        boolean hasName = !text.isEmpty() && !Lexer.isDigit(text.charAt(0), 10);
        if (count > 0 && hasName == named.isEmpty()) {
            throw ErrorCode.UNSUPPORTED.error("mixing named and numbered parameters is not supported", token.start());
        }
        int index;
        if (hasName) {
            index = named.computeIfAbsent(text.toLowerCase(Locale.ROOT), unused -> count + 1);
        } else {
            index = text.isEmpty() ? count + 1 : Tokens.smallNumber(token);
        }
        if (index < 1 || index > MAX_COUNT) {
            throw ErrorCode.SYNTAX.error("parameters are numbered from 1 to " + MAX_COUNT, token.start());
        }
        count = Math.max(count, index);
        return new Expr.Parameter(index, hasName ? text : null, token.start());
    }
}
