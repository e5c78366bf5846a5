CREATE SCHEMA s;
CREATE TABLE s.t (a INTEGER, b INTEGER, c INTEGER);
CREATE VIEW v AS SELECT 1 AS x, 2 AS y;
COMMENT ON TABLE s.t IS 'the table''s';
COMMENT ON COLUMN memory.s.t.A IS 'first';
COMMENT ON COLUMN s.t.b IS '';
COMMENT ON COLUMN s.t.c IS 'third';
COMMENT ON VIEW v IS 'a view';
COMMENT ON COLUMN v.y IS 'why';
CREATE MACRO said() AS TABLE SELECT table_name, column_name, comment FROM duckdb_columns() WHERE NOT internal AND comment IS NOT NULL
UNION ALL SELECT table_name, NULL, comment FROM duckdb_tables() UNION ALL SELECT view_name, NULL, comment FROM duckdb_views() WHERE NOT internal;
FROM said();
--> v | y | why
--> t | a | first
--> t | b | (empty)
--> t | c | third
--> t | NULL | the table's
--> v | NULL | a view
SELECT table_name, table_comment FROM information_schema.tables;
--> t | the table's
--> v | a view
SELECT column_name, column_comment FROM information_schema.columns;
--> x | NULL
--> y | why
--> a | first
--> b | (empty)
--> c | third

-- Comments follow what is renamed or altered, and go with what is dropped.
ALTER TABLE s.t RENAME a TO z;
ALTER TABLE s.t ALTER z TYPE BIGINT;
ALTER TABLE s.t ALTER z SET DEFAULT 1;
ALTER TABLE s.t DROP c;
ALTER TABLE s.t ADD c INTEGER;
ALTER TABLE s.t ADD a INTEGER;
ALTER TABLE s.t RENAME TO u;
ALTER VIEW v RENAME TO w;
COMMENT ON COLUMN s.u.b IS NULL;
FROM said();
--> w | y | why
--> u | z | first
--> u | NULL | the table's
--> w | NULL | a view
BEGIN;
COMMENT ON TABLE s.u IS NULL;
COMMENT ON TABLE w IS 'changed';
FROM said();
--> w | y | why
--> u | z | first
--> u | NULL | NULL
--> w | NULL | changed
ROLLBACK;
CREATE OR REPLACE VIEW w AS SELECT 1 AS y;
FROM said();
--> u | z | first
--> u | NULL | the table's
--> w | NULL | NULL

CREATE INDEX i ON s.u (b);
CREATE SEQUENCE s.q START 5;
CREATE TYPE s.ty AS ENUM ('a');
CREATE MACRO s.m(x) AS x;
SELECT nextval('s.q');
--> 5
COMMENT ON INDEX s.i IS 'index';
COMMENT ON SEQUENCE s.q IS 'sequence';
COMMENT ON TYPE s.ty IS 'type';
COMMENT ON FUNCTION s.m IS 'macro';
COMMENT ON MACRO TABLE said IS 'table macro';
SELECT nextval('s.q'), s.m('a'::s.ty);
--> 6 | a
SELECT schema_name, index_name, table_name, is_unique, comment FROM duckdb_indexes();
--> s | i | u | false | index
SELECT schema_name, sequence_name, start_value, min_value, max_value, increment_by, cycle, temporary, comment FROM duckdb_sequences();
--> s | q | 5 | 1 | 9223372036854775807 | 1 | false | false | sequence
SELECT schema_name, type_name, logical_type, comment FROM duckdb_types() WHERE NOT internal;
--> s | ty | ENUM | type
SELECT schema_name, function_name, function_type, comment FROM duckdb_functions() WHERE NOT internal;
--> s | m | macro | macro
--> main | said | table_macro | table macro
SELECT DISTINCT database_name, function_name, function_type FROM duckdb_functions() WHERE function_name IN ('abs', 'sum', 'lag', 'list_append');
--> system | abs | scalar
--> system | sum | aggregate
--> system | list_append | macro
--> system | lag | window
SELECT DISTINCT logical_type, internal FROM duckdb_types() WHERE type_name = 'int4';
--> INTEGER | true
DROP INDEX s.i;
CREATE INDEX i ON s.u (b);
SELECT comment FROM duckdb_indexes();
--> NULL

COMMENT ON TABLE nothing IS 'x';
--! table "nothing" does not exist
COMMENT ON INDEX nothing IS 'x';
--! index "nothing" does not exist
COMMENT ON COLUMN s.u.rowid IS 'x';
--! no column "rowid"
COMMENT ON COLUMN w.x IS 'x';
--! no column "x"
COMMENT ON COLUMN b IS 'x';
--! with its table
COMMENT ON TABLE s.u IS 1;
--! in quotes
COMMENT ON SCHEMA s IS 'x';
--! not supported
BEGIN READ ONLY;
COMMENT ON TABLE s.u IS 'x';
--! read-only
ROLLBACK;
