-- Renaming changes the names that refer to the column or table, and no others.
CREATE TABLE d (
    x INTEGER, l INTEGER[], s STRUCT(x INTEGER), v VARCHAR,
    shadowed AS (list_transform(l, lambda x: x + 1)),
    captured AS ([y + x FOR y IN l]),
    field AS (s.x + d.x),
    packed AS (struct_pack(x)),
    named AS (struct_pack(x := x + 1)),
    dotted AS (v.upper()),
    CHECK (main.d.x > 0));
CREATE INDEX by_x ON d ((x + 1));
ALTER TABLE d RENAME x TO y;
ALTER TABLE d RENAME v TO w;
ALTER TABLE d RENAME TO s;
ALTER TABLE s RENAME y TO x;
ALTER TABLE s RENAME x TO y;
INSERT INTO s VALUES (100, [1, 2], {x: 5}, 'a');
SELECT shadowed, captured, field, packed, named, dotted FROM s;
--> [2, 3] | [101, 102] | 105 | {'x': 100} | {'x': 101} | A
INSERT INTO s (y) VALUES (0);
--! CHECK
CREATE INDEX by_nothing ON s (x);
--! "x" does not exist

-- A table's new name does not hide a struct.
CREATE TABLE u (x INTEGER, p STRUCT(x INTEGER), inside AS (p.x));
ALTER TABLE u RENAME TO p;
INSERT INTO p VALUES (1, {x: 2}) RETURNING inside;
--> 2

CREATE TABLE a (w INTEGER CHECK (w > 0), h INTEGER, l INTEGER[], area AS (w * h), twice AS (area * 2) CHECK (twice > 0), other AS ([w + 1 FOR w IN l]));
CREATE INDEX by_w ON a (h, w);
INSERT INTO a VALUES (2, 3, [1]);
ALTER TABLE a DROP w;
--! generated column "area" reads column "w"
ALTER TABLE a DROP w RESTRICT;
--! CASCADE
ALTER TABLE a DROP COLUMN w CASCADE;
FROM a;
--> 3 | [1] | [2]
DROP INDEX by_w;
--! does not exist

CREATE TABLE parent (id INTEGER PRIMARY KEY);
CREATE TABLE b (low INTEGER, high INTEGER, id INTEGER REFERENCES parent, n INTEGER, g AS (n + 1) UNIQUE, CHECK (low < high));
ALTER TABLE b DROP low CASCADE;
--! a CHECK of several columns
ALTER TABLE b DROP id;
--! part of a key
ALTER TABLE b DROP n CASCADE;
--! column "g" is part of a key
CREATE TABLE c (n INTEGER, g AS (n + 1));
ALTER TABLE c DROP n CASCADE;
--! at least one column

-- Once the column is gone, its name would mean the function.
CREATE TABLE e (n INTEGER, "current_date" DATE, later AS (current_date + 1));
ALTER TABLE e DROP "current_date";
--! generated column "later"

CREATE SEQUENCE ids;
CREATE TABLE numbered (id INTEGER DEFAULT nextval('ids') + 1);
DROP SEQUENCE ids;
--! draws from sequence "ids"
DROP SEQUENCE ids CASCADE;
INSERT INTO numbered DEFAULT VALUES;
--! does not exist
