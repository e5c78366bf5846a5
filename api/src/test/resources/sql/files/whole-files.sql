-- Files as rows.
COPY (SELECT 'héllo, world of files') TO '${TMP}/a.txt' (HEADER false, QUOTE '', DELIMITER '|');
COPY (SELECT 1 WHERE false) TO '${TMP}/.empty.txt' (HEADER false);
COPY (SELECT i % 3 AS k, i FROM range(9) r(i)) TO '${TMP}/p' (FORMAT csv, PARTITION_BY k, COMPRESSION gzip);
SELECT replace(file, '${TMP}', '') FROM glob('${TMP}/*.txt');
--> /.empty.txt
--> /a.txt
SELECT count(*) FROM glob(['${TMP}/p/**', '${TMP}/a.txt', '${TMP}/absent', '${TMP}/absent/*', '${TMP}/p']);
--> 4
SELECT count(*) FROM glob([]);
--> 0
SELECT '<' || trim(content, chr(10)) || '>', size, last_modified > TIMESTAMPTZ '2020-01-01' FROM read_text('${TMP}/*.txt');
--> <> | 0 | true
--> <héllo, world of files> | 23 | true
SELECT DISTINCT hex(content)[:4], octet_length(content) = size FROM read_blob('${TMP}/p/*/*');
--> 1F8B | true
FROM read_text('${TMP}/p/*/*');
--! is not UTF-8 text; read_blob gives its bytes
SELECT count(size) FROM read_text('${TMP}/p/*/*');
--> 3
FROM glob(['a', NULL]);
--! must be a string, not NULL
FROM glob('${TMP}/*/');
--! matches only folders

-- Each run lists the files anew.
PREPARE listed AS SELECT count(*) FROM glob('${TMP}/*.txt');
EXECUTE listed;
--> 2
COPY (SELECT 1) TO '${TMP}/b.txt';
EXECUTE listed;
--> 3

-- CSV is exact unless it is asked to guard what a spreadsheet would run.
CREATE TABLE cells AS FROM (VALUES ('=1+1', -1), (' @x', 2), ('a;=b', 3), ('-2,3', NULL), ('a-b', 5)) t("+s", n);
COPY cells TO '${TMP}/exact.csv';
COPY cells TO '${TMP}/guarded.csv' (ESCAPE_FORMULAS);
SELECT replace(content, chr(10), '/') FROM read_text(['${TMP}/exact.csv', '${TMP}/guarded.csv']);
--> +s,n/=1+1,-1/ @x,2/a;=b,3/"-2,3",/a-b,5/
--> '+s,n/'=1+1,-1/' @x,2/"a;=b",3/"'-2,3",/a-b,5/
