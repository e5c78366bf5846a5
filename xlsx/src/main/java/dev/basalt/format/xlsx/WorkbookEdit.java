package dev.basalt.format.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.format.bytes.Bytes;
import dev.basalt.format.storage.StoredFile;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** All of a workbook but the sheet that is being written: the parts that change for that sheet, and those that are copied from the old file. */
final class WorkbookEdit {
    static final String MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";

    private static final String RELATED = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    private static final String PACKAGE = "http://schemas.openxmlformats.org/package/2006/";
    private static final String MEDIA = "application/vnd.openxmlformats-officedocument.spreadsheetml.";
    private static final String TYPES = "[Content_Types].xml";
    private static final String NEW_WORKBOOK = "xl/workbook.xml";
    private static final String NEW_STYLES = """
<styleSheet xmlns="%s"><fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts>\
<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>\
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>\
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>\
<cellXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/></cellXfs>\
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>""".formatted(MAIN);
    private static final int FIRST_CUSTOM_FORMAT = 164;

    /** A part is changed as a tree in memory, which takes about so many times its text. */
    private static final int TREE_FACTOR = 10;

    private static final int LONGEST_PART = 16 << 20;

    private final WriteOptions options;
    private final @Nullable StoredFile old;
    private final Map<String, byte[]> changed = new LinkedHashMap<>();

    /** The old parts that are not copied, in lower case. */
    private final Set<String> dropped = new HashSet<>();

    private String sheetPart = "";
    private Epoch epoch = Epoch.OF_1900;
    private int firstStyle;

    /** Without an old file, the workbook is a new one. */
    WorkbookEdit(@Nullable StoredFile old, WriteOptions options) {
        this.old = old;
        this.options = options;
        if (old == null) {
            put(
                    "_rels/.rels",
                    parse("<Relationships xmlns=\"" + PACKAGE + "relationships\"><Relationship Id=\"rId1\" Type=\""
                            + RELATED + "/officeDocument\" Target=\"" + NEW_WORKBOOK + "\"/></Relationships>"));
            Element types = parse("<Types xmlns=\"" + PACKAGE + "content-types\"/>");
            append(
                    types,
                    "Default",
                    "Extension",
                    "rels",
                    "ContentType",
                    "application/vnd.openxmlformats-package.relationships+xml");
            append(types, "Default", "Extension", "xml", "ContentType", "application/xml");
            declare(types, NEW_WORKBOOK, "sheet.main");
            edit(
                    new Index(
                            NEW_WORKBOOK,
                            parse("<workbook xmlns=\"" + MAIN + "\" xmlns:r=\"" + RELATED + "\"><sheets/></workbook>"),
                            parse("<Relationships xmlns=\"" + PACKAGE + "relationships\"/>"),
                            types,
                            unused -> false),
                    null,
                    null);
            return;
        }
        try (Reservation memory = TaskContext.budget().open("reading " + old.name());
                Archive archive = new Archive(old, options.maxUnpackedBytes(), memory)) {
            Workbook workbook = new Workbook(archive, memory);
            epoch = workbook.epoch();
            Index index = new Index(
                    workbook.part(),
                    load(archive, workbook.part(), memory),
                    load(archive, Workbook.relationshipsOf(workbook.part()), memory),
                    load(archive, TYPES, memory),
                    archive::has);
            if (!MAIN.equals(index.workbook.getNamespaceURI())) {
                throw ErrorCode.UNSUPPORTED.error(
                        "\"" + old.name()
                                + "\" is a Strict Open XML workbook, whose sheets cannot be changed; save it as an Excel Workbook");
            }
            if (options.mode() == WriteOptions.Mode.REPLACE) {
                sheetPart = workbook.sheet(options.sheet()).part();
                drop(sheetPart);
                drop(Workbook.relationshipsOf(sheetPart));
                // Excel rebuilds its list of formula cells, but takes one that names a missing formula for damage.
                workbook.related("calcChain").ifPresent(chain -> {
                    drop(chain);
                    remove(index.relationships, "Type", RELATED + "/calcChain");
                    remove(index.types, "PartName", "/" + chain);
                });
                children(index.workbook, "calcPr")
                        .forEach(calculation -> calculation.setAttribute("fullCalcOnLoad", "1"));
            }
            String styles = workbook.related("styles").orElse(null);
            edit(index, styles, styles == null ? null : load(archive, styles, memory));
        }
    }

    /** The parts that list the others. */
    private record Index(
            String part, Element workbook, Element relationships, Element types, Predicate<String> taken) {}

    String sheetPart() {
        return sheetPart;
    }

    Epoch epoch() {
        return epoch;
    }

    /** The number of the first {@link CellStyle}. */
    int firstStyle() {
        return firstStyle;
    }

    void writeOtherParts(ZipWriter zip, Bytes into, Reservation memory) {
        changed.forEach((name, bytes) -> zip.add(name, bytes, memory));
        if (old == null) {
            return;
        }
        try (Archive archive = new Archive(old, options.maxUnpackedBytes(), memory)) {
            for (ZipArchiveEntry entry : archive.entries()) {
                if (!dropped.contains(entry.getName().toLowerCase(Locale.ROOT))) {
                    zip.start(
                            entry.getName(),
                            entry.getMethod(),
                            new ZipWriter.Segment((int) entry.getCrc(), entry.getSize()),
                            entry.getCompressedSize());
                    archive.copy(entry, into);
                }
            }
        }
    }

    private void edit(Index index, @Nullable String stylesPart, @Nullable Element oldStyles) {
        if (sheetPart.isEmpty()) {
            addSheet(index);
        }
        Element styles = oldStyles == null ? parse(NEW_STYLES) : oldStyles;
        addStyles(styles);
        String part = stylesPart;
        if (part == null) {
            part = freeName(index, number -> number == 1 ? "styles.xml" : "styles" + number + ".xml");
            remove(index.relationships, "Type", RELATED + "/styles");
            relate(index, part, "styles");
        }
        put(part, styles);
        put(index.part, index.workbook);
        put(Workbook.relationshipsOf(index.part), index.relationships);
        put(TYPES, index.types);
    }

    private void addSheet(Index index) {
        Element sheets = list(index.workbook, "sheets");
        List<Element> others = children(sheets, "sheet");
        if (others.stream()
                .anyMatch(sheet -> XmlPart.unescape(sheet.getAttribute("name")).equalsIgnoreCase(options.sheet()))) {
            throw ErrorCode.NAME.error(
                    "\"%s\" has a sheet \"%s\" already; MODE 'replace' writes it anew".formatted(old, options.sheet()));
        }
        sheetPart = freeName(index, number -> "worksheets/sheet" + number + ".xml");
        String name = options.sheet().replaceAll("_(?=x\\p{XDigit}{4}_)", "_x005F_");
        append(sheets, "sheet", "name", name, "sheetId", String.valueOf(nextId(others, "sheetId", 1)))
                .setAttributeNS(RELATED, "r:id", relate(index, sheetPart, "worksheet"));
    }

    private void addStyles(Element styles) {
        if (children(styles, "numFmts").isEmpty()) {
            styles.insertBefore(append(styles, "numFmts"), styles.getFirstChild());
        }
        Element formats = list(styles, "numFmts");
        Element cells = list(styles, "cellXfs");
        if (children(cells, "xf").isEmpty()) {
            append(cells, "xf", "numFmtId", "0");
        }
        firstStyle = children(cells, "xf").size();
        for (CellStyle style : CellStyle.values()) {
            // Excel has room for only about 200 formats, so one that is there is used again.
            List<Element> known = children(formats, "numFmt");
            String id = style == CellStyle.QUOTED
                    ? "0"
                    : known.stream()
                            .filter(format -> format.getAttribute("formatCode").equals(style.format))
                            .findFirst()
                            .orElseGet(() -> append(
                                    formats,
                                    "numFmt",
                                    "numFmtId",
                                    String.valueOf(nextId(known, "numFmtId", FIRST_CUSTOM_FORMAT)),
                                    "formatCode",
                                    style.format))
                            .getAttribute("numFmtId");
            append(
                    cells,
                    "xf",
                    "numFmtId",
                    id,
                    "fontId",
                    "0",
                    "fillId",
                    "0",
                    "borderId",
                    "0",
                    style == CellStyle.QUOTED ? "quotePrefix" : "applyNumberFormat",
                    "1");
        }
        formats.setAttribute("count", String.valueOf(children(formats, "numFmt").size()));
        cells.setAttribute("count", String.valueOf(children(cells, "xf").size()));
    }

    private static String folder(Index index) {
        return index.part.substring(0, index.part.lastIndexOf('/') + 1);
    }

    private static String freeName(Index index, Function<Integer, String> name) {
        return Stream.iterate(1, number -> number + 1)
                .map(number -> folder(index) + name.apply(number))
                .filter(index.taken.negate())
                .findFirst()
                .orElseThrow();
    }

    /** Lists a new part, and returns the id by which the workbook names it. */
    private static String relate(Index index, String part, String kind) {
        Set<String> ids = children(index.relationships, "Relationship").stream()
                .map(other -> other.getAttribute("Id"))
                .collect(Collectors.toSet());
        String id = Stream.iterate(1, number -> number + 1)
                .map(number -> "rId" + number)
                .filter(free -> !ids.contains(free))
                .findFirst()
                .orElseThrow();
        append(
                index.relationships,
                "Relationship",
                "Id",
                id,
                "Type",
                RELATED + "/" + kind,
                "Target",
                part.substring(folder(index).length()));
        declare(index.types, part, kind);
        return id;
    }

    private static void declare(Element types, String part, String kind) {
        remove(types, "PartName", "/" + part);
        append(types, "Override", "PartName", "/" + part, "ContentType", MEDIA + kind + "+xml");
    }

    private static long nextId(List<Element> elements, String attribute, int least) {
        return elements.stream()
                .map(element -> element.getAttribute(attribute))
                .filter(id -> id.matches("\\d{1,10}"))
                .mapToLong(id -> Long.parseLong(id) + 1)
                .reduce(least, Math::max);
    }

    private Element list(Element parent, String name) {
        return children(parent, name).stream()
                .findFirst()
                .orElseThrow(() -> ErrorCode.CORRUPT_FILE.error("\"" + old + "\" lacks its " + name));
    }

    private static List<Element> children(Element parent, String name) {
        List<Element> found = new ArrayList<>();
        for (Node node = parent.getFirstChild(); node != null; node = node.getNextSibling()) {
            if (node instanceof Element child && name.equals(child.getLocalName())) {
                found.add(child);
            }
        }
        return found;
    }

    /** @param attributes names and values in turn */
    private static Element append(Element parent, String name, String... attributes) {
        Element child = parent.getOwnerDocument()
                .createElementNS(
                        parent.getNamespaceURI(), parent.getPrefix() == null ? name : parent.getPrefix() + ":" + name);
        for (int at = 0; at < attributes.length; at += 2) {
            child.setAttribute(attributes[at], attributes[at + 1]);
        }
        parent.appendChild(child);
        return child;
    }

    private static void remove(Element parent, String attribute, String value) {
        for (Node node = parent.getFirstChild(), next; node != null; node = next) {
            next = node.getNextSibling();
            if (node instanceof Element child && child.getAttribute(attribute).equalsIgnoreCase(value)) {
                parent.removeChild(child);
            }
        }
    }

    private void drop(String part) {
        dropped.add(part.toLowerCase(Locale.ROOT));
    }

    private void put(String part, Element root) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Document document = root.getOwnerDocument();
        document.setXmlStandalone(true);
        try {
            TransformerFactory.newDefaultInstance()
                    .newTransformer()
                    .transform(new DOMSource(document), new StreamResult(bytes));
        } catch (TransformerException e) {
            throw new IllegalStateException(e);
        }
        changed.put(part, bytes.toByteArray());
        drop(part);
    }

    private static Element load(Archive archive, String part, Reservation memory) {
        try (InputStream stored = archive.open(part)) {
            byte[] bytes = stored.readNBytes(LONGEST_PART + 1);
            if (bytes.length > LONGEST_PART) {
                throw ErrorCode.LIMIT_EXCEEDED.error("\"%s\": %s has more than %d bytes, and cannot be changed"
                        .formatted(archive.file().name(), part, LONGEST_PART));
            }
            memory.grow((long) TREE_FACTOR * bytes.length);
            return parse(bytes);
        } catch (IOException | SAXException e) {
            throw archive.damaged(part, e);
        }
    }

    private static Element parse(String own) {
        try {
            return parse(own.getBytes(UTF_8));
        } catch (IOException | SAXException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Element parse(byte[] bytes) throws IOException, SAXException {
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            DocumentBuilder builder = factory.newDocumentBuilder();
            // The standard handler would also print the error.
            builder.setErrorHandler(new DefaultHandler());
            return builder.parse(new ByteArrayInputStream(bytes)).getDocumentElement();
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException(e);
        }
    }
}
