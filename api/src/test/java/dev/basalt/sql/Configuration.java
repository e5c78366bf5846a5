package dev.basalt.sql;

import java.util.List;

/** Settings that must not change any answer. */
enum Configuration {
    DEFAULTS(),
    TWO_ROW_BATCHES("batch_size = 2"),
    /** It also runs each statement as a prepared one, which is run directly if it has few rows. */
    ONE_THREAD_PREPARED("threads = 1"),
    SIXTEEN_THREADS("threads = 16"),
    FORCED_SPILLING("debug_force_spilling = true", "batch_size = 500"),
    NO_SIMD("simd = false"),
    NO_OPTIMIZER("disabled_optimizers = 'all'"),
    OTHER_TECHNIQUES("dynamic_filters = false", "parquet_keep_dictionaries = false", "join_row_store_min_columns = 1");

    final List<String> settings;

    Configuration(String... settings) {
        this.settings = List.of(settings);
    }
}
