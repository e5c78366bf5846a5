package dev.basalt.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FormatsTest {
    private static String print(String format, String sql) {
        Outcome outcome = Outcome.of("--format", format, "-c", sql);
        assertThat(outcome.err()).isEmpty();
        return outcome.out();
    }

    @Test
    void aTerminalIsProtectedAlsoWhenTheStatementsComeFromAPipe() {
        assertThat(Outcome.on(new Screen.Display(), "SELECT chr(27) || '[2J' AS s", "--format", "csv")
                        .out())
                .isEqualTo("s\n\\u001b[2J\n");
    }

    @Test
    void tableAlignsNumbersAndWideCharactersAndEscapesControls() {
        assertThat(print("table", "FROM (VALUES ('東京', 5), ('\u001b[2J', 1200), (NULL, NULL)) t(city, n)"))
                .isEqualTo("""
                ┌───────────┬─────────┐
                │ city      │       n │
                │ varchar   │ integer │
                ├───────────┼─────────┤
                │ 東京      │       5 │
                │ \\u001b[2J │    1200 │
                │ NULL      │    NULL │
                └───────────┴─────────┘
                3 rows
                """);
    }

    @Test
    void tableCutsALongResultInTheMiddle() {
        assertThat(print("table", "SET batch_size = 7; FROM range(1000)"))
                .contains("│     19 │\n│      ⋮ │\n│    980 │", "│    999 │", "1000 rows (40 shown");
    }

    @Test
    void csvQuotesAndTellsNullFromEmpty() {
        assertThat(print("csv", "SELECT 'a,\"b\"' AS \"x,y\", '' AS e, NULL AS n"))
                .isEqualTo("\"x,y\",e,n\n\"a,\"\"b\"\"\",\"\",\n");
        assertThat(print("csv", "SELECT 1 AS a WHERE false")).isEqualTo("a\n");
    }

    @Test
    void jsonIsValidForEveryValue() {
        assertThat(
                        print(
                                "json",
                                "SELECT 'a\"\\' AS a, 0.5::DECIMAL(1,1) AS a, 'nan'::DOUBLE AS f, true AS t, NULL AS n, DATE '2020-01-02' AS d"))
                .isEqualTo(
                        "[\n{\"a\":\"a\\\"\\\\\",\"a_1\":0.5,\"f\":\"NaN\",\"t\":true,\"n\":null,\"d\":\"2020-01-02\"}\n]\n");
        assertThat(print("json", "SELECT 1 WHERE false")).isEqualTo("[]\n");
    }

    @Test
    void jsonNestsAsTheValuesDo() {
        assertThat(print("json", """
        SET TimeZone = 'Asia/Tokyo';
        SELECT [[1.5, NULL], []] AS l, {'a"': ['inf'::FLOAT], t: TIMESTAMPTZ '2024-01-01 00:00:00+00'} AS s, (1, 'x') AS u,
            MAP {1: MAP {'k': NULL}} AS m, ('{"a": [NaN, 1e2,],' || chr(10) || '"b": "\\u009b"}')::JSON AS j, ['null'::JSON] AS n""")).isEqualTo("""
        [
        {"l":[[1.5,null],[]],"s":{"a\\"":["Infinity"],"t":"2024-01-01 09:00:00+09"},"u":[1,"x"],\
        "m":{"1":{"k":null}},"j":{"a":["NaN",1e2],"b":"\\u009b"},"n":[null]}
        ]
        """);
    }

    @Test
    void markdownKeepsTextFromBecomingMarkup() {
        assertThat(print("markdown", "SELECT 'a|*b*' AS my_text, 1 AS n"))
                .isEqualTo("| my_text | n |\n| --- | ---: |\n| a\\|\\*b\\* | 1 |\n\n");
    }

    @Test
    void tableCutsTextAndThenColumnsToFitTheScreen() {
        String sql = "SELECT 1234567890123456789012345 AS n, repeat('東', 30) AS wide, 'b' AS b, 'c' AS c, true AS z";
        assertThat(onTerminal(86, "table", sql))
                .contains("│ 1234567890123456789012345 │ 東東東東東東東東東東東…  │ b       │")
                .endsWith("┘\n1 row\n");
        assertThat(onTerminal(50, "table", sql)).isEqualTo("""
        ┌───────────────────────────┬───┬─────────┐
        │                         n │ … │ z       │
        │                   hugeint │ … │ boolean │
        ├───────────────────────────┼───┼─────────┤
        │ 1234567890123456789012345 │ … │ true    │
        └───────────────────────────┴───┴─────────┘
        1 row, 5 columns (2 shown); the other formats print all
        """);
    }

    @Test
    void noLineOfATableIsWiderThanTheScreen() {
        String sql =
                "SELECT range AS a, repeat('é東', range) AS b, range / 7 AS c, repeat('x', 50) AS d, DATE '2020-01-01' AS e FROM range(30)";
        for (int width = 16; width < 200; width += 7) {
            int limit = width;
            assertThat(onTerminal(width, "table", sql).lines().filter(line -> !line.contains("rows")))
                    .allMatch(line -> TerminalText.width(line) <= limit);
        }
    }

    @Test
    void csvIsEscapedOnlyForATerminal() {
        String sql = "SELECT chr(27) || '[2J' AS a";
        assertThat(print("csv", sql)).isEqualTo("a\n\033[2J\n");
        assertThat(onTerminal(80, "csv", sql)).isEqualTo("a\n\\u001b[2J\n");
    }

    @Test
    void aPlanIsATreeThatWrapsInsideItsBranches() {
        assertThat(onTerminal(
                                40,
                                "table",
                                "EXPLAIN SELECT count(*) FROM range(9) t(a_long_name), range(3) u(another_name) WHERE a_long_name = another_name")
                        .lines())
                .allMatch(line -> line.length() <= 40)
                .anyMatch(line -> line.contains("├─ Scan"));
        assertThat(print("table", "SELECT 'basic' AS plan")).startsWith("┌");
    }

    @Test
    void theCostliestOperatorIsRed() {
        assertThat(Outcome.on(new Screen.Terminal(() -> 200, true, true), "", "-c", "EXPLAIN ANALYZE FROM range(5)")
                        .out())
                .containsPattern("\033\\[31m.*◀ costliest\033\\[0m");
    }

    private static String onTerminal(int width, String format, String sql) {
        Outcome outcome = Outcome.on(new Screen.Terminal(() -> width, false, false), "", "--format", format, "-c", sql);
        assertThat(outcome.err()).isEmpty();
        return outcome.out();
    }
}
