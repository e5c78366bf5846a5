package dev.basalt.format.csv;

import dev.basalt.engine.function.Casts;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.ReadRequest;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.syntax.lex.Identifiers;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import dev.basalt.format.files.read.ListedRows;
import dev.basalt.format.text.Ambiguities;
import dev.basalt.format.text.Spelling;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What was detected in one file, as the row of {@code sniff_csv}. */
record SniffResult(CsvSource source, ReadRequest request) {
    static final String FUNCTION = "sniff_csv";

    private static final Type COLUMN =
            Type.struct(List.of(new Type.Member("name", Type.VARCHAR), new Type.Member("type", Type.VARCHAR)));

    static final List<Field> FIELDS = List.of(
            new Field("Delimiter", Type.VARCHAR),
            new Field("Quote", Type.VARCHAR),
            new Field("Escape", Type.VARCHAR),
            new Field("NewLineDelimiter", Type.VARCHAR),
            new Field("Comment", Type.VARCHAR),
            new Field("SkipRows", Type.UINTEGER),
            new Field("HasHeader", Type.BOOLEAN),
            new Field("Columns", Type.list(COLUMN)),
            new Field("DateFormat", Type.VARCHAR),
            new Field("TimestampFormat", Type.VARCHAR),
            new Field("UserArguments", Type.VARCHAR),
            new Field("Prompt", Type.VARCHAR));

    /** The options that {@link #prompt} writes from the detected values, and so does not copy from the user's call. */
    private static final Pattern SPELLED_OUT = Pattern.compile(
            "auto_detect|delim|sep|delimiter|separator|quote|escape|new_line"
                    + "|skip|comment|header|columns|(column_)?names|(d|column_)?types|normalize_names|all_varchar|auto_type_candidates|force_match");

    TableSource asTable() {
        Value columns = Value.ofParts(
                Type.list(COLUMN),
                source.fields().stream()
                        .map(field -> Value.ofParts(
                                COLUMN,
                                List.of(
                                        Value.of(field.name()),
                                        Value.of(field.type().toString()))))
                        .toList());
        List<Value> row = List.of(
                Value.of(delimiter()),
                shown(sheet().dialect().quote()),
                shown(sheet().dialect().escape()),
                Value.of(lineBreak()),
                shown(comment()),
                Value.ofBits(Type.UINTEGER, sheet().start().skippedLines()),
                Value.of(!sheet().header().isEmpty()),
                columns,
                orNull(format(Type.DATE, "dateformat").or(this::isoDate)),
                orNull(format(Type.TIMESTAMP, "timestampformat")),
                userArguments(),
                Value.of(prompt()));
        return new ListedRows(source.name(), FIELDS, List.of(row));
    }

    /** The values of a row of {@code reject_scans}, after its two ids. */
    List<Value> ofScan() {
        return List.of(
                Value.of(source.name()),
                Value.of(delimiter()),
                shown(sheet().dialect().quote()),
                shown(sheet().dialect().escape()),
                Value.of(lineBreak()),
                Value.ofBits(Type.UINTEGER, sheet().start().skippedLines()),
                Value.of(!sheet().header().isEmpty()),
                Value.of(columns(",")),
                orNull(format(Type.DATE, "dateformat")),
                orNull(format(Type.TIMESTAMP, "timestampformat")),
                userArguments());
    }

    private CsvLayout sheet() {
        return source.sheet();
    }

    private String delimiter() {
        return sheet().dialect().delimiter();
    }

    private String lineBreak() {
        return sheet().start().lineBreak().replace("\r", "\\r").replace("\n", "\\n");
    }

    private int comment() {
        return sheet().start().hasRemarks() ? '#' : sheet().dialect().comment();
    }

    /** A call that reads the file in the same way. Numbers and dates show their spelling under declared types too. */
    private String prompt() {
        StringJoiner call = new StringJoiner(", ", "FROM read_csv(", ");")
                .add(Identifiers.quoteString(source.name()))
                .add("auto_detect=false")
                .add("delim=" + Identifiers.quoteString(delimiter()))
                .add("quote=" + quoted(sheet().dialect().quote()))
                .add("escape=" + quoted(sheet().dialect().escape()))
                .add("new_line='" + lineBreak() + "'")
                .add("skip=" + sheet().start().skippedLines())
                .add("comment=" + quoted(comment()))
                .add("header=" + !sheet().header().isEmpty())
                .add("columns=" + columns(", "));
        arguments(SPELLED_OUT.asMatchPredicate().negate()).forEach(call::add);
        return call.toString();
    }

    private String columns(String separator) {
        return source.fields().stream()
                .map(field -> Identifiers.quoteString(field.name()) + ": "
                        + Identifiers.quoteString(field.type().toString()))
                .collect(Collectors.joining(separator, "{", "}"));
    }

    /** The given format, or that of the first column of a type whose day or month comes first, if that is settled. */
    private Optional<String> format(Type type, String option) {
        List<String> example = sheet().start().firstRow();
        return Optional.ofNullable(request.options().get(option))
                .map(this::text)
                .or(() -> source.columns().stream()
                        .filter(column -> column.type().spelling().type().equals(type)
                                && column.type().spelling().isIn(Spelling.DAY_FIRST | Spelling.MONTH_FIRST)
                                && !column.type().isAmbiguous()
                                && column.ordinal() < example.size()
                                && !example.get(column.ordinal()).isBlank())
                        .map(column -> Ambiguities.format(column.type().spelling(), example.get(column.ordinal())))
                        .findFirst());
    }

    private Optional<String> isoDate() {
        return Optional.of("%Y-%m-%d")
                .filter(iso -> source.columns().stream()
                        .anyMatch(column -> column.type().spelling() == Spelling.YEAR_FIRST_DATE));
    }

    private Value userArguments() {
        return orNull(Optional.of(String.join(", ", arguments(name -> true))).filter(text -> !text.isEmpty()));
    }

    private List<String> arguments(Predicate<String> wanted) {
        return new TreeMap<>(request.options())
                .entrySet().stream()
                        .filter(option -> wanted.test(option.getKey()))
                        .map(option -> option.getKey() + "=" + literal(option.getValue()))
                        .toList();
    }

    private String text(Value value) {
        return Casts.toText(value, request.fileContext().zone());
    }

    private String literal(Value value) {
        if (value.type().kind() == Type.Kind.LIST) {
            return value.parts().stream().map(this::literal).collect(Collectors.joining(", ", "[", "]"));
        }
        if (value.type().kind() == Type.Kind.STRUCT) {
            return IntStream.range(0, value.parts().size())
                    .mapToObj(member -> Identifiers.quoteString(
                                    value.type().members().get(member).name()) + ": "
                            + literal(value.parts().get(member)))
                    .collect(Collectors.joining(", ", "{", "}"));
        }
        String text = text(value);
        return value.type().isNumeric() || value.type().equals(Type.BOOLEAN) ? text : Identifiers.quoteString(text);
    }

    private static String quoted(int character) {
        return Identifiers.quoteString(character == Dialect.NONE ? "" : Character.toString(character));
    }

    private static Value shown(int character) {
        return Value.of(character == Dialect.NONE ? "(empty)" : Character.toString(character));
    }

    private static Value orNull(Optional<String> text) {
        return text.map(Value::of).orElse(Value.nullOf(Type.VARCHAR));
    }
}
