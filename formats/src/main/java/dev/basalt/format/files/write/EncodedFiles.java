package dev.basalt.format.files.write;

import dev.basalt.engine.memory.Reservation;
import dev.basalt.format.bytes.Bytes;
import dev.basalt.format.storage.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Puts pieces between a file's start and end, and goes on in another file whenever one is as large as was asked for. */
final class EncodedFiles implements Destination {
    private static final int NOTE_BYTES = 64;

    private final Encoder encoder;
    private final Partitioning partitioning;
    private final IntFunction<Storage.Output> outputs;
    private final Reservation memory;
    private final List<Encoder.Placed> placed = new ArrayList<>();
    private int files;

    /** The file that is being written, if there is one. */
    private Storage.@Nullable Output output;

    /** Where the piece that is being written starts, or -1 between pieces. */
    private long pieceStart = -1;

    /** {@code outputs} starts the file with a number. One in a folder is started only when it gets bytes, which leaves less to remove. */
    EncodedFiles(Encoder encoder, Partitioning partitioning, IntFunction<Storage.Output> outputs, Reservation memory) {
        this.encoder = encoder;
        this.partitioning = partitioning;
        this.outputs = outputs;
        this.memory = memory;
        this.output = partitioning.isFolder() ? null : outputs.apply(files++);
    }

    @Override
    public void write(byte[] bytes, int length) {
        if (output == null) {
            output = outputs.apply(files++);
        }
        if (pieceStart < 0) {
            writeFrame(output, placed.isEmpty() ? encoder::start : encoder::separate);
            pieceStart = output.position();
        }
        output.write(bytes, 0, length);
    }

    @Override
    public void endPiece(byte[] note) {
        Storage.Output open = Objects.requireNonNull(output);
        memory.grow(NOTE_BYTES + note.length);
        placed.add(new Encoder.Placed(note, pieceStart));
        pieceStart = -1;
        if (open.position() >= partitioning.fileBytes() || placed.size() >= partitioning.filePieces()) {
            commit();
        } else if (!partitioning.keys().isEmpty()) {
            open.rest();
        }
    }

    @Override
    public void commit() {
        if (files == 0) {
            output = outputs.apply(files++);
        }
        Storage.Output open = output;
        if (open != null) {
            if (placed.isEmpty()) {
                writeFrame(open, encoder::start);
            }
            writeFrame(open, (into, scratch) -> encoder.end(placed, open.position(), into, scratch));
            open.commit();
            memory.shrink(placed.stream()
                    .mapToLong(piece -> NOTE_BYTES + piece.note().length)
                    .sum());
            placed.clear();
            close();
        }
    }

    @Override
    public void close() {
        try (Storage.Output unused = output) {
            output = null;
        }
    }

    private void writeFrame(Storage.Output to, BiConsumer<Bytes, Reservation> frame) {
        try (Reservation scratch = memory.sibling()) {
            Bytes encoded = new Bytes(scratch);
            frame.accept(encoded, scratch);
            to.write(encoded.array(), 0, encoded.size());
        }
    }
}
