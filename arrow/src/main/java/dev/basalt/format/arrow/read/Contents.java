package dev.basalt.format.arrow.read;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.source.FileContext;
import dev.basalt.format.arrow.schema.ArrowColumns;
import dev.basalt.format.arrow.schema.SchemaDecoder;
import dev.basalt.format.storage.StoredFile;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.parquet.format.CompressionCodec;

/** What a file or stream holds, and where. A split is several small record batches, or a part of a large one. */
public final class Contents implements Serializable {
    private static final long serialVersionUID = 1;

    private static final int SPLIT_ROWS = 122_880;
    private static final int SPLITS_PER_BATCH = 256;

    /** "FEA1". */
    private static final int FEATHER_1 = 0x3141_4546;

    final StoredFile file;
    final ArrowColumns columns;
    final List<List<Piece>> splits = new ArrayList<>();

    /** The dictionary batches in their order. */
    final List<Update> updates = new ArrayList<>();

    private long rows;
    private long batches;
    private long rowsInSplit = SPLIT_ROWS;

    /** Some rows of a record batch, to which the first {@code updates} dictionary batches apply. */
    record Piece(long position, long number, int from, int to, int updates) implements Serializable {}

    record Update(long id, long position, boolean adds) implements Serializable {}

    private Contents(StoredFile file, Messages messages) {
        this.file = file;
        if (messages.number(0, Integer.BYTES) == FEATHER_1) {
            throw ErrorCode.UNSUPPORTED.error("version 1 of Feather cannot be read");
        }
        columns =
                messages.number(0, Messages.MAGIC_BYTES) == Messages.MAGIC ? readFile(messages) : readStream(messages);
    }

    public static Contents read(StoredFile file, FileContext fileContext) {
        try (Reservation memory = fileContext.memory().open("the metadata of \"" + file.name() + "\"");
                Messages messages = new Messages(file, memory)) {
            return fileContext.jobs().over(() -> messages.guarded(() -> new Contents(file, messages)));
        }
    }

    public StoredFile file() {
        return file;
    }

    public ArrowColumns columns() {
        return columns;
    }

    public long rows() {
        return rows;
    }

    public int splitCount() {
        return splits.size();
    }

    /** In a file, all dictionary batches apply to all record batches. */
    private ArrowColumns readFile(Messages messages) {
        Footer footer = messages.footer();
        if (footer.schema() == null) {
            throw ErrorCode.CORRUPT_FILE.error("its footer has no schema");
        }
        ArrowColumns schema = SchemaDecoder.decode(footer.schema(), footer.version());
        LongStream.Builder positions = LongStream.builder();
        for (int index = 0; index < footer.dictionariesLength(); index++) {
            positions.add(footer.dictionaries(index).offset());
        }
        for (int index = 0; index < footer.recordBatchesLength(); index++) {
            positions.add(footer.recordBatches(index).offset());
        }
        positions.build().forEach(position -> {
            TaskContext.checkpoint();
            add(messages, position, messages.required(position));
        });
        return schema;
    }

    private ArrowColumns readStream(Messages messages) {
        Messages.Read read = messages.required(0);
        ArrowColumns schema = Messages.columns(read);
        for (long position = read.end(); position < file.size(); position = read.end()) {
            TaskContext.checkpoint();
            read = messages.message(position);
            if (read == null) {
                if (messages.afterLength(position) < file.size()) {
                    throw ErrorCode.CORRUPT_FILE.error("more data follows the end of its stream");
                }
                break;
            }
            add(messages, position, read);
        }
        return schema;
    }

    private void add(Messages messages, long position, Messages.Read read) {
        if (read.message().headerType() == MessageHeader.DictionaryBatch) {
            DictionaryBatch batch = read.header(MessageHeader.DictionaryBatch, new DictionaryBatch());
            updates.add(new Update(batch.id(), position, batch.isDelta()));
            return;
        }
        BatchBlock block = messages.block(read.header(MessageHeader.RecordBatch, new RecordBatch()), read);
        // Each part of a compressed batch would have to decompress all of it.
        int step = block.codec() == CompressionCodec.UNCOMPRESSED
                ? Math.max(SPLIT_ROWS, block.rows() / SPLITS_PER_BATCH)
                : block.rows();
        for (int from = 0, count; from < block.rows(); from += count) {
            count = Math.min(step, block.rows() - from);
            if (rowsInSplit >= SPLIT_ROWS) {
                splits.add(new ArrayList<>());
                rowsInSplit = 0;
            }
            splits.getLast().add(new Piece(position, batches, from, from + count, updates.size()));
            rowsInSplit += count;
        }
        rows += block.rows();
        batches++;
    }
}
