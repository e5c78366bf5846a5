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
 * @param logSalt a random number that only this file's logs have, and not even those of a copy. It is 0 if there is no log
 * @param length the file is at least so long
 */
public record Header(
        long sequence,
        Features features,
        long checkpoint,
        @Nullable BlockAddress catalog,
        LogPosition log,
        long logSalt,
        long length) {
    static final int BYTES = 256;

    /** A bit for each extension of the format that a program must know in order to read the file, or to write it. None exists yet. */
    public record Features(long toRead, long toWrite) {
        static final Features NONE = new Features(0, 0);
    }

    /** A place in one of the logs, which are numbered from 0. An offset of 0 stands for the first commit. */
    public record LogPosition(long generation, long offset) {
        public boolean isBefore(LogPosition other) {
            return generation != other.generation ? generation < other.generation : offset < other.offset;
        }

        public LogPosition nextGeneration() {
            return new LogPosition(generation + 1, 0);
        }
    }

    static Header first(long length) {
        return new Header(0, Features.NONE, 0, null, new LogPosition(0, 0), 0, length);
    }

    /** Null if the bytes are torn or damaged. */
    static @Nullable Header read(byte[] bytes) {
        int end = BYTES - Integer.BYTES;
        if (BlockAddress.checksum(bytes, 0, end) != LittleEndian.getInt(bytes, end)) {
            return null;
        }
        ByteReader in = new ByteReader(bytes, 0, end);
        return new Header(
                in.getLong(),
                new Features(in.getLong(), in.getLong()),
                in.getLong(),
                catalog(in),
                new LogPosition(in.getLong(), in.getLong()),
                in.getLong(),
                in.getLong());
    }

    /** False if there is no commit after the checkpoint, so that the file is whole by itself. */
    public boolean hasLog() {
        return logSalt != 0;
    }

    public Header withLog(LogPosition position, long salt) {
        return new Header(sequence, features, checkpoint, catalog, position, salt, length);
    }

    Header withCheckpoint(BlockAddress address, LogPosition position) {
        return new Header(sequence, features, checkpoint + 1, address, position, logSalt, length);
    }

    Header withLength(long bytes) {
        return new Header(sequence, features, checkpoint, catalog, log, logSalt, bytes);
    }

    Header next() {
        return new Header(sequence + 1, features, checkpoint, catalog, log, logSalt, length);
    }

    byte[] toBytes() {
        BlockAddress address = catalog == null ? new BlockAddress(0, 0, 0) : catalog;
        ByteWriter out = new ByteWriter();
        out.putLong(sequence);
        out.putLong(features.toRead);
        out.putLong(features.toWrite);
        out.putLong(checkpoint);
        out.putLong(address.offset());
        out.putInt(address.length());
        out.putInt(address.checksum());
        out.putLong(log.generation);
        out.putLong(log.offset);
        out.putLong(logSalt);
        out.putLong(length);
        out.skip(BYTES - Integer.BYTES - out.size());
        out.putInt(BlockAddress.checksum(out.array(), 0, out.size()));
        return out.toArray();
    }

    private static @Nullable BlockAddress catalog(ByteReader in) {
        BlockAddress address = new BlockAddress(in.getLong(), in.getInt(), in.getInt());
        return address.offset() == 0 ? null : address;
    }
}
