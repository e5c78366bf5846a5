package dev.basalt.bench.fuzz.change;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** The types of the columns. Each has so few values that keys meet and conditions hold. */
enum ColumnKind {
    INTEGER("INTEGER", "(%s %% 9)::INTEGER", "%s + 1"),
    BIGINT("BIGINT", "(%s %% 9)::BIGINT", "%s * 2 - 3"),
    TINYINT("TINYINT", "(%s %% 9)::TINYINT", "%s * 30"),
    DECIMAL("DECIMAL(6,2)", "(%s %% 9 * 0.25)::DECIMAL(6,2)", "%s + 0.25"),
    DOUBLE("DOUBLE", "(%s %% 9)::DOUBLE / 2", "%s + 0.5"),
    VARCHAR("VARCHAR", "['a', 'A', 'b', 'B', '', '7', 'longer than twelve bytes'][1 + abs(%s %% 7)]", "%s || 'x'"),
    DATE("DATE", "DATE '2024-02-27' + (%s %% 9)::INTEGER", "%s + 1"),
    BOOLEAN("BOOLEAN", "(%s %% 2 = 0)", "NOT %s"),
    ENUM("memory.main.mood", "['sad', 'ok', 'glad'][1 + abs(%s %% 3)]::memory.main.mood", "coalesce(%s, 'ok')"),
    LIST("INTEGER[]", "range(abs(%s %% 4))::INTEGER[]", "list_append(%s, 1)"),
    STRUCT("STRUCT(a INTEGER, b VARCHAR)", "{'a': (%s %% 3)::INTEGER, 'b': 'x'}", "{'a': (%s).a + 1, 'b': 'y'}");

    private static final List<String> TEXTS = List.of("a", "A", "b", "B", "", "7", "longer than twelve bytes");

    final String type;
    private final String fromNumber;
    private final String changed;

    ColumnKind(String type, String fromNumber, String changed) {
        this.type = type;
        this.fromNumber = fromNumber;
        this.changed = changed;
    }

    /** The kind of a type as {@code information_schema} spells it. */
    static ColumnKind of(String type) {
        return type.startsWith("ENUM")
                ? ENUM
                : Stream.of(values())
                        .filter(kind -> kind.type.equals(type))
                        .findFirst()
                        .orElseThrow();
    }

    boolean isNested() {
        return this == LIST || this == STRUCT;
    }

    /** An expression of this type that depends on a whole number. */
    String fromNumber(String number) {
        return fromNumber.formatted(number);
    }

    /** An expression that makes another value of a column's. */
    String changed(String column) {
        return changed.formatted(column);
    }

    /** A value for a parameter, or nothing if JDBC has no plain class for this kind. */
    Optional<Object> parameter(RandomGenerator random) {
        int number = random.nextInt(9);
        return Optional.ofNullable(
                switch (this) {
                    case INTEGER, TINYINT -> number;
                    case BIGINT -> (long) number;
                    case DECIMAL -> BigDecimal.valueOf(25L * number, 2);
                    case DOUBLE -> number / 2.0;
                    case VARCHAR -> TEXTS.get(number % TEXTS.size());
                    case DATE -> LocalDate.of(2024, 2, 27).plusDays(number).toString();
                    case BOOLEAN -> number % 2 == 0;
                    case ENUM -> List.of("sad", "ok", "glad").get(number % 3);
                    case LIST, STRUCT -> null;
                });
    }

    String literal(RandomGenerator random) {
        return parameter(random)
                .map(ScriptStep::literal)
                .orElseGet(() -> this == LIST
                        ? List.of("[]", "[0]", "[0, 1]", "[NULL]").get(random.nextInt(4))
                        : "{'a': " + random.nextInt(3) + ", 'b': 'x'}");
    }
}
