package dev.basalt.engine.syntax.parse;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.syntax.lex.Lexer;
import dev.basalt.engine.syntax.lex.Token;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Rewrites JDBC's escapes, such as {@code {d '2025-03-01'}}, as SQL. Braces in strings and comments stay, and so do those of structs and
 * maps. An escape that is not closed stays too, for the parser to report.
 */
public final class JdbcEscapes {
    /** A colon after the word makes it a field's name. */
    private static final Pattern START =
            Pattern.compile("(?i)\\{\\s*+(?:(fn|oj|call|limit|escape|ts|t|d)(?![\\w$])(?!\\s*+:)|(\\?)\\s*+=)");

    /** JDBC's format has none, but Hibernate writes one for an instant. */
    private static final Pattern OFFSET = Pattern.compile(":\\d\\d(?:\\.\\d++)? ?[-+Z]");

    private static final Pattern NANOSECONDS = Pattern.compile("\\.\\d{6}0*+[1-9]");

    /** An escape whose closing brace has not come yet. The whole script is one without a word. */
    private static final class Escape {
        final String word;
        final int position;
        final StringBuilder text = new StringBuilder();
        /** Where its outermost parentheses, and the commas between them, are in the text. */
        final List<Integer> cuts = new ArrayList<>();

        int brackets;
        int braces;

        Escape(String word, int position) {
            this.word = word;
            this.position = position;
        }
    }

    private final String script;
    private final Matcher start;
    private final boolean numbersParameters;
    private final Deque<Escape> open = new ArrayDeque<>(List.of(new Escape("", 0)));
    private int copied;
    private int parameters;
    private boolean isAfterMap;
    private boolean hasMovedArguments;

    private JdbcEscapes(String script, boolean numbersParameters) {
        this.script = script;
        this.start = START.matcher(script);
        this.numbersParameters = numbersParameters;
    }

    public static String translate(String script) {
        if (script.indexOf('{') < 0 || !START.matcher(script).find()) {
            return script;
        }
        JdbcEscapes plain = new JdbcEscapes(script, false);
        String sql = plain.run();
        // A question mark that is moved or repeated must keep its number.
        return plain.hasMovedArguments ? new JdbcEscapes(script, true).run() : sql;
    }

    private String run() {
        Lexer.forEachToken(script, this::accept);
        return open.size() == 1 ? open.element().text.toString() : script;
    }

    private void accept(Token token) {
        if (token.start() < copied) {
            return;
        }
        Escape current = open.element();
        current.text.append(script, copied, token.start());
        copied = token.end();
        if (token.is("{")
                && !isAfterMap
                && start.region(token.start(), script.length()).lookingAt()) {
            if (open.size() > Parser.MAX_NESTING) {
                throw ErrorCode.LIMIT_EXCEEDED.error(
                        "escapes may be nested " + Parser.MAX_NESTING + " deep", token.start());
            }
            open.push(new Escape(
                    Objects.requireNonNullElse(start.group(1), "?").toLowerCase(Locale.ROOT), token.start()));
            copied = start.end();
        } else if (token.is("}") && current.braces == 0 && open.size() > 1) {
            open.pop();
            append(sqlOf(current), open.element(), token);
        } else {
            note(token, current);
            current.text.append(script, token.start(), token.end());
            if (numbersParameters && token.kind() == Token.Kind.PARAMETER) {
                if (token.text().isEmpty()) {
                    current.text.append(++parameters).append(' ');
                } else if (token.text().matches("\\d{1,9}")) {
                    parameters = Math.max(parameters, Integer.parseInt(token.text()));
                }
            }
        }
        isAfterMap = token.is("MAP");
    }

    /** It keeps the text apart from a word that touches a brace. */
    private void append(String sql, Escape outer, Token closing) {
        if (sql.length() > Parser.MAX_LENGTH) {
            throw ErrorCode.LIMIT_EXCEEDED.error(
                    "the SQL of an escape may have " + Parser.MAX_LENGTH + " characters", closing.start());
        }
        StringBuilder text = outer.text;
        boolean before = !text.isEmpty() && touches(text.charAt(text.length() - 1));
        boolean after = closing.end() < script.length() && touches(script.charAt(closing.end()));
        text.append(before ? " " : "").append(sql).append(after ? " " : "");
    }

    private static boolean touches(char neighbour) {
        return !Character.isWhitespace(neighbour) && "(),;}".indexOf(neighbour) < 0;
    }

    private void note(Token token, Escape escape) {
        boolean cuts = switch (token.key()) {
            case "(", "[", "{" -> escape.brackets++ == 0;
            case ")", "]", "}" -> --escape.brackets == 0;
            case "," -> escape.brackets == 1;
            default -> false;
        };
        escape.braces += token.is("{") ? 1 : token.is("}") ? -1 : 0;
        parameters = token.is(";") ? 0 : parameters;
        if (cuts && escape.word.equals("fn")) {
            escape.cuts.add(escape.text.length());
        }
    }

    private String sqlOf(Escape escape) {
        String text = stripped(escape.text.toString());
        return switch (escape.word) {
            case "d" -> "DATE " + text;
            case "t" -> "TIME " + text;
            case "ts" ->
                (OFFSET.matcher(text).find()
                                ? "TIMESTAMPTZ "
                                : NANOSECONDS.matcher(text).find() ? "TIMESTAMP_NS " : "TIMESTAMP ")
                        + text;
            case "oj" -> text;
            case "fn" -> function(escape).orElse(text);
            case "?" ->
                throw ErrorCode.UNSUPPORTED.error(
                        "a call with a result parameter; write SELECT f(...)", escape.position);
            default -> escape.word.toUpperCase(Locale.ROOT) + " " + text;
        };
    }

    private Optional<String> function(Escape escape) {
        List<Integer> cuts = escape.cuts;
        StringBuilder text = escape.text;
        if (!cuts.isEmpty() && !text.substring(cuts.getLast() + 1).isBlank()) {
            return Optional.empty();
        }
        List<String> arguments = new ArrayList<>();
        for (int index = 1; index < cuts.size(); index++) {
            arguments.add(stripped(text.substring(cuts.get(index - 1) + 1, cuts.get(index))));
        }
        String name = text.substring(0, cuts.isEmpty() ? text.length() : cuts.getFirst())
                .strip();
        try {
            Optional<String> sql =
                    EscapeFunctions.translate(name, arguments.equals(List.of("")) ? List.of() : arguments);
            hasMovedArguments |= sql.isPresent() && arguments.size() > 1;
            return sql;
        } catch (BasaltException error) {
            throw error.at(escape.position);
        }
    }

    /** A line break stays where it may end a comment. */
    private static String stripped(String text) {
        return text.contains("--") ? text.stripLeading() : text.strip();
    }
}
