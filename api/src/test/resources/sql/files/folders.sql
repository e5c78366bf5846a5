-- A folder that the path spells out yields to a stored column, and otherwise gives one.
COPY (SELECT 'prod' AS env, 1 AS id) TO '${TMP}/a' (FORMAT parquet, PARTITION_BY env);
COPY (SELECT 'test' AS env, 2 AS id) TO '${TMP}/a/env=prod/stored.parquet';
FROM '${TMP}/a/env=prod/stored.parquet';
--> test | 2
FROM read_parquet('${TMP}/a/env=prod/s*.parquet', hive_partitioning = true) WHERE env = 'test';
--> test | 2
FROM '${TMP}/*/env=prod/stored.parquet';
--> test | 2
FROM '${TMP}/a/env=prod/data_0.parquet';
--> 1 | prod
FROM read_parquet('${TMP}/a/env=prod');
--! is stored in "${TMP}/a/env=prod/stored.parquet"; union_by_name
SELECT id, env FROM read_parquet('${TMP}/a/env=prod', union_by_name = true);
--> 1 | prod
--> 2 | test
SELECT id FROM read_parquet(['${TMP}/a/env=prod/stored.parquet', '${TMP}/a/env=prod/data_0.parquet']) WHERE env = 'prod';
--> 1

-- A folder that is found below the table is a partition, as in Spark.
FROM '${TMP}/a/*/stored.parquet';
--> prod | 2

-- COPY FROM takes no columns from folders, unless it is asked to.
CREATE TABLE t (env VARCHAR, id INTEGER);
COPY t FROM '${TMP}/a/*/stored.parquet';
COPY t (id) FROM '${TMP}/a/env=prod/data_0.parquet';
COPY t (id, env) FROM '${TMP}/a/env=prod/data_0.parquet' (HIVE_PARTITIONING true);
FROM t;
--> test | 2
--> NULL | 1
--> prod | 1

-- The empty string shares NULL's folder, which Spark can read, and stays apart from it.
COPY (FROM (VALUES (1, '', ''), (2, '', NULL), (3, NULL, ''), (4, NULL, NULL), (5, '', 'x')) v(i, a, b))
TO '${TMP}/e' (FORMAT parquet, PARTITION_BY (a, b));
SELECT i, a, b, filename LIKE '%=/%' FROM read_parquet('${TMP}/e');
--> 1 | (empty) | (empty) | false
--> 2 | (empty) | NULL | false
--> 3 | NULL | (empty) | false
--> 4 | NULL | NULL | false
--> 5 | (empty) | x | false

-- The members of structs are matched by name, at any depth.
COPY (SELECT {a: 1, b: 2} AS s, [{x: 1, y: 'p'}] AS l, MAP {1: {x: 1, y: 2}} AS m) TO '${TMP}/s1.parquet';
COPY (SELECT {B: 20::TINYINT, a: 10} AS s, [{y: 'q', x: 10}] AS l, MAP {2: {y: 20, x: 10}} AS m) TO '${TMP}/s2.parquet';
FROM '${TMP}/s?.parquet';
--> {'a': 1, 'b': 2} | [{'x': 1, 'y': p}] | {1={'x': 1, 'y': 2}}
--> {'a': 10, 'b': 20} | [{'x': 10, 'y': q}] | {2={'x': 10, 'y': 20}}
SELECT s.a, l[1].y FROM '${TMP}/s?.parquet' WHERE s.b = 20;
--> 10 | q
SELECT s FROM read_parquet('${TMP}/s?.parquet', union_by_name = true);
--> {'a': 1, 'b': 2}
--> {'a': 10, 'b': 20}
COPY (SELECT * REPLACE ({b: 1.5, a: 1} AS s) FROM '${TMP}/s1.parquet') TO '${TMP}/s3.parquet';
FROM '${TMP}/s?.parquet';
--! do not have one schema

-- OVERWRITE false keeps a file.
COPY (SELECT 1 AS a) TO '${TMP}/keep.csv' (OVERWRITE false);
COPY (SELECT 2 AS a) TO '${TMP}/keep.csv' (OVERWRITE false);
--! exists, and OVERWRITE is false
FROM '${TMP}/keep.csv';
--> 1

COPY t TO '${TMP}/h' (PARTITION_BY env, FILENAME_PATTERN '_part{i}');
--! hidden
