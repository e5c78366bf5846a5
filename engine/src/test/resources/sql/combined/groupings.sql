-- Grouping sets, column sets and macros over nested, collated and zoned values.
SET TimeZone = 'America/New_York';
CREATE TABLE sales (shop VARCHAR COLLATE de.nocase, sold TIMESTAMPTZ, tags VARCHAR[], price DECIMAL(6, 2), size STRUCT(w INTEGER, h INTEGER));
INSERT INTO sales VALUES ('Öko', '2024-03-10 01:30', ['a'], 1.25, {w: 1, h: 2}), ('öko', '2024-03-10 23:30', ['a', 'b'], 2.50, {w: 1, h: NULL}),
  ('Post', '2024-03-11 00:30', [], NULL, NULL), ('ost', '2024-03-09 12:00', NULL, 4.00, {w: 3, h: 4}), (NULL, NULL, ['b'], 0.05, {w: 1, h: 2});
SELECT lower(shop), sold::DATE AS day, grouping(shop, sold::DATE), decimal_average(price) FROM sales GROUP BY ROLLUP (shop, sold::DATE) ORDER BY shop, day, 3;
--> öko | 2024-03-10 | 0 | 1.88
--> öko | NULL | 1 | 1.88
--> ost | 2024-03-09 | 0 | 4.00
--> ost | NULL | 1 | 4.00
--> post | 2024-03-11 | 0 | NULL
--> post | NULL | 1 | NULL
--> NULL | NULL | 0 | 0.05
--> NULL | NULL | 1 | 0.05
--> NULL | NULL | 3 | 1.95
SELECT tags[1] AS tag, size.w AS w, count(*), flatten(list(tags ORDER BY price)) FROM sales GROUP BY CUBE (tag, w) HAVING count(*) > 1 ORDER BY ALL;
--> a | 1 | 2 | [a, a, b]
--> a | NULL | 2 | [a, a, b]
--> NULL | 1 | 3 | [b, a, a, b]
--> NULL | NULL | 2 | []
--> NULL | NULL | 5 | [b, a, a, b]
SELECT size, sum(price), sum(sum(price)) OVER (ORDER BY size DESC) FROM sales GROUP BY GROUPING SETS ((size), (size)) ORDER BY ALL;
--> {'w': 1, 'h': 2} | 1.30 | 15.60
--> {'w': 1, 'h': 2} | 1.30 | 15.60
--> {'w': 1, 'h': NULL} | 2.50 | 13.00
--> {'w': 1, 'h': NULL} | 2.50 | 13.00
--> {'w': 3, 'h': 4} | 4.00 | 8.00
--> {'w': 3, 'h': 4} | 4.00 | 8.00
--> NULL | NULL | 15.60
--> NULL | NULL | 15.60
SELECT lower(min(COLUMNS(* EXCLUDE (s.tags, s.size, s.price))::VARCHAR)) FROM sales s;
--> öko | 2024-03-09 12:00:00-05
SELECT COLUMNS(lambda c: c IN ('w', 'h')) * 2 FROM (SELECT size.* FROM sales) WHERE COLUMNS(*) IS NOT NULL ORDER BY ALL;
--> 2 | 4
--> 2 | 4
--> 6 | 8
SELECT lower(shop), time_bucket(INTERVAL 1 DAY, sold, 'America/New_York'), max(sold) - min(sold) FROM sales GROUP BY shop, 2 ORDER BY shop, 2;
--> öko | 2024-03-10 00:00:00-05 | 21:00:00
--> ost | 2024-03-09 00:00:00-05 | 00:00:00
--> post | 2024-03-11 00:00:00-04 | 00:00:00
--> NULL | NULL | NULL
SELECT DISTINCT ON (shop) price, lag(price) OVER (PARTITION BY shop ORDER BY sold) FROM sales ORDER BY shop, sold DESC;
--> 2.50 | 1.25
--> 4.00 | NULL
--> NULL | NULL
--> 0.05 | NULL
SELECT tag, lower(arg_min(shop, sold)), string_agg(lower(shop), '<' ORDER BY shop) FROM sales, unnest(tags || ['all']) u(tag) GROUP BY tag ORDER BY tag;
--> a | öko | öko<öko
--> all | öko | öko<öko<post
--> b | öko | öko
CREATE MACRO share(x) AS round(x / sum(x) OVER (), 2);
CREATE MACRO area(s) AS invoke(lambda w, h: w * coalesce(h, w), s.w, s.h);
SELECT area(size) AS a, share(sum(price)) FROM sales GROUP BY a ORDER BY a;
--> 1 | 0.32
--> 2 | 0.17
--> 12 | 0.51
--> NULL | NULL
SELECT price, (SELECT list(area(o.size) ORDER BY o.shop, o.sold) FROM sales o WHERE o.shop <= s.shop AND o.sold::DATE <= s.sold::DATE) FROM sales s ORDER BY price;
--> 0.05 | NULL
--> 1.25 | [2, 1]
--> 2.50 | [2, 1]
--> 4.00 | [12]
--> NULL | [2, 1, 12, NULL]
SELECT lower(shop), json_group_object(hour(sold), to_json(size)) ->> '$.23.w' FROM sales WHERE sold IS NOT NULL GROUP BY shop ORDER BY shop;
--> öko | 1
--> ost | NULL
--> post | NULL
SELECT lower(s) FROM (SELECT shop AS s FROM sales UNION BY NAME SELECT 'OST' AS s, NULL AS other) ORDER BY s DESC NULLS LAST;
--> post
--> ost
--> öko
--> NULL
SELECT price, first_value(price) OVER (ORDER BY shop, price GROUPS BETWEEN 1 FOLLOWING AND 2 FOLLOWING), count(*) OVER (ORDER BY shop RANGE CURRENT ROW EXCLUDE CURRENT ROW) FROM sales ORDER BY price;
--> 0.05 | NULL | 0
--> 1.25 | 2.50 | 1
--> 2.50 | 4.00 | 1
--> 4.00 | NULL | 0
--> NULL | 0.05 | 0
SELECT [lower(s) FOR s IN list_reverse_sort(list(shop))], list_position(list(shop ORDER BY price), 'ÖKO'), lower(list_min(list(shop))) FROM sales;
--> [post, ost, öko, öko, NULL] | 2 | öko
SELECT price, CASE shop WHEN 'POST' THEN 1 WHEN 'ÖKO' THEN 2 END, nullif(shop, 'OST') IS NULL, shop BETWEEN 'o' AND 'p', shop NOT IN ('post', 'x') FROM sales ORDER BY price;
--> 0.05 | NULL | true | NULL | NULL
--> 1.25 | 2 | false | true | true
--> 2.50 | 2 | false | true | true
--> 4.00 | NULL | true | true | true
--> NULL | 1 | false | false | false
FROM (SELECT shop, price FROM sales) PIVOT (sum(price) FOR shop IN ('ÖKO', 'OST'));
--> 3.75 | 4.00
-- DuckDB also gives the two rows of Öko, which is the least shop.
SELECT price FROM sales WHERE shop > ANY (SELECT shop FROM sales) AND (shop, 1) <> ('POST', 1) ORDER BY price;
--> 4.00
SELECT price, count(DISTINCT shop) OVER (ORDER BY price), lower(max(shop) OVER (ORDER BY price ROWS 1 PRECEDING)) FROM sales ORDER BY price;
--> 0.05 | 0 | NULL
--> 1.25 | 1 | öko
--> 2.50 | 1 | öko
--> 4.00 | 2 | ost
--> NULL | 3 | post
