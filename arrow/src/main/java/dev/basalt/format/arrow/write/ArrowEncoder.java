package dev.basalt.format.arrow.write;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.format.arrow.read.Messages;
import dev.basalt.format.arrow.schema.SchemaEncoder;
import dev.basalt.format.bytes.Bytes;
import dev.basalt.format.files.write.Encoder;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.arrow.flatbuf.Block;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;

/** Encodes a stream, or a file, which is a stream between a magic number and a footer. A piece is a record batch,
 * and its note the lengths of its metadata and body. */
public final class ArrowEncoder implements Encoder {
    private static final long BATCH_BYTES = 1 << 26;

    private final List<Field> fields;
    private final boolean stream;
    private final long batchRows;
    private final boolean compressed;
    private final byte[] schema;

    public ArrowEncoder(List<Field> fields, boolean stream, long batchRows, boolean compressed) {
        this.fields = fields;
        this.stream = stream;
        this.batchRows = batchRows;
        this.compressed = compressed;
        FlatBufferBuilder builder = new FlatBufferBuilder();
        this.schema = message(builder, MessageHeader.Schema, SchemaEncoder.encode(fields, builder), 0);
    }

    @Override
    public String extension() {
        return stream ? "arrows" : "arrow";
    }

    @Override
    public long pieceRows() {
        return batchRows;
    }

    @Override
    public long pieceBytes() {
        return BATCH_BYTES;
    }

    @Override
    public void start(Bytes into, Reservation memory) {
        if (!stream) {
            into.add(Messages.MAGIC, Long.BYTES);
        }
        addMetadata(schema, into);
    }

    @Override
    public byte[] encode(List<Batch> rows, Bytes into, Reservation memory) {
        try (Reservation whole = memory.sibling()) {
            BatchBody body = new BatchBody(compressed, whole);
            for (int field = 0; field < fields.size(); field++) {
                TaskContext.checkpoint();
                try (Reservation scratch = memory.sibling()) {
                    ArrayBuilder column = new ArrayBuilder(
                            fields.get(field).name(), fields.get(field).type(), scratch);
                    int index = field;
                    Scratch.runBriefly(() -> rows.forEach(batch -> column.append(batch.column(index), batch.size())));
                    column.finish(body);
                }
            }
            FlatBufferBuilder builder = new FlatBufferBuilder();
            int header = body.describe(rows.stream().mapToLong(Batch::size).sum(), builder);
            int metadata = addMetadata(message(builder, MessageHeader.RecordBatch, header, body.bytes.size()), into);
            into.add(body.bytes.array(), 0, body.bytes.size());
            return ByteBuffer.allocate(2 * Integer.BYTES)
                    .putInt(metadata)
                    .putInt(body.bytes.size())
                    .array();
        }
    }

    @Override
    public void end(List<Placed> pieces, long offset, Bytes into, Reservation memory) {
        addMetadata(new byte[0], into);
        if (stream) {
            return;
        }
        FlatBufferBuilder builder = new FlatBufferBuilder();
        int columns = SchemaEncoder.encode(fields, builder);
        Footer.startDictionariesVector(builder, 0);
        int dictionaries = builder.endVector();
        Footer.startRecordBatchesVector(builder, pieces.size());
        for (Placed piece : pieces.reversed()) {
            ByteBuffer sizes = ByteBuffer.wrap(piece.note());
            Block.createBlock(builder, piece.offset(), sizes.getInt(), sizes.getInt());
        }
        builder.finish(Footer.createFooter(builder, MetadataVersion.V5, columns, dictionaries, builder.endVector(), 0));
        byte[] footer = checked(builder);
        into.add(footer);
        into.add(footer.length, Integer.BYTES);
        into.add(Messages.MAGIC, Messages.MAGIC_BYTES);
    }

    private static byte[] message(FlatBufferBuilder builder, byte kind, int header, long bodyLength) {
        builder.finish(Message.createMessage(builder, MetadataVersion.V5, kind, header, bodyLength, 0));
        return checked(builder);
    }

    private static byte[] checked(FlatBufferBuilder builder) {
        if (builder.offset() > Messages.LONGEST) {
            throw ErrorCode.LIMIT_EXCEEDED.error(
                    "the Arrow metadata would be larger than " + (Messages.LONGEST >> 20) + " MiB");
        }
        return builder.sizedByteArray();
    }

    /** Returns how many bytes it adds. Empty metadata ends a stream. */
    private static int addMetadata(byte[] metadata, Bytes into) {
        int start = into.size();
        into.add(Messages.MARKER, Integer.BYTES);
        into.add(Math.ceilDiv(metadata.length, Long.BYTES) * (long) Long.BYTES, Integer.BYTES);
        into.add(metadata);
        BatchBody.pad(into);
        return into.size() - start;
    }
}
