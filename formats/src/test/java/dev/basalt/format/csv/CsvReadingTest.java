package dev.basalt.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.format.SqlFixture;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvReadingTest extends SqlFixture {
    private static final String MANY_ROWS = "1,2\n".repeat(30_000);

    static List<String> cases() throws IOException {
        return cases(CsvReadingTest.class, "cases.txt");
    }

    @ParameterizedTest
    @MethodSource("cases")
    void readsOrRefuses(String line) {
        check("read_csv", line);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16", "x-UTF-16LE-BOM", "X-UTF-32LE-BOM", "X-UTF-32BE-BOM"})
    void followsAByteOrderMark(String charset) {
        sql.write("f.csv", "name;price\r\nZoë’s Größe;3 €\r\n".getBytes(Charset.forName(charset)));
        assertThat(sql.table("'@/f.csv'")).isEqualTo("name VARCHAR, price VARCHAR / Zoë’s Größe|3 €");
    }

    @ParameterizedTest
    @CsvSource({"windows-1250,Łódź", "windows-1252,Zürich", "x-MacRoman,Zürich", "UTF-16LE,Łódź", "UTF-16BE,Łódź"})
    void noEncodingIsGuessed(String charset, String city) {
        for (String text : List.of("n,city\n1," + city + "\n", "n," + city + "\n1,x\n")) {
            sql.write("f.csv", text.getBytes(Charset.forName(charset)));
            assertThatThrownBy(() -> sql.rows("FROM '@/f.csv'")).hasMessageContainingAll("line ", "encoding = ");
            assertThat(sql.table("read_csv('@/f.csv', encoding = '" + charset + "')"))
                    .contains(city);
        }
    }

    @Test
    void otherEncodingsMustBeNamed() {
        sql.write("f.csv", "a\nМосква\n".getBytes(Charset.forName("windows-1251")));
        assertThatThrownBy(() -> sql.rows("FROM '@/f.csv'")).hasMessageContaining("name the file's encoding");
        assertThat(sql.rows("FROM read_csv('@/f.csv', encoding = 'windows-1251')"))
                .containsExactly("Москва");
        byte[] damaged = "a\né\nx?\n".getBytes(UTF_8);
        damaged[damaged.length - 2] = (byte) 0xFF;
        sql.write("f.csv", damaged);
        assertThatThrownBy(() -> sql.rows("FROM '@/f.csv'"))
                .hasMessageContainingAll("line 3", "column \"a\"", "not valid UTF-8");
    }

    @Test
    void aLateValueWidensItsColumn() {
        sql.write("f.csv", "a,b\n" + MANY_ROWS + "2.5,3\n");
        assertThat(sql.rows("FROM '@/f.csv'"))
                .hasSize(30_001)
                .startsWith("1.0|2")
                .endsWith("2.5|3");
        sql.rows("CREATE TABLE t AS FROM '@/f.csv'");
        assertThat(sql.rows("SELECT count(*), max(a) FROM t")).containsExactly("30001|2.5");
        assertThat(sql.rows("SELECT max(a) FROM read_csv('@/f.csv', ignore_errors = true)"))
                .containsExactly("2.5");
        assertThatThrownBy(() -> sql.rows("SELECT sum(a & 1) FROM '@/f.csv'"))
                .hasMessageContainingAll("detected anew", "line 30002", "'2.5'");
    }

    @Test
    void aLateValueIsAnErrorOnceRowsAreOut() {
        sql.write("f.csv", "a,b\n" + MANY_ROWS.repeat(10) + "2.5,3\n");
        sql.rows("SET threads = 1");
        sql.rows("SET memory_limit = '16MB'");
        assertThatThrownBy(() -> sql.rows("FROM '@/f.csv'"))
                .hasMessageContainingAll("f.csv\", line 300002, column \"a\"", "'2.5'", "sample_size = -1");
        assertThat(sql.rows("FROM read_csv('@/f.csv', sample_size = -1)")).endsWith("2.5|3");
    }

    @Test
    void aLateDateSettlesTheOrderOfDayAndMonth() {
        sql.write("f.csv", "d\n" + "01/02/2024\n".repeat(30_000) + "01/13/2024\n");
        assertThat(sql.rows("SELECT min(d), max(d) FROM '@/f.csv'")).containsExactly("2024-01-02|2024-01-13");
    }

    @Test
    void aLateEscapeChangesTheDialect() {
        sql.write("f.csv", "a,b\n" + "1,\"x\"\n".repeat(30_000) + "2,\"y\\\"z\"\n");
        assertThat(sql.rows("SELECT max(b) FROM '@/f.csv'")).containsExactly("y\"z");
    }

    @Test
    void quotedTextThatReadsLikeRecordsIsNeverSplit() {
        sql.write("f.csv", "a,b\n" + "1,x\n".repeat(30_000) + "2,\"" + "3,y\n".repeat(400_000) + "\"\n4,z\n");
        assertThat(sql.rows("SELECT count(*), sum(a), max(length(b)) FROM '@/f.csv'"))
                .containsExactly("30002|30006|1600000");
    }

    @Test
    void filesShareTypesAndMayDifferInDialectAndOrder() {
        for (int file = 10; file < 30; file++) {
            sql.write("d/" + file + ".csv", "a,b\n1,x\n");
        }
        sql.write("d/00.csv", "");
        sql.write("d/30.csv", "b;a\r\ny;2.5\r\n");
        sql.write("d/31.csv", "a,b\n");
        sql.write("d/_SUCCESS", "done");
        assertThat(sql.rows("SELECT count(*), sum(a), max(b) FROM read_csv('@/d')"))
                .containsExactly("21|22.5|y");
        sql.write("d/32.csv", "a,c\n1,true\n");
        assertThatThrownBy(() -> sql.rows("FROM '@/d/*.csv'")).hasMessageContainingAll("\"b\"", "missing in", "32.csv");
        assertThat(sql.rows("SELECT * FROM read_csv('@/d', union_by_name = true) WHERE c"))
                .containsExactly("1.0|null|true");
    }

    @ParameterizedTest
    @ValueSource(strings = {"gz", "zst"})
    void compressedFilesAreReadWholeOrRefused(String extension) throws IOException {
        sql.rows("COPY (SELECT i, 'row ' || i AS s FROM range(200000) r(i)) TO '@/f.csv." + extension + "'");
        byte[] whole = Files.readAllBytes(folder.resolve("f.csv." + extension));
        sql.write("misnamed.csv", whole);
        assertThat(sql.rows("SELECT sum(i), max(s) FROM '@/misnamed.csv'")).containsExactly("19999900000|row 99999");
        sql.write("cut.csv", Arrays.copyOf(whole, whole.length / 2));
        assertThatThrownBy(() -> sql.rows("SELECT count(*) FROM '@/cut.csv'"))
                .hasMessageContainingAll("cut.csv", "damaged or truncated");
        byte[] twice = Arrays.copyOf(whole, 2 * whole.length - 9);
        System.arraycopy(whole, 1, twice, whole.length + 1, whole.length - 10);
        sql.write("second.csv", twice);
        assertThatThrownBy(() -> sql.rows("SELECT count(*) FROM '@/second.csv'"))
                .hasMessageContaining("damaged or truncated");
    }

    @Test
    void aLineThatExceedsTheMemoryLimitIsRefused() {
        sql.write("f.csv", "a,b\n" + MANY_ROWS + "1," + "x".repeat(9_000_000) + "\n");
        assertThat(sql.rows("SELECT count(*) FROM '@/f.csv'")).containsExactly("30001");
        sql.rows("SET memory_limit = '8MB'");
        assertThatThrownBy(() -> sql.rows("SELECT count(*) FROM '@/f.csv'"))
                .hasMessageContainingAll("f.csv", "memory_limit");
    }

    @ParameterizedTest
    @ValueSource(ints = {40, 3000})
    void manyTitlesAreSkipped(int titles) {
        sql.write("f.csv", "A note on how the instrument was set up\n".repeat(titles) + "day,temp\n2024-01-01,3\n");
        assertThat(sql.table("'@/f.csv'")).isEqualTo("day DATE, temp BIGINT / 2024-01-01|3");
    }

    @Test
    void aStrayQuoteInTheFirstLineOfALargeFileIsText() {
        sql.write("f.tsv", "1\t\"Heroes\t1\n" + "2\titem\t3\n".repeat(30_000));
        assertThat(sql.rows("SELECT count(*), min(column1) FROM '@/f.tsv'")).containsExactly("30001|\"Heroes");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16"})
    void emptyRowsBelowATableAreDroppedHoweverManyTheyAre(String charset) {
        String empty = ",\r\n".repeat(200_000);
        sql.write("f.csv", ("a,b\r\n1,2\r\n" + empty + "3,4\r\n" + empty).getBytes(Charset.forName(charset)));
        assertThat(sql.rows("SELECT count(*), count(a) FROM read_csv('@/f.csv', buffer_size = 100000)"))
                .containsExactly("200002|2");
    }

    @Test
    void emptyRowsAreDroppedWhereverSplitsFall() {
        sql.write("f.csv", "a,b\n1,2\n,\n3,4\n,\n,\n");
        for (int bytes = 1; bytes < 20; bytes++) {
            assertThat(sql.rows("FROM read_csv('@/f.csv', buffer_size = " + bytes + ")"))
                    .containsExactly("1|2", "null|null", "3|4");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"HEADER", "HEADER false", "DELIMITER ';'", "NEW_LINE '\\r\\n'", "DELIMITER '|', COMPRESSION gzip"
            })
    void ourOwnRowsOfNullsComeBack(String options) {
        for (int nulls = 1; nulls < 4; nulls++) {
            sql.rows(
                    "COPY (SELECT CASE WHEN i < 2 THEN i END AS \"1\", i + \"1\" AS b FROM range(%d) r(i)) TO '@/f.csv' (%s)"
                            .formatted(2 + nulls, options));
            assertThat(sql.rows("SELECT count(*) FROM '@/f.csv'")).containsExactly(Integer.toString(2 + nulls));
        }
    }

    @Test
    void copyFromKeepsEveryLineThatMayBeARow() {
        sql.rows("CREATE TABLE t (name VARCHAR, city VARCHAR)");
        sql.write("f.csv", "Ada,Oslo\nBo,Rome\n,\n,\n");
        sql.rows("COPY t FROM '@/f.csv'");
        sql.write("f.csv", "Name,Town\nCy,Bern\n");
        sql.rows("COPY t FROM '@/f.csv'");
        assertThat(sql.rows("FROM t")).containsExactly("Ada|Oslo", "Bo|Rome", "null|null", "null|null", "Cy|Bern");
        sql.write("f.csv", "Full Name,Town\nCy,Bern\n");
        assertThatThrownBy(() -> sql.rows("COPY t FROM '@/f.csv'")).hasMessageContainingAll("line 1", "header = true");
    }

    @Test
    void sniffingShowsTheGuessesAndACallThatRepeatsThem() {
        sql.write(
                "it's.csv",
                "Sales;;\r\n;;\r\nday;it's;amount\r\n15.01.24;\"x\";1.234,5\r\n# note\r\n16.01.24;NA;2\r\n");
        String call = "('@/it''s.csv', nullstr = ['NA'])";
        assertThat(sql.rows("SELECT * EXCLUDE (Prompt) FROM sniff_csv" + call))
                .containsExactly(
                        ";|\"|(empty)|\\r\\n|#|2|true|[{'name': day, 'type': DATE}, {'name': 'it\\'s', 'type': VARCHAR}, {'name': amount, 'type': DOUBLE}]|%d.%m.%y|null|nullstr=['NA']");
        assertThat(sql.rows(sql.rows("SELECT Prompt FROM sniff_csv" + call).getFirst()))
                .containsExactly("2024-01-15|x|1234.5", "2024-01-16|null|2.0");
    }

    @Test
    void rejectedLinesAreStoredOnce() {
        sql.write("f.csv", "a,b\n" + MANY_ROWS + "x,\"\"\"\"\n3\n4,5,6\n7,2.5\n");
        String scan = "read_csv('@/f.csv', store_rejects = true, buffer_size = 50000)";
        assertThat(sql.rows("SELECT count(a), max(b) FROM " + scan)).containsExactly("30001|2.5");
        assertThat(sql.rows("SELECT line, line_byte_position, column_name, error_type, csv_line FROM reject_errors"))
                .containsExactly(
                        "30002|120005|a|CAST|x,\"\"\"\"",
                        "30002|120005|b|CAST|x,\"\"\"\"",
                        "30003|120012|b|MISSING COLUMNS|3",
                        "30004|120014|null|TOO MANY COLUMNS|4,5,6");
        assertThat(
                        sql.rows(
                                "SELECT count(*), any_value(columns) FROM reject_scans SEMI JOIN reject_errors USING (scan_id, file_id)"))
                .containsExactly("1|{'a': 'BIGINT','b': 'DOUBLE'}");

        sql.rows("CREATE TABLE t (a INTEGER, b DOUBLE)");
        sql.rows("COPY t FROM '@/f.csv' (REJECTS_TABLE 'bad', REJECTS_LIMIT 1)");
        assertThat(sql.rows("SELECT line, (SELECT count(*) FROM t) FROM bad")).containsExactly("30002|30001");
        assertThatThrownBy(() -> sql.rows("COPY t FROM '@/f.csv' (REJECTS_TABLE 't')"))
                .hasMessageContaining("already exists with other columns");
        assertThat(sql.rows("SELECT count(*) FROM t")).containsExactly("30001");
    }
}
