CREATE TABLE readings (id INTEGER, u UNION(n INTEGER, s VARCHAR, l DOUBLE[]));
INSERT INTO readings VALUES (1, 4), (2, 'x, y'), (3, NULL), (4, union_value(l := [0.5, -0.0])), (5, union_value(s := NULL)), (6, 4);
SELECT id, u::VARCHAR, union_tag(u)::VARCHAR, u.n, u.S, union_extract(u, 'l'), to_json(u), u IS NULL FROM readings ORDER BY u, id;
--> 1 | 4 | n | 4 | NULL | NULL | {"n":4} | false
--> 6 | 4 | n | 4 | NULL | NULL | {"n":4} | false
--> 2 | x, y | s | NULL | x, y | NULL | {"s":"x, y"} | false
--> 5 | NULL | s | NULL | NULL | NULL | {"s":null} | false
--> 4 | [0.5, 0.0] | l | NULL | NULL | [0.5, 0.0] | {"l":[0.5,0.0]} | false
--> 3 | NULL | NULL | NULL | NULL | NULL | NULL | true
SELECT u::VARCHAR, count(*) FROM readings GROUP BY u ORDER BY u;
--> 4 | 2
--> x, y | 1
--> NULL | 1
--> [0.5, 0.0] | 1
--> NULL | 1
SELECT a.id, b.id FROM readings a JOIN readings b USING (u) WHERE a.id < b.id;
--> 1 | 6
SELECT id FROM readings WHERE u = 4 OR u = 'x, y' ORDER BY id;
--> 1
--> 2
--> 6
SELECT typeof(u), typeof(union_tag(u)), [u]::VARCHAR, {'u': u}::VARCHAR FROM readings WHERE id = 2;
--> UNION(n INTEGER, s VARCHAR, l DOUBLE[]) | ENUM('n', 's', 'l') | [x, y] | {'u': x, y}
SELECT id, lag(u) OVER (ORDER BY id)::VARCHAR, coalesce(u, 0)::VARCHAR FROM readings ORDER BY id;
--> 1 | NULL | 4
--> 2 | 4 | x, y
--> 3 | x, y | 0
--> 4 | NULL | [0.5, 0.0]
--> 5 | [0.5, 0.0] | NULL
--> 6 | NULL | 4
UPDATE readings SET u = 'now ' || u.n WHERE union_tag(u) = 'n';
SELECT max(u.s), count(u.n) FROM readings;
--> x, y | 0
SELECT u.nope FROM readings;
--! UNION(n INTEGER, s VARCHAR, l DOUBLE[]) has no member 'nope'

-- A value goes to the member that it converts to most readily.
SELECT union_tag(1::TINYINT::UNION(a INTEGER, b BIGINT))::VARCHAR, union_tag('1'::UNION(a INTEGER, b VARCHAR))::VARCHAR, union_tag([1]::UNION(a INTEGER, b BIGINT[]))::VARCHAR;
--> b | b | b
SELECT 1::UNION(a INTEGER, b INTEGER);
--! INTEGER cannot be cast to UNION(a INTEGER, b INTEGER), since several members take it; union_value(name := value) chooses one
SELECT 1::UNION(a VARCHAR, b DATE);
--! INTEGER cannot be cast to UNION(a VARCHAR, b DATE), since no member takes it; union_value(name := value) chooses one
SELECT to_json(union_value(a := 1)::UNION(b VARCHAR, A BIGINT)), typeof([union_value(a := 1), 2::UNION(a INTEGER, b DATE)]);
--> {"A":1} | UNION(a INTEGER, b DATE)[]
SELECT union_value(a := 1)::UNION(b INTEGER);
--! UNION(a INTEGER) cannot be cast to UNION(b INTEGER), which lacks one of its members
SELECT (1::UNION(a INTEGER, b VARCHAR))::INTEGER;
--! the UNION(a INTEGER, b VARCHAR) '1' cannot be converted to INTEGER
SELECT ('{"b": "2024-01-01"}'::JSON::UNION(a INTEGER, b DATE)).b, TRY_CAST('{"c": 1}'::JSON AS UNION(a INTEGER, b DATE)) IS NULL;
--> 2024-01-01 | true
SELECT to_json({'tag': 1::UTINYINT, 'a': NULL::INTEGER, 'b': 'x'}::UNION(a INTEGER, b VARCHAR));
--> {"b":"x"}
SELECT {'tag': 0::UTINYINT, 'a': 1, 'b': 'x'}::UNION(a INTEGER, b VARCHAR);
--! the TUPLE(UTINYINT, INTEGER, VARCHAR) '(0, 1, x)' cannot be converted to UNION(a INTEGER, b VARCHAR)
SELECT NULL::UNION(a INTEGER, A VARCHAR);
--! the struct has two fields named "A"
