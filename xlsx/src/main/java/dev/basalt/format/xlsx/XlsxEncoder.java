package dev.basalt.format.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.evaluate.Projection;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.FileAccess;
import dev.basalt.engine.plan.source.Urls;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Value;
import dev.basalt.format.bytes.Bytes;
import dev.basalt.format.files.write.Encoder;
import dev.basalt.format.storage.Storage;
import dev.basalt.format.storage.StoredFile;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Encodes a workbook whose first part is the sheet. A piece is a segment of that part, and the other parts follow at the end. */
final class XlsxEncoder implements Encoder {
    private static final long PIECE_BYTES = 1 << 20;
    private static final byte[] SHEET_END = "</sheetData></worksheet>".getBytes(UTF_8);

    /** In characters. Excel shows a date that does not fit its column as ####. */
    private static final int LEAST_WIDTH = 12;

    private static final int TIMESTAMP_WIDTH = 20;
    private static final int MOST_WIDTH = 50;

    private final List<Field> fields;
    private final WriteOptions options;
    private final AtomicLong encodedRows = new AtomicLong();
    private @Nullable WorkbookEdit edit;
    private boolean oneFile;

    XlsxEncoder(List<Field> fields, WriteOptions options) {
        if (fields.size() > CellRange.MAX_COLUMNS) {
            throw ErrorCode.LIMIT_EXCEEDED.error("a sheet holds at most " + CellRange.MAX_COLUMNS + " columns");
        }
        this.fields = fields;
        this.options = options;
    }

    @Override
    public void aimAt(String path, FileAccess access, boolean isFolder) {
        oneFile = !isFolder;
        StoredFile old = null;
        if (options.mode() != WriteOptions.Mode.CREATE) {
            if (isFolder) {
                throw ErrorCode.INVALID_INPUT.error("MODE changes one workbook, and cannot be used to write a folder");
            }
            old = Storage.of(path, access).find(path).orElse(null);
            if (old == null && options.mode() == WriteOptions.Mode.REPLACE) {
                throw ErrorCode.IO.error(
                        "MODE 'replace' needs a workbook, and there is no \"" + Urls.shown(path) + "\"");
            }
        }
        edit = new WorkbookEdit(old, options);
    }

    @Override
    public String extension() {
        return "xlsx";
    }

    @Override
    public long pieceRows() {
        return Integer.MAX_VALUE;
    }

    @Override
    public long pieceBytes() {
        return PIECE_BYTES;
    }

    @Override
    public boolean wantsFullPieces() {
        return false;
    }

    @Override
    public Map<String, Value> readOptions() {
        return Map.of("header", Value.of(options.header()));
    }

    @Override
    public void start(Bytes into, Reservation memory) {
        new ZipWriter(into, 0).startFirst(workbook().sheetPart());
        Bytes head = head(memory);
        ZipWriter.deflate(head.array(), head.size(), false, into);
    }

    @Override
    public byte[] encode(List<Batch> rows, Bytes into, Reservation memory) {
        long count = rows.stream().mapToLong(Batch::size).sum();
        checkRows(oneFile ? encodedRows.addAndGet(count) : count);
        List<Column> layout = IntStream.range(0, fields.size())
                .mapToObj(index -> new Column(
                        index, fields.get(index).name(), fields.get(index).type()))
                .toList();
        Projection inputs = new Projection(
                layout.stream()
                        .map(column -> Expressions.cast(column, RowXml.inputType(column.type()), options.zone()))
                        .toList(),
                layout,
                new EvaluationContext(Kernels.scalar()));
        try (Reservation scratch = memory.sibling()) {
            Bytes plain = new Bytes(scratch);
            RowXml xml = new RowXml(fields, workbook(), options.zone(), plain);
            for (Batch batch : rows) {
                inputs.start(batch);
                for (Batch piece = inputs.next(); piece != null; piece = inputs.next()) {
                    TaskContext.checkpoint();
                    xml.rows(piece);
                }
            }
            ZipWriter.Segment segment = ZipWriter.deflate(plain.array(), plain.size(), false, into);
            return ByteBuffer.allocate(3 * Long.BYTES)
                    .putInt(segment.crc())
                    .putInt(conventions())
                    .putLong(segment.length())
                    .putLong(count)
                    .array();
        }
    }

    @Override
    public void end(List<Placed> pieces, long offset, Bytes into, Reservation memory) {
        ZipWriter zip = new ZipWriter(into, offset);
        Bytes head = head(memory);
        ZipWriter.Segment sheet = ZipWriter.Segment.of(head.array(), head.size());
        long rows = 0;
        for (Placed piece : pieces) {
            ByteBuffer note = ByteBuffer.wrap(piece.note());
            int crc = note.getInt();
            if (note.getInt() != conventions()) {
                throw ErrorCode.IO.error(
                        "MODE needs a workbook that every executor can read, and that does not change meanwhile");
            }
            sheet = sheet.then(new ZipWriter.Segment(crc, note.getLong()));
            rows += note.getLong();
        }
        checkRows(rows);
        zip.endFirst(workbook().sheetPart(), sheet.then(ZipWriter.deflate(SHEET_END, SHEET_END.length, true, into)));
        workbook().writeOtherParts(zip, into, memory);
        zip.finish();
    }

    private WorkbookEdit workbook() {
        return requireNonNull(edit);
    }

    /** What a piece takes from the workbook. Another process, which may see another file, must agree on it. */
    private int conventions() {
        return 2 * workbook().firstStyle() + workbook().epoch().ordinal();
    }

    private Bytes head(Reservation memory) {
        StringBuilder start =
                new StringBuilder("<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n<worksheet xmlns=\""
                        + WorkbookEdit.MAIN + "\"><cols>");
        for (int column = 1; column <= fields.size(); column++) {
            Field field = fields.get(column - 1);
            int width = Math.clamp(
                    field.name().length() + 2L, field.type().isTimestamp() ? TIMESTAMP_WIDTH : LEAST_WIDTH, MOST_WIDTH);
            start.append(
                    "<col min=\"" + column + "\" max=\"" + column + "\" width=\"" + width + "\" customWidth=\"1\"/>");
        }
        Bytes head = new Bytes(memory);
        head.add(start.append("</cols><sheetData>").toString().getBytes(UTF_8));
        if (options.header()) {
            new RowXml(fields, workbook(), options.zone(), head).header();
        }
        return head;
    }

    private void checkRows(long rows) {
        if (rows + (options.header() ? 1 : 0) > options.rowLimit()) {
            throw ErrorCode.LIMIT_EXCEEDED.error("the sheet would have more than " + options.rowLimit()
                    + " rows; SHEET_ROW_LIMIT raises this limit, but Excel opens no more than 1048576");
        }
    }
}
