package dev.basalt.engine.syntax.parse;

import dev.basalt.engine.syntax.lex.Keywords;
import dev.basalt.engine.syntax.lex.Lexer;
import dev.basalt.engine.syntax.lex.Token;
import java.util.List;

/** What an editor needs to know of SQL text, which may be unfinished. */
public final class Vocabulary {
    private Vocabulary() {}

    public enum Role {
        KEYWORD,
        NAME,
        STRING,
        NUMBER,
        SYMBOL
    }

    /** A token. White space and comments lie between tokens. */
    public record Span(Role role, int start, int end) {}

    public static List<Span> spans(String sql) {
        return Lexer.tokenize(sql).stream()
                .map(token -> new Span(role(token, sql), token.start(), token.end()))
                .toList();
    }

    /** The keywords that are reserved or in common use, in upper case. */
    public static List<String> keywords() {
        return Keywords.COMMON.stream().sorted().toList();
    }

    /** The keywords that need quotes to be names. */
    public static List<String> reserved() {
        return keywords().stream().filter(word -> !Keywords.mayNameColumn(word)).toList();
    }

    private static Role role(Token token, String sql) {
        return switch (token.kind()) {
            case WORD -> Keywords.COMMON.contains(token.key()) ? Role.KEYWORD : Role.NAME;
            case QUOTED_NAME -> Role.NAME;
            case STRING -> Role.STRING;
            case UNTERMINATED -> sql.startsWith("'", token.start()) ? Role.STRING : Role.SYMBOL;
            case INTEGER, DECIMAL, DOUBLE, PARAMETER -> Role.NUMBER;
            case SYMBOL, INVALID, END -> Role.SYMBOL;
        };
    }
}
