package dev.basalt.format.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Makes workbooks from the XML of their cells, for what no library would write. */
final class Workbooks {
    private static final String RELATED = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

    /** Style 1 is a date, 2 a timestamp, 3 a time, 4 a duration, and 5 a number whose format has a date's letters. */
    private static final String STYLES = """
<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[$-409]d\\ mmm\\ yyyy\\ h:mm\\ AM/PM"/>
<numFmt numFmtId="165" formatCode="[Red]0.0&quot; days&quot;"/></numFmts><cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>
<cellXfs><xf/><xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="21"/><xf numFmtId="46"/><xf numFmtId="165"/></cellXfs></styleSheet>""";

    private Workbooks() {}

    static String text(String text) {
        return "<c t=\"inlineStr\"><is><t>" + text + "</t></is></c>";
    }

    static String number(int style, String digits) {
        return "<c s=\"" + style + "\"><v>" + digits + "</v></c>";
    }

    static String row(String... cells) {
        return "<row>" + String.join("", cells) + "</row>";
    }

    static Map<String, String> parts(String... rows) {
        Map<String, String> parts = new LinkedHashMap<>();
        parts.put(
                "_rels/.rels",
                "<Relationships>" + relationship("officeDocument", "/xl/workbook.xml") + "</Relationships>");
        parts.put("xl/workbook.xml", workbook(false));
        parts.put(
                "xl/_rels/workbook.xml.rels",
                "<Relationships>" + relationship("worksheet", "a.xml") + relationship("styles", "../xl/styles.xml")
                        + relationship("sharedStrings", "strings.xml") + "</Relationships>");
        parts.put("xl/styles.xml", STYLES);
        parts.put("xl/strings.xml", "<sst><si><r><t>東</t></r><r><t>京_x000D_</t></r><rPh><t>トウキョウ</t></rPh></si></sst>");
        parts.put("xl/a.xml", "<worksheet><sheetData>" + String.join("", rows) + "</sheetData></worksheet>");
        return parts;
    }

    static String workbook(boolean from1904) {
        return "<workbook xmlns:r=\"%s\"><workbookPr date1904=\"%s\"/><sheets><sheet name=\"Data\" r:id=\"worksheet\"/></sheets></workbook>"
                .formatted(RELATED, from1904);
    }

    static void write(Path file, Map<String, String> parts) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            for (Map.Entry<String, String> part : parts.entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(part.getValue().getBytes(UTF_8));
            }
        }
    }

    private static String relationship(String kind, String target) {
        return "<Relationship Id=\"%s\" Type=\"%s/%s\" Target=\"%s\"/>".formatted(kind, RELATED, kind, target);
    }
}
