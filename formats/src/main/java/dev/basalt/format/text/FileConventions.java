package dev.basalt.format.text;

import dev.basalt.engine.type.Type;
import java.util.Collection;
import java.util.List;

/**
 * How one file writes numbers and dates, as far as its columns show it for certain. One program wrote them all, so this can
 * settle a column that could be read in two ways. Another file never does.
 */
public final class FileConventions {
    /** What is known of the decimal separator before any value is seen. */
    public enum DecimalMark {
        /** An option names it, or the format has only one. */
        GIVEN,
        /** As between commas. A decimal comma counts only after thousands points, since {@code 1,2} may be a list. */
        POINT,
        /** As between tabs: a point, unless the file shows otherwise. */
        LIKELY_POINT,
        /** As between semicolons. */
        EITHER
    }

    /** For values that are not compared with others. */
    public static final FileConventions NONE = new FileConventions(DecimalMark.GIVEN, List.of());

    private static final int MARKS = ColumnEvidence.HAS_POINT | ColumnEvidence.HAS_COMMA;

    private final DecimalMark mark;

    /** The marks seen in columns that can only have decimal points. A comma there separates thousands. */
    private int inPointColumns;

    /** The marks seen in columns that can only have decimal commas. */
    private int inCommaColumns;

    /** Dates such as 15.01.2024 come from countries with decimal commas. */
    private boolean dottedDates;

    /** The masks of the orders of day and month that some column must have. */
    private int orders;

    public FileConventions(DecimalMark mark, Collection<ColumnEvidence> columns) {
        this.mark = mark;
        columns.stream().filter(ColumnEvidence::isSeen).forEach(this::learn);
    }

    private void learn(ColumnEvidence column) {
        boolean point = column.fits(Spelling.DECIMAL_POINT);
        if (point != column.fits(Spelling.DECIMAL_COMMA) && column.has(ColumnEvidence.QUANTITY)) {
            inPointColumns |= point ? column.traits() & MARKS : 0;
            inCommaColumns |= point ? 0 : column.traits() & MARKS;
        }
        inCommaColumns |= column.has(ColumnEvidence.MAY_HAVE_DECIMAL_COMMA) ? ColumnEvidence.HAS_COMMA : 0;
        for (int order : new int[] {Spelling.DAY_FIRST, Spelling.MONTH_FIRST}) {
            if (column.fits(order) && !column.fits(Spelling.TIMES & ~order)) {
                orders |= order;
                dottedDates |= order == Spelling.DAY_FIRST && column.has(ColumnEvidence.HAS_POINT);
            }
        }
    }

    /**
     * Narrows a column's possible spellings by what the file's other columns show. If several readings stay plausible, all are
     * kept.
     */
    public ColumnEvidence settle(ColumnEvidence column) {
        if (!column.isSeen()) {
            return column;
        }
        if (column.fits(Spelling.GIVEN)) {
            return column.only(Integer.lowestOneBit(column.spellings()));
        }
        if (column.fits(Spelling.NUMBERS)) {
            int kept = numbers(column);
            // A second look at the file no longer sees numbers in such a column, but must stay in doubt.
            return kept == 0 && column.has(ColumnEvidence.HAS_COMMA) && !column.fits(Spelling.DECIMAL_POINT)
                    ? new ColumnEvidence(0, column.traits() | ColumnEvidence.MAY_HAVE_DECIMAL_COMMA)
                    : column.only(kept);
        }
        boolean oneOrder = orders == Spelling.DAY_FIRST || orders == Spelling.MONTH_FIRST;
        return oneOrder && column.fits(orders) ? column.only(orders) : column;
    }

    /** The spellings of a column of fractions. If its values have shown no mark yet, a later point may be taken as a decimal one. */
    int presume(ColumnEvidence column) {
        return column.spellings() & (!column.has(MARKS) && presumesPoint() ? ~Spelling.DECIMAL_COMMA : -1);
    }

    /** Whether a point in a number is a decimal one, unless its own column shows otherwise. */
    private boolean presumesPoint() {
        return (mark == DecimalMark.POINT && (inCommaColumns & ColumnEvidence.HAS_POINT) == 0)
                || (inCommaColumns == 0
                        && ((inPointColumns & ColumnEvidence.HAS_POINT) != 0
                                || (mark == DecimalMark.LIKELY_POINT && !dottedDates)));
    }

    private int numbers(ColumnEvidence column) {
        if (mark == DecimalMark.GIVEN || column.fits(Spelling.PLAIN_INTEGERS)) {
            return Spelling.NUMBERS;
        }
        if (!column.has(ColumnEvidence.QUANTITY) && !column.fits(Spelling.REAL.bit())) {
            return 0;
        }
        int marks = column.traits() & MARKS;
        if (mark == DecimalMark.POINT
                && marks == ColumnEvidence.HAS_COMMA
                && !column.has(ColumnEvidence.NOT_A_LIST)
                && inPointColumns != MARKS) {
            return 0;
        }
        if (!column.fits(Spelling.DECIMAL_POINT)) {
            return mark == DecimalMark.POINT && marks != MARKS ? 0 : Spelling.DECIMAL_COMMA;
        }
        if (!column.fits(Spelling.DECIMAL_COMMA) || marks == 0) {
            return Spelling.NUMBERS;
        }
        // A mark may be followed by three digits in every value. Another column then has to show what that same mark
        // means.
        boolean point = marks == ColumnEvidence.HAS_POINT
                ? presumesPoint()
                : marks == ColumnEvidence.HAS_COMMA && commasPartThousands();
        if (point) {
            return Spelling.DECIMAL_POINT;
        }
        // Between commas, a column such as "1,2" may hold lists, and a point is too usual to be overruled.
        boolean telling = mark != DecimalMark.POINT || (marks == ColumnEvidence.HAS_COMMA && inCommaColumns == MARKS);
        return telling && marks != MARKS && inPointColumns == 0 && (inCommaColumns & marks) != 0
                ? Spelling.DECIMAL_COMMA
                : Spelling.maskOf(Type.DOUBLE);
    }

    private boolean commasPartThousands() {
        return inCommaColumns == 0
                && (mark == DecimalMark.POINT
                        || (inPointColumns & (mark == DecimalMark.EITHER ? ColumnEvidence.HAS_COMMA : MARKS)) != 0);
    }
}
