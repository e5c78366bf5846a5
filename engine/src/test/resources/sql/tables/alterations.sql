-- ALTER keeps the rows, and changes nothing if it fails.
CREATE TABLE t (a INTEGER CHECK (a < 100), b VARCHAR);
INSERT INTO t VALUES (1, '10'), (2, 'x'), (2, NULL);
ALTER TABLE t ADD COLUMN c DOUBLE DEFAULT 0.5;
ALTER TABLE t ADD COLUMN IF NOT EXISTS c INTEGER;
ALTER TABLE t RENAME a TO id;
ALTER TABLE t ALTER b TYPE INTEGER;
--! convert
ALTER TABLE t ALTER COLUMN b SET DATA TYPE INTEGER USING try_cast(b AS INTEGER) + id;
ALTER TABLE t ALTER b SET NOT NULL;
--! NOT NULL constraint failed
ALTER TABLE t ADD PRIMARY KEY (id);
--! PRIMARY KEY constraint failed
ALTER TABLE t ALTER b SET DEFAULT 7;
ALTER TABLE t RENAME TO u;
INSERT INTO u (id) VALUES (100);
--! CHECK (id < 100)
INSERT INTO u (id) VALUES (3);
FROM u;
--> 1 | 11 | 0.5
--> 2 | NULL | 0.5
--> 2 | NULL | 0.5
--> 3 | 7 | 0.5

FROM t;
--! does not exist
ALTER TABLE IF EXISTS t DROP COLUMN b;
ALTER TABLE u DROP id;
ALTER TABLE u DROP COLUMN IF EXISTS id;
ALTER TABLE u RENAME b TO c;
--! twice
CREATE VIEW v AS FROM u;
ALTER VIEW v RENAME TO w;
ALTER TABLE u RENAME TO w;
--! already exists
FROM w;
--> 11 | 0.5
--> NULL | 0.5
--> NULL | 0.5
--> 7 | 0.5

-- Only a unique index has an effect.
CREATE INDEX plain ON u (c);
CREATE UNIQUE INDEX once ON u (b);
CREATE INDEX once ON u (c);
--! already exists
INSERT INTO u VALUES (7, 1);
--! UNIQUE constraint failed
DROP INDEX once;
INSERT INTO u VALUES (7, 1);
ANALYZE u;
CREATE TABLE blank AS FROM u WITH NO DATA;
SELECT (SELECT count(*) FROM u), (SELECT count(*) FROM blank);
--> 5 | 0

-- Variables.
SET VARIABLE top = (SELECT max(b) FROM u);
SET VARIABLE wanted = ['c'];
SELECT COLUMNS(getvariable('wanted')), getvariable('TOP') FROM u WHERE b = getvariable('top');
--> 0.5 | 11

RESET VARIABLE top;
SELECT getvariable('top');
--> NULL

-- The catalog by table function.
SELECT * FROM pragma_table_info('u');
--> 0 | b | INTEGER | false | 7 | false
--> 1 | c | DOUBLE | false | 0.5 | false

SELECT column_name, column_index, data_type FROM duckdb_columns() JOIN duckdb_tables() USING (table_name) WHERE table_name = 'blank' ORDER BY 2;
--> b | 1 | INTEGER
--> c | 2 | DOUBLE

FROM query('SELECT count(*) FROM ' || 'u');
--> 5

FROM query('DROP TABLE u');
--! no other statement
