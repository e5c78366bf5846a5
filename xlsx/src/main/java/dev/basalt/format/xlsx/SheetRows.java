package dev.basalt.format.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.format.bytes.Bytes;
import dev.basalt.format.storage.StoredFile;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** A cursor on the rows of one sheet that have a value in a range of cells. */
final class SheetRows implements AutoCloseable {
    /** An outline level that says nothing, on a row without a number, marks a row of NULLs that Basalt has written. */
    static final String ROW_OF_NULLS = "<row outlineLevel=\"0\"/>";

    /** Sixteen times what Excel has. It bounds the empty rows that one number can stand for. */
    private static final int MAX_ROW_NUMBER = 1 << 24;

    private final Archive archive;
    private final Workbook.Sheet sheet;
    private final Epoch epoch;
    private final NumberFormats formats;
    private final SharedStrings strings;
    private final XmlPart xml;
    private final CellRange range;
    private final Bytes bytes;
    private final List<Cell> cells = new ArrayList<>();
    private int size;
    private int number;

    SheetRows(StoredFile file, ReadOptions options, Reservation memory) {
        this.archive = new Archive(file, options.maxUnpackedBytes(), memory);
        try {
            Workbook workbook = new Workbook(archive, memory);
            this.sheet = workbook.sheet(options.sheet());
            this.epoch = workbook.epoch();
            this.formats = new NumberFormats(archive, workbook, memory);
            this.strings = new SharedStrings(archive, workbook, memory);
            this.xml = new XmlPart(archive, sheet.part());
            this.range = options.cells();
            this.bytes = new Bytes(memory);
        } catch (RuntimeException e) {
            archive.close();
            throw e;
        }
    }

    /** Moves to the next row that has a value, or that was written as a row of NULLs. */
    boolean next() {
        while (number < range.lastRow()) {
            if (!xml.next()) {
                strings.verify();
                return false;
            }
            if (xml.name().equals("row")) {
                int stated = xml.number("r", -1);
                if (stated >= 0 && (stated <= number || stated > MAX_ROW_NUMBER)) {
                    throw xml.corrupt("row " + stated + " follows row " + number);
                }
                number = stated < 0 ? number + 1 : stated;
                boolean ofNulls = stated < 0 && "0".equals(xml.attribute("outlineLevel"));
                if (number < range.firstRow() || number > range.lastRow()) {
                    xml.skip();
                } else if (readCells() > 0 || ofNulls) {
                    return true;
                }
            }
        }
        return false;
    }

    int number() {
        return number;
    }

    /** How many cells have a value. */
    int size() {
        return size;
    }

    /** They are in the order of their columns. */
    Cell cell(int index) {
        return cells.get(index);
    }

    Epoch epoch() {
        return epoch;
    }

    /** Where a cell of this row is, for a message. */
    String place(Cell cell) {
        return "\"%s\", sheet \"%s\", cell %s%d"
                .formatted(archive.file().name(), sheet.name(), CellRange.letters(cell.column), number);
    }

    @Override
    public void close() {
        try (archive;
                strings) {
            xml.close();
        }
    }

    private int readCells() {
        size = 0;
        bytes.truncate(0);
        int column = -1;
        for (int row = xml.depth(); xml.nextWithin(row); ) {
            if (!xml.name().equals("c")) {
                continue;
            }
            String reference = xml.attribute("r");
            int next = reference == null ? column + 1 : CellRange.columnOf(reference);
            if (next <= column || next >= CellRange.MAX_COLUMNS) {
                throw xml.corrupt("a cell of row " + number + " is out of place");
            }
            column = next;
            if (column < range.firstColumn() || column > range.lastColumn()) {
                xml.skip();
                continue;
            }
            if (size == cells.size()) {
                cells.add(new Cell(bytes));
            }
            Cell cell = cells.get(size);
            cell.column = column;
            size += read(cell) ? 1 : 0;
        }
        return size;
    }

    /** Returns whether the cell has a value. A formula that gives the empty text has none, since that is how formulas say so. */
    private boolean read(Cell cell) {
        String type = Objects.requireNonNullElse(xml.attribute("t"), "n");
        Cell.Kind format = formats.of(xml.number("s", 0));
        boolean formula = false;
        boolean text = false;
        boolean computed = false;
        cell.start = bytes.extend(0);
        for (int depth = xml.depth(); xml.nextWithin(depth); ) {
            switch (xml.name()) {
                case "f" -> formula = true;
                case "is" -> {
                    bytes.add(xml.richText().getBytes(UTF_8));
                    text = true;
                }
                case "v" -> {
                    CharSequence value = xml.text();
                    computed = !value.isEmpty() || type.equals("str");
                    if (computed && type.equals("s")) {
                        strings.copy(xml.number(value), bytes);
                        text = true;
                    } else if (!text) {
                        bytes.add(XmlPart.unescape(value.toString()).getBytes(UTF_8));
                    }
                }
                default -> xml.skip();
            }
        }
        cell.length = bytes.size() - cell.start;
        cell.kind = Cell.Kind.TEXT;
        if (text) {
            return true;
        }
        if (!computed) {
            cell.kind = Cell.Kind.UNCOMPUTED;
            return formula;
        }
        try {
            switch (type) {
                case "n" -> cell.parseNumber(format, epoch);
                case "d" -> cell.parseIso(format);
                case "e" -> cell.kind = Cell.Kind.ERROR;
                case "b" -> {
                    cell.kind = Cell.Kind.BOOLEAN;
                    cell.number = cell.stored().equals("1") || cell.stored().equalsIgnoreCase("true") ? 1 : 0;
                }
                case "str", "inlineStr" -> {}
                default -> throw xml.corrupt("a cell of row " + number + " has the unknown type " + type);
            }
        } catch (NumberFormatException | DateTimeException | ArithmeticException e) {
            throw ErrorCode.CORRUPT_FILE.error(
                    place(cell) + ": '" + cell.stored() + "' is stored as a number or date, but is none", e);
        }
        return cell.length > 0 || !formula;
    }
}
