package dev.basalt.format.files.write;

import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.source.FileAccess;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Value;
import dev.basalt.format.bytes.Bytes;
import java.util.List;
import java.util.Map;

/**
 * Turns rows into the bytes of a file. The file is a start, pieces such as row groups, and an end. Pieces are encoded
 * independently, on many threads or machines at once and before their file and their position in it are known.
 */
public interface Encoder {
    /** A piece that has been written at an offset, with the note that {@link #encode} gave. */
    @SuppressWarnings("ArrayRecordComponent")
    record Placed(byte[] note, long offset) {}

    /** Tells where the rows go, before anything else is asked. It is for a format that adds to the file which is there. */
    default void aimAt(String path, FileAccess access, boolean isFolder) {}

    /** The extension of files that Basalt names, without the dot. */
    String extension();

    /** The rows of a full piece. */
    long pieceRows();

    /** A piece ends early once its rows take this much memory. */
    long pieceBytes();

    /** Whether small pieces make a file worse, as row groups do. */
    default boolean wantsFullPieces() {
        return true;
    }

    /** The options with which COPY FROM reads back what has been written, here and in DuckDB. */
    default Map<String, Value> readOptions() {
        return Map.of();
    }

    void start(Bytes into, Reservation memory);

    /** Encodes flat batches that are not empty, and returns what the end of the file must know of them. */
    byte[] encode(List<Batch> rows, Bytes into, Reservation memory);

    /** Writes what stands between two pieces. */
    default void separate(Bytes into, Reservation memory) {}

    /** {@code offset} is where the end starts. */
    void end(List<Placed> pieces, long offset, Bytes into, Reservation memory);
}
