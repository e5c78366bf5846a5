-- EXISTS, IN, ANY and ALL, with NULL on either side.
CREATE TABLE o AS SELECT * FROM (VALUES (1, 10, 5), (2, 20, NULL), (3, NULL, 1), (4, 10, 2), (4, 10, 2), (5, 30, 7)) v(id, k, v);
CREATE TABLE n AS SELECT * FROM (VALUES (10, 1), (10, 5), (10, 5), (20, NULL), (NULL, 3), (40, 4), (20, 2)) v(k, x);
CREATE TABLE e (k INTEGER, x INTEGER);
SELECT id, k IN (SELECT k FROM n), k NOT IN (SELECT k FROM n), k IN (SELECT k FROM e), k NOT IN (SELECT k FROM e) FROM o;
--> 1 | true | false | false | true
--> 2 | true | false | false | true
--> 3 | NULL | NULL | false | true
--> 4 | true | false | false | true
--> 4 | true | false | false | true
--> 5 | NULL | NULL | false | true

SELECT id FROM o WHERE k NOT IN (SELECT k FROM n);

SELECT id FROM o WHERE k NOT IN (SELECT k FROM n WHERE k > 10);
--> 1
--> 4
--> 4
--> 5

SELECT id FROM o WHERE k NOT IN (SELECT k FROM e);
--> 1
--> 2
--> 3
--> 4
--> 4
--> 5

SELECT id, v IN (SELECT x FROM n WHERE n.k = o.k), 9 NOT IN (SELECT x FROM n WHERE n.k = o.k) FROM o;
--> 1 | true | true
--> 2 | NULL | NULL
--> 3 | false | true
--> 4 | false | true
--> 4 | false | true
--> 5 | false | true

SELECT id FROM o WHERE v NOT IN (SELECT x FROM n WHERE n.k = o.k);
--> 3
--> 4
--> 4
--> 5

SELECT id FROM o WHERE EXISTS (SELECT * FROM n WHERE n.k = o.k AND x <> v);
--> 1
--> 4
--> 4

SELECT id FROM o WHERE NOT EXISTS (SELECT o.id FROM n WHERE n.k = o.k LIMIT 1);
--> 3
--> 5

SELECT id FROM o WHERE id = 3 OR EXISTS (SELECT 1 FROM n WHERE n.k > o.k + 15);
--> 1
--> 2
--> 3
--> 4
--> 4

SELECT id, EXISTS (SELECT 1 WHERE v > 1), EXISTS (SELECT 1 FROM n WHERE n.k = o.k OFFSET 2) FROM o;
--> 1 | true | true
--> 2 | false | false
--> 3 | false | false
--> 4 | true | true
--> 4 | true | true
--> 5 | true | false

SELECT id, v > ANY (SELECT x FROM n), v >= ALL (SELECT x FROM n WHERE x > 0), v < ALL (SELECT x FROM e) FROM o;
--> 1 | true | true | true
--> 2 | NULL | NULL | true
--> 3 | NULL | false | true
--> 4 | true | false | true
--> 4 | true | false | true
--> 5 | true | true | true

SELECT id, v <> ALL (SELECT x FROM n WHERE n.k = o.k), v = ALL (SELECT x FROM n WHERE n.k = o.k AND x > 1) FROM o;
--> 1 | false | true
--> 2 | NULL | NULL
--> 3 | true | true
--> 4 | true | false
--> 4 | true | false
--> 5 | true | true

SELECT id, (k, v) IN (SELECT k, x FROM n WHERE k > 0 AND x > 0) FROM o WHERE k > 0 AND v > 0;
--> 1 | true
--> 4 | false
--> 4 | false
--> 5 | false

SELECT id, 6 IN (SELECT x + o.id FROM n WHERE x > 0) FROM o;
--> 1 | true
--> 2 | true
--> 3 | true
--> 4 | true
--> 4 | true
--> 5 | true

SELECT id, (SELECT max(x) FROM n WHERE n.k = o.k) IN (SELECT v FROM o WHERE v > 2) FROM o;
--> 1 | true
--> 2 | false
--> 3 | NULL
--> 4 | true
--> 4 | true
--> 5 | NULL

SELECT k, sum(v) IN (SELECT x FROM n WHERE x > 0) FROM o GROUP BY k;
--> NULL | true
--> 10 | false
--> 20 | NULL
--> 30 | false

SELECT 1.0 IN (SELECT x FROM n), 1.5 IN (SELECT x FROM n WHERE x > 0), NULL IN (SELECT x FROM e);
--> true | false | false

-- Against one column of structs, a row is one value, whose NULL fields are equal.
SELECT a, b, (a, b) IN (SELECT (x, y) FROM (VALUES (1, 2), (3, NULL)) u(x, y)), (a, b) NOT IN (SELECT row(x, y) FROM (VALUES (1, 2)) u(x, y))
FROM (VALUES (1, 2), (1, 3), (3, NULL), (NULL, NULL)) t(a, b) ORDER BY ALL;
--> 1 | 2 | true | false
--> 1 | 3 | false | true
--> 3 | NULL | true | true
--> NULL | NULL | false | true
