-- A point that is exactly on the line is not rounded, whatever the types.
SELECT count(*) FILTER (a <> i), count(*) FILTER (b <> DATE '2024-01-01' + i::INTEGER), count(*) FILTER (c <> i), count(*) FILTER (d <> 0.1::DOUBLE), count(*) FILTER (e <> i)
FROM (
    SELECT i, fill(v) OVER w AS a, fill(DATE '2024-01-01' + v::INTEGER) OVER w AS b, fill(v::DOUBLE) OVER w AS c, fill(0 * v + 0.1::DOUBLE) OVER w AS d,
        fill(v) OVER (ORDER BY i / 4 DESC) AS e
    FROM (SELECT i, CASE WHEN i IN (0, 49) THEN i END AS v FROM range(-20, 70) r(i)) WINDOW w AS (ORDER BY i));
--> 0 | 0 | 0 | 0 | 0

-- Other points are rounded towards zero, or to the nearest beyond the known ones.
SELECT k, fill(v) OVER (ORDER BY k) FROM (VALUES (-1, NULL), (0, -10), (1, NULL), (3, 0), (5, NULL)) t(k, v) ORDER BY k;
--> -1 | -13
--> 0 | -10
--> 1 | -6
--> 3 | 0
--> 5 | 7

-- Wide numbers keep their type and their digits.
SELECT fill(v) OVER w, fill(h) OVER w, typeof(fill(v) OVER w)
FROM (VALUES (0::HUGEINT, 123456789012345678901234567890.10, 9007199254740993::HUGEINT), (1::HUGEINT << 100, NULL, NULL), (1::HUGEINT << 101, 123456789012345678901234567890.30, 9007199254740997)) t(k, v, h)
WINDOW w AS (ORDER BY k) ORDER BY k;
--> 123456789012345678901234567890.10 | 9007199254740993 | DECIMAL(32,2)
--> 123456789012345678901234567890.20 | 9007199254740995 | DECIMAL(32,2)
--> 123456789012345678901234567890.30 | 9007199254740997 | DECIMAL(32,2)

-- What is infinite lies on no line.
SELECT fill(v) OVER (ORDER BY k) FROM (VALUES (1::DOUBLE, 1), (2, 2), (3, NULL), ('inf', 7), ('nan', NULL)) t(k, v) ORDER BY k;
--> 1
--> 2
--> 3
--> 7
--> NULL

SELECT fill(v) OVER (ORDER BY k) FROM (VALUES (1, 0::TINYINT), (2, 100::TINYINT), (3, NULL)) t(k, v);
--! does not fit TINYINT
