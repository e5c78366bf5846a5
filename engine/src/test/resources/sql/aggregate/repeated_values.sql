CREATE TABLE words AS SELECT i AS id, CASE WHEN i <> 4 THEN 'a common beginning ' || (i * 7 % 10) END AS word, 'owner ' || i // 2 AS owner FROM range(10) r(i);

CREATE TABLE uses AS SELECT i, i * i % 10 AS id FROM range(20000) r(i);

-- The join gives its strings as a dictionary, whose repeated codes an extreme skips.
SELECT min(word), max(word), max(word) FILTER (i % 10 < 2), count(word), max(i) FROM uses JOIN words USING (id);
--> a common beginning 0 | a common beginning 7 | a common beginning 7 | 16000 | 19999

SELECT i // 7000, i % 2, min(word), max(word), max(i) FROM uses JOIN words USING (id) GROUP BY ALL ORDER BY ALL;
--> 0 | 0 | a common beginning 0 | a common beginning 2 | 6998
--> 0 | 1 | a common beginning 3 | a common beginning 7 | 6999
--> 1 | 0 | a common beginning 0 | a common beginning 2 | 13998
--> 1 | 1 | a common beginning 3 | a common beginning 7 | 13999
--> 2 | 0 | a common beginning 0 | a common beginning 2 | 19998
--> 2 | 1 | a common beginning 3 | a common beginning 7 | 19999

-- More build rows than the first cache of combinations holds, which are all the keys. Rows with equal strings are one group.
CREATE TABLE people AS SELECT i AS id, 'a name of some length ' || i // 2 AS name, CASE WHEN i % 10 > 1 THEN 'a street of some length ' || i // 4 END AS street FROM range(24000) r(i);

SELECT count(*), count(street), min(n), max(n), sum(n * length(name)), sum(s)
FROM (SELECT name, street, count(*) AS n, sum(i + id) AS s FROM range(200000) r(i) LEFT JOIN people ON id = i * 7919 % 24100 GROUP BY ALL);
--> 12001 | 9600 | 16 | 830 | 5193200 | 22306717600

-- The best few, by keys whose first bytes or high halves are alike.
SELECT i % 2, max(i * 7919 % 20011, 3), min(i % 5, 2), arg_min(i, (i * 7919 % 20011 - 10000)::HUGEINT * 1152921504606846976, 2), arg_max(i, 'same' || i * 7919 % 20011, 2),
       max((i * 7919 % 20011)::VARCHAR, 2), min(-(i * 7919 % 20011) / 8, 2), max(CASE WHEN i % 3 = 0 THEN [i % 100, i] END, 2),
       max(CASE WHEN i % 4 < 2 THEN 9223372036854775807 ELSE i END, 2), min(CASE WHEN i > 19990 THEN -9223372036854775808 ELSE i END, 2)
FROM uses GROUP BY ALL ORDER BY ALL;
--> 0 | [20010, 20008, 20006] | [0, 0] | [0, 2062] | [3304, 1242] | [9999, 9997] | [-2501.25, -2501.0] | [[98, 19998], [98, 19698]] | [9223372036854775807, 9223372036854775807] | [-9223372036854775808, -9223372036854775808]
--> 1 | [20009, 20007, 20005] | [0, 0] | [1031, 3093] | [2273, 211] | [9998, 9996] | [-2501.125, -2500.875] | [[99, 19899], [99, 19599]] | [9223372036854775807, 9223372036854775807] | [-9223372036854775808, -9223372036854775808]
