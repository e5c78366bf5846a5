package dev.basalt.format.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.source.FileContext;
import dev.basalt.format.storage.StoredFile;
import dev.basalt.format.text.Sampling;
import dev.basalt.format.text.TextBuffer;
import dev.basalt.format.text.TypeDetector;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds a file's dialect, by trying those that the options leave open on its first bytes. */
final class Sniffer {
    private static final List<String> DELIMITERS = List.of(",", ";", "\t", "|");

    /** These are never chosen, but a file that they plainly divide is not taken for one column. */
    private static final List<String> RARE_DELIMITERS = List.of("\1", "\37", " ", ":", "^", "~");

    private static final int HEAD_LINES = 1 << 10;

    /** Where the head shows no table, it is looked for below so many lines of titles. */
    private static final int LONG_HEAD_LINES = 1 << 15;

    private static final int LONG_HEAD_BYTES = 1 << 20;

    /** The head is made larger until it has this many lines. */
    private static final int FEWEST_LINES = 4;

    /** The line with which Excel names the delimiter. */
    private static final Pattern HINT = Pattern.compile("(?i)\"?sep=([^\\r\\n\"])\"?[,;\\t]*[\\r\\n]+");

    /** A comma that is neither part of a number nor, as in prose, followed by a space. */
    private static final Pattern BARE_COMMA = Pattern.compile("(?<!\\d),(?! )|,(?![\\d ])");

    private final CsvOptions options;
    private final TextBuffer head;
    private final int mostLines;
    private final TypeDetector detector;

    private Sniffer(CsvOptions options, TextBuffer head, int mostLines, Reservation memory) {
        this.options = options;
        this.head = head;
        this.mostLines = mostLines;
        this.detector = new TypeDetector(options.conventions, memory);
    }

    /** {@code model} is another file of the table, which this one is presumed to be like. */
    static CsvLayout sniff(StoredFile file, CsvOptions options, @Nullable CsvLayout model, FileContext fileContext) {
        CsvLayout sheet = sniff(file, options, model, Sampling.HEAD_BYTES, HEAD_LINES, fileContext);
        int longHead = Math.min(Sampling.longHeadBytes(file, fileContext), LONG_HEAD_BYTES);
        return sheet != null
                ? sheet
                : Objects.requireNonNull(sniff(file, options, model, longHead, LONG_HEAD_LINES, fileContext));
    }

    private static @Nullable CsvLayout sniff(
            StoredFile file,
            CsvOptions options,
            @Nullable CsvLayout model,
            int bytes,
            int lines,
            FileContext fileContext) {
        return Sampling.<@Nullable CsvLayout>examine(file, fileContext, scan -> {
            try (TextBuffer head = options.inspection.open(file, bytes, scan.memory())) {
                head.consume(head.afterByteOrderMark());
                return new Sniffer(options, head, lines, scan.memory()).sniff(model);
            }
        });
    }

    /** Null if a short head has only undivided lines, which may all be titles. */
    private @Nullable CsvLayout sniff(@Nullable CsvLayout model) {
        for (long line = 0; line < options.skip.orElse(0L); line++) {
            skipLine();
        }
        Optional<String> hinted = options.detects && options.skip.isEmpty() ? hint() : Optional.empty();
        Optional<String> known =
                options.delimiter.or(() -> hinted).or(() -> options.detects ? Optional.empty() : Optional.of(","));
        while (true) {
            DialectTrial best =
                    known.map(this::bestQuoting).or(() -> like(model)).orElseGet(this::bestDelimiter);
            boolean full = head.limit() - head.position() > options.rules.longestLine();
            if (best.lines().size() >= FEWEST_LINES
                    || head.hasEnded()
                    || (full && best.lines().size() > 0)) {
                boolean mayBeTitles = best.width() == 1
                        && mostLines == HEAD_LINES
                        && (best.lines().restBytes() > 0 || !head.hasEnded())
                        && options.skip.isEmpty()
                        && options.columns.isEmpty();
                return mayBeTitles ? null : best.sheet(reading(best), model);
            }
            if (full) {
                throw head.error(ErrorCode.LIMIT_EXCEEDED, head.position(), Tokenizer.tooLong(options.rules), false);
            }
            head.refill();
        }
    }

    /** The delimiter of another file, if it gives that file's header. The quoting is this file's own. */
    private Optional<DialectTrial> like(@Nullable CsvLayout model) {
        return Optional.ofNullable(model)
                .filter(other -> other.header().size() > 1)
                .flatMap(other -> Optional.of(bestQuoting(other.dialect().delimiter()))
                        .filter(same -> !same.hasFaults() && same.startsWith(other.header())));
    }

    /** The dialect to read in. Unless the head has shown whether there is quoting, later lines may show either. */
    private Dialect reading(DialectTrial best) {
        Dialect dialect = best.dialect();
        if (options.quote.isPresent()
                || !options.detects
                || best.showsQuoting()
                || dialect.delimiter().isEmpty()) {
            return dialect;
        }
        if (dialect.quote() != Dialect.NONE) {
            return dialect.doubtingQuotes();
        }
        DialectTrial quoting = trial(usual(dialect.delimiter()));
        return quoting.hasFaults() ? dialect : quoting.dialect().doubtingQuotes();
    }

    private void skipLine() {
        int next = RecordScanner.nextLine(head.bytes(), head.position(), head.limit());
        while (next < 0 && !head.hasEnded()) {
            head.consume(Math.max(head.limit() - 1, head.position()));
            head.refill();
            next = RecordScanner.nextLine(head.bytes(), head.position(), head.limit());
        }
        head.consume(next < 0 ? head.limit() : next);
    }

    private Optional<String> hint() {
        int next = RecordScanner.nextLine(head.bytes(), head.position(), head.limit());
        Matcher line =
                HINT.matcher(next < 0 ? "" : new String(head.bytes(), head.position(), next - head.position(), UTF_8));
        if (!line.matches()) {
            return Optional.empty();
        }
        head.consume(next);
        return Optional.of(line.group(1));
    }

    private DialectTrial bestDelimiter() {
        String text = new String(
                head.bytes(),
                head.position(),
                Math.min(head.limit() - head.position(), Sampling.HEAD_BYTES),
                ISO_8859_1);
        DialectTrial best = null;
        for (String delimiter : DELIMITERS) {
            boolean taken = options.quote.equals(Optional.of((int) delimiter.charAt(0)))
                    || options.comment.equals(Optional.of((int) delimiter.charAt(0)));
            if (!taken && occurs(delimiter.charAt(0))) {
                DialectTrial trial = bestQuoting(delimiter);
                if (trial.isTable() && (best == null || beats(trial, best, text))) {
                    best = trial;
                }
            }
        }
        return best != null ? best : options.columns.size() > 1 ? bestQuoting(",") : oneColumn();
    }

    private DialectTrial oneColumn() {
        for (String delimiter : options.columns.isEmpty() ? RARE_DELIMITERS : List.<String>of()) {
            DialectTrial divided = occurs(delimiter.charAt(0)) ? trial(usual(delimiter)) : null;
            if (divided != null && divided.isPlainlyTable()) {
                String written =
                        delimiter.charAt(0) < ' ' ? "chr(" + (int) delimiter.charAt(0) + ")" : "'" + delimiter + "'";
                throw divided.lines()
                        .refusal(
                                divided.lines().get(0),
                                " may be one column or several; give delim = '' or delim = " + written);
            }
        }
        return bestQuoting("");
    }

    /**
     * Whether a dialect fits better than the best so far. In a tie a tab wins, and so does a semicolon if commas occur only in
     * numbers or prose.
     */
    private static boolean beats(DialectTrial trial, DialectTrial best, String text) {
        if (trial.score() != best.score()) {
            return trial.score() > best.score();
        }
        String delimiter = trial.dialect().delimiter();
        return delimiter.equals("\t")
                || (delimiter.equals(";") && !BARE_COMMA.matcher(text).find())
                || (trial.width() > best.width() && !best.dialect().delimiter().equals("\t"));
    }

    /** Double quotes that are escaped by doubling, as far as the options leave that open. */
    private Dialect usual(String delimiter) {
        int quote = options.quote.orElse(delimiter.contains("\"") ? Dialect.NONE : (int) '"');
        return new Dialect(
                delimiter,
                quote,
                options.escape.filter(given -> given != quote).orElse(Dialect.NONE),
                options.comment.orElse(Dialect.NONE),
                options.strict,
                options.detects && options.comment.isEmpty(),
                false);
    }

    /** The usual quoting, unless another fits better. */
    private DialectTrial bestQuoting(String delimiter) {
        Dialect usual = usual(delimiter);
        DialectTrial best = trial(usual);
        if (options.detects && options.escape.isEmpty() && best.hasFaults() && occurs('\\')) {
            DialectTrial escaped = trial(usual.withQuoting(usual.quote(), '\\'));
            best = escaped.score() > best.score() ? escaped : best;
        }
        if (!options.detects || options.quote.isPresent()) {
            return best;
        }
        if (!occurs('"')) {
            // Apostrophes are quotes only where the lines do not fit otherwise, or where whole columns have them.
            DialectTrial single = occurs('\'') ? trial(usual.withQuoting('\'', usual.escape())) : best;
            return single.showsQuoting() && !single.hasFaults() && (best.hasFaults() || single.quotesWholeColumns())
                    ? single
                    : best;
        }
        // Between commas, a quote that is not closed is more likely to be damage than text.
        boolean mayLackQuoting = usual.oftenLacksQuoting()
                ? best.hasFaults() || !best.showsQuoting()
                : best.hasFaults()
                        && !best.lines().hasUnclosedQuote()
                        && best.lines().from(0).stream().allMatch(line -> line.quoted() == 0)
                        && (!delimiter.isEmpty() || DELIMITERS.stream().noneMatch(other -> occurs(other.charAt(0))));
        DialectTrial bare = mayLackQuoting ? trial(usual.withoutQuoting()) : best;
        return bare.hasFaults() ? best : bare;
    }

    private DialectTrial trial(Dialect dialect) {
        return new DialectTrial(dialect, head, mostLines, options, detector);
    }

    private boolean occurs(char character) {
        for (int at = head.position(); at < head.limit(); at++) {
            if (head.bytes()[at] == character) {
                return true;
            }
        }
        return false;
    }
}
