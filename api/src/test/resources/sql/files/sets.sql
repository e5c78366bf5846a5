-- Many files as one table, and one table as many files.
CREATE TABLE t AS SELECT i, 2020 + i % 3 AS year, DATE '2024-01-01' + (i % 2)::INTEGER AS day FROM range(12) r(i);
COPY t TO '${TMP}/t' (FORMAT parquet, PARTITION_BY (year, day));

-- Partition columns come last, in alphabetical order, with detected types.
SELECT column_name, column_type FROM (DESCRIBE FROM read_parquet('${TMP}/t'));
--> i | BIGINT
--> day | DATE
--> year | BIGINT
SELECT year, day, sum(i) FROM '${TMP}/t/*/*/*.parquet' WHERE year > 2020 GROUP BY ALL;
--> 2021 | 2024-01-01 | 14
--> 2021 | 2024-01-02 | 8
--> 2022 | 2024-01-01 | 10
--> 2022 | 2024-01-02 | 16
SELECT count(*), min(i) FROM read_parquet('${TMP}/t') WHERE year % 2 = 1 AND month(day) = 7;
--> 0 | NULL
SELECT count(*) FROM read_parquet('${TMP}/t') WHERE year = 2020 OR i = 1;
--> 5
SELECT * FROM read_parquet('${TMP}/t', hive_partitioning = false) WHERE i = 7;
--> 7
SELECT DISTINCT typeof(year) FROM read_parquet('${TMP}/t', hive_types_autocast = false);
--> VARCHAR

-- The file's name is always there, and a star includes it on request.
SELECT filename FROM '${TMP}/t/**/*.parquet' WHERE i = 7;
--> ${TMP}/t/year=2021/day=2024-01-02/data_0.parquet
SELECT * FROM read_parquet('${TMP}/t/', filename = 'source') WHERE i = 7;
--> 7 | ${TMP}/t/year=2021/day=2024-01-02/data_0.parquet | 2024-01-02 | 2021
SELECT * FROM (SELECT filename FROM read_parquet('${TMP}/t') WHERE i = 0);
--> ${TMP}/t/year=2020/day=2024-01-01/data_0.parquet
SELECT filename FROM read_parquet('${TMP}/t') a, (SELECT 'own' AS filename) b WHERE i = 0;
--> own
SELECT count(*) FROM read_parquet('${TMP}/t') a NATURAL JOIN read_parquet('${TMP}/t/./') b;
--> 12
SELECT * FROM read_parquet('${TMP}/t', filename = 'i');
--! has a column "i" of its own

-- A folder that has files is written to only on request.
COPY t TO '${TMP}/t' (FORMAT parquet, PARTITION_BY (year, day));
--! is not empty
COPY (FROM t WHERE i < 2) TO '${TMP}/t' (FORMAT parquet, PARTITION_BY (year, day), APPEND);
SELECT count(*) FROM read_parquet('${TMP}/t');
--> 14
COPY (FROM t WHERE i < 1) TO '${TMP}/t' (FORMAT parquet, PARTITION_BY (year, day), OVERWRITE_OR_IGNORE);
SELECT count(*) FROM read_parquet('${TMP}/t');
--> 13
COPY (SELECT year, (i || 'x')::INTEGER FROM t) TO '${TMP}/t' (FORMAT parquet, PARTITION_BY year, OVERWRITE);
--! Conversion error
SELECT count(*) FROM read_parquet('${TMP}/t');
--> 13
COPY (FROM read_parquet('${TMP}/t') WHERE i > 8) TO '${TMP}/t' (FORMAT parquet, PARTITION_BY year, OVERWRITE);
SELECT i, filename FROM read_parquet('${TMP}/t');
--> 9 | ${TMP}/t/year=2020/data_0.parquet
--> 10 | ${TMP}/t/year=2021/data_0.parquet
--> 11 | ${TMP}/t/year=2022/data_0.parquet
COPY t TO '${TMP}/u' (FORMAT parquet, PARTITION_BY yaer);
--! Did you mean "year"
COPY t TO '${TMP}/u' (FORMAT parquet, PARTITION_BY year, FILENAME_PATTERN '../x');
--! a name without folders
COPY (SELECT year FROM t) TO '${TMP}/u' (FORMAT parquet, PARTITION_BY year);
--! WRITE_PARTITION_COLUMNS

-- No value leads out of the folder, and each comes back as it was.
COPY (FROM (VALUES (1, '../../x'), (2, NULL), (3, 'NULL'), (4, ''), (5, 'a=b %2F'), (6, '007')) v(i, "../k"))
TO '${TMP}/odd' (FORMAT parquet, PARTITION_BY ("../k"));
SELECT i, "../k", "../k" IS NULL, filename FROM read_parquet('${TMP}/odd');
--> 1 | ../../x | false | ${TMP}/odd/%2E.%2Fk=..%2F..%2Fx/data_0.parquet
--> 2 | NULL | true | ${TMP}/odd/%2E.%2Fk=__HIVE_DEFAULT_PARTITION__/data_0.parquet
--> 3 | NULL | false | ${TMP}/odd/%2E.%2Fk=%4EULL/data_0.parquet
--> 4 | (empty) | false | ${TMP}/odd/%2E.%2Fk=__HIVE_DEFAULT_PARTITION__/data_0@%2E.%2Fk=.parquet
--> 5 | a=b %2F | false | ${TMP}/odd/%2E.%2Fk=a%3Db%20%252F/data_0.parquet
--> 6 | 007 | false | ${TMP}/odd/%2E.%2Fk=007/data_0.parquet

-- Columns are matched by name.
COPY (SELECT 1 AS a, 2 AS b) TO '${TMP}/m1.parquet';
COPY (SELECT 4::BIGINT AS B, 3::TINYINT AS a, 5 AS c) TO '${TMP}/m2.parquet';
COPY (SELECT 6.5 AS b) TO '${TMP}/m3.parquet';
FROM '${TMP}/m[12].parquet';
--> 1 | 2
--> 3 | 4
FROM '${TMP}/m?.parquet';
--! column "a" is INTEGER in "${TMP}/m1.parquet", but missing in "${TMP}/m3.parquet"; union_by_name
FROM read_parquet('${TMP}/m?.parquet', union_by_name = true) WHERE b > 1;
--> 1 | 2.0 | NULL
--> 3 | 4.0 | 5
--> NULL | 6.5 | NULL
SELECT count(*) FROM read_parquet('${TMP}/m?.parquet', union_by_name = true) WHERE c IS NULL;
--> 2

CREATE TABLE u (x VARCHAR, y INTEGER DEFAULT 7, z DOUBLE);
COPY u (z, x) FROM '${TMP}/m1.parquet';
COPY u FROM '${TMP}/m2.parquet';
FROM u;
--> 2 | 7 | 1.0
--> 4 | 3 | 5.0
COPY u FROM '${TMP}/m1.parquet';
--! 2 values are given for 3 columns
