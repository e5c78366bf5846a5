-- The ordinality follows the columns that a star lists, and aliases do not reach the hidden ones.
COPY (SELECT 7 AS a) TO '${TMP}/one.parquet';
SELECT *, filename LIKE '%one.parquet' FROM read_parquet('${TMP}/one.parquet') WITH ORDINALITY t(b, n);
--> 7 | 1 | true
SELECT n FROM read_parquet('${TMP}/one.parquet') WITH ORDINALITY t(b, n);
--> 1
SELECT n FROM read_parquet('${TMP}/one.parquet') t(b, n);
--! "n" does not exist
FROM '${TMP}/one.parquet' t(b, n);
--! has 1 columns
