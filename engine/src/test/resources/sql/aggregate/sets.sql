-- GROUPING SETS, ROLLUP and CUBE.
CREATE TABLE t AS FROM (VALUES (1, 'a', 10, 'a string beyond twelve'), (2, 'a', NULL, 'b'), (3, 'a', 30, NULL), (4, 'a', 30, 'd'), (5, 'b', 50, 'e'), (6, 'b', 5, 'another long string'), (7, NULL, 7, NULL)) v(i, p, x, s);
SELECT p, x, grouping(p, x), count(*), sum(i), avg(i), max(s) FILTER (i > 1) FROM t GROUP BY ROLLUP (p, x);
--> NULL | NULL | 3 | 7 | 28 | 4.0 | e
--> NULL | NULL | 1 | 1 | 7 | 7.0 | NULL
--> a | NULL | 1 | 4 | 10 | 2.5 | d
--> b | NULL | 1 | 2 | 11 | 5.5 | e
--> NULL | 7 | 0 | 1 | 7 | 7.0 | NULL
--> a | NULL | 0 | 1 | 2 | 2.0 | b
--> a | 10 | 0 | 1 | 1 | 1.0 | NULL
--> a | 30 | 0 | 2 | 7 | 3.5 | d
--> b | 5 | 0 | 1 | 6 | 6.0 | another long string
--> b | 50 | 0 | 1 | 5 | 5.0 | e

SELECT p, i % 2, grouping(i % 2), count(DISTINCT x), sum(x) FROM t GROUP BY CUBE (p, i % 2);
--> NULL | NULL | 1 | 5 | 132
--> NULL | NULL | 1 | 1 | 7
--> a | NULL | 1 | 2 | 70
--> b | NULL | 1 | 2 | 55
--> a | 0 | 0 | 1 | 30
--> b | 1 | 0 | 1 | 50
--> NULL | 1 | 0 | 1 | 7
--> a | 1 | 0 | 2 | 40
--> b | 0 | 0 | 1 | 5
--> NULL | 0 | 0 | 2 | 35
--> NULL | 1 | 0 | 4 | 97

SELECT p, x, count(*) FROM t WHERE i > 4 GROUP BY GROUPING SETS (p, p, x, ());
--> NULL | NULL | 1
--> b | NULL | 2
--> NULL | NULL | 1
--> b | NULL | 2
--> NULL | 5 | 1
--> NULL | 7 | 1
--> NULL | 50 | 1
--> NULL | NULL | 3

SELECT p, x, s, count(*) FROM t WHERE i < 3 GROUP BY p, ROLLUP ((x, s));
--> a | NULL | NULL | 2
--> a | NULL | b | 1
--> a | 10 | a string beyond twelve | 1

SELECT p, count(*), sum(x) FROM t WHERE i > 100 GROUP BY ROLLUP (p);
--> NULL | 0 | NULL

SELECT p, sum(length(p)) FROM t GROUP BY ROLLUP (p) HAVING p IS NULL ORDER BY grouping(p);
--> NULL | NULL
--> NULL | 6

SELECT 'k' AS c, count(*) FROM t GROUP BY ROLLUP (c);
--> NULL | 7
--> k | 7

SELECT p, grouping(p) FROM t GROUP BY p;
--> NULL | 0
--> a | 0
--> b | 0

SELECT count(*), sum(n) FROM (SELECT count(*) AS n FROM t GROUP BY CUBE (i, p, x, s, i % 2, i % 3, i % 4));
--> 861 | 896

SELECT i, (SELECT sum(n) FROM (SELECT count(*) AS n FROM t u WHERE u.i < t.i GROUP BY ROLLUP (u.p))) FROM t;
--> 1 | 0
--> 2 | 2
--> 3 | 4
--> 4 | 6
--> 5 | 8
--> 6 | 10
--> 7 | 12

SELECT p, n FROM (SELECT p, count(*) AS n FROM t GROUP BY ROLLUP (p)) g SEMI JOIN (VALUES ('b'), (NULL)) v(q) ON p IS NOT DISTINCT FROM q;
--> NULL | 7
--> NULL | 1
--> b | 2

SELECT grouping(x) FROM t GROUP BY p;
--! must appear in GROUP BY

-- One column under two names is two keys.
SELECT a, b FROM (SELECT s AS a, s AS b FROM (VALUES ('x')) v(s)) GROUP BY CUBE (a, b);
--> x | x
--> x | NULL
--> NULL | x
--> NULL | NULL

WITH c AS (SELECT s AS a, s AS b FROM (VALUES ('x')) v(s)) SELECT a, b FROM c GROUP BY ROLLUP (a, b);
--> x | x
--> x | NULL
--> NULL | NULL

-- Two items with one expression are two keys.
SELECT n + 1 AS a, n + 1 AS b, grouping(a, b) FROM (VALUES (1)) v(n) GROUP BY CUBE (a, b) ORDER BY ALL;
--> 2 | 2 | 0
--> 2 | NULL | 1
--> NULL | 2 | 2
--> NULL | NULL | 3
