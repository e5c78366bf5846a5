-- Enums, collations and nested types as the targets of the readers.
CREATE TYPE size AS ENUM ('small', 'medium', 'large');
CREATE TABLE shirts (id INTEGER, size size, others size[], fit STRUCT(size size, colour VARCHAR));
INSERT INTO shirts VALUES (1, 'large', ['small', NULL], {size: 'medium', colour: 'Écru'}), (2, 'small', [], {size: NULL, colour: 'zinc'}), (3, NULL, NULL, NULL), (4, 'medium', ['large'], {size: 'large', colour: 'ecru'});
COPY shirts TO '${TMP}/s.csv';
COPY shirts TO '${TMP}/s.json';
COPY shirts TO '${TMP}/s.parquet';
COPY (SELECT id, size FROM shirts) TO '${TMP}/parts' (FORMAT parquet, PARTITION_BY (size));
SELECT id, list_max(others), fit.size FROM read_csv('${TMP}/s.csv', types = {size: 'size', others: 'size[]', fit: 'STRUCT(size size, colour VARCHAR)'}) ORDER BY size;
--> 2 | NULL | NULL
--> 4 | large | large
--> 1 | small | medium
--> 3 | NULL | NULL
SELECT id, enum_code(size), others[1] < size FROM read_json('${TMP}/s.json', columns = {id: 'INTEGER', size: 'size', others: 'size[]'}) ORDER BY size DESC;
--> 1 | 2 | true
--> 4 | 1 | false
--> 2 | 0 | NULL
--> 3 | NULL | NULL
SELECT min(size), max(size), min(size::size), max(size::size) FROM '${TMP}/s.parquet';
--> large | small | small | large
SELECT id FROM '${TMP}/s.parquet' WHERE size::size > 'small'::size ORDER BY id;
--> 1
--> 4
SELECT id FROM read_parquet('${TMP}/parts/*/*.parquet', hive_partitioning = true, hive_types = {size: 'size'}) WHERE size >= 'medium'::size ORDER BY size;
--> 4
--> 1
SELECT s.id, f.id FROM shirts s JOIN '${TMP}/s.parquet' f ON s.size = f.fit.size ORDER BY s.size;
--> 4 | 1
--> 1 | 4
SELECT id FROM '${TMP}/s.csv' WHERE size IN (SELECT unnest(others) FROM shirts) ORDER BY id;
--> 1
--> 2
SELECT id FROM '${TMP}/s.parquet' WHERE fit.colour COLLATE NOCASE.NOACCENT = 'ECRU' ORDER BY id;
--> 1
--> 4
SELECT id FROM '${TMP}/s.parquet' WHERE fit.colour COLLATE fr < 'f' ORDER BY fit.colour COLLATE fr;
--> 4
--> 1
CREATE TABLE copies AS FROM shirts LIMIT 0;
COPY copies FROM '${TMP}/s.csv';
COPY copies FROM '${TMP}/s.json';
COPY copies FROM '${TMP}/s.parquet';
SELECT size, others, fit, count(*) FROM copies GROUP BY ALL ORDER BY size;
--> small | [] | {'size': NULL, 'colour': zinc} | 3
--> medium | [large] | {'size': large, 'colour': ecru} | 3
--> large | [small, NULL] | {'size': medium, 'colour': Écru} | 3
--> NULL | NULL | NULL | 3
PIVOT (SELECT size::size AS size FROM '${TMP}/s.json') ON size IN size;
--> 1 | 1 | 1
COPY (VALUES (1, 'small'), (2, 'huge'), (3, 'large')) TO '${TMP}/bad.csv';
FROM read_csv('${TMP}/bad.csv', header = true, columns = {id: 'INTEGER', size: 'size'}, ignore_errors = true) ORDER BY size DESC;
--> 3 | large
--> 1 | small
FROM read_csv('${TMP}/bad.csv', header = true, columns = {id: 'INTEGER', size: 'size'});
--! column "size": 'huge' is not of the type ENUM
