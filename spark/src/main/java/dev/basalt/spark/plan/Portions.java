package dev.basalt.spark.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Shares out the partitions of finished stages among tasks, by their measured sizes. */
final class Portions {
    /** A partition is split if it has so many times the bytes of the average other one, and of a task's usual share. */
    private static final int SKEW = 4;

    /** A task that gets less than this part of its usual share takes longer to start than to run. */
    private static final int LEAST_PART = 16;

    private final ClusterOptions options;
    private final int cores;

    /** What each task of a join reads of its two sides. */
    record Paired(List<Portion> probe, List<Portion> build) {
        boolean splitsAny() {
            return Stream.concat(probe.stream(), build.stream()).anyMatch(Portion::isPart);
        }
    }

    Portions(ClusterOptions options, int cores) {
        this.options = options;
        this.cores = cores;
    }

    /** Neighbours that are small go to one task, as long as there is a task for each core. */
    List<Portion> merged(Output output) {
        return merged(output.partitionBytes(), isAdapted(output));
    }

    /** Whether one partition would give its task far more to do than the others have, if each task also scans so many bytes of a table. */
    boolean isSkewed(Output output, long scannedBytes) {
        long[] sizes = output.partitionBytes();
        long largest = LongStream.of(sizes).max().orElse(0);
        long others = (LongStream.of(sizes).sum() - largest) / Math.max(sizes.length - 1, 1);
        return isAdapted(output) && largest / SKEW > Math.max(options.partitionBytes(), Math.max(others, scannedBytes));
    }

    private boolean isAdapted(Output output) {
        return options.partitionBytes() > 0 && !output.sizes().isEmpty();
    }

    private List<Portion> merged(long[] sizes, boolean adapts) {
        long most = Math.clamp(
                LongStream.of(sizes).sum() / cores, options.partitionBytes() / LEAST_PART, options.partitionBytes());
        List<Portion> portions = new ArrayList<>();
        for (int from = 0; from < sizes.length; ) {
            int to = from + 1;
            for (long bytes = sizes[from]; adapts && to < sizes.length && bytes + sizes[to] / 2 <= most; to++) {
                bytes += sizes[to];
            }
            portions.add(new Portion(from, to));
            from = to;
        }
        return portions;
    }

    /**
     * Also splits a partition that is far larger than the others, by the tasks that have written it. Each part meets the whole partition of
     * the other side, so a side can be split only if the join does not give the other side's rows by themselves.
     */
    Paired forJoin(Output probe, Output build, boolean splitsProbe, boolean splitsBuild) {
        long[] probeSizes = probe.partitionBytes();
        long[] buildSizes = build.partitionBytes();
        long[] sizes = new long[probeSizes.length];
        Arrays.setAll(sizes, partition -> probeSizes[partition] + buildSizes[partition]);
        long total = LongStream.of(sizes).sum();
        boolean adapts = isAdapted(probe) && isAdapted(build);
        Paired paired = new Paired(new ArrayList<>(), new ArrayList<>());
        for (Portion portion : merged(sizes, adapts)) {
            int partition = portion.fromPartition();
            long usual = Math.max(options.partitionBytes(), (total - sizes[partition]) / Math.max(sizes.length - 1, 1));
            boolean ofProbe = probeSizes[partition] >= buildSizes[partition];
            Output larger = ofProbe ? probe : build;
            boolean splits = adapts
                    && sizes[partition] > SKEW * usual
                    && (ofProbe ? splitsProbe : splitsBuild)
                    && !larger.held();
            // A part that is smaller than the other side would spend most of its time on that.
            for (Portion part : splits
                    ? split(larger, partition, Math.max(usual, Math.min(probeSizes[partition], buildSizes[partition])))
                    : List.of(portion)) {
                paired.probe.add(ofProbe ? part : portion);
                paired.build.add(ofProbe ? portion : part);
            }
        }
        return paired;
    }

    private static List<Portion> split(Output output, int partition, long partBytes) {
        List<Portion> parts = new ArrayList<>();
        int from = 0;
        long bytes = 0;
        for (int task = 0; task < output.sizes().size(); task++) {
            long more = output.sizes().get(task).of(partition);
            if (bytes > 0 && more > 0 && bytes + more > partBytes) {
                parts.add(new Portion(partition, partition + 1, from, task));
                from = task;
                bytes = 0;
            }
            bytes += more;
        }
        parts.add(new Portion(partition, partition + 1, from, Portion.ALL_TASKS));
        return parts;
    }
}
