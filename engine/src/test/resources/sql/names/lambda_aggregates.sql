-- A lambda's parameter hides a column inside an aggregate or window call too, which cannot read it.
CREATE TABLE t AS SELECT 5 AS x;
CREATE MACRO total(v) AS sum(v);
SELECT invoke(lambda x: sum(x), 1) FROM t;
--! cannot read the lambda's parameter "x"
SELECT list_transform([1], lambda x: sum(x) OVER ()) FROM t;
--! cannot read the lambda's parameter "x"
SELECT list_transform([1], lambda x: count(*) FILTER (x > 1)) FROM t;
--! cannot read the lambda's parameter "x"
SELECT list_transform([1], lambda x: total(x)) FROM t;
--! cannot read the lambda's parameter "x"
SELECT list_transform([1], lambda x: x + sum(t.x)), list_transform([1], lambda y: y + total(x)) FROM t;
--> [6] | [6]
SELECT list_transform([1], lambda x: x + sum(list_transform([2], lambda x: x)[1])) FROM t;
--> [3]
SELECT sum(list_transform([1], lambda x: x + 1)[1]) FROM t;
--> 2
