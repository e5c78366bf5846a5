package dev.basalt.format.text;

import dev.basalt.engine.type.Type;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Builds the error message for a value that has two readings, with the options that choose between them. */
public final class Ambiguities {
    private static final Pattern DATE =
            Pattern.compile("\\d+(\\D)\\d+\\D(\\d+)(?:([ T])(\\d+(?::\\d+)+)(\\.\\d+)?( ?[AaPp][Mm])?)?");

    /** How a message about a time with digits beyond microseconds ends. */
    public static final String NANOSECONDS =
            " has nanoseconds, which its type cannot hold; truncate_nanoseconds = true drops them, and declaring the column as VARCHAR in the option types or columns keeps them";

    private Ambiguities() {}

    public static String explain(TextType type, String shown) {
        if (type.type().isNumeric()) {
            return shown
                    + " may have a decimal separator or a thousands separator, and no other value in the file shows which;"
                    + " give decimal_separator = '.' and thousands = ',', or decimal_separator = ',' and thousands = '.'";
        }
        return "the date " + shown + " is ambiguous, and no other value in the file shows which part is the day; give "
                + (type.spelling().type().equals(Type.DATE) ? "dateformat = " : "timestampformat = ")
                + Spelling.in(type.spelling().bit() | type.rivals()).stream()
                        .map(spelling -> "'" + format(spelling, shown) + "'")
                        .collect(Collectors.joining(" or "));
    }

    /** The format for {@code strptime} of a date or timestamp in digits, with the separators of an example. */
    public static String format(Spelling spelling, String example) {
        Matcher parts = DATE.matcher(example);
        if (!parts.find()) {
            return "%Y-%m-%d";
        }
        boolean yearFirst = spelling.isIn(Spelling.YEAR_FIRST);
        String year =
                (yearFirst ? parts.start(1) - parts.start() : parts.group(2).length()) == 2 ? "%y" : "%Y";
        String date = String.join(
                parts.group(1),
                yearFirst
                        ? List.of(year, "%m", "%d")
                        : spelling.isIn(Spelling.DAY_FIRST) ? List.of("%d", "%m", year) : List.of("%m", "%d", year));
        if (parts.group(3) == null) {
            return date;
        }
        String half = parts.group(6);
        return date
                + parts.group(3)
                + (half == null ? "%H:%M" : "%I:%M")
                + (parts.group(4).indexOf(':') == parts.group(4).lastIndexOf(':') ? "" : ":%S")
                + (parts.group(5) == null ? "" : ".%f")
                + (half == null ? "" : half.startsWith(" ") ? " %p" : "%p");
    }
}
