-- What must give the same rows or the same error as in memory. Each line is rolled back.
FROM duckdb_schemas() WHERE database_name = 'a' ORDER BY ALL
FROM duckdb_tables() WHERE database_name = 'a' ORDER BY ALL
FROM duckdb_columns() WHERE database_name = 'a' ORDER BY ALL
FROM duckdb_views() WHERE database_name = 'a' ORDER BY ALL
FROM duckdb_indexes() WHERE database_name = 'a' ORDER BY ALL
FROM duckdb_types() WHERE database_name = 'a' ORDER BY ALL
FROM duckdb_functions() WHERE database_name = 'a' ORDER BY ALL
SELECT * EXCLUDE (last_value, sql) FROM duckdb_sequences() WHERE database_name = 'a' ORDER BY ALL
SELECT plus(1), plus(1, 5), typed(1), typed('a', [1]), again.n(), [1]::again.f, (SELECT sum(i) FROM upto(4))
FROM "Shop".joined ORDER BY ALL
FROM again.t
SELECT rowid, * FROM big WHERE k IN (-40, 40, 60, 61, 107, 1001, 16999, 36999) ORDER BY k
SELECT k FROM big WHERE tag IN ('t40', 'moved', 't16980') ORDER BY k
SELECT count(*) FROM big WHERE k BETWEEN 9000 AND 9100 OR constant > 16000
SELECT count(*) FROM kinds a JOIN kinds b USING (bool, i8, i16, i32, i64, i128, u8, u16, u32, u64, f32, f64, d4, d18, d38, text, bytes, uid, day, clock, ts, ts_s, ts_ms, ts_ns, instant, span, doc, feeling)
INSERT INTO big (k) VALUES (-1) RETURNING k; SELECT max(rowid) FROM big
INSERT INTO "Shop".child (id, b) VALUES (5, 'tea') RETURNING *
-- Each of these must fail.
INSERT INTO big (k, tag) VALUES (-1, 't8000')
INSERT INTO keyed (f) VALUES ('-0.0')
INSERT INTO keyed (g) VALUES (-1.5)
INSERT INTO keyed (s) VALUES ('30 days')
INSERT INTO keyed (w) VALUES ('a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11')
INSERT INTO keyed (l) VALUES (['a' || chr(1), NULL])
INSERT INTO keyed (p) VALUES ((-1, 'nan'))
INSERT INTO keyed (c) VALUES ('eA')
INSERT INTO keyed (n) VALUES (chr(233))
INSERT INTO keyed (b, m) VALUES ('12345678', 'sad')
INSERT INTO "Shop".child (id, a) VALUES (5, 100)
INSERT INTO "Shop".child (id, a) VALUES (5, NULL)
INSERT INTO "Shop".child (id, b) VALUES (5, 'coffee')
INSERT INTO "Shop".child (id, up) VALUES (5, 1)
DELETE FROM "Shop".child WHERE id = 1
DELETE FROM "Shop".parent WHERE a = 2
UPDATE "Shop".parent SET seen = NULL
INSERT INTO new_name VALUES (1, 'twice')
INSERT INTO old_name VALUES ('no label')
SELECT again.m()
SELECT 'e'::again.e
