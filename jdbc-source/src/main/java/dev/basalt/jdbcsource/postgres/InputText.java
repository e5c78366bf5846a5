package dev.basalt.jdbcsource.postgres;

import static java.util.stream.Collectors.joining;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.type.Intervals;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import dev.basalt.jdbcsource.dialect.Cells;
import java.time.LocalDate;
import java.util.HexFormat;

/** Spells values as PostgreSQL's input functions read them, in forms that no setting of the session changes. */
final class InputText {
    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final int SIXTY = 60;

    private InputText() {}

    /** The value is not NULL. */
    static String of(Value value) {
        Type type = value.type();
        if ((type.isTimestamp() || type.kind() == Type.Kind.DATE) && Cells.isInfinite(value)) {
            return value.bits() > 0 ? "infinity" : "-infinity";
        }
        return switch (type.kind()) {
            case BOOLEAN -> String.valueOf(value.isTrue());
            case TINYINT, SMALLINT, INTEGER, BIGINT, UTINYINT, USMALLINT, UINTEGER -> Long.toString(value.bits());
            case HUGEINT, UBIGINT, DECIMAL -> value.asDecimal().toPlainString();
            case FLOAT -> Float.toString(Float.intBitsToFloat((int) value.bits()));
            case DOUBLE -> Double.toString(value.asDouble());
            case VARCHAR, JSON -> value.asString();
            case ENUM -> type.labels().get((int) value.bits());
            case BLOB -> "\\x" + HexFormat.of().formatHex(value.bytes());
            case UUID -> Cells.uuidOf(value).toString();
            case DATE -> day(value.bits(), "");
            case TIME -> clock(value.bits());
            case TIMESTAMP, TIMESTAMPTZ ->
                day(
                        Math.floorDiv(value.bits(), Intervals.MICROS_PER_DAY),
                        " " + clock(Math.floorMod(value.bits(), Intervals.MICROS_PER_DAY))
                                + (type.kind() == Type.Kind.TIMESTAMP ? "" : "+00"));
            case INTERVAL ->
                signed(Intervals.months(value.bits())) + " mons " + signed(Intervals.days(value.bits())) + " days "
                        + (value.high() < 0 ? "-" : "+") + clock(value.high());
            case LIST -> value.parts().stream().map(InputText::element).collect(joining(",", "{", "}"));
            case NULL, TIMESTAMP_NS, TIMETZ, BIT, UHUGEINT, VARIANT, UNION, STRUCT, MAP ->
                throw ErrorCode.UNSUPPORTED.error("PostgreSQL has no type for " + type);
        };
    }

    private static String element(Value value) {
        if (value.isNull()) {
            return "NULL";
        }
        if (!value.type().isList()) {
            return '"' + of(value).replace("\\", "\\\\").replace("\"", "\\\"") + '"';
        }
        String inner = of(value);
        if (inner.equals("{}")) {
            // The server would store the whole array as an empty one.
            throw ErrorCode.INVALID_INPUT.error("an array of PostgreSQL cannot hold an empty list");
        }
        return inner;
    }

    private static String day(long days, String time) {
        LocalDate date = LocalDate.ofEpochDay(days);
        int year = date.getYear();
        return padded(year > 0 ? year : 1 - year, 4) + "-" + padded(date.getMonthValue(), 2) + "-"
                + padded(date.getDayOfMonth(), 2) + time + (year > 0 ? "" : " BC");
    }

    /** Without a sign. */
    private static String clock(long micros) {
        long seconds = Math.abs(micros / MICROS_PER_SECOND);
        return padded(seconds / SIXTY / SIXTY, 2) + ":" + padded(seconds / SIXTY % SIXTY, 2) + ":"
                + padded(seconds % SIXTY, 2) + "." + padded(Math.abs(micros % MICROS_PER_SECOND), 6);
    }

    private static String signed(int number) {
        return (number < 0 ? "" : "+") + number;
    }

    private static String padded(long number, int width) {
        String digits = Long.toString(number);
        return "0".repeat(Math.max(width - digits.length(), 0)) + digits;
    }
}
