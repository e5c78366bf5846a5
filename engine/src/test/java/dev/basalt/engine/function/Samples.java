package dev.basalt.engine.function;

import dev.basalt.engine.function.declare.ImplicitCasts;
import dev.basalt.engine.type.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Values at the edges of each type. */
final class Samples {
    static final List<Type> INTEGER_TYPES =
            ImplicitCasts.INTEGERS.stream().map(Type::of).toList();
    static final List<Type> DECIMAL_TYPES = List.of(
            Type.decimal(1, 1),
            Type.decimal(4, 2),
            Type.decimal(15, 2),
            Type.decimal(18, 0),
            Type.decimal(18, 9),
            Type.decimal(25, 5),
            Type.decimal(38, 0),
            Type.decimal(38, 19));

    static final List<Term> INTEGERS =
            INTEGER_TYPES.stream().flatMap(type -> edges(type).stream()).toList();
    static final List<Term> DECIMALS =
            DECIMAL_TYPES.stream().flatMap(type -> edges(type).stream()).toList();
    static final List<Term> DOUBLES = Term.split(
            Type.DOUBLE,
            "0|-0.0|1|-1|0.5|2.5|-3.5|0.1|127.5|1234.5678|1e-4|1.5e-5|1e15|1e16|2e23|9.3e18|1e38|1e308|5e-324|inf|-inf|nan");
    static final List<Term> FLOATS = Term.split(Type.FLOAT, "0|1.5|-2.5|0.1|16777216|1e20|3e38|inf|nan");
    static final List<Term> NUMBERS = join(INTEGERS, DECIMALS, DOUBLES, FLOATS);
    static final List<Term> BOOLEANS = Term.split(Type.BOOLEAN, "true|false");
    static final List<Term> COUNTS = Term.split(Type.INTEGER, "-30|-7|-2|-1|0|1|2|3|6|13|30");
    static final List<Term> STRINGS = Term.split(
            Type.VARCHAR,
            "|a|ab|,|hello|Hello, World|  padded\t |a,b,,c,|größer als Ärger, ÿ|日本語のテキスト|twelve bytes|thirteen byte|@AZ[`az{ 😀 and more text|abababababababab");
    static final List<Term> BLOBS =
            Term.split(Type.BLOB, "|a|\\x00\\xFF'\\x5C|\\xC3\\xA4|\\xC0\\x80|\\xED\\xA0\\x80|0123456789abcdef");
    static final List<Term> UUIDS =
            Term.split(Type.UUID, "00000000-0000-0000-0000-000000000001|f0e1d2c3-b4a5-4697-8879-6a5b4c3d2e1f");
    static final List<Term> DATES = Term.split(
            Type.DATE,
            "1970-01-01|1969-12-31|2024-02-29|2023-01-31|2021-01-03|2000-12-31|1900-03-01|0001-01-01|0044-03-15 (BC)|12345-06-07|infinity|-infinity");
    static final List<Term> TIMES = Term.split(Type.TIME, "00:00:00|12:00:00|13:45:30.5|23:59:59.999999");
    static final List<Term> TIMESTAMPS = Term.split(
            Type.TIMESTAMP,
            "1970-01-01|1969-12-31 23:59:59.9995|2024-02-29 13:45:30.123456|2024-01-31 18:00:00|2023-03-31 01:02:03|2024-12-30 12:00:00|0044-03-15 (BC) 11:00:00|infinity|-infinity");
    static final List<Term> INTERVALS = Term.split(
            Type.INTERVAL,
            "0 days|1 month|30 days|-1 year|14 months 3 days 04:05:06.7|-36 hours|1 day -1 us|2000000000 days");
    static final List<Term> TEMPORAL = join(DATES, TIMES, TIMESTAMPS, INTERVALS);
    static final List<Term> EVERYTHING = join(NUMBERS, BOOLEANS, STRINGS, BLOBS, UUIDS, TEMPORAL);
    static final List<Type> TYPES =
            EVERYTHING.stream().map(Term::type).distinct().toList();

    private Samples() {}

    @SafeVarargs
    static List<Term> join(List<Term>... lists) {
        List<Term> joined = new ArrayList<>();
        for (List<Term> list : lists) {
            joined.addAll(list);
        }
        return joined;
    }

    static List<Term> ofType(Type type) {
        return EVERYTHING.stream().filter(term -> term.type().equals(type)).toList();
    }

    private static List<Term> edges(Type type) {
        BigInteger half = BigInteger.TEN.pow(type.scale()).shiftRight(1);
        return Stream.of(
                        type.minimum(),
                        BigInteger.ONE.negate(),
                        BigInteger.ZERO,
                        BigInteger.ONE,
                        BigInteger.valueOf(7),
                        half,
                        half.negate(),
                        type.maximum().sqrt(),
                        type.maximum())
                .filter(value -> value.compareTo(type.minimum()) >= 0)
                .distinct()
                .map(value -> Term.of(type, new BigDecimal(value, type.scale()).toPlainString()))
                .toList();
    }
}
