-- A field is added, dropped or renamed at any depth. What was NULL stays NULL, and rows keep their ids.
CREATE TABLE t (i INTEGER, s STRUCT(a INTEGER, n STRUCT(x INTEGER, y VARCHAR)), l STRUCT(a INTEGER)[], m MAP(VARCHAR, STRUCT(a INTEGER)));
INSERT INTO t VALUES (0, NULL, NULL, NULL), (1, {a: 1, n: {x: 1, y: 'y'}}, [{a: 1}, NULL], MAP {'k': {a: 1}, 'n': NULL}), (2, NULL, NULL, NULL), (3, {a: NULL, n: NULL}, [], MAP {});
DELETE FROM t WHERE i = 0;
ALTER TABLE t ADD COLUMN s.b INTEGER DEFAULT 7;
ALTER TABLE t ADD s.n.z DATE;
ALTER TABLE t ADD COLUMN l.element.b VARCHAR DEFAULT 'a' || 'b';
ALTER TABLE t ADD COLUMN m.value.b INTEGER[] DEFAULT [9];
SELECT rowid, * FROM t ORDER BY i;
--> 1 | 1 | {'a': 1, 'n': {'x': 1, 'y': y, 'z': NULL}, 'b': 7} | [{'a': 1, 'b': ab}, NULL] | {k={'a': 1, 'b': [9]}, n=NULL}
--> 2 | 2 | NULL | NULL | NULL
--> 3 | 3 | {'a': NULL, 'n': NULL, 'b': 7} | [] | {}
ALTER TABLE t RENAME COLUMN S.N.X TO w;
ALTER TABLE t RENAME l.element.a TO c;
ALTER TABLE t RENAME m.value.a TO d;
ALTER TABLE t DROP COLUMN s.a;
ALTER TABLE t DROP COLUMN s.n.y;
ALTER TABLE t DROP l.element.b;
ALTER TABLE t DROP m.value.b;
SELECT rowid, * FROM t ORDER BY i;
--> 1 | 1 | {'n': {'w': 1, 'z': NULL}, 'b': 7} | [{'c': 1}, NULL] | {k={'d': 1}, n=NULL}
--> 2 | 2 | NULL | NULL | NULL
--> 3 | 3 | {'n': NULL, 'b': 7} | [] | {}
SELECT column_type FROM (DESCRIBE t);
--> INTEGER
--> STRUCT(n STRUCT(w INTEGER, z DATE), b INTEGER)
--> STRUCT(c INTEGER)[]
--> MAP(VARCHAR, STRUCT(d INTEGER))

ALTER TABLE t ADD COLUMN IF NOT EXISTS s.B VARCHAR;
ALTER TABLE t DROP COLUMN IF EXISTS s.nothing;
ALTER TABLE t DROP COLUMN IF EXISTS s.nothing.deeper;
ALTER TABLE t DROP COLUMN IF EXISTS nothing.deeper;
ALTER TABLE t ADD COLUMN s.B VARCHAR;
--! already has a field "B"
ALTER TABLE t RENAME s.n TO b;
--! already has a field "b"
ALTER TABLE t ADD COLUMN s.nothing.b INTEGER;
--! "s" has no field "nothing"
ALTER TABLE t DROP COLUMN s.n.nothing;
--! "s.n" has no field "nothing"
ALTER TABLE t ADD COLUMN i.b INTEGER;
--! no struct
ALTER TABLE t ADD COLUMN l.b INTEGER;
--! no struct
ALTER TABLE t RENAME m.key TO k;
--! no struct
ALTER TABLE t DROP l.element.c;
--! at least one field
ALTER TABLE t ADD s.c INTEGER NOT NULL;
--! cannot have a constraint
ALTER TABLE t ADD s.c INTEGER DEFAULT i;
--! does not exist
ALTER TABLE t ADD s.c INTEGER DEFAULT (SELECT 1);
--! subquery
BEGIN;
ALTER TABLE t DROP s.n;
SELECT s FROM t WHERE i = 1;
--> {'b': 7}
ROLLBACK;
SELECT s FROM t WHERE i = 1;
--> {'n': {'w': 1, 'z': NULL}, 'b': 7}

CREATE TABLE deep (d MAP(INTEGER, STRUCT(p STRUCT(a INTEGER)[][])[]));
INSERT INTO deep VALUES (MAP {1: [{p: [[{a: 1}, NULL], NULL, []]}, {p: NULL}, NULL], 2: NULL});
ALTER TABLE deep ADD d.value.element.p.element.element.b INTEGER DEFAULT 2;
FROM deep;
--> {1=[{'p': [[{'a': 1, 'b': 2}, NULL], NULL, []]}, {'p': NULL}, NULL], 2=NULL}

-- The other fields keep their enums, precisions and collations.
CREATE TYPE size AS ENUM ('small', 'large');
CREATE TABLE kinds (s STRUCT(e size, "at" TIMESTAMP_S, l STRUCT(e size, x INTEGER)[], m MAP(size, STRUCT(e size))));
INSERT INTO kinds VALUES ({e: 'large', "at": '2024-01-01', l: [{e: 'small', x: 1}], m: MAP {'small': {e: 'large'}}}), ({e: 'small', "at": NULL, l: NULL, m: NULL});
ALTER TABLE kinds ADD s.f size DEFAULT 'large'::size;
ALTER TABLE kinds DROP s.l.element.x;
ALTER TABLE kinds RENAME s.m.value.e TO g;
SELECT column_type FROM (DESCRIBE kinds);
--> STRUCT(e ENUM('small', 'large'), "at" TIMESTAMP_S, l STRUCT(e ENUM('small', 'large'))[], m MAP(ENUM('small', 'large'), STRUCT(g ENUM('small', 'large'))), f ENUM('small', 'large'))
SELECT s FROM kinds ORDER BY s.e;
--> {'e': small, 'at': NULL, 'l': NULL, 'm': NULL, 'f': large}
--> {'e': large, 'at': '2024-01-01 00:00:00', 'l': [{'e': small}], 'm': {small={'g': large}}, 'f': large}
CREATE TABLE words AS SELECT {w: 'Tea' COLLATE NOCASE, n: 1} AS s, [{w: 'Tea' COLLATE NOCASE, n: 1}] AS l;
ALTER TABLE words RENAME s.w TO word;
ALTER TABLE words DROP l.element.n;
SELECT s.word = 'TEA', l[1].w = 'TEA' FROM words;
--> true | true

-- DuckDB refuses all that follows, or leaves the table broken.
CREATE TABLE arrays (r STRUCT(a INTEGER)[2]);
INSERT INTO arrays VALUES ([{a: 1}, NULL]);
ALTER TABLE arrays ADD r.element.b INTEGER DEFAULT 2;
SELECT r, typeof(r) FROM arrays;
--> [{'a': 1, 'b': 2}, NULL] | STRUCT(a INTEGER, b INTEGER)[2]

CREATE TABLE used (s STRUCT(a INTEGER, b INTEGER, c INTEGER) DEFAULT {a: 1, b: 2, c: 3} CHECK (s IS NOT NULL AND s.a > 0), twice AS (2 * s['a']));
INSERT INTO used DEFAULT VALUES;
ALTER TABLE used RENAME s.a TO z;
ALTER TABLE used DROP s.b;
ALTER TABLE used ADD s.b INTEGER DEFAULT 5;
ALTER TABLE used ADD s.a INTEGER DEFAULT -1;
INSERT INTO used DEFAULT VALUES;
FROM used;
--> {'z': 1, 'c': 3, 'b': 5, 'a': -1} | 2
--> {'z': 1, 'c': 3, 'b': NULL, 'a': NULL} | 2
INSERT INTO used VALUES ({z: 0, a: 1});
--! CHECK
ALTER TABLE used DROP s.z;
--! reads the field "z"

CREATE TABLE lists (l STRUCT(a INTEGER, b INTEGER)[] DEFAULT [{a: 1}, {a: 2, b: 3}, NULL] CHECK (l[1].b IS NULL), m MAP(INTEGER, STRUCT(a INTEGER)) DEFAULT MAP {1: {a: 4}} CHECK (m[1].a = 4));
ALTER TABLE lists DROP l.element.a;
ALTER TABLE lists RENAME l.element.b TO c;
ALTER TABLE lists RENAME m.value.a TO c;
INSERT INTO lists DEFAULT VALUES RETURNING *;
--> [{'c': NULL}, {'c': 3}, NULL] | {1={'c': 4}}
INSERT INTO lists (l) VALUES ([{c: 1}]);
--! CHECK

CREATE TABLE tuples (s STRUCT(a INTEGER, b INTEGER) DEFAULT (1, 2));
ALTER TABLE tuples DROP s.a;
ALTER TABLE tuples ADD s.c INTEGER;
INSERT INTO tuples DEFAULT VALUES RETURNING s;
--> {'b': 2, 'c': NULL}

CREATE TABLE whole (s STRUCT(a INTEGER, n STRUCT(x INTEGER)), copy AS (s.n), d STRUCT(a INTEGER) DEFAULT '{a: 1}');
ALTER TABLE whole RENAME s.n.x TO y;
--! reads all of "s.n"
ALTER TABLE whole ADD copy.y INTEGER;
--! is generated
ALTER TABLE whole RENAME d.a TO b;
--! drop the default first
ALTER TABLE whole RENAME s.n TO o;
INSERT INTO whole (s) VALUES ({a: 1, o: {x: 2}}) RETURNING copy;
--> {'x': 2}

-- Keys must stay distinct.
CREATE TABLE keyed (s STRUCT(a INTEGER, b INTEGER) PRIMARY KEY, m MAP(STRUCT(a INTEGER, b INTEGER), INTEGER));
INSERT INTO keyed VALUES ({a: 1, b: 1}, MAP {{a: 1, b: 1}: 1, {a: 1, b: 2}: 2}), ({a: 1, b: 2}, NULL);
ALTER TABLE keyed DROP s.b;
--! PRIMARY KEY
ALTER TABLE keyed DROP m.key.b;
--! key
ALTER TABLE keyed DROP s.a;
INSERT INTO keyed VALUES ({b: 2}, NULL);
--! PRIMARY KEY
CREATE TABLE child (s STRUCT(b INTEGER) REFERENCES keyed);
ALTER TABLE keyed RENAME s.b TO c;
--! FOREIGN KEY
ALTER TABLE child RENAME s.b TO c;
--! FOREIGN KEY
