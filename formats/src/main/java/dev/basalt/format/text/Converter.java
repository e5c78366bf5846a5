package dev.basalt.format.text;

import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.evaluate.Projection;
import dev.basalt.engine.function.value.TextCursor;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.ByteVector;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.IntVector;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.PairVector;
import dev.basalt.engine.vector.ShortVector;
import dev.basalt.engine.vector.Vector;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.Views;
import dev.basalt.format.bytes.Buffers;
import dev.basalt.format.bytes.Utf8Validator;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Turns one column's texts into a vector, batch after batch. Strings become views of the text. Other values are parsed in
 * place where they have their usual spelling, and only what is left over goes through the engine's cast.
 */
public final class Converter {
    private final TextType type;
    private final Reservation memory;
    private final Kernels kernels;
    private final Misfits misfits;
    private final ValueParser parser;
    private final Type parsedType;
    private final int rivals;
    private final @Nullable CheckedCast declaredCast;
    private final IntConsumer notOfTheType;
    private final long least;
    private final long greatest;
    private final Batch input = new Batch(1);
    private @Nullable Projection cast;
    private FlatVector result;
    private FlatVector texts = FlatVector.create(Type.VARCHAR);
    private long[] parsed = {};
    private int[] leftovers = {};

    /** Why a value was not converted. */
    public enum Fault {
        NOT_OF_THE_TYPE,
        NOT_UTF_8,
        AMBIGUOUS,
        /** A time has digits beyond microseconds, which its detected type would drop. */
        NANOSECONDS
    }

    /** Throws, or returns to have the value made NULL. */
    public interface Misfits {
        void found(int index, Fault fault);
    }

    public Converter(TextType type, Reservation memory, Kernels kernels, Misfits misfits) {
        this.type = type;
        this.memory = memory;
        this.kernels = kernels;
        this.misfits = misfits;
        Type target = type.cast().type();
        this.parsedType = target;
        this.rivals = type.rivals();
        this.declaredCast =
                target.equals(type.type()) ? null : new CheckedCast(target, type.type(), type.zone(), kernels);
        this.notOfTheType = index -> misfits.found(index, Fault.NOT_OF_THE_TYPE);
        this.parser = new ValueParser(type.style(), target.scale());
        boolean bounded = target.isExact() && target.layout() != Layout.WIDE;
        this.least = bounded ? target.minimum().longValue() : Long.MIN_VALUE;
        this.greatest = bounded ? target.maximum().longValue() : Long.MAX_VALUE;
        this.result = FlatVector.create(target);
    }

    /** The vector borrows the cells' bytes, and holds until the next call. */
    public Vector convert(Cells cells) {
        result = Buffers.reset(memory, result, cells.count);
        if (parsedType.equals(Type.VARCHAR)) {
            point(cells, (ViewVector) result);
        } else {
            leftovers = Buffers.ensure(memory, leftovers, cells.count);
            int left = result instanceof PairVector ? listValues(cells) : parse(cells);
            if (rivals != 0) {
                compareWithRivals(cells);
            }
            if (left > 0) {
                castLeftovers(cells, left);
            }
        }
        return declaredCast == null ? result : declaredCast.apply(result, cells.count, notOfTheType);
    }

    private void point(Cells cells, ViewVector views) {
        byte[] bytes = cells.bytes;
        int buffer = views.addBuffer(bytes);
        for (int index = 0; index < cells.count; index++) {
            int start = cells.starts[index];
            int length = cells.lengths[index];
            if (length < 0) {
                views.setNull(index);
            } else if (isAscii(bytes, start, length) || Utf8Validator.isValid(bytes, start, start + length)) {
                views.point(index, bytes, buffer, start, length);
            } else {
                reject(index, Fault.NOT_UTF_8);
            }
        }
    }

    private static boolean isAscii(byte[] bytes, int start, int length) {
        long any = Views.load(bytes, start + (length & -Long.BYTES), length & (Long.BYTES - 1));
        for (int at = start; at <= start + length - Long.BYTES; at += Long.BYTES) {
            any |= LittleEndian.getLong(bytes, at);
        }
        return (any & 0x8080_8080_8080_8080L) == 0;
    }

    /** Fills in the values that fit the spelling, lists the others, and returns how many those are. */
    private int parse(Cells cells) {
        long[] values;
        if (result instanceof LongVector longs) {
            values = longs.values();
        } else {
            parsed = Buffers.ensure(memory, parsed, cells.count);
            values = parsed;
        }
        ShortValues.read(type.spelling(), cells, values);
        int left = 0;
        for (int index = 0; index < cells.count; index++) {
            long value = values[index];
            if ((value == ShortValues.UNUSUAL || value > greatest) && !parseUnusual(cells, index, values)) {
                leftovers[left++] = index;
            }
        }
        narrow(values, cells.count);
        return left;
    }

    private boolean parseUnusual(Cells cells, int index, long[] values) {
        int start = cells.starts[index];
        if (cells.lengths[index] < 0) {
            result.setNull(index);
            return true;
        }
        long value = parser.parse(type.spelling(), cells.bytes, start, start + cells.lengths[index]);
        values[index] = value;
        if (parser.fits && !type.truncates() && parser.wasCut(type.spelling())) {
            reject(index, Fault.NANOSECONDS);
        }
        return parser.fits && value >= least && value <= greatest;
    }

    private void narrow(long[] values, int count) {
        if (result instanceof IntVector ints) {
            for (int index = 0; index < count; index++) {
                ints.values()[index] = (int) values[index];
            }
        } else if (result instanceof ShortVector shorts) {
            for (int index = 0; index < count; index++) {
                shorts.values()[index] = (short) values[index];
            }
        } else if (result instanceof ByteVector bytes) {
            for (int index = 0; index < count; index++) {
                bytes.values()[index] = (byte) values[index];
            }
        }
    }

    private int listValues(Cells cells) {
        int left = 0;
        for (int index = 0; index < cells.count; index++) {
            if (cells.lengths[index] < 0) {
                result.setNull(index);
            } else {
                leftovers[left++] = index;
            }
        }
        return left;
    }

    private void compareWithRivals(Cells cells) {
        boolean numeric = parsedType.isNumeric();
        Spelling own = numeric ? Spelling.POINT_REAL : type.spelling();
        for (int index = 0; index < cells.count; index++) {
            int start = cells.starts[index];
            int end = start + cells.lengths[index];
            if (end > start && (numeric ? hasMark(cells.bytes, start, end) : !isYearFirst(cells.bytes, start, end))) {
                long value = parser.parse(own, cells.bytes, start, end);
                if (parser.fits && hasOtherReading(value, cells.bytes, start, end)) {
                    reject(index, Fault.AMBIGUOUS);
                }
            }
        }
    }

    private static boolean hasMark(byte[] bytes, int from, int to) {
        boolean found = false;
        for (int at = from; at < to; at++) {
            found |= bytes[at] == '.' || bytes[at] == ',';
        }
        return found;
    }

    /** Whether a date starts with four digits, and so has one reading. */
    private static boolean isYearFirst(byte[] bytes, int from, int to) {
        return to - from > 4 && TextCursor.isDigit(bytes[from + 1]) && TextCursor.isDigit(bytes[from + 2]);
    }

    private boolean hasOtherReading(long value, byte[] bytes, int from, int to) {
        for (int rest = rivals; rest != 0; rest &= rest - 1) {
            if (parser.parse(Spelling.first(rest), bytes, from, to) != value && parser.fits) {
                return true;
            }
        }
        return false;
    }

    private void castLeftovers(Cells cells, int left) {
        texts = Buffers.reset(memory, texts, left);
        ViewVector views = (ViewVector) texts;
        int buffer = views.addBuffer(cells.bytes);
        boolean styled =
                !type.guessed() && parsedType.isNumeric() && !type.style().equals(NumberStyle.PLAIN);
        int count = 0;
        for (int i = 0; i < left; i++) {
            int index = leftovers[i];
            int start = cells.starts[index];
            int end = start + cells.lengths[index];
            int length = styled ? parser.normalize(cells.bytes, start, end) : end - start;
            if (!Utf8Validator.isValid(cells.bytes, start, end)) {
                reject(index, Fault.NOT_UTF_8);
            } else if (length < 0 || !mayCast(cells.bytes, start, end)) {
                reject(index, Fault.NOT_OF_THE_TYPE);
            } else {
                if (styled) {
                    views.set(count, parser.normalized(), 0, length);
                } else {
                    views.point(count, cells.bytes, buffer, start, length);
                }
                leftovers[count++] = index;
            }
        }
        if (count > 0) {
            cast(count);
        }
    }

    private boolean mayCast(byte[] bytes, int start, int end) {
        return switch (type.spelling()) {
            case GIVEN_DATE, GIVEN_TIMESTAMP -> true;
            // The cast would take 01/02/03 for a day in the year 1.
            case DAY_FIRST_DATE, MONTH_FIRST_DATE, DAY_FIRST_TIMESTAMP, MONTH_FIRST_TIMESTAMP -> false;
            case HUGE_INTEGER, UUID -> {
                parser.parse(type.spelling(), bytes, start, end);
                yield parser.fits;
            }
            default -> !type.guessed();
        };
    }

    private void cast(int count) {
        if (cast == null) {
            cast = new Projection(List.of(type.cast()), List.of(TextType.INPUT), new EvaluationContext(kernels));
        }
        input.setSize(count).setColumn(0, texts);
        FlatVector values = cast.apply(input).flat(0);
        result.scatterValues(values, leftovers, count);
        for (int i = 0; values.validity() != null && i < count; i++) {
            if (values.isNull(i)) {
                reject(leftovers[i], Fault.NOT_OF_THE_TYPE);
            }
        }
    }

    private void reject(int index, Fault fault) {
        misfits.found(index, fault);
        result.setNull(index);
    }
}
