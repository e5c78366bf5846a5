-- Macros, prepared statements, and what tells of the catalog.
CREATE TABLE t AS FROM (VALUES (1, 10), (2, 20), (2, 30)) v(k, n);
CREATE MACRO plus(a, b := 5) AS a + b, (a, b, c) AS a + b + c;
SELECT plus(1), plus(1, 2), plus(b := 1, a := k), plus(1, 2, 3), k.plus(), plus(plus(n), k) FROM t;
--> 6 | 3 | 2 | 6 | 6 | 16
--> 6 | 3 | 3 | 6 | 7 | 27
--> 6 | 3 | 3 | 6 | 7 | 37

CREATE FUNCTION spread(x) AS max(x) - min(x);
SELECT k, spread(n), plus(sum(n)) FROM t GROUP BY k;
--> 1 | 0 | 15
--> 2 | 10 | 55

-- The body's tables and lambdas do not capture the names in an argument.
CREATE MACRO total(x) AS (SELECT sum(n) FROM t WHERE k = x);
SELECT k, total(k) FROM t;
--> 1 | 10
--> 2 | 50
--> 2 | 50

CREATE MACRO shifted(l, d) AS list_transform(l, lambda n: n + d);
SELECT shifted([1, 2], n) FROM t WHERE k = 1;
--> [11, 12]

CREATE MACRO parts(s, w VARCHAR) AS s.a || w.upper();
SELECT parts({a: 'x'}, 'y'), list_transform([1, 2], lambda v: plus(v));
--> xY | [6, 7]

CREATE MACRO above(low, step := 1) AS TABLE SELECT k, n * step AS m FROM t WHERE n > low;
FROM above(10, step := 2);
--> 2 | 40
--> 2 | 60

SELECT t.n, a.m FROM t, above(t.n) a;
--> 10 | 20
--> 10 | 30
--> 20 | 30

CREATE MACRO size(name) AS TABLE SELECT count(*) FROM query_table(name);
FROM size('t'), size(t) u;
--> 3 | 3

SELECT plus();
--! plus takes (a, b) or (a, b, c)

CREATE MACRO plus(a) AS a;
--! already exists

CREATE MACRO bad(a) AS b;
--! no parameter "b"

CREATE OR REPLACE MACRO plus(a) AS plus(a);
SELECT plus(1);
--! macros are nested more than 64 deep

DROP MACRO plus;
DROP MACRO IF EXISTS plus;
DROP MACRO TABLE above;
FROM above(1);
--! above does not exist

PREPARE pick AS SELECT n FROM t WHERE k = ? AND n > ?;
EXECUTE pick(2, 20);
--> 30

PREPARE bump AS UPDATE t SET n = n + $by WHERE k = $k;
EXECUTE bump(k := 2, by := 1);
EXECUTE pick(2, 30);
--> 31

EXECUTE pick(1);
--! 1 values are given for the 2 parameters

DEALLOCATE pick;
EXECUTE pick(1, 1);
--! does not exist

CREATE TABLE d (a DECIMAL(5, 2) NOT NULL, b VARCHAR DEFAULT 'x', c SMALLINT);
CREATE VIEW v AS SELECT 1::DOUBLE AS x;
SELECT table_catalog, table_schema, table_name, table_type, is_insertable_into FROM information_schema.tables;
--> memory | main | d | BASE TABLE | YES
--> memory | main | t | BASE TABLE | YES
--> memory | main | v | VIEW | NO

SELECT table_name, column_name, ordinal_position, column_default, is_nullable, data_type, numeric_precision, numeric_scale FROM information_schema.columns;
--> d | a | 1 | NULL | NO | DECIMAL(5,2) | 5 | 2
--> d | b | 2 | 'x' | YES | VARCHAR | NULL | NULL
--> d | c | 3 | NULL | YES | SMALLINT | 16 | 0
--> t | k | 1 | NULL | YES | INTEGER | 32 | 0
--> t | n | 2 | NULL | YES | INTEGER | 32 | 0
--> v | x | 1 | NULL | YES | DOUBLE | 53 | 0

SELECT catalog_name, schema_name FROM information_schema.schemata WHERE catalog_name = current_catalog;
--> memory | main

SET TimeZone = 'Asia/Tokyo';
SET threads = 3;
SELECT current_setting('TimeZone'), current_setting('threads'), current_schema, current_database();
--> Asia/Tokyo | 3 | main | memory

SELECT current_setting('thread');
--! there is no setting

SHOW ALL TABLES;
--> memory | main | d | [a, b, c] | ['DECIMAL(5,2)', VARCHAR, SMALLINT] | false
--> memory | main | t | [k, n] | [INTEGER, INTEGER] | false
--> memory | main | v | [x] | [DOUBLE] | false

-- A name that means nothing at the call finds the body's column.
CREATE MACRO spread_by(source, key) AS TABLE PIVOT (SELECT key AS heading, n FROM query_table(source)) ON heading USING max(n);
FROM spread_by(t, k);
--> 10 | 31

FROM range(2) r(i), spread_by(t, i);
--! a column of an outer query in PIVOT

-- OVER reaches the aggregates of a macro.
CREATE MACRO breadth(x) AS max(x) - min(x);
SELECT i, breadth(i * i) OVER (ORDER BY i ROWS 1 PRECEDING) FROM range(3) t(i) ORDER BY i;
--> 0 | 0
--> 1 | 1
--> 2 | 3
