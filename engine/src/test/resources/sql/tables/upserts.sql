CREATE TABLE k (i INTEGER PRIMARY KEY, j INTEGER);
INSERT INTO k VALUES (1, 1), (2, 2), (3, NULL);
INSERT INTO k VALUES (1, 2) ON CONFLICT (i) WHERE j > 0 DO NOTHING;
--! Binding error
--! DO UPDATE SET ... WHERE
INSERT INTO k VALUES (1, 2) ON CONFLICT (i) WHERE j > 0 DO UPDATE SET j = 5;
--! DO UPDATE SET ... WHERE

-- A conflicting row whose condition is false or NULL is neither updated nor inserted.
INSERT INTO k VALUES (1, 5), (2, 1), (3, 5), (4, 4) ON CONFLICT DO UPDATE SET j = excluded.j WHERE j < excluded.j RETURNING *;
--> 1 | 5
--> 4 | 4
INSERT INTO k VALUES (1, 0), (2, 0) ON CONFLICT (i) DO UPDATE SET j = k.j + 10 WHERE k.i = 2 RETURNING *;
--> 2 | 12
INSERT INTO k AS old VALUES (1, 0), (3, 0) ON CONFLICT (i) DO UPDATE SET (j) = (7) WHERE old.j IS NULL RETURNING *;
--> 3 | 7
INSERT INTO k VALUES (1, 0) ON CONFLICT DO UPDATE SET j = DEFAULT WHERE false RETURNING *;
INSERT INTO k (i) VALUES (4) ON CONFLICT DO UPDATE SET j = -1 WHERE excluded.j IS NULL AND rowid > 2 RETURNING *;
--> 4 | -1
INSERT INTO k BY NAME SELECT 6 AS j, 1 AS i ON CONFLICT DO UPDATE SET j = excluded.j WHERE main.k.j = 5 RETURNING *;
--> 1 | 6
INSERT INTO k VALUES (1, 8), (1, 9) ON CONFLICT DO UPDATE SET j = excluded.j WHERE excluded.j = 9;
PREPARE bump AS INSERT INTO k VALUES ($1, 0) ON CONFLICT DO UPDATE SET j = j + 1 WHERE j < $2;
EXECUTE bump(1, 7);
EXECUTE bump(1, 7);
FROM k ORDER BY i;
--> 1 | 7
--> 2 | 12
--> 3 | 7
--> 4 | -1
INSERT INTO k VALUES (1, 0) ON CONFLICT DO UPDATE SET j = 1 WHERE sum(j) > 0;
--! aggregate
INSERT INTO k AS x VALUES (8, 8) RETURNING k.j, j;
--> 8 | 8

-- DuckDB knows no alias in RETURNING, and takes no subquery here.
INSERT INTO k AS x VALUES (9, 9) RETURNING x.j, x.*, *;
--> 9 | 9 | 9 | 9 | 9
INSERT INTO k AS x VALUES (1, 0), (2, 0) ON CONFLICT DO UPDATE SET j = 0 WHERE EXISTS (FROM k WHERE k.j = x.j AND k.i <> excluded.i) RETURNING x.i, x.j;
--> 1 | 0
INSERT OR IGNORE INTO k AS x VALUES (1, 1), (10, 10) RETURNING x.i;
--> 10
