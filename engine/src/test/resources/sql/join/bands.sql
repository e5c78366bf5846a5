-- A join on a difference gets bounds or a key, which hold at the ends of the types too.
CREATE TABLE a AS SELECT i, (i * 7 % 101)::INTEGER AS n, (i * 13 % 97 / 4)::DECIMAL(9, 2) AS m, DATE '2024-02-20' + (i % 50)::INTEGER AS d FROM range(300) r(i);
CREATE TABLE b AS SELECT nullif(i * 11 % 103, 7) AS n, (i % 89 / 8)::DECIMAL(18, 3) AS m, DATE '2024-03-01' + nullif(i % 20, 3)::INTEGER AS d FROM range(200) r(i);
CREATE TABLE ends AS SELECT 9223372036854775807 - i AS n FROM range(100) r(i);

SELECT count(*), sum(i) FROM a JOIN b ON abs(a.n - b.n) < 3;
--> 2864 | 429023
SELECT count(*), sum(i) FROM a JOIN b ON abs(b.n - a.n) = 4;
--> 1116 | 166674
SELECT count(*), sum(i) FROM a JOIN b ON abs(a.n - b.n) > 90;
--> 766 | 111227
SELECT count(*) FROM a JOIN b ON abs(a.n - b.n) <= -1;
--> 0
SELECT count(*), sum(i) FROM a JOIN b ON abs(a.m - b.m) <= 0.125;
--> 930 | 137217
SELECT count(*), sum(i) FROM a JOIN b ON a.n - b.m BETWEEN -0.5 AND 1.25;
--> 1125 | 164532
SELECT count(*), count(i), count(b.m) FROM a FULL JOIN b ON b.n - a.n = 60;
--> 537 | 420 | 366
SELECT count(*), sum(i) FROM a JOIN b ON 2.5 > abs(a.d - b.d) AND a.n = b.n;
--> 55 | 7617
SELECT count(*) FROM a WHERE NOT EXISTS (FROM b WHERE a.d - b.d >= 30);
--> 240
SELECT count(*) FROM ends x JOIN ends y ON abs(x.n - y.n) <= 5;
--> 1070

-- Doubles, timestamps and counts of periods get bounds too.
CREATE TABLE e AS SELECT i, i * 0.1::DOUBLE AS x, TIMESTAMP '1969-11-20' + INTERVAL (i * i * 97) SECOND AS t FROM range(300) r(i)
UNION ALL VALUES (-1, 'nan'::DOUBLE, NULL), (-2, 'inf'::DOUBLE, NULL), (-3, NULL, NULL);
SELECT count(*), sum(a.i) FROM e a JOIN e b ON abs(a.x - b.x) <= 0.3;
--> 1704 | 247752
SELECT count(*), sum(a.i) FROM e a JOIN e b ON b.t - a.t BETWEEN INTERVAL '-1 hour' AND INTERVAL '1 month -29 days';
--> 1751 | 145014
SELECT count(*), sum(a.i) FROM e a JOIN e b ON date_diff('week', a.t, b.t) = 1;
--> 5731 | 640889
SELECT count(*), sum(a.i) FROM e a JOIN e b ON abs(date_diff('day', a.t, b.t)) < 2;
--> 4592 | 386616
SELECT count(*), sum(a.i) FROM e a JOIN e b ON date_diff('month', a.t, b.t) BETWEEN -1 AND 0;
--> 42517 | 6623903

-- An inequality gives the scan a bound, unless the other side has no value.
SELECT count(*) FROM e WHERE t > (SELECT max(t) - INTERVAL 3 DAY FROM e);
--> 5
SELECT count(*) FROM e WHERE x <= (SELECT max(x) FROM e);
--> 302
SELECT count(*) FROM e WHERE i < (SELECT max(i) FROM e WHERE i > 1000);
--> 0
SELECT count(*), count(e.i) FROM e RIGHT JOIN a ON e.i > a.i + 250;
--> 1476 | 1225
SELECT count(*) FROM e WHERE EXISTS (FROM b WHERE e.i::VARCHAR >= b.n::VARCHAR || '5' AND e.x < b.m);
--> 103

-- The smaller side of an ASOF join is the one that is built, and the open end of the last range is a NULL of the other.
SELECT count(*), sum(i) FROM range(1000) r(j) ASOF JOIN range(1200) t(i) ON j * 2 >= i;
--> 1000 | 839000
SELECT count(*), sum(i) FROM a JOIN b ON (nullif(a.n, 77) IS NULL OR b.n < nullif(a.n, 77)) AND b.m >= a.m;
--> 5937 | 900585
SELECT count(*), sum(i) FROM a JOIN b ON (b.n IS NULL OR b.n > a.n) AND b.m <= a.m;
--> 23882 | 3574930

-- A factor moves to the constant only where that changes nothing.
SELECT count(*) FILTER (n * 2 = 66), count(*) FILTER (n * 2 < 67), count(*) FILTER (3 * n >= 99), count(*) FILTER (n * -2 < -66), count(*) FILTER (n * 0 = 0) FROM b;
--> 2 | 66 | 134 | 132 | 198
