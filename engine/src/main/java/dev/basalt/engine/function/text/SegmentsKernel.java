package dev.basalt.engine.function.text;

import dev.basalt.engine.function.ScalarKernel;
import dev.basalt.engine.kernel.Branchless;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.kernel.SubstringSearch;
import dev.basalt.engine.vector.ByteVector;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.Views;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Matches the first argument against constant {@link Segments}. Rows are first sifted by the length and prefix in their
 * views. Where the rest lie close together in one buffer, as a Parquet page's do, that whole stretch is searched for the
 * longest middle segment, and only the rows in which it turns up are looked at.
 */
final class SegmentsKernel implements ScalarKernel {
    /** Searching through this many foreign bytes costs about as much as starting a search anew. */
    private static final int LARGEST_GAP = 128;

    private static final long ONES = 0x0101_0101_0101_0101L;

    private final Segments segments;
    private final SubstringSearch search;
    private final Slice probe;
    private final int leastLength;
    private final long headMask;
    private final long wantedHead;
    private final boolean decidedByHead;
    private final Slice text = new Slice();
    private int[] candidates = {};

    SegmentsKernel(Segments segments, Kernels kernels) {
        this.segments = segments;
        search = kernels.get(SubstringSearch.class);
        Slice longest = Segments.EMPTY;
        for (Slice middle : segments.middles()) {
            longest = middle.length() > longest.length() ? middle : longest;
        }
        probe = longest;
        leastLength = segments.leastLength();
        Slice prefix = segments.prefix();
        int inHead = Math.min(prefix.length(), Integer.BYTES);
        headMask = ((1L << Byte.SIZE * inHead) - 1) << Integer.SIZE | (segments.exact() ? 0xFFFF_FFFFL : 0);
        wantedHead = Views.head(prefix.array(), prefix.offset(), prefix.length()) & headMask;
        decidedByHead = leastLength == inHead;
    }

    @Override
    public void apply(FlatVector[] arguments, int count, FlatVector result) {
        ViewVector strings = (ViewVector) arguments[0];
        byte[] matches = ((ByteVector) result).values();
        int kept = sift(strings.values(), count, result.validity());
        Arrays.fill(matches, 0, count, (byte) 0);
        if (decidedByHead) {
            for (int i = 0; i < kept; i++) {
                matches[candidates[i]] = 1;
            }
        } else if (probe.length() == 0) {
            for (int i = 0; i < kept; i++) {
                test(strings, candidates[i], matches);
            }
        } else {
            searchStretches(strings, settleInline(strings, kept, matches), matches);
        }
    }

    /** Collects, without a branch, the rows whose length and first bytes allow a match. */
    private int sift(long[] views, int count, long @Nullable [] validity) {
        if (candidates.length < count) {
            candidates = Scratch.replace(candidates, count);
        }
        int[] rows = candidates;
        int kept = 0;
        for (int row = 0; row < count; row++) {
            long head = views[2 * row];
            long difference = (head & headMask) ^ wantedHead;
            int rejected = (int) ((difference | -difference | (Views.length(head) - leastLength)) >>> 63);
            rows[kept] = row;
            kept += (rejected ^ 1) & (validity == null ? 1 : Validity.bit(validity, row));
        }
        return kept;
    }

    /** Tests the candidates that lie in their views, and keeps the others. */
    private int settleInline(ViewVector strings, int count, byte[] matches) {
        long[] views = strings.values();
        long firsts = ONES * (probe.array()[probe.offset()] & 0xFF);
        long lasts = ONES * (probe.array()[probe.offset() + probe.length() - 1] & 0xFF);
        // A view is filled up with zeros, so finding a zero decides nothing.
        boolean isDecided = leastLength == 1 && firsts != 0;
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = candidates[i];
            long head = views[2 * row];
            if (!Views.isInline(head)) {
                candidates[kept++] = row;
                continue;
            }
            matches[row] =
                    (byte) (hasByte(head, views[2 * row + 1], firsts) & hasByte(head, views[2 * row + 1], lasts));
            if (!isDecided && matches[row] != 0) {
                test(strings, row, matches);
            }
        }
        return kept;
    }

    /** 1 if a short string's view has the byte that fills the word, and else 0. */
    private static int hasByte(long head, long tail, long wanted) {
        long start = head >>> Integer.SIZE ^ wanted;
        long rest = tail ^ wanted;
        return (int) Branchless.nonZero(((start - ONES) & ~start | (rest - ONES) & ~rest) & ONES << 7);
    }

    private void searchStretches(ViewVector strings, int count, byte[] matches) {
        long[] views = strings.values();
        for (int first = 0, next = 0; first < count; first = next) {
            int buffer = Views.buffer(views[2 * candidates[first] + 1]);
            int end = end(views, candidates[next++]);
            for (; next < count; next++) {
                long tail = views[2 * candidates[next] + 1];
                int gap = Views.offset(tail) - end;
                if (Views.buffer(tail) != buffer || gap < 0 || gap > LARGEST_GAP) {
                    break;
                }
                end = end(views, candidates[next]);
            }
            searchStretch(strings, strings.buffers()[buffer], first, next, end, matches);
        }
    }

    private void searchStretch(ViewVector strings, byte[] bytes, int first, int beyond, int end, byte[] matches) {
        long[] views = strings.values();
        boolean probeDecides = probe.length() == leastLength;
        for (int i = first; i < beyond; ) {
            int found = search.indexOf(bytes, Views.offset(views[2 * candidates[i] + 1]), end, probe);
            if (found < 0) {
                return;
            }
            while (end(views, candidates[i]) < found + probe.length()) {
                i++;
            }
            int row = candidates[i];
            // A find that starts before the row spans two rows or lies in a gap; the search goes on from this row.
            if (found >= Views.offset(views[2 * row + 1])) {
                if (probeDecides) {
                    matches[row] = 1;
                } else {
                    test(strings, row, matches);
                }
                i++;
            }
        }
    }

    private static int end(long[] views, int row) {
        return Views.offset(views[2 * row + 1]) + Views.length(views[2 * row]);
    }

    private void test(ViewVector strings, int row, byte[] matches) {
        matches[row] = (byte) (segments.matches(strings.read(row, text), search) ? 1 : 0);
    }
}
