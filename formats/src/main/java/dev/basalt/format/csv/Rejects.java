package dev.basalt.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.ReadRequest;
import dev.basalt.engine.plan.source.ScanReport;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import dev.basalt.format.files.FormatOptions;
import dev.basalt.format.storage.StoredFile;
import dev.basalt.format.text.TextBuffer;
import dev.basalt.format.text.TextFile;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Collects the lines that a scan with {@code store_rejects} skips, on any thread, and reports them as two tables. */
final class Rejects implements ScanReport {
    /** What a kept line takes, roughly. */
    private static final int LINE_BYTES = 384;

    private static final int WINDOW_BYTES = 1 << 16;
    private static final AtomicLong SCANS = new AtomicLong();

    private static final List<Field> ERROR_FIELDS = List.of(
            new Field("scan_id", Type.UBIGINT),
            new Field("file_id", Type.UBIGINT),
            new Field("line", Type.UBIGINT),
            new Field("line_byte_position", Type.UBIGINT),
            new Field("byte_position", Type.UBIGINT),
            new Field("column_idx", Type.UBIGINT),
            new Field("column_name", Type.VARCHAR),
            new Field("error_type", Type.VARCHAR),
            new Field("csv_line", Type.VARCHAR),
            new Field("error_message", Type.VARCHAR));

    private static final List<Field> SCAN_FIELDS = List.of(
            new Field("scan_id", Type.UBIGINT),
            new Field("file_id", Type.UBIGINT),
            new Field("file_path", Type.VARCHAR),
            new Field("delimiter", Type.VARCHAR),
            new Field("quote", Type.VARCHAR),
            new Field("escape", Type.VARCHAR),
            new Field("newline_delimiter", Type.VARCHAR),
            new Field("skip_rows", Type.UINTEGER),
            new Field("has_header", Type.BOOLEAN),
            new Field("columns", Type.VARCHAR),
            new Field("date_format", Type.VARCHAR),
            new Field("timestamp_format", Type.VARCHAR),
            new Field("user_arguments", Type.VARCHAR));

    /** The options: the names of the two tables, and the most lines to keep. */
    record Wanted(String errorTable, String scanTable, long limit) {
        static Optional<Wanted> of(FormatOptions options) {
            Optional<String> errors = options.text("rejects_table");
            Optional<String> scans = options.text("rejects_scan");
            long limit = options.number(0, Long.MAX_VALUE, "rejects_limit").orElse(0L);
            Wanted wanted = new Wanted(
                    errors.orElse("reject_errors"), scans.orElse("reject_scans"), limit == 0 ? Long.MAX_VALUE : limit);
            if (!options.flag("store_rejects").orElse(errors.isPresent() || scans.isPresent())) {
                if (errors.isPresent() || scans.isPresent() || limit > 0) {
                    throw options.invalid("store_rejects", "true where another option is about rejects");
                }
                return Optional.empty();
            }
            if (wanted.errorTable.isEmpty()
                    || wanted.scanTable.isEmpty()
                    || wanted.errorTable.equalsIgnoreCase(wanted.scanTable)) {
                throw options.invalid("rejects_table", "a name, and another than that of rejects_scan");
            }
            if (!options.flag("ignore_errors").orElse(true)) {
                throw options.invalid("ignore_errors", "true with store_rejects");
            }
            return Optional.of(wanted);
        }
    }

    private record Entry(int file, BadLine line) {}

    private final Wanted wanted;
    private final ReadRequest request;
    private final Map<StoredFile, Integer> numbers = new HashMap<>();
    private final Map<Integer, CsvSource> sources = new HashMap<>();

    /** A set, since one statement may scan a file several times. */
    private final NavigableSet<Entry> entries = new TreeSet<>(Comparator.comparingInt(Entry::file)
            .thenComparingLong(entry -> entry.line.start())
            .thenComparingInt(entry -> entry.line.column()));

    Rejects(Wanted wanted, ReadRequest request, List<StoredFile> files) {
        this.wanted = wanted;
        this.request = request;
        files.forEach(file -> numbers.putIfAbsent(file, numbers.size()));
    }

    /** Where a reader puts its lines, which count against its memory. */
    synchronized Consumer<BadLine> open(CsvSource source, Reservation memory) {
        int file = Objects.requireNonNull(numbers.get(source.sheet().file().stored()));
        sources.put(file, source);
        return line -> add(new Entry(file, line), memory);
    }

    private synchronized void add(Entry entry, Reservation memory) {
        if (entries.add(entry)) {
            if (entries.size() > wanted.limit) {
                entries.pollLast();
            } else {
                memory.grow(LINE_BYTES);
            }
        }
    }

    @Override
    public Map<String, List<Field>> tables() {
        return Map.of(wanted.errorTable, ERROR_FIELDS, wanted.scanTable, SCAN_FIELDS);
    }

    @Override
    public synchronized void writeTo(Tables tables) {
        if (sources.isEmpty()) {
            return;
        }
        Value scan = number(SCANS.incrementAndGet());
        Consumer<List<Value>> errors = tables.open(wanted.errorTable, ERROR_FIELDS);
        Consumer<List<Value>> scans = tables.open(wanted.scanTable, SCAN_FIELDS);
        entries.stream()
                .collect(Collectors.groupingBy(
                        Entry::file, TreeMap::new, Collectors.mapping(Entry::line, Collectors.toList())))
                .forEach((file, lines) -> {
                    CsvSource source = Objects.requireNonNull(sources.get(file));
                    List<Value> ids = List.of(scan, number(file));
                    scans.accept(Stream.concat(ids.stream(), new SniffResult(source, request).ofScan().stream())
                            .toList());
                    request.fileContext()
                            .jobs()
                            .run(() -> describe(
                                    source,
                                    lines,
                                    row -> errors.accept(Stream.concat(ids.stream(), row.stream())
                                            .toList())));
                });
    }

    /** Reads the file once more, for the lines' numbers and for their text as it is written. */
    private void describe(CsvSource source, List<BadLine> lines, Consumer<List<Value>> rows) {
        TextFile file = source.sheet().file();
        try (Reservation memory = request.fileContext()
                        .memory()
                        .open("the rejects of " + file.stored().name());
                TextBuffer text = new TextBuffer(file, 0, WINDOW_BYTES, memory)) {
            long number = 1;
            for (BadLine line : lines) {
                number += text.skipTo(line.start());
                boolean more = true;
                while (more && text.offset(text.limit()) < line.end()) {
                    more = text.refill();
                }
                rows.accept(List.of(
                        number(number),
                        number(line.start() + 1),
                        number(line.at() + 1),
                        line.column() < 0
                                ? Value.nullOf(Type.UBIGINT)
                                : number(line.column() + (line.kind() == BadLine.Kind.MISSING_COLUMNS ? 0 : 1)),
                        source.columns().stream()
                                .filter(column -> column.ordinal() == line.column())
                                .map(column -> Value.of(column.name()))
                                .findFirst()
                                .orElse(Value.nullOf(Type.VARCHAR)),
                        Value.of(line.kind().name().replace('_', ' ')),
                        Value.of(new String(
                                        text.bytes(), text.position(), text.index(line.end()) - text.position(), UTF_8)
                                .replace('\uFFFD', '?')),
                        Value.of(line.reason())));
            }
        }
    }

    private static Value number(long value) {
        return Value.ofWide(Type.UBIGINT, 0, value);
    }
}
