-- A step that only filters and projects runs round after round in the same operators.
WITH RECURSIVE r(k, s) AS (SELECT 1, 'x' UNION ALL SELECT k + 1, right(s || k, 20) FROM r WHERE k < 3000) SELECT count(*), sum(k), max(s) FILTER (k = 3000) FROM r;
--> 3000 | 4501500 | 29952996299729982999
WITH RECURSIVE r(a, b, n) AS (SELECT i, 1, 0 FROM range(40) t(i) UNION ALL SELECT b, (a + b) % 1000, n + 1 FROM r WHERE n < 10 * (a % 7) + 200) SELECT count(*), sum(a), max(n) FROM r;
--> 8228 | 3940940 | 211
WITH RECURSIVE r(k) AS (VALUES (1), (2) UNION SELECT (k * 5 + 1) % 1009 FROM r) SELECT count(*), sum(k) FROM r;
--> 504 | 249097
WITH RECURSIVE r(k, l) AS (SELECT 1, [1] UNION ALL SELECT k + 1, list_append(l, k)[-3:] FROM r) SELECT k, l FROM r LIMIT 2 OFFSET 500;
--> 501 | [498, 499, 500]
--> 502 | [499, 500, 501]
