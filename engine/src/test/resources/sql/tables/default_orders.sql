CREATE TABLE t AS FROM (VALUES (1, 2, 'b'), (2, NULL, NULL), (3, 1, 'A'), (4, 3, 'C')) v(i, x, s);
SELECT current_setting('default_order'), current_setting('default_null_order');
--> ASCENDING | NULLS_LAST
CREATE VIEW least AS SELECT x FROM t ORDER BY x LIMIT 1;
PREPARE sorted AS SELECT list(x ORDER BY x) FROM t;
EXECUTE sorted;
--> [1, 2, 3, NULL]

SET default_order = 'asc';
SET default_null_order = 'nulls first';
SELECT current_setting('default_order'), current_setting('default_null_order');
--> ASC | NULLS_FIRST
EXECUTE sorted;
--> [NULL, 1, 2, 3]
SELECT x FROM t UNION SELECT 1 ORDER BY ALL;
--> NULL
--> 1
--> 2
--> 3
SELECT (FROM least), ARRAY(SELECT x FROM t ORDER BY x), ARRAY(SELECT x FROM t ORDER BY x DESC), ARRAY(SELECT x FROM t ORDER BY x NULLS LAST);
--> NULL | [NULL, 1, 2, 3] | [NULL, 3, 2, 1] | [1, 2, 3, NULL]
SELECT DISTINCT ON (i % 2) i FROM t ORDER BY i % 2, x;
--> 2
--> 3
SELECT list(x ORDER BY x ASC), list(x ORDER BY x DESC), first(i ORDER BY x), percentile_disc(0.1) WITHIN GROUP (ORDER BY x), min(x, 2), arg_min(i, x) FROM t;
--> [NULL, 1, 2, 3] | [NULL, 3, 2, 1] | 2 | 1 | [1, 2] | 3
SELECT rank() OVER (ORDER BY x), sum(i) OVER (ORDER BY x RANGE 1 PRECEDING), first_value(i ORDER BY x) OVER () FROM t ORDER BY i ASC;
--> 3 | 4 | 2
--> 1 | 2 | 2
--> 2 | 3 | 2
--> 4 | 5 | 2
SELECT list_sort(l), list_sort(l, 'ASC'), list_sort(l, 'desc'), list_sort(l, 'ASC', 'NULLS LAST'), list_reverse_sort(l), list_reverse_sort(l, 'NULLS FIRST'), list_grade_up(l)
FROM (SELECT list(x ORDER BY i ASC) AS l FROM t);
--> [NULL, 1, 2, 3] | [NULL, 1, 2, 3] | [NULL, 3, 2, 1] | [1, 2, 3, NULL] | [NULL, 3, 2, 1] | [NULL, 3, 2, 1] | [2, 3, 1, 4]
SELECT list_sort(list(s COLLATE NOCASE)), list_reverse_sort(list(s COLLATE NOCASE)), list_min(list(s COLLATE NOCASE)) FROM t;
--> [NULL, A, b, C] | [NULL, C, b, A] | A
PIVOT (SELECT i, x FROM t) ON i USING sum(x);
--> 2 | NULL | 1 | 3

SET default_order = DESCENDING;
SET default_null_order = 'NULLS_LAST';
SELECT current_setting('default_order'), current_setting('default_null_order');
--> DESC | NULLS_LAST
EXECUTE sorted;
--> [3, 2, 1, NULL]
SELECT x FROM t UNION SELECT 1 ORDER BY ALL;
--> 3
--> 2
--> 1
--> NULL
SELECT (FROM least), ARRAY(SELECT x FROM t ORDER BY x), ARRAY(SELECT x FROM t ORDER BY x DESC), ARRAY(SELECT x FROM t ORDER BY x NULLS LAST);
--> 3 | [3, 2, 1, NULL] | [3, 2, 1, NULL] | [3, 2, 1, NULL]
SELECT DISTINCT ON (i % 2) i FROM t ORDER BY i % 2, x;
--> 1
--> 4
SELECT list(x ORDER BY x ASC), list(x ORDER BY x DESC), first(i ORDER BY x), percentile_disc(0.1) WITHIN GROUP (ORDER BY x), min(x, 2), arg_min(i, x) FROM t;
--> [1, 2, 3, NULL] | [3, 2, 1, NULL] | 4 | 3 | [1, 2] | 3
SELECT rank() OVER (ORDER BY x), sum(i) OVER (ORDER BY x RANGE 1 PRECEDING), first_value(i ORDER BY x) OVER () FROM t ORDER BY i ASC;
--> 2 | 5 | 4
--> 4 | 2 | 4
--> 3 | 4 | 4
--> 1 | 4 | 4
SELECT list_sort(l), list_sort(l, 'ASC'), list_sort(l, 'desc'), list_sort(l, 'ASC', 'NULLS LAST'), list_reverse_sort(l), list_reverse_sort(l, 'NULLS FIRST'), list_grade_up(l)
FROM (SELECT list(x ORDER BY i ASC) AS l FROM t);
--> [3, 2, 1, NULL] | [1, 2, 3, NULL] | [3, 2, 1, NULL] | [1, 2, 3, NULL] | [1, 2, 3, NULL] | [NULL, 1, 2, 3] | [4, 1, 3, 2]
SELECT list_sort(list(s COLLATE NOCASE)), list_reverse_sort(list(s COLLATE NOCASE)), list_min(list(s COLLATE NOCASE)) FROM t;
--> [C, b, A, NULL] | [A, b, C, NULL] | A
PIVOT (SELECT i, x FROM t) ON i USING sum(x);
--> 2 | NULL | 1 | 3

SET default_order = 'ascending';
SET default_null_order = 'sqlite';
SELECT current_setting('default_order'), current_setting('default_null_order');
--> ASC | NULLS_FIRST_ON_ASC_LAST_ON_DESC
EXECUTE sorted;
--> [NULL, 1, 2, 3]
SELECT x FROM t UNION SELECT 1 ORDER BY ALL;
--> NULL
--> 1
--> 2
--> 3
SELECT (FROM least), ARRAY(SELECT x FROM t ORDER BY x), ARRAY(SELECT x FROM t ORDER BY x DESC), ARRAY(SELECT x FROM t ORDER BY x NULLS LAST);
--> NULL | [NULL, 1, 2, 3] | [3, 2, 1, NULL] | [1, 2, 3, NULL]
SELECT DISTINCT ON (i % 2) i FROM t ORDER BY i % 2, x;
--> 2
--> 3
SELECT list(x ORDER BY x ASC), list(x ORDER BY x DESC), first(i ORDER BY x), percentile_disc(0.1) WITHIN GROUP (ORDER BY x), min(x, 2), arg_min(i, x) FROM t;
--> [NULL, 1, 2, 3] | [3, 2, 1, NULL] | 2 | 1 | [1, 2] | 3
SELECT rank() OVER (ORDER BY x), sum(i) OVER (ORDER BY x RANGE 1 PRECEDING), first_value(i ORDER BY x) OVER () FROM t ORDER BY i ASC;
--> 3 | 4 | 2
--> 1 | 2 | 2
--> 2 | 3 | 2
--> 4 | 5 | 2
SELECT list_sort(l), list_sort(l, 'ASC'), list_sort(l, 'desc'), list_sort(l, 'ASC', 'NULLS LAST'), list_reverse_sort(l), list_reverse_sort(l, 'NULLS FIRST'), list_grade_up(l)
FROM (SELECT list(x ORDER BY i ASC) AS l FROM t);
--> [NULL, 1, 2, 3] | [NULL, 1, 2, 3] | [3, 2, 1, NULL] | [1, 2, 3, NULL] | [3, 2, 1, NULL] | [NULL, 3, 2, 1] | [2, 3, 1, 4]
SELECT list_sort(list(s COLLATE NOCASE)), list_reverse_sort(list(s COLLATE NOCASE)), list_min(list(s COLLATE NOCASE)) FROM t;
--> [NULL, A, b, C] | [C, b, A, NULL] | A
PIVOT (SELECT i, x FROM t) ON i USING sum(x);
--> 2 | NULL | 1 | 3

SET default_order = 'DESC';
SET default_null_order = 'postgres';
SELECT current_setting('default_order'), current_setting('default_null_order');
--> DESC | NULLS_LAST_ON_ASC_FIRST_ON_DESC
EXECUTE sorted;
--> [NULL, 3, 2, 1]
SELECT x FROM t UNION SELECT 1 ORDER BY ALL;
--> NULL
--> 3
--> 2
--> 1
SELECT (FROM least), ARRAY(SELECT x FROM t ORDER BY x), ARRAY(SELECT x FROM t ORDER BY x DESC), ARRAY(SELECT x FROM t ORDER BY x NULLS LAST);
--> NULL | [NULL, 3, 2, 1] | [NULL, 3, 2, 1] | [3, 2, 1, NULL]
SELECT DISTINCT ON (i % 2) i FROM t ORDER BY i % 2, x;
--> 1
--> 2
SELECT list(x ORDER BY x ASC), list(x ORDER BY x DESC), first(i ORDER BY x), percentile_disc(0.1) WITHIN GROUP (ORDER BY x), min(x, 2), arg_min(i, x) FROM t;
--> [1, 2, 3, NULL] | [NULL, 3, 2, 1] | 2 | 3 | [1, 2] | 3
SELECT rank() OVER (ORDER BY x), sum(i) OVER (ORDER BY x RANGE 1 PRECEDING), first_value(i ORDER BY x) OVER () FROM t ORDER BY i ASC;
--> 3 | 5 | 2
--> 1 | 2 | 2
--> 4 | 4 | 2
--> 2 | 4 | 2
SELECT list_sort(l), list_sort(l, 'ASC'), list_sort(l, 'desc'), list_sort(l, 'ASC', 'NULLS LAST'), list_reverse_sort(l), list_reverse_sort(l, 'NULLS FIRST'), list_grade_up(l)
FROM (SELECT list(x ORDER BY i ASC) AS l FROM t);
--> [NULL, 3, 2, 1] | [1, 2, 3, NULL] | [NULL, 3, 2, 1] | [1, 2, 3, NULL] | [1, 2, 3, NULL] | [NULL, 1, 2, 3] | [2, 4, 1, 3]
SELECT list_sort(list(s COLLATE NOCASE)), list_reverse_sort(list(s COLLATE NOCASE)), list_min(list(s COLLATE NOCASE)) FROM t;
--> [NULL, C, b, A] | [A, b, C, NULL] | A
PIVOT (SELECT i, x FROM t) ON i USING sum(x);
--> 2 | NULL | 1 | 3
SELECT column_names FROM (SHOW ALL TABLES) WHERE name = 't';
--> [i, x, s]

-- A stored column is the same whoever writes it. DuckDB computes it when it is read.
CREATE TABLE stored (l INTEGER[], sorted AS (list_sort(l)));
INSERT INTO stored VALUES ([2, NULL, 1]);
RESET default_order;
RESET default_null_order;
SELECT sorted FROM stored;
--> [1, 2, NULL]
SET default_order = 'up';
--! ASC or DESC
SET default_null_order = 'middle';
--! NULLS_FIRST
