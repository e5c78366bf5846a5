-- Groupings that take a shortcut give what the long way gives.
CREATE TABLE facts AS SELECT nullif(i % 53, 7) AS k, nullif(i % 3, 0) AS part, nullif(i % 128, 5)::TINYINT AS tiny, i FROM range(6000) t(i);
CREATE TABLE names AS SELECT k, 'the name of number ' || k % 9 AS name, nullif('c' || k % 4, 'c1') AS colour FROM range(50) t(k);

-- Strings from one build side share their codes, and different codes may name equal strings.
SELECT count(*), sum(n * n), sum(total * length(name)), count(colour), count(part)
FROM (SELECT name, colour, part, count(*) AS n, sum(i) AS total FROM facts LEFT JOIN names USING (k) GROUP BY ALL);
--> 111 | 389168 | 332627760 | 81 | 74

SELECT count(*), sum(n * n)
FROM (SELECT a.name, b.colour, count(*) AS n FROM facts JOIN names a USING (k) JOIN names b ON b.k = tiny GROUP BY ALL);
--> 36 | 128214

SELECT part, sum(k + 1), sum(-7 + k), sum(k + 2) FILTER (i > 100), sum(k) FROM facts GROUP BY part;
--> NULL | 53633 | 37937 | 54701 | 51671
--> 1 | 53619 | 37923 | 54653 | 51657
--> 2 | 53605 | 37909 | 54699 | 51643

SELECT sum(k + 1), sum(k + 2) FROM facts WHERE k IS NULL;
--> NULL | NULL

SELECT sum(tiny + 1::TINYINT), sum(tiny + 0::TINYINT), sum(tiny + 2::TINYINT) FROM facts;
--! Out of range

-- One reader of a shared result wants rows that the other does not.
WITH c AS MATERIALIZED (SELECT part, k, count(*) AS n FROM facts GROUP BY ALL)
SELECT (SELECT sum(n) FROM c WHERE part = 1 AND k < 9), (SELECT sum(n) FROM c WHERE part IS NULL), (SELECT sum(n) FROM c WHERE part = 2 AND k > 50);
--> 304 | 2000 | 75

SELECT count(*) FROM facts WHERE k = (SELECT k FROM names WHERE k > 48);
--> 113

SELECT count(*) FROM facts WHERE k IS NOT DISTINCT FROM (SELECT k FROM names WHERE k > 49);
--> 114

SELECT count(*) FROM facts WHERE k = (SELECT k FROM names WHERE k > 47);
--! more than one row

-- Keys without statistics are numbered by the range seen so far, which may grow either way, wrap around or get too wide.
SELECT count(*), min(c), max(c), sum(k) FROM (SELECT 500 - i // 20 AS k, i % 2 AS j, count(*) c FROM range(20000) t(i) GROUP BY ALL);
--> 2000 | 10 | 10 | 1000

SELECT k, count(*) FROM (
    SELECT CASE WHEN i % 7 = 0 THEN NULL WHEN i < 9000 THEN 9223372036854775807 - i % 3 ELSE -9223372036854775808 + i % 2 END k
    FROM range(12000) t(i))
GROUP BY k ORDER BY k;
--> -9223372036854775808 | 1285
--> -9223372036854775807 | 1286
--> 9223372036854775805 | 2572
--> 9223372036854775806 | 2571
--> 9223372036854775807 | 2571
--> NULL | 1715

SELECT count(*), count(k), max(c) FROM (SELECT CASE WHEN i > 8500 THEN i * i END k, count(*) c FROM range(10000) t(i) GROUP BY k);
--> 1500 | 1499 | 8501

-- A CASE of constant strings gives codes.
SELECT label, upper(label), odd, count(*) FROM (
    SELECT CASE WHEN i < 3 THEN 'few' WHEN i < 5 THEN NULL WHEN i < 9 THEN 'rather more than a few' WHEN i < 11 THEN 'few' END AS label, i % 2 odd
    FROM range(14) t(i))
GROUP BY ALL ORDER BY ALL;
--> few | FEW | 0 | 3
--> few | FEW | 1 | 2
--> rather more than a few | RATHER MORE THAN A FEW | 0 | 2
--> rather more than a few | RATHER MORE THAN A FEW | 1 | 2
--> NULL | NULL | 0 | 2
--> NULL | NULL | 1 | 3

-- A join's repeated strings count as one key once many rows have matched.
SELECT kind, name IS NULL, count(*), count(DISTINCT name), sum(f.i)
FROM range(30000) f(i) LEFT JOIN (
    SELECT i, CASE WHEN i % 5 > 0 THEN 'a long name of kind ' || i % 3 END kind, 'n' || i AS name FROM range(100) t(i)) d ON f.i % 110 = d.i
GROUP BY ALL ORDER BY ALL;
--> a long name of kind 0 | false | 7365 | 27 | 110463564
--> a long name of kind 1 | false | 7366 | 27 | 110483744
--> a long name of kind 2 | false | 7093 | 26 | 106390932
--> NULL | false | 5456 | 20 | 81820920
--> NULL | true | 2720 | 0 | 40825840

SELECT a, b, c, count(*), sum(f.i)
FROM (SELECT i, i % 2000 AS k FROM range(200000) t(i)) f JOIN (
    SELECT i, CASE WHEN i % 5 > 0 THEN 'a long name of kind ' || i % 2 END a, 'b' || i // 1000 b, NULL::VARCHAR c FROM range(2000) t(i)) d ON k = d.i
GROUP BY ALL ORDER BY ALL;
--> a long name of kind 0 | b0 | NULL | 40000 | 3980000000
--> a long name of kind 0 | b1 | NULL | 40000 | 4020000000
--> a long name of kind 1 | b0 | NULL | 40000 | 3980000000
--> a long name of kind 1 | b1 | NULL | 40000 | 4020000000
--> NULL | b0 | NULL | 20000 | 1989950000
--> NULL | b1 | NULL | 20000 | 2009950000

-- A top-N's bound spares the projection below it, and runs of one string are compared once.
SELECT upper(s) u, count(*) c FROM (SELECT 'group number ' || i % 7 || i % 5 AS s FROM range(100) t(i)) GROUP BY s ORDER BY c DESC, u LIMIT 3;
--> GROUP NUMBER 00 | 3
--> GROUP NUMBER 01 | 3
--> GROUP NUMBER 02 | 3

SELECT i % 2, min(s), max(s), arg_max(i, s), (SELECT max(v) FROM (VALUES (NULL), (''), ('')) e(v)) = ''
FROM (VALUES (0, NULL), (2, ''), (4, 'b'), (5, 'b'), (7, 'a'), (9, 'a')) v(i, s) GROUP BY 1 ORDER BY 1;
--> 0 | (empty) | b | 4 | true
--> 1 | a | b | 5 | true
