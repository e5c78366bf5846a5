-- Collations, enums and arrays are kept through casts, nested values, PIVOT and JSON.
CREATE TYPE grade AS ENUM ('low', 'mid', 'high');
CREATE TABLE a (s VARCHAR COLLATE NOCASE, e grade, n INTEGER);
INSERT INTO a VALUES ('Fig', 'high', 1), ('fig', 'low', 2), ('apple', 'mid', 3), ('Zoo', 'low', 4);

SELECT count(DISTINCT s::VARCHAR), count(DISTINCT TRY_CAST(s AS TEXT)), count(DISTINCT s[1]), count(DISTINCT s[1:2]),
    count(DISTINCT s::VARCHAR COLLATE "binary") FROM a;
--> 3 | 3 | 3 | 3 | 4
SELECT count(DISTINCT [s]::VARCHAR[1]), count(DISTINCT {a: [s], b: 1}::STRUCT(b BIGINT, a VARCHAR[])), count(DISTINCT (s, 1)) FROM a;
--> 3 | 3 | 3
SELECT count(DISTINCT {a: s, b: floor(random())}), count(DISTINCT CASE WHEN n < 3 THEN {a: s} END) FROM a;
--> 3 | 1
SELECT count(*) FROM (SELECT [s] FROM a GROUP BY 1);
--> 3
SELECT list(n ORDER BY (s, n)), max([s]) FROM a;
--> [3, 1, 2, 4] | [Zoo]
SELECT count(*) FROM a WHERE {a: s} = {a: 'FIG'};
--> 2
SELECT list_contains(['FIG'], s), list_position(['x', 'FIG'], s), contains([s], 'FIG') FROM a WHERE n = 1;
--> true | 2 | true
SELECT list_sort(l), list_reverse_sort(l), list_sort(l, 'DESC', 'NULLS FIRST'), list_grade_up(l), list_min(l), list_aggregate(l, 'max')
FROM (SELECT list_append(list(s ORDER BY n), NULL) AS l FROM a WHERE n > 1);
--> [apple, fig, Zoo, NULL] | [Zoo, fig, apple, NULL] | [NULL, Zoo, fig, apple] | [2, 1, 3, 4] | apple | Zoo
SELECT count(*) FROM (SELECT s FROM a INTERSECT ALL VALUES ('FIG'), ('FIG'), ('FIG'));
--> 2
SELECT count(*) FROM (SELECT s FROM a EXCEPT ALL SELECT 'FIG');
--> 3
SELECT count(DISTINCT s) FROM (SELECT s FROM a UNION ALL SELECT 1);
--> 4
SELECT lower(string_agg(DISTINCT s, ',' ORDER BY s)), len(list(DISTINCT {a: s})), list(DISTINCT s) FILTER (n = 2) FROM a;
--> apple,fig,zoo | 3 | [fig]
SELECT n, list(DISTINCT s) FROM a WHERE n < 3 GROUP BY n ORDER BY n;
--> 1 | [Fig]
--> 2 | [fig]
SELECT n, len(list(DISTINCT s)) FROM a WHERE n < 3 GROUP BY ROLLUP (n) ORDER BY n;
--> 1 | 1
--> 2 | 1
--> NULL | 1
SELECT count(*) FROM a WHERE s COLLATE "binary" = 'fig';
--> 1
SELECT count(*) FROM a WHERE s = 'fig' COLLATE "binary";
--! different collations
SELECT arg_min_nulls_last(n, s), arg_max_nulls_last(n, s) FROM a;
--> 3 | 4
SELECT max(count), sum(count) FROM histogram_values(a, s);
--> 1 | 4
CREATE TABLE copied AS SELECT s::VARCHAR AS s FROM a;
SELECT count(DISTINCT s) FROM copied;
--> 3
PIVOT (SELECT s, n FROM a) ON s USING sum(n);
--> 3 | 3 | 4
SELECT json_object(s, s), json_group_object(s, e), to_json([s]) FROM a WHERE n = 3 GROUP BY s;
--> {"apple":"apple"} | {"apple":"mid"} | ["apple"]

FROM (SELECT e FROM a WHERE n <> 3) PIVOT (count(*) FOR e IN grade);
--> 2 | 0 | 1
SELECT list(column_name) FROM (DESCRIBE PIVOT a ON e IN grade USING sum(n) GROUP BY s);
--> [s, low, mid, high]
PIVOT a ON e IN INTEGER;
--! takes an ENUM
SELECT enum_range_boundary(e, NULL), enum_range_boundary(NULL, e), enum_range_boundary(e, 'mid'::grade) FROM a WHERE n < 3 ORDER BY n;
--> [high] | [low, mid, high] | []
--> [low, mid, high] | [low] | [low, mid]
SELECT enum_range_boundary(e, 'low'::ENUM('low')) FROM a;
--! one ENUM

SELECT '"mid"'::JSON::grade, 'null'::JSON::grade, TRY_CAST('"x"'::JSON AS grade), from_json('"mid"', '"grade"');
--> mid | NULL | NULL | mid
SELECT max(to_json(e)::grade), max(to_json({a: [e]})::STRUCT(a grade[])) FROM a;
--> high | {'a': [high]}
SELECT '[[1, 2, 3]]'::JSON::INTEGER[2][];
--! INTEGER[2]
SELECT from_json('{"a": [1], "b": [1, 2]}', '{"a": "INTEGER[2]", "b": "INTEGER[2]"}');
--> {'a': NULL, 'b': [1, 2]}
