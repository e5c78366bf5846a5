-- A condition that can fail never sees the rows that an earlier condition, a grouping, a join or a window removes.
CREATE TABLE t AS FROM (VALUES (1, '1', [1]), (2, '1', [2]), (3, 'x', []), (4, '0', [3]), (5, '0', [4])) v(k, s, l);
CREATE TABLE ok AS SELECT i::INTEGER AS k FROM range(-40, 40) r(i) WHERE i <> 3;
CREATE TABLE bad AS SELECT 3 AS k;
CREATE TABLE one AS SELECT 1 AS n;

FROM (SELECT s FROM t GROUP BY s HAVING count(*) > 1) WHERE s::INT > 0;
--> 1
SELECT s FROM t GROUP BY s HAVING count(*) > 1 AND s::INT > 0;
--> 1
FROM (SELECT s::INT AS n FROM t GROUP BY s HAVING count(*) > 1) WHERE n > 0;
--> 1
SELECT count(*) FROM (FROM t QUALIFY count(*) OVER (PARTITION BY s) > 1) WHERE s::INT > 0;
--> 2
SELECT count(*) FROM (SELECT DISTINCT ON (s) s, k FROM t ORDER BY s, k) WHERE k <> 3 AND s::INT > 0;
--> 1
SELECT count(*) FROM t, unnest(l) WHERE s::INT > 0;
--> 2
SELECT count(*) FROM (SELECT s, unnest(l) FROM t) WHERE s::INT > 0;
--> 2
SELECT count(*) FROM (FROM t WHERE k + floor(random()) <> 3) WHERE s::INT > 0;
--> 2

SELECT count(*) FROM t JOIN ok USING (k) WHERE s::INT > 0;
--> 2
SELECT count(*) FROM ok JOIN t ON t.k = ok.k AND s::INT > 0;
--> 2
SELECT count(*) FROM t, ok, one WHERE t.k = ok.k AND s::INT > 0;
--> 2
SELECT count(*) FROM t, (FROM one WHERE n > 1) WHERE s::INT > 0;
--> 0
SELECT count(*) FROM t SEMI JOIN ok USING (k) WHERE s::INT > 0;
--> 2
SELECT count(*) FROM t ANTI JOIN bad USING (k) WHERE s::INT > 0;
--> 2
SELECT count(*) FROM t LEFT JOIN bad USING (k) WHERE bad.k IS NULL AND s::INT > 0;
--> 2
SELECT count(*) FROM bad RIGHT JOIN t USING (k) WHERE bad.k IS NULL AND s::INT > 0;
--> 2
SELECT count(s) FROM ok LEFT JOIN t ON t.k = ok.k AND s::INT > 0;
--> 2
SELECT count(*) FROM (SELECT s FROM t EXCEPT SELECT 'x') WHERE s::INT > 0;
--> 1
SELECT count(*) FROM (SELECT s FROM t INTERSECT SELECT k::VARCHAR FROM ok) WHERE s::INT > 0;
--> 1
SELECT count(*) FROM t JOIN ok USING (k) WHERE ln(abs(k - 3)) > 0;
--> 2

SELECT count(*) FROM t WHERE k IN (FROM ok) AND s::INT > 0;
--> 2
SELECT count(*) FROM t WHERE k NOT IN (FROM bad) AND s::INT > 0;
--> 2
SELECT count(*) FROM t WHERE NOT EXISTS (FROM bad WHERE bad.k = t.k) AND s::INT > 0;
--> 2
SELECT count(*) FROM t WHERE k <> (FROM bad) AND s::INT > 0;
--> 2
SELECT count(*) FROM ok WHERE EXISTS (FROM t WHERE t.k = ok.k AND s::INT > 0);
--> 2
SELECT count(*) FROM ok WHERE EXISTS (FROM t WHERE t.k = ok.k AND t.k > ok.k - 1 AND s::INT > 0);
--> 2
SELECT sum((SELECT count(*) FROM t WHERE t.k = ok.k AND s::INT > 0)) FROM ok;
--> 2
SELECT count(*) FROM t, LATERAL (FROM ok WHERE ok.k = t.k) WHERE s::INT > 0;
--> 2

-- Joins are not reordered around a key that can fail.
SELECT count(*) FROM t JOIN ok USING (k) JOIN one ON s::INT = n;
--> 2
SELECT count(*) FROM t, ok, one WHERE t.k = ok.k AND s::INT = n;
--> 2
SELECT count(*) FROM t JOIN ok USING (k) JOIN one ON s::INT >= n;
--> 2
SELECT count(*) FROM t JOIN ok USING (k) WHERE s::INT IN (FROM one);
--> 2
SELECT count(n) FROM t JOIN ok USING (k) LEFT JOIN one ON s::INT = n;
--> 2
SELECT count(*) FROM t JOIN ok ON t.k = ok.k WHERE s::INT = ok.k;
--> 1
SELECT count(*) FROM (SELECT k, if(k = 3, s, '[' || s || ']') AS j FROM t) JOIN ok USING (k) JOIN one ON (j ->> 0) = n::VARCHAR;
--> 2
SELECT count(*) FROM t JOIN one ON t.k >= n JOIN ok USING (k) WHERE s::INT = n;
--> 2

-- A bad row that nothing removes is still an error.
SELECT count(*) FROM t JOIN bad USING (k) WHERE s::INT > 0;
--! 'x'
SELECT count(*) FROM t WHERE k IN (FROM bad) AND s::INT > 0;
--! 'x'
FROM (SELECT s FROM t GROUP BY s HAVING count(*) = 1) WHERE s::INT > 0;
--! 'x'
