-- Collations in joins, subqueries, set operations, changes and recursions.
CREATE TABLE people (id INTEGER, town VARCHAR COLLATE NOCASE.NOACCENT);
CREATE TABLE towns (town VARCHAR, size INTEGER);
INSERT INTO people VALUES (1, 'Malmö'), (2, 'MALMO'), (3, 'århus'), (4, NULL), (5, 'São José dos Campos'), (6, 'Bern');
INSERT INTO towns VALUES ('malmo', 300), ('Arhus', 280), ('SAO JOSE DOS CAMPOS', 700), ('Zug', 30), (NULL, 0);
SELECT id, size FROM people JOIN towns USING (town) ORDER BY id;
--> 1 | 300
--> 2 | 300
--> 3 | 280
--> 5 | 700
SELECT id, size FROM people p FULL JOIN towns t ON p.town = t.town ORDER BY id, size;
--> 1 | 300
--> 2 | 300
--> 3 | 280
--> 4 | NULL
--> 5 | 700
--> 6 | NULL
--> NULL | 0
--> NULL | 30
SELECT id, size FROM people p JOIN towns t ON p.town IS NOT DISTINCT FROM t.town AND size < 290 ORDER BY id;
--> 3 | 280
--> 4 | 0
SELECT id FROM people NATURAL ANTI JOIN towns ORDER BY id;
--> 4
--> 6
SELECT id, count(size) FROM people p LEFT JOIN towns t ON t.town < p.town GROUP BY id ORDER BY id;
--> 1 | 1
--> 2 | 1
--> 3 | 0
--> 4 | 0
--> 5 | 2
--> 6 | 1
SELECT id, size FROM people p ASOF LEFT JOIN towns t ON p.town >= t.town ORDER BY id;
--> 1 | 300
--> 2 | 300
--> 3 | 280
--> 4 | NULL
--> 5 | 700
--> 6 | 280
SELECT id, size FROM people p JOIN towns t ON p.town = t.town OR size = id * 5 ORDER BY id, size;
--> 1 | 300
--> 2 | 300
--> 3 | 280
--> 5 | 700
--> 6 | 30
SELECT id, town IN (SELECT town FROM towns), town > ALL (SELECT town FROM towns WHERE size BETWEEN 100 AND 300) FROM people ORDER BY id;
--> 1 | true | false
--> 2 | true | false
--> 3 | true | false
--> 4 | NULL | NULL
--> 5 | true | true
--> 6 | NULL | false
SELECT size, (SELECT count(*) FROM people p WHERE p.town = t.town), EXISTS (FROM people p WHERE p.town > t.town) FROM towns t ORDER BY size;
--> 0 | 0 | false
--> 30 | 0 | false
--> 280 | 1 | true
--> 300 | 2 | true
--> 700 | 1 | false
SELECT p.id, (SELECT count(*) FROM towns t WHERE t.town COLLATE "binary" < p.town COLLATE "binary") FROM people p ORDER BY id;
--> 1 | 1
--> 2 | 1
--> 3 | 4
--> 4 | 0
--> 5 | 2
--> 6 | 1
SELECT p.id, (SELECT max(t.size || p.town) FROM towns t WHERE t.town = p.town) FROM people p ORDER BY id;
--> 1 | 300Malmö
--> 2 | 300MALMO
--> 3 | 280århus
--> 4 | NULL
--> 5 | 700São José dos Campos
--> 6 | NULL
SELECT count(*) FROM (SELECT town FROM people UNION SELECT town FROM towns);
--> 6
SELECT count(*) FROM (SELECT town FROM people INTERSECT SELECT town FROM towns);
--> 4
SELECT count(*) FROM (SELECT town FROM people EXCEPT ALL SELECT town FROM towns);
--> 2
SELECT a.id, b.id FROM people a JOIN people b ON (a.town, a.id % 1) = (b.town, 0) AND a.id < b.id;
--> 1 | 2
SELECT id, size FROM people p JOIN towns t ON t.town LIKE p.town[:3] || '%' ORDER BY id;
--> 1 | 300
--> 2 | 300
--> 3 | 280
--> 5 | 700
SELECT x.w, y.w FROM unnest(['ö', 'z']) x(w) JOIN unnest(['p', 'å']) y(w) ON x.w COLLATE sv > y.w ORDER BY ALL;
--> z | p
--> ö | p
--> ö | å
SELECT x.w, y.w FROM unnest(['ö', 'z']) x(w) ASOF JOIN unnest(['o', 'p', 'å']) y(w) ON x.w COLLATE de >= y.w ORDER BY ALL;
--> z | p
--> ö | o
WITH RECURSIVE r(s) AS (SELECT 'a' COLLATE NOCASE UNION SELECT upper(s) FROM r) SELECT count(*) FROM r;
--> 2
WITH RECURSIVE r(s, n) USING KEY (s, count(*) AS n) AS (SELECT town, 0 FROM people UNION ALL SELECT upper(s), 1 FROM r WHERE n = 0) SELECT list(n ORDER BY s) FROM r;
--> [2, 2, 4, 2, 2]
FROM (SELECT town, id FROM people) PIVOT (sum(id) FOR town IN ('malmo', 'ARHUS'));
--> 3 | 3
UPDATE towns SET size = size + id FROM people WHERE people.town = towns.town AND id > 1;
DELETE FROM people USING towns WHERE people.town = towns.town AND size > 700;
MERGE INTO people USING towns ON people.town = towns.town WHEN NOT MATCHED THEN INSERT VALUES (size, towns.town);
SELECT (SELECT list(size ORDER BY size) FROM towns), list(id ORDER BY id) FROM people;
--> [0, 30, 283, 302, 705] | [0, 1, 2, 3, 4, 6, 30, 705]
