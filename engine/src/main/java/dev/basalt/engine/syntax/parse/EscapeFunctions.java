package dev.basalt.engine.syntax.parse;

import dev.basalt.engine.error.ErrorCode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The functions of JDBC's escape {@code {fn ...}} whose names or meanings are not those of SQL's. Any other is called as it is written. */
final class EscapeFunctions {
    /** By name and number of arguments. {@code #1} stands for the first argument. */
    private static final Map<String, String> FORMS = Map.ofEntries(
            Map.entry("CHAR/1", "chr(#1)"),
            Map.entry("CONCAT/2", "((#1) || (#2))"),
            Map.entry("CURDATE/0", "current_date"),
            Map.entry("CURRENT_DATE/0", "current_date"),
            Map.entry("CURRENT_TIME/0", "localtime"),
            Map.entry("CURRENT_TIMESTAMP/0", "current_timestamp"),
            Map.entry("CURTIME/0", "localtime"),
            Map.entry("DATABASE/0", "current_database()"),
            Map.entry("DAYOFWEEK/1", "(dayofweek(#1) + 1)"),
            Map.entry("INSERT/4", "(left(#1, (#2) - 1) || (#4) || substring(#1, (#2) + (#3)))"),
            Map.entry("LENGTH/1", "length(rtrim(#1, ' '))"),
            Map.entry("LOCATE/2", "instr(#2, #1)"),
            Map.entry(
                    "LOCATE/3",
                    "coalesce(nullif(instr(substring(#2, #3), #1), 0) + (#3) - 1, instr(substring(#2, #3), #1))"),
            Map.entry("LOG/1", "ln(#1)"),
            Map.entry("OCTET_LENGTH/1", "strlen(#1)"),
            Map.entry("RAND/0", "random()"),
            Map.entry("SPACE/1", "repeat(' ', #1)"),
            Map.entry("TRUNCATE/2", "trunc(#1, #2)"),
            Map.entry("USER/0", "current_user"));

    private static final Pattern ARGUMENT = Pattern.compile("#(\\d)");
    private static final Set<String> UNITS =
            Set.of("SECOND", "MINUTE", "HOUR", "DAY", "WEEK", "MONTH", "QUARTER", "YEAR");

    private EscapeFunctions() {}

    static Optional<String> translate(String name, List<String> arguments) {
        String key = name.toUpperCase(Locale.ROOT) + "/" + arguments.size();
        String form = switch (key) {
            case "CONVERT/2" -> "CAST(#1 AS " + type(word(arguments.getLast(), "SQL_")) + ")";
            case "TIMESTAMPADD/3" -> "((#3) + (#2) * INTERVAL 1 " + unit(arguments.getFirst()) + ")";
            case "TIMESTAMPDIFF/3" -> "date_sub('" + unit(arguments.getFirst()) + "', #2, #3)";
            default -> FORMS.get(key);
        };
        return Optional.ofNullable(form)
                .map(text -> ARGUMENT.matcher(text)
                        .replaceAll(
                                mark -> Matcher.quoteReplacement(arguments.get(Integer.parseInt(mark.group(1)) - 1))));
    }

    private static String type(String name) {
        return switch (name) {
            case "BIT" -> "BOOLEAN";
            case "FLOAT" -> "DOUBLE";
            case "LONGVARCHAR", "LONGNVARCHAR", "NCHAR", "CLOB", "NCLOB" -> "VARCHAR";
            case "LONGVARBINARY" -> "BLOB";
            default -> name;
        };
    }

    private static String unit(String written) {
        String unit = word(written, "SQL_TSI_");
        if (!UNITS.contains(unit)) {
            throw ErrorCode.UNSUPPORTED.error(
                    "the interval " + written + "; use one from SQL_TSI_SECOND to SQL_TSI_YEAR");
        }
        return unit;
    }

    private static String word(String written, String prefix) {
        String word = written.toUpperCase(Locale.ROOT);
        return word.startsWith(prefix) ? word.substring(prefix.length()) : word;
    }
}
