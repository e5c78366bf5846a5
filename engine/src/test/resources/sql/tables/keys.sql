-- Two keys are the same if they compare as equal.
CREATE TABLE floats (x DOUBLE PRIMARY KEY, f FLOAT UNIQUE);
INSERT INTO floats VALUES (0, 'nan'), ('nan', 0), ('inf', NULL), ('-inf', NULL);
INSERT INTO floats VALUES ('-0.0', 1);
--! PRIMARY KEY
INSERT INTO floats VALUES ('-nan', 1);
--! PRIMARY KEY
INSERT INTO floats VALUES (1, '-0.0');
--! UNIQUE
INSERT INTO floats VALUES ('nan', 5) ON CONFLICT (x) DO UPDATE SET f = excluded.f;
FROM floats ORDER BY x;
--> -inf | NULL
--> 0.0 | nan
--> inf | NULL
--> nan | 5.0

CREATE TYPE size AS ENUM ('small', 'large');
CREATE TABLE pairs (s size, d DECIMAL(30, 2), UNIQUE (s, d));
INSERT INTO pairs VALUES ('small', 1), ('large', 1), ('small', NULL), ('small', NULL);
INSERT INTO pairs VALUES ('small', 1.001);
--! UNIQUE

-- A key is checked when its statement ends.
CREATE TABLE numbers (id INTEGER PRIMARY KEY);
INSERT INTO numbers VALUES (1), (2), (3);
UPDATE numbers SET id = 4 - id;
UPDATE numbers SET id = id + 1;
UPDATE numbers SET id = 2 WHERE id > 2;
--! PRIMARY KEY
SELECT list(id ORDER BY id) FROM numbers;
--> [2, 3, 4]

-- DuckDB refuses the keys below, or compares them by their bytes.
CREATE TABLE words (w VARCHAR COLLATE NOCASE PRIMARY KEY, n INTEGER);
INSERT INTO words VALUES ('Tea', 1);
INSERT INTO words VALUES ('TEA', 2);
--! PRIMARY KEY
INSERT INTO words VALUES ('milk', 1), ('Milk', 2);
--! PRIMARY KEY
INSERT INTO words VALUES ('tEA', 3) ON CONFLICT DO UPDATE SET n = excluded.n;
CREATE TABLE uses (w VARCHAR REFERENCES words);
INSERT INTO uses VALUES ('tea');
UPDATE words SET w = upper(w);
DELETE FROM words;
--! FOREIGN KEY
FROM words;
--> TEA | 3

CREATE TABLE spans (i INTERVAL PRIMARY KEY);
INSERT INTO spans VALUES ('1 month');
INSERT INTO spans VALUES ('30 days');
--! PRIMARY KEY

CREATE TABLE nested (l DOUBLE[] UNIQUE, s STRUCT(a INTEGER, b VARCHAR) UNIQUE, m MAP(INTEGER, INTEGER) UNIQUE);
INSERT INTO nested VALUES ([0, NULL], {a: NULL, b: 'x'}, MAP {1: 1}), ([], {a: 1, b: 'x'}, MAP {}), (NULL, NULL, NULL), (NULL, NULL, NULL);
INSERT INTO nested (l) VALUES (['-0.0'::DOUBLE, NULL]);
--! UNIQUE
INSERT INTO nested (s) VALUES ({b: 'x', a: NULL});
--! UNIQUE
INSERT INTO nested (m) VALUES (MAP {1: 1});
--! UNIQUE
INSERT INTO nested VALUES ([0], {a: 1, b: 'y'}, MAP {1: 2});

-- A foreign key of another type refers to the key that equals it exactly.
CREATE TABLE wide (id BIGINT REFERENCES numbers);
CREATE TABLE fractions (id DECIMAL(5, 1) REFERENCES numbers);
CREATE TABLE texts (id VARCHAR REFERENCES numbers);
INSERT INTO wide VALUES (2), (NULL);
INSERT INTO wide VALUES (4294967298);
--! FOREIGN KEY
INSERT INTO fractions VALUES (3.0);
INSERT INTO fractions VALUES (2.9);
--! FOREIGN KEY
INSERT INTO texts VALUES ('4');
INSERT INTO texts VALUES ('four');
--! FOREIGN KEY
DELETE FROM numbers WHERE id = 2;
--! FOREIGN KEY
UPDATE numbers SET id = 9 WHERE id = 3;
--! FOREIGN KEY
DELETE FROM numbers WHERE id = 4;
--! FOREIGN KEY
DELETE FROM texts;
DELETE FROM numbers WHERE id = 4;
SELECT list(id ORDER BY id) FROM numbers;
--> [2, 3]

-- A foreign key between local times and instants keeps the time zone that it was made in.
SET TimeZone = 'Asia/Tokyo';
CREATE TABLE instants (seen TIMESTAMPTZ PRIMARY KEY);
CREATE TABLE local_times (seen TIMESTAMP REFERENCES instants, n INTEGER);
INSERT INTO instants VALUES ('2024-01-01 00:00:00+00');
INSERT INTO local_times VALUES ('2024-01-01 09:00:00', 1);
SET TimeZone = 'UTC';
CREATE INDEX by_n ON local_times (n);
ALTER TABLE local_times ADD COLUMN m INTEGER;
DELETE FROM instants;
--! FOREIGN KEY
INSERT INTO local_times VALUES ('2024-01-01 09:00:00', 2, 2);
INSERT INTO local_times VALUES ('2024-01-01 00:00:00', 3, 3);
--! FOREIGN KEY
