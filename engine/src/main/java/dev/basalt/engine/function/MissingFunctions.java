package dev.basalt.engine.function;

import java.util.List;
import java.util.Set;

/** Functions of DuckDB that Basalt lacks, so that a call to one is refused as unsupported and not as misspelt. */
final class MissingFunctions {
    private static final List<String> PREFIXES = List.of("collate_", "icu_", "st_", "pg_", "has_", "inet_");

    private static final Set<String> NAMES = Set.of("""
            array_to_string_comma_default assert_true binom
            bitstring_byte_comparable can_cast_implicitly col_description combine combine_aggr constant_or_null
            current_connection_id current_query current_query_id current_schemas current_transaction_id
            decimal_average decimal_division finalize format_pg_type format_type get_block_size
            get_type hive_partition_component in_search_path index_key invoke json_copy_strftime_if_date
            json_copy_strftime_if_timestamp json_deep_merge json_deserialize_sql json_merge_patch_diff
            json_serialize_plan json_serialize_sql lttb make_type map_to_pg_oid
            not_ilike_escape not_like_escape obj_description parse_duckdb_log_message
            parse_formatted_bytes path_join remap_struct replace_type setseed setval shobj_description sleep_ms
            stats struct_contains struct_has struct_indexof struct_position sum_no_overflow timetz_byte_comparable
            to_aggregate_state txid_current unpivot_list user variant_bytes_to_variant variant_to_parquet_variant vector_type vertex_extract write_log
            """.split("\\s+"));

    private MissingFunctions() {}

    static boolean contains(String name) {
        return NAMES.contains(name) || PREFIXES.stream().anyMatch(name::startsWith);
    }
}
