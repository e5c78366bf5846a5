package dev.basalt.engine.session;

import dev.basalt.engine.syntax.lex.Identifiers;
import dev.basalt.engine.syntax.parse.JdbcEscapes;
import dev.basalt.engine.syntax.parse.Parser;
import dev.basalt.engine.syntax.parse.Scripts;
import dev.basalt.engine.syntax.parse.Vocabulary;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The text of one statement of a script. A short one is parsed only once, however often it runs. */
public final class SqlStatement {
    /** The tree of a longer text is not kept, since it would take much memory that no statement is charged for. */
    private static final int LONGEST_KEPT = 4096;

    private final String text;
    private final int offset;
    private final boolean prepared;
    private volatile Parser.@Nullable Parsed kept;

    private volatile @Nullable SqlStatement returning;
    volatile @Nullable LastPlan lastPlan;

    private SqlStatement(String text, int offset, boolean prepared) {
        this.text = text;
        this.offset = offset;
        this.prepared = prepared;
    }

    public static SqlStatement of(String text) {
        return new SqlStatement(text, 0, false);
    }

    /**
     * Cuts a script at its semicolons. It never fails, so that a faulty statement does not keep those before it from running.
     *
     * @param prepared whether the statements will run again, and so should keep their plans even if they have no parameters
     */
    public static List<SqlStatement> split(String script, boolean prepared) {
        return Scripts.split(script).stream()
                .map(piece -> new SqlStatement(piece.sql(), piece.offset(), prepared))
                .toList();
    }

    /** The script with SQL in the places of JDBC's escapes. An error's position is one in the given text. */
    public static String withoutEscapes(String script) {
        return JdbcEscapes.translate(script);
    }

    /** A table's name, or those of its columns, stay names whatever characters they have. */
    public static SqlStatement insert(List<String> table, List<String> columns) {
        return of("INSERT INTO %s (%s) VALUES (%s)"
                .formatted(
                        quoted(table, "."),
                        quoted(columns, ", "),
                        String.join(", ", Collections.nCopies(columns.size(), "?"))));
    }

    /** The name and the value stay text whatever characters they have. */
    public static SqlStatement set(String setting, String value) {
        return of(
                "SET " + Identifiers.quote(setting.toLowerCase(Locale.ROOT)) + " = " + Identifiers.quoteString(value));
    }

    /** The words that can be names only in quotes. */
    public static Collection<String> reservedWords() {
        return Vocabulary.reserved();
    }

    public String text() {
        return text;
    }

    /** Where it starts in its script. */
    public int offset() {
        return offset;
    }

    /** The highest number of a parameter. Fails if the statement does not parse. */
    public int parameterCount() {
        return text.length() > LONGEST_KEPT
                ? Parser.countParameters(text)
                : parse(bytes -> {}).parameters();
    }

    /** This change of rows with a RETURNING of columns. The last one is kept, since a prepared statement asks for the same each time. */
    SqlStatement returning(List<String> columns) {
        String wanted = text + " RETURNING " + quoted(columns, ", ");
        SqlStatement known = returning;
        if (known == null || !known.text.equals(wanted)) {
            known = new SqlStatement(wanted, offset, prepared);
            returning = known;
        }
        return known;
    }

    boolean isPrepared() {
        return prepared;
    }

    boolean isParsed() {
        return kept != null;
    }

    /** {@code charge} is as for {@link Parser#parse}. */
    Parser.Parsed parse(LongConsumer charge) {
        Parser.Parsed parsed = kept;
        if (parsed == null) {
            parsed = Parser.parse(text, charge);
            kept = text.length() > LONGEST_KEPT ? null : parsed;
        }
        return parsed;
    }

    static String quoted(List<String> names, String separator) {
        return names.stream().map(Identifiers::quote).collect(Collectors.joining(separator));
    }
}
