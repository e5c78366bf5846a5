-- A whole table's min and max come from its bounds only while those are exact, and it has 50,000 rows.
CREATE TABLE t AS SELECT i::INTEGER AS i, (i - 5)::DECIMAL(30, 2) AS d, DATE '2020-01-01' + i::INTEGER AS day, NULL::BIGINT AS nothing,
  CASE WHEN i = 7 THEN 'nan'::DOUBLE ELSE i END AS f, repeat('x', 300) || i AS s, i % 2 = 0 AS even, to_days(i::INTEGER) AS span FROM range(300) r(i), range(170);
PREPARE extremes AS SELECT min(i), max(i), min(d), max(d), min(day), max(day), min(nothing), max(nothing) FROM t;
EXECUTE extremes;
--> 0 | 299 | -5.00 | 294.00 | 2020-01-01 | 2020-10-26 | NULL | NULL
SELECT min(f), max(f), right(min(s), 3), right(max(s), 3), min(even), max(even), max(span) FROM t;
--> 0.0 | nan | xx0 | x99 | false | true | 299 days
SELECT min(i), max(i) FROM t WHERE i BETWEEN 5 AND 9;
--> 5 | 9
INSERT INTO t (i, nothing) VALUES (-1, 4);
EXECUTE extremes;
--> -1 | 299 | -5.00 | 294.00 | 2020-01-01 | 2020-10-26 | 4 | 4
BEGIN;
INSERT INTO t (i) VALUES (1000);
EXECUTE extremes;
--> -1 | 1000 | -5.00 | 294.00 | 2020-01-01 | 2020-10-26 | 4 | 4
ROLLBACK;
EXECUTE extremes;
--> -1 | 299 | -5.00 | 294.00 | 2020-01-01 | 2020-10-26 | 4 | 4
UPDATE t SET i = 10 WHERE i = 299;
EXECUTE extremes;
--> -1 | 298 | -5.00 | 294.00 | 2020-01-01 | 2020-10-26 | 4 | 4
DELETE FROM t WHERE i < 3;
EXECUTE extremes;
--> 3 | 298 | -2.00 | 294.00 | 2020-01-04 | 2020-10-26 | NULL | NULL
CHECKPOINT;
EXECUTE extremes;
--> 3 | 298 | -2.00 | 294.00 | 2020-01-04 | 2020-10-26 | NULL | NULL
ALTER TABLE t ADD COLUMN added INTEGER DEFAULT 3;
SELECT min(added), max(added), count(added) FROM t;
--> 3 | 3 | 50490
DELETE FROM t;
EXECUTE extremes;
--> NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL

-- The same in encoded groups.
CREATE TABLE large AS SELECT i, nullif(i % 1000, 0)::SMALLINT AS n, i::UBIGINT + 9223372036854775000 AS u FROM range(300000) r(i);
SELECT min(i), max(i), min(n), max(n), min(u), max(u), count(n), count(*) FROM large;
--> 0 | 299999 | 1 | 999 | 9223372036854775000 | 9223372036855074999 | 299700 | 300000
UPDATE large SET n = NULL WHERE n = 999;
SELECT min(i), max(i), min(n), max(n), count(n) FROM large;
--> 0 | 299999 | 1 | 998 | 299400
DELETE FROM large WHERE i IN (0, 299999);
SELECT min(i), max(i), min(n), max(n), min(u), max(u) FROM large;
--> 1 | 299998 | 1 | 998 | 9223372036854775001 | 9223372036855074998
