ATTACH ':memory:' AS m;
ATTACH IF NOT EXISTS ':memory:' AS m;
ATTACH ':memory:' AS M;
--! already exists
ATTACH ':memory:' AS temp;
--! reserved
CREATE SCHEMA m.s;
CREATE TABLE t AS SELECT 'memory.main' AS place;
CREATE TABLE m.t AS SELECT 'm.main' AS place;
CREATE TABLE m.s.t AS SELECT 'm.s' AS place;
CREATE TABLE m.only_main AS SELECT 1 AS n;
CREATE VIEW m.v AS FROM t;
SELECT memory.main.t.place, m.main.t.place, m.s.t.place, v.place FROM memory.t, m.t, m.s.t, m.v;
--> memory.main | m.main | m.s | m.main
SELECT table_catalog, table_schema, table_name FROM information_schema.tables ORDER BY ALL;
--> m | main | only_main
--> m | main | t
--> m | main | v
--> m | s | t
--> memory | main | t

USE m;
SELECT current_database(), current_schema(), place FROM t;
--> m | main | m.main
USE s;
SELECT current_database(), current_schema(), place, n FROM t, only_main;
--> m | s | m.s | 1
CREATE TABLE made (i INTEGER);
-- A name is listed once, where DuckDB lists it for each schema.
SHOW TABLES;
--> made
--> only_main
--> t
--> v
SELECT (FROM m.t), (FROM main.t), (FROM memory.t);
--> m.s | m.main | memory.main
DETACH m;
--! current
USE memory;
SET schema = 'm.s';
SELECT current_setting('schema'), current_setting('search_path'), place FROM t;
--> s | m.s | m.s
SET search_path = 'memory.main,m.s';
SELECT place, (SELECT count(*) FROM made), current_schemas(false) FROM t;
--> memory.main | 0 | [main, s]
FROM only_main;
--! does not exist
SET search_path = 'nowhere';
--! does not exist
SET GLOBAL search_path = 'main';
--! GLOBAL
RESET search_path;
FROM made;
--! does not exist

-- A prepared statement follows the search path.
PREPARE here AS SELECT place FROM t;
EXECUTE here;
--> memory.main
USE m.s;
EXECUTE here;
--> m.s
USE memory.main;

-- A transaction reads any database, and changes one.
BEGIN;
INSERT INTO m.t FROM t;
INSERT INTO t VALUES ('other');
--! only one database
ROLLBACK;
SELECT count(*) FROM m.t;
--> 1
BEGIN;
ATTACH ':memory:' AS brief;
CREATE TABLE brief.t (i INTEGER);
ROLLBACK;
SHOW DATABASES;
--> m
--> memory
CREATE TABLE m.parent (id INTEGER PRIMARY KEY);
CREATE TABLE child (id INTEGER REFERENCES m.parent);
--! FOREIGN KEY

-- A name that is both a schema and a database needs all its parts.
CREATE SCHEMA twice;
CREATE TABLE twice.t AS SELECT 1 AS n;
ATTACH ':memory:' AS twice;
FROM twice.t;
--! both a database and a schema
FROM memory.twice.t;
--> 1
DETACH twice;

CREATE VIEW across AS FROM m.t;
ATTACH OR REPLACE ':memory:' AS m;
FROM across;
--! does not exist
DETACH m;
DETACH DATABASE IF EXISTS m;
DETACH m;
--! attached
