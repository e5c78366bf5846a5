package dev.basalt.format.parquet.write;

import dev.basalt.format.parquet.footer.Thrift;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.OffsetIndex;
import org.jspecify.annotations.Nullable;
import shaded.parquet.org.apache.thrift.TBase;

/** What the end of a file must say of a row group. It waits for that, and crosses between processes, in Thrift's encoding. */
record WrittenGroup(long rows, List<WrittenChunk> chunks) {
    byte[] encode() {
        List<byte[]> parts = new ArrayList<>();
        for (WrittenChunk chunk : chunks) {
            parts.add(Thrift.encode(chunk.metadata()));
            parts.add(Thrift.encode(chunk.offsets()));
            parts.add(chunk.bounds() == null ? new byte[0] : Thrift.encode(chunk.bounds()));
        }
        ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES
                        + parts.stream()
                                .mapToInt(part -> Integer.BYTES + part.length)
                                .sum())
                .putLong(rows);
        parts.forEach(part -> bytes.putInt(part.length).put(part));
        return bytes.array();
    }

    static WrittenGroup decode(byte[] encoded) {
        ByteBuffer bytes = ByteBuffer.wrap(encoded);
        long rows = bytes.getLong();
        List<WrittenChunk> chunks = new ArrayList<>();
        while (bytes.hasRemaining()) {
            chunks.add(new WrittenChunk(
                    Objects.requireNonNull(next(bytes, new ColumnMetaData())),
                    Objects.requireNonNull(next(bytes, new OffsetIndex())),
                    next(bytes, new ColumnIndex())));
        }
        return new WrittenGroup(rows, chunks);
    }

    private static <T extends TBase<?, ?>> @Nullable T next(ByteBuffer bytes, T structure) {
        byte[] part = new byte[bytes.getInt()];
        bytes.get(part);
        return Thrift.decode(part, part.length, structure) < 0 ? null : structure;
    }
}
