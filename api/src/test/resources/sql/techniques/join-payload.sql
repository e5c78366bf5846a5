-- Every join kind over a payload of all widths, with NULLs, long strings and duplicate keys. The build side has more rows
-- than the row store moves at once. Each digest depends on which values meet in a row.
SET join_row_store_min_columns = 2;
CREATE TABLE b AS
SELECT nullif(i % 250, 9) AS k, nullif(i % 100, 3)::TINYINT AS tiny, i::SMALLINT AS small, nullif(i % 7, 0) > 3 AS flag,
  -i::INTEGER AS whole, nullif(i % 11, 1) / 4 AS ratio, i::HUGEINT * 36893488147419103232 + i AS huge,
  CASE WHEN i % 13 > 0 THEN repeat('x', i % 20) || i END AS label, 42 AS fixed
FROM range(600) r(i);
CREATE TABLE p AS SELECT i AS id, nullif(i % 400 + 100, 120) AS pk FROM range(900) r(i);
SELECT count(*), count(tiny), count(label), sum(coalesce(id, 1) * (small + tiny * 300 + whole * 5 + flag::INTEGER)),
  sum(ratio * small), sum(huge), sum(length(label) * small), sum(fixed)
FROM p JOIN b ON pk = k;
--> 794 | 786 | 730 | 3908462188 | 283447.5 | 8600978891807815536709290 | 2723690 | 33348
SELECT count(*), count(tiny), count(label), sum(coalesce(id, 1) * (small + tiny * 300 + whole * 5 + flag::INTEGER)),
  sum(ratio * small), sum(huge), sum(length(label) * small), sum(fixed)
FROM p LEFT JOIN b ON pk = k;
--> 1297 | 786 | 730 | 3908462188 | 283447.5 | 8600978891807815536709290 | 2723690 | 33348
SELECT count(*), count(tiny), count(label), sum(coalesce(id, 1) * (small + tiny * 300 + whole * 5 + flag::INTEGER)),
  sum(ratio * small), sum(huge), sum(length(label) * small), sum(fixed)
FROM p RIGHT JOIN b ON pk = k;
--> 1096 | 1085 | 1009 | 3912005965 | 394908.25 | 11933936611045657322778510 | 3759951 | 46032
SELECT count(*), count(tiny), count(label), sum(coalesce(id, 1) * (small + tiny * 300 + whole * 5 + flag::INTEGER)),
  sum(ratio * small), sum(huge), sum(length(label) * small), sum(fixed)
FROM p FULL JOIN b ON pk = k;
--> 1599 | 1085 | 1009 | 3912005965 | 394908.25 | 11933936611045657322778510 | 3759951 | 46032

-- A residual condition reads the payload before the output does.
SELECT count(*), count(tiny), count(label), sum(coalesce(id, 1) * (small + tiny * 300 + whole * 5 + flag::INTEGER)),
  sum(ratio * small), sum(huge), sum(length(label) * small), sum(fixed)
FROM p JOIN b ON pk = k AND tiny + whole + id > ratio;
--> 444 | 444 | 409 | 3261015503 | 173258.0 | 4764535739822145248819319 | 1506294 | 18648
SELECT count(*), count(tiny), count(label), sum(coalesce(id, 1) * (small + tiny * 300 + whole * 5 + flag::INTEGER)),
  sum(ratio * small), sum(huge), sum(length(label) * small), sum(fixed)
FROM p FULL JOIN b ON pk = k AND tiny + whole + id > ratio;
--> 1431 | 771 | 716 | 3264919308 | 285780.75 | 8431490207258572176456888 | 2647721 | 32634
SELECT count(*), sum(id) FROM p SEMI JOIN b ON pk = k AND tiny + whole + id > ratio;
--> 246 | 153679
SELECT count(*), sum(id) FROM p ANTI JOIN b ON pk = k AND tiny + whole + id > ratio;
--> 654 | 250871
SELECT EXISTS (FROM b WHERE pk = k AND tiny + whole + id > ratio) AS found, count(*), sum(id) FROM p GROUP BY 1;
--> false | 654 | 250871
--> true | 246 | 153679
SELECT id IN (SELECT small + 200 FROM b WHERE pk = k AND tiny + id > ratio) AS found, count(*) FROM p GROUP BY 1;
--> false | 900
SELECT sum((SELECT tiny + whole + ratio + id FROM b WHERE small = pk)) FROM p;
--> 174394.5

-- With the smaller side built, these give the build rows themselves.
SELECT count(*), sum(tiny * whole), sum(ratio), sum(huge), max(label) FROM b SEMI JOIN p ON pk = k;
--> 298 | -4792123 | 360.5 | 3296802100853371064900880 | xxxxxxxxxxxxxxxxxxx499
SELECT count(*), sum(tiny * whole), sum(ratio), sum(huge), max(label) FROM b ANTI JOIN p ON pk = k;
--> 302 | -4598423 | 372.0 | 3332957719237841786069220 | xxxxxxxxxxxxxxxxxxx99

SELECT id, b.* FROM p JOIN b ON pk = k WHERE id IN (3, 4);
--> 3 | 103 | NULL | 103 | true | -103 | 1.0 | 3800029279184167632999 | xxx103 | 42
--> 4 | 104 | 4 | 104 | true | -104 | 1.25 | 3836922767331586736232 | NULL | 42
--> 3 | 103 | 53 | 353 | false | -353 | NULL | 13023401316038943441249 | xxxxxxxxxxxxx353 | 42
--> 4 | 104 | 54 | 354 | true | -354 | 0.5 | 13060294804186362544482 | xxxxxxxxxxxxxx354 | 42
SELECT id, b.* FROM p LEFT JOIN (FROM b WHERE small < whole) b ON pk = k WHERE id = 3;
--> 3 | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL

-- The same answer in the columnar layout, chosen by either setting.
SET join_row_store_min_columns = 0;
SELECT count(*), count(tiny), count(label), sum(coalesce(id, 1) * (small + tiny * 300 + whole * 5 + flag::INTEGER)),
  sum(ratio * small), sum(huge), sum(length(label) * small), sum(fixed)
FROM p FULL JOIN b ON pk = k;
--> 1599 | 1085 | 1009 | 3912005965 | 394908.25 | 11933936611045657322778510 | 3759951 | 46032
SET join_row_store_min_columns = 2;
SET join_row_store_max_bytes = '1KB';
SELECT count(*), count(tiny), count(label), sum(coalesce(id, 1) * (small + tiny * 300 + whole * 5 + flag::INTEGER)),
  sum(ratio * small), sum(huge), sum(length(label) * small), sum(fixed)
FROM p FULL JOIN b ON pk = k;
--> 1599 | 1085 | 1009 | 3912005965 | 394908.25 | 11933936611045657322778510 | 3759951 | 46032
RESET join_row_store_max_bytes;

-- Neighbouring words are read together, and so are the halves of a word.
SELECT sum(a + 2 * b + 3 * coalesce(c, 0) + 5 * d + 7 * e + 11 * f + 13 * coalesce(g, 0) + 17 * h + 19 * s + 23 * m + i), count(c), count(g)
FROM range(5000) AS probe(i) JOIN (
    SELECT j AS k, (-j)::INTEGER AS f, j * 3 AS a, (j % 9)::SMALLINT AS s, -j AS b, nullif(j % 4, 0) AS c, nullif(j % 3 - 2, 0)::INTEGER AS g,
        j * j AS d, (j + 1)::INTEGER AS h, j + 5 AS e, j % 5 AS m
    FROM range(700) AS build(j)) ON i % 1000 = k;
--> 2878138520 | 2625 | 2335
