-- Lists, structs and maps as the keys, arguments and results of windows.
CREATE TABLE e (id INTEGER, tags VARCHAR[], who STRUCT(name VARCHAR, age INTEGER), counts MAP(VARCHAR, INTEGER), taken TIMESTAMP);
INSERT INTO e VALUES
  (1, ['a', 'b'], {name: 'Ada', age: 30}, MAP {'x': 1}, '2024-01-01 10:00'),
  (2, [], {name: 'Bo', age: NULL}, MAP {}, '2024-01-01 10:30'),
  (3, ['a', 'b'], {name: 'Ada', age: 30}, MAP {'x': 2, 'y': 3}, '2024-01-01 12:00'),
  (4, NULL, NULL, NULL, NULL),
  (5, ['a', NULL], {name: NULL, age: 7}, MAP {'y': NULL}, '2024-01-01 12:15'),
  (6, ['a tag that is not short'], {name: 'Bo', age: 41}, MAP {'x': 1}, '2024-01-02 00:00');
SELECT id, count(*) OVER (PARTITION BY tags), rank() OVER (ORDER BY who DESC), dense_rank() OVER (ORDER BY tags NULLS FIRST), count(*) OVER (PARTITION BY counts) FROM e ORDER BY id;
--> 1 | 2 | 4 | 3 | 2
--> 2 | 1 | 2 | 2 | 1
--> 3 | 2 | 4 | 3 | 1
--> 4 | 1 | 6 | 1 | 1
--> 5 | 1 | 1 | 4 | 1
--> 6 | 1 | 3 | 5 | 2
SELECT id, lag(tags, 1, ['none']) OVER w, lead(who IGNORE NULLS) OVER w, first_value(counts) OVER (w ROWS 1 PRECEDING) FROM e WINDOW w AS (ORDER BY id) ORDER BY id;
--> 1 | [none] | {'name': Bo, 'age': NULL} | {x=1}
--> 2 | [a, b] | {'name': Ada, 'age': 30} | {x=1}
--> 3 | [] | {'name': NULL, 'age': 7} | {}
--> 4 | [a, b] | {'name': NULL, 'age': 7} | {x=2, y=3}
--> 5 | NULL | {'name': Bo, 'age': 41} | NULL
--> 6 | [a, NULL] | NULL | {y=NULL}
SELECT id, min(who) OVER w, max(tags) OVER w, arg_max(counts, who.age) OVER w FROM e WINDOW w AS (ORDER BY id ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING EXCLUDE CURRENT ROW) ORDER BY id;
--> 1 | {'name': Bo, 'age': NULL} | [] | NULL
--> 2 | {'name': Ada, 'age': 30} | [a, b] | {x=1}
--> 3 | {'name': Bo, 'age': NULL} | [] | NULL
--> 4 | {'name': Ada, 'age': 30} | [a, NULL] | {x=2, y=3}
--> 5 | {'name': Bo, 'age': 41} | [a tag that is not short] | {x=1}
--> 6 | {'name': NULL, 'age': 7} | [a, NULL] | {y=NULL}
SELECT id, flatten(list(tags ORDER BY id) OVER (ORDER BY taken RANGE INTERVAL 90 MINUTES PRECEDING)) FROM e ORDER BY id;
--> 1 | [a, b]
--> 2 | [a, b]
--> 3 | [a, b]
--> 4 | []
--> 5 | [a, b, a, NULL]
--> 6 | [a tag that is not short]
SELECT id, count(DISTINCT who) OVER w, histogram(tags[1]) OVER w, sum(counts['x']) FILTER (WHERE len(tags) > 0) OVER w FROM e WINDOW w AS (ORDER BY id) ORDER BY id;
--> 1 | 1 | {a=1} | 1
--> 2 | 2 | {a=1} | 1
--> 3 | 2 | {a=2} | 3
--> 4 | 2 | {a=2} | 3
--> 5 | 3 | {a=3} | 3
--> 6 | 4 | {a=3, a tag that is not short=1} | 4
SELECT id, (lag(who) OVER (ORDER BY id)).name, [n * id FOR n IN list(id) OVER (ORDER BY id ROWS 1 PRECEDING)] FROM e ORDER BY id;
--> 1 | NULL | [1]
--> 2 | Ada | [2, 4]
--> 3 | Bo | [6, 9]
--> 4 | Ada | [12, 16]
--> 5 | NULL | [20, 25]
--> 6 | NULL | [30, 36]
SELECT id, tag, place, row_number() OVER (PARTITION BY tag ORDER BY id) FROM e, unnest(tags) WITH ORDINALITY u(tag, place) ORDER BY id, place;
--> 1 | a | 1 | 1
--> 1 | b | 2 | 1
--> 3 | a | 1 | 2
--> 3 | b | 2 | 2
--> 5 | a | 1 | 3
--> 5 | NULL | 2 | 1
--> 6 | a tag that is not short | 1 | 1
SELECT id, unnest(list(who.age) OVER (ORDER BY id ROWS 1 PRECEDING)) AS age FROM e WHERE id < 4 ORDER BY id, age;
--> 1 | 30
--> 2 | 30
--> 2 | NULL
--> 3 | 30
--> 3 | NULL
SELECT id, who.* FROM e QUALIFY who IS DISTINCT FROM lag(who, 2) OVER (ORDER BY id) ORDER BY id;
--> 1 | Ada | 30
--> 2 | Bo | NULL
--> 4 | NULL | NULL
--> 5 | NULL | 7
--> 6 | Bo | 41
SELECT who.name, sum(count(*)) OVER (ORDER BY who.name, grouping(who.name)), lag(list_sort(list(id))) OVER (ORDER BY who.name, grouping(who.name)) FROM e GROUP BY ROLLUP (who.name) ORDER BY 2;
--> Ada | 2 | NULL
--> Bo | 4 | [1, 3]
--> NULL | 6 | [2, 6]
--> NULL | 12 | [4, 5]
SELECT id, to_json(last_value({t: tags, c: counts}) OVER (ORDER BY who, id ROWS BETWEEN CURRENT ROW AND 1 FOLLOWING)) ->> '$.c.x' FROM e ORDER BY id;
--> 1 | 2
--> 2 | NULL
--> 3 | 1
--> 4 | NULL
--> 5 | NULL
--> 6 | NULL
SELECT id, (SELECT max(r) FROM (SELECT rank() OVER (ORDER BY (x, e.id)) AS r FROM unnest(e.tags) u(x))) FROM e ORDER BY id;
--> 1 | 2
--> 2 | NULL
--> 3 | 2
--> 4 | NULL
--> 5 | 2
--> 6 | 1
SELECT id, mode(tags) OVER (PARTITION BY id % 2), quantile_cont(who.age, [0.25, 0.5]) OVER (ORDER BY id ROWS 2 PRECEDING) FROM e WHERE id IN (1, 3, 5, 6) ORDER BY id;
--> 1 | [a, b] | [30.0, 30.0]
--> 3 | [a, b] | [30.0, 30.0]
--> 5 | [a, b] | [18.5, 30.0]
--> 6 | [a tag that is not short] | [18.5, 30.0]
SELECT DISTINCT ON (tags[1]) id, nth_value(array_value(id, -id), 2) OVER (ORDER BY id DESC) FROM e ORDER BY tags[1], id;
--> 1 | [5, -5]
--> 6 | NULL
--> 2 | [5, -5]
