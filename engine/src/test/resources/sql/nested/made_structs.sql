-- A struct that the query makes is grouped and counted by its fields.
CREATE TABLE t AS FROM (VALUES (1, 'a', 0.0::DOUBLE), (1, 'A', -0.0::DOUBLE), (1, NULL, 'nan'), (NULL, NULL, 'nan'), (NULL, NULL, NULL), (2, 'b', 1)) v(i, s, f);
SELECT count(DISTINCT (i, s)), count(DISTINCT {'i': i, 'f': f}), count(DISTINCT (i, s)) FILTER (f > 0), count((i, s)) FROM t;
--> 5 | 5 | 3 | 6
SELECT count(DISTINCT {'s': s}), count(DISTINCT s), count(DISTINCT (i, i)) FROM t;
--> 4 | 3 | 3
SELECT i, count(DISTINCT (s, f)) FROM t GROUP BY i ORDER BY i;
--> 1 | 3
--> 2 | 1
--> NULL | 2
SELECT count(DISTINCT (i, s)) FROM t WHERE i > 5;
--> 0
SELECT {'i': i, 's': s} AS k, count(*) FROM t GROUP BY k ORDER BY k;
--> {'i': 1, 's': A} | 1
--> {'i': 1, 's': a} | 1
--> {'i': 1, 's': NULL} | 1
--> {'i': 2, 's': b} | 1
--> {'i': NULL, 's': NULL} | 2
SELECT k.s, count(*), max(k) FROM (SELECT {'i': i, 's': s} AS k FROM t) GROUP BY k ORDER BY k;
--> A | 1 | {'i': 1, 's': A}
--> a | 1 | {'i': 1, 's': a}
--> NULL | 1 | {'i': 1, 's': NULL}
--> b | 1 | {'i': 2, 's': b}
--> NULL | 2 | {'i': NULL, 's': NULL}
SELECT k, count(*) FROM (SELECT {'inner': {'i': i}, 'l': [s]} AS k FROM t) GROUP BY ALL ORDER BY ALL;
--> {'inner': {'i': 1}, 'l': [A]} | 1
--> {'inner': {'i': 1}, 'l': [a]} | 1
--> {'inner': {'i': 1}, 'l': [NULL]} | 1
--> {'inner': {'i': 2}, 'l': [b]} | 1
--> {'inner': {'i': NULL}, 'l': [NULL]} | 2
SELECT k, count(*) FROM (SELECT {'i': i, 'one': 1} AS k FROM t) GROUP BY ROLLUP (k) ORDER BY ALL;
--> {'i': 1, 'one': 1} | 3
--> {'i': 2, 'one': 1} | 1
--> {'i': NULL, 'one': 1} | 2
--> NULL | 6
SELECT DISTINCT {'i': i % 2} AS k FROM t ORDER BY k;
--> {'i': 0}
--> {'i': 1}
--> {'i': NULL}
SELECT {'one': 1} AS k, count(*) FROM t WHERE i > 5 GROUP BY k;

-- A struct that may be NULL itself is another matter.
SELECT count(DISTINCT CASE WHEN i = 1 THEN {'s': s} END) FROM t;
--> 3
SELECT count(DISTINCT k), count(k.i) FROM range(4) r(n) LEFT JOIN (SELECT i AS n, {'i': 5} AS k FROM t) USING (n);
--> 1 | 4

-- A field is computed once.
CREATE SEQUENCE numbers;
SELECT count(*), max(k.n), count(*) FILTER (k.n = k['n']) FROM (SELECT {'n': nextval('numbers')} AS k FROM t);
--> 6 | 6 | 6
