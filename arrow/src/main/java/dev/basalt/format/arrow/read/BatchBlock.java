package dev.basalt.format.arrow.read;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.format.arrow.schema.Array;
import dev.basalt.format.arrow.schema.ArrowLayout;
import dev.basalt.format.storage.Storage;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.flatbuf.BodyCompression;
import org.apache.arrow.flatbuf.BodyCompressionMethod;
import org.apache.arrow.flatbuf.CompressionType;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.parquet.format.CompressionCodec;
import org.jspecify.annotations.Nullable;

/**
 * A record batch, or the values of a dictionary: what its metadata says, and where its bytes are.
 *
 * @param nodes the length and the null count of each array
 * @param buffers the position and the length of each buffer, which lie within the input
 * @param dataBuffers for each array of views, and then for the end, how many buffers of data the views before it have
 * @param codec where it is not UNCOMPRESSED, each buffer starts with its full length, or -1 if it is stored as it is
 */
public record BatchBlock(
        Storage.Input input, int rows, long[] nodes, long[] buffers, int[] dataBuffers, CompressionCodec codec) {
    /** Keeps the positions of elements, in bytes, well within a long. */
    private static final long LONGEST_ARRAY = 1L << 40;

    static BatchBlock of(RecordBatch batch, Storage.Input input, long body, long bodyLength) {
        int most = batch.getByteBuffer().limit() / Long.BYTES;
        if (batch.length() > Integer.MAX_VALUE) {
            throw ErrorCode.LIMIT_EXCEEDED.error("a record batch in it has more than " + Integer.MAX_VALUE + " rows");
        }
        int rows = (int) within(batch.length(), Integer.MAX_VALUE);
        long[] nodes = new long[2 * (int) within(batch.nodesLength(), most)];
        for (int node = 0; node < batch.nodesLength(); node++) {
            nodes[2 * node] = within(batch.nodes(node).length(), LONGEST_ARRAY);
            nodes[2 * node + 1] = batch.nodes(node).nullCount();
        }
        long[] buffers = new long[2 * (int) within(batch.buffersLength(), most)];
        for (int buffer = 0; buffer < batch.buffersLength(); buffer++) {
            long offset = within(batch.buffers(buffer).offset(), bodyLength);
            buffers[2 * buffer] = body + offset;
            buffers[2 * buffer + 1] = within(batch.buffers(buffer).length(), bodyLength - offset);
        }
        int[] dataBuffers = new int[(int) within(batch.variadicBufferCountsLength(), most) + 1];
        for (int views = 1; views < dataBuffers.length; views++) {
            dataBuffers[views] = dataBuffers[views - 1]
                    + (int) within(batch.variadicBufferCounts(views - 1), most - dataBuffers[views - 1]);
        }
        if (nodes.length == 0 || nodes[0] != rows) {
            throw damaged();
        }
        return new BatchBlock(input, rows, nodes, buffers, dataBuffers, codec(batch.compression()));
    }

    private static CompressionCodec codec(@Nullable BodyCompression compression) {
        if (compression == null) {
            return CompressionCodec.UNCOMPRESSED;
        }
        boolean known = compression.method() == BodyCompressionMethod.BUFFER
                && (compression.codec() == CompressionType.LZ4_FRAME || compression.codec() == CompressionType.ZSTD);
        if (!known) {
            throw ErrorCode.UNSUPPORTED.error("its compression is unknown");
        }
        return compression.codec() == CompressionType.ZSTD ? CompressionCodec.ZSTD : CompressionCodec.LZ4;
    }

    long length(Array array) {
        return nodes[2 * (int) within(array.position().node(), nodes.length / 2 - 1)];
    }

    boolean hasNulls(Array array) {
        return length(array) > 0 && nodes[2 * array.position().node() + 1] != 0;
    }

    /** The number of an array's first buffer. */
    int firstBuffer(Array array) {
        return array.position().buffer()
                + dataBuffers[(int) within(array.position().views(), dataBuffers.length - 1)];
    }

    /** How many buffers of data an array of views has. */
    int dataBuffersOf(Array array) {
        int next = (int) within(array.position().views() + 1L, dataBuffers.length - 1);
        return dataBuffers[next] - dataBuffers[next - 1];
    }

    /** Where an array and those below it are stored. */
    Stream<Storage.Range> ranges(Array array) {
        int first = firstBuffer(array);
        int count = array.form().buffers + (array.form() == ArrowLayout.VIEWS ? dataBuffersOf(array) : 0);
        Stream<Storage.Range> own = IntStream.range(first, Math.min(first + count, buffers.length / 2))
                .mapToObj(
                        buffer -> new Storage.Range(buffers[2 * buffer], buffers[2 * buffer] + buffers[2 * buffer + 1]))
                .filter(range -> range.end() > range.start());
        return array.form() == ArrowLayout.DICTIONARY
                ? own
                : Stream.concat(own, array.children().stream().flatMap(this::ranges));
    }

    /** Passes on a number from 0 to {@code most}. */
    static long within(long number, long most) {
        if (number < 0 || number > most) {
            throw damaged();
        }
        return number;
    }

    static BasaltException damaged() {
        return ErrorCode.CORRUPT_FILE.error("a size or an offset in it is out of range");
    }
}
