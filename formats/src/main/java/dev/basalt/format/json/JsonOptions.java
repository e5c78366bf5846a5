package dev.basalt.format.json;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.ReadRequest;
import dev.basalt.format.files.FormatOptions;
import dev.basalt.format.text.Conventions;
import dev.basalt.format.text.NumberStyle;
import dev.basalt.format.text.Sampling;
import dev.basalt.format.text.Spelling;
import dev.basalt.format.text.TextOpener;
import java.util.List;
import java.util.Optional;

/** The options for reading JSON, with the defaults of the function that was called. */
final class JsonOptions {
    private static final long SAMPLE_ROWS = 20_480;
    private static final long SAMPLE_FILES = 32;
    private static final long LONGEST_RECORD = 256 << 20;
    private static final long MOST_RECORD = 1 << 29;

    /** What lies deeper in a detected type stays JSON. */
    private static final long DEEPEST = 32;

    private static final long MAP_THRESHOLD = 200;
    private static final String APPEARANCE_THRESHOLD = "0.1";

    enum Framing {
        AUTO,
        ARRAY,
        /** One value per line. */
        LINES,
        /** Values one after another, with any white space. */
        VALUES
    }

    final Framing framing;
    final TextOpener inspection;
    final Records.Rules rules;
    final Optional<Long> splitBytes;

    /** Whether each record is wanted as its text. */
    final boolean verbatim;

    /** Whether the keys of the records are the columns. */
    final Optional<Boolean> records;

    final List<Field> columns;
    final Conventions conventions;
    final long sampleRows;
    final long sampleFiles;
    final long deepest;
    final long mapThreshold;
    final double appearanceThreshold;

    JsonOptions(ReadRequest request, FormatOptions given) {
        String usual = request.function().contains("ndjson") ? "nd" : given.isSet("array") ? "array" : "auto";
        framing = switch (given.word("format").orElse(usual)) {
            case "auto" -> Framing.AUTO;
            case "array" -> Framing.ARRAY;
            case "newline_delimited", "nd" -> Framing.LINES;
            case "unstructured" -> Framing.VALUES;
            default -> throw given.invalid("format", "auto, array, newline_delimited or unstructured");
        };
        inspection = TextOpener.of(given);
        rules = new Records.Rules(
                given.isSet("ignore_errors"),
                given.number(1, Long.MAX_VALUE, "maximum_object_size")
                        .map(bytes -> Math.min(bytes, MOST_RECORD))
                        .orElse(LONGEST_RECORD)
                        .intValue());
        splitBytes = given.number(1, Long.MAX_VALUE, "buffer_size");
        verbatim = request.function().contains("objects");

        FormatOptions options = verbatim ? given.none() : given;
        records =
                options.word("records").filter(word -> !word.equals("auto")).flatMap(unused -> options.flag("records"));
        List<Field> declared = options.fields(request.types(), "columns");
        columns = declared.isEmpty() ? request.target() : declared;
        if (!options.flag("auto_detect").orElse(true) && columns.isEmpty()) {
            throw ErrorCode.INVALID_INPUT.error("auto_detect = false needs the option columns");
        }
        if (!records.orElse(true) && columns.size() > 1) {
            throw ErrorCode.INVALID_INPUT.error(
                    "records = false gives one column, but " + columns.size() + " are declared");
        }
        int integers = options.isSet("convert_strings_to_integers") ? Spelling.INTEGER.bit() : 0;
        conventions = Conventions.of(
                options, (Spelling.TIMES & ~Spelling.NAMED_MONTH) | Spelling.UUID.bit() | integers, NumberStyle.PLAIN);
        sampleRows = Sampling.limit(options, "sample_size", SAMPLE_ROWS);
        sampleFiles = Sampling.limit(options, "maximum_sample_files", SAMPLE_FILES);
        deepest = options.number(-1, Long.MAX_VALUE, "maximum_depth")
                .filter(depth -> depth >= 0 && depth < DEEPEST)
                .orElse(DEEPEST);
        mapThreshold = options.number(-1, Long.MAX_VALUE, "map_inference_threshold")
                .map(keys -> keys < 0 ? Long.MAX_VALUE : keys)
                .orElse(MAP_THRESHOLD);
        String share = options.text("field_appearance_threshold").orElse(APPEARANCE_THRESHOLD);
        if (!share.matches("0?\\.\\d+|[01](\\.0*)?")) {
            throw options.invalid("field_appearance_threshold", "from 0 to 1");
        }
        appearanceThreshold = Double.parseDouble(share);
    }
}
