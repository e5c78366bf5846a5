package dev.basalt.arrow;

import dev.basalt.QueryException;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.session.Rows;
import dev.basalt.engine.vector.Batch;
import dev.basalt.format.arrow.write.ArrowEncoder;
import dev.basalt.format.bytes.Bytes;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ReadableByteChannel;
import java.util.List;
import java.util.stream.IntStream;

/** A result as the bytes of an Arrow stream, which are made a batch at a time as they are read. */
final class ResultChannel implements ReadableByteChannel {
    private final Rows rows;
    private final ArrowEncoder encoder;

    /** Like the batch that it encodes, this memory is the caller's and not the database's. */
    private final Reservation memory = new MemoryBudget(Long.MAX_VALUE).open("a result in Arrow's format");

    private final Bytes pending = new Bytes(memory);
    private int position;
    private boolean open = true;

    ResultChannel(Rows rows) {
        this.rows = rows;
        List<Field> fields = IntStream.range(0, rows.names().size())
                .mapToObj(column ->
                        new Field(rows.names().get(column), rows.types().get(column)))
                .toList();
        this.encoder = new ArrowEncoder(fields, true, Integer.MAX_VALUE, false);
        encoder.start(pending, memory);
    }

    @Override
    public int read(ByteBuffer into) throws ClosedChannelException {
        if (!open) {
            throw new ClosedChannelException();
        }
        if (position == pending.size() && !encodeNext()) {
            return -1;
        }
        int length = Math.min(into.remaining(), pending.size() - position);
        into.put(pending.array(), position, length);
        position += length;
        return length;
    }

    private boolean encodeNext() {
        try {
            Batch batch = rows.next();
            pending.truncate(0);
            position = 0;
            if (batch != null) {
                encoder.encode(List.of(batch), pending, memory);
            }
            return batch != null;
        } catch (BasaltException e) {
            close();
            throw new QueryException(e);
        }
    }

    @Override
    public boolean isOpen() {
        return open;
    }

    @Override
    public void close() {
        open = false;
        rows.close();
        memory.close();
    }
}
