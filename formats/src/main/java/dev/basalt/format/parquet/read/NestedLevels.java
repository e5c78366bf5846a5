package dev.basalt.format.parquet.read;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.format.parquet.footer.Leaf;
import java.util.Arrays;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/** The repetition and definition levels of one page of a nested column. */
final class NestedLevels {
    private final ParquetReadState workspace;
    private final RleDecoder runs;
    private int[] repetitions = {};
    private int[] definitions = {};

    NestedLevels(ParquetReadState workspace) {
        this.workspace = workspace;
        this.runs = new RleDecoder(workspace);
    }

    /** Only of a column that lies in a list. */
    int[] repetitions() {
        return repetitions;
    }

    int[] definitions() {
        return definitions;
    }

    /** Takes the levels from the start of a page, and tells {@code valued} which entries have a value. */
    void decode(Leaf leaf, DecodedPageHeader header, Cursor page, Levels valued) {
        int count = header.values;
        if (leaf.repetition() > 0) {
            repetitions = workspace.ensure(repetitions, room(count));
        }
        definitions = workspace.ensure(definitions, room(count));
        read(header, page, header.repetitionEncoding, header.repetitionBytes, leaf.repetition(), repetitions);
        if (leaf.definition() == 0) {
            Arrays.fill(definitions, 0, count, 0);
        }
        if (read(header, page, header.levelEncoding, header.definitionBytes, leaf.definition(), definitions)) {
            valued.setAllValid(count);
        } else {
            valued.set(definitions, count, leaf.definition());
        }
    }

    private static int room(int count) {
        return (int) Math.min((long) count + RleDecoder.OVERRUN, Integer.MAX_VALUE);
    }

    /** Reads levels of one kind, and says whether all are the greatest. None are stored where that is 0. */
    private boolean read(
            DecodedPageHeader header,
            Cursor page,
            @Nullable Encoding encoding,
            int statedBytes,
            int greatest,
            int[] into) {
        int from = page.take(statedBytes);
        if (greatest == 0) {
            return true;
        }
        int count = header.values;
        int width = Integer.SIZE - Integer.numberOfLeadingZeros(greatest);
        if (encoding == Encoding.RLE) {
            int start = header.type == PageType.DATA_PAGE_V2 ? from : page.take(page.nextInt());
            runs.start(page.bytes(), start, page.position(), width);
            runs.read(0, count, into, 0);
        } else if (encoding == Encoding.BIT_PACKED) {
            readLegacy(page.bytes(), page.take(((long) count * width + 7) >>> 3), width, count, into);
        } else {
            throw DecodedPageHeader.malformed();
        }
        int shortfalls = 0;
        for (int entry = 0; entry < count; entry++) {
            shortfalls |= greatest - into[entry];
        }
        if (shortfalls < 0) {
            throw ErrorCode.CORRUPT_FILE.error("a level in it is beyond those that the schema allows");
        }
        return shortfalls == 0;
    }

    /** The deprecated BIT_PACKED encoding fills each byte from its highest bit. */
    private static void readLegacy(byte[] bytes, int from, int width, int count, int[] into) {
        for (int entry = 0; entry < count; entry++) {
            long bit = (long) entry * width;
            int pair = Short.reverseBytes(LittleEndian.getShort(bytes, from + (int) (bit >>> 3)));
            into[entry] = (pair >>> (Short.SIZE - width - (int) (bit & 7))) & ((1 << width) - 1);
        }
    }
}
