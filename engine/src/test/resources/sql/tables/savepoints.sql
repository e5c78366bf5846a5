-- DuckDB has no savepoints. These behave as PostgreSQL's do.
CREATE TABLE t (id INTEGER PRIMARY KEY);
SAVEPOINT a;
--! open transaction
BEGIN;
INSERT INTO t VALUES (1);
SAVEPOINT a;
INSERT INTO t VALUES (2);
SAVEPOINT b;
DELETE FROM t;
ROLLBACK TO b;
SELECT list(id ORDER BY id) FROM t;
--> [1, 2]
ROLLBACK TO SAVEPOINT A;
INSERT INTO t VALUES (2), (3);
-- The savepoint stays after a rollback to it, and the later ones go.
ROLLBACK TO a;
SELECT list(id ORDER BY id) FROM t;
--> [1]
ROLLBACK TO b;
--! savepoint "b" does not exist
SELECT 1;
--! aborted
ROLLBACK TO a;

-- It rescues an aborted transaction.
INSERT INTO t VALUES (4), (1);
--! PRIMARY KEY
SAVEPOINT c;
--! aborted
RELEASE a;
--! aborted
ROLLBACK TO a;
INSERT INTO t VALUES (4);

-- A name that is used again hides the earlier savepoint until it is released.
SAVEPOINT a;
INSERT INTO t VALUES (5);
RELEASE SAVEPOINT a;
SELECT list(id ORDER BY id) FROM t;
--> [1, 4, 5]
ROLLBACK TO a;

-- Definitions and temporary objects are rolled back too.
CREATE TEMP TABLE scratch AS SELECT 1 AS n;
SAVEPOINT d;
INSERT INTO scratch VALUES (2);
ALTER TABLE t ADD n INTEGER DEFAULT 0;
COMMENT ON TABLE t IS 'gone';
DROP TABLE t;
CREATE VIEW t AS SELECT 'view';
ROLLBACK TO d;
INSERT INTO t VALUES (6);
COMMIT;
SELECT * FROM t, scratch ORDER BY id;
--> 1 | 1
--> 6 | 1

BEGIN;
RELEASE a;
--! savepoint "a" does not exist
SELECT 1;
--! aborted
ROLLBACK;
