package dev.basalt.engine.execute.scan;

import dev.basalt.engine.plan.Plan;
import java.util.ArrayList;
import java.util.List;

/** The rows of a split from {@code from} to before {@code to}: one morsel of a scan. */
record SplitRange(int split, long from, long to) {
    /** With so many morsels for each thread, little is left when the first thread runs out of work. */
    private static final int PER_THREAD = 4;

    /** The splits in the given order, cut where they are too few to keep the threads busy. */
    static List<SplitRange> of(Plan.Scan scan, int[] splits, int threads) {
        int wanted = threads == 1 ? 1 : Math.ceilDiv(PER_THREAD * threads, Math.max(splits.length, 1));
        List<SplitRange> pieces = new ArrayList<>();
        for (int split : splits) {
            long from = 0;
            for (long cut : wanted > 1 ? scan.source().cuts(split, scan.fields(), wanted) : List.<Long>of()) {
                pieces.add(new SplitRange(split, from, cut));
                from = cut;
            }
            pieces.add(new SplitRange(split, from, Long.MAX_VALUE));
        }
        return pieces;
    }

    /** 1 for the first piece of a split, so that counts are of splits. */
    int splits() {
        return from == 0 ? 1 : 0;
    }
}
