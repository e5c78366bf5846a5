-- A bare name is sought in the current schema, or in that of the view which holds it, and then in main.
CREATE SCHEMA raw;
CREATE SCHEMA IF NOT EXISTS RAW;
CREATE SCHEMA raw;
--! already exists
CREATE TABLE t AS SELECT 'main' AS place;
CREATE TABLE only_main AS SELECT 1 AS n;
CREATE TABLE raw.t (place VARCHAR PRIMARY KEY);
CREATE TABLE raw.child (place VARCHAR REFERENCES raw.t);
INSERT INTO memory.raw.t VALUES ('raw');
INSERT INTO raw.child VALUES ('main');
--! FOREIGN KEY
CREATE VIEW raw.v AS FROM t, only_main;
SELECT t.place, raw.v.place, n FROM t, raw.v;
--> main | raw | 1

USE raw;
CREATE TABLE made AS SELECT place, n, current_schema() AS s FROM t, only_main;
ALTER TABLE made RENAME TO kept;
UPDATE kept SET n = n + 1;
USE main;
FROM raw.kept;
--> raw | 2 | raw

SELECT table_schema, table_name FROM information_schema.tables ORDER BY ALL;
--> main | only_main
--> main | t
--> raw | child
--> raw | kept
--> raw | t
--> raw | v

DROP TABLE t;
DROP SCHEMA raw;
--! not empty
DROP SCHEMA raw CASCADE;
DROP TABLE IF EXISTS raw.t;
FROM raw.t;
--! schema "raw" does not exist
USE raw;
--! does not exist
