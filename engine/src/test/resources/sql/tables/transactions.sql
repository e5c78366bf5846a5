CREATE TABLE t (id INTEGER PRIMARY KEY, n INTEGER);
INSERT INTO t VALUES (1, 10), (2, 20), (3, 30);
BEGIN;
DELETE FROM t WHERE id = 1;
UPDATE t SET n = n + 1;
INSERT INTO t VALUES (1, 0), (4, 40);
UPDATE t SET n = n + 1 WHERE id = 4;
MERGE INTO t USING (VALUES (2), (5)) s(id) USING (id) WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT VALUES (id, 50);
FROM t ORDER BY id;
--> 1 | 0
--> 3 | 31
--> 4 | 41
--> 5 | 50
ROLLBACK;
FROM t ORDER BY id;
--> 1 | 10
--> 2 | 20
--> 3 | 30
INSERT INTO t VALUES (1, 0);
--! PRIMARY KEY
START TRANSACTION;
TRUNCATE t;
INSERT INTO t VALUES (3, 3), (4, 4);
END;
FROM t ORDER BY id;
--> 3 | 3
--> 4 | 4

-- What is created is rolled back.
CREATE MACRO defined() AS TABLE SELECT table_name AS name FROM information_schema.tables
UNION ALL SELECT schema_name FROM duckdb_schemas() WHERE NOT internal UNION ALL SELECT index_name FROM duckdb_indexes()
UNION ALL SELECT sequence_name FROM duckdb_sequences() UNION ALL SELECT type_name FROM duckdb_types() WHERE NOT internal
UNION ALL SELECT function_name FROM duckdb_functions() WHERE NOT internal;
BEGIN TRANSACTION;
CREATE SCHEMA s;
CREATE TABLE s.u AS FROM t;
CREATE VIEW v AS FROM s.u;
CREATE MACRO m() AS 1;
CREATE TYPE ty AS ENUM ('a');
CREATE SEQUENCE q;
CREATE UNIQUE INDEX i ON t (n);
SELECT list(name ORDER BY name) FROM defined();
--> [defined, i, m, q, s, t, ty, u, v]
ABORT;
SELECT list(name ORDER BY name) FROM defined();
--> [defined, t]
INSERT INTO t VALUES (5, 4);

-- So is what is dropped, replaced or altered.
CREATE SCHEMA s;
CREATE TABLE s.u AS FROM t;
CREATE VIEW v AS SELECT count(*) FROM s.u;
CREATE MACRO m() AS 1;
CREATE TYPE ty AS ENUM ('a');
CREATE SEQUENCE q;
CREATE INDEX i ON s.u (n);
BEGIN;
SELECT nextval('q');
--> 1
DROP INDEX s.i;
DROP VIEW v;
DROP SCHEMA s CASCADE;
DROP MACRO m;
DROP TYPE ty;
DROP SEQUENCE q;
DROP TABLE t;
SELECT list(name ORDER BY name) FROM defined();
--> [defined]
ROLLBACK;
SELECT list(name ORDER BY name), nextval('q') FROM defined();
--> [defined, i, m, q, s, t, ty, u, v] | 2
BEGIN;
CREATE OR REPLACE TABLE s.u AS SELECT 1;
CREATE OR REPLACE MACRO m() AS 2;
CREATE OR REPLACE TYPE ty AS INTEGER;
ALTER VIEW v RENAME TO w;
ALTER TABLE t ADD c VARCHAR DEFAULT 'c';
ALTER TABLE t ALTER n TYPE DOUBLE;
INSERT INTO t VALUES (6, 0.5, 'd');
ALTER TABLE t RENAME n TO x;
ALTER TABLE t RENAME TO renamed;
SELECT m(), typeof(NULL::ty), (FROM w), * FROM renamed ORDER BY id;
--> 2 | INTEGER | 1 | 3 | 3.0 | c
--> 2 | INTEGER | 1 | 4 | 4.0 | c
--> 2 | INTEGER | 1 | 5 | 4.0 | c
--> 2 | INTEGER | 1 | 6 | 0.5 | d
ROLLBACK;
SELECT m(), typeof(NULL::ty), (FROM v), * FROM t ORDER BY id;
--> 1 | ENUM('a') | 3 | 3 | 3
--> 1 | ENUM('a') | 3 | 4 | 4
--> 1 | ENUM('a') | 3 | 5 | 4

-- Two tables swap their names.
CREATE TABLE a AS SELECT 'a' AS x;
CREATE TABLE b AS SELECT 'b' AS x;
BEGIN;
INSERT INTO a VALUES ('aa');
ALTER TABLE a RENAME TO c;
ALTER TABLE b RENAME TO a;
ALTER TABLE c RENAME TO b;
INSERT INTO a VALUES ('bb');
COMMIT;
SELECT (SELECT list(x ORDER BY x) FROM a), (SELECT list(x ORDER BY x) FROM b);
--> [b, bb] | [a, aa]

-- A failure aborts the transaction, and its COMMIT only rolls back. A syntax error does not.
BEGIN;
DELETE FROM t WHERE id = 3;
SELEC 1;
--! Syntax error
SELECT count(*) FROM t;
--> 2
INSERT INTO t VALUES (7, 7), (4, 4);
--! PRIMARY KEY
SELECT 1;
--! aborted
COMMIT;
SELECT count(*) FROM t;
--> 3
BEGIN;
SELECT x::INTEGER FROM a;
--! INTEGER
DELETE FROM t;
--! aborted
ROLLBACK;
BEGIN;
FROM nothing;
--! does not exist
SELECT 1;
--! aborted
ROLLBACK;
BEGIN;
BEGIN;
--! open already
ROLLBACK;
COMMIT;
--! no transaction
ROLLBACK;
--! no transaction

-- A transaction has one instant.
BEGIN;
CREATE TABLE instants AS SELECT now() AS began;
SELECT began = now() FROM instants;
--> true
COMMIT;

-- A read-only transaction changes only temporary objects.
CREATE TEMP SEQUENCE own;
CREATE VIEW drawing AS SELECT nextval('q') AS n;
PREPARE draw AS SELECT nextval('q');
EXECUTE draw;
--> 3
BEGIN READ ONLY;
CREATE TEMP TABLE copy AS FROM t;
DELETE FROM copy WHERE id = 3;
SELECT count(*), nextval('own'), currval('q') FROM copy;
--> 2 | 1 | 3
SELECT data_type FROM information_schema.columns WHERE table_name = 'drawing';
--> BIGINT
COMMIT;
BEGIN READ ONLY;
INSERT INTO t VALUES (9, 9);
--! read-only
ROLLBACK;
BEGIN READ ONLY;
UPDATE t SET n = 0 WHERE false;
--! read-only
ROLLBACK;
BEGIN READ ONLY;
CREATE TABLE z (i INTEGER);
--! read-only
ROLLBACK;
BEGIN READ ONLY;
DROP VIEW v;
--! read-only
ROLLBACK;
BEGIN READ ONLY;
ALTER TABLE t ADD z INTEGER;
--! read-only
ROLLBACK;
BEGIN READ ONLY;
SELECT nextval('q') FROM range(0);
--! read-only
ROLLBACK;
BEGIN READ ONLY;
FROM drawing;
--! read-only
ROLLBACK;
BEGIN READ ONLY;
EXECUTE draw;
--! read-only
ROLLBACK;
BEGIN READ ONLY;
INSERT INTO copy VALUES (nextval('q'), 0);
--! read-only
ROLLBACK;
BEGIN READ ONLY;
SET VARIABLE drawn = nextval('q');
--! read-only
ROLLBACK;
BEGIN READ ONLY;
WITH d AS (DELETE FROM t RETURNING id) FROM d;
--! read-only
ROLLBACK;
EXECUTE draw;
--> 4
