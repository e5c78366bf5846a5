-- A subquery in ON may read neither side, one or both. DuckDB fails on most of these with NOT MATCHED BY SOURCE, so those rows
-- are its answers to the same MERGE with the matching pairs found beforehand.
CREATE TABLE base AS FROM (VALUES (1, 10), (2, 20), (3, 30), (NULL, 40)) v(id, n);
CREATE TABLE s AS FROM (VALUES (1, 'a'), (2, 'b'), (5, 'e'), (NULL, 'z')) v(k, name);
CREATE TABLE links AS FROM (VALUES (1, 'a'), (3, 'b'), (3, 'b'), (9, 'e')) v(id, name);

CREATE OR REPLACE TABLE t AS FROM base;
MERGE INTO t USING s ON t.id = s.k AND t.n > (SELECT min(n) FROM base)
WHEN MATCHED THEN UPDATE SET n = n + coalesce(k, 7) WHEN NOT MATCHED THEN INSERT VALUES (k, 0);
SELECT list((id, n) ORDER BY n, id) FROM t;
--> [(1, 0), (5, 0), (NULL, 0), (1, 10), (2, 22), (3, 30), (NULL, 40)]
CREATE OR REPLACE TABLE t AS FROM base;
MERGE INTO t USING s ON t.id = s.k AND t.n > (SELECT min(n) FROM base)
WHEN MATCHED AND name = 'a' THEN DELETE WHEN MATCHED THEN UPDATE SET n = n + coalesce(k, 7)
WHEN NOT MATCHED THEN INSERT VALUES (k, 0) WHEN NOT MATCHED BY SOURCE THEN UPDATE SET n = -n;
SELECT list((id, n) ORDER BY n, id) FROM t;
--> [(NULL, -40), (3, -30), (1, -10), (1, 0), (5, 0), (NULL, 0), (2, 22)]

CREATE OR REPLACE TABLE t AS FROM base;
MERGE INTO t USING s ON t.id = (SELECT max(id) FROM links WHERE links.name = s.name)
WHEN MATCHED THEN UPDATE SET n = n + coalesce(k, 7) WHEN NOT MATCHED THEN INSERT VALUES (k, 0);
SELECT list((id, n) ORDER BY n, id) FROM t;
--> [(5, 0), (NULL, 0), (1, 11), (2, 20), (3, 32), (NULL, 40)]
CREATE OR REPLACE TABLE t AS FROM base;
MERGE INTO t USING s ON t.id = (SELECT max(id) FROM links WHERE links.name = s.name)
WHEN MATCHED AND name = 'a' THEN DELETE WHEN MATCHED THEN UPDATE SET n = n + coalesce(k, 7)
WHEN NOT MATCHED THEN INSERT VALUES (k, 0) WHEN NOT MATCHED BY SOURCE THEN UPDATE SET n = -n;
SELECT list((id, n) ORDER BY n, id) FROM t;
--> [(NULL, -40), (2, -20), (5, 0), (NULL, 0), (3, 32)]

CREATE OR REPLACE TABLE t AS FROM base;
MERGE INTO t USING s ON s.name = (SELECT max(name) FROM links WHERE links.id = t.id)
WHEN MATCHED THEN UPDATE SET n = n + coalesce(k, 7) WHEN NOT MATCHED THEN INSERT VALUES (k, 0);
SELECT list((id, n) ORDER BY n, id) FROM t;
--> [(5, 0), (NULL, 0), (1, 11), (2, 20), (3, 32), (NULL, 40)]
CREATE OR REPLACE TABLE t AS FROM base;
MERGE INTO t USING s ON s.name = (SELECT max(name) FROM links WHERE links.id = t.id)
WHEN MATCHED AND name = 'a' THEN DELETE WHEN MATCHED THEN UPDATE SET n = n + coalesce(k, 7)
WHEN NOT MATCHED THEN INSERT VALUES (k, 0) WHEN NOT MATCHED BY SOURCE THEN UPDATE SET n = -n;
SELECT list((id, n) ORDER BY n, id) FROM t;
--> [(NULL, -40), (2, -20), (5, 0), (NULL, 0), (3, 32)]

CREATE OR REPLACE TABLE t AS FROM base;
MERGE INTO t USING s ON t.id = s.k AND s.name NOT IN (SELECT name FROM links WHERE id < 2)
WHEN MATCHED THEN UPDATE SET n = n + coalesce(k, 7) WHEN NOT MATCHED THEN INSERT VALUES (k, 0);
SELECT list((id, n) ORDER BY n, id) FROM t;
--> [(1, 0), (5, 0), (NULL, 0), (1, 10), (2, 22), (3, 30), (NULL, 40)]
CREATE OR REPLACE TABLE t AS FROM base;
MERGE INTO t USING s ON t.id = s.k AND s.name NOT IN (SELECT name FROM links WHERE id < 2)
WHEN MATCHED AND name = 'a' THEN DELETE WHEN MATCHED THEN UPDATE SET n = n + coalesce(k, 7)
WHEN NOT MATCHED THEN INSERT VALUES (k, 0) WHEN NOT MATCHED BY SOURCE THEN UPDATE SET n = -n;
SELECT list((id, n) ORDER BY n, id) FROM t;
--> [(NULL, -40), (3, -30), (1, -10), (1, 0), (5, 0), (NULL, 0), (2, 22)]

CREATE OR REPLACE TABLE t AS FROM base;
MERGE INTO t USING s ON EXISTS (FROM links WHERE links.id = t.id AND links.name = s.name)
WHEN MATCHED THEN UPDATE SET n = n + coalesce(k, 7) WHEN NOT MATCHED THEN INSERT VALUES (k, 0);
SELECT list((id, n) ORDER BY n, id) FROM t;
--> [(5, 0), (NULL, 0), (1, 11), (2, 20), (3, 32), (NULL, 40)]
CREATE OR REPLACE TABLE t AS FROM base;
MERGE INTO t USING s ON EXISTS (FROM links WHERE links.id = t.id AND links.name = s.name)
WHEN MATCHED AND name = 'a' THEN DELETE WHEN MATCHED THEN UPDATE SET n = n + coalesce(k, 7)
WHEN NOT MATCHED THEN INSERT VALUES (k, 0) WHEN NOT MATCHED BY SOURCE THEN UPDATE SET n = -n;
SELECT list((id, n) ORDER BY n, id) FROM t;
--> [(NULL, -40), (2, -20), (5, 0), (NULL, 0), (3, 32)]

CREATE OR REPLACE TABLE t AS FROM base;
MERGE INTO t USING s ON t.id = s.k AND NOT EXISTS (FROM links WHERE links.id = t.id AND links.name = s.name)
WHEN MATCHED THEN UPDATE SET n = n + coalesce(k, 7) WHEN NOT MATCHED THEN INSERT VALUES (k, 0);
SELECT list((id, n) ORDER BY n, id) FROM t;
--> [(1, 0), (5, 0), (NULL, 0), (1, 10), (2, 22), (3, 30), (NULL, 40)]
CREATE OR REPLACE TABLE t AS FROM base;
MERGE INTO t USING s ON t.id = s.k AND NOT EXISTS (FROM links WHERE links.id = t.id AND links.name = s.name)
WHEN MATCHED AND name = 'a' THEN DELETE WHEN MATCHED THEN UPDATE SET n = n + coalesce(k, 7)
WHEN NOT MATCHED THEN INSERT VALUES (k, 0) WHEN NOT MATCHED BY SOURCE THEN UPDATE SET n = -n;
SELECT list((id, n) ORDER BY n, id) FROM t;
--> [(NULL, -40), (3, -30), (1, -10), (1, 0), (5, 0), (NULL, 0), (2, 22)]

CREATE OR REPLACE TABLE t AS FROM base;
MERGE INTO t USING s ON t.id IN (SELECT id FROM links WHERE links.name = s.name) OR (t.id IS NULL AND s.k IS NULL)
WHEN MATCHED THEN UPDATE SET n = n + coalesce(k, 7) WHEN NOT MATCHED THEN INSERT VALUES (k, 0);
SELECT list((id, n) ORDER BY n, id) FROM t;
--> [(5, 0), (1, 11), (2, 20), (3, 32), (NULL, 47)]
CREATE OR REPLACE TABLE t AS FROM base;
MERGE INTO t USING s ON t.id IN (SELECT id FROM links WHERE links.name = s.name) OR (t.id IS NULL AND s.k IS NULL)
WHEN MATCHED AND name = 'a' THEN DELETE WHEN MATCHED THEN UPDATE SET n = n + coalesce(k, 7)
WHEN NOT MATCHED THEN INSERT VALUES (k, 0) WHEN NOT MATCHED BY SOURCE THEN UPDATE SET n = -n;
SELECT list((id, n) ORDER BY n, id) FROM t;
--> [(2, -20), (5, 0), (3, 32), (NULL, 47)]

CREATE OR REPLACE TABLE t AS FROM base;
MERGE INTO t USING s ON (SELECT t.id - s.k) = 1
WHEN MATCHED THEN UPDATE SET n = n + coalesce(k, 7) WHEN NOT MATCHED THEN INSERT VALUES (k, 0);
SELECT list((id, n) ORDER BY n, id) FROM t;
--> [(5, 0), (NULL, 0), (1, 10), (2, 21), (3, 32), (NULL, 40)]
CREATE OR REPLACE TABLE t AS FROM base;
MERGE INTO t USING s ON (SELECT t.id - s.k) = 1
WHEN MATCHED AND name = 'a' THEN DELETE WHEN MATCHED THEN UPDATE SET n = n + coalesce(k, 7)
WHEN NOT MATCHED THEN INSERT VALUES (k, 0) WHEN NOT MATCHED BY SOURCE THEN UPDATE SET n = -n;
SELECT list((id, n) ORDER BY n, id) FROM t;
--> [(NULL, -40), (1, -10), (5, 0), (NULL, 0), (3, 32)]

CREATE OR REPLACE TABLE t AS FROM base;
MERGE INTO t USING s ON t.id = s.k AND (SELECT count(*) FROM t u WHERE u.id < t.id + s.k) > 1
WHEN MATCHED THEN UPDATE SET n = n + coalesce(k, 7) WHEN NOT MATCHED THEN INSERT VALUES (k, 0);
SELECT list((id, n) ORDER BY n, id) FROM t;
--> [(1, 0), (5, 0), (NULL, 0), (1, 10), (2, 22), (3, 30), (NULL, 40)]
CREATE OR REPLACE TABLE t AS FROM base;
MERGE INTO t USING s ON t.id = s.k AND (SELECT count(*) FROM t u WHERE u.id < t.id + s.k) > 1
WHEN MATCHED AND name = 'a' THEN DELETE WHEN MATCHED THEN UPDATE SET n = n + coalesce(k, 7)
WHEN NOT MATCHED THEN INSERT VALUES (k, 0) WHEN NOT MATCHED BY SOURCE THEN UPDATE SET n = -n;
SELECT list((id, n) ORDER BY n, id) FROM t;
--> [(NULL, -40), (3, -30), (1, -10), (1, 0), (5, 0), (NULL, 0), (2, 22)]

-- The source is computed once.
CREATE OR REPLACE TABLE t AS FROM base;
CREATE SEQUENCE numbers;
MERGE INTO t USING (SELECT nextval('numbers') AS k FROM range(4)) s ON (SELECT t.id = s.k + 1)
WHEN MATCHED THEN UPDATE SET n = k WHEN NOT MATCHED BY SOURCE THEN DELETE;
SELECT list((id, n) ORDER BY id), currval('numbers') FROM t;
--> [(2, 1), (3, 2)] | 4
