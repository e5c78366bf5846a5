package dev.basalt.format.arrow.read;

import com.google.flatbuffers.Table;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.vector.Views;
import dev.basalt.format.arrow.schema.ArrowColumns;
import dev.basalt.format.arrow.schema.SchemaDecoder;
import dev.basalt.format.storage.Storage;
import dev.basalt.format.storage.StoredFile;
import java.nio.ByteBuffer;
import java.util.function.Supplier;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.flatbuf.Schema;
import org.jspecify.annotations.Nullable;

/** Reads the metadata of a file or stream. A message is a marker, the length of its metadata, that, and a body. */
public final class Messages implements AutoCloseable {
    /** The most bytes that the metadata of one message, or a footer, may have. */
    public static final int LONGEST = 1 << 26;

    /** Streams from before version 0.15 lack it. */
    public static final int MARKER = -1;

    /** "ARROW1", with which a file starts, padded to 8 bytes, and ends. */
    public static final long MAGIC = 0x3157_4F52_5241L;

    public static final int MAGIC_BYTES = 6;

    private final StoredFile file;
    private final Storage.Input input;
    private final Reservation memory;
    private byte[] bytes = {};

    /** A message's metadata, which holds until the next read, and the position of its body. */
    record Read(Message message, long body) {
        long end() {
            return body + message.bodyLength();
        }

        <T extends Table> T header(byte kind, T into) {
            if (message.headerType() != kind || message.header(into) == null) {
                throw ErrorCode.CORRUPT_FILE.error("a message in it is not of the kind that belongs there");
            }
            return into;
        }
    }

    Messages(StoredFile file, Reservation memory) {
        this.file = file;
        this.memory = memory;
        this.input = Storage.read(file);
    }

    /** The columns of a schema that has been serialized as a message. */
    public static ArrowColumns columns(byte[] message) {
        return columns(
                new Read(Message.getRootAsMessage(ByteBuffer.wrap(message).position(Long.BYTES)), 0));
    }

    static ArrowColumns columns(Read read) {
        return SchemaDecoder.decode(read.header(MessageHeader.Schema, new Schema()), read.message.version());
    }

    /** Runs work on metadata, whose classes check nothing but the bounds of the array, and names the file in its errors. */
    <T> T guarded(Supplier<T> work) {
        try {
            return work.get();
        } catch (BasaltException e) {
            throw RangeReader.located(e, "\"" + file.name() + "\"");
        } catch (IndexOutOfBoundsException | IllegalArgumentException | NegativeArraySizeException e) {
            throw ErrorCode.CORRUPT_FILE.error("\"" + file.name() + "\": its metadata is damaged", e);
        }
    }

    /** A little-endian number of up to 8 bytes. */
    long number(long position, int width) {
        return Views.load(read(position, width).array(), 0, width);
    }

    /** The message at a position, or null for the mark of a stream's end. */
    @Nullable
    Read message(long position) {
        long start = afterLength(position);
        int length = (int) number(start - Integer.BYTES, Integer.BYTES);
        if (length == 0) {
            return null;
        }
        Message message = Message.getRootAsMessage(read(start, length));
        checkVersion(message.version());
        if (message.bodyLength() < 0 || message.bodyLength() > file.size() - start - length) {
            throw truncated();
        }
        return new Read(message, start + length);
    }

    long afterLength(long position) {
        return position + ((int) number(position, Integer.BYTES) == MARKER ? Long.BYTES : Integer.BYTES);
    }

    Read required(long position) {
        Read read = message(position);
        if (read == null) {
            throw truncated();
        }
        return read;
    }

    /** The record batch at a position. */
    BatchBlock records(long position) {
        Read read = required(position);
        return block(read.header(MessageHeader.RecordBatch, new RecordBatch()), read);
    }

    /** The values of the dictionary batch at a position. */
    BatchBlock dictionary(long position) {
        Read read = required(position);
        return block(
                read.header(MessageHeader.DictionaryBatch, new DictionaryBatch())
                        .data(),
                read);
    }

    BatchBlock block(@Nullable RecordBatch batch, Read read) {
        if (batch == null) {
            throw BatchBlock.damaged();
        }
        return BatchBlock.of(batch, input, read.body, read.message.bodyLength());
    }

    Footer footer() {
        long tail = file.size() - MAGIC_BYTES - Integer.BYTES;
        if (tail < Long.BYTES || number(tail + Integer.BYTES, MAGIC_BYTES) != MAGIC) {
            throw ErrorCode.CORRUPT_FILE.error("it does not end in \"ARROW1\", so it is truncated");
        }
        int length = (int) number(tail, Integer.BYTES);
        return Footer.getRootAsFooter(read(tail - length, length));
    }

    private static void checkVersion(short version) {
        if (version != MetadataVersion.V4 && version != MetadataVersion.V5) {
            throw ErrorCode.UNSUPPORTED.error("version " + (version + 1) + " of Arrow's metadata cannot be read");
        }
    }

    private ByteBuffer read(long position, int length) {
        if (position < 0 || length < 0 || length > file.size() - position) {
            throw truncated();
        }
        if (length > LONGEST) {
            throw ErrorCode.LIMIT_EXCEEDED.error("it has metadata of more than " + (LONGEST >> 20) + " MiB");
        }
        if (bytes.length < length) {
            memory.free(bytes);
            bytes = memory.bytes(length);
        }
        input.read(position, bytes, 0, length);
        return ByteBuffer.wrap(bytes, 0, length);
    }

    private static BasaltException truncated() {
        return ErrorCode.CORRUPT_FILE.error("a message reaches past its end, so it is truncated or not Arrow data");
    }

    @Override
    public void close() {
        input.close();
    }
}
