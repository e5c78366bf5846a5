package dev.basalt.engine.execute.pipeline;

import java.io.Serializable;

/**
 * The settings that operators heed.
 *
 * @param rowStoreMinColumns the fewest payload columns that a join stores as rows; 0 for never
 * @param rowStoreMaxBytes the largest payload that a join stores as rows
 * @param tempDirectory where operators spill; empty if they must not
 * @param forceSpilling whether they spill even when there is room, for tests
 */
public record ExecutionOptions(
        int threads,
        int batchSize,

        int rowStoreMinColumns,
        long rowStoreMaxBytes,
        String tempDirectory,
        boolean forceSpilling)
        implements Serializable {
    public ExecutionOptions withThreads(int count) {
        return new ExecutionOptions(
                count, batchSize, rowStoreMinColumns, rowStoreMaxBytes, tempDirectory, forceSpilling);
    }
}
