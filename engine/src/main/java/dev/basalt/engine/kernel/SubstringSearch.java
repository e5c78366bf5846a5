package dev.basalt.engine.kernel;

import dev.basalt.engine.context.Inlined;
import dev.basalt.engine.vector.Slice;

/**
 * Finds bytes among bytes. Both twins test many positions at once for the needle's first and last byte, and compare the
 * rest only where both are right (Muła, 2016).
 */
public interface SubstringSearch {
    /** In up to so many bytes, a plain loop finds a single byte sooner than either twin has started. */
    int LONGEST_SCANNED = 128;

    /** The first index from {@code from} on at which the needle lies wholly before {@code to}, or -1. */
    int indexOf(byte[] bytes, int from, int to, Slice needle);

    /** The first position, from {@code from} on, of the needle in a string, or -1. */
    @Inlined
    default int indexIn(Slice text, int from, Slice needle) {
        if (needle.length() == 1 && text.length() - from <= LONGEST_SCANNED) {
            return ScalarSubstringSearch.indexOfByte(text, from, needle.array()[needle.offset()]);
        }
        int found = indexOf(text.array(), text.offset() + from, text.offset() + text.length(), needle);
        return found < 0 ? -1 : found - text.offset();
    }
}
