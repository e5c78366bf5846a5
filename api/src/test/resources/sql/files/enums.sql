-- A file's strings become the labels and collated strings that are declared for them.
CREATE TYPE grade AS ENUM ('low', 'high');
CREATE TABLE given AS FROM (VALUES ('low', 'a'), ('high', 'A')) v(e, s);
COPY given TO '${TMP}/one.parquet';
CREATE TABLE t (e grade, s VARCHAR COLLATE NOCASE);
COPY t FROM '${TMP}/one.parquet';
SELECT max(e), count(DISTINCT s) FROM t;
--> high | 1

COPY given TO '${TMP}/parts' (FORMAT parquet, PARTITION_BY e);
SELECT max(e) FROM read_parquet('${TMP}/parts/*/*.parquet', hive_types = {e: 'grade'});
--> high
SELECT s FROM read_parquet('${TMP}/parts/*/*.parquet', hive_types = {e: 'grade'}) WHERE e < 'high'::grade;
--> a
FROM read_parquet('${TMP}/parts/*/*.parquet', hive_types = {e: 'ENUM(''low'')'});
--! 'high'
