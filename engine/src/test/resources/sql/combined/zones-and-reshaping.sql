-- Instants, enums and JSON through PIVOT, ASOF, recursions and lambdas.
SET TimeZone = 'Europe/Berlin';
CREATE TYPE level AS ENUM ('low', 'mid', 'high');
CREATE TABLE readings (taken TIMESTAMPTZ, level level, body JSON);
INSERT INTO readings VALUES ('2024-10-26 23:30+02', 'high', '{"v": [1, 2], "unit": "C"}'), ('2024-10-27 02:30+02', 'low', '{"v": [3]}'),
  ('2024-10-27 02:30+01', 'mid', '{"v": [], "unit": null}'), ('2024-10-27 23:30+01', 'low', '{"v": [4, null], "unit": "F"}'), (NULL, NULL, NULL);
PIVOT (SELECT taken::DATE AS day, level FROM readings) ON level IN level USING count(*) GROUP BY day ORDER BY day;
--> 2024-10-26 | 0 | 0 | 1
--> 2024-10-27 | 2 | 1 | 0
--> NULL | 0 | 0 | 0
PIVOT (SELECT level, taken AT TIME ZONE 'UTC' AS utc, body ->> 'unit' AS unit FROM readings) ON unit IN ('C', 'F') USING max(utc) ORDER BY level;
--> low | NULL | 2024-10-27 22:30:00
--> mid | NULL | NULL
--> high | 2024-10-26 21:30:00 | NULL
--> NULL | NULL | NULL
SELECT t, level FROM generate_series(TIMESTAMPTZ '2024-10-27 01:00', TIMESTAMPTZ '2024-10-27 03:00', INTERVAL 1 HOUR) g(t) ASOF JOIN readings ON t >= taken ORDER BY t;
--> 2024-10-27 01:00:00+02 | high
--> 2024-10-27 02:00:00+02 | high
--> 2024-10-27 02:00:00+01 | low
--> 2024-10-27 03:00:00+01 | mid
SELECT level, count(*) OVER (ORDER BY taken RANGE INTERVAL 1 DAY PRECEDING) FROM readings ORDER BY taken;
--> high | 1
--> low | 2
--> mid | 3
--> low | 4
--> NULL | 1
SELECT level, count(*) OVER (ORDER BY taken RANGE INTERVAL 24 HOURS PRECEDING) FROM readings ORDER BY taken;
--> high | 1
--> low | 2
--> mid | 3
--> low | 3
--> NULL | 1
SELECT wanted, taken FROM unnest(['mid', 'high']::level[]) w(wanted) ASOF JOIN (SELECT level, max(taken) AS taken FROM readings GROUP BY level) ON wanted > level ORDER BY wanted;
--> mid | 2024-10-27 23:30:00+01
--> high | 2024-10-27 02:30:00+01
WITH RECURSIVE days(t) AS (SELECT min(taken) FROM readings UNION ALL SELECT t + INTERVAL 1 DAY FROM days WHERE t < '2024-10-28') SELECT t, t - lag(t) OVER (ORDER BY t) FROM days ORDER BY t;
--> 2024-10-26 23:30:00+02 | NULL
--> 2024-10-27 23:30:00+01 | 1 day
--> 2024-10-28 23:30:00+01 | 1 day
SELECT level, list_transform((body -> 'v')::INTEGER[], lambda h: strftime(taken + to_hours(h), '%H:%M %z')) FROM readings ORDER BY taken;
--> high | ['00:30 +02', '01:30 +02']
--> low | ['04:30 +01']
--> mid | []
--> low | ['03:30 +01', NULL]
--> NULL | NULL
SELECT level, sum(value::INTEGER), max(taken) FROM readings, json_each(body, '$.v') GROUP BY ROLLUP (level) ORDER BY level;
--> low | 7 | 2024-10-27 23:30:00+01
--> high | 3 | 2024-10-26 23:30:00+02
--> NULL | 10 | 2024-10-27 23:30:00+01
SELECT to_json({taken: taken, level: level}), json_merge_patch(body, json_object('v', level)) FROM readings WHERE level > 'low'::level ORDER BY level;
--> {"taken":"2024-10-27 02:30:00+01","level":"mid"} | {"unit":null,"v":"mid"}
--> {"taken":"2024-10-26 23:30:00+02","level":"high"} | {"unit":"C","v":"high"}
FROM (UNPIVOT (SELECT level, taken AS first, taken + INTERVAL 1 DAY AS next FROM readings WHERE level = 'high') ON first, next) ORDER BY value;
--> high | first | 2024-10-26 23:30:00+02
--> high | next | 2024-10-27 23:30:00+01
WITH RECURSIVE walk(path, node) AS (SELECT '$', '{"a": {"b": [1]}, "c": 2}'::JSON UNION ALL
  SELECT path || '.' || k, node -> k FROM walk, unnest(json_keys(node)) u(k)) SELECT path, json_type(node) FROM walk ORDER BY path;
--> $ | OBJECT
--> $.a | OBJECT
--> $.a.b | ARRAY
--> $.c | UBIGINT
WITH RECURSIVE latest(level, taken) USING KEY (level, max(taken)) AS (SELECT level, taken FROM readings UNION
  SELECT 'high', taken FROM latest WHERE level < 'high'::level) FROM latest ORDER BY level;
--> low | 2024-10-27 23:30:00+01
--> mid | 2024-10-27 02:30:00+01
--> high | 2024-10-27 23:30:00+01
--> NULL | NULL
SELECT list_sort(list(level)), list_filter(enum_range(NULL::level), lambda l: l::level > min(level)), map_from_entries(list((level, hour(taken)) ORDER BY level) FILTER (WHERE level <> 'low')) FROM readings;
--> [low, low, mid, high, NULL] | [mid, high] | {mid=2, high=23}

-- A path to all descendants goes level by level.
SELECT j -> '$..a', j ->> '$.**', j -> '$..b..a', j -> '$..[0]' FROM (SELECT '{"b": [{"a": 1, "b": {"a": [2]}}], "c": {"a": 3}, "a": 4}'::JSON AS j);
--> [4, 3, 1, [2]] | ['[{"a":1,"b":{"a":[2]}}]', '{"a":3}', 4, '{"a":1,"b":{"a":[2]}}', 3, 1, '{"a":[2]}', '[2]', 2] | [1, [2], [2]] | [{"a":1,"b":{"a":[2]}}, 2]
