package dev.basalt.format.files.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * What a task tells the writer for which it works.
 *
 * @param names the folders of a piece's partition or, for {@link Kind#DONE}, the receipt for the files that the task wrote
 */
@SuppressWarnings("ArrayRecordComponent")
record TaskMessage(Kind kind, List<String> names, byte[] bytes, long rows) {
    /** A piece crosses in parts of this size at most. */
    private static final int PART_BYTES = 1 << 20;

    enum Kind {
        PART_OF_PIECE,
        /** Its bytes are the piece's note. */
        END_OF_PIECE,
        DONE
    }

    /** A destination that sends its pieces as messages. */
    static Destination relay(List<String> folders, Consumer<byte[]> messages) {
        return new Destination() {
            @Override
            public void write(byte[] bytes, int length) {
                for (int from = 0; from < length; from += PART_BYTES) {
                    byte[] part = Arrays.copyOfRange(bytes, from, from + Math.min(PART_BYTES, length - from));
                    messages.accept(new TaskMessage(Kind.PART_OF_PIECE, folders, part, 0).encode());
                }
            }

            @Override
            public void endPiece(byte[] note) {
                messages.accept(new TaskMessage(Kind.END_OF_PIECE, folders, note, 0).encode());
            }
        };
    }

    byte[] encode() {
        List<byte[]> texts = Stream.concat(Stream.of(kind.name()), names.stream())
                .map(name -> name.getBytes(UTF_8))
                .toList();
        int textBytes =
                texts.stream().mapToInt(text -> Integer.BYTES + text.length).sum();
        ByteBuffer buffer = ByteBuffer.allocate(Long.BYTES + Integer.BYTES + textBytes + bytes.length)
                .putLong(rows)
                .putInt(texts.size());
        texts.forEach(text -> buffer.putInt(text.length).put(text));
        return buffer.put(bytes).array();
    }

    static TaskMessage decode(byte[] encoded) {
        ByteBuffer buffer = ByteBuffer.wrap(encoded);

        long rows = buffer.getLong();
        List<String> names = new ArrayList<>();
        for (int count = buffer.getInt(); count > 0; count--) {
            byte[] text = new byte[buffer.getInt()];
            buffer.get(text);
            names.add(new String(text, UTF_8));
        }
        Kind kind = Kind.valueOf(names.removeFirst());
        return new TaskMessage(kind, names, Arrays.copyOfRange(encoded, buffer.position(), encoded.length), rows);
    }
}
