package dev.basalt.flyway;

import java.io.IOException;
import java.util.regex.Pattern;
import org.flywaydb.core.api.configuration.Configuration;
import org.flywaydb.core.internal.parser.Parser;
import org.flywaydb.core.internal.parser.ParserContext;
import org.flywaydb.core.internal.parser.ParsingContext;
import org.flywaydb.core.internal.parser.PeekingReader;
import org.flywaydb.core.internal.parser.Token;
import org.flywaydb.core.internal.parser.TokenType;

/** Cuts a migration into statements. It adds to Flyway's own rules the strings between dollar signs, and those that start with a small {@code e}. */
final class BasaltParser extends Parser {
    /** So many characters hold the longest tag of a string that is recognized. */
    private static final int LOOKAHEAD = 64;

    private static final Pattern TAG = Pattern.compile("\\$(?:[\\p{L}_][\\p{L}\\w]*)?\\$");

    BasaltParser(Configuration configuration, ParsingContext context) {
        super(configuration, context, LOOKAHEAD);
    }

    @Override
    protected boolean isAlternativeStringLiteral(String ahead) {
        return ahead.startsWith("e'")
                || (ahead.startsWith("$") && TAG.matcher(ahead).lookingAt());
    }

    @Override
    protected Token handleAlternativeStringLiteral(
            PeekingReader reader, ParserContext context, int position, int line, int column) throws IOException {
        if (reader.read() == '$') {
            String tag = "$" + reader.readUntilIncluding('$');
            reader.swallowUntilExcluding(tag);
            reader.swallow(tag.length());
        } else {
            reader.swallow();
            reader.swallowUntilIncludingWithEscape('\'', true, '\\');
        }
        return new Token(TokenType.STRING, position, line, column, null, null, context.getParensDepth());
    }
}
