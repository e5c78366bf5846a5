-- EXCLUDE and RENAME take a column with its table, schema and database.
CREATE TABLE a AS SELECT 1 AS x, 2 AS y, {f: 5, g: 6} AS s;
CREATE TABLE b AS SELECT 1 AS x, 4 AS y;
SELECT * EXCLUDE (a.y, a.s) FROM a, b;
--> 1 | 1 | 4
SELECT * EXCLUDE (main.a.x, memory.main.b.y, s) FROM a, b;
--> 2 | 1
SELECT a.* EXCLUDE (a.x, a.s) FROM a, b;
--> 2
SELECT s.* EXCLUDE (s.f) FROM a;
--> 6
SELECT * EXCLUDE (a.x, s) FROM a JOIN b USING (x);
--> 2 | 1 | 4
SELECT * EXCLUDE (b.x, s) FROM a JOIN b USING (x);
--> 1 | 2 | 4
SELECT * EXCLUDE (a.x, s) FROM a FULL JOIN b USING (x);
--> 2 | 1 | 4
SELECT * EXCLUDE (a.x, b.x, s) FROM a JOIN b USING (x);
--> 2 | 4
SELECT y, other FROM (SELECT * EXCLUDE (b.x) RENAME (b.y AS other) FROM a, b);
--> 2 | 4
SELECT p, q FROM (SELECT * RENAME (main.a.y AS p, memory.main.b.y AS q) FROM a, b);
--> 2 | 4
SELECT z FROM (SELECT * RENAME (a.x AS z) FROM a JOIN b USING (x));
--> 1
SELECT z FROM (SELECT * RENAME (b.x AS z) FROM a RIGHT JOIN b USING (x));
--! column "b.x" in RENAME does not exist. Did you mean "x"?
SELECT z FROM (SELECT * RENAME (l.x AS z) FROM a l NATURAL LEFT JOIN b);
--> 1
SELECT max(COLUMNS(* EXCLUDE (l.y, l.s, r.x))) FROM a l, b r;
--> 1 | 4
SELECT a.* EXCLUDE (b.x) FROM a, b;
--! column "b.x" in EXCLUDE does not exist. Did you mean "x"?
SELECT * EXCLUDE (s.f) FROM a;
--! column "s.f" in EXCLUDE does not exist.

-- In ORDER BY, a table's column comes before a selected field of the same name.
SELECT s.k FROM (VALUES (1, {k: 'z'}), (2, {k: 'a'})) v(k, s) ORDER BY k;
--> z
--> a
SELECT v.s.k AS k FROM (VALUES (1, {k: 'z'}), (2, {k: 'a'})) v(k, s) ORDER BY k;
--> a
--> z
