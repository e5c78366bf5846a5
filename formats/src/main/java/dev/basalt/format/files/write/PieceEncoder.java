package dev.basalt.format.files.write;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.execute.spill.Extent;
import dev.basalt.engine.execute.spill.SpillBuffer;
import dev.basalt.engine.kernel.BatchCutter;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.source.FileContext;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.format.bytes.Bytes;
import dev.basalt.format.files.Job;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Cuts the rows of one statement's files into pieces, has the workers encode them, and writes them in order on the
 * calling thread.
 */
final class PieceEncoder implements AutoCloseable {
    /**
     * The memory limit divided by this bounds one piece's rows. The next constant does the same for all pieces that are being
     * encoded.
     */
    private static final int PIECES_PER_LIMIT = 16;

    private static final int QUEUES_PER_LIMIT = 8;

    private static final int EXTENT_BYTES = 40;

    private final Encoder encoder;
    private final FileContext fileContext;
    private final TaskContext encoding;
    private final Reservation memory;
    private final long pieceBytes;

    private final Deque<Piece> queue = new ArrayDeque<>();
    private long queuedBytes;
    private @Nullable SpillBuffer spillBuffer;
    private volatile boolean closed;

    PieceEncoder(String path, Encoder encoder, FileContext fileContext) {
        this.encoder = encoder;
        this.fileContext = fileContext;
        this.encoding = fileContext.jobs().stoppingAlso(this::failIfClosed);

        this.memory = fileContext.memory().open("writing " + path);
        this.pieceBytes = Math.min(encoder.pieceBytes(), fileContext.memory().limit() / PIECES_PER_LIMIT);
    }

    Reservation memory() {
        return memory;
    }

    /** One destination, with the rows that wait for its next piece. */
    final class File {
        private final Destination destination;

        private List<Batch> waiting = new ArrayList<>();
        /** The waiting rows that are on disk. They come before those in memory. */
        private final List<Extent> spilled = new ArrayList<>();

        private long spilledBytes;
        private long repeatedBytes;
        private long rows;
        private long bytes;

        private File(Destination destination) {
            this.destination = destination;
        }

        long waitingBytes() {
            return bytes;
        }

        void add(Batch batch) {
            for (int from = 0; from < batch.size(); ) {
                int count = (int) Math.min(batch.size() - from, encoder.pieceRows() - rows);
                count = BatchCutter.rowsWithin(batch, from, count, pieceBytes);
                Batch part = count == batch.size() ? batch : batch.copy(from, count);
                // A string that is held once may be written many times.
                repeatedBytes += Math.max(BatchCutter.bytes(part, 0, count) - part.retainedBytes(), 0);
                memory.grow(part.retainedBytes());
                waiting.add(part);
                bytes += part.retainedBytes();
                rows += count;
                from += count;
                if (rows == encoder.pieceRows() || spilledBytes + bytes >= pieceBytes || repeatedBytes >= pieceBytes) {
                    flush();
                }
            }
        }

        /** Frees the memory of the rows that wait. They go to disk where a small piece would harm the file. */
        void release() {
            if (!encoder.wantsFullPieces() || fileContext.tempDirectory().isEmpty()) {
                flush();
                return;
            }
            for (Batch batch : waiting) {
                spilled.add(spillBufferFor(batch).put(batch));
            }
            memory.shrink(bytes);
            memory.grow((long) EXTENT_BYTES * waiting.size());
            spilledBytes += bytes;
            bytes = 0;
            waiting.clear();
        }

        private void readBack() {
            List<Batch> earlier = new ArrayList<>();
            for (Extent extent : spilled) {
                TaskContext.checkpoint();
                Batch batch = Objects.requireNonNull(spillBuffer).get(extent);
                memory.grow(batch.retainedBytes());
                bytes += batch.retainedBytes();
                earlier.add(batch);
            }
            waiting.addAll(0, earlier);
            memory.shrink((long) EXTENT_BYTES * spilled.size());
            spilled.clear();
            spilledBytes = 0;
        }

        /** Makes a piece of the rows that wait, however few. */
        void flush() {
            if (rows > 0) {
                readBack();
                Piece piece = new Piece(this);
                waiting = new ArrayList<>();
                rows = 0;
                bytes = 0;
                repeatedBytes = 0;
                enqueue(piece);
            }
        }
    }

    private final class Piece {
        final File file;
        final long rowBytes;
        final long weight;
        final Reservation scratch = memory.sibling();
        final Bytes encoded = new Bytes(scratch);
        final Job<byte[]> job;

        Piece(File file) {
            this.file = file;
            this.rowBytes = file.bytes;
            this.weight = file.bytes + file.repeatedBytes;
            List<Batch> rows = file.waiting;

            this.job = Job.start(fileContext, () -> encode(rows));
        }

        private byte[] encode(List<Batch> rows) {
            try (Reservation vectors = memory.sibling()) {
                Scratch account = Scratch.ofTask(fileContext.memory(), vectors, fileContext.threads());
                return encoding.over(() -> account.over(() -> encoder.encode(rows, encoded, scratch)));
            }
        }
    }

    File open(Destination destination) {
        return new File(destination);
    }

    /** Writes all pieces that have been made. */
    void drain() {
        while (!queue.isEmpty()) {
            writeOldest();
        }
        TaskContext.checkpoint();
    }

    private SpillBuffer spillBufferFor(Batch batch) {
        if (spillBuffer == null) {
            List<Layout> layouts = IntStream.range(0, batch.width())
                    .mapToObj(column -> batch.column(column).layout())
                    .toList();
            spillBuffer = new SpillBuffer(Path.of(fileContext.tempDirectory()), layouts, memory);
            memory.onClose(spillBuffer::close);
        }
        return spillBuffer;
    }

    private void enqueue(Piece piece) {
        queue.add(piece);
        queuedBytes += piece.weight;
        long mostBytes = fileContext.memory().limit() / QUEUES_PER_LIMIT;
        while (!queue.isEmpty()
                && (queue.getFirst().job.isDone() || queue.size() > fileContext.threads() || queuedBytes > mostBytes)) {
            writeOldest();
        }
    }

    private void writeOldest() {
        Piece piece = queue.getFirst();
        byte[] note = piece.job.join();
        piece.file.destination.write(piece.encoded.array(), piece.encoded.size());
        piece.file.destination.endPiece(note);
        queue.removeFirst().scratch.close();
        queuedBytes -= piece.weight;
        memory.shrink(piece.rowBytes);
    }

    private void failIfClosed() {
        if (closed) {
            throw ErrorCode.CANCELLED.error("the file is no longer wanted");
        }
    }

    @Override
    public void close() {
        closed = true;
        for (Piece piece : queue) {
            piece.job.abandon();
            piece.scratch.close();
        }
        queue.clear();
        memory.close();
    }
}
