package dev.basalt.format.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.format.SqlFixture;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A cell has one value, whatever comes after the sample, whatever the query, and whatever other files are read with it. */
class LateValuesTest extends SqlFixture {
    private static final int ROWS = 30_000;

    private void csv(String usual, String... late) {
        sql.write(
                "f.csv",
                "id;v\n" + ("0;" + usual + "\n").repeat(ROWS)
                        + Arrays.stream(late).map(value -> "1;" + value + "\n").collect(Collectors.joining()));
    }

    private void json(String usual, String... late) {
        sql.write(
                "f.json",
                ("{\"id\":0,\"v\":" + usual + "}\n").repeat(ROWS)
                        + Arrays.stream(late)
                                .map(value -> "{\"id\":1,\"v\":" + value + "}\n")
                                .collect(Collectors.joining()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    7          | 99999999999999999999          | 7 99999999999999999999
    7          | 1 200                         | 7 1200
    7          | 2,5                           | 2.5 7.0
    1.250      | 2,5                           | 2.5 1250.0
    1.250      | 2.5                           | 1.25 2.5
    2024-01-01 | 2024-01-02 10:00              | 2024-01-01 00:00:00 2024-01-02 10:00:00
    2024-01-01 | 2024-01-02 10:00:00.000000001 | 2024-01-01 00:00:00 2024-01-02 10:00:00.000000001
    """)
    void aLateValueWidensOrSettles(String usual, String late, String expected) {
        csv(usual, late);
        assertThat(sql.rows("SELECT min(v) || ' ' || max(v) FROM '@/f.csv'")).containsExactly(expected);
        csv(usual, "n/a", late);
        assertThat(sql.rows("SELECT min(v) || ' ' || max(v) FROM read_csv('@/f.csv', ignore_errors = true)"))
                .containsExactly(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    7                | n/a
    7                | 007
    0.5              | 2,5
    9007199254740993 | 2.5
    2024-01-01       | soon
    13/01/2024       | 01/13/2024
    true             | 2
    """)
    void aLateValueChangesNoOther(String usual, String late) {
        csv(usual, late);
        assertThatThrownBy(() -> sql.rows("SELECT max(v) FROM '@/f.csv'"))
                .hasMessageContainingAll("line 30002", late, "nullstr", "types");
    }

    @Test
    void aColumnKeepsItsTypeWhenAnotherWidens() {
        sql.write("f.csv", "a\tb\tc\td\n" + "1\t1.250\t\t5\n".repeat(ROWS) + "2.5\t2,5\t9\tn/a\n");
        assertThat(
                        sql.rows(
                                "SELECT sum(a), min(b) FILTER (a = 1), typeof(max(c)), typeof(max(d)) FROM (FROM '@/f.csv' WHERE a < 2)"))
                .containsExactly("30000.0|1.25|VARCHAR|BIGINT");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "v IN (1.5, 2.5)",
                "v = 1.5 OR v = 2.5",
                "v IN (1.5, NULL)",
                "v > 1 AND v < 2",
                "v IN (1.5, 2.5) OR id = 9",
                "v + 1 IN (2.5, 3.5)",
                "v IN (SELECT 1.5)",
                "v IN (FROM (VALUES (1.5), (2.5)))",
                "v::DOUBLE IN (1.5, 2.5)",
                "NOT (v NOT IN (1.5, 2.5))",
                "v <> round(v)",
                "[1.5].list_contains(v)"
            })
    void noConditionIsFoldedByAGuessedType(String condition) {
        sql.write("f.csv", "id,v\n" + "0,7\n".repeat(ROWS) + "1,1.5\n");
        json("7", "1.5");
        assertThat(sql.rows("SELECT count(*) FROM '@/f.csv' WHERE " + condition))
                .containsExactly("1");
        assertThat(sql.rows("SELECT count(*) FROM '@/f.json' WHERE " + condition))
                .containsExactly("1");
        json("null", "1.5");
        assertThat(sql.rows("SELECT count(*) FROM '@/f.json' WHERE " + condition))
                .containsExactly("1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "v > 9223372036854775807",
                "v > 1e19",
                "v = 99999999999999999999",
                "v IN (99999999999999999999, 99999999999999999998)"
            })
    void noConditionIsSettledByTheRangeOfAGuessedType(String condition) {
        csv("7", "99999999999999999999");
        assertThat(sql.rows("SELECT count(*) FROM '@/f.csv' WHERE " + condition))
                .containsExactly("1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    7                | "n/a"
    "2024-01-01"     | "soon"
    9007199254740993 | 2.5
    {"a":1}          | 7
    [1]              | ["x"]
    """)
    void aLateJsonValueChangesNoOther(String usual, String late) {
        json(usual, late);
        assertThatThrownBy(() -> sql.rows("SELECT max(v) FROM '@/f.json'"))
                .hasMessageContainingAll("line 30001", "columns");
    }

    @Test
    void ignoringErrorsLosesNoJsonValueThatAWiderTypeHolds() {
        json("\"2024-01-01\"", "\"soon\"", "\"2024-01-02T10:00:00\"");
        assertThat(sql.rows("SELECT max(v) FROM read_json('@/f.json', ignore_errors = true)"))
                .containsExactly("2024-01-02 10:00:00");
        json("null", "3");
        assertThat(sql.rows("SELECT max(v) FROM read_json('@/f.json', ignore_errors = true)"))
                .containsExactly("3");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 20})
    void eachFileHasItsOwnSpelling(int copies) {
        for (int copy = 0; copy < copies; copy++) {
            sql.write("d/a" + copy + ".csv", "id;v;day\n1;1.250,50;13/01/2024\n");
        }
        sql.write("d/b.csv", "id,v,day\n2,1.250,01/13/2024\n");
        assertThat(sql.rows("SELECT DISTINCT * FROM '@/d/*.csv' ORDER BY id"))
                .containsExactly("1|1250.5|2024-01-13", "2|1.25|2024-01-13");
        sql.write("d/c.csv", "id;v;day\n3;1.250;01/02/2024\n");
        assertThatThrownBy(() -> sql.rows("SELECT v FROM '@/d/*.csv'")).hasMessageContainingAll("c.csv", "thousands");
        assertThatThrownBy(() -> sql.rows("SELECT day FROM '@/d/*.csv'"))
                .hasMessageContainingAll("c.csv", "dateformat");
    }

    @Test
    void aFileBeyondTheSampledOnesHasItsOwnSpellingToo() {
        for (int copy = 0; copy < 20; copy++) {
            sql.write("d/a" + copy + ".csv", "id,v,day\n1,0.5,2024-01-13\n");
        }
        sql.write("d/b.csv", "id;v;day\n2;1.250;14.01.2024\n3;2,5;15.01.2024\n");
        sql.write("d/c.csv", "id,v,day\n4,\"1,250.5\",1/16/2024\n");
        assertThat(sql.rows("FROM '@/d/*.csv' WHERE id > 1"))
                .containsExactly("2|1250.0|2024-01-14", "3|2.5|2024-01-15", "4|1250.5|2024-01-16");
    }

    @Test
    void oneJsonFileDoesNotSettleTheDatesOfAnother() {
        sql.write("d/a.json", "{\"v\":[\"13-01-2024\"]}");
        sql.write("d/b.json", "{\"v\":[\"01-02-2024\"]}");
        assertThatThrownBy(() -> sql.rows("FROM '@/d/*.json'")).hasMessageContainingAll("b.json", "dateformat");
    }

    @Test
    void lateStrayQuotesAreText() {
        String rows = "1\tx\n".repeat(ROWS);
        sql.write(
                "f.tsv",
                "a\tb\n" + rows + "2\t\"Heroes\n" + rows
                        + "3\t12\"\n4\t\"Others\" too\n5\t\"two\nlines\"\n6\t\"y\"\n7\t\"End\n");
        for (int bytes : new int[] {1 << 20, 1000, 997}) {
            assertThat(sql.rows("FROM read_csv('@/f.tsv', buffer_size = " + bytes + ") WHERE a > 1"))
                    .containsExactly("2|\"Heroes", "3|12\"", "4|\"Others\" too", "5|two\nlines", "6|y", "7|\"End");
        }
    }

    @Test
    void aLateEscapeChangesNoEarlierValue() {
        sql.write("f.csv", "a,b\n" + "1,\"x\\\\y\"\n".repeat(ROWS) + "2,\"y\\\"z\"\n");
        assertThatThrownBy(() -> sql.rows("SELECT max(b) FROM '@/f.csv'"))
                .hasMessageContainingAll("line 30002", "escape");
    }

    @Test
    void aLateValueAfterTrailingDelimitersGetsItsColumn() {
        sql.write("f.csv", "a,b,\n" + "1,2,\n".repeat(ROWS) + "3,4,note\n");
        assertThat(sql.rows("FROM read_csv('@/f.csv', ignore_errors = true) WHERE a = 3"))
                .containsExactly("3|4|note");
    }

    @Test
    void aLateJsonValueAmongStringsIsItsText() {
        json("\"x\"", "7", "{\"a\": 1}");
        assertThat(sql.rows("SELECT DISTINCT v FROM '@/f.json' ORDER BY v")).containsExactly("7", "x", "{\"a\":1}");
    }

    @Test
    void anotherFileMayHaveValuesAfterTheTrailingDelimiters() {
        sql.write("d/a.csv", "id,v,\n1,2,\n");
        sql.write("d/b.csv", "id,v,\n3,4,note\n");
        assertThat(sql.rows("FROM '@/d/*.csv'")).containsExactly("1|2|null", "3|4|note");
    }
}
