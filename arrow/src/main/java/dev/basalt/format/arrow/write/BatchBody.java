package dev.basalt.format.arrow.write;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.format.bytes.Bytes;
import dev.basalt.format.parquet.codec.Compression;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.flatbuf.BodyCompression;
import org.apache.arrow.flatbuf.BodyCompressionMethod;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.CompressionType;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.RecordBatch;

/** The buffers of a record batch, side by side, and the metadata that describes them. */
final class BatchBody {
    final Bytes bytes;
    private final boolean compressed;
    private final Bytes scratch;
    private final List<Pair> nodes = new ArrayList<>();
    private final List<Pair> buffers = new ArrayList<>();

    private record Pair(long first, long second) {}

    BatchBody(boolean compressed, Reservation memory) {
        this.compressed = compressed;
        this.bytes = new Bytes(memory);
        this.scratch = new Bytes(memory);
    }

    /** Fills up with zeros to a whole number of words. */
    static void pad(Bytes bytes) {
        bytes.add(0, -bytes.size() & (Long.BYTES - 1));
    }

    void addNode(int length, int nulls) {
        nodes.add(new Pair(length, nulls));
    }

    void addBuffer(Bytes buffer) {
        int start = bytes.size();
        if (compressed && buffer.size() > 0) {
            scratch.truncate(0);
            scratch.extend(Compression.largestOutput(buffer.size()));
            int length = Compression.ZSTD.compress(buffer.array(), buffer.size(), scratch.array());
            bytes.add(buffer.size(), Long.BYTES);
            bytes.add(scratch.array(), 0, length);
        } else {
            bytes.add(buffer.array(), 0, buffer.size());
        }
        buffers.add(new Pair(start, bytes.size() - start));
        pad(bytes);
    }

    /** Adds the record batch to a flat buffer, and returns its offset. */
    int describe(long rows, FlatBufferBuilder builder) {
        RecordBatch.startNodesVector(builder, nodes.size());
        nodes.reversed().forEach(node -> FieldNode.createFieldNode(builder, node.first, node.second));
        int nodeList = builder.endVector();
        RecordBatch.startBuffersVector(builder, buffers.size());
        buffers.reversed().forEach(buffer -> Buffer.createBuffer(builder, buffer.first, buffer.second));
        int bufferList = builder.endVector();
        int compression = compressed
                ? BodyCompression.createBodyCompression(builder, CompressionType.ZSTD, BodyCompressionMethod.BUFFER)
                : 0;
        return RecordBatch.createRecordBatch(builder, rows, nodeList, bufferList, compression, 0);
    }
}
