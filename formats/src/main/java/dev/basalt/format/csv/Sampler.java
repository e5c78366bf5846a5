package dev.basalt.format.csv;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.source.FileContext;
import dev.basalt.format.files.Job;
import dev.basalt.format.text.Cells;
import dev.basalt.format.text.ColumnEvidence;
import dev.basalt.format.text.FileConventions;
import dev.basalt.format.text.Sampling;
import dev.basalt.format.text.TextBuffer;
import dev.basalt.format.text.TypeDetector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a file's rows for what they show about its columns' types. It passes over faulty records, which the scan reports. */
record Sampler(CsvOptions options, FileContext fileContext) {
    private static final int WINDOW_BYTES = 1 << 16;

    /**
     * What is looked for in one column.
     *
     * @param tolerant whether its type is known, so that a value which does not fit says nothing about it
     */
    record Question(ColumnEvidence known, boolean tolerant) {}

    /** A file, and the settled evidence of each of its columns. */
    record Sample(CsvLayout sheet, List<ColumnEvidence> columns, FileConventions habits) {}

    /** {@code firstFault} is null if all records were sound. */
    private record Pass(
            List<ColumnEvidence> columns, @Nullable BadLine firstFault, boolean meetsNextSplit) {}

    /** Looks at the file's first rows. */
    Sample firstRows(CsvLayout sheet, List<Question> questions) {
        return settle(sheet, read(sheet.unsplit(), 0, options.sampleRows, questions).columns);
    }

    /** A sample made without reading any row, from only what the questions already know. */
    Sample unread(CsvLayout sheet, List<Question> questions) {
        return settle(sheet, questions.stream().map(Question::known).toList());
    }

    /** Looks at all rows. They may also show that the file cannot be split, or has an escape or a column that its start lacks. */
    Sample allRows(CsvLayout sheet, List<Question> questions) {
        List<Pass> passes = Job.map(
                fileContext,
                IntStream.range(0, sheet.splits().count()).boxed().toList(),
                split -> read(sheet, split, Sampling.ALL, questions));
        if (passes.size() > 1 && !passes.stream().allMatch(Pass::meetsNextSplit)) {
            return allRows(sheet.unsplit(), questions);
        }
        BadLine fault = passes.stream()
                .map(Pass::firstFault)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        if (fault != null && sheet.width() < sheet.header().size() && options.columns.isEmpty()) {
            List<Question> all = new ArrayList<>(questions);
            CsvLayout wider = sheet.withUnnamedColumns();
            all.addAll(Collections.nCopies(wider.width() - sheet.width(), new Question(ColumnEvidence.TEXT, false)));
            return allRows(wider, all);
        }
        if (fault != null
                && options.escape.isEmpty()
                && sheet.dialect().escape() == Dialect.NONE
                && showsFirstEscape(sheet, fault)) {
            return allRows(
                    sheet.with(sheet.dialect().withQuoting(sheet.dialect().quote(), '\\')), questions);
        }
        return settle(
                sheet,
                IntStream.range(0, sheet.width())
                        .mapToObj(position -> passes.stream()
                                .map(pass -> pass.columns.get(position))
                                .reduce(ColumnEvidence::and)
                                .orElseThrow())
                        .toList());
    }

    private Sample settle(CsvLayout sheet, List<ColumnEvidence> columns) {
        FileConventions habits = new FileConventions(
                options.detectsNumberStyle ? decimalMark(sheet) : FileConventions.DecimalMark.GIVEN, columns);
        return new Sample(sheet, columns.stream().map(habits::settle).toList(), habits);
    }

    /** With detection off, a point is the decimal separator unless the file shows otherwise. */
    private FileConventions.DecimalMark decimalMark(CsvLayout sheet) {
        return options.detects || sheet.decimalMark() != FileConventions.DecimalMark.EITHER
                ? sheet.decimalMark()
                : FileConventions.DecimalMark.LIKELY_POINT;
    }

    private Pass read(CsvLayout sheet, int split, long mostRows, List<Question> questions) {
        List<ColumnEvidence> columns =
                new ArrayList<>(questions.stream().map(Question::known).toList());
        if (sheet.width() == 0) {
            return new Pass(columns, null, true);
        }
        AtomicReference<@Nullable BadLine> firstFault = new AtomicReference<>();
        return Sampling.examine(sheet.file().stored(), fileContext, scan -> {
            TypeDetector detector = new TypeDetector(options.conventions, scan.memory());
            Cells cells = new Cells(scan.memory());
            try (Tokenizer tokenizer =
                    new Tokenizer(sheet, options.rules, scan, false, line -> firstFault.compareAndSet(null, line))) {
                tokenizer.start(split);
                int rows = 1;
                for (long left = mostRows; left > 0 && rows > 0; left -= rows) {
                    rows = tokenizer.next((int) Math.min(left, Integer.MAX_VALUE));
                    for (int position = 0; position < columns.size(); position++) {
                        if (columns.get(position).spellings() != 0) {
                            tokenizer.cells(position, null, rows, true, cells);
                            columns.set(
                                    position,
                                    detector.observe(columns.get(position), cells, questions.get(position).tolerant));
                        }
                    }
                }
                return new Pass(columns, firstFault.get(), tokenizer.meetsNextSplit());
            } catch (BasaltException error) {
                if (error.code() != ErrorCode.LIMIT_EXCEEDED) {
                    throw error;
                }
                return new Pass(columns, firstFault.get(), false);
            }
        });
    }

    /** Whether a faulty record has the file's first backslash that would be an escape. No earlier value then changes. */
    private boolean showsFirstEscape(CsvLayout sheet, BadLine fault) {
        return Sampling.examine(sheet.file().stored(), fileContext, scan -> {
            try (TextBuffer text = new TextBuffer(sheet.file(), sheet.splits().start(), WINDOW_BYTES, scan.memory())) {
                byte previous = 0;
                while (text.offset(text.limit()) < fault.end() && text.refill()) {
                    for (int at = 0, end = text.index(fault.end()); at < end; at++) {
                        byte next = text.bytes()[at];
                        if (previous == '\\'
                                && (next == '\\' || next == sheet.dialect().quote())) {
                            return text.offset(at) > fault.start();
                        }
                        previous = next;
                    }
                    text.consume(text.limit());
                }
                return false;
            }
        });
    }
}
