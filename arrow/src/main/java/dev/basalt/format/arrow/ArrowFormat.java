package dev.basalt.format.arrow;

import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.ReadRequest;
import dev.basalt.format.arrow.read.Contents;
import dev.basalt.format.arrow.write.ArrowEncoder;
import dev.basalt.format.files.FileSetFormat;
import dev.basalt.format.files.FormatOptions;
import dev.basalt.format.files.read.FileOpener;
import dev.basalt.format.files.read.Listing;
import dev.basalt.format.files.read.Subfields;
import dev.basalt.format.files.write.Encoder;
import dev.basalt.format.values.TimeUnits;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** Arrow's IPC formats, as {@code docs/arrow.md} describes them. */
public final class ArrowFormat extends FileSetFormat {
    private static final long DEFAULT_BATCH_ROWS = 1 << 16;
    private static final String STREAM_EXTENSION = ".arrows";

    public ArrowFormat() {
        super("Arrow");
    }

    @Override
    public List<String> functionNames() {
        return List.of("read_arrow");
    }

    @Override
    public boolean recognizes(String path) {
        String name = path.toLowerCase(Locale.ROOT);
        return name.endsWith(".arrow")
                || name.endsWith(STREAM_EXTENSION)
                || name.endsWith(".feather")
                || name.endsWith(".ipc");
    }

    @Override
    protected Function<Listing, FileOpener> reader(ReadRequest request, FormatOptions options) {
        boolean truncate = options.isSet(TimeUnits.TRUNCATE_OPTION);
        return listing -> FileOpener.selfDescribing(
                listing,
                request.fileContext(),
                file -> new ArrowSource(Contents.read(file, request.fileContext()), truncate, Subfields.NONE));
    }

    @Override
    protected Encoder encoder(String path, List<Field> fields, FormatOptions options) {
        boolean stream =
                options.flag("stream").orElse(path.toLowerCase(Locale.ROOT).endsWith(STREAM_EXTENSION));
        long rows = options.number(1, Integer.MAX_VALUE, "row_group_size").orElse(DEFAULT_BATCH_ROWS);
        boolean compressed = switch (options.word("compression").orElse("uncompressed")) {
            case "uncompressed" -> false;
            case "zstd" -> true;
            default -> throw options.invalid("compression", "zstd or uncompressed");
        };
        return new ArrowEncoder(fields, stream, rows, compressed);
    }
}
