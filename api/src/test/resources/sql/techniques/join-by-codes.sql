-- Each row group has a dictionary of its own, which serves many more rows than it has values.
COPY (
  SELECT i, CASE WHEN i % 11 > 0 THEN 'a long name ' || (i * 7 + i // 300) % 9 END AS name, 'short' || i % 6 AS tag, nullif(i % 8, 3) AS n
  FROM range(900) r(i)
) TO '${TMP}/f.parquet' (ROW_GROUP_SIZE 300);
CREATE VIEW f AS FROM '${TMP}/f.parquet';
CREATE TABLE d AS SELECT k, CASE WHEN k < 7 THEN 'a long name ' || k * 2 END AS name, 'short' || k % 3 * 2 AS tag, k // 2 * 3 AS n
FROM range(8) r(k);

SELECT count(*), sum(i * k) FROM f JOIN d USING (name);
--> 456 | 413000
SELECT count(*), sum(i * k) FROM f JOIN d ON f.name = d.name AND i % 5 < k;
--> 181 | 240824
SELECT count(*), count(k), sum(i * k) FROM f LEFT JOIN d USING (name);
--> 900 | 456 | 413000
SELECT count(*), count(i), count(k), sum(i * k) FROM f FULL JOIN d USING (name);
--> 903 | 900 | 459 | 413000
SELECT count(*), sum(i * k) FROM f JOIN d ON f.name IS NOT DISTINCT FROM d.name;
--> 538 | 668717
SELECT count(*), sum(i) FROM f SEMI JOIN d USING (name);
--> 456 | 205854
SELECT count(*), sum(i) FROM f ANTI JOIN d USING (name);
--> 444 | 198696
SELECT count(*), sum(k) FROM d SEMI JOIN f USING (name);
--> 5 | 10
SELECT name IN (SELECT name FROM d) AS found, count(*) FROM f GROUP BY 1;
--> NULL | 444
--> true | 456

-- A function may give several codes one value, or NULL.
SELECT count(*), sum(i * k) FROM f JOIN d ON nullif(replace(f.name, '3', '4'), 'a long name 2') = d.name;
--> 455 | 453091

-- The build side has duplicates.
SELECT count(*), sum(i * k) FROM f JOIN d USING (tag);
--> 1200 | 1885200
SELECT count(*), sum(i * k) FROM f JOIN d USING (n);
--> 450 | 504224
SELECT count(*), count(k), sum(i * k) FROM f LEFT JOIN d ON f.n = d.n AND i % 7 > k;
--> 996 | 224 | 127840
