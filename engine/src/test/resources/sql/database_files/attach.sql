-- A file is attached under its stem, and keeps its tables.
ATTACH '${TMP}/my.data.db' (READ_WRITE, TYPE duckdb);
CREATE TABLE my.t AS SELECT range AS i FROM range(5);
ATTACH '${TMP}/temp.db';
SELECT database_name, parse_filename(path), readonly FROM duckdb_databases() WHERE database_name NOT IN ('memory', 'temp');
--> my | my.data.db | false
--> temp_db | temp.db | false
DETACH temp_db;
SELECT seq, name, file LIKE '%/my.data.db' FROM pragma_database_list() WHERE name <> 'memory';
--> 1 | my | true

-- It is attached only once.
ATTACH '${TMP}/./my.data.db' AS again;
--! is attached already, as "my"
ATTACH IF NOT EXISTS '${TMP}/my.data.db' AS again (READ_ONLY);
--! is attached already, as "my"
ATTACH IF NOT EXISTS '${TMP}/my.data.db';
ATTACH OR REPLACE '${TMP}/my.data.db';
ATTACH OR REPLACE '${TMP}/my.data.db' (READ_ONLY);
SELECT readonly FROM duckdb_databases() WHERE database_name = 'my';
--> true
INSERT INTO my.t VALUES (5);
--! database "my" is open read-only
CHECKPOINT my;
ATTACH OR REPLACE 'duckdb:${TMP}/my.data.db' (READONLY false);
INSERT INTO my.t VALUES (5);
DETACH my;
ATTACH '${TMP}/my.data.db' AS b (READWRITE false);
SELECT count(*), sum(i) FROM b.t;
--> 6 | 15
DETACH b;

-- A rollback undoes ATTACH and DETACH.
BEGIN;
ATTACH '${TMP}/my.data.db';
DELETE FROM my.t;
ROLLBACK;
SHOW DATABASES;
--> memory
ATTACH '${TMP}/my.data.db';
BEGIN;
DETACH my;
ROLLBACK;
INSERT INTO my.t VALUES (6);

-- A checkpoint leaves an open transaction alone.
BEGIN;
INSERT INTO my.t VALUES (7);
CHECKPOINT my;
SELECT count(*) FROM my.t;
--> 8
ROLLBACK;
VACUUM my.t;
SELECT count(*) FROM my.t;
--> 7
SELECT block_size, total_blocks, used_blocks, free_blocks, wal_size FROM pragma_database_size() WHERE database_name = 'my';
--> 262144 | 1 | 1 | 0 | 0 bytes
SELECT column_name FROM (DESCRIBE FROM pragma_database_size());
--> database_name
--> database_size
--> block_size
--> total_blocks
--> used_blocks
--> free_blocks
--> wal_size
--> memory_usage
--> memory_limit
DETACH my;

CHECKPOINT my;
--! no database "my" is attached
VACUUM t;
--! table "t" does not exist
ATTACH '${TMP}' AS a;
--! it is a folder
ATTACH '~' AS a;
--! it is a folder
ATTACH '${TMP}/no/a.db';
--! its folder does not exist
ATTACH '${TMP}/a.db' (READ_ONLY);
--! there is no such file
ATTACH '${TMP}/a.db' (READ_ONLY, READ_WRITE);
--! contradict
ATTACH '${TMP}/a.db' (ENCRYPTION_KEY 'x');
--! the option encryption_key of ATTACH is not supported
ATTACH 'sqlite:${TMP}/a.db';
--! with TYPE sqlite
ATTACH 'http://127.0.0.1/a.db?token=1';
--! 'http://127.0.0.1/a.db' cannot be attached
