-- Filters pick rows out of columns with NULLs and with short runs, so that pages are read by position.
COPY (
  SELECT i, i * 7919 % 100 AS dice, CASE WHEN i * 31 % 23 > 0 AND i % 1000 > 99 THEN i // (1 + i // 150) % 40 END AS runs,
    CASE WHEN i % 3 > 0 THEN i * 1000003 END AS plain, CASE WHEN i % 9 < 5 THEN (i * 0.37)::DECIMAL(9, 2) END AS price,
    CASE WHEN i % 4 > 0 THEN 'word ' || i // 9 % 7 END AS word, CASE WHEN i = 2999 THEN 1 END AS last
  FROM range(3000) r(i)
) TO '${TMP}/t.parquet';
CREATE VIEW t AS FROM '${TMP}/t.parquet';
SELECT count(runs), sum(runs * i), count(plain), sum(plain), sum(price * i), sum(right(word, 1)::INT * i), count(last) FROM t;
--> 2583 | 93809765 | 2000 | 3000009000000 | 1849817402.78 | 10086068 | 1
SELECT count(runs), sum(runs * i), count(plain), sum(plain), sum(price * i), sum(right(word, 1)::INT * i), count(last) FROM t WHERE dice < 60;
--> 1551 | 56126359 | 1200 | 1797605392800 | 1107576972.12 | 6079624 | 0
SELECT count(runs), sum(runs * i), count(plain), sum(plain), sum(price * i), sum(right(word, 1)::INT * i), count(last) FROM t WHERE dice < 3;
--> 79 | 2749031 | 60 | 88740266220 | 53844945.60 | 268551 | 0
SELECT count(*), count(runs), count(plain), count(last) FROM t WHERE i % 1000 < 100 AND i % 3 = 0;
--> 100 | 0 | 0 | 0

-- A CSV value is quoted wherever its special character stands, and the values after it keep their places.
CREATE TABLE texts AS SELECT repeat('a', before) || mark || repeat('b', after) AS s, nullif(before, 3) AS n, DATE '2024-01-01' + after::INT AS d
FROM range(18) a(before), range(10) b(after), unnest([',', '"', chr(10), '', '-']) c(mark);
COPY texts TO '${TMP}/texts.csv' (NULLSTR 'nothing at all');
SELECT length(content), md5(list_aggregate(list_sort(string_split(content, chr(10))), 'string_agg', '|')) FROM read_text('${TMP}/texts.csv');
--> 27336 | 93e4af138e48f235f686cd5b52f31991
