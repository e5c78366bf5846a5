package dev.basalt.engine.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The validity of a refillable vector: absent, borrowed from another vector, or its own. Copied on first write. */
public abstract class ValidityHolder {
    private static final long[] NO_WORDS = {};

    private long @Nullable [] validity;
    private long[] owned = NO_WORDS;

    ValidityHolder() {}

    /** The rows that fit without growing. */
    public abstract int capacity();

    public final long @Nullable [] validity() {
        return validity;
    }

    /** Borrows a bitmap, or with {@code null} makes every row valid. */
    public final void shareValidity(long @Nullable [] bitmap) {
        validity = bitmap;
    }

    /** The bitmap, as it stands, made present and safe to change. */
    public final long[] writableValidity() {
        long[] current = validity;
        int words = Validity.words(capacity());
        if (current == owned && owned.length >= words) {
            return owned;
        }
        if (owned.length < words) {
            owned = new long[words];
        }
        int kept = 0;
        if (current != null) {
            kept = Math.min(current.length, words);
            System.arraycopy(current, 0, owned, 0, kept);
        }
        Arrays.fill(owned, kept, owned.length, -1L);
        validity = owned;
        return owned;
    }

    public void setNull(int row) {
        writableValidity()[row >>> 6] &= ~(1L << row);
    }

    /** Makes NULL every row that is NULL in {@code bitmap}. */
    public final void intersectValidity(long @Nullable [] bitmap, int count) {
        if (bitmap == null || bitmap == validity) {
            return;
        }
        if (validity == null) {
            validity = bitmap;
            return;
        }
        Validity.intersect(writableValidity(), bitmap, count);
    }

    /** Gives row {@code i} the validity of row {@code rows[i]} in {@code source}; absent if no such row is NULL. */
    public final void gatherValidity(long @Nullable [] source, int[] rows, int count) {
        validity = null;
        if (source == null) {
            return;
        }
        byte[] flags = RowFlags.borrow(count);
        for (int i = 0; i < count; i++) {
            flags[i] = (byte) (source[rows[i] >>> 6] >>> rows[i]);
        }
        RowFlags.packValidity(flags, 0, count, writableValidity());
        if (Validity.countValid(validity, count) == count) {
            validity = null;
        }
    }
}
