-- Joins on inequalities, with enough rows per key to be indexed.
CREATE TABLE a AS SELECT range AS id, range % 2 AS k, nullif(range * 37 % 101 - 50, 7) AS x, range * 11 % 23 AS y FROM range(150);
CREATE TABLE b AS SELECT range AS id, nullif(range % 3, 2) AS k, nullif(range * 53 % 89 - 40, 3) AS lo, nullif(lo + range % 7, 9) AS hi, range % 19 AS y FROM range(140);
SELECT count(*), sum(a.id * b.id) FROM a JOIN b ON x BETWEEN lo AND hi;
--> 784 | 4178338

SELECT count(*), sum(a.id * b.id) FROM a JOIN b ON x > lo + 70;
--> 485 | 2523691

SELECT count(*), count(a.id), count(b.id), sum(a.id * b.id) FROM a FULL JOIN b ON x > lo AND x < hi AND a.y <= b.y;
--> 312 | 245 | 248 | 1055575

SELECT count(*), count(b.id), sum(a.id * b.id) FROM a LEFT JOIN b ON a.k = b.k AND x >= lo AND (x < hi OR hi IS NULL);
--> 285 | 238 | 1205023

SELECT count(*), sum(a.id * b.id) FROM a JOIN b ON x + 2 >= lo AND x - 2 <= hi AND (a.id + b.id) % 3 = 0;
--> 506 | 2740186

SELECT count(*), sum(id) FROM a SEMI JOIN b ON x < lo AND a.y > b.y AND (a.id + b.id) % 29 = 0;
--> 97 | 7383

SELECT count(*), sum(id) FROM b ANTI JOIN a ON x > lo AND x < hi;
--> 44 | 2905

SELECT count(*) FILTER (EXISTS (FROM b WHERE lo > x + 20 AND b.y > a.y)), count(*) FILTER (x IN (SELECT hi FROM b WHERE b.y > a.y)) FROM a;
--> 86 | 55

SELECT count(*), sum(a.id * lo) FROM a ASOF JOIN b ON a.k = b.k AND x >= lo;
--> 131 | 43558

-- Values that are indexed by their leading bits, and the ends of the types.
SELECT count(*), sum(a.id * b.id) FROM a JOIN b ON 'prefix ' || x > 'prefix ' || lo AND 'prefix ' || x < 'prefix ' || hi;
--> 1048 | 5963709

SELECT count(*), sum(a.id * b.id) FROM a JOIN b ON x * (1::HUGEINT << (a.id % 115)) + 1 > lo * (1::HUGEINT << (b.id % 115));
--> 9609 | 49318041

SELECT count(*), sum(a.id * b.id) FROM a JOIN b ON to_hours(x * 7) > to_days(lo::INTEGER) AND x / (a.y - 3) <= hi / (b.y - 3);
--> 3137 | 15963532

CREATE TABLE e AS SELECT [-9223372036854775808, -1, 0, 9223372036854775807, NULL][range % 5 + 1]::BIGINT AS v, ['nan', 'inf', '-0.0', '0', '-inf'][range % 5 + 1]::DOUBLE AS d FROM range(50);
SELECT (SELECT count(*) FROM e, e f WHERE e.v < f.v), (SELECT count(*) FROM e, e f WHERE e.v >= f.v), (SELECT count(*) FROM e, e f WHERE e.d > f.d), (SELECT count(*) FROM e, e f WHERE e.d <= f.d);
--> 600 | 1000 | 900 | 1600

-- Of the 10^10 matching pairs, only one per row is visited, although the left side is the smaller.
SELECT count(*) FROM range(140000) l(x) SEMI JOIN range(150000) r(y) ON x - 100000 > -y;
--> 140000

-- A bound that overflows fails only in a row that has a match.
SELECT count(*) FROM (SELECT i % 2 AS k, i::INTEGER AS x FROM range(400) t(i) UNION ALL SELECT 7, 2147483647) a
JOIN (SELECT i % 2 AS k, i::INTEGER AS y FROM range(200) t(i)) b ON a.k = b.k AND a.x + 190 < b.y;
--> 20

-- Strings that agree in their first bytes, and in more than the index keeps.
SELECT count(*), sum(a.i - b.i)
FROM (SELECT i, repeat('a common start ', 1 + i % 2 * 9) || (1000 + i) AS s FROM range(300) t(i)) a
JOIN (SELECT i, repeat('a common start ', 1 + i % 2 * 9) || (1000 + i * 3) AS low, low[:-5] || (1004 + i * 3) AS high FROM range(90) t(i)) b
    ON a.s >= b.low AND a.s < b.high;
--> 180 | 16200
