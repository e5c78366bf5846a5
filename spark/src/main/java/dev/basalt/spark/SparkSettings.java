package dev.basalt.spark;

import dev.basalt.engine.connector.Connector;
import dev.basalt.engine.connector.Setting;
import dev.basalt.spark.plan.ClusterOptions;
import java.util.List;

/** Declares the settings that {@link ClusterOptions} has the values of. */
public final class SparkSettings implements Connector {
    public SparkSettings() {}

    @Override
    public List<Setting<?>> settings() {
        return List.of(
                ClusterOptions.BROADCAST_BYTES,
                ClusterOptions.PARTITIONS,
                ClusterOptions.LOCAL_ROWS,
                ClusterOptions.PARTITION_BYTES,
                ClusterOptions.KEY_RANGES);
    }
}
