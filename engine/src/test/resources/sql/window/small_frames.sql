-- Small frames of a collecting aggregate are computed many at a time, also between large ones.
CREATE TABLE t AS SELECT i, i // 700 AS p, nullif(i % 9, 4) AS n, repeat('ab', CASE WHEN i % 500 = 0 THEN 20000 ELSE i % 11 END) AS s FROM range(2500) r(i);

SELECT md5(string_agg(l::VARCHAR, '' ORDER BY i)) FROM (SELECT i, list(n) OVER (PARTITION BY p ORDER BY i ROWS 3 PRECEDING) AS l FROM t);
--> 0273c8a9cec89e7c4ac8b65f74346ebc
SELECT md5(string_agg(l, '' ORDER BY i)), count(l) FROM (SELECT i, string_agg(s) FILTER (n > 5) OVER (ORDER BY i ROWS BETWEEN 1 FOLLOWING AND 3 FOLLOWING) AS l FROM t);
--> 0f4098141d85412617aec784e16d8824 | 1388
SELECT md5(string_agg(l::VARCHAR, '' ORDER BY i)) FROM (SELECT i, list(i) OVER (ORDER BY i ROWS BETWEEN i % 50 PRECEDING AND CURRENT ROW) AS l FROM t);
--> 25e7f6f43835a60ac67175bcf0892715
SELECT md5(string_agg(l::VARCHAR, '' ORDER BY i)) FROM (SELECT i, list(i) OVER (PARTITION BY i // 60 ORDER BY i) AS l FROM t);
--> 23cf97efb5a1b9e6ea382e4ea541f4bf
SELECT p, quantile_disc('a long beginning ' || i * 7 % 1000, [0, 0.3, 0.31, 1]) FROM t GROUP BY p ORDER BY p;
--> 0 | [a long beginning 0, a long beginning 360, a long beginning 37, a long beginning 997]
--> 1 | [a long beginning 0, a long beginning 363, a long beginning 371, a long beginning 999]
--> 2 | [a long beginning 0, a long beginning 362, a long beginning 371, a long beginning 999]
--> 3 | [a long beginning 1, a long beginning 346, a long beginning 358, a long beginning 996]
