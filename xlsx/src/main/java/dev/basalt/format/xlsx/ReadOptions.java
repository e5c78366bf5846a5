package dev.basalt.format.xlsx;

import dev.basalt.engine.plan.source.Field;
import dev.basalt.format.files.FormatOptions;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The options for reading. Null leaves the choice to the reader.
 *
 * @param target the columns that COPY FROM fills, or none
 */
record ReadOptions(
        @Nullable String sheet,
        @Nullable CellRange range,
        @Nullable Boolean header,
        EmptyRows emptyRows,
        boolean allVarchar,
        boolean emptyAsVarchar,
        boolean ignoreErrors,
        long sampleRows,
        long maxUnpackedBytes,
        List<Field> target)
        implements Serializable {
    private static final long SAMPLE_ROWS = 20_480;

    enum EmptyRows {
        SKIP,
        STOP,
        KEEP
    }

    static ReadOptions of(FormatOptions options, List<Field> target) {
        CellRange range = options.text("range")
                .map(text -> CellRange.parse(text)
                        .orElseThrow(
                                () -> options.invalid("range", "a range of cells such as 'A1:C10', 'A5:C' or 'B:D'")))
                .orElse(null);
        long sample = options.number(-1, Long.MAX_VALUE, "sample_size").orElse(SAMPLE_ROWS);
        return new ReadOptions(
                options.text("sheet").orElse(null),
                range,
                options.flag("header").orElse(null),
                options.flag("stop_at_empty")
                        .map(stop -> stop ? EmptyRows.STOP : EmptyRows.KEEP)
                        .orElse(range == null ? EmptyRows.SKIP : EmptyRows.KEEP),
                options.isSet("all_varchar"),
                options.isSet("empty_as_varchar"),
                options.isSet("ignore_errors"),
                sample < 0 ? Long.MAX_VALUE : sample,
                Archive.limit(options),
                target);
    }

    CellRange cells() {
        return range == null ? CellRange.SHEET : range;
    }
}
