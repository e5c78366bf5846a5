SET TimeZone = 'UTC';
CREATE TABLE things (id INTEGER, v VARIANT);
INSERT INTO things VALUES (1, 1::VARIANT), (2, true::VARIANT), (3, (-3)::TINYINT::VARIANT), (4, 1.50::VARIANT), (5, 0.5::FLOAT::VARIANT), (6, 'x, y'::VARIANT),
    (7, 'a\x00'::BLOB::VARIANT), (8, DATE '2024-01-01'::VARIANT), (9, TIMESTAMP_S '2023-01-01'::VARIANT), (10, TIMESTAMPTZ '2024-01-01'::VARIANT), (11, TIME '10:00'::VARIANT),
    (12, INTERVAL 1 DAY::VARIANT), (13, '101'::BIT::VARIANT), (14, '00000000-0000-0000-0000-000000000001'::UUID::VARIANT), (15, NULL), (16, [1, NULL]::VARIANT), (17, [1, 2]::VARIANT),
    (18, {'b': 1, 'a': 'x,y', 'n': NULL}::VARIANT), (19, MAP {1: 2}::VARIANT), (20, 1.00::VARIANT), (21, 340282366920938463463374607431768211455::VARIANT), (22, (-2.75)::VARIANT);
SELECT id, variant_typeof(v), v::VARCHAR, v::JSON FROM things ORDER BY v, id;
--> 2 | BOOL_TRUE | true | true
--> 3 | INT8 | -3 | -3
--> 22 | DECIMAL(3, 2) | -2.75 | -2.75
--> 1 | INT32 | 1 | 1
--> 20 | DECIMAL(3, 2) | 1.00 | 1.00
--> 4 | DECIMAL(3, 2) | 1.50 | 1.50
--> 21 | UINT128 | 340282366920938463463374607431768211455 | 340282366920938463463374607431768211455
--> 5 | FLOAT | 0.5 | 0.5
--> 6 | VARCHAR | x, y | "x, y"
--> 7 | BLOB | a\x00 | "a\\x00"
--> 14 | UUID | 00000000-0000-0000-0000-000000000001 | "00000000-0000-0000-0000-000000000001"
--> 9 | TIMESTAMP_SEC | 2023-01-01 00:00:00 | "2023-01-01 00:00:00"
--> 8 | DATE | 2024-01-01 | "2024-01-01"
--> 10 | TIMESTAMP_MICROS_TZ | 2024-01-01 00:00:00+00 | "2024-01-01 00:00:00+00"
--> 11 | TIME_MICROS | 10:00:00 | "10:00:00"
--> 12 | INTERVAL | 1 day | "1 day"
--> 13 | BITSTRING | 101 | "101"
--> 17 | ARRAY(2) | [1, 2] | [1,2]
--> 16 | ARRAY(2) | [1, NULL] | [1,null]
--> 19 | ARRAY(1) | [{'key': 1, 'value': 2}] | [{"key":1,"value":2}]
--> 18 | OBJECT(a, b, n) | {'a': 'x,y', 'b': 1, 'n': NULL} | {"a":"x,y","b":1,"n":null}
--> 15 | VARIANT_NULL | NULL | NULL

-- Exact numbers are equal by their value.
SELECT list(id ORDER BY id) FROM things GROUP BY v HAVING count(*) > 1;
--> [1, 20]
SELECT a.id, b.id FROM things a JOIN things b USING (v) WHERE a.id < b.id;
--> 1 | 20
SELECT id FROM things WHERE v = 1 OR v IN ('x, y', 1.5) ORDER BY id;
--> 1
--> 4
--> 6
--> 20
SELECT count(DISTINCT v), min(v)::VARCHAR, max(v)::VARCHAR FROM things;
--> 20 | true | {'a': 'x,y', 'b': 1, 'n': NULL}
SELECT 1::VARIANT = 1e0::VARIANT, {'a': 1, 'b': 2}::VARIANT = {'b': 2, 'a': 1.0}::VARIANT, DATE '2024-01-01'::VARIANT = TIMESTAMP '2024-01-01'::VARIANT, [1::VARIANT] = [1.0::VARIANT];
--> false | true | true | true
SELECT id, TRY_CAST(v AS INTEGER), TRY_CAST(v AS DATE), TRY_CAST(v AS INTEGER[]) FROM things WHERE id IN (1, 2, 4, 6, 8, 9, 15, 16, 18, 21) ORDER BY id;
--> 1 | 1 | NULL | NULL
--> 2 | 1 | NULL | NULL
--> 4 | 2 | NULL | NULL
--> 6 | NULL | NULL | NULL
--> 8 | NULL | 2024-01-01 | NULL
--> 9 | NULL | 2023-01-01 | NULL
--> 15 | NULL | NULL | NULL
--> 16 | NULL | NULL | [1, NULL]
--> 18 | NULL | NULL | NULL
--> 21 | NULL | NULL | NULL
SELECT v::INTEGER FROM things WHERE id = 18;
--! the VARIANT '{'a': 'x,y', 'b': 1, 'n': NULL}' cannot be converted to INTEGER
SELECT {'a': 1, 'b': 2}::VARIANT::STRUCT(B DOUBLE, c INTEGER), MAP {1: 2}::VARIANT::MAP(INTEGER, VARCHAR), [[1], []]::VARIANT::DOUBLE[][], TRY_CAST({'a': 1}::VARIANT AS STRUCT(b INTEGER));
--> {'B': 2.0, 'c': NULL} | {1=2} | [[1.0], []] | NULL
SELECT 'a'::ENUM('a')::VARIANT::ENUM('b', 'a')::VARCHAR, variant_typeof(union_value(a := 1)::VARIANT), variant_typeof((1, 2)::VARIANT), [1, 2]::VARIANT::INTEGER[2];
--> a | INT32 | ARRAY(2) | [1, 2]

CREATE TABLE events AS SELECT j::JSON::VARIANT AS e FROM (VALUES ('{"z": 1, "tags": ["a", null, {"q": []}], "user": {"name": "a name of some length"}, "z": -3}'), ('{}'), ('null'), ('[2.5]')) t(j);
SELECT e::JSON, variant_typeof(e.z), e.user.name::VARCHAR, e['tags'][3]::JSON, e.tags[2] IS NULL, e[1]::DOUBLE, e.Z IS NULL FROM events ORDER BY rowid;
--> {"tags":["a",null,{"q":[]}],"user":{"name":"a name of some length"},"z":-3} | INT64 | a name of some length | {"q":[]} | true | NULL | true
--> {} | VARIANT_NULL | NULL | NULL | true | NULL | true
--> NULL | VARIANT_NULL | NULL | NULL | true | NULL | true
--> [2.5] | VARIANT_NULL | NULL | NULL | true | 2.5 | true
SELECT variant_keys(e), variant_keys(e, 'user'), variant_type(e), variant_type(e, 'tags'), variant_array_length(e), variant_array_length(e, 'tags'), variant_exists(e, 'z') FROM events ORDER BY rowid;
--> [tags, user, z] | [name] | OBJECT | ARRAY | 0 | 3 | true
--> [] | NULL | OBJECT | NULL | 0 | NULL | false
--> NULL | NULL | NULL | NULL | NULL | NULL | NULL
--> [] | NULL | ARRAY | NULL | 1 | NULL | false
SELECT variant_exists(e, ['z', 'y']), variant_extract_string(e, 'user'), variant_extract_string(e.user, 'name'), upper(e.user.name) FROM events WHERE e.z = -3;
--> [true, false] | {"name":"a name of some length"} | a name of some length | A NAME OF SOME LENGTH
SELECT variant_contains(e, {'q': []}::VARIANT), variant_contains(e, {'z': -3.0, 'tags': ['a']}::VARIANT), variant_contains(e, ['b']::VARIANT) FROM events WHERE e.z = -3;
--> true | true | false
SELECT variant_group_object('k' || id, v)::JSON, variant_array_length(variant_group_array(v)) FROM things WHERE id < 4;
--> {"k1":1,"k2":true,"k3":-3} | 3
SELECT e[0] FROM events;
--! the elements of a VARIANT count from 1
SELECT median(x), quantile_cont(x, 0.25), typeof(approx_quantile(x, 0.5)) FROM (SELECT unnest([-1, 2, 256])::VARIANT AS x);
--> 2.0 | 0.5 | DOUBLE
SELECT quantile_disc(1::VARIANT, 0.5);
--! a discrete quantile takes no VARIANT
SELECT (v::STRUCT(a INTEGER)).a, (v::STRUCT("A" INTEGER)).a, (v::STRUCT(b INTEGER)).b FROM (SELECT '{"a": 1, "A": 2, "B": 3}'::JSON::VARIANT AS v);
--> 1 | 2 | 3
