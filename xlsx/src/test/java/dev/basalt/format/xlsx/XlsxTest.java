package dev.basalt.format.xlsx;

import static dev.basalt.format.xlsx.Workbooks.number;
import static dev.basalt.format.xlsx.Workbooks.row;
import static dev.basalt.format.xlsx.Workbooks.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.Basalt;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipInputStream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.Row;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class XlsxTest {
    @AutoClose
    private static final Basalt DB = Basalt.open();

    @TempDir
    Path folder;

    @Test
    void readsWhatAnotherLibraryWrites() throws IOException {
        try (OutputStream out = Files.newOutputStream(file());
                Workbook workbook = new Workbook(out, "test", "1.0")) {
            Worksheet sheet = workbook.newWorksheet("Trips");
            sheet.value(0, 1, "Trips of March");
            sheet.value(1, 1, "Exported:");
            sheet.value(1, 2, 2025);
            sheet.value(3, 1, "zone");
            sheet.value(3, 2, "km ");
            sheet.value(3, 3, "day");
            sheet.value(4, 1, "Airport");
            sheet.value(4, 2, 24.5);
            sheet.value(4, 3, LocalDate.of(2025, 3, 1));
            sheet.style(4, 3).format("dd.mm.yyyy").set();
            sheet.value(6, 1, "Harbour");
            sheet.value(6, 2, "2");
            workbook.newWorksheet("Notes").value(0, 0, 7);
        }
        assertThat(read(""))
                .containsExactly(
                        "{'zone': Airport, 'km': 24.5, 'day': 2025-03-01}",
                        "{'zone': Harbour, 'km': 2.0, 'day': NULL}");
        assertThat(read(", stop_at_empty = true")).hasSize(1);
        assertThat(read(", stop_at_empty = false")).hasSize(3).contains("{'zone': NULL, 'km': NULL, 'day': NULL}");
        assertThat(read(", range = 'C5:E5'")).containsExactly("{'C': 24.5, 'D': 2025-03-01, 'E': NULL}");
        assertThat(read(", header = false")).hasSize(5);
        assertThat(read(", sheet = 'notes'")).containsExactly("{'A': 7.0}");
        assertThatThrownBy(() -> read(", sheet = 'Trip'")).hasMessageContaining("Its sheets are: Trips, Notes");
        assertThatThrownBy(() -> read(", range = 'B2:A1'")).hasMessageContaining("a range of cells");
    }

    @Test
    void aHeaderWithAnUnnamedColumnIsNoTitle() throws IOException {
        sheet(row("<c/>", text("name")), row(text("a"), text("b")));
        assertThat(read("")).containsExactly("{'A': a, 'name': b}");
        sheet(row(text("Title")), row(text("x"), text("name")), row(text("a"), text("b")));
        assertThat(read("")).containsExactly("{'x': a, 'name': b}");
    }

    @Test
    void theRowsOfANarrowTableAreNoTitles() throws IOException {
        String remark = row(text("c"), text("check this"));
        sheet(row(text("id")), row(text("a")), row(text("b")), remark, row(text("d")));
        assertThat(values("")).containsExactly("a", "b", "c|check this", "d");
        sheet(row(text("id")), row(text("a")), row(text("b")), remark);
        assertThat(values("")).containsExactly("a", "b", "c|check this");

        String one = row(number(0, "1"));
        sheet(row(text("n")), one, one, row(), remark);
        assertThat(values("")).containsExactly("1", "1", "c|check this");
        sheet(row(text("n")), one, one, one, row(), remark, remark);
        assertThat(values("")).containsExactly("1", "1", "1", "c|check this", "c|check this");

        sheet(row(text("Title")), row(text("Subtitle")), row(), remark);
        assertThat(values("")).isEmpty();
    }

    @Test
    void aTextWhosePointMaySetOffThousandsStaysText() throws IOException {
        sheet(row(number(0, "1"), number(0, "1")), row(text("4.000"), text("0.125")));
        assertThat(values("")).containsExactly("1|1.0", "4.000|0.125");
    }

    @Test
    void readsDatesOfBothEpochs() throws IOException {
        Map<String, String> parts = Workbooks.parts(
                row(
                        number(1, "59"),
                        number(2, "45717.3541666667"),
                        number(3, "0.75"),
                        number(4, "1.5"),
                        number(5, "3"),
                        "<c t=\"d\"><v>2025-03-01</v></c>"),
                row(number(1, "61")));
        Workbooks.write(file(), parts);
        assertThat(values(""))
                .containsExactly("1900-02-28|2025-03-01 08:30:00|18:00:00|36:00:00|3.0|2025-03-01", "1900-03-01");
        parts.put("xl/workbook.xml", Workbooks.workbook(true));
        Workbooks.write(file(), parts);
        assertThat(values(""))
                .containsExactly("1904-02-29|2029-03-02 08:30:00|18:00:00|36:00:00|3.0|2025-03-01", "1904-03-02");
    }

    @Test
    void readsFormulasAndErrors() throws IOException {
        String error = "<c t=\"e\"><f>1/0</f><v>#DIV/0!</v></c>";
        sheet(
                row(text("n"), text("s")),
                row("<c><f>1+1</f><v>2</v></c>", "<c t=\"s\"><v>0</v></c>"),
                row("<c t=\"str\"><f>T(1)</f><v></v></c>", "<c t=\"str\"><f>A1</f><v>n</v></c>"),
                row(error, error));
        assertThatThrownBy(() -> values("")).hasMessageContaining("sheet \"Data\", cell A4 has the error #DIV/0!");
        assertThat(query("SELECT s FROM '@'")).containsExactly("東京\r", "n", "#DIV/0!");
        assertThat(values(", ignore_errors = true")).containsExactly("2.0|東京\r", "n", "");
        assertThat(values(", all_varchar = true")).containsExactly("2|東京\r", "n", "#DIV/0!|#DIV/0!");
        sheet(row("<c><f>1+1</f><v/></c>"));
        assertThatThrownBy(() -> values("")).hasMessageContaining("cell A1 has a formula without a value");
    }

    @Test
    void aLateCellWidensTheTable() throws IOException {
        sheet(
                row(text("n"), text("d")),
                row(number(0, "1.1000000000000001"), number(1, "45717")),
                row(text("007"), number(1, "45717.5"), number(0, "9")));
        assertThat(values(", sample_size = 1"))
                .containsExactly("1.1|2025-03-01 00:00:00", "007|2025-03-01 12:00:00|9.0");
    }

    @Test
    void textAmongNumbersOrDatesIsReadAsOneWhereItCanMeanOnlyThat() throws IOException {
        sheet(
                row(number(0, "1"), number(1, "45717"), number(1, "45717")),
                row(text("−2.5 "), text("1899-01-02"), text("01/02/2025")),
                row(text("NaN")));
        assertThat(values("")).containsExactly("1.0|2025-03-01|2025-03-01", "-2.5|1899-01-02|01/02/2025", "nan");
        assertThat(query("SELECT DISTINCT typeof(t) FROM '@' t"))
                .containsExactly("STRUCT(A DOUBLE, B DATE, C VARCHAR)");
    }

    @Test
    void aColumnWithoutValuesTakesItsTypeFromOtherFiles() {
        execute(
                "COPY (FROM (VALUES (1, 1, NULL), (2, 2, DATE '2025-03-01'), (3, 3, NULL)) t(k, n, d)) TO '@' (PARTITION_BY k)");
        assertThat(query("SELECT max(d) FROM read_xlsx('@', union_by_name = true)"))
                .containsExactly("2025-03-01");
        assertThat(query("SELECT typeof(d) || count(d) FROM '@/k=1/*.xlsx' GROUP BY d"))
                .containsExactly("DOUBLE0");
    }

    @Test
    void refusesWhatUnpacksTooFar() throws IOException {
        sheet(row(text("x".repeat(2 << 20))));
        assertThatThrownBy(() -> read(", max_unpacked_size = '1MB'"))
                .hasMessageContaining("unpacks to more than 1000000 bytes");
        assertThatThrownBy(() -> read("")).hasMessageContaining("a cell or tag of more than");
        stateSheetSize(3L << 30);
        assertThatThrownBy(() -> read("")).hasMessageContaining("max_unpacked_size");
        stateSheetSize(1000);
        assertThatThrownBy(() -> read("")).hasMessageContaining("more than the size that it states");
    }

    @Test
    void namesWhatIsNoWorkbook() throws IOException {
        Map<String, String> parts = Workbooks.parts(row(text("&x;")));
        parts.compute("xl/a.xml", (unused, xml) -> "<!DOCTYPE worksheet [<!ENTITY x \"y\">]>" + xml);
        Workbooks.write(file(), parts);
        assertThatThrownBy(() -> read("")).hasMessageContaining("document type");
        Files.write(file(), Arrays.copyOf(Files.readAllBytes(file()), 500));
        assertThatThrownBy(() -> read("")).hasMessageContaining("cut short");
        Files.writeString(file(), "a,b\n1,2\n");
        assertThatThrownBy(() -> read("")).hasMessageContaining("read_csv");
        Files.write(file(), HexFormat.of().parseHex("d0cf11e0a1b11ae1"));
        assertThatThrownBy(() -> read("")).hasMessageContaining("password");
    }

    @Test
    void tablesComeBackAsTheyWere() throws IOException {
        execute("""
CREATE TABLE t AS SELECT 9007199254740000 + i AS id, (i / 7)::DECIMAL(30, 20) AS part, i / 3 AS third, i % 2 = 0 AS even,
'<&> _x0041_ _x0041' || chr((i % 40)::INTEGER) || chr(65535) AS s, DATE '1899-12-01' + i::INTEGER AS d,
TIMESTAMP '2025-01-01 00:00:00.123456' + to_minutes(i) AS ts, TIME '00:00' + to_seconds(i) AS t, to_timestamp(i * 999) AS tz, [i] AS l
FROM range(12000) r(i);
INSERT INTO t (id) VALUES (NULL), (1), (NULL);
INSERT INTO t (s, third) VALUES ('', 'nan');
SET TimeZone = 'Asia/Tokyo';
COPY t TO '@';
CREATE TABLE back AS FROM t LIMIT 0;
COPY back FROM '@';
""");
        assertThat(query("SELECT lost::VARCHAR FROM (FROM t EXCEPT ALL FROM back) lost LIMIT 1"))
                .isEmpty();
        assertThat(query("SELECT count(*) FROM back")).containsExactly("12004");
        // This reader goes by the entries' own headers, and tests their lengths and checksums.
        try (ZipInputStream zip = new ZipInputStream(Files.newInputStream(file()))) {
            while (zip.getNextEntry() != null) {
                assertThat(zip.readAllBytes()).isNotEmpty();
            }
        }
    }

    @Test
    void anotherLibraryReadsTextAsText() throws IOException {
        execute("COPY (SELECT '=1+1' AS \"=A1\", NULL AS gap, 1.5 AS n, DATE '2025-03-01' AS d, true AS b) TO '@'");
        try (ReadableWorkbook workbook = new ReadableWorkbook(file().toFile())) {
            List<Row> rows = workbook.getFirstSheet().read();
            assertThat(rows)
                    .allSatisfy(row -> assertThat(row.getCell(0).getType()).isEqualTo(CellType.STRING));
            Row row = rows.getLast();
            assertThat(row.getCellText(0)).isEqualTo("=1+1");
            assertThat(row.getCell(2).asNumber()).isEqualByComparingTo("1.5");
            assertThat(row.getCell(3).asDate())
                    .isEqualTo(LocalDate.of(2025, 3, 1).atStartOfDay());
            assertThat(row.getCell(4).asBoolean()).isTrue();
        }
    }

    @Test
    void sheetsAreAddedAndReplaced() throws IOException {
        try (OutputStream out = Files.newOutputStream(file());
                Workbook workbook = new Workbook(out, "test", "1.0")) {
            Worksheet sheet = workbook.newWorksheet("Theirs");
            sheet.value(0, 0, "kept");
            sheet.value(1, 0, LocalDate.of(2020, 1, 1));
            sheet.style(1, 0).format("d/m/yy").set();
        }
        execute("""
COPY (SELECT 1 AS a) TO '@' (SHEET 'R&D', MODE 'append');
COPY (SELECT 2 AS b) TO '@' (SHEET 'Last', MODE 'append');
COPY (SELECT DATE '2025-03-01' AS c) TO '@' (SHEET 'R&D', MODE 'replace');
""");
        assertThatThrownBy(() -> execute("COPY (SELECT 3) TO '@' (SHEET 'last', MODE 'append')"))
                .hasMessageContaining("already");
        assertThatThrownBy(() -> execute("COPY (SELECT 3) TO '@' (SHEET 'No', MODE 'replace')"))
                .hasMessageContaining("no sheet");
        assertThatThrownBy(() -> execute("COPY (FROM range(1000000000000)) TO '@' (SHEET_ROW_LIMIT 9)"))
                .hasMessageContaining("more than 9 rows");
        assertThatThrownBy(() -> execute("COPY (SELECT repeat('x', 32768) AS s) TO '@'"))
                .hasMessageContaining("32767");
        assertThat(read("")).containsExactly("{'kept': 2020-01-01}");
        assertThat(read(", sheet = 'R&D'")).containsExactly("{'c': 2025-03-01}");
        assertThat(read(", sheet = 'Last'")).containsExactly("{'b': 2.0}");
        try (ReadableWorkbook workbook = new ReadableWorkbook(file().toFile())) {
            assertThat(workbook.getSheets().map(sheet -> sheet.getName())).containsExactly("Theirs", "R&D", "Last");
        }
    }

    @Test
    void partitionsAreWorkbooksOfTheirOwn() {
        execute("COPY (SELECT i % 3 AS k, i FROM range(30) r(i)) TO '@' (PARTITION_BY k, SHEET_ROW_LIMIT 11)");
        assertThat(query("SELECT sum(i) FROM read_xlsx('@') WHERE k = 1 AND i > 1"))
                .containsExactly("144.0");
    }

    private Path file() {
        return folder.resolve("book.xlsx");
    }

    private void sheet(String... rows) throws IOException {
        Workbooks.write(file(), Workbooks.parts(rows));
    }

    /** The sheet is the directory's last entry, which ends in its name. */
    private void stateSheetSize(long size) throws IOException {
        byte[] bytes = Files.readAllBytes(file());
        int entry = bytes.length - 22 - "xl/a.xml".length() - 46;
        Files.write(
                file(),
                ByteBuffer.wrap(bytes)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .putInt(entry + 24, (int) size)
                        .array());
    }

    private List<String> read(String options) {
        return query("SELECT t::VARCHAR FROM read_xlsx('@'" + options + ") t");
    }

    private List<String> values(String options) {
        return query("SELECT concat_ws('|', *COLUMNS(*)) FROM read_xlsx('@'" + options + ")");
    }

    private List<String> query(String sql) {
        return DB.query(sql.replace("@", file().toString())).list(String.class);
    }

    private void execute(String sql) {
        DB.execute(sql.replace("@", file().toString()));
    }
}
