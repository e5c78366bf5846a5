package dev.basalt.engine.evaluate.predicate;

import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.vector.ByteVector;
import dev.basalt.engine.vector.RowFlags;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.Vector;
import org.jspecify.annotations.Nullable;

/** A three-valued result as two bitmaps; a row in neither is NULL. Bits past the last row mean nothing. */
public final class Truth {
    public long[] isTrue = {};
    public long[] isFalse = {};

    /** Which of the bitmaps a caller will read. A row that is missing from those needs no more work. */
    public enum Wanted {
        TRUE,
        FALSE,
        BOTH;

        public Wanted negated() {
            return this == BOTH ? BOTH : this == TRUE ? FALSE : TRUE;
        }
    }

    /** Takes the values of a BOOLEAN vector. */
    Truth set(Vector booleans, int count) {
        ByteVector flags = (ByteVector) booleans.flat(count);
        RowFlags.pack(flags.values(), count, begin(count));
        return finish(flags.validity(), count);
    }

    /** Makes room, and returns the bitmap in which to set the rows that would be true but for NULLs. */
    long[] begin(int count) {
        isTrue = Selections.ensureBits(isTrue, count);
        isFalse = Selections.ensureBits(isFalse, count);
        return isTrue;
    }

    /** Makes the other rows false, and then the rows that are not valid NULL. */
    Truth finish(long @Nullable [] validity, int count) {
        Selections.invert(isTrue, count, isFalse);
        return nullWhereInvalid(validity, count);
    }

    Truth nullWhereInvalid(long @Nullable [] validity, int count) {
        Validity.intersect(isTrue, validity, count);
        Validity.intersect(isFalse, validity, count);
        return this;
    }

    public Truth negate() {
        long[] wasTrue = isTrue;
        isTrue = isFalse;
        isFalse = wasTrue;
        return this;
    }

    Truth negateIf(boolean negated) {
        return negated ? negate() : this;
    }
}
