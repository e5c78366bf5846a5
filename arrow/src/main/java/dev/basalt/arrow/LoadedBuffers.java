package dev.basalt.arrow;

import dev.basalt.format.arrow.read.BatchBlock;
import dev.basalt.format.storage.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.BaseVariableWidthViewVector;
import org.apache.arrow.vector.ExtensionTypeVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.parquet.format.CompressionCodec;

/** Shows Arrow's vectors as a record batch, so that only the parts which a query wants are copied from them. */
final class LoadedBuffers implements Storage.Input {
    /** A position is a buffer's number, and then so many bits of an offset in it. */
    private static final int OFFSET_BITS = 40;

    private final List<ArrowBuf> buffers = new ArrayList<>();
    private final LongStream.Builder nodes = LongStream.builder();
    private final LongStream.Builder extents = LongStream.builder();
    private final IntStream.Builder dataBuffers = IntStream.builder().add(0);
    private int dataBufferCount;

    private LoadedBuffers() {}

    static BatchBlock of(List<FieldVector> vectors, int rows) {
        LoadedBuffers loaded = new LoadedBuffers();
        vectors.forEach(loaded::add);
        return new BatchBlock(
                loaded,
                rows,
                loaded.nodes.build().toArray(),
                loaded.extents.build().toArray(),
                loaded.dataBuffers.build().toArray(),
                CompressionCodec.UNCOMPRESSED);
    }

    private void add(FieldVector given) {
        FieldVector vector =
                given instanceof ExtensionTypeVector<?> extension ? extension.getUnderlyingVector() : given;
        nodes.add(vector.getValueCount()).add(vector.getNullCount());
        for (ArrowBuf buffer : vector.getFieldBuffers()) {
            extents.add((long) buffers.size() << OFFSET_BITS).add(buffer.capacity());
            buffers.add(buffer);
        }
        if (vector instanceof BaseVariableWidthViewVector views) {
            dataBufferCount += views.getDataBuffers().size();
            dataBuffers.add(dataBufferCount);
        }
        vector.getChildrenFromFields().forEach(this::add);
    }

    @Override
    public void read(long position, byte[] into, int offset, int length) {
        buffers.get((int) (position >>> OFFSET_BITS))
                .getBytes(position & ((1L << OFFSET_BITS) - 1), into, offset, length);
    }

    @Override
    public void close() {}
}
