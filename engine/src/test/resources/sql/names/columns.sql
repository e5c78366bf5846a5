-- COLUMNS, and the other expressions that stand for several.
CREATE TABLE t AS FROM (VALUES (1, 2, 'x', 2020), (3, 4, 'y', 2021), (5, NULL, NULL, 2020), (7, 8, 'x', 2020)) v(a1, a2, s, yr);
SELECT a2, a1 FROM (SELECT COLUMNS('a.') + COLUMNS('a.') FROM t);
--> 4 | 2
--> 8 | 6
--> NULL | 10
--> 16 | 14

SELECT z_1_a1, z_2_a2 FROM (SELECT max(COLUMNS('a(.)')) AS "z_\1_\0" FROM t);
--> 7 | 8

SELECT COLUMNS(['a2', 'A1']), COLUMNS(lambda c: c LIKE 'y%') FROM t;
--> 1 | 2 | 2020
--> 3 | 4 | 2021
--> 5 | NULL | 2020
--> 7 | 8 | 2020

SELECT COLUMNS([c FOR c IN * IF c <> 's']) FROM t;
--> 1 | 2 | 2020
--> 3 | 4 | 2021
--> 5 | NULL | 2020
--> 7 | 8 | 2020

SELECT a1, z FROM (SELECT min(COLUMNS(* EXCLUDE (yr) REPLACE (a1 + 1 AS a1) RENAME (s AS z))) FROM t);
--> 2 | x

SELECT coalesce(*COLUMNS('a.')), [*COLUMNS('a.')], concat(UNPACK(COLUMNS('a.') * 2)), struct_pack(*COLUMNS('a.')) FROM t;
--> 1 | [1, 2] | 24 | {'a1': 1, 'a2': 2}
--> 3 | [3, 4] | 68 | {'a1': 3, 'a2': 4}
--> 5 | [5, NULL] | 10 | {'a1': 5, 'a2': NULL}
--> 7 | [7, 8] | 1416 | {'a1': 7, 'a2': 8}

SELECT * LIKE 'a%', * NOT ILIKE 'A%', * SIMILAR TO '.2' FROM t;
--> 1 | 2 | x | 2020 | 2
--> 3 | 4 | y | 2021 | 4
--> 5 | NULL | NULL | 2020 | NULL
--> 7 | 8 | x | 2020 | 8

SELECT a1 FROM t WHERE COLUMNS('a.') > 1 AND COLUMNS('s|yr') IS NOT NULL ORDER BY COLUMNS('a.') DESC;
--> 7
--> 3

SELECT DISTINCT ON (COLUMNS('s|yr')) a1 FROM t ORDER BY *;
--> 1
--> 3
--> 5

SELECT s, sum(COLUMNS('a.')) FROM t GROUP BY ALL;
--> NULL | 5 | NULL
--> x | 8 | 10
--> y | 3 | 4

SELECT sum(COLUMNS('a.')) OVER (ORDER BY a1) FROM t;
--> 1 | 2
--> 4 | 6
--> 9 | 6
--> 16 | 14

SELECT max(COLUMNS(*)) FROM t JOIN t u USING (a1);
--> 7 | 8 | y | 2021 | 8 | y | 2021

SELECT COLUMNS('a.') + (SELECT max(COLUMNS('yr')) FROM t) FROM t;
--> 2022 | 2023
--> 2024 | 2025
--> 2026 | NULL
--> 2028 | 2029

SELECT COLUMNS('a.') + COLUMNS('yr') FROM t;
--! cannot have different COLUMNS

SELECT COLUMNS('A1') FROM t;
--! no column matches

SELECT COLUMNS(['a1', 'a3']) FROM t;
--! column "a3" in COLUMNS does not exist

SELECT *COLUMNS('a.') FROM t;
--! unpacked COLUMNS

SELECT [UNPACK(1)];
--! UNPACK takes an expression with COLUMNS

SELECT [UNPACK(COLUMNS('a.'), 1)] FROM t;
--! expected ")"

SELECT count(*) FROM t GROUP BY [*COLUMNS('a.')];
--! COLUMNS cannot be used here

SELECT ["unpack"(COLUMNS(*))], [main.unpack(COLUMNS(*))], [COLUMNS(*).unpack()] FROM (SELECT 1, 2);
--> [1, 2] | [1, 2] | [1, 2]

SELECT count(*) FROM t GROUP BY COLUMNS('a.');
--! COLUMNS cannot be used here

SELECT count(u.*), max(x_a1) FROM (SELECT * AS "x_\0" FROM t) u;
--> 4 | 7
