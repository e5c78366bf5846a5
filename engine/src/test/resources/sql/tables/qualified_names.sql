CREATE SCHEMA s;
ATTACH ':memory:' AS m;
CREATE TYPE ty AS INTEGER;
CREATE TYPE s.ty AS ENUM ('b', 'a');
CREATE TYPE m.ty AS DATE;
SELECT typeof('1'::ty), typeof('a'::s.ty), typeof('a'::memory.s.ty), typeof(NULL::m.ty), typeof(NULL::m.main.ty[]), typeof(main.ty '1');
--> INTEGER | ENUM('b', 'a') | ENUM('b', 'a') | DATE | DATE[] | INTEGER
SELECT typeof(1::main.int4), typeof(1::system.main.DECIMAL(4, 1)), typeof(NULL::STRUCT(a s.ty, b MAP(main.ty, m.ty)));
--> INTEGER | DECIMAL(4,1) | STRUCT(a ENUM('b', 'a'), b MAP(INTEGER, DATE))
CREATE TABLE typed (a s.ty DEFAULT 'a'::s.ty, b m.ty);
ALTER TABLE typed ADD c memory.s.ty[];
SELECT column_type FROM (DESCRIBE typed);
--> ENUM('b', 'a')
--> DATE
--> ENUM('b', 'a')[]
CREATE TYPE s.Größe AS INTEGER;
CREATE TYPE Maß AS INTEGER;
SELECT 1::s.größe, 2::Maß;
--> 1 | 2
SELECT 1::s.nothing;
--! type "nothing" does not exist
SELECT 1::nowhere.ty;
--! schema "nowhere" does not exist
SELECT 1::s.int4;
--! does not exist

-- A view's bare names are sought in its own schema first, and a macro's where it is called.
CREATE TABLE t AS SELECT 'main' AS place;
CREATE TABLE s.t AS SELECT 's' AS place;
CREATE MACRO f() AS 'main';
CREATE MACRO s.f() AS 's';
CREATE MACRO s.g() AS f();
CREATE MACRO s.places(n) AS TABLE SELECT place, n FROM t;
CREATE MACRO m.one() AS TABLE SELECT 1 AS n;
CREATE VIEW s.v AS SELECT place, f(), typeof(NULL::ty) FROM t;
CREATE VIEW v AS SELECT place, f(), typeof(NULL::ty) FROM t;
SELECT s.g(), memory.s.f(), * FROM s.places(1), s.v;
--> main | s | main | 1 | s | s | ENUM('b', 'a')
SELECT one.n, o.n FROM m.one(), m.main.one() o;
--> 1 | 1
CALL s.places(2);
--> main | 2
FROM places(1);
--! does not exist
USE s;
SELECT g(), * FROM places(1), main.v;
--> s | s | 1 | main | main | INTEGER
SELECT current_schemas(false), current_schemas(true), current_schemas(NULL);
--> [s] | [main, s, main, main, pg_catalog] | NULL
SELECT d, n, in_search_path(d, n) FROM (VALUES ('memory', 'S'), ('memory', 'main'), ('m', 'main'), ('temp', 'main'), ('system', 'main'), ('', 's'), (NULL, 's')) v(d, n);
--> memory | S | true
--> memory | main | true
--> m | main | false
--> temp | main | true
--> system | main | true
--> (empty) | s | true
--> NULL | s | NULL
SHOW SCHEMAS;
--> m | main | false
--> memory | main | false
--> memory | s | true
SHOW TABLES FROM main;
--> t
--> typed
--> v
USE main;

-- A macro hides a built-in function, but not under the name system.
CREATE MACRO abs(x) AS system.main.abs(x) + 1;
CREATE MACRO range(x) AS TABLE SELECT 7 AS "range";
SELECT abs(-1), main.abs(-1), system.abs(-1), system.main.abs(-1), system.main.count(*), pg_catalog.current_database();
--> 2 | 2 | 1 | 1 | 1 | memory
FROM range(1) a, system.main.range(1) b, main.generate_series(2, 2) c;
--> 7 | 0 | 2
DROP MACRO abs;
FROM s.generate_series(1);
--! does not exist
SELECT system.upper() FROM (SELECT 'a' AS system) v;
--> A

SHOW DATABASES;
--> m
--> memory
SHOW TABLES FROM s;
--> t
--> v
SHOW TABLES FROM memory.main;
--> t
--> typed
--> v
CREATE TABLE s.only_s (i INTEGER);
SHOW TABLES FROM memory;
--> only_s
--> t
--> typed
--> v
SHOW TABLES FROM m;
SHOW TABLES FROM nowhere;
--! does not exist
SELECT database_name, internal FROM duckdb_databases() WHERE database_name <> 'system';
--> m | false
--> memory | false
--> temp | true
SELECT database_name, schema_name, internal FROM duckdb_schemas() WHERE database_name <> 'system';
--> m | main | true
--> memory | main | true
--> memory | s | false
--> temp | main | true

CREATE SEQUENCE q;
CREATE SEQUENCE s.q START 100;
CREATE TABLE s.numbered (n INTEGER DEFAULT nextval('q'));
INSERT INTO s.numbered DEFAULT VALUES RETURNING n;
--> 100
SELECT nextval('q'), nextval('s.q'), nextval('memory.s.q');
--> 1 | 101 | 102
DROP SCHEMA s CASCADE;
SELECT nextval('s.q');
--! does not exist
