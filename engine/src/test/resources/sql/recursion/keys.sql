-- USING KEY keeps one row for each key, and recurring.name reads all rows so far.
WITH RECURSIVE r(k, v) USING KEY (k) AS (VALUES (1, 1), (1, 2), (2, 5) UNION ALL SELECT k, v + 1 FROM r WHERE v < 4 AND k = 2 OR v = 2) FROM r ORDER BY k;
--> 1 | 3
--> 2 | 5
WITH RECURSIVE r(k, v) USING KEY (k) AS (VALUES (1, 5), (NULL, 1) UNION ALL SELECT k, NULL FROM r WHERE v > 0) FROM r ORDER BY k;
--> 1 | NULL
--> NULL | NULL

-- With UNION a round reads the rows that have changed, so it ends at a fixed point. With UNION ALL it reads the candidates.
WITH RECURSIVE r(k, v) USING KEY (k) AS (VALUES (1, 1) UNION SELECT k, least(v + 1, 3) FROM r) FROM r;
--> 1 | 3
WITH RECURSIVE r(k, v, n) USING KEY (k) AS (VALUES (1, 1, 0), (1, 2, 0) UNION ALL
  SELECT k + 1, (SELECT count(*) FROM r), (SELECT count(*) FROM recurring.r) FROM r WHERE k < 2) FROM r ORDER BY k;
--> 1 | 2 | 0
--> 2 | 2 | 1
WITH RECURSIVE r(k, v, n) USING KEY (k) AS (VALUES (1, 1, 0), (1, 2, 0) UNION
  SELECT k + 1, (SELECT count(*) FROM r), (SELECT count(*) FROM recurring.r) FROM r WHERE k < 2) FROM r ORDER BY k;
--> 1 | 2 | 0
--> 2 | 1 | 1

-- Aggregates run over all candidates of a key, skip NULLs as they do elsewhere, and may change a column's type.
WITH RECURSIVE r(k, v) USING KEY (k, sum(v)) AS (VALUES (1, 1), (1, 2), (1, NULL), (2, NULL) UNION ALL SELECT k, v + 1 FROM r WHERE v < 3) FROM r ORDER BY k;
--> 1 | 11
--> 2 | NULL
WITH RECURSIVE r(k, v) USING KEY (k, sum(v)) AS (VALUES (1, 1), (1, 2) UNION SELECT k, v + 1 FROM r WHERE v < 6) FROM r;
--> 1 | 7
WITH RECURSIVE r(k, v, t) USING KEY (k, avg(v)) AS (VALUES (1, 1, '-'), (1, 2, '-') UNION SELECT k + 1, v * 10, typeof(v) FROM r WHERE k < 2) FROM r ORDER BY k;
--> 1 | 1.5 | -
--> 2 | 15.0 | DOUBLE
WITH RECURSIVE r(k, v, t) USING KEY (k, avg(v)) AS (VALUES (1, 1, '-'), (1, 2, '-') UNION ALL SELECT k + 1, v * 10, typeof(v) FROM r WHERE k < 2) FROM r ORDER BY k;
--> 1 | 1.5 | -
--> 2 | 15.0 | INTEGER
WITH RECURSIVE r(k, v, s, n) USING KEY (k, list(v), string_agg(s, '/'), count(*) AS n) AS (
  VALUES (0, 0, 'a string of some length', 0) UNION ALL SELECT (v + 1) % 2, v + 1, 'x' || v, 0 FROM r WHERE v < 4) FROM r ORDER BY k;
--> 0 | [0, 2, 4] | a string of some length/x1/x3 | 3
--> 1 | [1, 3] | x0/x2 | 2

CREATE TABLE edges (a VARCHAR, b VARCHAR, km INTEGER);
INSERT INTO edges VALUES ('Oslo', 'Bergen on the coast', 7), ('Oslo', 'Hamar', 1), ('Hamar', 'Geilo', 2), ('Geilo', 'Bergen on the coast', 3),
  ('Bergen on the coast', 'Oslo', 7), ('Geilo', 'Hamar', 2), ('Rome', 'Pisa', 4);

-- Shortest paths, on a graph with cycles.
WITH RECURSIVE best(town, km, route) USING KEY (town, min(km), arg_min(route, km)) AS (
  SELECT 'Oslo', 0, ['Oslo'] UNION SELECT b, best.km + edges.km, list_append(route, b) FROM best JOIN edges ON a = town)
FROM best ORDER BY km;
--> Oslo | 0 | [Oslo]
--> Hamar | 1 | [Oslo, Hamar]
--> Geilo | 3 | [Oslo, Hamar, Geilo]
--> Bergen on the coast | 6 | [Oslo, Hamar, Geilo, Bergen on the coast]
WITH RECURSIVE best(town, km) USING KEY (town) AS (
  SELECT 'Oslo', 0 UNION ALL
  SELECT b, min(best.km + edges.km) FROM best JOIN edges ON a = best.town LEFT JOIN recurring.best known ON known.town = b
  WHERE best.km + edges.km < coalesce(known.km, 1000) GROUP BY b)
FROM best ORDER BY km;
--> Oslo | 0
--> Hamar | 1
--> Geilo | 3
--> Bergen on the coast | 6

-- A key of two columns, a filter and a limit above, and two readers.
WITH RECURSIVE far(a, b, km) USING KEY (a, b, min(km)) AS (FROM edges UNION SELECT far.a, e.b, far.km + e.km FROM far JOIN edges e ON e.a = far.b)
SELECT x.a, x.b, x.km + y.km AS round_trip FROM far x JOIN far y ON (x.a, x.b) = (y.b, y.a) WHERE x.a < x.b ORDER BY 3, 1, 2 LIMIT 3;
--> Geilo | Hamar | 4
--> Bergen on the coast | Geilo | 13
--> Bergen on the coast | Hamar | 13

-- Each outer row has keys of its own.
SELECT start, (WITH RECURSIVE best(town, km) USING KEY (town, min(km)) AS (
    SELECT start, 0 UNION SELECT b, best.km + edges.km FROM best JOIN edges ON a = town) SELECT max(km) FROM best)
FROM (VALUES ('Oslo'), ('Rome'), ('Geilo'), (NULL)) v(start) ORDER BY start;
--> Geilo | 10
--> Oslo | 6
--> Rome | 4
--> NULL | 0
SELECT n, k, v FROM range(1, 3) t(n), LATERAL (WITH RECURSIVE r(k, v) USING KEY (k, sum(v)) AS (
    SELECT 0, n UNION ALL SELECT (k + 1) % 2, v + (SELECT count(*) FROM recurring.r) FROM r WHERE v < 5) FROM r) ORDER BY n, k;
--> 1 | 0 | 5
--> 1 | 1 | 8
--> 2 | 0 | 7
--> 2 | 1 | 3

-- More keys than the table has room for at first.
WITH RECURSIVE r(k, v) USING KEY (k, max(v)) AS (SELECT range, 0 FROM range(600) UNION SELECT k + 300, v + 1 FROM r WHERE v < 2) SELECT count(*), sum(v) FROM r;
--> 1200 | 1500

-- Without a key, recurring has the rows of all rounds.
WITH RECURSIVE r(k) AS (VALUES (1) UNION ALL SELECT (SELECT sum(k) + 1 FROM recurring.r) FROM r WHERE k < 9) FROM r ORDER BY k;
--> 1
--> 2
--> 4
--> 8
--> 16
WITH RECURSIVE r(k) AS (VALUES (1) UNION SELECT k + 1 FROM recurring.r WHERE k < 4) FROM r ORDER BY k;
--> 1
--> 2
--> 3
--> 4

CREATE VIEW doubled AS WITH RECURSIVE r(k, v) USING KEY (k, max(v) AS v) AS (VALUES (1, 1) UNION SELECT k, least(2 * v, 9) FROM recurring.r) FROM r;
FROM doubled;
--> 1 | 9

WITH RECURSIVE r(k, v) USING KEY (min(v)) AS (VALUES (1, 5) UNION SELECT k, v FROM r) FROM r;
--! USING KEY needs a column for its key
WITH RECURSIVE r(k, v) USING KEY (k + 1) AS (VALUES (1, 5) UNION SELECT k, v FROM r) FROM r;
--! USING KEY takes only columns and aggregates
WITH RECURSIVE r(k, v) USING KEY (q) AS (VALUES (1, 5) UNION SELECT k, v FROM r) FROM r;
--! column "q" in USING KEY does not exist.
WITH RECURSIVE r(k, v) USING KEY (k, min(v + 1)) AS (VALUES (1, 5) UNION SELECT k, v FROM r) FROM r;
--! an aggregate in USING KEY needs AS and a column's name, unless a column is its first argument
WITH RECURSIVE r(k, v) USING KEY (k, min(v), max(v)) AS (VALUES (1, 5) UNION SELECT k, v FROM r) FROM r;
--! USING KEY has the column "v" twice
WITH RECURSIVE r(k, v) USING KEY (k, count(DISTINCT v)) AS (VALUES (1, 5) UNION SELECT k, v FROM r) FROM r;
--! DISTINCT, FILTER, ORDER BY, OVER or a named argument in USING KEY is not supported
WITH RECURSIVE r(k) AS (VALUES (1) UNION SELECT k FROM r) FROM recurring.r;
--! schema "recurring" does not exist

-- A key needs a recursion, which DuckDB does not check. Keys are merged even if the step does not read the table.
WITH r(k, v) USING KEY (k) AS (VALUES (1, 5), (1, 6)) FROM r;
--! USING KEY needs WITH RECURSIVE
WITH RECURSIVE r(k, v) USING KEY (k, max(v)) AS (VALUES (1, 5), (1, 6) UNION ALL SELECT 1, 7) FROM r;
--> 1 | 7
WITH RECURSIVE r(k, v) USING KEY (k, sum(v)) AS (VALUES (1, 1), (1, 1) UNION SELECT 1, 1) FROM r;
--> 1 | 3

-- Long values that are replaced in each round, beside states that grow.
WITH RECURSIVE r(k, i, latest, greatest, path, words, middle) USING KEY (k, max(i), max(greatest), list(path), string_agg(words, ''), median(middle)) AS (
    SELECT range, 0, 'start', 'a', 0, '', 0 FROM range(40)
    UNION
    SELECT k, i + 1, repeat('x', 900) || right(latest, 3) || k || i, repeat('y', 1000 + i), i + len(path), 'word ' || i, i * k FROM r WHERE i < 60)
SELECT md5(string_agg(latest || greatest || path::VARCHAR || words || middle, ',' ORDER BY k)) FROM r;
--> 646c57010e89bd23b45d794f3dcea996
