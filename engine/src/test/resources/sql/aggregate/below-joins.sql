-- Facts with few distinct keys are aggregated before they are joined.
CREATE TABLE facts AS SELECT nullif(i % 6, 5) AS k, i % 2 AS j, nullif(i, 7) AS x FROM range(600) r(i);

CREATE TABLE names AS FROM (VALUES (0, 'a'), (0, 'a'), (1, 'a'), (1, 'b'), (2, NULL), (9, 'z'), (NULL, 'n')) v(id, name);

SELECT name, count(*), count(x), sum(x), min(x), avg(x), sum(x) FILTER (x > 300) FROM facts JOIN names ON k = id GROUP BY name ORDER BY name;
--> a | 300 | 299 | 89193 | 0 | 298.30434782608694 | 66500
--> b | 100 | 99 | 29793 | 1 | 300.93939393939394 | 22400
--> NULL | 100 | 100 | 29900 | 2 | 299.0 | 22450

SELECT upper(name), j, count(*), max(x) FROM facts LEFT JOIN names ON k = id AND j <= id GROUP BY ALL ORDER BY ALL;
--> A | 0 | 200 | 594
--> A | 1 | 100 | 595
--> B | 1 | 100 | 595
--> NULL | 0 | 200 | 598
--> NULL | 1 | 200 | 599

SELECT name, count(*), sum(x) FROM facts RIGHT JOIN names ON k = id GROUP BY name ORDER BY name;
--> a | 300 | 89193
--> b | 100 | 29793
--> n | 1 | NULL
--> z | 1 | NULL
--> NULL | 100 | 29900

SELECT count(*), sum(x) FROM facts JOIN names ON k = id + 100;
--> 0 | NULL

SELECT count(*), sum(x) FROM facts ANTI JOIN names ON k = id;
--> 300 | 90300

SELECT a.name, b.name, count(*) FROM facts JOIN names a ON k = a.id JOIN names b ON j = b.id GROUP BY ALL ORDER BY ALL;
--> a | a | 500
--> a | b | 100
--> b | a | 100
--> b | b | 100
--> NULL | a | 200

-- A left join whose columns nobody reads still repeats rows, unless its keys are unique.
SELECT count(*) FROM facts LEFT JOIN (SELECT DISTINCT id, name FROM names) ON k = id;
--> 700

SELECT count(*) FROM facts LEFT JOIN (SELECT id + 0 AS id FROM (SELECT DISTINCT id FROM names)) ON k = id;
--> 600

SELECT count(*) FROM facts LEFT JOIN (SELECT DISTINCT ON (id) * FROM names) ON k = id;
--> 600
