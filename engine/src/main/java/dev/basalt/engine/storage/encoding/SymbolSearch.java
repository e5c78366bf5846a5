package dev.basalt.engine.storage.encoding;

import dev.basalt.engine.kernel.PairSearch;
import java.util.Arrays;

/**
 * Finds where a text may be among the codes of a {@link SymbolTable}, without expanding them. It misses no occurrence, but finds other
 * places too.
 *
 * <p>One byte of the text is the <em>anchor</em>. In an occurrence, some symbol holds the anchor, and ends one to eight bytes after it. The
 * next symbol starts there. Both agree with the text as far as they overlap it. So each code has two masks with a bit for each of those
 * eight distances: where it can end, and where it can start. An occurrence has two neighbouring codes whose masks share a bit.
 */
final class SymbolSearch {
    /** Only so much of a text is looked for. With room for a symbol on both sides, its positions are the bits of a long. */
    private static final int LONGEST_TEXT = 40;

    /** The position of the text's first byte among those bits. */
    private static final int MARGIN = Long.BYTES;

    /** So many anchors are tried, each on so many codes, to find a rare one. */
    private static final int TRIED_ANCHORS = 6;

    private static final int TRIED_CODES = 4096;
    private static final int CODES = SymbolTable.ESCAPE + 1;

    private final byte[] text;
    private final int length;
    private final PairSearch pairs;

    /** For each byte, the positions at which it does not contradict the text. */
    private final long[] fittingByte = new long[CODES];

    /** For each code, the positions at which its symbol can start. */
    private final long[] fittingSymbol = new long[CODES];

    private final byte[] ends = new byte[CODES];
    private final byte[] starts = new byte[CODES];

    /** The text is not empty. */
    SymbolSearch(byte[] text, PairSearch pairs) {
        this.text = text;
        this.length = Math.min(text.length, LONGEST_TEXT);
        this.pairs = pairs;
        Arrays.fill(fittingByte, ~(((1L << length) - 1) << MARGIN));
        for (int at = 0; at < length; at++) {
            fittingByte[text[at] & 0xFF] |= 1L << (MARGIN + at);
        }
    }

    boolean isFor(byte[] wanted) {
        return Arrays.equals(text, wanted);
    }

    /** Moves to another table, and chooses the anchor by the first of its codes. */
    void open(SymbolTable table, byte[] codes, int from, int to) {
        for (int code = 0; code < CODES; code++) {
            long fitting = table.length(code) == 0 ? 0 : -1;
            for (int at = 0; at < table.length(code); at++) {
                fitting &= fittingByte[table.byteOf(code, at)] >> at;
            }
            fittingSymbol[code] = fitting;
        }
        int end = Math.min(to, from + TRIED_CODES);
        int tries = Math.min(length, TRIED_ANCHORS);
        int best = 0;
        int fewest = Integer.MAX_VALUE;
        for (int tried = 0; tried < tries; tried++) {
            int anchor = tried * length / tries;
            setMasks(table, anchor);
            int found = 0;
            for (int at = next(codes, from, end); at < end && found < fewest; at = next(codes, at + 1, end)) {
                found++;
            }
            if (found < fewest) {
                fewest = found;
                best = anchor;
            }
        }
        setMasks(table, best);
    }

    /** The first code from {@code from} on that may hold the anchor of an occurrence, or else {@code to}. */
    int next(byte[] codes, int from, int to) {
        return pairs.next(codes, from, to, ends, starts);
    }

    private void setMasks(SymbolTable table, int anchor) {
        int afterAnchor = MARGIN + anchor + 1;
        for (int code = 0; code < CODES; code++) {
            int size = table.length(code);
            long ending = (fittingSymbol[code] << size >>> afterAnchor) & ((1L << size) - 1);
            // After an escape, the code is a byte that stands for itself.
            ends[code] = (byte) (code == (text[anchor] & 0xFF) ? ending | 1 : ending);
            // Anything can follow the text's end, even the next string.
            starts[code] = (byte) (fittingSymbol[code] >>> afterAnchor | -1L << (length - anchor - 1));
        }
        starts[SymbolTable.ESCAPE] = -1;
    }
}
