-- Ranking and value functions, named windows and QUALIFY.
CREATE TABLE t AS FROM (VALUES (1, 'a', 10, 'a string beyond twelve'), (2, 'a', NULL, 'b'), (3, 'a', 30, NULL), (4, 'a', 30, 'd'), (5, 'b', 50, 'e'), (6, 'b', 5, 'another long string'), (7, NULL, 7, NULL)) v(i, p, x, s);
SELECT i, row_number() OVER (PARTITION BY p ORDER BY x, i), rank() OVER w, dense_rank() OVER w, percent_rank() OVER w, cume_dist() OVER w, ntile(3) OVER (ORDER BY i) FROM t WINDOW w AS (PARTITION BY p ORDER BY x);
--> 1 | 1 | 1 | 1 | 0.0 | 0.25 | 1
--> 2 | 4 | 4 | 3 | 1.0 | 1.0 | 1
--> 3 | 2 | 2 | 2 | 0.3333333333333333 | 0.75 | 1
--> 4 | 3 | 2 | 2 | 0.3333333333333333 | 0.75 | 2
--> 5 | 2 | 2 | 2 | 1.0 | 1.0 | 2
--> 6 | 1 | 1 | 1 | 0.0 | 0.5 | 3
--> 7 | 1 | 1 | 1 | 0.0 | 1.0 | 3

SELECT i, lag(s) OVER w, lead(x, 2, -1) OVER w, lag(s, i % 3, 'a default that is long') OVER w, lag(x, -1) OVER w, lag(i, x) OVER w, lag(s IGNORE NULLS) OVER w FROM t WINDOW w AS (ORDER BY i);
--> 1 | NULL | 30 | a default that is long | NULL | NULL | NULL
--> 2 | a string beyond twelve | 30 | a default that is long | 30 | NULL | a string beyond twelve
--> 3 | b | 50 | NULL | 30 | NULL | b
--> 4 | NULL | 5 | NULL | 50 | NULL | b
--> 5 | d | 7 | NULL | 5 | NULL | d
--> 6 | e | -1 | another long string | 7 | 1 | e
--> 7 | another long string | -1 | another long string | NULL | NULL | another long string

SELECT i, first_value(s) OVER w, last_value(s IGNORE NULLS) OVER w, nth_value(x, 2) OVER w, nth_value(x, 0) OVER w FROM t WINDOW v AS (ORDER BY i), w AS (v ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING);
--> 1 | a string beyond twelve | b | NULL | NULL
--> 2 | a string beyond twelve | b | NULL | NULL
--> 3 | b | d | 30 | NULL
--> 4 | NULL | e | 30 | NULL
--> 5 | d | another long string | 50 | NULL
--> 6 | e | another long string | 5 | NULL
--> 7 | another long string | another long string | 7 | NULL

SELECT i, rank(ORDER BY x DESC) OVER w, first_value(i ORDER BY x DESC, i) OVER w, lead(i ORDER BY x DESC, i) OVER w, cume_dist(ORDER BY x) OVER w FROM t WINDOW w AS (ORDER BY i);
--> 1 | 1 | 1 | NULL | 1.0
--> 2 | 2 | 1 | NULL | 1.0
--> 3 | 1 | 3 | 1 | 0.6666666666666666
--> 4 | 1 | 3 | 1 | 0.75
--> 5 | 1 | 5 | 3 | 0.8
--> 6 | 5 | 5 | 2 | 0.16666666666666666
--> 7 | 5 | 5 | 6 | 0.2857142857142857

SELECT count(*) FROM (SELECT range, row_number() OVER () AS n, count(*) OVER (PARTITION BY range % 7) AS c FROM range(3000)) WHERE n = range + 1 AND c > 0;
--> 3000

SELECT p, sum(x), sum(sum(x)) OVER (ORDER BY p), rank() OVER (ORDER BY count(*) DESC) FROM t GROUP BY ALL;
--> a | 70 | 70 | 1
--> b | 55 | 125 | 2
--> NULL | 7 | 132 | 3

SELECT DISTINCT p, max(s) OVER (PARTITION BY p) FROM t;
--> a | d
--> NULL | NULL
--> b | e

SELECT i FROM t ORDER BY sum(x) OVER (PARTITION BY p), i DESC;
--> 7
--> 6
--> 5
--> 4
--> 3
--> 2
--> 1

SELECT i, sum(x) OVER (), rank() OVER (PARTITION BY p) FROM t WHERE i > 100;
-- A bound on a rank keeps ties where the rank does.
SELECT i FROM t QUALIFY row_number() OVER (PARTITION BY p ORDER BY x DESC, i) = 1;
--> 3
--> 7
--> 5

SELECT i, rank() OVER (PARTITION BY p ORDER BY x DESC) AS r FROM t QUALIFY r < 2;
--> 3 | 1
--> 4 | 1
--> 7 | 1
--> 5 | 1

SELECT i, r FROM (SELECT i, rank() OVER (ORDER BY x DESC) AS r FROM t) WHERE r <= 2;
--> 5 | 1
--> 3 | 2
--> 4 | 2

SELECT i, n FROM (SELECT i, row_number() OVER (ORDER BY i DESC) AS n FROM t) WHERE n BETWEEN 2 AND 3;
--> 6 | 2
--> 5 | 3

SELECT i, c FROM (SELECT i, row_number() OVER w AS n, count(*) OVER (PARTITION BY p) AS c FROM t WINDOW w AS (PARTITION BY p ORDER BY i)) WHERE n = 1;
--> 1 | 4
--> 7 | 1
--> 5 | 2

-- Only a filter on the partition's keys may pass a window.
SELECT i, c FROM (SELECT *, count(*) OVER (PARTITION BY p) AS c FROM t) WHERE p = 'a' AND i > 2;
--> 3 | 4
--> 4 | 4

SELECT i, c FROM (SELECT *, count(*) OVER (PARTITION BY p) AS c FROM t) JOIN (VALUES (3, 'a')) v(i, p) USING (i, p);
--> 3 | 4

-- Correlated windows.
SELECT i, (SELECT max(n) FROM (SELECT row_number() OVER (ORDER BY u.i) AS n FROM t u WHERE u.p = t.p)) FROM t;
--> 1 | 4
--> 2 | 4
--> 3 | 4
--> 4 | 4
--> 5 | 2
--> 6 | 2
--> 7 | NULL

SELECT i, (SELECT sum(u.x + t.i) OVER (ORDER BY u.i) FROM t u WHERE u.i < t.i ORDER BY u.i DESC LIMIT 1) FROM t;
--> 1 | NULL
--> 2 | 12
--> 3 | 13
--> 4 | 48
--> 5 | 85
--> 6 | 144
--> 7 | 160

SELECT i, sum((SELECT max(x) FROM t u WHERE u.i < t.i)) OVER (ORDER BY i) FROM t;
--> 1 | NULL
--> 2 | 10
--> 3 | 20
--> 4 | 50
--> 5 | 80
--> 6 | 130
--> 7 | 180

SELECT i FROM t WHERE rank() OVER () = 1;
--! a window function cannot be used in WHERE

SELECT rank() OVER () AS r FROM t GROUP BY r;
--! a window function cannot be used in GROUP BY

SELECT sum(rank() OVER ()) OVER () FROM t;
--! cannot be used in another window function

SELECT p, sum(x) OVER () FROM t GROUP BY p;
--! must appear in GROUP BY

SELECT rank() FROM t;
--! needs OVER

SELECT rank() OVER nowhere FROM t;
--! window "nowhere" does not exist

SELECT ntile(0) OVER () FROM t;
--! at least one bucket

SELECT i FROM t QUALIFY i > 1;
--! QUALIFY needs a window function

SELECT i, lag(length(s) IGNORE NULLS) OVER (ORDER BY i), lag(length(s)) IGNORE NULLS OVER (ORDER BY i) FROM t WHERE i BETWEEN 2 AND 4;
--> 2 | NULL | NULL
--> 3 | 1 | 1
--> 4 | 1 | 1

-- FILL interpolates, and extrapolates at the ends.
SELECT p, i, fill(x) OVER w, round(fill(x::DOUBLE) OVER w, 6), fill(DATE '2020-01-01' + x) OVER w, fill(x::DECIMAL(4, 1)) OVER w
FROM (VALUES (1, 1, NULL), (1, 2, 1), (1, 3, NULL), (1, 4, NULL), (1, 5, 6), (1, 6, 2), (1, 8, NULL), (1, NULL, NULL), (2, 1, NULL), (2, 2, 7), (3, 1, NULL)) t(p, i, x)
WINDOW w AS (PARTITION BY p ORDER BY i) ORDER BY p, i;
--> 1 | 1 | -1 | -0.666667 | 2019-12-31 | -0.7
--> 1 | 2 | 1 | 1.0 | 2020-01-02 | 1.0
--> 1 | 3 | 2 | 2.666667 | 2020-01-03 | 2.6
--> 1 | 4 | 4 | 4.333333 | 2020-01-05 | 4.3
--> 1 | 5 | 6 | 6.0 | 2020-01-07 | 6.0
--> 1 | 6 | 2 | 2.0 | 2020-01-03 | 2.0
--> 1 | 8 | -6 | -6.0 | 2019-12-26 | -6.0
--> 1 | NULL | NULL | NULL | NULL | NULL
--> 2 | 1 | 7 | 7.0 | 2020-01-08 | 7.0
--> 2 | 2 | 7 | 7.0 | 2020-01-08 | 7.0
--> 3 | 1 | NULL | NULL | NULL | NULL
