package dev.basalt.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.source.TypeDetectionRetry;
import dev.basalt.engine.vector.LittleEndian;
import io.airlift.compress.MalformedInputException;
import java.io.IOException;
import java.io.InputStream;

/**
 * The part of a text that is in memory. A reader consumes it from {@link #position} up to {@link #limit}, and has it
 * refilled when a record is cut off. The text always ends in a line break, which is added if the file lacks it.
 */
public final class TextBuffer implements AutoCloseable {
    /** Readable bytes after the limit, for code that loads whole words or vectors. The first is zero. */
    private static final int PADDING = 128;

    private static final int SMALLEST = 16;
    private static final int BYTE_ORDER_MARK = 0xBF_BBEF;
    private static final int SHOWN_BYTES = 60;

    private final TextFile file;
    private final Reservation memory;
    private final InputStream input;
    private byte[] bytes;
    private int capacity;
    private long base;
    private int position;
    private int limit;
    private boolean ended;

    /** The window is empty until {@link #refill}. It grows past {@code wanted} bytes only for a longer record. */
    public TextBuffer(TextFile file, long offset, int wanted, Reservation memory) {
        this.file = file;
        this.memory = memory;
        this.base = offset;
        long rest = file.isSeekable() ? file.stored().size() - offset + 1 : wanted;
        this.capacity = (int) Math.max(SMALLEST, Math.min(wanted, rest));
        this.bytes = memory.bytes((long) capacity + PADDING);
        bytes[0] = 0;
        try {
            this.input = file.open(offset);
        } catch (IOException | MalformedInputException e) {
            throw file.unreadable(e);
        }
    }

    public TextFile file() {
        return file;
    }

    public byte[] bytes() {
        return bytes;
    }

    public int capacity() {
        return capacity;
    }

    public int position() {
        return position;
    }

    public int limit() {
        return limit;
    }

    /** Whether the limit is the end of the text. */
    public boolean hasEnded() {
        return ended;
    }

    public void consume(int upTo) {
        position = upTo;
    }

    /** The offset in the text of an index in the window. */
    public long offset(int index) {
        return base + index;
    }

    /** The index of an offset in the text, or the limit if it lies beyond. */
    public int index(long offset) {
        return Math.clamp(offset - base, 0, limit);
    }

    /** Where the first line starts, in a window at the start of its text. */
    public int afterByteOrderMark() {
        return limit >= 3 && (LittleEndian.getInt(bytes, 0) & 0xFF_FFFF) == BYTE_ORDER_MARK ? 3 : 0;
    }

    /** Moves what is not consumed to the front and reads on, in a larger array if need be. False if the text has ended. */
    public boolean refill() {
        if (ended) {
            return false;
        }
        TaskContext.checkpoint();
        byte[] old = bytes;
        int kept = limit - position;
        if (kept > capacity / 2) {
            bytes = memory.bytes(2L * capacity + PADDING);
            capacity *= 2;
        }
        System.arraycopy(old, position, bytes, 0, kept);
        if (old != bytes) {
            memory.free(old);
        }
        base += position;
        position = 0;
        try {
            limit = kept + input.readNBytes(bytes, kept, capacity - kept);
        } catch (IOException
                | MalformedInputException
                | IllegalStateException
                | IllegalArgumentException
                | IndexOutOfBoundsException e) {
            throw file.unreadable(e);
        }
        ended = limit < capacity;
        if (ended && limit > 0 && bytes[limit - 1] != '\n') {
            bytes[limit++] = '\n';
        }
        bytes[limit] = 0;
        return true;
    }

    /**
     * An error that names the file and the line of an index.
     *
     * @param detail what follows the line's number, starting with a comma or colon
     * @param provisional whether examining the whole file may avoid it
     */
    public BasaltException error(ErrorCode code, int index, String detail, boolean provisional) {
        String message = "\"" + file.stored().name() + "\", line " + lineAt(index) + detail;
        return provisional
                ? code.error(message, new TypeDetectionRetry(file.stored().location()))
                : code.error(message);
    }

    /** Some bytes for a message: few, and on one line. */
    public String show(int from, int to) {
        String text = new String(bytes, from, Math.min(to - from, SHOWN_BYTES), UTF_8).replaceAll("\\p{Cc}", " ");
        return "'" + text + (to - from > SHOWN_BYTES ? "...'" : "'");
    }

    /** The number of the line that an index lies in. It counts from the start, since a split does not know how many lines come before it. */
    public long lineAt(int index) {
        if (offset(index) == 0) {
            return 1;
        }
        long offset = offset(index);
        try (Reservation scratch = memory.sibling();
                TextBuffer text = new TextBuffer(file, 0, (int) Math.min(offset + 1, 1 << 16), scratch)) {
            return 1 + text.skipTo(offset);
        }
    }

    /** Consumes the text up to an offset, and at least has the byte there. Returns how many line breaks it passed. */
    public long skipTo(long offset) {
        long lines = 0;
        while (offset(limit) <= offset && !ended) {
            // A last CR stays, since its LF may follow.
            int upTo = Math.max(limit - 1, position);
            lines += breaks(position, upTo);
            consume(upTo);
            refill();
        }
        int upTo = Math.max(index(offset), position);
        lines += breaks(position, upTo);
        consume(upTo);
        return lines;
    }

    private long breaks(int from, int to) {
        long count = 0;
        for (int at = from; at < to; at++) {
            count += bytes[at] == '\n' || (bytes[at] == '\r' && bytes[at + 1] != '\n') ? 1 : 0;
        }
        return count;
    }

    @Override
    public void close() {
        memory.free(bytes);
        try {
            input.close();
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }
}
