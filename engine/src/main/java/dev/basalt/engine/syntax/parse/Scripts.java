package dev.basalt.engine.syntax.parse;

import dev.basalt.engine.syntax.lex.Lexer;
import dev.basalt.engine.syntax.lex.Token;
import dev.basalt.engine.syntax.lex.Token.Kind;
import java.util.ArrayList;
import java.util.List;

/** Finds where statements end without parsing them, so that a faulty one does not keep those before it from running. */
public final class Scripts {
    private Scripts() {}

    /** A statement's text from its first token to its last, without the semicolon, and where it starts in the script. */
    public record Piece(String sql, int offset) {}

    /** Cuts at the semicolons that are outside of quotes and comments, and drops empty statements. Never throws. */
    public static List<Piece> split(String script) {
        Splitter splitter = new Splitter(script);
        Lexer.forEachToken(script, splitter::accept);
        return List.copyOf(splitter.pieces);
    }

    /** Takes one token at a time, since those of a long script would not fit in the heap together. */
    private static final class Splitter {
        private final String script;
        private final List<Piece> pieces = new ArrayList<>();
        private int start = -1;
        private int end = -1;

        Splitter(String script) {
            this.script = script;
        }

        void accept(Token token) {
            if (!token.is(";") && token.kind() != Kind.END) {
                start = start < 0 ? token.start() : start;
                end = token.end();
            } else if (start >= 0) {
                pieces.add(new Piece(script.substring(start, end), start));
                start = -1;
            }
        }
    }

    /** Whether no statement is left open: the text ends in a semicolon, or has only white space and comments. */
    public static boolean isComplete(String script) {
        List<Token> tokens = Lexer.tokenize(script);
        return tokens.size() == 1 || tokens.get(tokens.size() - 2).is(";");
    }
}
