package dev.basalt.engine.function.time;

import static dev.basalt.engine.function.Trait.COSTLY;
import static dev.basalt.engine.function.Trait.NEVER_FAILS;
import static dev.basalt.engine.function.loop.Bodies.rows;
import static dev.basalt.engine.type.Type.Kind.DATE;
import static dev.basalt.engine.type.Type.Kind.LIST;
import static dev.basalt.engine.type.Type.Kind.TIMESTAMP;
import static dev.basalt.engine.type.Type.Kind.TIMESTAMPTZ;
import static dev.basalt.engine.type.Type.Kind.TIMESTAMP_NS;
import static dev.basalt.engine.type.Type.Kind.VARCHAR;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.loop.Stages;
import dev.basalt.engine.function.value.Utf8;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Type.Kind;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions between dates and text. Names of days and months are English. */
public final class Formatting {
    static final List<String> DAYS =
            List.of("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday");
    static final List<String> MONTHS = List.of(
            "January",
            "February",
            "March",
            "April",
            "May",
            "June",
            "July",
            "August",
            "September",
            "October",
            "November",
            "December");
    static final int ABBREVIATION = 3;

    private static final Slice ISO_DATE = slice("%Y-%m-%d");
    private static final Slice ISO_TIME = slice("%H:%M:%S");
    private static final Slice ISO_TIMESTAMP = slice("%Y-%m-%d %H:%M:%S");

    private Formatting() {}

    public static void declare(Declarations<Body> functions) {
        if (functions.declares(
                "dayname", "The name of the day of the week.", "dayname(DATE '2024-02-29')", "Thursday")) {
            addName(functions, "%A");
        }
        if (functions.declares("monthname", "The name of the month.", "monthname(DATE '2024-02-29')", "February")) {
            addName(functions, "%B");
        }
        if (functions.declares(
                "strftime",
                "Writes a date or timestamp in a format with C's % codes.",
                "strftime(DATE '2024-02-29', '%-d %b %Y')",
                "29 Feb 2024")) {
            for (Kind kind : List.of(DATE, TIMESTAMP, TIMESTAMP_NS, TIMESTAMPTZ)) {
                functions.add(List.of(kind, VARCHAR), VARCHAR, writer(kind, 0), COSTLY);
                functions.add(List.of(VARCHAR, kind), VARCHAR, writer(kind, 1), COSTLY);
            }
        }
        if (functions.declares(
                "strptime",
                "Reads a timestamp in a format with C's % codes, or in the first of a list that fits. With %z or %Z it"
                        + " gives an instant, and with %n nanoseconds.",
                "strptime('29/02/24', '%d/%m/%y')",
                "2024-02-29 00:00:00")) {
            addReaders(functions, false);
        }
        if (functions.declares(
                "try_strptime",
                "As strptime, but NULL for text that does not fit.",
                "try_strptime('30/02/24', '%d/%m/%y')",
                "NULL")) {
            addReaders(functions, true);
        }
    }

    private static void addName(Declarations<Body> functions, String code) {
        Slice format = slice(code);
        for (Kind kind : List.of(DATE, TIMESTAMP)) {
            functions.add(
                    List.of(kind),
                    VARCHAR,
                    Stages.finiteOnly(site -> {
                        FormatWriter writer = new FormatWriter(kind, kind == TIMESTAMPTZ ? site.zone() : null);
                        return rows(row -> row.set(writer.write(row.builder(), format, row.bits(0))))
                                .kernel(site);
                    }),
                    NEVER_FAILS);
        }
    }

    private static Body writer(Kind kind, int value) {
        return site -> {
            FormatWriter writer = new FormatWriter(kind, kind == TIMESTAMPTZ ? site.zone() : null);
            return rows(row -> row.set(writer.write(row.builder(), row.text(1 - value), row.bits(value))))
                    .kernel(site);
        };
    }

    private static void addReaders(Declarations<Body> functions, boolean lenient) {
        for (Kind formats : List.of(VARCHAR, LIST)) {
            functions.addGeneric(List.of(VARCHAR, formats), TIMESTAMP, arguments -> {
                Value given = formats == LIST
                        ? arguments.getLast().requireConstant("a list of formats")
                        : arguments.getLast().constant();
                List<Slice> known = given == null || given.isNull()
                        ? List.of()
                        : (formats == LIST ? given.parts() : List.of(given))
                                .stream()
                                        .map(format -> new Slice().wrap(format.bytes(), 0, format.bytes().length))
                                        .toList();
                String codes = known.toString().replace("%%", "");
                Kind result = codes.contains("%z") || codes.contains("%Z")
                        ? TIMESTAMPTZ
                        : codes.contains("%n") ? TIMESTAMP_NS : TIMESTAMP;
                return Implementation.of(
                        List.of(Type.VARCHAR, formats == LIST ? Type.list(Type.VARCHAR) : Type.VARCHAR),
                        Type.of(result),
                        site -> rows(new FormatReader(known, result, lenient)).kernel(site),
                        COSTLY);
            });
        }
    }

    /** The format that a code such as {@code %c} is short for. */
    static @Nullable Slice expansion(int code) {
        return switch (code) {
            case 'x', 'F' -> ISO_DATE;
            case 'X', 'T' -> ISO_TIME;
            case 'c' -> ISO_TIMESTAMP;
            default -> null;
        };
    }

    /** The byte of a format at a position after a percent sign. */
    static int code(Slice format, int position) {
        if (position == format.length()) {
            throw ErrorCode.INVALID_INPUT.error("the format '" + format + "' ends in the middle of a % code");
        }
        return Utf8.codePointAt(format, position);
    }

    static BasaltException unknownCode(Slice format, int code) {
        return ErrorCode.INVALID_INPUT.error(
                "the format '" + format + "' has the unknown code %" + Character.toString(code));
    }

    private static Slice slice(String format) {
        return new Slice().wrap(format.getBytes(UTF_8), 0, format.length());
    }
}
