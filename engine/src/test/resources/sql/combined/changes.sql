-- Nested types, enums and queries of all kinds as the sources and targets of changes.
CREATE TYPE state AS ENUM ('new', 'paid', 'sent');
CREATE TABLE orders (id INTEGER PRIMARY KEY, state state DEFAULT 'new', lines STRUCT(item VARCHAR, n INTEGER)[] CHECK (len(lines) < 4), extra JSON,
  units AS (len(lines) + lines[1]['n']));
INSERT INTO orders BY NAME SELECT id, list({n: n, item: item} ORDER BY item) AS lines FROM (VALUES (1, 'tea', 2), (1, 'milk', 1), (2, 'salt', NULL), (3, 'tea', 5)) v(id, item, n) GROUP BY id;
SELECT id, state::VARCHAR, lines, units FROM orders ORDER BY id;
--> 1 | new | [{'item': milk, 'n': 1}, {'item': tea, 'n': 2}] | 3
--> 2 | new | [{'item': salt, 'n': NULL}] | NULL
--> 3 | new | [{'item': tea, 'n': 5}] | 6
INSERT INTO orders (id, lines) VALUES (1, [('rice', 4)]), (4, []) ON CONFLICT DO UPDATE SET lines = list_sort(lines || excluded.lines), state = 'paid';
UPDATE orders SET lines = lines || lines WHERE id = 1;
--! CHECK (len(lines) < 4) constraint failed
UPDATE orders SET lines = list_transform(lines, lambda l, i: struct_update(l, n := coalesce(l.n, 0) + i * r)) FROM (SELECT id, rank() OVER (ORDER BY units DESC NULLS LAST, id) AS r FROM orders) ranked WHERE ranked.id = orders.id;
UPDATE orders SET extra = json_deep_merge(coalesce(extra, '{}'), json_object('last', lines[-1], 'state', state)), state = enum_range(state)[enum_code(state) + 2] WHERE id <> 3;
SELECT id, state::VARCHAR, lines, units, extra FROM orders ORDER BY id;
--> 1 | sent | [{'item': milk, 'n': 3}, {'item': rice, 'n': 8}, {'item': tea, 'n': 8}] | 6 | {"last":{"item":"tea","n":8},"state":"paid"}
--> 2 | paid | [{'item': salt, 'n': 3}] | 4 | {"last":{"item":"salt","n":3},"state":"new"}
--> 3 | new | [{'item': tea, 'n': 6}] | 7 | NULL
--> 4 | paid | [] | NULL | {"state":"new"}
WITH RECURSIVE chain(id) AS (SELECT 4 UNION SELECT id // 2 FROM chain WHERE id > 2) DELETE FROM orders WHERE id IN (FROM chain) AND extra ->> '$.last.item' IS NULL;
MERGE INTO orders USING (UNPIVOT (SELECT 7 AS "2", 8 AS "9") ON COLUMNS(*)) s ON id = s.name::INTEGER
  WHEN MATCHED AND state > 'new'::state THEN UPDATE SET lines = list_filter(lines, lambda l: l.n > s.value)
  WHEN NOT MATCHED THEN INSERT (id, lines) VALUES (s.name::INTEGER, [{item: 'gift', n: s.value}]);
SELECT id, state::VARCHAR, lines, units FROM orders ORDER BY id;
--> 1 | sent | [{'item': milk, 'n': 3}, {'item': rice, 'n': 8}, {'item': tea, 'n': 8}] | 6
--> 2 | paid | [] | NULL
--> 3 | new | [{'item': tea, 'n': 6}] | 7
--> 9 | new | [{'item': gift, 'n': 8}] | 9
PIVOT (SELECT state::VARCHAR AS state, unnest(lines, recursive := true) FROM orders) ON item USING sum(n) ORDER BY state;
--> new | 8 | NULL | NULL | 6
--> sent | NULL | 3 | 8 | 8
CREATE MACRO reach(start) AS TABLE WITH RECURSIVE r(id, hops) USING KEY (id, min(hops)) AS (SELECT start, 0 UNION SELECT o.id, hops + 1 FROM r JOIN orders o ON o.id IN (r.id + 1, r.id * 3)) FROM r;
SELECT o.id, list((r.id, hops) ORDER BY r.id) FROM orders o, reach(o.id) r GROUP BY ALL ORDER BY 1;
--> 1 | [(1, 0), (2, 1), (3, 1), (9, 2)]
--> 2 | [(2, 0), (3, 1), (9, 2)]
--> 3 | [(3, 0), (9, 1)]
--> 9 | [(9, 0)]
CREATE TABLE hops AS FROM reach(1);
SELECT sum(hops), typeof(any_value(hops)) FROM hops;
--> 4 | INTEGER
