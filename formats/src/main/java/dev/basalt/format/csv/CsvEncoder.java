package dev.basalt.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.basalt.engine.context.Inlined;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.Views;
import dev.basalt.format.bytes.Bytes;
import dev.basalt.format.files.FileNames;
import dev.basalt.format.files.FormatOptions;
import dev.basalt.format.text.Codec;
import dev.basalt.format.text.TextEncoder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Writes CSV. A value is quoted only if it would otherwise read back as something else. */
final class CsvEncoder extends TextEncoder {
    private static final Pattern VALUE = Pattern.compile("-?\\d[-.:\\d]*");

    /** DuckDB reads no longer line without being told to. */
    private static final long USUAL_LINE_BYTES = 2_000_000;

    private static final long ONES = 0x0101_0101_0101_0101L;
    private static final long HIGH_BITS = ONES << 7;

    private final AtomicLong longestLine = new AtomicLong();
    private final List<Field> fields;
    private final boolean header;
    private final byte[] delimiter;
    private final byte[] lineBreak;
    private final byte[] nullText;
    private final int quote;
    private final int escape;
    private final boolean[] alwaysQuoted;
    private final boolean escapesFormulas;

    /** For each column, whether its texts can be anything that needs quotes. */
    private final boolean[] checked;

    private final boolean[] needsQuotes = new boolean[256];

    /** Added to a word of 7-bit bytes, it sets the high bit of those that are above every special one. */
    private final long aboveSpecial;

    /** All ones, unless a space is special. */
    private final long harmlessSpace;

    CsvEncoder(String path, List<Field> fields, FormatOptions options) {
        super(path, "csv", options);
        this.fields = fields;
        String separator = CsvOptions.delimiter(options).orElse(Codec.hasExtension(path, "tsv") ? "\t" : ",");
        String nulls = options.text("null", "nullstr").orElse("");
        this.header = options.flag("header").orElse(true);
        this.delimiter = separator.getBytes(UTF_8);
        this.lineBreak = CsvOptions.lineBreak(options).orElse("\n").getBytes(UTF_8);
        this.nullText = nulls.getBytes(UTF_8);
        this.quote = CsvOptions.character(options, "quote").orElse((int) '"');
        this.escape = CsvOptions.character(options, "escape")
                .filter(given -> given != Dialect.NONE)
                .orElse(quote);
        CsvOptions.requireDistinct(options, separator, quote, Dialect.NONE);
        if (separator.isEmpty()) {
            throw options.invalid("delim", "a character");
        }
        if (nulls.contains(separator)
                || nulls.chars().anyMatch(character -> character == quote || character == '\n' || character == '\r')) {
            throw options.invalid("null", "a text without the delimiter, the quote or a line break");
        }
        // Readers that detect comments would drop a line that starts with #.
        for (int character : new int[] {
            delimiter[0], quote == Dialect.NONE ? '\n' : quote, '\n', '\r', quote == Dialect.NONE ? '\n' : '#'
        }) {
            needsQuotes[character & 0xFF] = true;
        }
        this.escapesFormulas = options.isSet("escape_formulas");
        if (escapesFormulas && quote != Dialect.NONE) {
            // A spreadsheet may split at another delimiter than this file's, and so start a cell inside a value.
            ",;\t".chars().forEach(character -> needsQuotes[character] = true);
        }
        int greatest = IntStream.range(0, needsQuotes.length)
                .filter(value -> needsQuotes[value])
                .map(value -> value & 0x7F)
                .max()
                .orElse(0);
        this.aboveSpecial = (0x7F - greatest) * ONES;
        this.harmlessSpace = needsQuotes[' '] || needsQuotes[' ' | 0x80] ? 0 : -1;
        this.alwaysQuoted = forced(options, fields);
        this.checked = new boolean[fields.size()];
        boolean usual = ",;|\t".contains(separator) && quote == '"' && nulls.isEmpty();
        for (int column = 0; column < checked.length; column++) {
            Type type = fields.get(column).type();
            boolean isPlainTime = (type.kind() == Type.Kind.DATE || type.isTimestamp()) && !isFormatted(type);
            checked[column] =
                    !usual || alwaysQuoted[column] || !(type.isNumeric() || (isPlainTime && !escapesFormulas));
            addColumn(fields.get(column), values -> Expressions.cast(values, Type.VARCHAR, options.zone()));
        }
    }

    private static boolean[] forced(FormatOptions options, List<Field> fields) {
        boolean[] forced = new boolean[fields.size()];
        for (String name : options.texts("force_quote").orElse(List.of())) {
            Integer index = FileNames.indexes(fields).get(FileNames.key(name));
            if (index == null && !name.equals("*")) {
                throw ErrorCode.BINDING.error("FORCE_QUOTE names \"" + name + "\", which is not a column");
            }
            Arrays.fill(forced, index == null ? 0 : index, index == null ? forced.length : index + 1, true);
        }
        return forced;
    }

    @Override
    protected void writeStart(Bytes into) {
        for (int column = 0; header && column < fields.size(); column++) {
            int start = into.size();
            into.add(fields.get(column).name().getBytes(UTF_8));
            if (escapesFormulas) {
                escapeFormula(start, into);
            }
            // A name that reads as a number or a date would make the header look like a row.
            if (quote != Dialect.NONE
                    && VALUE.matcher(fields.get(column).name()).matches()) {
                enclose(start, into);
            } else {
                protect(start, column, into);
            }
            into.add(column + 1 < fields.size() ? delimiter : lineBreak);
        }
    }

    @Override
    protected void writeRows(ViewVector[] columns, int count, boolean first, Bytes into) {
        long between = Views.load(delimiter, 0, delimiter.length);
        long after = Views.load(lineBreak, 0, lineBreak.length);
        long[][] views = Arrays.stream(columns).map(ViewVector::values).toArray(long[][]::new);
        long[][] validities = Arrays.stream(columns).map(ViewVector::validity).toArray(long[][]::new);
        byte[][][] buffers = Arrays.stream(columns).map(ViewVector::buffers).toArray(byte[][][]::new);
        int at = into.extend(mostBytes(columns, count));
        byte[] bytes = into.array();
        int longest = 0;
        for (int row = 0; row < count; row++) {
            int lineStart = at;
            for (int column = 0; column < views.length; column++) {
                int start = at;
                if (Validity.isNull(validities[column], row)) {
                    System.arraycopy(nullText, 0, bytes, at, nullText.length);
                    at += nullText.length;
                } else {
                    at = Views.write(views[column][2 * row], views[column][2 * row + 1], buffers[column], bytes, at);
                    if (checked[column] && (escapesFormulas || needsProtection(bytes, start, at, column))) {
                        at = rewrite(start, at, column, into);
                        bytes = into.array();
                    }
                }
                LittleEndian.putLong(bytes, at, between);
                at += delimiter.length;
            }
            at -= delimiter.length;
            LittleEndian.putLong(bytes, at, after);
            at += lineBreak.length;
            longest = Math.max(longest, at - lineStart);
        }
        into.truncate(at);
        longestLine.accumulateAndGet(longest, Math::max);
    }

    /** Room for the rows if no value needs quotes. */
    private long mostBytes(ViewVector[] columns, int count) {
        long bytes = Views.MAX_INLINE + (long) count * lineBreak.length;
        for (ViewVector column : columns) {
            bytes += column.lengths(0, count)
                    + (long) count * (delimiter.length + (column.validity() == null ? 0 : nullText.length));
        }
        return bytes;
    }

    /** Escapes and quotes the value that was just written, and returns its new end. The room after it stays as large. */
    private int rewrite(int start, int end, int column, Bytes into) {
        int room = into.size() - end;
        into.truncate(end);
        if (escapesFormulas && !fields.get(column).type().isNumeric()) {
            escapeFormula(start, into);
        }
        protect(start, column, into);
        return into.extend(room);
    }

    @Override
    public Map<String, Value> readOptions() {
        Map<String, Value> options = new HashMap<>(super.readOptions());
        options.put("auto_detect", Value.FALSE);
        options.put("allow_quoted_nulls", Value.FALSE);
        options.put("header", header ? Value.TRUE : Value.FALSE);
        options.put("delimiter", Value.of(new String(delimiter, UTF_8)));
        options.put("quote", Value.of(quote == Dialect.NONE ? "" : Character.toString(quote)));
        options.put("escape", Value.of(escape == Dialect.NONE ? "" : Character.toString(escape)));
        if (nullText.length > 0) {
            options.put("nullstr", Value.of(new String(nullText, UTF_8)));
        }
        if (longestLine.get() >= USUAL_LINE_BYTES) {
            options.put("max_line_size", Value.ofBits(Type.BIGINT, longestLine.get() + 1));
        }
        return options;
    }

    @Override
    protected byte[] note(Bytes text, int from) {
        if (fields.size() == 1) {
            return new byte[0];
        }
        boolean likeSpreadsheet = lineBreak[0] == '\r' || delimiter[0] == ';';
        int rowBytes = fields.size() - 1 + lineBreak.length;
        int start = Math.max(from, text.size() - (likeSpreadsheet ? 1 : 2) * rowBytes);
        boolean bare = start == from || text.array()[start - 1] == lineBreak[lineBreak.length - 1];
        for (int at = start; at < text.size(); at++) {
            byte next = text.array()[at];
            bare &= next == delimiter[0] || next == '\r' || next == '\n';
        }
        return bare ? lineBreak : new byte[0];
    }

    /**
     * If the last rows are all NULL, a blank line is added. A reader would otherwise drop them as a spreadsheet's
     * {@link EmptyRows}.
     */
    @Override
    protected void writeEnd(byte[] lastNote, Bytes into) {
        into.add(lastNote);
    }

    /** Puts an apostrophe before the value that was just written, if a spreadsheet could take it for a formula. */
    private static void escapeFormula(int start, Bytes into) {
        int end = into.size();
        int first = start;
        while (first < end && into.array()[first] == ' ') {
            first++;
        }
        if (first < end && "=+-@\t\r\n".indexOf(into.array()[first]) >= 0) {
            into.extend(1);
            System.arraycopy(into.array(), start, into.array(), start + 1, end - start);
            into.array()[start] = '\'';
        }
    }

    /** Puts the value that was just written in quotes, if it needs them. */
    private void protect(int start, int column, Bytes into) {
        if (!needsProtection(into.array(), start, into.size(), column)) {
            return;
        }
        if (quote == Dialect.NONE) {
            throw ErrorCode.INVALID_INPUT.error(
                    "a value of column \"%s\" has the delimiter or a line break in it, and cannot be written without quotes"
                            .formatted(fields.get(column).name()));
        }
        enclose(start, into);
    }

    @Inlined
    private boolean needsProtection(byte[] bytes, int start, int end, int column) {
        return hasSpecial(bytes, start, end)
                || (quote != Dialect.NONE
                        && (alwaysQuoted[column]
                                // Readers that detect quotes would take these apostrophes for them.
                                || (end > start && bytes[start] == '\'' && bytes[end - 1] == '\'')
                                || (end - start == nullText.length
                                        && Arrays.equals(bytes, start, end, nullText, 0, nullText.length))));
    }

    /** Passes over eight bytes at a time while all are above the special ones, as letters mostly are, or are spaces. */
    @Inlined
    private boolean hasSpecial(byte[] bytes, int start, int end) {
        for (int at = start; at < end; at += Long.BYTES) {
            long word = LittleEndian.getLong(bytes, at);
            long spaces = ~(((word ^ ' ' * ONES) & ~HIGH_BITS) + ~HIGH_BITS);
            long suspects = ~((word & ~HIGH_BITS) + aboveSpecial) & ~(spaces & harmlessSpace) & HIGH_BITS;
            suspects &= -1L >>> (Math.max(at + Long.BYTES - end, 0) << 3);
            for (; suspects != 0; suspects &= suspects - 1) {
                if (needsQuotes[bytes[at + (Long.numberOfTrailingZeros(suspects) >>> 3)] & 0xFF]) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Works backwards, so that no byte is overwritten before it has moved. */
    private void enclose(int start, Bytes into) {
        int end = into.size();
        int added = 2;
        for (int at = start; at < end; at++) {
            added += into.array()[at] == quote || into.array()[at] == escape ? 1 : 0;
        }
        into.extend(added);
        byte[] bytes = into.array();
        int to = into.size();
        bytes[--to] = (byte) quote;
        for (int at = end - 1; at >= start; at--) {
            byte character = bytes[at];
            bytes[--to] = character;
            if (character == quote || character == escape) {
                bytes[--to] = (byte) escape;
            }
        }
        bytes[start] = (byte) quote;
    }
}
