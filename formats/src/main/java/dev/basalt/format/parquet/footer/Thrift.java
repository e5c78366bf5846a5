package dev.basalt.format.parquet.footer;

import dev.basalt.engine.error.ErrorCode;
import java.util.Arrays;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TConfiguration;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.transport.TTransport;
import shaded.parquet.org.apache.thrift.transport.TTransportException;

/**
 * Parquet's Thrift structures to and from bytes. The library's own streams start a logger, which prints to the user's
 * terminal; and here no list or string may claim to be longer than the bytes that are left.
 */
public final class Thrift {
    private Thrift() {}

    public static byte[] encode(TBase<?, ?> structure) {
        Memory memory = new Memory(new byte[Byte.MAX_VALUE], 0);
        try {
            structure.write(new TCompactProtocol(memory));
        } catch (TException e) {
            throw ErrorCode.INTERNAL.error("Parquet metadata is incomplete", e);
        }
        return Arrays.copyOf(memory.bytes, memory.position);
    }

    /** Fills the structure from the start of some bytes. Returns how many it takes, or -1 if they are not one. */
    public static int decode(byte[] bytes, int length, TBase<?, ?> structure) {
        Memory memory = new Memory(bytes, length);
        try {
            structure.read(new TCompactProtocol(memory, length, length));
            return memory.position;
        } catch (TException | RuntimeException | StackOverflowError malformed) {
            return -1;
        }
    }

    private static final class Memory extends TTransport {
        private final int readable;
        private byte[] bytes;
        private int position;

        Memory(byte[] bytes, int readable) {
            this.bytes = bytes;
            this.readable = readable;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws TTransportException {
            checkReadBytesAvailable(length);
            System.arraycopy(bytes, position, into, offset, length);
            position += length;
            return length;
        }

        @Override
        public void write(byte[] from, int offset, int length) {
            if (length > bytes.length - position) {
                bytes = Arrays.copyOf(bytes, Math.max(position + length, 2 * bytes.length));
            }
            System.arraycopy(from, offset, bytes, position, length);
            position += length;
        }

        @Override
        public byte[] getBuffer() {
            return bytes;
        }

        @Override
        public int getBufferPosition() {
            return position;
        }

        @Override
        public int getBytesRemainingInBuffer() {
            return readable - position;
        }

        @Override
        public void consumeBuffer(int length) {
            position += length;
        }

        @Override
        public void checkReadBytesAvailable(long length) throws TTransportException {
            if (length < 0 || length > readable - position) {
                throw new TTransportException(TTransportException.END_OF_FILE);
            }
        }

        @Override
        public TConfiguration getConfiguration() {
            return TConfiguration.DEFAULT;
        }

        @Override
        public boolean isOpen() {
            return true;
        }

        @Override
        public void open() {}

        @Override
        public void close() {}

        @Override
        public void updateKnownMessageSize(long size) {}

        @Override
        public void resetMessageSizeAndConsumedBytes(long size) {}
    }
}
