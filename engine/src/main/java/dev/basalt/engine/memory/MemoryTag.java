package dev.basalt.engine.memory;

/** What memory is used for, as {@code duckdb_memory()} lists it. The names are DuckDB's where it has the same use. */
public enum MemoryTag {
    /** The encoded blocks of tables and indexes, which can be evicted. */
    BASE_TABLE,
    /** The rest of the tables: their newest rows and changes, and the lists of their blocks. */
    IN_MEMORY_TABLE,
    /** Joins and groupings. */
    HASH_TABLE,
    ORDER_BY,
    WINDOW,
    /** Rows that wait: shared subqueries, recursions and unread results. */
    COLUMN_DATA,
    /** The buffers of readers. */
    SCAN,
    /** Definitions and plans. */
    METADATA,
    /** Cached footers. */
    OBJECT_CACHE,
    /** All else, such as the vectors of the batches at hand and the buffers of writers. */
    ALLOCATOR
}
