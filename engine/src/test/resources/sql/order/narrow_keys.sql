-- Several keys of few bits share a word. The checksums weigh each row by its place.
CREATE TABLE t AS SELECT i, nullif(i * 7 % 5, 2)::TINYINT AS a, nullif(i * 31 % 300 - 150, 9)::INT AS b, i % 3 = 0 AS c,
  DATE '1960-01-01' + (i * 7919 % 9000)::INT AS d, (i * 13 % 7 - 3) / 2 AS real, 'text ' || i * 11 % 13 AS s,
  [-9223372036854775808, 9223372036854775807, 0][i * 5 % 3 + 1] AS wide
FROM range(5000) r(i);
SELECT sum(i * place) FROM (SELECT i, row_number() OVER () AS place FROM (SELECT i FROM t ORDER BY a, b, c, d, i));
--> 31236644705
SELECT sum(i * place) FROM (SELECT i, row_number() OVER () AS place FROM (SELECT i FROM t ORDER BY a DESC NULLS FIRST, b NULLS FIRST, d DESC, i DESC));
--> 31263877805
SELECT sum(i * place) FROM (SELECT i, row_number() OVER () AS place FROM (SELECT i FROM t ORDER BY c, wide DESC, a, i));
--> 31943383336
SELECT sum(i * place) FROM (SELECT i, row_number() OVER () AS place FROM (SELECT i FROM t ORDER BY a, real, s DESC, b DESC, i));
--> 31231891760
SELECT sum(i * place) FROM (SELECT i, row_number() OVER () AS place FROM (SELECT i FROM t ORDER BY i // 100, b, i));
--> 41662449116
SELECT sum(i * place) FROM (SELECT i, row_number() OVER () AS place FROM (SELECT i FROM t ORDER BY i * 2654435761 % 1000003));
--> 31197468846
