-- The functions that show Parquet footers.
COPY (SELECT nullif(i, 3) AS n, {a: ['x']} AS s, 1 AS type FROM range(30) t(i) ORDER BY i LIMIT 30) TO '${TMP}/t'
  (FORMAT parquet, PARTITION_BY type, ROW_GROUP_SIZE 20, COMPRESSION zstd, KV_METADATA {author: 'me'});

SELECT row_group_id, row_group_num_rows, path_in_schema, type, stats_min, stats_max, stats_null_count, compression, bloom_filter_offset > 0
FROM parquet_metadata('${TMP}/t/*/*.parquet') WHERE column_id = 0 ORDER BY 1;
--> 0 | 20 | n | INT64 | 0 | 19 | 1 | ZSTD | NULL
--> 1 | 10 | n | INT64 | 20 | 29 | 0 | ZSTD | NULL

SELECT DISTINCT path_in_schema, bloom_filter_offset > 0 FROM parquet_metadata('${TMP}/t') WHERE column_id = 1;
--> s, a, list, element | true

SELECT name, type, repetition_type, num_children, converted_type, logical_type FROM parquet_schema('${TMP}/t') WHERE name IN ('list', 'element');
--> list | NULL | REPEATED | 1 | NULL | NULL
--> element | BYTE_ARRAY | OPTIONAL | NULL | UTF8 | StringType()

SELECT created_by, num_rows, num_row_groups FROM parquet_file_metadata('${TMP}/t');
--> Basalt | 30 | 2

SELECT key, value FROM parquet_kv_metadata('${TMP}/t');
--> author | me
