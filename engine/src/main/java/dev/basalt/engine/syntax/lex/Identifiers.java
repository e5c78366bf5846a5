package dev.basalt.engine.syntax.lex;

import java.util.Locale;
import java.util.regex.Pattern;

/** Writes names and strings so that the parser reads them back unchanged. */
public final class Identifiers {
    private static final Pattern PLAIN = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

    private Identifiers() {}

    /** The name in double quotes. */
    public static String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** The name as it is if it is a plain word and no keyword, and in double quotes otherwise. */
    public static String quoteIfNeeded(String name) {
        return PLAIN.matcher(name).matches() && !Keywords.isKeyword(name.toUpperCase(Locale.ROOT)) ? name : quote(name);
    }

    /** The text as a string literal. */
    public static String quoteString(String text) {
        return '\'' + text.replace("'", "''") + '\'';
    }

    /** A key that is the same for two names just when they are equal apart from case. */
    public static String folded(String name) {
        StringBuilder key = new StringBuilder(name.length());
        for (int at = 0; at < name.length(); at += Character.charCount(name.codePointAt(at))) {
            key.appendCodePoint(Character.toLowerCase(Character.toUpperCase(name.codePointAt(at))));
        }
        return key.toString();
    }
}
