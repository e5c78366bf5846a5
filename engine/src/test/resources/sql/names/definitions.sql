-- What the catalog shows beyond DuckDB's, or differently.
CREATE SEQUENCE down INCREMENT BY -1 MINVALUE 1 MAXVALUE 2 START 2;
SELECT sequence_name, data_type, start_value, minimum_value, maximum_value, increment, cycle_option FROM information_schema.sequences;
--> down | BIGINT | 2 | 1 | 2 | -1 | NO

-- A listing that is asked again has moved on.
CREATE TABLE t AS FROM range(5);
PREPARE counts AS SELECT estimated_size, last_value FROM duckdb_tables(), duckdb_sequences();
EXECUTE counts;
--> 5 | NULL
DELETE FROM t WHERE range < 2;
SELECT nextval('down') + nextval('down');
--> 3
EXECUTE counts;
--> 3 | 1
SELECT sql FROM duckdb_sequences();
--> CREATE SEQUENCE down INCREMENT BY -1 MINVALUE 1 MAXVALUE 2 START 1 NO CYCLE;

-- No two constraints of a schema have one name, and each has one row.
CREATE TABLE a (b_c INT UNIQUE, x INT, y INT, CHECK (x < y), CHECK (a.x <> y + 1));
CREATE TABLE a_b (c INT UNIQUE);
SELECT table_name, constraint_name FROM information_schema.table_constraints ORDER BY 2;
--> a | a_b_c_key
--> a_b | a_b_c_key_2
--> a | a_x_y_check
--> a | a_x_y_check_2
SELECT count(*) FROM information_schema.check_constraints;
--> 2

-- A foreign key may name its parent's columns in another order.
CREATE TABLE pairs (l INT, r INT, PRIMARY KEY (l, r));
CREATE TABLE picks (r INT, l INT, FOREIGN KEY (r, l) REFERENCES pairs (r, l));
SELECT column_name, position_in_unique_constraint FROM information_schema.key_column_usage WHERE table_name = 'picks' ORDER BY ordinal_position;
--> r | 2
--> l | 1

-- A view's text parses, even where DuckDB's spelling does not. One that no longer binds keeps its text.
CREATE VIEW share AS FROM t LIMIT 50%;
DROP TABLE t;
SELECT is_bound, column_count, sql LIKE 'CREATE VIEW %share% AS %FROM %t% LIMIT 50_;' FROM duckdb_views();
--> false | NULL | true

SET TimeZone = 'Asia/Tokyo';
SELECT name, value, input_type, scope FROM duckdb_settings() WHERE name IN ('TimeZone', 'schema', 'access_mode', 'lock_configuration') ORDER BY lower(name);
--> access_mode | automatic | VARCHAR | GLOBAL
--> lock_configuration | false | BOOLEAN | LOCAL
--> schema | main | VARCHAR | LOCAL
--> TimeZone | Asia/Tokyo | VARCHAR | LOCAL

-- A table of the same name hides a built-in view.
CREATE TABLE duckdb_views AS SELECT 1;
FROM duckdb_views;
--> 1

-- A schema may be named as its database, if that is written too.
CREATE SCHEMA memory.memory;
SELECT database_name FROM duckdb_schemas WHERE schema_name = 'memory';
--> memory
