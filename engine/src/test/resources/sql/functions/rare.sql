SELECT binom(5, 2), binom(5, 7), binom(0, 0), binom(130, 65), binom(2147483647, 2147483645), binom(NULL, 1);
--> 10 | 0 | 1 | 95067625827960698145584333020095113100 | 2305843005992468481 | NULL
SELECT binom(-1, 2);
--! binom takes no negative number
SELECT binom(200, 100);
--! does not fit HUGEINT

SELECT decimal_division(1.0, 3.0), typeof(decimal_division(1::DECIMAL(18, 3), 3::DECIMAL(10, 4))), typeof(decimal_division(2.00, 3.0, 4)), decimal_division(1, 8);
--> 0.333333 | DECIMAL(33,14) | DECIMAL(6,4) | 0.12500000000
SELECT decimal_division(x, 1.0, 0), decimal_division(x, -0.2, 1), decimal_division(x::DECIMAL(30, 1) * 10000000000000000000::DECIMAL(20, 0), 7.0, 0) FROM (VALUES (0.5), (1.5), (-2.5), (2.6), (NULL)) v(x) ORDER BY x;
--> -2 | 12.5 | -3571428571428571429
--> 0 | -2.5 | 714285714285714286
--> 2 | -7.5 | 2142857142857142857
--> 3 | -13.0 | 3714285714285714286
--> NULL | NULL | NULL
SELECT decimal_division(0.125, 1::DECIMAL(1, 0), 2), decimal_division(99999999999999999999.5, 2.0, 1);
--> 0.12 | 49999999999999999999.8
SELECT decimal_division(1.0, 0.0);
--! decimal_division cannot divide by zero
SELECT g, decimal_average(x), decimal_average(x::DECIMAL(38, 10)) FROM (VALUES (1, 0.1), (1, 0.4), (2, -0.3), (2, -0.4), (3, NULL)) v(g, x) GROUP BY g ORDER BY g;
--> 1 | 0.2 | 0.2500000000
--> 2 | -0.4 | -0.3500000000
--> 3 | NULL | NULL

SELECT lttb(x, y, 4 ORDER BY x), lttb(x, nullif(y, 4), 3 ORDER BY x), lttb(x, y, 3 ORDER BY x) FILTER (WHERE x < 0) FROM (SELECT range AS x, range * range % 7 AS y FROM range(10));
--> [{'x': 0.0, 'y': 0.0}, {'x': 2.0, 'y': 4.0}, {'x': 7.0, 'y': 0.0}, {'x': 9.0, 'y': 4.0}] | [{'x': 0.0, 'y': 0.0}, {'x': 3.0, 'y': 2.0}, {'x': 8.0, 'y': 1.0}] | NULL
SELECT range % 2, [p.x FOR p IN lttb(range, range * range % 31, 7 ORDER BY range)] FROM range(83) GROUP BY 1 ORDER BY 1;
--> 0 | [0.0, 4.0, 32.0, 42.0, 54.0, 78.0, 82.0]
--> 1 | [1.0, 11.0, 23.0, 43.0, 61.0, 67.0, 81.0]
SELECT lttb(TIMESTAMP '2024-01-01' + to_days(range::INTEGER), (range % 4)::FLOAT, 3 ORDER BY range) FROM range(6);
--> [{'x': '2024-01-01 00:00:00', 'y': 0.0}, {'x': '2024-01-04 00:00:00', 'y': 3.0}, {'x': '2024-01-06 00:00:00', 'y': 1.0}]
SELECT lttb(1.0, 1.0, 1);
--! lttb gives at least 2 points

SELECT path_join('a', 'b'), path_join('a/', 'b/'), path_join('/a', '..', 'c'), path_join('', 'b'), path_join('a', ''), path_join('a', NULL), path_join('a//./b');
--> a/b | a/b/ | /c | b | a | NULL | a/b
SELECT path_join('..', '../a'), path_join('/', '..'), path_join('a', '..'), path_join(''), path_join('a/b', '../../..', '...', '.c.');
--> ../../a | / | . | . | ../.../.c.
SELECT path_join('/a', '/a/b'), path_join('file:///a', 'b'), path_join('s3://b', '..', 'c'), path_join('s3://b');
--> /a/b | file:///a/b | s3://b/c | s3://b/
SELECT path_join('a', '/b');
--! path_join cannot put the absolute path '/b' under 'a/'
SELECT path_join('/a', '/ab');
--! path_join cannot put the absolute path '/ab' under '/a/'

SELECT parse_formatted_bytes(s) FROM unnest(['1.5 KiB', '2kb', '3 bytes', ' 1e3 MB', '1 g', '1.9 b', '1 terabytes', NULL]) t(s) ORDER BY 1;
--> 1
--> 3
--> 1536
--> 2000
--> 1000000000
--> 1000000000
--> 1000000000000
--> NULL
SELECT parse_formatted_bytes('12');
--! '12' is not a size such as '512 MB' or '2 GiB'
SELECT parse_formatted_bytes('-1 kb');
--! '-1 kb' is not a size such as '512 MB' or '2 GiB'
SELECT md5_number_lower(''), md5_number_upper('größer'), md5_number_lower('a'::BLOB);
--> 9098107892288553193 | 7640524846217764667 | 7000413967451013937
SELECT hive_partition_component('a b/c', 'x=y'), hive_partition_component('a', NULL), hive_partition_component('d', DATE '2024-02-29');
--> a%20b%2Fc=x%3Dy | a=__HIVE_DEFAULT_PARTITION__ | d=2024-02-29
SELECT not_like_escape('a%c', 'a$%c', '$'), not_ilike_escape('A%C', 'b$%c', '$'), array_to_string_comma_default([1, NULL, 2]);
--> false | true | 1,2

SELECT json_deep_merge('{"a":1,"b":{"x":1},"c":3}', '{"b":{"y":null,"z":{"q":null}},"a":null,"n":{"m":null}}');
--> {"a":1,"c":3,"b":{"x":1,"z":{"q":null}},"n":{"m":null}}
SELECT json_deep_merge('{"a":1}', 'null'), json_deep_merge('{"a":1}', NULL), json_deep_merge(NULL, '[1]'), json_deep_merge('{"a":1,"b":2}', '{"a":[2]}', '{"c":3}');
--> {"a":1} | NULL | [1] | {"b":2,"a":[2],"c":3}
SELECT json_merge_patch_diff('{"a":1,"b":{"c":1,"d":2},"k":[1],"r":1}', '{"n":5,"b":{"c":1,"d":3},"a":1,"k":[1]}');
--> {"r":null,"n":5,"b":{"d":3}}
SELECT json_merge_patch_diff(a, b) FROM (VALUES (1, '1', '1'), (2, NULL, '{"a":1}'), (3, '{}', NULL), (4, '{"a":1}', '{"a":1.0}'), (5, '{"a":[{"x":1,"y":2}]}', '{"a":[{"y":2,"x":1}]}'),
  (6, '{"a":[1,2]}', '{"a":[2,1]}'), (7, '{"a":1}', '{"a":{}}'), (8, '{"a":{}}', '{"a":[]}')) v(n, a, b) ORDER BY n;
--> 1
--> {"a":1}
--> NULL
--> {"a":1.0}
--> {}
--> {"a":[2,1]}
--> {"a":{}}
--> {"a":[]}

SELECT struct_contains((1, 2), 2), struct_position((1, 2), 3), struct_indexof((1, NULL), NULL), struct_has((1, NULL), NULL), struct_contains((1, NULL), 5), struct_position((1, 'a'), 'a'), struct_contains(NULL, 1);
--> true | NULL | 2 | NULL | false | 2 | NULL
SELECT struct_contains({a: 1}, 1);
--! struct_contains takes a tuple, not STRUCT
SELECT invoke(lambda x: x + range, 2), invoke(lambda s, n: repeat(s, n), 'a', range + 1), list_transform([1, 2], lambda e: invoke(lambda x: x * e, range)) FROM range(2) ORDER BY 1;
--> 2 | a | [0, 0]
--> 3 | aa | [1, 2]
SELECT invoke(lambda x: x = x, random());
--> true
SELECT invoke(lambda x, y: x, 1);
--! invoke takes a lambda, and a value for each of its parameters
SELECT constant_or_null(1, x), constant_or_null('a', 2, x) FROM (VALUES (1), (NULL)) v(x) ORDER BY x;
--> 1 | a
--> NULL | NULL
SELECT can_cast_implicitly(1::BIGINT, 1), can_cast_implicitly(1, 'a'::VARCHAR), can_cast_implicitly(NULL, 1), can_cast_implicitly([1], [1.5::DOUBLE]), can_cast_implicitly(DATE '2024-01-01', now());
--> false | false | true | true | true
SELECT typeof(replace_type({a: 1, b: [2], c: 1.5}, NULL::INTEGER, NULL::VARCHAR));
--> STRUCT(a VARCHAR, b VARCHAR[], c DECIMAL(2,1))
SELECT assert_true(range < 1, 'too far') FROM range(2);
--! Assertion: too far
SELECT assert_true(NULL);
--! Assertion failed
SELECT pg_typeof([1]), has_schema_privilege('me', 'main', 'USAGE'), inet_server_port(), user = current_user, sleep_ms(-1), pg_sleep(0);
--> integer[] | true | NULL | true | NULL | NULL
SELECT user FROM (VALUES ('a column wins')) v(user);
--> a column wins
SELECT current_query() LIKE '%so it says%', current_connection_id() = current_connection_id();
--> true | true

FROM repeat('a', 2) t(x) WHERE x = 'a';
--> a
--> a
SELECT column1, column0 FROM repeat_row(1, [2], num_rows := 2);
--> [2] | 1
--> [2] | 1
SELECT count(*) FROM repeat(NULL, 0);
--> 0
FROM repeat(1, -1);
--! the number of rows cannot be NULL or negative
SELECT name, utc_offset, is_dst FROM pg_timezone_names() WHERE name IN ('Asia/Kathmandu', 'America/Phoenix') ORDER BY name;
--> America/Phoenix | -07:00:00 | false
--> Asia/Kathmandu | 05:45:00 | false
SELECT count(*) FROM pragma_collations() WHERE collname IN ('nocase', 'de', 'zh_tw');
--> 3
SELECT library_version = version() FROM pragma_version();
--> true

-- Where DuckDB refuses a quotient of more than 38 digits, only a value that does not fit fails.
SELECT decimal_division(1::DECIMAL(38, 10), 3::DECIMAL(30, 4));
--> 0.333333
SELECT decimal_division(1e37::DECIMAL(38, 0), 0.1);
--! does not fit

SELECT can_cast_implicitly({a: 1}, {b: 1}), can_cast_implicitly({a: 1, b: 'x'}, {b: 'y', a: 1.5}), can_cast_implicitly('a'::VARCHAR, '1'::JSON), array_to_string_comma_default([1, 2], sep := '-');
--> false | true | true | 1-2
SELECT can_cast_implicitly(1::TINYINT, union_value(a := 1)), can_cast_implicitly(1::BIGINT, union_value(a := 1)), can_cast_implicitly(union_value(a := 1), union_value(b := 1)), can_cast_implicitly(union_value(a := 1), NULL::UNION(b TEXT, A BIGINT));
--> true | false | false | true
SELECT typeof(replace_type({a: '1' COLLATE de}, '', 1)), typeof(replace_type(union_value(a := 1::UTINYINT), NULL::UTINYINT, ''));
--> STRUCT(a INTEGER) | UNION(a VARCHAR)
SELECT hive_partition_component('a', '__HIVE_DEFAULT_PARTITION__'), hive_partition_component('a', '__HIVE_DEFAULT_PARTITION__x');
--> a=%5F_HIVE_DEFAULT_PARTITION__ | a=__HIVE_DEFAULT_PARTITION__x
