package dev.basalt.format.json;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.value.JsonTape;
import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.format.storage.StoredFile;
import dev.basalt.format.text.Splits;
import dev.basalt.format.text.TextBuffer;
import dev.basalt.format.text.TextFile;
import java.io.Serializable;
import java.util.stream.IntStream;

/**
 * How one file holds its records.
 *
 * @param inArray whether they are the elements of an array, after whose bracket the one split starts
 */
record Document(TextFile file, boolean inArray, int recordBytes, Splits splits) implements Serializable {

    /** Looks at the first record. A file is split if that takes one line, which the readers then check of the others. */
    static Document of(StoredFile stored, JsonOptions options, int headBytes, ScanOptions scan) {

        try (TextBuffer head = options.inspection.open(stored, headBytes, scan.memory())) {
            head.consume(head.afterByteOrderMark());
            do {
                head.consume(JsonTape.skipSpace(head.bytes(), head.position()));
            } while (head.position() == head.limit() && head.refill());
            byte[] bytes = head.bytes();
            int start = head.position();
            JsonTape tape = Records.newTape(scan.memory());
            tape.reset(bytes);
            int end = tape.parse(start);
            boolean alone = end < 0 || JsonTape.skipSpace(bytes, end) == head.limit();
            if (options.framing == JsonOptions.Framing.ARRAY
                    || (options.framing == JsonOptions.Framing.AUTO && bytes[start] == '[' && alone)) {
                if (bytes[start] != '[' && start < head.limit()) {
                    throw head.error(
                            ErrorCode.INVALID_INPUT,
                            start,
                            ": format = 'array' is given, but the file starts with " + head.show(start, head.limit()),
                            false);
                }
                int first = JsonTape.skipSpace(bytes, Math.min(start + 1, head.limit()));
                int bytesOfFirst = tape.parse(first) - first;
                return new Document(
                        head.file(),
                        start < head.limit(),
                        bytesOfFirst > 0 ? bytesOfFirst + 1 : headBytes,
                        Splits.whole(head.offset(Math.min(start + 1, head.limit()))));
            }
            boolean oneLine = end > 0 && IntStream.range(start, end).noneMatch(at -> bytes[at] == '\n');
            long offset = head.offset(start);
            return new Document(
                    head.file(),
                    false,
                    end < 0 ? headBytes : end - start + 1,
                    (oneLine && options.framing == JsonOptions.Framing.AUTO)
                                    || options.framing == JsonOptions.Framing.LINES
                            ? Splits.of(head.file(), offset, 0, options.splitBytes)
                            : Splits.whole(offset));
        }
    }

    Document unsplit() {
        return new Document(file, inArray, recordBytes, Splits.whole(splits.start()));
    }
}
