-- What COPY writes as CSV reads back as it was.
CREATE TABLE t (i INTEGER, s VARCHAR, d DECIMAL(6,2), day DATE, u UUID, b BLOB);
INSERT INTO t VALUES
  (1, 'a,"b"', 1.5, '2024-02-01', '550e8400-e29b-41d4-a716-446655440000', '\x00'),
  (2, '', NULL, NULL, NULL, NULL),
  (3, '#x', -0.25, '2024-02-13', NULL, 'a');
COPY t TO '${TMP}/t.csv';
SELECT column0 FROM read_csv('${TMP}/t.csv', delim = '', quote = '', header = false);
--> i,s,d,day,u,b
--> 1,"a,""b""",1.50,2024-02-01,550e8400-e29b-41d4-a716-446655440000,\x00
--> 2,"",,,,
--> 3,"#x",-0.25,2024-02-13,,a
CREATE TABLE u AS FROM t LIMIT 0;
COPY u FROM '${TMP}/t.csv' (ALLOW_QUOTED_NULLS false);
SELECT count(*) FROM (FROM t INTERSECT FROM u);
--> 3

COPY t (i, s, day) TO '${TMP}/t.txt' (DELIMITER ';', HEADER false, NULL 'NA', ESCAPE '\', FORCE_QUOTE (i, day), DATEFORMAT '%d.%m.%Y');
SELECT column0 FROM read_csv('${TMP}/t.txt', delim = '', quote = '', header = false);
--> "1";"a,\"b\"";"01.02.2024"
--> "2";;NA
--> "3";"#x";"13.02.2024"
CREATE TABLE v (i TINYINT, s VARCHAR, day DATE, other INTEGER DEFAULT 9);
COPY v (i, s, day) FROM '${TMP}/t.txt' (NULL 'NA');
FROM v;
--> 1 | a,"b" | 2024-02-01 | 9
--> 2 | (empty) | NULL | 9
--> 3 | #x | 2024-02-13 | 9

-- A file that does not fit adds no row.
COPY (SELECT 100 * i AS i FROM t) TO '${TMP}/big.csv' (FORCE_QUOTE *);
COPY v (i) FROM '${TMP}/big.csv';
--! line 3, column "i": '200' is not of the type TINYINT
COPY v (i, s) FROM '${TMP}/t.csv';
--! has 6 fields, but the table has 2
SELECT count(*) FROM v;
--> 3
COPY v (i) FROM '${TMP}/big.csv' (IGNORE_ERRORS);
SELECT max(i), count(*) FROM v;
--> 100 | 4

COPY t TO '${TMP}/t.csv' (QUOTE '');
--! cannot be written without quotes
COPY t TO '${TMP}/t.xls';
--! not that of a supported file format

-- Rows keep their order, compressed or not.
COPY (SELECT i, i % 2 AS k FROM range(30000) r(i)) TO '${TMP}/p' (PARTITION_BY k, COMPRESSION zstd);
SELECT k, count(*), count(*) FILTER (i <> previous + 2), min(filename)
FROM (SELECT *, filename, lag(i) OVER () AS previous FROM read_csv('${TMP}/p') WHERE k = 1) GROUP BY k;
--> 1 | 15000 | 0 | ${TMP}/p/k=1/data_0.csv.zst

-- A value that comes after the sample widens its column.
COPY (SELECT CASE WHEN i = 25000 THEN '2.5' ELSE '2' END AS q FROM range(25001) r(i)) TO '${TMP}/late.csv';
SELECT sum(q), max(q) FROM '${TMP}/late.csv';
--> 50002.5 | 2.5
