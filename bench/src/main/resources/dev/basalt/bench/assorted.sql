-- Sixty queries on the TPC-H tables that no standard benchmark has. Each is about one operator or one family of functions.

-- name: many_aggregates
SELECT l_linestatus, min(l_shipdate), max(l_shipdate), min(l_quantity), max(l_quantity), avg(l_tax), sum(l_discount), count(l_partkey),
  min(l_suppkey), max(l_suppkey), sum(l_linenumber), avg(l_linenumber), max(l_receiptdate), min(l_commitdate)
FROM lineitem GROUP BY 1 ORDER BY 1;

-- name: filtered_aggregates
SELECT year(l_shipdate) AS y, count(*) FILTER (l_shipmode = 'AIR'), sum(l_quantity) FILTER (l_returnflag = 'R'),
  avg(l_discount) FILTER (l_quantity > 25), max(l_tax) FILTER (l_linenumber = 1)
FROM lineitem GROUP BY 1 ORDER BY 1;

-- name: conditional_sums
SELECT l_suppkey % 10 AS k, sum(CASE WHEN l_quantity < 10 THEN 1 ELSE 0 END), sum(CASE WHEN l_quantity BETWEEN 10 AND 30 THEN l_tax ELSE 0 END),
  sum(CASE l_returnflag WHEN 'A' THEN l_discount WHEN 'R' THEN -l_discount END)
FROM lineitem GROUP BY 1 ORDER BY 1;

-- name: statistics
SELECT l_shipinstruct, stddev(l_quantity), var_pop(l_discount), corr(l_quantity, l_extendedprice), regr_slope(l_extendedprice, l_quantity)
FROM lineitem GROUP BY 1 ORDER BY 1;

-- name: arg_extremes
SELECT count(*), sum(first_order), sum(dearest)
FROM (SELECT arg_min(o_totalprice, o_orderkey) AS first_order, arg_max(o_orderdate - DATE '1992-01-01', o_orderkey) AS dearest FROM orders GROUP BY o_custkey);

-- name: joined_strings
SELECT max(length(s)), count(*) FROM (SELECT string_agg(o_orderpriority, ',' ORDER BY o_orderkey) AS s FROM orders GROUP BY o_custkey);

-- name: modes
SELECT o_orderpriority, mode(o_orderstatus), entropy(o_clerk) FROM orders GROUP BY 1 ORDER BY 1;

-- name: global_quantiles
SELECT quantile_disc(l_extendedprice, [0.1, 0.5, 0.99]), median(l_partkey) FROM lineitem;

-- name: distinct_pairs
SELECT count(*) FROM (SELECT DISTINCT l_suppkey, l_shipdate FROM lineitem);

-- name: distinct_comments
SELECT count(DISTINCT o_comment) FROM orders;

-- name: rollup_dates
SELECT count(*), sum(n), sum(total)
FROM (SELECT count(*) AS n, sum(o_totalprice) AS total FROM orders GROUP BY ROLLUP (year(o_orderdate), month(o_orderdate), o_orderdate, o_orderpriority));

-- name: having_duplicates
SELECT count(*) FROM (SELECT l_orderkey, l_suppkey FROM lineitem GROUP BY ALL HAVING count(*) > 1);

-- name: running_total
SELECT max(total) FROM (SELECT sum(o_totalprice) OVER (PARTITION BY o_custkey ORDER BY o_orderkey) AS total FROM orders);

-- name: share_of_group
SELECT max(share) FROM (SELECT o_totalprice / sum(o_totalprice) OVER (PARTITION BY o_clerk) AS share FROM orders);

-- name: deciles
SELECT decile, min(o_totalprice), count(*) FROM (SELECT o_totalprice, ntile(10) OVER (ORDER BY o_totalprice) AS decile FROM orders) GROUP BY 1 ORDER BY 1;

-- name: dense_ranks
SELECT sum(r) FROM (SELECT dense_rank() OVER (PARTITION BY ps_suppkey ORDER BY ps_availqty DESC) AS r FROM partsupp);

-- name: range_frame
SELECT max(n) FROM (SELECT count(*) OVER (PARTITION BY o_clerk ORDER BY o_orderdate RANGE BETWEEN INTERVAL 30 DAY PRECEDING AND CURRENT ROW) AS n FROM orders);

-- name: sessions
SELECT max(visit) FROM (
  SELECT sum(is_new) OVER (PARTITION BY o_custkey ORDER BY o_orderdate, o_orderkey) AS visit
  FROM (SELECT *, (o_orderdate - lag(o_orderdate) OVER (PARTITION BY o_custkey ORDER BY o_orderdate, o_orderkey) > 60)::INTEGER AS is_new FROM orders));

-- name: moving_median
SELECT sum(m) FROM (SELECT median(ps_availqty) OVER (ORDER BY ps_partkey, ps_suppkey ROWS 50 PRECEDING) AS m FROM partsupp);

-- name: fill_forward
SELECT sum(known) FROM (SELECT last_value(nullif(o_custkey % 4, 0) IGNORE NULLS) OVER (ORDER BY o_orderkey) AS known FROM orders);

-- name: join_on_or
SELECT count(*) FROM supplier JOIN (FROM customer WHERE c_custkey <= 10000) ON s_phone = c_phone OR s_acctbal = c_acctbal;

-- name: join_on_strings
SELECT count(*) FROM orders JOIN customer ON 'Customer#' || lpad(o_custkey::VARCHAR, 9, '0') = c_name;

-- name: full_join
SELECT count(*), count(a.k), count(b.k)
FROM (SELECT o_orderkey AS k FROM orders WHERE o_orderstatus = 'F') a FULL JOIN (SELECT DISTINCT l_orderkey AS k FROM lineitem WHERE l_quantity > 45) b ON a.k = b.k;

-- name: not_in
SELECT count(*) FROM orders WHERE o_orderkey NOT IN (SELECT l_orderkey FROM lineitem WHERE l_shipmode = 'MAIL');

-- name: self_join
SELECT count(*) FROM orders a JOIN orders b ON a.o_custkey = b.o_custkey AND a.o_orderkey < b.o_orderkey AND a.o_orderpriority = b.o_orderpriority;

-- name: join_then_group
SELECT count(*), max(spent) FROM (SELECT c_name, sum(o_totalprice) AS spent FROM customer JOIN orders ON c_custkey = o_custkey GROUP BY c_name);

-- name: wide_join_top
SELECT * FROM orders JOIN customer ON c_custkey = o_custkey ORDER BY o_totalprice DESC, o_orderkey LIMIT 20;

-- name: correlated_average
SELECT count(*) FROM orders a WHERE o_totalprice > 2 * (SELECT avg(o_totalprice) FROM orders b WHERE a.o_custkey = b.o_custkey);

-- name: lateral_top
SELECT count(*), sum(o_totalprice)
FROM customer, LATERAL (SELECT o_totalprice FROM orders WHERE o_custkey = c_custkey ORDER BY o_totalprice DESC LIMIT 3) WHERE c_nationkey < 10;

-- name: intersect
SELECT count(*) FROM (SELECT o_custkey FROM orders WHERE year(o_orderdate) = 1995 INTERSECT SELECT o_custkey FROM orders WHERE year(o_orderdate) = 1996);

-- name: union_distinct
SELECT count(*) FROM (SELECT c_comment FROM customer UNION SELECT p_comment FROM part UNION SELECT ps_comment FROM partsupp);

-- name: sort_strings
SELECT o_comment FROM orders ORDER BY o_comment OFFSET 1499990;

-- name: top_wide
SELECT * FROM lineitem ORDER BY l_extendedprice DESC, l_orderkey, l_linenumber LIMIT 100;

-- name: deep_page
SELECT o_orderkey, o_totalprice FROM orders ORDER BY o_totalprice DESC, o_orderkey LIMIT 50 OFFSET 100000;

-- name: date_parts
SELECT dayofweek(l_shipdate) AS d, quarter(l_commitdate) AS q, max(week(l_receiptdate)), count(*) FROM lineitem GROUP BY ALL ORDER BY ALL;

-- name: date_differences
SELECT avg(date_diff('day', l_shipdate, l_receiptdate)), max(date_diff('month', l_commitdate, l_receiptdate)), min(l_shipdate + INTERVAL 1 MONTH) FROM lineitem;

-- name: truncated_times
SELECT count(DISTINCT date_trunc('hour', o_orderdate + to_seconds(o_custkey))), max(epoch(o_orderdate + to_minutes(o_custkey))) FROM orders;

-- name: text_to_numbers
SELECT sum(substr(o_clerk, 7)::INTEGER), sum((o_totalprice::VARCHAR)::DOUBLE), max((o_orderdate::VARCHAR)::DATE) FROM orders;

-- name: doubles_to_text
SELECT max(length((o_totalprice::DOUBLE / 7)::VARCHAR)) FROM orders;

-- name: formatted
SELECT max(printf('%08d:%s:%.2f', o_orderkey, o_orderstatus, o_totalprice::DOUBLE)), min(format('{}-{}', o_custkey, o_clerk)) FROM orders;

-- name: string_parts
SELECT split_part(p_name, ' ', 2) AS colour, max(right(p_name, 5)), min(reverse(p_name)) FROM part GROUP BY 1 ORDER BY 1;

-- name: string_search
SELECT count(*) FILTER (contains(l_comment, 'pack')), count(*) FILTER (l_comment LIKE 'fu%'), sum(strpos(l_comment, 'the')) FROM lineitem;

-- name: letter_case
SELECT max(lower(c_address)), min(upper(o_comment)), sum(length(o_comment)) FROM customer JOIN orders ON c_custkey = o_custkey;

-- name: edit_distance
SELECT sum(levenshtein(p_name, p_type)), max(jaro_winkler_similarity(p_name, p_comment)), sum(damerau_levenshtein(p_comment, p_container)) FROM part;

-- name: regex_replace
SELECT max(regexp_replace(ps_comment, '[aeiou]+', '*', 'g')) FROM partsupp WHERE ps_partkey <= 50000;

-- name: regex_filter
SELECT count(*) FROM orders WHERE regexp_matches(o_comment, '(quick|bold)ly.*(deposits|accounts)');

-- name: translate
SELECT max(translate(c_phone, '0123456789', 'abcdefghij')), max(concat_ws('|', c_name, c_mktsegment, c_phone)), min(rtrim(c_comment, ' .s')) FROM customer;

-- name: rounding
SELECT sum(round(l_extendedprice * l_discount, 1)), sum(floor(l_extendedprice / 7)), sum(abs(l_quantity - 25)), sum(greatest(l_tax, l_discount)) FROM lineitem;

-- name: integer_arithmetic
SELECT sum((l_orderkey * 31 + l_partkey) % 1000), sum(l_suppkey // 7), bit_xor(l_partkey << 3 | l_linenumber) FROM lineitem;

-- name: powers
SELECT sum(pow(o_totalprice, 0.3)), avg(exp(-o_custkey / 1e5)), sum(sin(o_orderkey)) FROM orders;

-- name: null_handling
SELECT sum(coalesce(nullif(l_linenumber, 1), l_suppkey)), count(nullif(l_shipmode, 'AIR')), count(*) FILTER (nullif(l_tax, 0) IS DISTINCT FROM l_discount) FROM lineitem;

-- name: json_arrays
SELECT sum(json_array_length(j)), max(j ->> 1) FROM (SELECT json_array(ps_partkey, ps_comment, ps_availqty) AS j FROM partsupp);

-- name: structs
SELECT max(s.price), count(DISTINCT s.who) FROM (SELECT {who: {id: o_custkey, status: o_orderstatus}, price: o_totalprice} AS s FROM orders);

-- name: list_sets
SELECT sum(len(list_distinct(words))), count(*) FILTER (list_contains(words, 'red')), max(array_to_string(list_sort(words), '+'))
FROM (SELECT string_split(p_name, ' ') AS words FROM part);

-- name: unnest_ranges
SELECT count(*), sum(n) FROM (SELECT unnest(range(p_size)) AS n FROM part);

-- name: unpivot
SELECT kind, max(day), count(*) FROM (UNPIVOT (SELECT l_shipdate, l_commitdate, l_receiptdate FROM lineitem) ON COLUMNS(*) INTO NAME kind VALUE day) GROUP BY 1 ORDER BY 1;

-- name: reachable
WITH RECURSIVE reached(id) AS (
  SELECT 1::BIGINT UNION SELECT (ps_partkey * 7 + ps_suppkey) % 200000 + 1 FROM reached JOIN partsupp ON ps_partkey = id)
SELECT count(*) FROM reached;

-- name: calendar
SELECT count(*), sum(n) FROM range(DATE '1992-01-01', DATE '1999-01-01', INTERVAL 1 DAY) days(day)
LEFT JOIN (SELECT o_orderdate, count(*) AS n FROM orders GROUP BY 1) ON o_orderdate = day::DATE;

-- name: several_scans
SELECT (SELECT avg(l_extendedprice) FROM lineitem WHERE l_quantity < 10), (SELECT avg(l_extendedprice) FROM lineitem WHERE l_quantity BETWEEN 10 AND 30),
  (SELECT count(*) FROM lineitem WHERE l_quantity > 30);

-- name: long_in_list
SELECT count(*), sum(l_quantity) FROM lineitem WHERE l_partkey IN (SELECT range * 97 FROM range(2000)) AND l_shipmode NOT IN ('AIR', 'FOB');
