-- UPDATE, DELETE and TRUNCATE.
CREATE TABLE t (k INTEGER NOT NULL, v INTEGER DEFAULT 7, s VARCHAR, l INTEGER[]);
INSERT INTO t VALUES (1, 10, 'one', [1]), (2, NULL, 'a string of more than twelve bytes', NULL), (3, 30, NULL, []), (4, 40, 'four', [4, 4]);
UPDATE t SET k = v, v = k, l = [k, v] WHERE v > 10;
FROM t;
--> 1 | 10 | one | [1]
--> 2 | NULL | a string of more than twelve bytes | NULL
--> 30 | 3 | NULL | [3, 30]
--> 40 | 4 | four | [4, 40]

UPDATE t SET v = DEFAULT, s = CASE WHEN k > 1 THEN concat(s, '!') END WHERE k < 40;
FROM t;
--> 1 | 7 | NULL | [1]
--> 2 | 7 | a string of more than twelve bytes! | NULL
--> 30 | 7 | ! | [3, 30]
--> 40 | 4 | four | [4, 40]

-- A statement that fails changes nothing.
UPDATE t SET v = 0, k = nullif(k, 40);
--! NOT NULL constraint failed

UPDATE t SET v = k * 60000000;
--! verflow

SELECT k, v FROM t;
--> 1 | 7
--> 2 | 7
--> 30 | 7
--> 40 | 4

-- Subqueries see the rows as they were.
UPDATE t AS x SET v = (SELECT sum(v) FROM t WHERE k <= x.k);
SELECT k, v FROM t;
--> 1 | 7
--> 2 | 14
--> 30 | 21
--> 40 | 25

-- A row with several matches changes once.
UPDATE t SET v = v + u.n FROM (VALUES (1, 100), (1, 100), (30, 300), (5, 0)) u(k, n) WHERE t.k = u.k;
SELECT k, v FROM t;
--> 1 | 107
--> 2 | 14
--> 30 | 321
--> 40 | 25

DELETE FROM t USING (VALUES (2), (2), (9)) u(k) WHERE t.k = u.k;
DELETE FROM t WHERE v = (SELECT max(v) FROM t);
FROM t;
--> 1 | 107 | NULL | [1]
--> 40 | 25 | four | [4, 40]

TRUNCATE t;
INSERT INTO t (k) VALUES (9);
FROM t;
--> 9 | 7 | NULL | NULL

CREATE TABLE big AS SELECT range AS i, range AS j, 'the row with the number ' || range AS s FROM range(130000);
DELETE FROM big WHERE i % 3 = 0 OR i BETWEEN 5000 AND 20000;
UPDATE big SET j = -j, s = NULL WHERE i % 5 = 0 OR i > 122000;
SELECT count(*), sum(i), sum(j), count(s), count(*) FILTER (s <> 'the row with the number ' || i) FROM big;
--> 76665 | 5508231667 | 2229972997 | 57067 | 0

-- The statistics follow the changes.
SELECT min(j), max(j), count(*) FROM big WHERE j < -129990;
--> -129998 | -129991 | 6

UPDATE t SET v = 1, v = 2;
--! given two values

UPDATE t SET w = 1;
--! has no column "w"

UPDATE t SET v = sum(v);
--! cannot be used in UPDATE

CREATE VIEW w AS FROM t;
DELETE FROM w;
--! cannot be changed

CREATE TABLE u (a INTEGER, b INTEGER);
WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r WHERE n < 4) INSERT INTO u SELECT n, n * 10 FROM r;
WITH m AS (SELECT max(a) AS top FROM u) UPDATE u SET (a, b) = (b, top) FROM m WHERE a < (SELECT top FROM m) - 1;
WITH m AS (SELECT 3 AS n) DELETE FROM u WHERE a IN (FROM m);
FROM u;
--> 10 | 4
--> 20 | 4
--> 4 | 40

CREATE TABLE defaulted (k INTEGER DEFAULT 7, n INTEGER);
MERGE INTO defaulted USING (SELECT 1 AS one) ON false WHEN NOT MATCHED THEN INSERT DEFAULT VALUES RETURNING k, n;
--> 7 | NULL
MERGE INTO defaulted USING (SELECT NULL::VARCHAR AS why) ON false WHEN NOT MATCHED THEN ERROR 'unknown: ' || why;
--! a row meets the ERROR clause
