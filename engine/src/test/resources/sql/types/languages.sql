-- Collations of languages.
CREATE TABLE words AS FROM unnest(['zebra', 'Ärger', 'apple', 'Apple', 'åre', 'öl', 'ofen', 'chata', 'hrad', 'cena', 'ñu', 'nube', 'Ilık', 'iki', 'aal', '10', '9', '_x']) t(w);
SELECT string_agg(w, ' ' ORDER BY w COLLATE de) FROM words;
--> _x 10 9 aal apple Apple åre Ärger cena chata hrad iki Ilık ñu nube ofen öl zebra
SELECT string_agg(w, ' ' ORDER BY w COLLATE sv) FROM words;
--> _x 10 9 aal apple Apple cena chata hrad iki Ilık ñu nube ofen zebra åre Ärger öl
SELECT string_agg(w, ' ' ORDER BY w COLLATE da) FROM words;
--> _x 10 9 Apple apple cena chata hrad iki Ilık ñu nube ofen zebra Ärger öl aal åre
SELECT string_agg(w, ' ' ORDER BY w COLLATE cs) FROM words;
--> _x 10 9 aal apple Apple åre Ärger cena hrad chata iki Ilık ñu nube ofen öl zebra
SELECT string_agg(w, ' ' ORDER BY w COLLATE es DESC) FROM words;
--> zebra öl ofen ñu nube Ilık iki hrad chata cena Ärger åre Apple apple aal 9 10 _x
SELECT string_agg(w, ' ' ORDER BY w COLLATE tr) FROM words;
--> _x 10 9 aal apple Apple åre Ärger cena chata hrad Ilık iki ñu nube ofen öl zebra
SELECT string_agg(w, ' ' ORDER BY w COLLATE EN_US) FROM words;
--> _x 10 9 aal apple Apple åre Ärger cena chata hrad iki Ilık ñu nube ofen öl zebra
SELECT list(w ORDER BY w COLLATE fr), list(w ORDER BY w COLLATE fr_ca) FROM unnest(['côté', 'coté', 'côte', 'cote']) t(w);
--> [cote, coté, côte, côté] | [cote, côte, coté, côté]
SELECT list(w ORDER BY w COLLATE zh), list(w ORDER BY w COLLATE zh_tw), list(w ORDER BY w COLLATE ja) FROM unnest(['中', '文', '阿', '一']) t(w);
--> [阿, 文, 一, 中] | [一, 中, 文, 阿] | [阿, 一, 中, 文]

SELECT 'a' COLLATE de = 'A', 'a' COLLATE de.nocase = 'A', 'ä' COLLATE noaccent.de = 'a', 'ä' COLLATE de < 'b', 'ä' COLLATE sv < 'b', ('e' || chr(769)) COLLATE de = 'é';
--> false | true | true | true | false | true
SELECT 'ä' COLLATE de BETWEEN 'a' AND 'b', 'ä' COLLATE de IN ('x', 'ä'), 'Äb' COLLATE de.nocase LIKE 'ä%', instr('xäb' COLLATE de, 'ä'), NULL::VARCHAR COLLATE de < 'a';
--> true | true | true | 2 | NULL
SELECT icu_sort_key('ä', 'de') < icu_sort_key('b', 'de'), icu_sort_key('ä', 'sv') < icu_sort_key('b', 'sv'), icu_sort_key(NULL, 'de');
--> true | false | NULL

CREATE TABLE names (name VARCHAR COLLATE sv.nocase, n INTEGER);
INSERT INTO names VALUES ('Åsa', 1), ('åsa', 2), ('Zlatan', 3), ('Örjan', 4), ('anna', 5), (NULL, 6);
SELECT n FROM names ORDER BY name, n;
--> 5
--> 3
--> 1
--> 2
--> 4
--> 6
SELECT n FROM names ORDER BY name DESC, n LIMIT 2;
--> 4
--> 1
SELECT min(name), max(name), count(DISTINCT name), arg_max(n, name) FROM names;
--> anna | Örjan | 4 | 4
SELECT lower(name), sum(n) FROM names GROUP BY name ORDER BY 2, 1;
--> zlatan | 3
--> åsa | 3
--> örjan | 4
--> anna | 5
--> NULL | 6
SELECT n, rank() OVER (ORDER BY name), count(*) OVER (PARTITION BY name) FROM names ORDER BY n;
--> 1 | 3 | 2
--> 2 | 3 | 2
--> 3 | 2 | 1
--> 4 | 5 | 1
--> 5 | 1 | 1
--> 6 | 6 | 1
SELECT x.n, count(y.n) FROM names x LEFT JOIN names y ON y.name < x.name GROUP BY ALL ORDER BY 1;
--> 1 | 2
--> 2 | 2
--> 3 | 1
--> 4 | 4
--> 5 | 0
--> 6 | 0
SELECT n FROM names WHERE name > 'z' AND name <> 'ÖRJAN' ORDER BY n;
--> 1
--> 2
--> 3
SELECT list_sort(list(name)) FROM names WHERE n > 1;
--> [anna, Zlatan, åsa, Örjan, NULL]

CREATE TABLE icelandic (name VARCHAR COLLATE "is");
INSERT INTO icelandic VALUES ('þór'), ('æsa'), ('ás'), ('az');
FROM icelandic ORDER BY name;
--> az
--> ás
--> þór
--> æsa

SELECT 'a' COLLATE de.sv;
--! the collation de.sv has more than one language
SELECT 'a' COLLATE de < 'b' COLLATE sv;
--! strings of different collations cannot meet
SELECT 'a' COLLATE klingon;
--! the collation klingon is not supported

-- Unlike in DuckDB, a character that the order ignores, such as a soft hyphen, still makes a string another one.
SELECT ('a' || chr(173)) COLLATE de = 'a', ('a' || chr(173)) COLLATE de > 'a', ('a' || chr(173) || 'a') COLLATE de < 'ab';
--> false | true | true

-- Keys go by the collation.
CREATE TABLE keyed (name VARCHAR COLLATE de.nocase PRIMARY KEY, n INTEGER);
CREATE TABLE children (name VARCHAR REFERENCES keyed);
INSERT INTO keyed VALUES ('Bär', 1), ('Bar', 2);
INSERT INTO keyed VALUES ('BA' || chr(776) || 'R', 3) ON CONFLICT DO UPDATE SET n = excluded.n;
INSERT INTO keyed VALUES ('bär', 4);
--! PRIMARY KEY constraint failed
INSERT INTO children VALUES ('BÄR');
INSERT INTO children VALUES ('Bor');
--! FOREIGN KEY to keyed
SELECT n FROM keyed WHERE name = 'bär';
--> 3
SELECT arg_min_nulls_last(n, name), arg_max_nulls_last(n, name) FROM names;
--> 5 | 4
