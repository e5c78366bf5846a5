-- Counts and extremes of whole files come from their footers, across row groups and files that have only NULLs.
COPY (SELECT i - 5 AS a, CASE WHEN i > 3000 THEN DATE '2020-01-01' + i::INTEGER END AS d, NULL::INTEGER AS n FROM range(5000) r(i))
TO '${TMP}/f1.parquet' (ROW_GROUP_SIZE 2048);

COPY (SELECT 9000::BIGINT AS a, NULL::DATE AS d, NULL::INTEGER AS n) TO '${TMP}/f2.parquet';

SELECT min(a), max(a), count(a), min(d), max(d), count(d), min(n), count(n), count(*), sum(a) FROM '${TMP}/f*.parquet';
--> -5 | 9000 | 5001 | 2028-03-20 | 2033-09-08 | 1999 | NULL | 0 | 5001 | 12481500

COPY (SELECT 'é' || i AS s, repeat('z', 5000) || i AS long FROM range(10) r(i)) TO '${TMP}/text.parquet';

SELECT min(s), max(s), length(min(long)), right(max(long), 2) FROM '${TMP}/text.parquet';
--> é0 | é9 | 5001 | z9

SELECT min(a), count(d), max(a) FILTER (a < 10) FROM '${TMP}/f*.parquet' WHERE a > 0;
--> 1 | 1999 | 9

SELECT min(b), max(a) FILTER (a < 10), count(DISTINCT a) FROM (SELECT a, -a AS b FROM '${TMP}/f*.parquet');
--> -9000 | 9 | 5001

-- Columns that the file does not store are read, and so are strings under a collation.
SELECT max(file_row_number), count(file_row_number), count(filename) FROM read_parquet('${TMP}/text.parquet', file_row_number = true, filename = true);
--> 9 | 10 | 10

COPY (FROM (VALUES ('a'), ('B')) v(s)) TO '${TMP}/cases.parquet';

SELECT min(s), min(s COLLATE NOCASE) FROM '${TMP}/cases.parquet';
--> B | a
