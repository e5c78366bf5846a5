-- A row keeps its id for as long as it lasts, and no id is used twice.
CREATE TABLE t AS SELECT range::INTEGER AS i, 0 AS n FROM range(6);
DELETE FROM t WHERE i IN (0, 2, 5);
UPDATE t SET n = 1 WHERE i = 3;
INSERT INTO t VALUES (6, 0);
SELECT rowid, * FROM t ORDER BY i;
--> 1 | 1 | 0
--> 3 | 3 | 1
--> 4 | 4 | 0
--> 6 | 6 | 0
ALTER TABLE t ADD s VARCHAR DEFAULT 's';
ALTER TABLE t ALTER i TYPE BIGINT;
ALTER TABLE t DROP n;
ALTER TABLE t RENAME TO u;
MERGE INTO u USING (VALUES (4), (7)) v(i) USING (i) WHEN MATCHED THEN UPDATE SET s = 'm' WHEN NOT MATCHED THEN INSERT VALUES (i, 'n');
DELETE FROM u WHERE rowid = 1;
BEGIN;
DELETE FROM u;
ROLLBACK;
SELECT rowid, * FROM u ORDER BY i;
--> 3 | 3 | s
--> 4 | 4 | m
--> 6 | 6 | s
--> 7 | 7 | n

CREATE TABLE big AS SELECT range AS i FROM range(20000);
DELETE FROM big WHERE i % 10 <> 0;
ALTER TABLE big ADD j INTEGER DEFAULT 1;
UPDATE big SET j = 2 WHERE rowid BETWEEN 10000 AND 10020;
SELECT count(*), bool_and(rowid = i), sum(j), max(rowid) FROM big;
--> 2000 | true | 2003 | 19990

-- A column of that name hides it.
CREATE TABLE own (rowid VARCHAR);
INSERT INTO own VALUES ('a'), ('b');
DELETE FROM own WHERE rowid = 'a';
UPDATE own SET rowid = rowid || 'c';
SELECT rowid FROM own;
--> bc

-- DuckDB gives a row a new id when its key or a list changes.
CREATE TABLE keyed (id INTEGER PRIMARY KEY, l INTEGER[]);
INSERT INTO keyed VALUES (1, [1]), (2, [2]);
UPDATE keyed SET id = 3, l = [] WHERE id = 1;
SELECT rowid, id FROM keyed ORDER BY id;
--> 1 | 2
--> 0 | 3
