package dev.basalt.format.text;

import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.type.Type;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;

/** Detects a text column's type from sample values: finds the {@link Spelling}s that all of them fit. It is for one thread. */
public final class TypeDetector {
    /** A shorter integer is exact as a DOUBLE. */
    private static final int LONG_INTEGER_LENGTH = 16;

    private static final int BIGINTS = Spelling.maskOf(Type.BIGINT);
    private static final int GROUP = 3;
    private static final int POINTS_OF_AN_ADDRESS = 3;
    private static final int DOTTED_DATE_LENGTH = "00.00.".length();

    private final ValueParser parser;
    private final Cells cell;
    private final Map<Spelling, Converter> given = new EnumMap<>(Spelling.class);
    private boolean misfit;

    public TypeDetector(Conventions conventions, Reservation memory) {
        this.parser = new ValueParser(conventions.style(), 0);
        this.cell = new Cells(memory);
        for (Spelling spelling : Spelling.in(conventions.candidates() & Spelling.GIVEN)) {
            TextType type = conventions.detected(
                    ColumnEvidence.none(spelling.bit()), conventions.typeOf(spelling), FileConventions.NONE);
            given.put(spelling, new Converter(type, memory, Kernels.scalar(), (index, fault) -> misfit = true));
        }
    }

    /** Adds a batch's values to the evidence. A tolerant look passes over those that fit none of its spellings. */
    public ColumnEvidence observe(ColumnEvidence before, Cells cells, boolean tolerant) {
        int spellings = before.spellings();
        int traits = before.traits();
        for (int index = 0; index < cells.count && spellings != 0; index++) {
            int from = cells.starts[index];
            int to = from + cells.lengths[index];
            if (to > from) {
                int fitting = narrow(spellings, cells.bytes, from, to);
                if (fitting != 0 || !tolerant) {
                    spellings = fitting;
                    traits |= traits(fitting, cells.bytes, from, to);
                }
            }
        }
        return new ColumnEvidence(spellings, traits);
    }

    /** The spellings of a mask that a value fits too. */
    public int narrow(int mask, byte[] bytes, int from, int to) {
        int fitting = 0;
        for (int rest = mask; rest != 0; rest &= rest - 1) {
            Spelling spelling = Spelling.first(rest);
            if (fits(spelling, bytes, from, to)) {
                if (spelling == Spelling.INTEGER) {
                    return fitting | (rest & Spelling.NUMBERS);
                }
                fitting |= spelling.bit();
            }
        }
        return fitting;
    }

    private boolean fits(Spelling spelling, byte[] bytes, int from, int to) {
        if (!spelling.isIn(Spelling.GIVEN)) {
            parser.parse(spelling, bytes, from, to);
            // This spelling has a twin for nanoseconds. In the others, the reader refuses them.
            return parser.fits && !(spelling == Spelling.YEAR_FIRST_TIMESTAMP && parser.wasCut(spelling));
        }
        misfit = false;
        Objects.requireNonNull(given.get(spelling)).convert(cell.of(bytes, from, to));
        return !misfit;
    }

    /** The traits of a value that fits these spellings, as in {@link ColumnEvidence}. */
    public int traits(int fitting, byte[] bytes, int from, int to) {
        int traits = ColumnEvidence.SEEN;
        if ((fitting & Spelling.NUMBERS) != 0) {
            return traits | traitsOfNumber(bytes, from, to);
        }
        for (int at = from; at < Math.min(to, from + DOTTED_DATE_LENGTH); at++) {
            traits |= bytes[at] == '.' ? ColumnEvidence.HAS_POINT : 0;
        }
        return traits;
    }

    private int traitsOfNumber(byte[] bytes, int from, int to) {
        int points = 0;
        int commas = 0;
        int digits = 0;
        int firstGroup = 0;
        boolean plus = false;
        boolean zeroAfterComma = false;
        boolean other = false;
        for (int at = from; at < to; at++) {
            switch (bytes[at]) {
                case '.' -> points++;
                case ',' -> {
                    commas++;
                    zeroAfterComma |= bytes[at + 1] == '0';
                }
                case '+' -> plus = true;
                case ' ' -> firstGroup = firstGroup == 0 ? digits : firstGroup;
                case '0', '1', '2', '3', '4', '5', '6', '7', '8', '9' -> digits++;
                default -> other = true;
            }
        }
        boolean quantity = other
                || commas > 0
                || (points > 0 && points != POINTS_OF_AN_ADDRESS)
                || (!plus && (digits <= GROUP || (firstGroup > 0 && firstGroup < GROUP)));
        return (points > 0 ? ColumnEvidence.HAS_POINT : 0)
                | (commas > 0 ? ColumnEvidence.HAS_COMMA : 0)
                | (quantity ? ColumnEvidence.QUANTITY : 0)
                | (points > 0 || other || zeroAfterComma || digits != GROUP * (commas + 1)
                        ? ColumnEvidence.NOT_A_LIST
                        : 0)
                | (digits >= LONG_INTEGER_LENGTH && isLongInteger(bytes, from, to) ? ColumnEvidence.LONG_INTEGER : 0);
    }

    private boolean isLongInteger(byte[] bytes, int from, int to) {
        for (int rest = BIGINTS; rest != 0; rest &= rest - 1) {
            long value = parser.parse(Spelling.first(rest), bytes, from, to);
            if (parser.fits) {
                return Math.abs(value) >>> Long.numberOfTrailingZeros(value) > NumberText.EXACT_DOUBLES;
            }
        }
        return fits(Spelling.HUGE_INTEGER, bytes, from, to);
    }
}
