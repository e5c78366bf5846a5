-- The types that Parquet lacks come back as they were.
CREATE TABLE t AS SELECT i, ('10:00:0' || i || '+02')::TIMETZ AS z, nullif(i, 1)::TINYINT::BIT AS b, 340282366920938463463374607431768211455 - i::UBIGINT AS h, {'in': [b]} AS nested FROM range(3) r(i);
COPY t TO '${TMP}/t.parquet';
COPY t TO '${TMP}/t.csv';
COPY t TO '${TMP}/t.json';
FROM '${TMP}/t.parquet' ORDER BY i;
--> 0 | 10:00:00+02 | 00000000 | 340282366920938463463374607431768211455 | {'in': [00000000]}
--> 1 | 10:00:01+02 | NULL | 340282366920938463463374607431768211454 | {'in': [NULL]}
--> 2 | 10:00:02+02 | 00000010 | 340282366920938463463374607431768211453 | {'in': [00000010]}
SELECT typeof(z), typeof(b), typeof(h), typeof(nested), count(*) FROM (FROM '${TMP}/t.parquet' UNION FROM t) GROUP BY ALL;
--> TIME WITH TIME ZONE | BIT | UHUGEINT | STRUCT("in" BIT[]) | 3
SELECT i FROM '${TMP}/t.parquet' WHERE h < 340282366920938463463374607431768211454 AND z > '09:00:00+02';
--> 2
COPY t FROM '${TMP}/t.csv';
COPY t FROM '${TMP}/t.json';
SELECT count(*), count(DISTINCT t) FROM t;
--> 9 | 3

CREATE TABLE u (i INTEGER, u UNION(n INTEGER, s VARCHAR));
INSERT INTO u VALUES (1, 4), (2, 'a string of some length'), (3, NULL);
COPY u TO '${TMP}/u.parquet';
COPY u TO '${TMP}/u.json';
FROM '${TMP}/u.parquet' ORDER BY i;
--> 1 | {'element1': 0, 'n': 4, 's': NULL}
--> 2 | {'element1': 1, 'n': NULL, 's': a string of some length}
--> 3 | NULL
COPY u FROM '${TMP}/u.parquet';
COPY u FROM '${TMP}/u.json';
SELECT to_json(u), count(*) FROM u GROUP BY u ORDER BY u;
--> {"n":4} | 3
--> {"s":"a string of some length"} | 3
--> NULL | 3

CREATE TABLE v (i INTEGER, v VARIANT);
INSERT INTO v VALUES (1, {'d': DATE '2024-02-29', 'l': [0.5, NULL], 's': repeat('é', 40)}::VARIANT), (2, range(300)::VARIANT), (3, NULL), (4, 18446744073709551615::VARIANT);
COPY (SELECT *, [v] AS l FROM v) TO '${TMP}/v.parquet';
COPY v TO '${TMP}/v.json';
SELECT i, typeof(p.v), variant_type(p.v.d), p.v = v.v, l[1] = v.v FROM '${TMP}/v.parquet' p JOIN v USING (i) ORDER BY i;
--> 1 | VARIANT | DATE | true | true
--> 2 | VARIANT | NULL | true | true
--> 3 | VARIANT | NULL | NULL | NULL
--> 4 | VARIANT | NULL | true | true
SELECT v.l, v ->> 'd' FROM read_json('${TMP}/v.json', columns = {i: 'INTEGER', v: 'VARIANT'}) t WHERE i = 1;
--> [0.5, NULL] | 2024-02-29
COPY (SELECT INTERVAL 1 DAY::VARIANT AS v) TO '${TMP}/no.parquet';
--! a Parquet variant cannot hold a value of type INTERVAL, as column "v" has; cast that to JSON

-- An export keeps all of them.
EXPORT DATABASE '${TMP}/export' (FORMAT parquet);
ATTACH ':memory:' AS copied;
USE copied;
IMPORT DATABASE '${TMP}/export';
SELECT count(*) FROM t JOIN memory.t USING (z, h);
--> 27
SELECT count(*) FROM u JOIN memory.u USING (u);
--> 18
SELECT count(*) FROM v JOIN memory.v USING (v);
--> 3

-- So does one as CSV, which alone would turn the values of unions and variants into strings.
EXPORT DATABASE memory TO '${TMP}/text' (DELIMITER '|');
ATTACH ':memory:' AS from_text;
USE from_text;
IMPORT DATABASE '${TMP}/text';
SELECT parse_filename(file) FROM glob('${TMP}/text/[tuv].*') ORDER BY 1;
--> t.csv
--> u.parquet
--> v.parquet
SELECT count(*) FROM u JOIN memory.u USING (u);
--> 18
SELECT count(*) FROM v JOIN memory.v USING (v);
--> 3
