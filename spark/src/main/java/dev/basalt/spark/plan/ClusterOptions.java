package dev.basalt.spark.plan;

import dev.basalt.engine.connector.Setting;

/**
 * The settings that decide how a query is spread over a cluster.
 *
 * @param broadcastBytes the largest build side that every task of a join gets whole
 * @param partitions the tasks of a stage, or 0 to go by the cluster's cores and the size of the input
 * @param partitionBytes the compressed bytes that a task is to read of an exchange, or 0 for each partition to get one task
 * @param localRows the most rows that are not worth sending to the cluster
 * @param keyRanges whether tasks may divide a table by ranges of a key
 */
public record ClusterOptions(
        long broadcastBytes, int partitions, long localRows, long partitionBytes, boolean keyRanges) {
    public static final Setting<Long> BROADCAST_BYTES = Setting.size("spark_broadcast_bytes", 32L << 20);
    public static final Setting<Integer> PARTITIONS = Setting.integer("spark_partitions", 0, 0, 10_000);
    public static final Setting<Integer> LOCAL_ROWS =
            Setting.integer("spark_local_rows", 100_000, 0, Integer.MAX_VALUE);

    public static final Setting<Long> PARTITION_BYTES = Setting.size("spark_partition_bytes", 16L << 20);
    public static final Setting<Boolean> KEY_RANGES = Setting.flag("spark_key_ranges", true);

    public static ClusterOptions of(Setting.Values settings) {
        return new ClusterOptions(
                settings.get(BROADCAST_BYTES),
                settings.get(PARTITIONS),
                settings.get(LOCAL_ROWS),
                settings.get(PARTITION_BYTES),
                settings.get(KEY_RANGES));
    }
}
