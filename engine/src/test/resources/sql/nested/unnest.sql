-- UNNEST in the select list and in FROM.
CREATE TABLE t AS FROM (VALUES (1, [10, 20, 30], ['a']), (2, [], ['a string beyond twelve', NULL]), (3, NULL, NULL), (4, [40], [])) v(i, l, s);
SELECT i, unnest(l), unnest(s), l FROM t;
--> 1 | 10 | a | [10, 20, 30]
--> 1 | 20 | NULL | [10, 20, 30]
--> 1 | 30 | NULL | [10, 20, 30]
--> 2 | NULL | a string beyond twelve | []
--> 2 | NULL | NULL | []
--> 4 | 40 | NULL | [40]

SELECT unnest(l) AS x, x + i FROM t ORDER BY x DESC LIMIT 3;
--> 40 | 44
--> 30 | 31
--> 20 | 21

SELECT unnest(l) // 20 AS x, count(*) FROM t GROUP BY 1;
--> 0 | 1
--> 2 | 1
--> 1 | 2

SELECT unnest([min(i), max(i)]), count(*), row_number() OVER () FROM t;
--> 1 | 4 | 1
--> 4 | 4 | 1

SELECT unnest(NULL);

SELECT unnest([[1, 2], NULL, [3]], recursive := true), unnest([7, 8]);
--> 1 | 7
--> 2 | 8
--> NULL | 7
--> NULL | 8
--> 3 | 7
--> NULL | 8

SELECT a, c FROM (SELECT unnest([{a: 1, b: {c: [2]}}, NULL], recursive := true));
--> 1 | [2]
--> NULL | NULL

SELECT b, a FROM (SELECT unnest({a: 1, b: {c: 2}}));
--> {'c': 2} | 1

SELECT "a.b" FROM (SELECT unnest([{a: {b: 1}}], recursive := true, keep_parent_names := true));
--> 1

SELECT unnest([[[1], [2]]], max_depth := 2);
--> [1]
--> [2]

SELECT x.* FROM (SELECT unnest([{a: 1, b: 2}]) AS x);
--> 1 | 2

SELECT generate_subscripts(l, 1), unnest(l) FROM t;
--> 1 | 10
--> 2 | 20
--> 3 | 30
--> 1 | 40

SELECT i, x, n FROM t, unnest(l) WITH ORDINALITY u(x, n) WHERE i < 4 AND x > 10;
--> 1 | 30 | 3
--> 1 | 20 | 2

SELECT i, u, ordinality FROM t LEFT JOIN unnest(t.l) WITH ORDINALITY AS u ON true;
--> 1 | {'unnest': 30, 'ordinality': 3} | 3
--> 4 | {'unnest': 40, 'ordinality': 1} | 1
--> 1 | {'unnest': 20, 'ordinality': 2} | 2
--> 1 | {'unnest': 10, 'ordinality': 1} | 1
--> 2 | {'unnest': NULL, 'ordinality': NULL} | NULL
--> 3 | {'unnest': NULL, 'ordinality': NULL} | NULL

SELECT i, x FROM t LEFT JOIN unnest(l) u(x) ON x > 25;
--> 1 | 30
--> 2 | NULL
--> 3 | NULL
--> 4 | 40

SELECT i, x, y FROM t, LATERAL (SELECT unnest(l) + i AS x WHERE i < 3), unnest([x, -x]) v(y);
--> 1 | 31 | -31
--> 1 | 21 | -21
--> 1 | 11 | -11
--> 1 | 31 | 31
--> 1 | 21 | 21
--> 1 | 11 | 11

SELECT i, range FROM t, range(i - 2);
--> 3 | 0
--> 4 | 1
--> 4 | 0

SELECT i, (SELECT sum(x) FROM unnest(l) u(x)), 20 = ANY(l), EXISTS (FROM (SELECT unnest(l) AS x, i AS j FROM t b) WHERE x = 10 * t.i AND j = t.i) FROM t;
--> 1 | 60 | true | true
--> 2 | NULL | false | false
--> 3 | NULL | false | false
--> 4 | 40 | false | true

FROM generate_series(5, 6) WITH ORDINALITY;
--> 5 | 1
--> 6 | 2

SELECT count(*), sum(x), sum(len(l)), sum(l[2]) FROM (SELECT l, unnest(l) AS x FROM (SELECT range(5000) AS l));
--> 5000 | 12497500 | 25000000 | 5000

SELECT unnest(l) AS x FROM t WHERE x > 1;
--! UNNEST cannot be used in WHERE
SELECT sum(unnest(l)) FROM t;
--! UNNEST cannot be used in an aggregate
SELECT unnest(l), count(*) FROM t GROUP BY i;
--! "l" must appear in GROUP BY
SELECT unnest(unnest([[1]]));
--! recursive := true
SELECT unnest(i) FROM t;
--! UNNEST takes a list, not INTEGER

-- The fields of a struct share its binding, but not a subquery that one of them needs before the rows are grouped.
SELECT unnest({a: (SELECT 1), b: 2}), count(*) FROM range(3) GROUP BY 1;
--> 1 | 2 | 3

SELECT 1 AS k, unnest({a: k, b: k + 1}), 5 AS k, unnest({c: k});
--> 1 | 1 | 2 | 5 | 5
