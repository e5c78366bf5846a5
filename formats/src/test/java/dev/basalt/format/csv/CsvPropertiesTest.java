package dev.basalt.format.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.format.SqlFixture;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Random tables against the rows that they were made from. {@code -Dbasalt.fuzz.rounds} makes the runs longer. */
class CsvPropertiesTest extends SqlFixture {
    private static final int ROUNDS = Integer.getInteger("basalt.fuzz.rounds", 300);
    private static final List<String> PARTS =
            List.of("a", "bcdefghijklmnop", "é", " ", ",", ";", "\"", "\n", "\r", "\r\n", "1,2\n", "\",\"", "\\", "#");

    @Test
    void anySplittingGivesTheSameRows() {
        Random random = new Random(1);
        for (int round = 0; round < ROUNDS; round++) {
            String delimiter = List.of(",", ";", "::").get(random.nextInt(3));
            boolean backslash = random.nextInt(4) == 0;
            int width = 2 + random.nextInt(3);
            StringBuilder text = new StringBuilder();
            List<String> expected = new ArrayList<>();
            for (int row = random.nextInt(60); row >= 0; row--) {
                List<String> values =
                        Stream.generate(() -> value(random)).limit(width).toList();
                text.append(values.stream()
                        .map(value -> field(value, backslash, random))
                        .collect(Collectors.joining(delimiter)));
                text.append(List.of("\n", "\r\n", "\r", "\n\n").get(row == 0 ? 0 : random.nextInt(4)));
                expected.add(values.stream()
                        .map(value -> value.isEmpty() ? "null" : value)
                        .collect(Collectors.joining("|")));
            }
            sql.write("f.csv", text.substring(0, text.length() - random.nextInt(2)));
            sql.rows("SET simd = " + random.nextBoolean());
            sql.rows("SET batch_size = " + (2 + random.nextInt(40)));
            String query =
                    "FROM read_csv('@/f.csv', delim = '%s', quote = '\"', escape = '%s', comment = '', header = false, skip = 0, all_varchar = true, keep_empty_rows = true, buffer_size = %d)"
                            .formatted(
                                    delimiter,
                                    backslash ? "\\" : "\"",
                                    1 + random.nextInt(text.length() + 1) / (1 + random.nextInt(9)));
            assertThat(sql.rows(query)).as("round %d", round).isEqualTo(expected);
        }
    }

    private static String value(Random random) {
        return random.ints(random.nextInt(5), 0, random.nextBoolean() ? 3 : PARTS.size())
                .mapToObj(PARTS::get)
                .collect(Collectors.joining());
    }

    private static String field(String value, boolean backslash, Random random) {
        boolean plain = value.matches("([^\",;\r\n ][^,;\r\n]*)?") && random.nextInt(4) > 0;
        return plain
                ? value
                : '"'
                        + (backslash ? value.replace("\\", "\\\\").replace("\"", "\\\"") : value.replace("\"", "\"\""))
                        + '"';
    }

    @Test
    void numbersAndDatesAreReadExactly() {
        Random random = new Random(2);
        StringBuilder text = new StringBuilder(
                "i,d,day\n-9223372036854775808,-0.0,0001-01-01\n9223372036854775807,4.9e-324,9999-12-31\n");
        List<String> expected =
                new ArrayList<>(List.of(Long.MIN_VALUE + " -0.0 0001-01-01", Long.MAX_VALUE + " 4.9E-324 9999-12-31"));
        for (int row = 0; row < 20_000; row++) {
            long integer = random.nextLong() >> random.nextInt(64);
            BigDecimal number = BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(-4, 25));
            LocalDate day = LocalDate.ofEpochDay(random.nextInt(-700_000, 2_900_000));
            text.append(integer + "," + (row % 2 == 0 ? number.toPlainString() : number.toString()) + "," + day + "\n");
            expected.add(integer + " " + Double.parseDouble(number.toString()) + " " + day);
        }
        sql.write("f.csv", text.toString());
        assertThat(sql.rows("SELECT DISTINCT typeof(i), typeof(d), typeof(day) FROM '@/f.csv'"))
                .containsExactly("BIGINT|DOUBLE|DATE");
        assertThat(sql.rows("FROM '@/f.csv'").stream()
                        .map(row -> row.split("\\|", -1))
                        .map(row -> row[0] + " " + Double.parseDouble(row[1]) + " " + row[2])
                        .toList())
                .isEqualTo(expected);
    }
}
