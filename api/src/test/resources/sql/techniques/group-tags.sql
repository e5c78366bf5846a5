-- Beyond a few hundred groups, keys are found by part of their hash and then compared. This file also runs with hashes that collide.
CREATE TABLE t AS SELECT i, i * 7919 % 1500 AS k FROM range(9000) AS numbers(i);

SELECT count(*), sum(n * s) FROM (SELECT count(*) AS n, sum(i) AS s FROM t GROUP BY k // 7 * 9007199254740, k % 7 * 900719925474099);
--> 1500 | 242973000

SELECT count(*), sum(n * s), max(word) FROM (SELECT 'key ' || (1000 + k) AS word, count(*) AS n, sum(i) AS s FROM t GROUP BY word);
--> 1500 | 242973000 | key 2499

SELECT count(*), sum(n * s), max(longer), count(shorter)
FROM (SELECT 'a much longer key ' || (1000 + k // 3) AS longer, 'other' || nullif(k % 3, 0) AS shorter, count(*) AS n, sum(i) AS s FROM t GROUP BY ALL);
--> 1500 | 242973000 | a much longer key 1499 | 1000
