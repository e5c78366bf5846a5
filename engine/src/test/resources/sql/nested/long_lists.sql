-- Lists that span batches, beside empty and NULL ones.
CREATE TABLE t AS SELECT i, CASE WHEN i % 5 > 0 THEN range(i * i % 13 * (1 + (i = 17)::INT * 900)) END AS l,
  list_transform(range(i % 4), lambda x: 'a rather long string ' || nullif(x, 1)) AS m
FROM range(40) r(i);
SELECT count(*), sum(x * i), count(x) FROM (SELECT i, unnest(l) AS x FROM t);
--> 2892 | 62096127 | 2892
SELECT count(*), sum(x * i), count(x), count(y), sum(x * right(y, 1)::INT) FROM (SELECT i, unnest(l) AS x, unnest(m) AS y FROM t);
--> 2914 | 62096127 | 2892 | 40 | 24
SELECT count(*), sum(x * place), sum(place * i) FROM t, unnest(l) WITH ORDINALITY u(x, place);
--> 2892 | 6582899242 | 62145960
SELECT count(*), count(x), sum(i), sum(x * i) FROM t LEFT JOIN unnest(l) u(x) ON true;
--> 2903 | 2892 | 50051 | 62096127
