package dev.basalt.format.text;

import dev.basalt.engine.type.Type;
import java.util.Arrays;
import java.util.List;

/**
 * A way to write the values of a type, strict enough that a text which fits it loses nothing by being converted. A set of
 * spellings is a bit mask. A column gets the first that all of its values fit.
 */
public enum Spelling {
    /** In the format of the option {@code dateformat}. */
    GIVEN_DATE(Type.DATE),
    GIVEN_TIMESTAMP(Type.TIMESTAMP),
    BOOLEAN(Type.BOOLEAN),
    INTEGER(Type.BIGINT),
    HUGE_INTEGER(Type.HUGEINT),
    REAL(Type.DOUBLE),
    /** As where the decimal separator is a point: {@code 1,234}. The next three also have a {@link NumberStyle}. */
    POINT_INTEGER(Type.BIGINT),
    /** As where the decimal separator is a comma: {@code 1.234}. */
    COMMA_INTEGER(Type.BIGINT),
    POINT_REAL(Type.DOUBLE),
    COMMA_REAL(Type.DOUBLE),
    TIME(Type.TIME),
    YEAR_FIRST_DATE(Type.DATE),
    DAY_FIRST_DATE(Type.DATE),
    MONTH_FIRST_DATE(Type.DATE),
    /** With the month's English name. */
    NAMED_DATE(Type.DATE),
    YEAR_FIRST_TIMESTAMP(Type.TIMESTAMP),
    DAY_FIRST_TIMESTAMP(Type.TIMESTAMP),
    MONTH_FIRST_TIMESTAMP(Type.TIMESTAMP),
    NAMED_TIMESTAMP(Type.TIMESTAMP),
    NANOSECOND_TIMESTAMP(Type.TIMESTAMP_NS),
    ZONED_TIMESTAMP(Type.TIMESTAMPTZ),
    UUID(Type.UUID),
    /** Only for a declared type, whose scale it takes. */
    DECIMAL(Type.NULL),
    /** Anything. It is in no mask. */
    TEXT(Type.VARCHAR);

    public static final int PLAIN_INTEGERS = maskOf(INTEGER, HUGE_INTEGER);
    public static final int DECIMAL_POINT = maskOf(REAL, POINT_INTEGER, POINT_REAL);
    public static final int DECIMAL_COMMA = maskOf(COMMA_INTEGER, COMMA_REAL);
    public static final int NUMBERS = PLAIN_INTEGERS | DECIMAL_POINT | DECIMAL_COMMA;
    public static final int DAY_FIRST = maskOf(DAY_FIRST_DATE, DAY_FIRST_TIMESTAMP);
    public static final int MONTH_FIRST = maskOf(MONTH_FIRST_DATE, MONTH_FIRST_TIMESTAMP);
    public static final int YEAR_FIRST = maskOf(YEAR_FIRST_DATE, YEAR_FIRST_TIMESTAMP, NANOSECOND_TIMESTAMP);
    public static final int NAMED_MONTH = maskOf(NAMED_DATE, NAMED_TIMESTAMP);
    public static final int GIVEN = maskOf(GIVEN_DATE, GIVEN_TIMESTAMP);
    public static final int TIMES = YEAR_FIRST | DAY_FIRST | MONTH_FIRST | NAMED_MONTH | maskOf(TIME, ZONED_TIMESTAMP);

    private static final List<Spelling> ALL = List.of(values());

    private final Type type;

    Spelling(Type type) {
        this.type = type;
    }

    public Type type() {
        return type;
    }

    public int bit() {
        return 1 << ordinal();
    }

    public boolean isIn(int mask) {
        return (mask & bit()) != 0;
    }

    public static int maskOf(Spelling... spellings) {
        return Arrays.stream(spellings).mapToInt(Spelling::bit).reduce(0, (one, other) -> one | other);
    }

    /** The spellings that give a type. */
    public static int maskOf(Type type) {
        return maskOf(
                ALL.stream().filter(spelling -> spelling.type.equals(type)).toArray(Spelling[]::new));
    }

    public static Spelling first(int mask) {
        return mask == 0 ? TEXT : ALL.get(Integer.numberOfTrailingZeros(mask));
    }

    static List<Spelling> in(int mask) {
        return ALL.stream().filter(spelling -> spelling.isIn(mask)).toList();
    }
}
