package dev.basalt.engine.execute.scan;

import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.source.TableSource;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/**
 * The rows of a split from {@code from} to before {@code to}: one morsel of a scan.
 *
 * @param seeks whether the source has cut the split itself, so that its reader can skip the rows before
 */
public record SplitRange(int split, long from, long to, boolean seeks) {
    /** With so many morsels for each thread, little is left when the first thread runs out of work. */
    public static final int PER_THREAD = 4;

    /** The splits in the given order, cut where they are too few to keep the threads busy. */
    static List<SplitRange> of(Plan.Scan scan, int[] splits, int threads, boolean isHeavy) {
        int wanted = threads == 1 ? 1 : Math.ceilDiv(PER_THREAD * threads, Math.max(splits.length, 1));
        List<SplitRange> pieces = new ArrayList<>();
        for (int split : splits) {
            long from = 0;
            List<Long> cuts = wanted > 1 ? scan.source().cuts(split, scan.fields(), wanted) : List.of();
            boolean seeks = !cuts.isEmpty();
            for (long cut : isHeavy && !seeks ? evenCuts(scan.source(), split, wanted) : cuts) {
                pieces.add(new SplitRange(split, from, cut, seeks));
                from = cut;
            }
            pieces.add(new SplitRange(split, from, Long.MAX_VALUE, seeks));
        }
        return pieces;
    }

    /** 1 for the first piece of a split, so that counts are of splits. */
    int splits() {
        return from == 0 ? 1 : 0;
    }

    private static List<Long> evenCuts(TableSource source, int split, int pieces) {
        long rows =
                pieces > 1 && source.isRepeatable() ? source.exactRows(split).orElse(0) : 0;
        long each = rows / pieces + 1;
        return LongStream.iterate(each, cut -> cut < rows, cut -> cut + each)
                .boxed()
                .toList();
    }
}
