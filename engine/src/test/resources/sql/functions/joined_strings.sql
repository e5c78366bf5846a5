-- Strings of every length around the 12 bytes that a view holds are joined a column at a time, with NULLs among them.
CREATE TABLE parts AS
SELECT i, CASE WHEN i % 7 > 0 THEN left('abcdefghijklmnopqrstuvwxyz', i % 19) END AS a,
    CASE WHEN i % 11 > 0 THEN repeat('é', i % 9) END AS b, repeat('z', CASE WHEN i % 1000 = 1 THEN 100000 ELSE i % 3 END) AS c
FROM range(5000) AS numbers(i);

SELECT count(a || b), md5(string_agg(a || b, ',' ORDER BY i)), md5(string_agg(a || '-' || c || b, ',' ORDER BY i)) FROM parts;
--> 3895 | b03b54af69b65d145ee1cdc18ca12296 | 3d3ddaac4a682ced339f77424b99441d

SELECT count(concat(a, b)), md5(string_agg(concat(b, c, a, NULL, i), ',' ORDER BY i)), count(DISTINCT concat(a, b)) FROM parts;
--> 5000 | d1a7f46aa98ad5f4702d412d4cb2a8cd | 171

SELECT md5(string_agg(to_json(CASE WHEN i % 13 > 0 THEN {a: a, "a long name for a field": {b: b, c: c}, t: (i, a)} END), ',' ORDER BY i)) FROM parts;
--> 3557bea19835424b62087844db5d5973

-- A decimal is written in JSON as the nearest double is.
SELECT to_json(n::DECIMAL(15, 6)), to_json(n::DECIMAL(15, 7)), to_json(n::DECIMAL(15, 0)), to_json(n::DECIMAL(9, 1))
FROM (VALUES (0), (0.000001), (-0.000012), (-0.5), (100), (12345678.901234), (-99999999.9)) AS numbers(n) ORDER BY n;
--> -99999999.9 | -99999999.9 | -100000000.0 | -99999999.9
--> -0.5 | -0.5 | -1.0 | -0.5
--> -0.000012 | -0.000012 | 0.0 | 0.0
--> 0.0 | 0.0 | 0.0 | 0.0
--> 0.000001 | 0.000001 | 0.0 | 0.0
--> 100.0 | 100.0 | 100.0 | 100.0
--> 12345678.901234 | 12345678.901234 | 12345679.0 | 12345678.9

SELECT to_json(999999999999999::DECIMAL(15, 0)), to_json(-0.12::DECIMAL(2, 2)), to_json(100000000000000::DECIMAL(15, 0));
--> 999999999999999.0 | -0.12 | 100000000000000.0

-- Separators, with and without NULLs.
SELECT md5(string_agg(concat_ws('--', c, i, 'x') || concat_ws(c, 'p') || coalesce(concat_ws(a, c, b, i), '?'), ',' ORDER BY i)) FROM parts;
--> 7ccab15636f05bf5fcdb455a144e1e44

SELECT md5(string_agg(json_array(a, i, b) || json_object(c, a, 'k', json_array()) || json_object(), ',' ORDER BY i)) FROM parts;
--> 3a97b0cc68560a18e4d2e2a8e1e3b4ca

SELECT md5(string_agg(array_to_string([a, b, c, a], '') || array_to_string([c, a], ' and '), ',' ORDER BY i)) FROM parts;
--> 4ee3e0fb176b663c260383f7418d58a8

SELECT url_encode('aZ09-._~ /é%+');
--> aZ09-._~%20%2F%C3%A9%25%2B

-- A list's elements are joined like further arguments. An array counts as a list, as in every function; DuckDB prints it in brackets here.
SELECT concat_ws('-', ['a', NULL, ''], 1, [1.5, 2]), concat_ws('-', []::INT[], 'x', NULL::INT[], [NULL]), concat_ws(NULL, [1]), concat_ws('-', [{a: 1}], MAP {1: 2}, [1, 2]::INT[2]);
--> a--1-1.5-2.0 | x | NULL | {'a': 1}-{1=2}-1-2

SELECT md5(string_agg(concat_ws(a, [b, c], i, CASE WHEN i % 5 > 0 THEN range(i % 4) END), ',' ORDER BY i)) FROM parts;
--> e07859ddff01aff457685b2890980b13
