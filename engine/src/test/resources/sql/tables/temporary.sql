-- A temporary object hides another of its name, and never replaces it.
CREATE TABLE t AS SELECT 'real' AS kind;
CREATE VIEW v AS SELECT 'real' AS kind;
CREATE MACRO m() AS 'real';
CREATE MACRO tm() AS TABLE SELECT 'real' AS kind;
CREATE TYPE ty AS INTEGER;
CREATE SEQUENCE q;
CREATE OR REPLACE TEMP TABLE t AS SELECT 'temp' AS kind;
CREATE OR REPLACE TEMPORARY VIEW v AS SELECT 'temp' AS kind;
CREATE OR REPLACE TEMP MACRO m() AS 'temp';
CREATE OR REPLACE TEMP MACRO tm() AS TABLE SELECT 'temp' AS kind;
CREATE OR REPLACE TEMP TYPE ty AS DATE;
CREATE OR REPLACE TEMP SEQUENCE q START 100;
SELECT (FROM t), (FROM v), m(), (FROM tm()), typeof(NULL::ty), nextval('q');
--> temp | temp | temp | temp | DATE | 100
SELECT (FROM temp.t), (FROM temp.main.v), temp.m(), (FROM temp.tm()), typeof(NULL::temp.ty), nextval('temp.q');
--> temp | temp | temp | temp | DATE | 101
SELECT (FROM memory.t), (FROM memory.main.v), memory.m(), (FROM memory.tm()), typeof(NULL::memory.ty), nextval('memory.q');
--> real | real | real | real | INTEGER | 1
SELECT table_catalog, table_name, table_type FROM information_schema.tables ORDER BY ALL;
--> memory | t | BASE TABLE
--> memory | v | VIEW
--> temp | t | LOCAL TEMPORARY
--> temp | v | VIEW
SHOW TABLES FROM temp;
--> t
--> v

INSERT INTO t VALUES ('more');
UPDATE t SET kind = upper(kind);
ALTER TABLE t ADD n INTEGER;
COMMENT ON TABLE t IS 'mine';
CREATE UNIQUE INDEX i ON t (kind);
INSERT INTO t VALUES ('MORE', 1);
--! UNIQUE
SELECT database_name, temporary, column_count, comment FROM duckdb_tables() ORDER BY ALL;
--> memory | false | 1 | NULL
--> temp | true | 2 | mine
SELECT database_name, index_name FROM duckdb_indexes();
--> temp | i
DROP INDEX i;

-- A transaction changes them beside one database.
BEGIN;
DELETE FROM t;
INSERT INTO memory.t VALUES ('added');
ROLLBACK;
SELECT (SELECT count(*) FROM t), (SELECT count(*) FROM memory.t);
--> 2 | 1

DROP TABLE t;
DROP VIEW v;
DROP MACRO m;
DROP MACRO TABLE tm;
DROP TYPE ty;
DROP SEQUENCE q;
SELECT (FROM t), (FROM v), m(), (FROM tm()), typeof(NULL::ty), nextval('q');
--> real | real | real | real | INTEGER | 2

CREATE TEMP TABLE parent (id INTEGER PRIMARY KEY);
CREATE TEMP TABLE child (id INTEGER REFERENCES parent);
INSERT INTO child VALUES (1);
--! FOREIGN KEY
CREATE TABLE lasting (id INTEGER REFERENCES parent);
--! parent
CREATE TEMP TABLE memory.main.wrong (i INTEGER);
--! only be in the database temp
CREATE SCHEMA temp.s;
--! no schema but main
