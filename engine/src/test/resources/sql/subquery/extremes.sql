-- ANY, ALL and EXISTS with one inequality: groups that are empty, all NULL, partly NULL and without NULL.
CREATE TABLE l AS FROM (VALUES (0), (1), (2), (3), (4), (NULL)) a(k), (VALUES (1), (3), (5), (NULL)) b(x);
CREATE TABLE r AS FROM (VALUES (1, NULL), (2, 3), (2, NULL), (3, 2), (3, 4), (4, 3), (4, 3), (NULL, 9)) v(k, y);

SELECT k, list(x > ANY (SELECT y FROM r WHERE r.k = l.k) ORDER BY x), list(x >= ALL (SELECT y FROM r WHERE r.k = l.k) ORDER BY x),
    list(x = ALL (SELECT y FROM r WHERE r.k = l.k) ORDER BY x), list(x <= ANY (SELECT y FROM r WHERE r.k IS NOT DISTINCT FROM l.k) ORDER BY x)
FROM l GROUP BY k ORDER BY k;
--> 0 | [false, false, false, false] | [true, true, true, true] | [true, true, true, true] | [false, false, false, false]
--> 1 | [NULL, NULL, NULL, NULL] | [NULL, NULL, NULL, NULL] | [NULL, NULL, NULL, NULL] | [NULL, NULL, NULL, NULL]
--> 2 | [NULL, NULL, true, NULL] | [false, NULL, NULL, NULL] | [false, NULL, false, NULL] | [true, true, NULL, NULL]
--> 3 | [false, true, true, NULL] | [false, false, true, NULL] | [false, false, false, NULL] | [true, true, false, NULL]
--> 4 | [false, false, true, NULL] | [false, true, true, NULL] | [false, true, false, NULL] | [true, true, false, NULL]
--> NULL | [false, false, false, false] | [true, true, true, true] | [true, true, true, true] | [true, true, true, NULL]

SELECT x, x < ALL (SELECT y FROM r), x < ALL (SELECT y FROM r WHERE y > 1), x < ALL (SELECT y FROM r WHERE y > 99), x <> ANY (SELECT y FROM r WHERE k = 4)
FROM l WHERE k = 0 ORDER BY x;
--> 1 | NULL | true | true | true
--> 3 | false | false | true | false
--> 5 | false | false | true | true
--> NULL | NULL | NULL | true | NULL

SELECT k, x FROM l WHERE EXISTS (FROM r WHERE r.k = l.k AND r.y < l.x AND r.y <> 2) ORDER BY ALL;
--> 2 | 5
--> 3 | 5
--> 4 | 5

SELECT count(*) FROM l ANTI JOIN r ON r.k = l.k AND r.y >= l.x AND l.x > 1;
--> 21
