package dev.basalt.engine.function;

import java.util.List;
import java.util.Set;

/** Functions of DuckDB that Basalt lacks, so that a call to one is refused as unsupported and not as misspelt. */
final class MissingFunctions {
    private static final List<String> PREFIXES = List.of("collate_", "icu_collate_", "st_", "pg_");

    private static final Set<String> NAMES = Set.of("""
            bitstring_byte_comparable col_description combine combine_aggr current_query_id current_transaction_id
            finalize format_pg_type format_type get_block_size get_type index_key json_copy_strftime_if_date
            json_copy_strftime_if_timestamp json_deserialize_sql json_serialize_plan json_serialize_sql make_type
            map_to_pg_oid obj_description parse_duckdb_log_message remap_struct shobj_description stats sum_no_overflow
            timetz_byte_comparable to_aggregate_state txid_current unpivot_list variant_bytes_to_variant
            variant_to_parquet_variant vector_type vertex_extract write_log
            """.split("\\s+"));

    private MissingFunctions() {}

    static boolean contains(String name) {
        return NAMES.contains(name) || PREFIXES.stream().anyMatch(name::startsWith);
    }
}
