-- A qualified name finds the table of that schema, at any depth, and nothing else of that name.
CREATE SCHEMA raw;
CREATE SCHEMA mart;
CREATE TABLE raw.k AS FROM (VALUES (1, 'a', {f: 10}), (2, 'b', {f: 20}), (3, 'c', {f: 30})) v(id, a, s);
CREATE TABLE mart.k AS SELECT 1 AS id, 'z' AS b;
CREATE TABLE t AS SELECT 5 AS id;

SELECT id FROM raw.k WHERE NOT EXISTS (FROM mart.k WHERE mart.k.id = raw.k.id) ORDER BY id;
--> 2
--> 3
SELECT sum((SELECT count(*) FROM mart.k WHERE memory.mart.k.id = memory.raw.k.id)) FROM raw.k;
--> 1
SELECT memory.k.id, memory.raw.k.s.f, RAW.K.a.upper() FROM raw.k WHERE id = 1;
--> 1 | 10 | A
SELECT raw.k.id % 2, count(*) FROM raw.k GROUP BY id % 2 ORDER BY k.id % 2;
--> 0 | 1
--> 1 | 2
SELECT mart.k.id FROM raw.k;
--! "mart.k" is not in the FROM clause
SELECT main.k.id FROM raw.k;
--! "main.k" is not in the FROM clause
SELECT raw.k.id FROM raw.k AS k;
--! "raw.k" is not in the FROM clause
WITH t AS (SELECT 1 AS id) SELECT (SELECT main.t.id FROM t), (SELECT main.t.id FROM (SELECT 9 AS id) t) FROM main.t;
--> 5 | 5
SELECT raw.k.id FROM (SELECT {k: {id: 7}} AS raw), raw.k WHERE a = 'a';
--> 1
SELECT list_transform([3], lambda k: k + k.id) FROM mart.k;
--> [4]
SELECT information_schema.schemata.schema_name FROM information_schema.schemata WHERE schema_name = 'raw';
--> raw

-- Two tables of one name.
SELECT mart.k.*, raw.k.s.*, k.a, mart.k FROM raw.k, mart.k WHERE raw.k.id = 2;
--> 1 | z | 20 | b | {'id': 1, 'b': z}
SELECT * EXCLUDE (raw.k.id, s) FROM raw.k, mart.k WHERE a = 'b';
--> b | 1 | z
SELECT COLUMNS('id') + 1 FROM raw.k, mart.k WHERE a = 'b';
--> 3 | 2
SELECT COLUMNS(*) + 1 FROM (SELECT 1 AS a), (SELECT 2 AS a);
--> 2 | 3
SELECT mart.k.id FROM raw.k, mart.k GROUP BY raw.k.id;
--! must appear in GROUP BY
SELECT k.id FROM raw.k, mart.k;
--! "raw.k.id" or "mart.k.id"
SELECT k.* FROM raw.k, mart.k;
--! "raw.k" or "mart.k"
SELECT * EXCLUDE (mart.k.id, s) FROM raw.k JOIN mart.k USING (id);
--> 1 | a | z
SELECT * EXCLUDE (raw.k.id, s) FROM raw.k JOIN mart.k USING (id);
--> a | 1 | z
SELECT * EXCLUDE (raw.k.id, mart.k.id, s) FROM raw.k JOIN mart.k USING (id);
--> a | z
SELECT * EXCLUDE (x.id, s) FROM raw.k x JOIN mart.k y USING (id) JOIN mart.k z USING (id);
--> a | 1 | z | z
SELECT * EXCLUDE (id, s) FROM raw.k JOIN mart.k USING (id);
--> a | z
SELECT b AS id, id AS b FROM mart.k UNION ALL SELECT 'a', 7 ORDER BY k.id;
--> z | 1
--> a | 7

CREATE MACRO beside(x) AS (SELECT x FROM mart.k);
CREATE MACRO above(k) AS (SELECT max(k.id) + k FROM raw.k);
SELECT beside(raw.k.id), above(10) FROM raw.k WHERE a = 'b';
--> 2 | 13

UPDATE raw.k SET a = mart.k.b FROM mart.k WHERE raw.k.id = mart.k.id RETURNING raw.k.id, k.a;
--> 1 | z
UPDATE raw.k SET a = 'q' RETURNING mart.k.id;
--! not in the FROM clause
MERGE INTO raw.k USING mart.k ON raw.k.id = mart.k.id WHEN MATCHED THEN UPDATE SET a = mart.k.b || raw.k.a RETURNING a;
--> zz
DELETE FROM raw.k WHERE EXISTS (FROM mart.k WHERE mart.k.id = raw.k.id);
SELECT list(id ORDER BY id) FROM raw.k;
--> [2, 3]

CREATE UNIQUE INDEX by_id ON raw.k (id);
CREATE UNIQUE INDEX by_id ON mart.k (id);
DROP INDEX raw.by_id;
INSERT INTO raw.k (id) VALUES (2);
INSERT INTO mart.k (id) VALUES (1);
--! UNIQUE

CREATE TABLE raw."a.""b" AS SELECT 1 AS n;
CREATE TYPE size AS ENUM ('s');
CREATE SEQUENCE ids;
SELECT n, 's'::main.size, 's'::memory.main.size, nextval('main."ids"') FROM query_table('raw."a.""b"');
--> 1 | s | s | 1
SELECT name FROM pragma_table_info('raw."a.""b"');
--> n

-- Aliases name the columns that a star lists.
FROM t AS u(a, b);
--! has 1 columns, but 2 names
FROM range(1) WITH ORDINALITY u(a, b, c);
--> 0 | 1

-- A lambda reads grouping keys that are expressions.
SELECT i % 2 AS g, list_transform([1, 2], lambda x: x + g) FROM range(6) r(i) GROUP BY g ORDER BY g;
--> 0 | [1, 2]
--> 1 | [2, 3]
SELECT [[x + y + i % 2 + sum(i) FOR y IN [10]] FOR x IN [100]], list_reduce([1, 2], lambda s, x: s + x * (i % 2), count(*))
FROM range(4) r(i) GROUP BY i % 2 ORDER BY 1;
--> [[112]] | 2
--> [[115]] | 5
SELECT list_transform([1], lambda x: x + i) FROM range(6) r(i) GROUP BY i % 2;
--! must appear in GROUP BY
