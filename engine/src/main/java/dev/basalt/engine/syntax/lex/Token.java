package dev.basalt.engine.syntax.lex;

/**
 * A piece of SQL text, from {@code start} up to {@code end}.
 *
 * @param text the value: without quotes, escapes or underscores; for a faulty token, what is wrong with it
 * @param key what the parser matches: a word in upper case, or a symbol; empty for all else, so that a quoted name or a
 *     string is never taken for a keyword
 */
public record Token(Kind kind, String text, String key, int start, int end) {
    public enum Kind {
        WORD,
        QUOTED_NAME,
        STRING,
        INTEGER,
        DECIMAL,
        DOUBLE,
        PARAMETER,
        SYMBOL,
        INVALID,
        /** A quote or comment that the text ends inside of. */
        UNTERMINATED,
        END
    }

    public boolean is(String wanted) {
        return key.equals(wanted);
    }

    public boolean isNumber() {
        return kind == Kind.INTEGER || kind == Kind.DECIMAL || kind == Kind.DOUBLE;
    }

    /** Any word or quoted name: what may follow AS or a dot. */
    public boolean isLabel() {
        return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
    }

    /** Whether this can name a column or a table. */
    public boolean isName() {
        return isLabel() && Keywords.mayNameColumn(key);
    }
}
