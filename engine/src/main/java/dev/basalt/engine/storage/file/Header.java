package dev.basalt.engine.storage.file;

import dev.basalt.engine.storage.encoding.ByteReader;
import dev.basalt.engine.storage.encoding.ByteWriter;
import dev.basalt.engine.vector.LittleEndian;
import org.jspecify.annotations.Nullable;

/**
 * What the file says of its last checkpoint. It is there twice, and the copies are written one after the other.
 *
 * @param sequence counts the headers that have been written, so that the newer copy is known
 * @param catalog absent in a database that has never had a checkpoint
 * @param log where the commits after the checkpoint start
 * @param hasLog false if there are none, so that the file is whole by itself
 * @param length the file is at least so long
 */
public record Header(
        long sequence, long checkpoint, @Nullable BlockAddress catalog, LogPosition log, boolean hasLog, long length) {
    static final int BYTES = 256;

    /** A place in one of the logs, which are numbered from 0. An offset of 0 stands for the first commit. */
    public record LogPosition(long generation, long offset) {}

    /** Null if the bytes are torn or damaged. */
    static @Nullable Header read(byte[] bytes, int offset) {
        int end = offset + BYTES - Integer.BYTES;
        if (BlockAddress.checksum(bytes, offset, end - offset) != LittleEndian.getInt(bytes, end)) {
            return null;
        }
        ByteReader in = new ByteReader(bytes, offset, end);
        return new Header(
                in.getLong(),
                in.getLong(),
                in.getOptional(() -> BlockAddress.read(in)),
                new LogPosition(in.getLong(), in.getLong()),
                in.getFlag(),
                in.getLong());
    }

    public Header withLog(LogPosition position, boolean exists) {
        return new Header(sequence, checkpoint, catalog, position, exists, length);
    }

    Header withLength(long bytes) {
        return new Header(sequence, checkpoint, catalog, log, hasLog, bytes);
    }

    Header next() {
        return new Header(sequence + 1, checkpoint, catalog, log, hasLog, length);
    }

    byte[] toBytes() {
        ByteWriter out = new ByteWriter();
        out.putLong(sequence);
        out.putLong(checkpoint);
        out.putOptional(catalog, address -> address.write(out));
        out.putLong(log.generation);
        out.putLong(log.offset);
        out.putFlag(hasLog);
        out.putLong(length);
        out.skip(BYTES - Integer.BYTES - out.size());
        out.putInt(BlockAddress.checksum(out.array(), 0, out.size()));
        return out.toArray();
    }
}
