package dev.basalt.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.ReadRequest;
import dev.basalt.engine.type.Type;
import dev.basalt.format.files.FormatOptions;
import dev.basalt.format.text.Conventions;
import dev.basalt.format.text.NumberStyle;
import dev.basalt.format.text.Sampling;
import dev.basalt.format.text.Spelling;
import dev.basalt.format.text.TextOpener;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The options for reading CSV. What is absent is left to the sniffers. */
final class CsvOptions {
    private static final long SAMPLE_ROWS = 20_480;
    private static final long SAMPLE_FILES = 10;
    private static final long LONGEST_LINE = 64 << 20;
    static final long MOST_LINE = 1 << 29;
    private static final int LONGEST_DELIMITER = 4;

    final boolean detects;
    final Optional<String> delimiter;
    final Optional<Integer> quote;
    final Optional<Integer> escape;
    final Optional<Integer> comment;
    final boolean strict;
    final Optional<Boolean> header;
    final Optional<Long> skip;
    final RecordRules rules;
    final TextOpener inspection;
    final Optional<Boolean> keepsEmptyRows;
    final Optional<Rejects.Wanted> rejects;

    /** Whether the file is read by COPY FROM. */
    final boolean fillsTable;

    /** The spellings that the values of a declared type may have, whatever types may be detected. */
    final int declaredSpellings;

    final Conventions conventions;

    /** Whether the separators in numbers are left to be detected. */
    final boolean detectsNumberStyle;

    /** All columns by position, or none. */
    final List<Field> columns;

    final List<String> names;
    final boolean normalizeNames;
    final List<Field> typesByName;
    final List<Type> typesByIndex;
    final List<String> notNull;
    final long sampleRows;
    final long sampleFiles;
    final boolean parallel;
    final Optional<Long> splitBytes;

    CsvOptions(ReadRequest request, FormatOptions options) {
        detects = options.flag("auto_detect").orElse(true);
        delimiter = delimiter(options);
        quote = character(options, "quote");
        escape = character(options, "escape");
        comment = character(options, "comment");
        requireDistinct(options, delimiter.orElse(""), quote.orElse(Dialect.NONE), comment.orElse(Dialect.NONE));
        // Every kind of line break ends a record, so this option has nothing to change.
        lineBreak(options);
        strict = options.flag("strict_mode").orElse(true);
        header = options.flag("header");
        skip = options.number(0, Integer.MAX_VALUE, "skip");
        rejects = Rejects.Wanted.of(options);
        keepsEmptyRows = options.flag("keep_empty_rows");
        fillsTable = !request.target().isEmpty();
        rules = new RecordRules(
                options.isSet("null_padding"),
                options.isSet("ignore_errors") || rejects.isPresent(),
                options.number(1, MOST_LINE, "max_line_size", "maximum_line_size")
                        .orElse(LONGEST_LINE)
                        .intValue(),
                options.texts("nullstr", "null").orElse(List.of("")),
                options.flag("allow_quoted_nulls").orElse(true));
        inspection = TextOpener.of(options);
        Optional<NumberStyle> style = numberStyle(options);
        detectsNumberStyle = style.isEmpty();
        int marks = style.map(given -> given.point() == '.' ? Spelling.DECIMAL_POINT : Spelling.DECIMAL_COMMA)
                .orElse(Spelling.NUMBERS);
        int usual = Spelling.BOOLEAN.bit() | Spelling.PLAIN_INTEGERS | marks | Spelling.TIMES;
        conventions = Conventions.of(options, spellings(request, options, usual), style.orElse(NumberStyle.ANY));
        declaredSpellings = Conventions.of(options, usual, conventions.style()).candidates();

        List<Field> declared = options.fields(request.types(), "columns");
        columns = declared.isEmpty() ? request.target() : declared;
        names = options.texts("names", "column_names").orElse(List.of());
        normalizeNames = options.isSet("normalize_names");
        String[] types = {"types", "dtypes", "column_types"};
        boolean listed = options.value(types)
                .filter(value -> value.type().kind() == Type.Kind.LIST)
                .isPresent();
        typesByName = listed ? List.of() : options.fields(request.types(), types);
        typesByIndex = listed
                ? options.texts(types).orElseThrow().stream()
                        .map(request.types())
                        .toList()
                : List.of();
        notNull = options.texts("force_not_null").orElse(List.of());
        if (!columns.isEmpty() && (!names.isEmpty() || options.value(types).isPresent())) {
            throw ErrorCode.INVALID_INPUT.error(
                    "the option columns gives both names and types, and excludes those two options");
        }
        if (!detects && columns.isEmpty()) {
            throw ErrorCode.INVALID_INPUT.error("auto_detect = false needs the option columns");
        }
        sampleRows = Sampling.limit(options, "sample_size", SAMPLE_ROWS);
        sampleFiles = Sampling.limit(options, "files_to_sniff", SAMPLE_FILES);
        parallel = options.flag("parallel").orElse(true);
        splitBytes = options.number(1, Long.MAX_VALUE, "buffer_size");
    }

    /** The names that the options give to columns, as {@link HeaderDetector} compares them. */
    Set<String> declaredNames() {
        return Stream.concat(
                        names.stream(),
                        Stream.concat(columns.stream(), typesByName.stream()).map(Field::name))
                .map(HeaderDetector::likeness)
                .collect(Collectors.toSet());
    }

    static Optional<String> delimiter(FormatOptions options) {
        Optional<String> given =
                options.text("delim", "sep", "delimiter", "separator").map(text -> text.replace("\\t", "\t"));
        if (given.isPresent()
                && (given.get().getBytes(UTF_8).length > LONGEST_DELIMITER
                        || given.get().matches("(?s).*[\r\n\0].*"))) {
            throw options.invalid("delim", "at most " + LONGEST_DELIMITER + " bytes, without a line break");
        }
        return given;
    }

    /** An empty string stands for no character. */
    static Optional<Integer> character(FormatOptions options, String name) {
        return options.text(name).map(text -> {
            if (!text.matches("[!-~]?")) {
                throw options.invalid(name, "one visible ASCII character, or empty");
            }
            return text.isEmpty() ? Dialect.NONE : text.codePointAt(0);
        });
    }

    static Optional<String> lineBreak(FormatOptions options) {
        return options.text("new_line").map(text -> {
            String characters = text.replace("\\r", "\r").replace("\\n", "\n");
            if (!characters.matches("\r|\n|\r\n")) {
                throw options.invalid("new_line", "'\\n', '\\r' or '\\r\\n'");
            }
            return characters;
        });
    }

    static void requireDistinct(FormatOptions options, String delimiter, int quote, int comment) {
        if (quote != Dialect.NONE && (delimiter.indexOf(quote) >= 0 || quote == comment)) {
            throw options.invalid("quote", "a character of its own");
        }
        if (comment != Dialect.NONE && delimiter.indexOf(comment) >= 0) {
            throw options.invalid("comment", "a character of its own");
        }
    }

    private static Optional<NumberStyle> numberStyle(FormatOptions options) {
        Optional<String> point = options.text("decimal_separator");
        Optional<String> thousands = options.text("thousands");
        if (!point.orElse(".").matches("[.,]")) {
            throw options.invalid("decimal_separator", "'.' or ','");
        }
        if (!thousands.orElse("").matches("[.,' _]?") || (point.isPresent() && thousands.equals(point))) {
            throw options.invalid(
                    "thousands", "a point, comma, apostrophe, space or underscore, and not the decimal separator");
        }
        byte decimal = (byte)
                point.orElse(thousands.equals(Optional.of(".")) ? "," : ".").charAt(0);
        byte groups = thousands
                .map(given -> given.isEmpty() ? NumberStyle.NO_GROUPS : (byte) given.charAt(0))
                .orElse(NumberStyle.ANY_GROUPS);
        return point.or(() -> thousands).map(given -> new NumberStyle(decimal, groups));
    }

    private static int spellings(ReadRequest request, FormatOptions options, int usual) {
        Optional<List<String>> candidates = options.texts("auto_type_candidates");
        int allowed = candidates.isEmpty() ? usual : 0;
        for (String name : candidates.orElse(List.of())) {
            Type type = name.matches("(?i)\"?(SQL)?NULL\"?")
                    ? Type.VARCHAR
                    : request.types().apply(name);
            if ((Spelling.maskOf(type) & usual) == 0 && !type.equals(Type.VARCHAR)) {
                throw ErrorCode.UNSUPPORTED.error(
                        "the type " + type + " cannot be detected; declare it with the option types");
            }
            allowed |= Spelling.maskOf(type) & usual;
        }
        return options.isSet("all_varchar") ? 0 : allowed;
    }
}
