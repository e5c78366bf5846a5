CREATE TABLE t (id INTEGER PRIMARY KEY, n INTEGER);
CREATE TABLE log (id INTEGER, n INTEGER);
WITH added AS (INSERT INTO t VALUES (1, 10), (2, 20), (3, 30) RETURNING *) SELECT sum(n), (SELECT count(*) FROM added) FROM added;
--> 60 | 3
WITH moved AS (DELETE FROM t WHERE id = 1 RETURNING *) INSERT INTO log FROM moved;
WITH raised(k, v) AS (UPDATE t SET n = n + 1 RETURNING id, n), logged AS (INSERT INTO log FROM raised RETURNING n) SELECT sum(n) FROM logged;
--> 52
FROM log ORDER BY id;
--> 1 | 10
--> 2 | 21
--> 3 | 31

-- A change runs once and in full, whether it is read or not.
WITH unread AS (INSERT INTO log VALUES (4, 40)) SELECT 1;
--> 1
WITH added AS (INSERT INTO log VALUES (5, 50), (6, 60) RETURNING id) FROM added LIMIT 0;
WITH added AS NOT MATERIALIZED (INSERT INTO log VALUES (7, 70) RETURNING id) FROM added a, added b;
--> 7 | 7
WITH added AS (INSERT INTO log VALUES (8, 80) RETURNING id) FROM added WHERE false;
SELECT list(id ORDER BY id) FROM log;
--> [1, 2, 3, 4, 5, 6, 7, 8]

-- The rest of the statement sees the tables as they were before it, as in PostgreSQL.
WITH gone AS (DELETE FROM log RETURNING id) SELECT (SELECT count(*) FROM gone), count(*) FROM log;
--> 8 | 8
WITH changed AS (INSERT INTO t VALUES (2, 0), (4, 4) ON CONFLICT DO UPDATE SET n = 0 RETURNING *) FROM changed ORDER BY id;
--> 2 | 0
--> 4 | 4

-- If any part fails, nothing changes.
WITH logged AS (INSERT INTO log VALUES (1, 1)) INSERT INTO t VALUES (2, 2);
--! PRIMARY KEY
WITH one AS (INSERT INTO t VALUES (9, 1)) INSERT INTO t VALUES (9, 2);
--! PRIMARY KEY
WITH logged AS (INSERT INTO log VALUES (1, 1) RETURNING n) SELECT error('no ' || n) FROM logged;
--! no 1
SELECT (SELECT count(*) FROM log), list(id ORDER BY id) FROM t;
--> 0 | [2, 3, 4]

WITH silent AS (DELETE FROM t) FROM silent;
--! no RETURNING
FROM (WITH gone AS (DELETE FROM t RETURNING id) FROM gone);
--! statement's own
CREATE VIEW v AS WITH gone AS (DELETE FROM t RETURNING id) FROM gone;
--! statement's own

WITH merged AS (MERGE INTO t USING (VALUES (2), (5)) s(id) USING (id) WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT VALUES (id, 5) RETURNING merge_action, id)
FROM merged ORDER BY id;
--> DELETE | 2
--> INSERT | 5
