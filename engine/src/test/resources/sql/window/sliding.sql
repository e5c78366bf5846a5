CREATE TABLE t AS SELECT i, i // 150 AS p, CASE WHEN i % 100 < 70 AND i % 7 > 0 THEN i * 37 % 101 END AS x,
  'a rather long string ' || i * 53 % 97 AS s
FROM range(400) r(i);

-- Wide frames that only move forward, some of them empty or all NULL.
SELECT sum(a * i), sum(b * i), sum(c * i), count(a), sum(right(d, 2)::INT * i) FROM (
  SELECT i, sum(x) OVER w AS a, min(x) OVER w AS b, count(x) FILTER (i % 3 > 0) OVER w AS c, max(s) OVER w AS d
  FROM t WINDOW w AS (PARTITION BY p ORDER BY i ROWS BETWEEN 12 PRECEDING AND 3 FOLLOWING));
--> 35778258 | 401283 | 472058 | 334 | 6587094
SELECT sum(a * i), sum(b * i), count(a) FROM (
  SELECT i, sum(x) OVER w AS a, max(x) OVER w AS b FROM t WINDOW w AS (PARTITION BY p ORDER BY i ROWS BETWEEN 20 FOLLOWING AND 40 FOLLOWING));
--> 29739002 | 3948610 | 260
SELECT sum(a * i), sum(b * i), count(a) FROM (
  SELECT i, sum(i) OVER w AS a, min(i) OVER w AS b FROM t WINDOW w AS (ORDER BY x RANGE BETWEEN 9 PRECEDING AND 2 PRECEDING));
--> 1401336118 | 460407 | 397
SELECT sum(a * i), count(a) FROM (
  SELECT i, sum(x) OVER (PARTITION BY p ORDER BY i // 5 GROUPS BETWEEN 2 PRECEDING AND UNBOUNDED FOLLOWING) AS a FROM t);
--> 133286215 | 360

-- Frames that move back and forth.
SELECT sum(a * i), sum(b * i) FROM (
  SELECT i, sum(x) OVER w AS a, median(x) OVER w AS b FROM t WINDOW w AS (ORDER BY i ROWS BETWEEN i * 7 % 40 PRECEDING AND i % 11 FOLLOWING));
--> 59586887 | 3587017.0

-- Quantiles, whose cursors cross runs of NULLs and the ends of partitions.
SELECT sum(a * i), sum(b[1] * i), sum(b[2] * i), sum(b[3] * i), count(a) FROM (
  SELECT i, median(x) OVER w AS a, quantile_disc(x, [0, 0.25, 1]) OVER w AS b
  FROM t WINDOW w AS (PARTITION BY p ORDER BY i ROWS BETWEEN 12 PRECEDING AND 3 FOLLOWING));
--> 3185948.5 | 401283 | 1481821 | 5897030 | 334
SELECT sum(a * i), sum(b * i) FROM (
  SELECT i, median(x) OVER (w ROWS BETWEEN 30 PRECEDING AND 30 FOLLOWING EXCLUDE GROUP) AS a,
    median(DISTINCT x // 4) OVER (w RANGE BETWEEN 9 PRECEDING AND CURRENT ROW) AS b
  FROM t WINDOW w AS (ORDER BY i));
--> 3994814.0 | 732358.0
