-- Options of COPY TO, and writes that tasks share on Spark.
CREATE VIEW v AS SELECT i, i % 3 AS p, 'text number ' || i % 50 * 2 AS s FROM range(3000) t(i);

COPY v TO '${TMP}/lz4.parquet' (COMPRESSION lz4, ROW_GROUP_SIZE 700, KV_METADATA {author: 'me'}, PARQUET_VERSION v2);
COPY v TO '${TMP}/zstd.parquet' (COMPRESSION zstd, COMPRESSION_LEVEL 9, ROW_GROUP_SIZE_BYTES '20kB', USE_TMP_FILE false);
COPY v TO '${TMP}/array.json.gz' (ARRAY);
COPY v TO '${TMP}/threads' (FORMAT parquet, PER_THREAD_OUTPUT);
COPY v TO '${TMP}/groups' (FORMAT parquet, ROW_GROUP_SIZE 100, ROW_GROUPS_PER_FILE 5);
COPY v TO '${TMP}/sized' (FORMAT parquet, ROW_GROUP_SIZE 100, FILE_SIZE_BYTES '3kB');
COPY v TO '${TMP}/parts' (FORMAT csv, PARTITION_BY p);
COPY (FROM v WHERE i < 0) TO '${TMP}/none' (FORMAT parquet, PER_THREAD_OUTPUT);

SELECT count(*), sum(i), count(DISTINCT s) FROM read_parquet(['${TMP}/lz4.parquet', '${TMP}/zstd.parquet']);
--> 6000 | 8997000 | 50

SELECT i FROM '${TMP}/array.json.gz' LIMIT 1 OFFSET 2999;
--> 2999

SELECT count(*), sum(i) FROM read_parquet('${TMP}/threads');
--> 3000 | 4498500

SELECT sum(n), max(n) FROM (SELECT count(*) AS n FROM read_parquet('${TMP}/groups') GROUP BY filename);
--> 3000 | 500

SELECT count(*), count(DISTINCT filename) > 5 FROM read_parquet('${TMP}/sized');
--> 3000 | true

SELECT count(*), sum(i) FROM read_csv('${TMP}/parts') WHERE p = 2;
--> 1000 | 1500500

SELECT count(s) FROM read_parquet('${TMP}/none');
--> 0

-- Files are replaced by their names, however many tasks there are.
COPY v TO '${TMP}/again' (FORMAT csv, PARTITION_BY p, OVERWRITE_OR_IGNORE);
COPY (FROM v LIMIT 3) TO '${TMP}/again' (FORMAT csv, PARTITION_BY p, OVERWRITE_OR_IGNORE);
SELECT count(*) FROM read_csv('${TMP}/again');
--> 3

COPY v TO '${TMP}/bad.parquet' (COMPRESSION_LEVEL 3);
--! needs COMPRESSION zstd

COPY v TO '${TMP}/bad' (FILE_SIZE_BYTES 'much');
--! a size such as

COPY (SELECT {a: i} AS s, i FROM v) TO 'file://${TMP}/numbered.parquet' (ROW_GROUP_SIZE 7e2);
SELECT s.a, file_row_number FROM read_parquet('file:${TMP}/numbered.parquet', file_row_number = true) WHERE i IN (3, 2345) ORDER BY i;
--> 3 | 3
--> 2345 | 2345
