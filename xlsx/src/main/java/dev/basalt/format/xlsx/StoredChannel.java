package dev.basalt.format.xlsx;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.format.storage.Storage;
import dev.basalt.format.storage.StoredFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;

/** A stored file as a channel for reading. It reads ahead, since an inflater asks for little at a time. */
final class StoredChannel implements SeekableByteChannel {
    private static final int WINDOW_BYTES = 1 << 18;

    private final Storage.Input input;
    private final long size;

    /** Two, since a sheet and its shared strings are read side by side. The first was used last. */
    private final Window[] windows;

    private long position;
    private boolean open = true;

    private static final class Window {
        final byte[] bytes;
        long start;
        int length;

        Window(byte[] bytes) {
            this.bytes = bytes;
        }

        boolean has(long position) {
            return position >= start && position < start + length;
        }
    }

    StoredChannel(StoredFile file, Reservation memory) {
        this.size = file.size();
        long bytes = Math.clamp(size, 1, WINDOW_BYTES);
        this.windows = new Window[] {new Window(memory.bytes(bytes)), new Window(memory.bytes(bytes))};
        this.input = Storage.read(file);
    }

    @Override
    public int read(ByteBuffer into) {
        if (position >= size) {
            return -1;
        }
        if (!windows[0].has(position)) {
            Window other = windows[1];
            windows[1] = windows[0];
            windows[0] = other;
        }
        Window window = windows[0];
        if (!window.has(position)) {
            TaskContext.checkpoint();
            // The directory is found by a search backwards from the end.
            window.start = Math.max(0, Math.min(position, size - window.bytes.length));
            window.length = (int) Math.min(window.bytes.length, size - window.start);
            input.read(window.start, window.bytes, 0, window.length);
        }
        int offset = (int) (position - window.start);
        int count = Math.min(into.remaining(), window.length - offset);
        into.put(window.bytes, offset, count);
        position += count;
        return count;
    }

    @Override
    public long position() {
        return position;
    }

    @Override
    public SeekableByteChannel position(long next) throws IOException {
        if (next < 0) {
            throw new IOException("an offset lies before the file's start");
        }
        position = next;
        return this;
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public int write(ByteBuffer unused) {
        throw new NonWritableChannelException();
    }

    @Override
    public SeekableByteChannel truncate(long unused) {
        throw new NonWritableChannelException();
    }

    @Override
    public boolean isOpen() {
        return open;
    }

    @Override
    public void close() {
        if (open) {
            open = false;
            input.close();
        }
    }
}
