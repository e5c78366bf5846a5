package dev.basalt.engine.storage.file;

import dev.basalt.engine.storage.encoding.ByteReader;
import dev.basalt.engine.storage.encoding.ByteWriter;
import java.util.zip.CRC32C;

/** Where a block is in a file, and the checksum of its bytes. Whatever refers to a block holds this, so a stale block is found out like a damaged one. */
public record BlockAddress(long offset, int length, int checksum) {
    public static BlockAddress read(ByteReader in) {
        return new BlockAddress(in.getNumber(), in.getNumber(Integer.MAX_VALUE - Long.SIZE), in.getInt());
    }

    public static int checksum(byte[] bytes, int offset, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, offset, length);
        return (int) crc.getValue();
    }

    public static BlockAddress of(long offset, byte[] bytes) {
        return new BlockAddress(offset, bytes.length, checksum(bytes, 0, bytes.length));
    }

    public boolean holds(byte[] bytes) {
        return checksum(bytes, 0, length) == checksum;
    }

    public void write(ByteWriter out) {
        out.putNumber(offset);
        out.putNumber(length);
        out.putInt(checksum);
    }
}
