package dev.basalt.format.text;

import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import java.io.Serializable;

/**
 * How a column's texts become values in one file.
 *
 * @param possible the mask of the spellings that the values seen so far allow, which those of wider types may be among
 * @param guessed whether the type was detected. A declared type also takes whatever a cast to it takes
 * @param truncates whether a time may lose its digits beyond microseconds
 * @param cast converts {@link #INPUT} where the spelling does not, and gives NULL for what it cannot convert. Its type is
 *     the one that is parsed, from which a {@link CheckedCast} leads to {@code type} if that is another
 * @param zone in which a time without an offset becomes an instant
 */
public record TextType(
        Type type,
        Spelling spelling,
        int possible,
        boolean guessed,
        boolean truncates,
        NumberStyle style,
        Expression cast,
        Zone zone)
        implements Serializable {
    static final Column INPUT = new Column(0, "text", Type.VARCHAR);

    /**
     * Whether a value that failed to convert fits another possible spelling. If so, running type detection again on all rows may
     * help.
     */
    public boolean mayFit(TypeDetector detector, byte[] bytes, int from, int to) {
        int fitting = detector.narrow(possible & ~Spelling.GIVEN, bytes, from, to);
        if (guessed || !type.isNumeric()) {
            return (fitting & ~spelling.bit()) != 0;
        }
        // A declared type has already been tried with the decimal separator in use.
        return fitting != 0
                && (fitting & (style.point() == '.' ? Spelling.DECIMAL_POINT : Spelling.DECIMAL_COMMA)) == 0;
    }

    /** Whether some values may have two readings. */
    public boolean isAmbiguous() {
        return rivals() != 0;
    }

    /** The mask of the other spellings that fit the column just as well, and may give other values. */
    int rivals() {
        if (!type.isNumeric()) {
            return spelling.isIn(Spelling.GIVEN) ? 0 : possible & Spelling.maskOf(spelling.type()) & ~spelling.bit();
        }
        boolean either = (possible & Spelling.DECIMAL_POINT) != 0 && (possible & Spelling.DECIMAL_COMMA) != 0;
        return either && !(guessed && spelling.isIn(Spelling.PLAIN_INTEGERS)) ? Spelling.COMMA_REAL.bit() : 0;
    }
}
