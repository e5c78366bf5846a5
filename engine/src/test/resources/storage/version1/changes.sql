-- Every type, definition, encoding and kind of record. A line is one step. No commit after the checkpoint may cause another.
CREATE TYPE mood AS ENUM ('sad', 'it''s fine', 'glücklich')
CREATE TYPE point AS STRUCT(x DOUBLE, y DOUBLE)
COMMENT ON TYPE mood IS 'a type'
CREATE SCHEMA "Shop"
CREATE SEQUENCE "Shop".down START 50 INCREMENT -7 MINVALUE 30 MAXVALUE 60 CYCLE
CREATE SEQUENCE ids START 10
COMMENT ON SEQUENCE ids IS 'a sequence'
CREATE MACRO plus(a) AS a + 1, (a, b, c := 'x') AS a + b + length(c)
CREATE MACRO typed(a INTEGER) AS typeof(a), (a VARCHAR, b DECIMAL(5, 2)[]) AS typeof(b)
CREATE MACRO upto(n) AS TABLE SELECT range AS i FROM range(n)
COMMENT ON MACRO plus IS 'a macro'
CREATE VIEW source AS SELECT range AS i, ('0x' || left(md5(range::VARCHAR), 15))::BIGINT AS r FROM range(17000)

-- Every type, with its extremes and NULL, as the key of an index too.
CREATE TABLE kinds (id INTEGER PRIMARY KEY, bool BOOLEAN, i8 TINYINT, i16 SMALLINT, i32 INTEGER, i64 BIGINT, i128 HUGEINT, u8 UTINYINT, u16 USMALLINT, u32 UINTEGER, u64 UBIGINT, f32 FLOAT, f64 DOUBLE, d4 DECIMAL(4, 1), d18 DECIMAL(18, 3), d38 DECIMAL(38, 10), text VARCHAR, bytes BLOB, uid UUID, day DATE, clock TIME, ts TIMESTAMP, ts_s TIMESTAMP_S, ts_ms TIMESTAMP_MS, ts_ns TIMESTAMP_NS, instant TIMESTAMPTZ, span INTERVAL, doc JSON, feeling mood, words VARCHAR[], pair INTEGER[2], place point, lookup MAP(VARCHAR, mood[]), deep STRUCT(l STRUCT(s INTERVAL, h HUGEINT, b BLOB)[], f FLOAT))
INSERT INTO kinds VALUES (1, false, -128, -32768, -2147483648, -9223372036854775808, '-170141183460469231731687303715884105728', 0, 0, 0, 0, '-inf', '-0.0', -999.9, -999999999999999.999, '-9999999999999999999999999999.9999999999', '', '', '00000000-0000-0000-0000-000000000000', '-infinity', '00:00', '-infinity', '1969-12-31 23:59:59', '1969-12-31 23:59:59.999', '1700-01-01 00:00:00.000000001', '0001-01-01 00:00:00+00', '-1 month -2 days -3 microseconds', 'null', 'sad', [], [NULL, 1], (NULL, 'nan'), MAP {}, {'l': [], 'f': NULL})
INSERT INTO kinds VALUES (2, true, 127, 32767, 2147483647, 9223372036854775807, '170141183460469231731687303715884105727', 255, 65535, 4294967295, 18446744073709551615, 'nan', 1.7976931348623157e308, 999.9, 999999999999999.999, '9999999999999999999999999999.9999999999', repeat('é😀', 30), '\x00\x01\xFF', 'ffffffff-ffff-ffff-ffff-ffffffffffff', 'infinity', '23:59:59.999999', 'infinity', '2038-01-19 03:14:08', '2038-01-19 03:14:08.001', '2262-01-01 00:00:00.999999999', '2024-03-31 02:30:00+02', '100 years 40 days 25 hours', '{"a": [1, 2]}', 'glücklich', ['a', NULL, 'longer than twelve bytes'], [2, 3], (1.5, -2), MAP {'k': ['sad', NULL], 'n': NULL}, {'l': [{'s': '1 month', 'h': -1, 'b': '\x00\x01\x02'}, NULL], 'f': -0.25})
INSERT INTO kinds (id) VALUES (3)
CREATE INDEX all_kinds ON kinds (bool, i8, i16, i32, i64, i128, u8, u16, u32, u64, f32, f64, d4, d18, d38, text, bytes, uid, day, clock, ts, ts_s, ts_ms, ts_ns, instant, span, doc, feeling)
CREATE TABLE keyed (f DOUBLE UNIQUE, g FLOAT UNIQUE, s INTERVAL UNIQUE, w UUID UNIQUE, l VARCHAR[] UNIQUE, p point UNIQUE, c VARCHAR COLLATE nocase.noaccent UNIQUE, n VARCHAR COLLATE nfc UNIQUE, b BLOB, m mood, UNIQUE (b, m))
INSERT INTO keyed VALUES (0, -1.5, '1 month', 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', ['a' || chr(1), NULL], (-1, 'nan'), 'Éa', 'e' || chr(769), '12345678', 'sad')

-- Every encoding, index runs with and without filters, zones, patches, deletes, and ids with gaps.
CREATE TABLE big (k INTEGER PRIMARY KEY, constant INTEGER, runs BIGINT, steps BIGINT, coded BIGINT, label VARCHAR, sparse SMALLINT, tag VARCHAR UNIQUE)
INSERT INTO big SELECT i, 7, i // 1000 * 1000003 % 77777, r % 4 * 1000, [1, 4000000000007, -77][r % 3 + 1], ['north', 'south', NULL][r % 3 + 1], CASE WHEN i % 100 = 0 THEN i END, CASE WHEN i % 20 = 0 THEN 't' || i END FROM source
UPDATE big SET constant = k, label = 'patched' WHERE k % 1000 = 1
DELETE FROM big WHERE k % 50 = 7
CREATE TABLE mixed AS SELECT r * 7 AS wide, r % 1000 / 100 + CASE WHEN i % 90 = 0 THEN pi() ELSE 0 END AS price, (r % 100 / 4)::FLOAT AS single, [pi(), 1e300, sqrt(2)][r % 3 + 1] AS few, 'https://example.org/a/rather/long/path/to/the/item?number=' || i || CASE WHEN i % 100 = 33 THEN chr(256 + 97 * i::INTEGER % 5000) ELSE '' END AS url, [i % 3, NULL] AS list FROM source WHERE i < 900
DELETE FROM mixed WHERE rowid % 3 = 1
SET threads = 2; SET memory_limit = '16MB'; CREATE TABLE segments AS SELECT i::HUGEINT AS h FROM source; RESET memory_limit

-- Every kind of constraint, and definitions that change.
CREATE TABLE "Shop".parent (a INTEGER, b VARCHAR COLLATE nocase, seen TIMESTAMPTZ UNIQUE, PRIMARY KEY (a, b))
SET TimeZone = 'Asia/Tokyo'
CREATE TABLE "Shop".child (id BIGINT DEFAULT nextval('ids') PRIMARY KEY, b VARCHAR, a BIGINT NOT NULL DEFAULT plus(0) CHECK (a < 100), twice BIGINT GENERATED ALWAYS AS (a * 2), seen TIMESTAMP REFERENCES "Shop".parent (seen), up BIGINT REFERENCES "Shop".child (id), FOREIGN KEY (b, a) REFERENCES "Shop".parent (b, a))
INSERT INTO "Shop".parent VALUES (1, 'Tea', '2024-01-01 00:00:00+00'), (2, 'Rice', NULL)
INSERT INTO "Shop".child (id, b, seen) VALUES (1, 'TEA', '2024-01-01 09:00:00')
CREATE UNIQUE INDEX once ON "Shop".child (up)
CREATE INDEX computed ON "Shop".child (lower(b))
COMMENT ON TABLE "Shop".child IS 'a table'
COMMENT ON COLUMN "Shop".child.b IS 'a column'
COMMENT ON INDEX "Shop".once IS 'an index'
SET TimeZone = 'UTC'
CREATE VIEW "Shop".joined (x, "y z") AS SELECT c.twice, p.b FROM "Shop".child c JOIN "Shop".parent p USING (a)
COMMENT ON VIEW "Shop".joined IS 'a view'
CREATE TABLE never_filled (a INTEGER)
CREATE VIEW dropped AS SELECT 1; CREATE SEQUENCE dropped
CREATE SCHEMA again
CREATE TABLE again.t AS SELECT 1 AS a
CREATE VIEW again.v AS SELECT 1 AS a
CREATE MACRO again.m() AS 1
CREATE TYPE again.e AS ENUM ('e')
CREATE SEQUENCE again.s
CREATE TABLE old_name (a INTEGER PRIMARY KEY, b INTEGER, c INTEGER)
INSERT INTO old_name VALUES (1, 2, 3)
CHECKPOINT

INSERT INTO kinds SELECT * REPLACE (id + 10 AS id) FROM kinds
BEGIN; UPDATE big SET k = -k, tag = 'moved' WHERE k = 40; DELETE FROM big WHERE k IN (60, 61); INSERT INTO big (k) VALUES (60); COMMIT
INSERT INTO big (k, constant) SELECT 20000 + i, 8 FROM source
INSERT INTO "Shop".child (b, a, up) VALUES ('rice', 2, 1)
CREATE SCHEMA gone
DROP SCHEMA gone
DROP VIEW dropped; DROP SEQUENCE dropped
BEGIN; DROP SCHEMA again CASCADE; CREATE SCHEMA "AGAIN"; CREATE VIEW again.t AS SELECT 2 AS b; CREATE TABLE again.v AS SELECT 'v' AS c; CREATE SEQUENCE again.s START 5; CREATE MACRO again.n() AS 2; CREATE TYPE again.f AS INTEGER[]; ALTER TABLE old_name RENAME TO new_name; ALTER TABLE new_name RENAME a TO "A a"; ALTER TABLE new_name DROP b; ALTER TABLE new_name ALTER c TYPE VARCHAR; CREATE TABLE old_name (z mood); COMMIT
UPDATE new_name SET c = 'last'
