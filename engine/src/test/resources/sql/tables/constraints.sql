-- Keys, checks and generated columns. A statement that breaks one changes nothing.
CREATE SEQUENCE ids START 10 INCREMENT BY 5;
CREATE TABLE k (id INTEGER PRIMARY KEY DEFAULT nextval('ids'), name VARCHAR UNIQUE, n INTEGER DEFAULT 1 CHECK (n > 0), twice AS (n * 2));
INSERT INTO k (name) VALUES ('a'), (NULL), (NULL) RETURNING *;
--> 10 | a | 1 | 2
--> 15 | NULL | 1 | 2
--> 20 | NULL | 1 | 2

INSERT INTO k VALUES (1, 'b', 1), (1, 'c', 1);
--! PRIMARY KEY constraint failed: k (id) = (1)
INSERT INTO k VALUES (1, 'b', 1), (2, 'a', 1);
--! UNIQUE constraint failed: k (name) = (a)
INSERT INTO k VALUES (NULL, 'b', 1);
--! NOT NULL constraint failed
UPDATE k SET n = 15 - id;
--! CHECK (n > 0) constraint failed
UPDATE k SET id = 10;
--! PRIMARY KEY
UPDATE k SET twice = 1;
--! generated
INSERT INTO k VALUES (1, 'b', 1) RETURNING name::INTEGER;
--! convert

-- Keys may pass each other within a statement.
UPDATE k SET id = 30 - id, n = id RETURNING id, twice AS doubled;
--> 20 | 20
--> 15 | 30
--> 10 | 40

SELECT id, name, n, twice, currval('ids') FROM k ORDER BY id;
--> 10 | NULL | 20 | 40 | 20
--> 15 | NULL | 15 | 30 | 20
--> 20 | a | 10 | 20 | 20

SELECT column_name, "null", key FROM (DESCRIBE k);
--> id | NO | PRI
--> name | YES | UNI
--> n | YES | NULL
--> twice | YES | NULL

-- Conflicts.
INSERT INTO k VALUES (1, 'b', 1), (1, 'c', 2), (2, 'a', 3), (3, NULL, 4), (4, NULL, 5) ON CONFLICT DO NOTHING RETURNING id, name;
--> 1 | b
--> 3 | NULL
--> 4 | NULL

INSERT INTO k AS old VALUES (1, 'x', 5), (3, 'y', 1), (5, 'z', 7) ON CONFLICT (id) DO UPDATE SET n = old.n + excluded.n WHERE excluded.n > 1;
INSERT OR REPLACE INTO k VALUES (1, 'x', 5);
--! several keys
INSERT INTO k VALUES (1, 'x', 5) ON CONFLICT (n) DO NOTHING;
--! no PRIMARY KEY or UNIQUE
SELECT * FROM k WHERE id < 10 ORDER BY id;
--> 1 | b | 6 | 12
--> 3 | NULL | 4 | 8
--> 4 | NULL | 5 | 10
--> 5 | z | 7 | 14

CREATE TABLE stock (shop INTEGER, item VARCHAR, units INTEGER, note VARCHAR DEFAULT 'new', PRIMARY KEY (shop, item));
INSERT INTO stock VALUES (1, 'tea', 1, 'old'), (1, 'milk', 2, 'old'), (2, 'tea', 3, 'old');
INSERT OR REPLACE INTO stock (shop, item, units) VALUES (1, 'tea', 9), (3, 'tea', 8);
INSERT OR IGNORE INTO stock BY NAME SELECT 'tea' AS item, 2 AS shop;
FROM stock ORDER BY ALL;
--> 1 | milk | 2 | old
--> 1 | tea | 9 | old
--> 2 | tea | 3 | old
--> 3 | tea | 8 | new

-- MERGE takes the first clause that applies.
WITH s(shop, item, units) AS (VALUES (1, 'tea', -9), (1, 'milk', 5), (4, 'salt', 1), (5, 'salt', -1))
MERGE INTO stock t USING s USING (shop, item)
WHEN MATCHED AND t.units + s.units = 0 THEN DELETE
WHEN MATCHED THEN UPDATE SET units = t.units + s.units
WHEN NOT MATCHED AND units > 0 THEN INSERT BY NAME
WHEN NOT MATCHED BY SOURCE AND t.shop = 3 THEN UPDATE SET note = 'stale'
RETURNING merge_action, *;
--> DELETE | 1 | tea | 9 | old
--> UPDATE | 1 | milk | 7 | old
--> INSERT | 4 | salt | 1 | new
--> UPDATE | 3 | tea | 8 | stale

MERGE INTO stock USING (VALUES (2), (2)) s(shop) ON stock.shop = s.shop WHEN MATCHED THEN UPDATE SET units = 0;
--! twice
MERGE INTO stock USING (VALUES (2), (7)) s(shop) ON stock.shop = s.shop WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN ERROR 'no shop ' || s.shop;
--! no shop 7
MERGE INTO stock USING (VALUES (2), (7)) s(shop) ON stock.shop = s.shop WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT (shop) VALUES (s.shop);
--! NOT NULL
FROM stock ORDER BY ALL;
--> 1 | milk | 7 | old
--> 2 | tea | 3 | old
--> 3 | tea | 8 | stale
--> 4 | salt | 1 | new

-- Foreign keys.
CREATE TABLE child (k INTEGER REFERENCES k, n INTEGER);
INSERT INTO child VALUES (1, 1), (NULL, 2), (1, 3);
INSERT INTO child VALUES (99, 1);
--! FOREIGN KEY to k constraint failed: child (k) = (99)
DELETE FROM k;
--! FOREIGN KEY
DROP TABLE k;
--! FOREIGN KEY
CREATE TABLE stray (n INTEGER REFERENCES k (n));
--! must refer to
DELETE FROM k WHERE id BETWEEN 2 AND 4 RETURNING id;
--> 3
--> 4

DELETE FROM child WHERE rowid NOT IN (SELECT min(rowid) FROM child GROUP BY k) RETURNING n;
--> 3

CREATE SEQUENCE wheel INCREMENT -2 MINVALUE 1 MAXVALUE 4 CYCLE;
SELECT nextval('wheel') FROM range(3);
--> 4
--> 2
--> 4

CREATE SEQUENCE brief MAXVALUE 2;
SELECT nextval('brief') FROM range(3);
--! no more numbers
