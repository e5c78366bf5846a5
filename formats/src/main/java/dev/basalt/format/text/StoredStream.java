package dev.basalt.format.text;

import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.format.storage.Storage;
import dev.basalt.format.storage.StoredFile;
import java.io.InputStream;

/** A stored file's bytes from an offset on. */
final class StoredStream extends InputStream {
    private final Storage.Input input;
    private final long size;
    private long position;

    StoredStream(StoredFile file, long offset) {
        this.input = Storage.read(file);
        this.size = file.size();
        this.position = offset;
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] into, int offset, int length) {
        int count = Math.min(length, available());
        if (count > 0) {
            input.read(position, into, offset, count);
            position += count;
        }
        return count == 0 && length > 0 ? -1 : count;
    }

    @Override
    public int available() {
        return Math.clamp(size - position, 0, Integer.MAX_VALUE);
    }

    /** The file's last four bytes. */
    int lastInt() {
        byte[] last = new byte[Integer.BYTES];
        input.read(size - last.length, last, 0, last.length);
        return LittleEndian.getInt(last, 0);
    }

    @Override
    public void close() {
        input.close();
    }
}
