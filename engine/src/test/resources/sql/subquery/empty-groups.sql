-- An aggregate without keys gives a row to the outer rows that match nothing.
CREATE TABLE o AS SELECT * FROM (VALUES (1, 10, 5), (2, 20, NULL), (3, NULL, 1), (4, 10, 2), (4, 10, 2), (5, 30, 7)) v(id, k, v);
CREATE TABLE n AS SELECT * FROM (VALUES (10, 1), (10, 5), (10, 5), (20, NULL), (NULL, 3), (40, 4), (20, 2)) v(k, x);
CREATE TABLE e (k INTEGER, x INTEGER);
SELECT id, (SELECT count(*) FROM n WHERE n.k = o.k), (SELECT count(x) * 2 + 1 FROM n WHERE n.k = o.k) FROM o;
--> 1 | 3 | 7
--> 2 | 2 | 3
--> 3 | 0 | 1
--> 4 | 3 | 7
--> 4 | 3 | 7
--> 5 | 0 | 1

SELECT id, (SELECT count(*) FROM n WHERE n.k = o.k GROUP BY n.k) FROM o;
--> 1 | 3
--> 2 | 2
--> 3 | NULL
--> 4 | 3
--> 4 | 3
--> 5 | NULL

SELECT id, (SELECT count(*) FROM n WHERE n.k = o.k HAVING count(*) < 3) FROM o;
--> 1 | NULL
--> 2 | 2
--> 3 | 0
--> 4 | NULL
--> 4 | NULL
--> 5 | 0

SELECT id, (SELECT coalesce(min(x), o.id) FROM n WHERE o.k = n.k), (SELECT max(x) IS NULL FROM n WHERE n.k = o.k) FROM o;
--> 1 | 1 | false
--> 2 | 2 | false
--> 3 | 3 | true
--> 4 | 1 | false
--> 4 | 1 | false
--> 5 | 5 | true

SELECT id, (SELECT count(DISTINCT x) FROM n WHERE n.k IS NOT DISTINCT FROM o.k) FROM o;
--> 1 | 2
--> 2 | 1
--> 3 | 1
--> 4 | 2
--> 4 | 2
--> 5 | 0

SELECT id, (SELECT count(*) FROM n WHERE n.k < o.k), (SELECT count(*) FROM n WHERE n.k = o.k OR x = v) FROM o;
--> 1 | 0 | 3
--> 2 | 3 | 2
--> 3 | 0 | 1
--> 4 | 0 | 4
--> 4 | 0 | 4
--> 5 | 5 | 0

SELECT id, (SELECT count(*) FROM n WHERE n.k + 10 = o.k AND o.v > 1) FROM o;
--> 1 | 0
--> 2 | 0
--> 3 | 0
--> 4 | 0
--> 4 | 0
--> 5 | 2

SELECT id, (SELECT count(*) FROM n WHERE o.v IS NULL), (SELECT count(*) FROM e WHERE e.k = o.k) FROM o;
--> 1 | 0 | 0
--> 2 | 7 | 0
--> 3 | 0 | 0
--> 4 | 0 | 0
--> 4 | 0 | 0
--> 5 | 0 | 0

SELECT id, (SELECT count(*) FILTER (WHERE x > o.v) FROM n) FROM o;
--> 1 | 0
--> 2 | 0
--> 3 | 5
--> 4 | 4
--> 4 | 4
--> 5 | 0

SELECT id FROM o WHERE (SELECT count(*) FROM n WHERE n.k = o.k) = 0;
--> 3
--> 5

SELECT id FROM o WHERE 0 IN (SELECT count(*) FROM n WHERE n.k = o.k);
--> 3
--> 5

SELECT id, EXISTS (SELECT sum(x) FROM n WHERE n.k = o.k), EXISTS (SELECT 1 FROM n WHERE n.k = o.k HAVING sum(x) > 5) FROM o;
--> 1 | true | true
--> 2 | true | false
--> 3 | true | false
--> 4 | true | true
--> 4 | true | true
--> 5 | true | false

SELECT id, (SELECT sum(c) FROM (SELECT count(*) + 1 AS c FROM n WHERE n.k = o.k)) FROM o;
--> 1 | 4
--> 2 | 3
--> 3 | 1
--> 4 | 4
--> 4 | 4
--> 5 | 1

SELECT id, (SELECT max(c) FROM (SELECT x, count(*) AS c FROM n WHERE n.k = o.k GROUP BY x)) FROM o;
--> 1 | 2
--> 2 | 1
--> 3 | NULL
--> 4 | 2
--> 4 | 2
--> 5 | NULL

SELECT id, (SELECT count(*) FROM n WHERE n.k = o.k LIMIT 0), (SELECT count(*) FROM n WHERE n.k = o.k LIMIT 1) FROM o;
--> 1 | NULL | 3
--> 2 | NULL | 2
--> 3 | NULL | 0
--> 4 | NULL | 3
--> 4 | NULL | 3
--> 5 | NULL | 0

SELECT k, (SELECT count(*) FROM n WHERE n.k < e.k) FROM e;

-- An aggregate over no rows gives one NULL, with which ALL is NULL, even below a DISTINCT.
SELECT x >= ALL (SELECT DISTINCT max(y) FROM (VALUES (1)) n(y) WHERE y > x) FROM (VALUES (0), (5)) o(x);
--> false
--> NULL

-- The one row of an aggregate over nothing also reaches a second aggregate, or DISTINCT. DuckDB loses it there.
SELECT (SELECT max('a') FROM (SELECT min(k) FROM range(3) t(k) WHERE k = w)), 2 >= ALL (SELECT DISTINCT sum(k) FROM range(3) t(k) WHERE k = w) FROM (VALUES (7)) v(w);
--> a | NULL
