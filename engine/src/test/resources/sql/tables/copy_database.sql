CREATE SCHEMA s;
CREATE TYPE s.mood AS ENUM ('sad', 'glad');
CREATE SEQUENCE ids START 10;
CREATE MACRO twice(x) AS 2 * x;
CREATE MACRO gone() AS 7;
CREATE TABLE parent (id INTEGER PRIMARY KEY DEFAULT nextval('ids'), m s.mood, lost INTEGER DEFAULT gone(), g AS (twice(id)), CHECK (id < 100));
CREATE TABLE child (id INTEGER REFERENCES parent, name VARCHAR COLLATE nocase UNIQUE);
CREATE TABLE s.tree (id INTEGER PRIMARY KEY, up INTEGER REFERENCES tree);
CREATE TABLE hen (id INTEGER PRIMARY KEY, egg INTEGER);
CREATE TABLE egg (id INTEGER PRIMARY KEY, hen INTEGER REFERENCES hen);
INSERT INTO parent (m) VALUES ('glad'), (NULL);
INSERT INTO child VALUES (10, 'a');
INSERT INTO s.tree VALUES (1, 2), (2, 1), (3, 3);
INSERT INTO hen VALUES (1, 2);
INSERT INTO egg VALUES (2, 1);
ALTER TABLE hen ADD FOREIGN KEY (egg) REFERENCES egg;
CREATE INDEX by_mood ON parent (m);
CREATE VIEW v AS SELECT count(*) AS n FROM parent;
CREATE VIEW broken AS SELECT gone();
DROP MACRO gone;
COMMENT ON TABLE parent IS 'the first';
COMMENT ON SEQUENCE ids IS 'numbers';
ATTACH ':memory:' AS b;
COPY FROM DATABASE memory TO b;
FROM b.parent;
--> 10 | glad | 7 | 20
--> 11 | NULL | 7 | 22
SELECT comment FROM duckdb_tables() WHERE database_name = 'b' AND table_name = 'parent';
--> the first
SELECT count(*) FROM b.s.tree, b.hen, b.egg, b.child;
--> 3

-- The copy goes on by itself, with all its rules.
INSERT INTO b.parent (lost) VALUES (0) RETURNING id, g;
--> 12 | 24
SELECT nextval('ids'), (FROM v), (FROM b.v), b.twice(2), 'sad'::b.s.mood;
--> 12 | 2 | 3 | 4 | sad
INSERT INTO b.child VALUES (10, 'A');
--! UNIQUE
DELETE FROM b.parent;
--! FOREIGN KEY
UPDATE b.hen SET egg = 5;
--! FOREIGN KEY
FROM b.broken;
--! gone
CREATE INDEX by_mood ON b.child (id);
--! already exists

-- A name that is taken leaves nothing.
ATTACH ':memory:' AS c;
CREATE VIEW c.v AS SELECT 1;
COPY FROM DATABASE memory TO c;
--! view "v" already exists
SELECT count(*) FROM information_schema.schemata WHERE catalog_name = 'c' AND schema_name = 's';
--> 0
DROP VIEW c.v;
BEGIN;
COPY FROM DATABASE memory TO c;
SELECT count(*) FROM c.parent;
--> 2
ROLLBACK;
FROM c.parent;
--! does not exist

-- In two parts. The rows are then checked, as an INSERT's are.
COPY FROM DATABASE memory TO c (DATA);
--! does not exist
COPY FROM DATABASE memory TO c (SCHEMA);
SELECT count(*) FROM c.parent;
--> 0
INSERT INTO c.s.tree VALUES (3, NULL);
COPY FROM DATABASE memory TO c (DATA);
--! PRIMARY KEY
SELECT count(*) FROM c.parent;
--> 0
DELETE FROM c.s.tree;
COPY FROM DATABASE memory TO c (DATA);
SELECT sum(g), count(*) FROM c.parent, c.s.tree, c.hen, c.egg;
--> 126 | 6

-- A reference within a cycle is checked once both tables are filled.
ATTACH ':memory:' AS d;
ATTACH ':memory:' AS e;
CREATE TABLE d.x (id INTEGER PRIMARY KEY, y INTEGER, other INTEGER);
CREATE TABLE d.y (id INTEGER PRIMARY KEY, x INTEGER REFERENCES x, other INTEGER);
ALTER TABLE d.x ADD FOREIGN KEY (y) REFERENCES y;
COPY FROM DATABASE d TO e (SCHEMA);
ALTER TABLE e.y ADD FOREIGN KEY (other) REFERENCES x;
INSERT INTO d.y VALUES (1, NULL, 9);
COPY FROM DATABASE d TO e (DATA);
--! FOREIGN KEY

COPY FROM DATABASE b TO B;
--! itself
COPY FROM DATABASE b TO nowhere;
--! database "nowhere" does not exist
BEGIN READ ONLY;
COPY FROM DATABASE d TO c;
--! read-only
ROLLBACK;
