-- An ENUM orders by its labels' places, and is text wherever it meets another type.
CREATE TYPE mood AS ENUM ('sad', 'ok', 'happy');
CREATE TYPE other AS ENUM (SELECT unnest(['b', NULL, 'ok', 'b']));
CREATE TABLE p (m mood, s VARCHAR);
INSERT INTO p SELECT s, s FROM (VALUES ('ok'), ('happy'), ('sad'), (NULL)) v(s);
SELECT m, m > 'ok'::mood, m > 'ok', m = 'zzz', m = s, m = 'ok'::other, upper(m), m || '!', m[1], to_json(m), [m], coalesce(m, 'none') FROM p ORDER BY m;
--> sad | false | true | false | true | false | SAD | sad! | s | "sad" | [sad] | sad
--> ok | false | false | false | true | true | OK | ok! | o | "ok" | [ok] | ok
--> happy | true | false | false | true | false | HAPPY | happy! | h | "happy" | [happy] | happy
--> NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | [NULL] | none

SELECT min(m), max(m), median(m), list(m ORDER BY m DESC), histogram(m), typeof(max(m)), string_agg(m ORDER BY m) FROM p;
--> sad | happy | ok | [happy, ok, sad, NULL] | {sad=1, ok=1, happy=1} | ENUM('sad', 'ok', 'happy') | sad,ok,happy

SELECT m, count(*) FROM p JOIN p q USING (m) GROUP BY m ORDER BY m DESC LIMIT 2;
--> happy | 1
--> ok | 1

SELECT enum_code(m), enum_first(m), enum_last(m), enum_range(NULL::other), enum_range_boundary('ok'::mood, NULL), format('{}', m) FROM p WHERE m IN ('ok', 'q');
--> 1 | sad | happy | [b, ok] | [ok, happy] | ok

INSERT INTO p VALUES ('angry', '');
--! 'angry' cannot be converted to ENUM('sad', 'ok', 'happy')
SELECT TRY_CAST('x' AS mood), '2'::ENUM('1', '2')::INTEGER, TRY_CAST(['ok', 'x'] AS mood[]);
--> NULL | 2 | [ok, NULL]

CREATE TYPE point AS STRUCT(x INTEGER, y INTEGER);
SELECT (1, 2)::point;
--> {'x': 1, 'y': 2}

DROP TYPE point;
SELECT NULL::point;
--! does not exist

-- Coarse timestamps round, and functions see them as TIMESTAMP.
SELECT a, b, '1960-01-02 03:04:05.5'::TIMESTAMP(0), 'infinity'::TIMESTAMP_MS, a - b, a = '2024-01-02 03:04:05.9', a::DATE, year(a), to_json(a),
    typeof(coalesce(a, b)), typeof(coalesce(a, DATE '2020-01-01')), typeof(coalesce(TIMESTAMP '2020-01-01', b)), typeof(a + INTERVAL 1 DAY)
FROM (SELECT '2024-01-02 03:04:05.678'::TIMESTAMP_S AS a, '2024-01-02 03:04:05.6789'::TIMESTAMP_MS AS b);
--> 2024-01-02 03:04:06 | 2024-01-02 03:04:05.679 | 1960-01-02 03:04:05 | infinity | 00:00:00.321 | true | 2024-01-02 | 2024 | "2024-01-02 03:04:06" | TIMESTAMP_MS | TIMESTAMP_S | TIMESTAMP | TIMESTAMP

-- Arrays.
SELECT a, a[2], a[1:2], typeof(a[1:2]), typeof(a || a), typeof([a, a]), typeof(coalesce(a, a::DOUBLE[3])), typeof(coalesce(a, [1])), len(a), a = [1, 2, 3],
    typeof(list_filter(a, lambda x: x > 1)), list_sum(a), TRY_CAST([1] AS INTEGER[2]), '[4, 5]'::INTEGER[2], typeof(array_value(1, 2.5))
FROM (SELECT [1, 2, 3]::INTEGER[3] AS a);
--> [1, 2, 3] | 2 | [1, 2] | INTEGER[] | INTEGER[] | INTEGER[3][] | DOUBLE[3] | INTEGER[] | 3 | true | INTEGER[] | 6 | NULL | [4, 5] | DECIMAL(11,1)[2]

SELECT array_distance(a, b), typeof(array_inner_product(a, b)), array_negative_inner_product(a, b), round(array_cosine_similarity(a, b), 5), array_cross_product(a, b)
FROM (SELECT [1, 2, 3]::FLOAT[3] AS a, [1, 5, 7]::FLOAT[3] AS b);
--> 5.0 | FLOAT | -32.0 | 0.98754 | [-1.0, -4.0, 3.0]

SELECT [1, 2]::INTEGER[3];
--! cannot be converted to INTEGER[3]

-- Collations.
CREATE TABLE c (n INTEGER, s VARCHAR COLLATE NOCASE, t VARCHAR);
INSERT INTO c VALUES (1, 'a', 'a'), (2, 'B', 'É'), (3, 'A', 'A'), (4, 'b', 'e'), (5, NULL, 'f');
SELECT s = 'A', s < 'B', s IN ('A', 'x'), s BETWEEN 'A' AND 'A', s LIKE 'A%', contains(s, 'A'), s || 'x' = 'AX', s = t, t = 'A', typeof(s) FROM c WHERE n = 1;
--> true | true | true | true | true | true | true | true | false | VARCHAR

SELECT n, rank() OVER (ORDER BY s), count(*) OVER (PARTITION BY s) FROM c ORDER BY s DESC, n;
--> 2 | 3 | 2
--> 4 | 3 | 2
--> 1 | 1 | 2
--> 3 | 1 | 2
--> 5 | 5 | 1

SELECT t AS x FROM c ORDER BY 1 COLLATE NOCASE.NOACCENT, n;
--> a
--> A
--> É
--> e
--> f

SELECT lower(s), count(*), grouping(s) FROM c GROUP BY ROLLUP (s) ORDER BY ALL;
--> a | 2 | 0
--> b | 2 | 0
--> NULL | 1 | 0
--> NULL | 5 | 1

SELECT count(DISTINCT s), lower(min(s)), lower(max(s)), list(n ORDER BY s, n), (SELECT count(*) FROM (SELECT DISTINCT s FROM c)),
    (SELECT count(*) FROM (SELECT s FROM c UNION SELECT 'B')), (SELECT count(*) FROM c JOIN c d USING (s)), 'B' IN (SELECT s FROM c WHERE n = 4)
FROM c;
--> 2 | a | b | [1, 3, 2, 4, 5] | 3 | 3 | 8 | true

SELECT s = t COLLATE NOACCENT FROM c;
--! different collations
SELECT n COLLATE NOCASE FROM c;
--! takes a VARCHAR
SELECT t COLLATE vo FROM c;
--! not supported

SELECT i FROM range(10) t(i) ORDER BY i DESC LIMIT 25% OFFSET 1;
--> 8
--> 7

SELECT i FROM range(10) t(i) LIMIT 19.9 PERCENT;
--> 0
