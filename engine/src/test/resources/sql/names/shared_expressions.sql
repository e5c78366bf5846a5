-- Expressions that are used again and again, and would be far too large if each use were a copy.
CREATE TABLE t AS SELECT range::INTEGER AS a, (range % 3)::INTEGER AS b FROM range(7);
CREATE VIEW chain AS SELECT a AS x0, b,
  CASE WHEN x0 > 0 THEN x0 - 1 ELSE x0 + b END AS x1,
  CASE WHEN x1 > 1 THEN x1 - 1 ELSE x1 + b END AS x2,
  CASE WHEN x2 > 2 THEN x2 - 1 ELSE x2 + b END AS x3,
  CASE WHEN x3 > 3 THEN x3 - 1 ELSE x3 + b END AS x4,
  CASE WHEN x4 > 4 THEN x4 - 1 ELSE x4 + b END AS x5,
  CASE WHEN x5 > 5 THEN x5 - 1 ELSE x5 + b END AS x6,
  CASE WHEN x6 > 6 THEN x6 - 1 ELSE x6 + b END AS x7,
  CASE WHEN x7 > 7 THEN x7 - 1 ELSE x7 + b END AS x8,
  CASE WHEN x8 > 8 THEN x8 - 1 ELSE x8 + b END AS x9,
  CASE WHEN x9 > 9 THEN x9 - 1 ELSE x9 + b END AS x10,
  CASE WHEN x10 > 10 THEN x10 - 1 ELSE x10 + b END AS x11,
  CASE WHEN x11 > 11 THEN x11 - 1 ELSE x11 + b END AS x12,
  CASE WHEN x12 > 12 THEN x12 - 1 ELSE x12 + b END AS x13,
  CASE WHEN x13 > 13 THEN x13 - 1 ELSE x13 + b END AS x14,
  CASE WHEN x14 > 14 THEN x14 - 1 ELSE x14 + b END AS x15,
  CASE WHEN x15 > 15 THEN x15 - 1 ELSE x15 + b END AS x16,
  CASE WHEN x16 > 16 THEN x16 - 1 ELSE x16 + b END AS x17,
  CASE WHEN x17 > 17 THEN x17 - 1 ELSE x17 + b END AS x18,
  CASE WHEN x18 > 18 THEN x18 - 1 ELSE x18 + b END AS x19,
  CASE WHEN x19 > 19 THEN x19 - 1 ELSE x19 + b END AS x20,
  CASE WHEN x20 > 20 THEN x20 - 1 ELSE x20 + b END AS x21,
  CASE WHEN x21 > 21 THEN x21 - 1 ELSE x21 + b END AS x22,
  CASE WHEN x22 > 22 THEN x22 - 1 ELSE x22 + b END AS x23,
  CASE WHEN x23 > 23 THEN x23 - 1 ELSE x23 + b END AS x24,
  CASE WHEN x24 > 24 THEN x24 - 1 ELSE x24 + b END AS x25,
  CASE WHEN x25 > 25 THEN x25 - 1 ELSE x25 + b END AS x26,
  CASE WHEN x26 > 26 THEN x26 - 1 ELSE x26 + b END AS x27,
  CASE WHEN x27 > 27 THEN x27 - 1 ELSE x27 + b END AS x28,
  CASE WHEN x28 > 28 THEN x28 - 1 ELSE x28 + b END AS x29,
  CASE WHEN x29 > 29 THEN x29 - 1 ELSE x29 + b END AS x30
FROM t;
SELECT x0, x15, x30 FROM chain ORDER BY x0;
--> 0 | 0 | 0
--> 1 | 14 | 29
--> 2 | 14 | 29
--> 3 | 1 | 1
--> 4 | 15 | 30
--> 5 | 14 | 29
--> 6 | 3 | 3
SELECT x0 FROM chain WHERE x30 > 5 AND (x29 < 29 OR x28 IS NULL) ORDER BY x0;
--> 1
CREATE MACRO small(x) AS nullif(nullif(nullif(nullif(nullif(nullif(nullif(nullif(nullif(nullif(nullif(nullif(nullif(nullif(nullif(nullif(nullif(nullif(nullif(nullif(nullif(nullif(nullif(nullif(nullif(x, 4), 5), 6), 7), 8), 9), 10), 11), 12), 13), 14), 15), 16), 17), 18), 19), 20), 21), 22), 23), 24), 25), 26), 27), 28);
SELECT small(a), count(*) FROM t GROUP BY small(a) ORDER BY 1;
--> 0 | 1
--> 1 | 1
--> 2 | 1
--> 3 | 1
--> NULL | 3
SELECT list_transform([1, 5], lambda e: small(e + a)) FROM t WHERE a = 2;
--> [3, NULL]
SELECT count(*) FROM t JOIN t u ON small(t.a) = small(u.b);
--> 7
CREATE MACRO up(x) AS CASE WHEN x % 2 = 0 THEN x + 3 ELSE x - 1 END;
SELECT up(up(up(up(up(up(up(up(up(up(up(up(up(up(up(up(up(up(up(up(up(up(up(up(up(up(up(up(up(up(a)))))))))))))))))))))))))))))) FROM t WHERE a < 2 ORDER BY a;
--> 30
--> 31
SELECT up(up(up(up(up(up(up(up(up(up(up(up(up(up(up(up(up(up(up(up((SELECT max(a) FROM t)))))))))))))))))))));
--> 26
-- A shared part fails only in a row that gets to it.
CREATE TABLE s AS FROM (VALUES (1, '1'), (2, 'x'), (3, '9'), (4, NULL), (5, 'a text that is long enough')) v(k, s);
SELECT CASE WHEN k IN (1, 3, 4) THEN small(s::INTEGER) ELSE -1 END, TRY(small(s::INTEGER)) FROM s ORDER BY k;
--> 1 | 1
--> -1 | NULL
--> NULL | NULL
--> NULL | NULL
--> -1 | NULL
SELECT small(s::INTEGER) FROM s;
--! cannot be converted
SELECT nullif(nullif(nullif(nullif(nullif(nullif(nullif(nullif(nullif(nullif(nullif(nullif(nullif(nullif(nullif(nullif(nullif(nullif(nullif(nullif(nullif(nullif(nullif(nullif(nullif(s || '.', '9.'), '9.'), '9.'), '9.'), '9.'), '9.'), '9.'), '9.'), '9.'), '9.'), '9.'), '9.'), '9.'), '9.'), '9.'), '9.'), '9.'), '9.'), '9.'), '9.'), '9.'), '9.'), '9.'), '9.'), '9.') FROM s ORDER BY k;
--> 1.
--> x.
--> NULL
--> NULL
--> a text that is long enough.
-- A key that is spelled out is found where an alias stands for a part of it.
SELECT count(*) FROM (SELECT a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a AS m, m + 1 FROM t GROUP BY a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a);
--> 7
SELECT a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a AS m FROM t GROUP BY a, m + b HAVING m + b = 31;
--> 30
SELECT a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a AS m, (a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a) + b FROM t WHERE a = 1 GROUP BY m, m + b;
--> 30 | 31
-- Long rows are compared in halves.
SELECT a FROM t WHERE (0, 0, 0, 0, 0, b, 0, 0, 0, 0, 0, 0, 0, 0, 0, a, 0, 0, 0, 0) < (0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0) ORDER BY a;
--> 0
--> 1
--> 3
--> 6
-- The results of many subqueries are computed together, unless a later one reads them.
SELECT y0, y19, z FROM (SELECT a,
  (SELECT count(*) + 0 FROM t u WHERE u.a < t.a AND u.b = t.b) AS y0,
  (SELECT count(*) + 1 FROM t u WHERE u.a < t.a AND u.b = t.b) AS y1,
  (SELECT count(*) + 2 FROM t u WHERE u.a < t.a AND u.b = t.b) AS y2,
  (SELECT count(*) + 3 FROM t u WHERE u.a < t.a AND u.b = t.b) AS y3,
  (SELECT count(*) + 4 FROM t u WHERE u.a < t.a AND u.b = t.b) AS y4,
  (SELECT count(*) + 5 FROM t u WHERE u.a < t.a AND u.b = t.b) AS y5,
  (SELECT count(*) + 6 FROM t u WHERE u.a < t.a AND u.b = t.b) AS y6,
  (SELECT count(*) + 7 FROM t u WHERE u.a < t.a AND u.b = t.b) AS y7,
  (SELECT count(*) + 8 FROM t u WHERE u.a < t.a AND u.b = t.b) AS y8,
  (SELECT count(*) + 9 FROM t u WHERE u.a < t.a AND u.b = t.b) AS y9,
  (SELECT count(*) + 10 FROM t u WHERE u.a < t.a AND u.b = t.b) AS y10,
  (SELECT count(*) + 11 FROM t u WHERE u.a < t.a AND u.b = t.b) AS y11,
  (SELECT count(*) + 12 FROM t u WHERE u.a < t.a AND u.b = t.b) AS y12,
  (SELECT count(*) + 13 FROM t u WHERE u.a < t.a AND u.b = t.b) AS y13,
  (SELECT count(*) + 14 FROM t u WHERE u.a < t.a AND u.b = t.b) AS y14,
  (SELECT count(*) + 15 FROM t u WHERE u.a < t.a AND u.b = t.b) AS y15,
  (SELECT count(*) + 16 FROM t u WHERE u.a < t.a AND u.b = t.b) AS y16,
  (SELECT count(*) + 17 FROM t u WHERE u.a < t.a AND u.b = t.b) AS y17,
  (SELECT count(*) + 18 FROM t u WHERE u.a < t.a AND u.b = t.b) AS y18,
  (SELECT count(*) + 19 FROM t u WHERE u.a < t.a AND u.b = t.b) AS y19,
  (SELECT max(u.a) FROM t u WHERE u.a <= y2) AS z FROM t) WHERE a > 4 ORDER BY a;
--> 1 | 20 | 3
--> 2 | 21 | 4
-- GROUPING finds a large key by its alias.
SELECT a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a AS m, grouping(m) FROM t WHERE a = 1 GROUP BY ROLLUP (m) ORDER BY 2;
--> 30 | 0
--> NULL | 1
-- An alias is shared between a lambda's body and what is outside it, and among the list's elements.
SELECT a36 FROM (SELECT range AS a0,
  a0 + list_transform([1, 2], lambda x: a0 + x)[1] AS a1,
  a1 + list_transform([1, 2], lambda x: a1 + x)[1] AS a2,
  a2 + list_transform([1, 2], lambda x: a2 + x)[1] AS a3,
  a3 + list_transform([1, 2], lambda x: a3 + x)[1] AS a4,
  a4 + list_transform([1, 2], lambda x: a4 + x)[1] AS a5,
  a5 + list_transform([1, 2], lambda x: a5 + x)[1] AS a6,
  a6 + list_transform([1, 2], lambda x: a6 + x)[1] AS a7,
  a7 + list_transform([1, 2], lambda x: a7 + x)[1] AS a8,
  a8 + list_transform([1, 2], lambda x: a8 + x)[1] AS a9,
  a9 + list_transform([1, 2], lambda x: a9 + x)[1] AS a10,
  a10 + list_transform([1, 2], lambda x: a10 + x)[1] AS a11,
  a11 + list_transform([1, 2], lambda x: a11 + x)[1] AS a12,
  a12 + list_transform([1, 2], lambda x: a12 + x)[1] AS a13,
  a13 + list_transform([1, 2], lambda x: a13 + x)[1] AS a14,
  a14 + list_transform([1, 2], lambda x: a14 + x)[1] AS a15,
  a15 + list_transform([1, 2], lambda x: a15 + x)[1] AS a16,
  a16 + list_transform([1, 2], lambda x: a16 + x)[1] AS a17,
  a17 + list_transform([1, 2], lambda x: a17 + x)[1] AS a18,
  a18 + list_transform([1, 2], lambda x: a18 + x)[1] AS a19,
  a19 + list_transform([1, 2], lambda x: a19 + x)[1] AS a20,
  a20 + list_transform([1, 2], lambda x: a20 + x)[1] AS a21,
  a21 + list_transform([1, 2], lambda x: a21 + x)[1] AS a22,
  a22 + list_transform([1, 2], lambda x: a22 + x)[1] AS a23,
  a23 + list_transform([1, 2], lambda x: a23 + x)[1] AS a24,
  a24 + list_transform([1, 2], lambda x: a24 + x)[1] AS a25,
  a25 + list_transform([1, 2], lambda x: a25 + x)[1] AS a26,
  a26 + list_transform([1, 2], lambda x: a26 + x)[1] AS a27,
  a27 + list_transform([1, 2], lambda x: a27 + x)[1] AS a28,
  a28 + list_transform([1, 2], lambda x: a28 + x)[1] AS a29,
  a29 + list_transform([1, 2], lambda x: a29 + x)[1] AS a30,
  a30 + list_transform([1, 2], lambda x: a30 + x)[1] AS a31,
  a31 + list_transform([1, 2], lambda x: a31 + x)[1] AS a32,
  a32 + list_transform([1, 2], lambda x: a32 + x)[1] AS a33,
  a33 + list_transform([1, 2], lambda x: a33 + x)[1] AS a34,
  a34 + list_transform([1, 2], lambda x: a34 + x)[1] AS a35,
  a35 + list_transform([1, 2], lambda x: a35 + x)[1] AS a36 FROM range(1, 2));
--> 137438953471
-- It fails only where the body gets to it.
SELECT r[2] FROM (SELECT n, s, s::INTEGER + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n AS m, list_transform(l, lambda x: m + x) AS r FROM (VALUES ('1', 1, [1, 2]), ('x', 1, []), ('y', 1, NULL)) v(s, n, l)) ORDER BY s;
--> 33
--> NULL
--> NULL
SELECT r FROM (SELECT s::INTEGER + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n AS m, list_reduce(l, lambda p, x: p + m + x) AS r FROM (VALUES ('1', 1, [1, 2]), ('x', 1, [7])) v(s, n, l)) ORDER BY r;
--> 7
--> 34
SELECT r[1] FROM (SELECT s, s::INTEGER + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n AS m, list_transform([1], lambda x: CASE WHEN s = '1' THEN m + x END) AS r FROM (VALUES ('1', 1, [1, 2]), ('x', 1, []), ('y', 1, NULL)) v(s, n, l)) ORDER BY s;
--> 32
--> NULL
--> NULL
-- It may be a grouping's key.
SELECT s::INTEGER + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n AS m, list_transform(list(n), lambda x: m + x)[1] FROM (VALUES ('1', 1)) v(s, n) GROUP BY m;
--> 31 | 32
