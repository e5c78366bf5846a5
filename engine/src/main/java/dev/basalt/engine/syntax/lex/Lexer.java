package dev.basalt.engine.syntax.lex;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.syntax.lex.Token.Kind;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/** Cuts text into tokens. It never throws: a fault becomes a token, so that a script can be split around it. */
public final class Lexer {
    /** Longer symbols come before their prefixes. */
    private static final List<String> COMPOUND_SYMBOLS = List.of(
            "!~~*", "->>", "~~*", "!~~", "~~~", "!~*", "<=>", "<->", "::", ":=", "=>", "->", "<=", ">=", "<>", "!=",
            "==", "||", "**", "//", "<<", ">>", "~~", "!~", "~*", "^@", "@>", "<@", "&&");

    private static final String PUNCTUATION = "()[]{},;.+%#";
    private static final String OPERATOR_STARTS = "-*/<>=!~^&|@:";

    /** HUGEINT has 128 bits; the bound keeps the change of base from taking quadratic time. */
    private static final int MAX_RADIX_DIGITS = 128;

    private final String sql;
    private int start;
    private int at;

    private Lexer(String sql) {
        this.sql = sql;
    }

    /** The tokens of {@code sql}; the last is END. */
    public static List<Token> tokenize(String sql) {
        List<Token> tokens = new ArrayList<>();
        forEachToken(sql, tokens::add);
        return tokens;
    }

    /** As {@link #tokenize}, without keeping them. */
    public static void forEachToken(String sql, Consumer<Token> action) {
        Lexer lexer = new Lexer(sql);
        Token token;
        do {
            token = lexer.next();
            action.accept(token);
            TaskContext.checkpoint();
        } while (token.kind() != Kind.END);
    }

    private Token next() {
        if (!skipBlanks()) {
            return token(Kind.UNTERMINATED, "unterminated comment");
        }
        start = at;
        if (at == sql.length()) {
            return token(Kind.END, "");
        }
        char first = sql.charAt(at);
        if (first == '\'') {
            return string(false);
        } else if (first == '"') {
            return quotedName();
        } else if ((first == 'e' || first == 'E') && peek(1) == '\'') {
            at++;
            return string(true);
        } else if (isDigit(first, 10) || (first == '.' && isDigit(peek(1), 10))) {
            return number();
        } else if (first == '$') {
            return dollar();
        } else if (first == '?') {
            at++;
            return token(Kind.PARAMETER, digits(10));
        } else if (startsWord(first)) {
            return word();
        }
        return symbol(first);
    }

    /** Skips white space and comments, and tells whether every comment was closed. */
    private boolean skipBlanks() {
        while (at < sql.length()) {
            if (isBlank(peek(0))) {
                at++;
            } else if (sql.startsWith("--", at)) {
                while (at < sql.length() && !isLineBreak(peek(0))) {
                    at++;
                }
            } else if (!sql.startsWith("/*", at)) {
                break;
            } else if (!skipBlockComment()) {
                return false;
            }
        }
        return true;
    }

    private boolean skipBlockComment() {
        start = at;
        int open = 0;
        while (at < sql.length()) {
            if (sql.startsWith("/*", at)) {
                open++;
                at += 2;
            } else if (sql.startsWith("*/", at)) {
                at += 2;
                if (--open == 0) {
                    return true;
                }
            } else {
                at++;
            }
        }
        return false;
    }

    private Token word() {
        boolean ascii = true;
        while (startsWord(peek(0)) || isDigit(peek(0), 10) || peek(0) == '$') {
            ascii &= sql.charAt(at++) < 0x80;
        }
        String text = sql.substring(start, at);
        return new Token(Kind.WORD, text, ascii ? text.toUpperCase(Locale.ROOT) : text, start, at);
    }

    private Token symbol(char first) {
        String symbol = String.valueOf(first);
        if (OPERATOR_STARTS.indexOf(first) >= 0) {
            for (String compound : COMPOUND_SYMBOLS) {
                if (sql.startsWith(compound, at)) {
                    symbol = compound;
                    break;
                }
            }
        } else if (PUNCTUATION.indexOf(first) < 0) {
            at++;
            String shown = Character.isISOControl(first) ? "U+%04X".formatted((int) first) : '"' + symbol + '"';
            String hint = first == '`' ? "; names are quoted with double quotes" : "";
            return token(Kind.INVALID, "unexpected character " + shown + hint);
        }
        at += symbol.length();
        return new Token(Kind.SYMBOL, symbol, symbol, start, at);
    }

    private Token number() {
        int radix = switch (peek(1)) {
            case 'x', 'X' -> 16;
            case 'b', 'B' -> 2;
            default -> 10;
        };
        if (peek(0) == '0' && radix != 10 && isDigit(peek(2), radix)) {
            at += 2;
            String digits = digits(radix);
            return digits.length() > MAX_RADIX_DIGITS || startsWord(peek(0)) || isDigit(peek(0), 10)
                    ? token(Kind.INVALID, "malformed number in base " + radix)
                    : token(Kind.INTEGER, new BigInteger(digits, radix).toString());
        }
        Kind kind = Kind.INTEGER;
        digits(10);
        if (peek(0) == '.') {
            kind = Kind.DECIMAL;
            at++;
            digits(10);
        }
        int marker = peek(1) == '+' || peek(1) == '-' ? 2 : 1;
        if ((peek(0) == 'e' || peek(0) == 'E') && isDigit(peek(marker), 10)) {
            kind = Kind.DOUBLE;
            at += marker;
            digits(10);
        }
        return token(kind, sql.substring(start, at).replace("_", ""));
    }

    /** Digits, with single underscores between them. */
    private String digits(int radix) {
        int from = at;
        while (isDigit(peek(0), radix) || (at > from && peek(0) == '_' && isDigit(peek(1), radix))) {
            at++;
        }
        return sql.substring(from, at).replace("_", "");
    }

    /** {@code $1}, {@code $name}, or a string between two {@code $tag$}. */
    private Token dollar() {
        at++;
        if (isDigit(peek(0), 10)) {
            return token(Kind.PARAMETER, digits(10));
        }
        while (startsWord(peek(0)) || isDigit(peek(0), 10)) {
            at++;
        }
        if (peek(0) != '$') {
            return at == start + 1
                    ? token(Kind.INVALID, "expected a parameter's number or name after \"$\"")
                    : token(Kind.PARAMETER, sql.substring(start + 1, at));
        }
        int from = ++at;
        String tag = sql.substring(start, from);
        int to = sql.indexOf(tag, from);
        at = to < 0 ? sql.length() : to + tag.length();
        return to < 0
                ? token(Kind.UNTERMINATED, "unterminated dollar-quoted string")
                : token(Kind.STRING, sql.substring(from, to));
    }

    private Token quotedName() {
        StringBuilder name = new StringBuilder();
        if (!quoted('"', false, name)) {
            return token(Kind.UNTERMINATED, "unterminated quoted name");
        }
        return name.isEmpty()
                ? token(Kind.INVALID, "a quoted name cannot be empty")
                : token(Kind.QUOTED_NAME, name.toString());
    }

    private Token string(boolean escapes) {
        StringBuilder body = new StringBuilder();
        do {
            if (!quoted('\'', escapes, body)) {
                return token(Kind.UNTERMINATED, "unterminated string");
            }
        } while (continuesOnNextLine());
        if (!escapes) {
            return token(Kind.STRING, body.toString());
        }
        return Escapes.decode(body.toString())
                .map(value -> token(Kind.STRING, value))
                .orElseGet(() -> token(Kind.INVALID, "the escapes in this string do not give valid Unicode text"));
    }

    /** Appends what is between the quotes, with doubled quotes undone and backslash escapes left as they are. */
    private boolean quoted(char quote, boolean escapes, StringBuilder body) {
        at++;
        while (at < sql.length()) {
            char next = sql.charAt(at++);
            if (next == quote) {
                if (peek(0) != quote) {
                    return true;
                }
                at++;
            } else if (escapes && next == '\\' && at < sql.length()) {
                body.append(next);
                next = sql.charAt(at++);
            }
            body.append(next);
        }
        return false;
    }

    /** Two strings with only white space between them are one, if that includes a line break. */
    private boolean continuesOnNextLine() {
        int ahead = 0;
        boolean lineBreak = false;
        while (isBlank(peek(ahead))) {
            lineBreak |= isLineBreak(peek(ahead++));
        }
        if (lineBreak && peek(ahead) == '\'') {
            at += ahead;
            return true;
        }
        return false;
    }

    private Token token(Kind kind, String text) {
        return new Token(kind, text, "", start, at);
    }

    private char peek(int ahead) {
        return at + ahead < sql.length() ? sql.charAt(at + ahead) : '\0';
    }

    public static boolean isDigit(char character, int radix) {
        return character < 0x80 && Character.digit(character, radix) >= 0;
    }

    private static boolean startsWord(char character) {
        return character < 0x80 ? Character.isLetter(character) || character == '_' : !isBlank(character);
    }

    /** Includes what pasted text brings along: no-break and zero-width spaces, and a byte order mark. */
    private static boolean isBlank(char character) {
        return Character.isWhitespace(character)
                || Character.isSpaceChar(character)
                || character == 0x200B
                || character == 0xFEFF;
    }

    private static boolean isLineBreak(char character) {
        return character == '\n' || character == '\r';
    }
}
