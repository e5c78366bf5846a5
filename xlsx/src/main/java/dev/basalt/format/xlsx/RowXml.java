package dev.basalt.format.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.Casts;
import dev.basalt.engine.function.loop.Lanes;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.type.Intervals;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.format.bytes.Bytes;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows as a sheet's XML. Neither rows nor cells are numbered, and text stands in its cell, so that a piece need not know what comes
 * before it. No cell is ever a formula.
 */
final class RowXml {
    private static final int LONGEST_TEXT = 32_767;

    private static final byte[] ROW = ascii("<row>");
    private static final byte[] ROW_END = ascii("</row>");
    private static final byte[] ROW_OF_NULLS = ascii(SheetRows.ROW_OF_NULLS);
    private static final byte[] EMPTY = ascii("<c/>");
    private static final byte[] NUMBER = ascii("<c><v>");
    private static final byte[] BOOLEAN = ascii("<c t=\"b\"><v>");
    private static final byte[] VALUE_END = ascii("</v></c>");
    private static final byte[] TEXT = ascii("<c t=\"inlineStr\"><is><t xml:space=\"preserve\">");
    private static final byte[] TEXT_END = ascii("</t></is></c>");
    private static final byte[] AMPERSAND = ascii("&amp;");
    private static final byte[] LESS = ascii("&lt;");
    private static final byte[] GREATER = ascii("&gt;");
    private static final byte[] RETURN = ascii("&#13;");

    private final List<Field> fields;
    private final Epoch epoch;
    private final Zone zone;
    private final Bytes into;
    private final Slice slice = new Slice();

    /** The start of a cell of each style. */
    private final byte[][] styled;

    RowXml(List<Field> fields, WorkbookEdit workbook, Zone zone, Bytes into) {
        this.fields = fields;
        this.epoch = workbook.epoch();
        this.zone = zone;
        this.into = into;
        this.styled = Arrays.stream(CellStyle.values())
                .map(style -> ascii("<c s=\"" + (workbook.firstStyle() + style.ordinal())
                        + (style == CellStyle.QUOTED ? "\" t=\"inlineStr\"><is><t xml:space=\"preserve\">" : "\"><v>")))
                .toArray(byte[][]::new);
    }

    /** The type in which {@link #rows} takes a column. */
    static Type inputType(Type type) {
        return switch (type.kind()) {
            case BOOLEAN, DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> type;
            case TIMESTAMP_NS -> Type.TIMESTAMP;
            default -> Type.VARCHAR;
        };
    }

    void header() {
        into.add(ROW);
        for (Field field : fields) {
            byte[] name = field.name().getBytes(UTF_8);
            text(slice.wrap(name, 0, name.length), field);
        }
        into.add(ROW_END);
    }

    void rows(Batch batch) {
        for (int row = 0; row < batch.size(); row++) {
            int width = fields.size();
            while (width > 0 && batch.flat(width - 1).isNull(row)) {
                width--;
            }
            if (width == 0) {
                into.add(ROW_OF_NULLS);
                continue;
            }
            into.add(ROW);
            for (int column = 0; column < width; column++) {
                cell(fields.get(column), batch.flat(column), row);
            }
            into.add(ROW_END);
        }
    }

    private void cell(Field field, FlatVector values, int row) {
        if (values.isNull(row)) {
            into.add(EMPTY);
        } else if (values instanceof ViewVector texts) {
            texts.read(row, slice);
            if (field.type().isNumeric() && fitsNumber(field.type())) {
                into.add(NUMBER);
                into.add(slice.array(), slice.offset(), slice.length());
                into.add(VALUE_END);
            } else {
                text(slice, field);
            }
        } else {
            long bits = Lanes.get(values.layout().width(), Lanes.array(values), row);
            switch (field.type().kind()) {
                case BOOLEAN -> {
                    into.add(BOOLEAN);
                    into.add('0' + bits, 1);
                    into.add(VALUE_END);
                }
                case TIME -> serial(CellStyle.TIME, 0, bits);
                case DATE -> moment(field, CellStyle.DATE, bits, bits, 0);
                default ->
                    moment(
                            field,
                            CellStyle.TIMESTAMP,
                            bits,
                            Math.floorDiv(bits, Intervals.MICROS_PER_DAY),
                            Math.floorMod(bits, Intervals.MICROS_PER_DAY));
            }
        }
    }

    /** Excel has no NaN or infinity, and would put zeros in the place of a long integer's last digits. */
    private boolean fitsNumber(Type type) {
        byte last = slice.array()[slice.offset() + slice.length() - 1];
        int digits = slice.length() - (slice.array()[slice.offset()] == '-' ? 1 : 0);
        return type.isFloating() ? last <= '9' : type.scale() > 0 || digits <= Cell.EXACT_DIGITS;
    }

    private void moment(Field field, CellStyle style, long bits, long day, long micros) {
        long serial = epoch.serial(day);
        if (serial >= 0) {
            serial(style, serial, micros);
        } else {
            byte[] text = Casts.toText(Value.ofBits(inputType(field.type()), bits), zone)
                    .getBytes(UTF_8);
            text(slice.wrap(text, 0, text.length), field);
        }
    }

    private void serial(CellStyle style, long days, long micros) {
        into.add(styled[style.ordinal()]);
        into.add(ascii(
                micros == 0
                        ? Long.toString(days)
                        : Double.toString(days + (double) micros / Intervals.MICROS_PER_DAY)));
        into.add(VALUE_END);
    }

    private void text(Slice text, Field field) {
        byte[] bytes = text.array();
        int from = text.offset();
        int end = from + text.length();
        if (text.length() > LONGEST_TEXT && text.toString().length() > LONGEST_TEXT) {
            throw ErrorCode.LIMIT_EXCEEDED.error(
                    "a value of column \"%s\" has more than the %d characters that a cell holds"
                            .formatted(field.name(), LONGEST_TEXT));
        }
        into.add(from < end && "=+-@".indexOf(bytes[from]) >= 0 ? styled[CellStyle.QUOTED.ordinal()] : TEXT);
        for (int at = from; at < end; at++) {
            // U+FFFE and U+FFFF, which XML lacks.
            boolean noCharacter =
                    bytes[at] == (byte) 0xEF && bytes[at + 1] == (byte) 0xBF && (bytes[at + 2] & 0xFE) == 0xBE;
            byte[] escape = noCharacter ? escape(0xFFFE | bytes[at + 2] & 1) : escapeOf(bytes, at, end);
            if (escape != null) {
                into.add(bytes, from, at - from);
                into.add(escape);
                at += noCharacter ? 2 : 0;
                from = at + 1;
            }
        }
        into.add(bytes, from, end - from);
        into.add(TEXT_END);
    }

    private static byte @Nullable [] escapeOf(byte[] bytes, int at, int end) {
        return switch (bytes[at]) {
            case '&' -> AMPERSAND;
            case '<' -> LESS;
            case '>' -> GREATER;
            case '\r' -> RETURN;
            case '\n', '\t' -> null;
            case '_' -> startsEscape(bytes, at, end) ? escape('_') : null;
            default -> bytes[at] >= 0 && bytes[at] < ' ' ? escape(bytes[at]) : null;
        };
    }

    /** The closing underscore is not asked for, since the next character's own escape would supply one. */
    private static boolean startsEscape(byte[] bytes, int at, int end) {
        boolean starts = at + 6 < end && bytes[at + 1] == 'x';
        for (int digit = at + 2; starts && digit < at + 6; digit++) {
            starts = HexFormat.isHexDigit(bytes[digit]);
        }
        return starts;
    }

    private static byte[] escape(int character) {
        return ascii("_x" + HexFormat.of().withUpperCase().toHexDigits((char) character) + "_");
    }

    private static byte[] ascii(String text) {
        return text.getBytes(UTF_8);
    }
}
