package dev.basalt.engine.function.loop;

import dev.basalt.engine.function.value.Int128;
import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.function.value.TextCursor;
import dev.basalt.engine.kernel.SubstringSearch;
import dev.basalt.engine.kernel.Words;
import dev.basalt.engine.type.Intervals;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.PairVector;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.Views;
import org.jspecify.annotations.Nullable;

/**
 * The row that a {@link RowFunction} is computing. Arguments are named by their index. The slices, integers, cursor and
 * builder that it hands out are reused, so a function allocates nothing.
 */
public final class ArgumentRow {
    private static final int WIDE = Layout.WIDE.width();

    private final Site site;
    private final Type resultType;
    private final int resultWidth;
    private final int[] widths;

    /** Each argument's stored values, in one long each or in two. Narrower ones are widened for each batch, so that no row asks for a width. */
    private final long[][] words;

    private final int[] shifts;
    private final Words[] wideners;
    private final Slice[] slices;
    private final Int128[] integers;
    private final TextBuilder builder = new TextBuilder();
    private final TextCursor cursor = new TextCursor();
    private final Int128 scratch = new Int128();
    private @Nullable SubstringSearch search;
    private FlatVector[] arguments = {};
    private FlatVector result;
    private Object results;
    private int index;

    ArgumentRow(Site site) {
        this.site = site;
        resultType = site.signature().result();
        resultWidth = resultType.layout().width();
        result = FlatVector.create(resultType);
        results = Lanes.array(result);
        widths = new int[site.arity()];
        words = new long[widths.length][];
        shifts = new int[widths.length];
        wideners = new Words[widths.length];
        slices = new Slice[widths.length];
        integers = new Int128[widths.length];
        for (int argument = 0; argument < widths.length; argument++) {
            widths[argument] = site.parameter(argument).layout().width();
            shifts[argument] = widths[argument] == WIDE ? 1 : 0;
            wideners[argument] = new Words();
            slices[argument] = new Slice();
            integers[argument] = new Int128();
        }
    }

    void open(FlatVector[] newArguments, int count, FlatVector newResult) {
        arguments = newArguments;
        result = newResult;
        results = Lanes.array(result);
        for (int argument = 0; argument < words.length; argument++) {
            words[argument] = arguments[argument] instanceof PairVector pairs
                    ? pairs.values()
                    : wideners[argument].of(arguments[argument], count);
        }
        if (result instanceof ViewVector views && arity() > 0 && arguments[0] instanceof ViewVector first) {
            views.shareBuffers(first.bufferList());
        }
    }

    void moveTo(int row) {
        index = row;
    }

    public int arity() {
        return widths.length;
    }

    public Type type(int argument) {
        return site.parameter(argument);
    }

    /** The session's time zone. */
    public Zone zone() {
        return site.zone();
    }

    public boolean isNull(int argument) {
        return Validity.isNull(arguments[argument].validity(), index);
    }

    /** The stored integer, or the low half of a 128-bit one. */
    public long bits(int argument) {
        return words[argument][index << shifts[argument]];
    }

    /** The high half of the stored integer, extended to 128 bits. */
    public long high(int argument) {
        return widths[argument] == WIDE ? words[argument][2 * index + 1] : bits(argument) >> 63;
    }

    public Int128 wide(int argument) {
        return integers[argument].set(high(argument), bits(argument));
    }

    public double real(int argument) {
        return Lanes.real(widths[argument], bits(argument));
    }

    public Slice text(int argument) {
        return ((ViewVector) arguments[argument]).read(index, slices[argument]);
    }

    public TextCursor cursor(int argument) {
        return cursor.open(text(argument));
    }

    /** The builder, emptied. */
    public TextBuilder builder() {
        return builder.clear();
    }

    public SubstringSearch search() {
        if (search == null) {
            search = site.kernels().get(SubstringSearch.class);
        }
        return search;
    }

    /** An integer that holds no argument. */
    public Int128 scratch() {
        return scratch;
    }

    public void set(long value) {
        Lanes.set(resultWidth, results, index, value);
    }

    public void set(boolean value) {
        set(value ? 1 : 0);
    }

    /** Sets an integer or decimal result, or fails the row if its type cannot hold the value. */
    public void set(Int128 value) {
        if (!value.fits(resultType)) {
            fail();
        } else if (resultWidth == WIDE) {
            setWide(value.high(), value.low());
        } else {
            set(value.low());
        }
    }

    public void set(TextBuilder text) {
        set(text.array(), text.length());
    }

    /** Sets the result to a copy of the first bytes. */
    public void set(byte[] bytes, int length) {
        ((ViewVector) result).set(index, bytes, 0, length);
    }

    /** Sets a result of at most twelve bytes: the first eight, and the rest. Both words are little-endian and filled with zeros. */
    public void setShortText(long first, long rest, int length) {
        setWide(first >>> Integer.SIZE | rest << Integer.SIZE, first << Integer.SIZE | length);
    }

    public void setWide(long high, long low) {
        ((long[]) results)[2 * index] = low;
        ((long[]) results)[2 * index + 1] = high;
    }

    public void setInterval(long months, long days, long micros) {
        setWide(micros, Intervals.low(Math.toIntExact(months), Math.toIntExact(days)));
    }

    public void setReal(double value) {
        set(Lanes.bits(resultWidth, value));
    }

    /** Sets the result to a range of the bytes that {@code text(0)} gave, without copying them. */
    public void setPart(int from, int to) {
        Slice text = slices[0];
        int buffer = Views.buffer(high(0));
        ((ViewVector) result).point(index, text.array(), buffer, text.offset() + from, to - from);
    }

    /** Sets the result to an argument of the same layout. */
    public void setArgument(int argument) {
        if (argument > 0 && result instanceof ViewVector views) {
            Slice text = text(argument);
            views.set(index, text.array(), text.offset(), text.length());
        } else if (resultWidth == WIDE) {
            setWide(high(argument), bits(argument));
        } else {
            set(bits(argument));
        }
    }

    public void setNull() {
        result.setNull(index);
    }

    /** Gives the row to the call's {@link Failure}. The function must then return without setting a result. */
    public void fail() {
        site.fail(arguments, index, result);
    }
}
