-- The catalog, with the rows that DuckDB gives.
CREATE SCHEMA s;
CREATE TYPE mood AS ENUM ('a','b');
CREATE TYPE s.pt AS STRUCT(x INT);
CREATE SEQUENCE seq START 5 INCREMENT 2;
CREATE TABLE p (id BIGINT DEFAULT nextval('seq') PRIMARY KEY, "Name" VARCHAR(20) NOT NULL UNIQUE, m mood, d DECIMAL(6,2) CHECK (d > 0), g INT AS (id+1), c VARCHAR COLLATE nocase DEFAULT 'x');
CREATE TABLE s.q (a INT, b INT, PRIMARY KEY (a,b), CHECK (a < b), UNIQUE (b, a));
CREATE TABLE s.r (x INT, y INT, z INT REFERENCES s.r(k), k INT UNIQUE, FOREIGN KEY (x,y) REFERENCES s.q(a,b));
CREATE INDEX i ON p (d, "Name");
CREATE UNIQUE INDEX u ON s.r (x);
CREATE INDEX e ON s.r ((x+y));
CREATE VIEW s.v (k) AS SELECT id, d FROM p WHERE d > 1;
CREATE MACRO f(a, b := 2) AS a + b;
CREATE MACRO tm(a INT) AS TABLE SELECT a;
INSERT INTO p ("Name") VALUES ('a');
CREATE TEMP TABLE tt (a INT);
SELECT table_name, temporary, has_primary_key, estimated_size, column_count, index_count, check_constraint_count, sql FROM duckdb_tables() WHERE table_name <> 'r' ORDER BY 1;
--> p | false | true | 1 | 6 | 3 | 1 | CREATE TABLE p(id BIGINT DEFAULT(nextval('seq')) PRIMARY KEY, "Name" VARCHAR NOT NULL UNIQUE, m ENUM('a', 'b'), d DECIMAL(6,2), g INTEGER GENERATED ALWAYS AS((id + 1)), c VARCHAR COLLATE nocase DEFAULT('x'), CHECK((d > 0)));
--> q | false | true | 0 | 2 | 2 | 1 | CREATE TABLE s.q(a INTEGER, b INTEGER, PRIMARY KEY(a, b), CHECK((a < b)), UNIQUE(b, a));
--> tt | true | false | 0 | 1 | 0 | 0 | CREATE TEMP TABLE tt(a INTEGER);
SELECT schema_name, view_name, column_count, sql, is_bound, tags FROM duckdb_views;
--> s | v | 2 | CREATE VIEW s.v (k) AS SELECT id, d FROM p WHERE (d > 1); | true | {}
SELECT table_name, column_name, column_index, column_default, is_nullable, data_type, data_type_id, numeric_precision, is_generated, generation_expression FROM duckdb_columns WHERE table_name IN ('p', 'v') ORDER BY 1, 3;
--> p | id | 1 | nextval('seq') | false | BIGINT | 14 | 64 | false | NULL
--> p | Name | 2 | NULL | false | VARCHAR | 25 | NULL | false | NULL
--> p | m | 3 | NULL | true | ENUM('a', 'b') | 104 | NULL | false | NULL
--> p | d | 4 | NULL | true | DECIMAL(6,2) | 21 | 6 | false | NULL
--> p | g | 5 | CAST((id + 1) AS INTEGER) | true | INTEGER | 13 | 32 | true | CAST((id + 1) AS INTEGER)
--> p | c | 6 | 'x' | true | VARCHAR | 25 | NULL | false | NULL
--> v | k | 1 | NULL | true | BIGINT | 14 | 64 | false | NULL
--> v | d | 2 | NULL | true | DECIMAL(6,2) | 21 | 6 | false | NULL
SELECT constraint_name, constraint_type, constraint_text, expression, constraint_column_indexes, constraint_column_names, referenced_table, referenced_column_names FROM duckdb_constraints() ORDER BY 1;
--> p_d_check | CHECK | CHECK((d > 0)) | (d > 0) | [3] | [d] | NULL | []
--> p_id_not_null | NOT NULL | NOT NULL | NULL | [0] | [id] | NULL | []
--> p_id_pkey | PRIMARY KEY | PRIMARY KEY(id) | NULL | [0] | [id] | NULL | []
--> p_name_key | UNIQUE | UNIQUE("Name") | NULL | [1] | [Name] | NULL | []
--> p_name_not_null | NOT NULL | NOT NULL | NULL | [1] | [Name] | NULL | []
--> q_a_b_check | CHECK | CHECK((a < b)) | (a < b) | [0, 1] | [a, b] | NULL | []
--> q_a_b_pkey | PRIMARY KEY | PRIMARY KEY(a, b) | NULL | [0, 1] | [a, b] | NULL | []
--> q_a_not_null | NOT NULL | NOT NULL | NULL | [0] | [a] | NULL | []
--> q_b_a_key | UNIQUE | UNIQUE(b, a) | NULL | [1, 0] | [b, a] | NULL | []
--> q_b_not_null | NOT NULL | NOT NULL | NULL | [1] | [b] | NULL | []
--> r_k_key | UNIQUE | UNIQUE(k) | NULL | [3] | [k] | NULL | []
--> r_x_y_a_b_fkey | FOREIGN KEY | FOREIGN KEY (x, y) REFERENCES s.q(a, b) | NULL | [0, 1] | [x, y] | q | [a, b]
--> r_z_k_fkey | FOREIGN KEY | FOREIGN KEY (z) REFERENCES s.r(k) | NULL | [2] | [z] | r | [k]
SELECT index_name, table_name, is_unique, expressions, sql FROM system.main.duckdb_indexes ORDER BY 1;
--> e | r | false | ['((x + y))'] | CREATE INDEX e ON s.r(((x + y)));
--> i | p | false | [d, '"Name"'] | CREATE INDEX i ON p(d, "Name");
--> u | r | true | [x] | CREATE UNIQUE INDEX u ON s.r(x);
SELECT sequence_name, start_value, last_value, sql FROM duckdb_sequences();
--> seq | 5 | 5 | CREATE SEQUENCE seq INCREMENT BY 2 MINVALUE 1 MAXVALUE 9223372036854775807 START 7 NO CYCLE;
SELECT schema_name, type_name, type_size, logical_type, type_category, labels FROM duckdb_types() WHERE NOT internal ORDER BY 2;
--> main | mood | 1 | ENUM | NULL | [a, b]
--> s | pt | 0 | STRUCT | COMPOSITE | NULL
SELECT function_name, function_type, parameters, parameter_types, macro_definition FROM duckdb_functions() WHERE NOT internal ORDER BY 1;
--> f | macro | [a, b] | [NULL, NULL] | (a + b)
--> tm | table_macro | [a] | [INTEGER] | SELECT a
SELECT function_name, function_type, return_type, parameter_types FROM duckdb_functions() WHERE function_name IN ('atan2', 'bool_and') ORDER BY 1;
--> atan2 | scalar | DOUBLE | [DOUBLE, DOUBLE]
--> bool_and | aggregate | BOOLEAN | [BOOLEAN]
SELECT DISTINCT function_type FROM duckdb_functions() WHERE function_name = 'duckdb_tables';
--> table
SELECT t.table_name, s.schema_name, d.database_name, count(*) FROM duckdb_tables() t JOIN duckdb_schemas() s ON t.schema_oid = s.oid JOIN duckdb_databases() d ON s.database_oid = d.database_oid JOIN duckdb_columns() c USING (table_oid) GROUP BY ALL ORDER BY 1;
--> p | main | memory | 6
--> q | s | memory | 2
--> r | s | memory | 4
--> tt | main | temp | 1
SELECT column_name, logical_type FROM duckdb_columns JOIN duckdb_types ON data_type_id = type_oid WHERE table_name = 'v' ORDER BY 1;
--> d | DECIMAL
--> k | BIGINT
SELECT constraint_schema, constraint_name, table_name, constraint_type, enforced FROM information_schema.table_constraints WHERE table_name <> 'q' ORDER BY 2;
--> main | p_d_check | p | CHECK | YES
--> main | p_id_not_null | p | CHECK | YES
--> main | p_id_pkey | p | PRIMARY KEY | YES
--> main | p_name_key | p | UNIQUE | YES
--> main | p_name_not_null | p | CHECK | YES
--> s | r_k_key | r | UNIQUE | YES
--> s | r_x_y_a_b_fkey | r | FOREIGN KEY | YES
--> s | r_z_k_fkey | r | FOREIGN KEY | YES
SELECT constraint_name, column_name, ordinal_position, position_in_unique_constraint FROM information_schema.key_column_usage WHERE table_schema = 's' ORDER BY 1, 3;
--> q_a_b_pkey | a | 1 | NULL
--> q_a_b_pkey | b | 2 | NULL
--> q_b_a_key | b | 1 | NULL
--> q_b_a_key | a | 2 | NULL
--> r_k_key | k | 1 | NULL
--> r_x_y_a_b_fkey | x | 1 | 1
--> r_x_y_a_b_fkey | y | 2 | 2
--> r_z_k_fkey | z | 1 | 1
FROM information_schema.referential_constraints ORDER BY 3;
--> memory | s | r_x_y_a_b_fkey | memory | s | q_a_b_pkey | NONE | NO ACTION | NO ACTION
--> memory | s | r_z_k_fkey | memory | s | r_k_key | NONE | NO ACTION | NO ACTION
SELECT DISTINCT constraint_name, check_clause FROM information_schema.check_constraints ORDER BY 1;
--> p_d_check | CHECK((d > 0))
--> p_id_not_null | id IS NOT NULL
--> p_name_not_null | Name IS NOT NULL
--> q_a_b_check | CHECK((a < b))
--> q_a_not_null | a IS NOT NULL
--> q_b_not_null | b IS NOT NULL
SELECT constraint_name, column_name, constraint_type FROM information_schema.constraint_column_usage WHERE table_name = 'q' ORDER BY ALL;
--> q_a_b_check | a | CHECK
--> q_a_b_check | b | CHECK
--> q_a_b_pkey | a | PRIMARY KEY
--> q_a_b_pkey | b | PRIMARY KEY
--> q_b_a_key | a | UNIQUE
--> q_b_a_key | b | UNIQUE
SELECT constraint_name, constraint_type FROM information_schema.constraint_table_usage WHERE table_name = 'p' ORDER BY ALL;
--> p_d_check | CHECK
--> p_id_pkey | PRIMARY KEY
--> p_name_key | UNIQUE
FROM information_schema.views WHERE table_schema = 's';
--> memory | s | v | CREATE VIEW s.v (k) AS SELECT id, d FROM p WHERE (d > 1); | NONE | NO | NO | NO | NO | NO
FROM information_schema.character_sets;
--> NULL | NULL | UTF8 | UCS | UTF8 | memory | pg_catalog | ucs_basic
SELECT column_name, is_generated, generation_expression FROM information_schema.columns WHERE table_name = 'p' AND column_name IN ('id', 'g') ORDER BY 1;
--> g | ALWAYS | CAST((id + 1) AS INTEGER)
--> id | NEVER | NULL
ATTACH ':memory:' AS b;
SHOW DATABASES;
--> b
--> memory
SELECT database_name, internal, readonly, encrypted FROM duckdb_databases ORDER BY 1;
--> b | false | false | false
--> memory | false | false | false
