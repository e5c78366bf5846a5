package dev.basalt.bench.fuzz;

import java.util.List;
import java.util.random.RandomGenerator;

/** A column that every generated table has, with its awkward values. They are few, so that joins and groups find equals. */
record FuzzColumn(String name, String type, Family family, List<String> values) {
    static final List<FuzzColumn> ALL = List.of(
            of("i", "INTEGER", Family.INTEGER, "0|1|2|3|-1|7|100|2147483647|-2147483648"),
            of("l", "BIGINT", Family.INTEGER, "0|1|2|5|-1|4294967296|9223372036854775807|-9223372036854775808"),
            of("y", "TINYINT", Family.INTEGER, "0|1|2|3|127|-128"),
            of("w", "USMALLINT", Family.INTEGER, "0|1|3|256|32768|65535"),
            of("u", "UBIGINT", Family.INTEGER, "0|1|2|9223372036854775808|18446744073709551615"),
            of("s", "VARCHAR", Family.STRING, "a||ab|b|A|12|abcdefghijkl|abcdefghijklm|abcdefghijkm|größer als/日本語"),
            of("v", "VARCHAR", Family.STRING, "a|| b |abcd|abcde|abcdefghijkl|abcdefghijklm|abcdefghijklmnopqrstu/x"),
            of("b", "BOOLEAN", Family.BOOLEAN, "true|false"),
            of("n", "DECIMAL(9,2)", Family.NUMERIC, "0|1|2.5|-0.01|3|9999999.99|-9999999.99"),
            of("m", "DECIMAL(24,4)", Family.NUMERIC, "0|1|2.5|-1.0005|99999999999999999999.9999"),
            of("d", "DOUBLE", Family.REAL, "0|-0.0|1|2.5|-1|nan|inf|-inf|1e300|5e-324"),
            of("f", "FLOAT", Family.REAL, "0|-0.0|1|2.5|nan|inf|-3e38"),
            of("t", "DATE", Family.TIME, "1970-01-01|1969-12-31|2024-02-29|2024-01-31|1700-03-01|9999-12-31"),
            of("z", "TIMESTAMP", Family.TIME, "1970-01-01|1969-12-31 23:59:59.999999|2024-02-29|2024-02-29 13:45:30.5"),
            of(
                    "g",
                    "UUID",
                    Family.UUID,
                    "00000000-0000-0000-0000-000000000001|7fffffff-ffff-ffff-ffff-ffffffffffff"
                            + "|80000000-0000-0000-0000-000000000000"),
            of(
                    "k",
                    "INTEGER[]",
                    Family.LIST,
                    "[]|[1]|[NULL]|[1, 2]|[1, NULL]|[2, 1, 2]|[0, -1, 3, 7, 100, 2147483647]"),
            of(
                    "p",
                    "STRUCT(a INTEGER, s VARCHAR, l INTEGER[])",
                    Family.PAIR,
                    "{a: 1, s: a, l: []}|{a: 1, s: NULL, l: [1]}|{a: NULL, s: NULL, l: NULL}|{a: 2, s: abcdefghijklm, l: [NULL, 2]}|{a: 1, s: a, l: [0]}"),
            // Most are close to a change of the clocks in New York, Berlin or on Lord Howe Island.
            of(
                    "x",
                    "TIMESTAMPTZ",
                    Family.ZONED,
                    "1970-01-01 00:00:00+00|2024-03-10 06:59:59.5+00|2024-03-09 07:30:00+00|2024-11-03 05:30:00+00"
                            + "|2024-11-03 06:30:00+00|2024-03-31 01:00:00+00|2024-10-05 15:30:00+00|2024-01-31 23:30:00+00"),
            of(
                    "j",
                    "JSON",
                    Family.JSON,
                    "null|1|\"a\"|[]|{}|[1, \"ab\", null, [2.5]]|{\"a\": 1, \"b\": [1, 2]}|{\"a\":null,\"b\":true}"
                            + "|{\"b\":[{\"a\":-7}],\"c\":{\"d\":\"gr\\u00f6ßer \\\"als\\\"\",\"a\":12}}"));

    private static FuzzColumn of(String name, String type, Family family, String values) {
        return new FuzzColumn(name, type, family, List.of(values.split("\\|", -1)));
    }

    static String constant(Family family, Choices choices) {
        FuzzColumn field =
                choices.of(ALL.stream().filter(each -> each.family == family).toList());
        String value = choices.of(field.values);
        // DuckDB forgets the type of a part of a constant NULL.
        if (choices.percent(6) && family != Family.LIST && family != Family.PAIR) {
            return "NULL::" + field.type;
        }
        // A bare literal takes its type from what it meets, by rules of its own.
        boolean bare = choices.percent(50)
                && (family == Family.INTEGER || family == Family.NUMERIC || family == Family.STRING);
        if (bare) {
            return family == Family.STRING ? "'" + value + "'" : "(" + value + ")";
        }
        return "'" + value + "'::" + field.type;
    }

    /** One of the awkward values, or where the column is {@code varied} mostly one of many plain ones. */
    String draw(RandomGenerator random, boolean varied) {
        if (varied && random.nextInt(8) > 0) {
            String number = String.valueOf(random.nextInt(type.equals("TINYINT") ? 100 : 3000));
            switch (family) {
                case INTEGER, NUMERIC, REAL -> {
                    return number;
                }
                case STRING -> {
                    return "abcdefghij" + number;
                }
                case LIST -> {
                    return "[" + number + ", 1]";
                }
                default -> {}
            }
        }
        return values.get(random.nextInt(values.size()));
    }
}
