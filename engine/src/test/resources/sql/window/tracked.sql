-- The aggregates that follow a moving frame's values. Each query counts the rows that differ from aggregating the frame's list anew.
CREATE TABLE t AS SELECT range AS i, range // 90 AS p, nullif(range * range // 7 % 13, 5) AS n, 'value number ' || n AS s,
    CASE range % 31 WHEN 0 THEN 'nan' WHEN 9 THEN '-inf' WHEN 10 THEN 'inf' ELSE (range * 37 % 17 - 8) / 4 END AS d,
    DATE '2020-01-01' + n::INTEGER AS day FROM range(200);
CREATE MACRO anew(l) AS (SELECT (mode(x.s ORDER BY x.i), histogram(x.n), approx_top_k(x.s, 3 ORDER BY x.i), mad(x.d), mad(x.n::DECIMAL(9, 2)), mad(x.day),
    round(entropy(x.n), 9), approx_count_distinct(x.s), approx_quantile(x.d, [0, 0.25, 0.5, 1]), approx_quantile(x.n, 0.5)) FROM unnest(l) u(x));

SELECT count(*), count(*) FILTER (tracked IS DISTINCT FROM anew(l)) FROM (
    SELECT list(t) OVER w AS l, (mode(s) OVER w, histogram(n) OVER w, approx_top_k(s, 3) OVER w, mad(d) OVER w, mad(n::DECIMAL(9, 2)) OVER w,
        mad(day) OVER w, round(entropy(n) OVER w, 9), approx_count_distinct(s) OVER w, approx_quantile(d, [0, 0.25, 0.5, 1]) OVER w,
        approx_quantile(n, 0.5) OVER w) AS tracked
    FROM t WINDOW w AS (PARTITION BY p ORDER BY i ROWS BETWEEN 7 PRECEDING AND 2 FOLLOWING));
--> 200 | 0

SELECT count(*), count(*) FILTER (tracked IS DISTINCT FROM anew(l)) FROM (
    SELECT list(t) OVER w AS l, (mode(s) OVER w, histogram(n) OVER w, approx_top_k(s, 3) OVER w, mad(d) OVER w, mad(n::DECIMAL(9, 2)) OVER w,
        mad(day) OVER w, round(entropy(n) OVER w, 9), approx_count_distinct(s) OVER w, approx_quantile(d, [0, 0.25, 0.5, 1]) OVER w,
        approx_quantile(n, 0.5) OVER w) AS tracked
    FROM t WINDOW w AS (ORDER BY i ROWS BETWEEN 3 PRECEDING AND 2 PRECEDING));
--> 200 | 0

SELECT count(*), count(*) FILTER (tracked IS DISTINCT FROM anew(l)) FROM (
    SELECT list(t) OVER w AS l, (mode(s) OVER w, histogram(n) OVER w, approx_top_k(s, 3) OVER w, mad(d) OVER w, mad(n::DECIMAL(9, 2)) OVER w,
        mad(day) OVER w, round(entropy(n) OVER w, 9), approx_count_distinct(s) OVER w, approx_quantile(d, [0, 0.25, 0.5, 1]) OVER w,
        approx_quantile(n, 0.5) OVER w) AS tracked
    FROM t WINDOW w AS (ORDER BY i ROWS BETWEEN i * 7 % 40 PRECEDING AND i % 5 FOLLOWING EXCLUDE CURRENT ROW));
--> 200 | 0

SELECT count(*), count(*) FILTER (tracked IS DISTINCT FROM anew(l)) FROM (
    SELECT list(t) OVER w AS l, (mode(s) OVER w, histogram(n) OVER w, approx_top_k(s, 3) OVER w, mad(d) OVER w, mad(n::DECIMAL(9, 2)) OVER w,
        mad(day) OVER w, round(entropy(n) OVER w, 9), approx_count_distinct(s) OVER w, approx_quantile(d, [0, 0.25, 0.5, 1]) OVER w,
        approx_quantile(n, 0.5) OVER w) AS tracked
    FROM t WINDOW w AS (PARTITION BY p ORDER BY i));
--> 200 | 0

-- Arguments that are stored in fewer than eight bytes.
SELECT count(*), count(*) FILTER (moving IS DISTINCT FROM whole) FROM (
  SELECT (mad(f) OVER w, approx_quantile(n, 0.5) OVER w, approx_quantile(day, 0.5) OVER w) AS moving,
    (list_aggregate(list(f) OVER w, 'mad'), list_aggregate(list(n) OVER w, 'approx_quantile', 0.5), list_aggregate(list(day) OVER w, 'approx_quantile', 0.5)) AS whole
  FROM (SELECT i, (i * 7 % 11 - 5)::FLOAT AS f, (i * 7 % 11 - 5)::INTEGER AS n, DATE '2020-01-01' + n AS day FROM range(300) t(i))
  WINDOW w AS (ORDER BY i ROWS 2 PRECEDING));
--> 300 | 0

-- The best few rows of a frame, and the aggregates of its distinct or reordered values.
CREATE TABLE best AS SELECT i, i % 2 AS p, CASE WHEN i % 7 > 0 THEN i * 5 % 11 END AS n, 'value number ' || i * 3 % 5 AS s FROM range(200) t(i);
SELECT count(*), count(*) FILTER (moving IS DISTINCT FROM (
    SELECT (max(n, 3), min(DISTINCT s, 2), arg_max(i, n, 2 ORDER BY i DESC), arg_min(s, i, 4) FILTER (n > 5), mode(s ORDER BY i DESC),
        mode(DISTINCT n ORDER BY n DESC), mad(DISTINCT n), histogram(DISTINCT s), round(entropy(DISTINCT n), 9), list(i ORDER BY i) FILTER (n = 3))
    FROM best b WHERE b.p = a.p AND b.i BETWEEN a.i - 18 AND a.i + 4))
FROM (
    SELECT i, p, (max(n, 3) OVER w, min(DISTINCT s, 2) OVER w, arg_max(i, n, 2 ORDER BY i DESC) OVER w, arg_min(s, i, 4) FILTER (n > 5) OVER w,
        mode(s ORDER BY i DESC) OVER w, mode(DISTINCT n ORDER BY n DESC) OVER w, mad(DISTINCT n) OVER w, histogram(DISTINCT s) OVER w,
        round(entropy(DISTINCT n) OVER w, 9), list(i) FILTER (n = 3) OVER w) AS moving
    FROM best WINDOW w AS (PARTITION BY p ORDER BY i ROWS BETWEEN 9 PRECEDING AND 2 FOLLOWING)) a;
--> 200 | 0
