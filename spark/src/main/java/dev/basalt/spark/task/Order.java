package dev.basalt.spark.task;

import dev.basalt.engine.execute.pipeline.ExecutionOptions;
import dev.basalt.spark.plan.Stage;
import java.io.Serializable;
import java.util.Map;

/**
 * All that the tasks of a stage are told.
 *
 * @param run tells this run of the stage from every other, of any driver
 * @param defaultTempDirectory whether executors spill to their own temporary folder, and not to the one in the options
 * @param shuffled whether the rows go to shuffle files; the tasks then report the parts of the stage's filters too
 * @param compresses whether the tasks compress their rows, which they need not where Spark does
 * @param maxBytes the output at which a task gives up
 * @param hadoop the driver's own settings of Hadoop
 */
public record Order(
        String run,
        long query,
        Stage stage,
        ExecutionOptions options,
        boolean defaultTempDirectory,
        boolean simd,
        boolean analyzed,
        boolean shuffled,
        boolean compresses,
        long maxBytes,
        Map<String, String> hadoop)
        implements Serializable {

    ExecutionOptions taskOptions() {
        return new ExecutionOptions(
                1,
                options.batchSize(),
                options.rowStoreMinColumns(),
                options.rowStoreMaxBytes(),
                defaultTempDirectory ? System.getProperty("java.io.tmpdir") : options.tempDirectory(),
                options.forceSpilling());
    }
}
