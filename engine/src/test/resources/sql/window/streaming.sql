-- Limits, and windows in the order of their input, keep only what their frames reach. None of these would end otherwise.
SELECT row_number() OVER (), i, lag(i) OVER (), lead(i, 2) OVER (), first_value(i) OVER (), rank() OVER ()
FROM range(1000000000000) r(i) LIMIT 2 OFFSET 3;
--> 4 | 3 | 2 | 5 | 0 | 1
--> 5 | 4 | 3 | 6 | 0 | 1
SELECT sum(i) OVER (ROWS UNBOUNDED PRECEDING), max(i) OVER (ROWS BETWEEN 2 PRECEDING AND 1 FOLLOWING),
  last_value(CASE WHEN i % 4 = 1 THEN 'v' || i END IGNORE NULLS) OVER (ROWS UNBOUNDED PRECEDING)
FROM range(1000000000000) r(i) LIMIT 1 OFFSET 100;
--> 5050 | 101 | v97
FROM range(5, 1000000000000) WITH ORDINALITY LIMIT 1 OFFSET 9;
--> 14 | 10
FROM (FROM range(1000000000000) LIMIT 100000000000 OFFSET 2) LIMIT 1 OFFSET 3;
--> 5
FROM (FROM range(2) UNION ALL FROM range(1000000000000) UNION ALL FROM range(1000000000000)) LIMIT 1 OFFSET 4;
--> 2
WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c) SELECT n, lead(n) OVER (), row_number() OVER () FROM c LIMIT 1 OFFSET 50;
--> 51 | 52 | 51

-- A limit stops only its own branch.
SELECT list(i ORDER BY i) FROM ((FROM range(1000000000000) r(i) LIMIT 2) UNION ALL (FROM range(10, 1000000000000) r(i) LIMIT 1));
--> [0, 1, 10]
(FROM range(1000000000000) LIMIT 0) UNION ALL (FROM range(7, 1000000000000) LIMIT 1) UNION ALL SELECT 9;
--> 7
--> 9

-- The last rows wait for the end of the input, also where an outer join adds rows after its last.
SELECT count(*), count(next), max(n) FROM (
  SELECT lead(coalesce(a, b), 3) OVER () AS next, row_number() OVER () AS n FROM range(10) x(a) FULL JOIN range(5, 20) y(b) ON a = b);
--> 20 | 17 | 20
SELECT i, lead(i, 1, -1) OVER (), lag(i, -2) OVER (), count(*) OVER (ROWS BETWEEN 1 FOLLOWING AND 5 FOLLOWING) FROM range(3) r(i);
--> 0 | 1 | 2 | 2
--> 1 | 2 | NULL | 1
--> 2 | -1 | NULL | 0
