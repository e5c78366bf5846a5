-- Aggregates whose states grow: through merges, spills, grouping sets and windows.
CREATE TABLE t AS SELECT i, i % 3 AS g, CASE WHEN i % 11 > 0 THEN i * 7919 % 1000 END AS x, 'a string beyond twelve ' || (i * i % 13) AS s FROM range(20000) r(i);
SELECT g, median(x), quantile_disc(x, [0.1, 0.99]), median(s), mad(x), round(entropy(x), 9), histogram(x // 400), round(kurtosis(x), 9), round(regr_slope(x, i), 9) FROM t GROUP BY ROLLUP (g);
--> NULL | 499.0 | [100, 990] | a string beyond twelve 12 | 250.0 | 9.965464483 | {0=7272, 1=7273, 2=3636} | -1.19987419 | -5.014e-06
--> 0 | 499.0 | [99, 990] | a string beyond twelve 12 | 250.0 | 9.957550749 | {0=2426, 1=2424, 2=1210} | -1.199890904 | 8.767e-06
--> 1 | 500.0 | [99, 989] | a string beyond twelve 12 | 250.0 | 9.957416106 | {0=2424, 1=2425, 2=1212} | -1.199088132 | -1.0259e-05
--> 2 | 500.0 | [100, 989] | a string beyond twelve 12 | 250.0 | 9.957431157 | {0=2422, 1=2424, 2=1214} | -1.200647068 | -1.3553e-05

SELECT g, md5(string_agg(s, '' ORDER BY x DESC NULLS FIRST, i)), list(i ORDER BY s, i DESC)[:3], list_sum(list(x)), len(list(x)), max(x, 3), arg_min(s, -i, 2), first(s ORDER BY -i), mode(least(x, 900)) FROM t GROUP BY CUBE (g);
--> NULL | 250320bd94c0f74951481f1ba6a355f2 | [19994, 19981, 19968] | 9081661 | 20000 | [999, 999, 999] | [a string beyond twelve 12, a string beyond twelve 3] | a string beyond twelve 12 | 900
--> 0 | 8e116efd008f973d556161f79fae55fa | [19968, 19929, 19890] | 3025860 | 6667 | [999, 999, 999] | [a string beyond twelve 3, a string beyond twelve 1] | a string beyond twelve 3 | 900
--> 1 | 0965621075cb0692e5e27854220593ed | [19981, 19942, 19903] | 3027887 | 6667 | [999, 999, 999] | [a string beyond twelve 12, a string beyond twelve 4] | a string beyond twelve 12 | 900
--> 2 | fd0b9c75c1ed32df951d59c9ea9e7381 | [19994, 19955, 19916] | 3027914 | 6666 | [999, 999, 999] | [a string beyond twelve 9, a string beyond twelve 0] | a string beyond twelve 9 | 900

SELECT count(*), sum(m), sum(len(l)), sum(l[1]), sum(len(j)), sum(cardinality(h)) FROM (SELECT median(x) m, list(x ORDER BY i DESC) l, string_agg(s) j, histogram(s) h FROM t GROUP BY i * 31 % 9001);
--> 9001 | 4495959.5 | 20000 | 4086742 | 497152 | 19000

SELECT g, list(DISTINCT x // 250 ORDER BY x // 250 DESC), median(DISTINCT x) FILTER (i < 100), string_agg(i, '+' ORDER BY i) FILTER (i < 5) FROM t GROUP BY g;
--> 0 | [3, 2, 1, 0, NULL] | 490.5 | 0+3
--> 1 | [3, 2, 1, 0, NULL] | 475.0 | 1+4
--> 2 | [3, 2, 1, 0, NULL] | 506.0 | 2

SELECT g, ARRAY(SELECT i FROM t WHERE i < 2 * o.g ORDER BY i DESC), (SELECT median(i) FROM t WHERE i < o.g) FROM (SELECT DISTINCT g FROM t) o;
--> 1 | [1, 0] | 0.0
--> 2 | [3, 2, 1, 0] | 0.5
--> 0 | [] | NULL

-- The estimates keep within their bounds.
SELECT approx_count_distinct(s), abs(approx_count_distinct(i) / 20000 - 1) < 0.05, abs(approx_count_distinct(x) / 1000 - 1) < 0.05, abs(approx_quantile(i, 0.5) - 10000) < 100, abs(approx_quantile(i, 0.999) - 19980) < 10, approx_quantile(i, [0, 1]) FROM t;
--> 7 | true | true | true | true | [0, 19999]

SELECT i, median(x) OVER w, quantile_disc(s, [0, 1]) OVER w, list(x) OVER w, string_agg(g, '' ORDER BY i DESC) OVER w, histogram(g) OVER w, mad(x) OVER w, max(x, 2) OVER w, list(i) OVER (PARTITION BY g ORDER BY i), median(x) OVER (PARTITION BY g) FROM t WHERE i < 6 WINDOW w AS (ORDER BY i ROWS BETWEEN 3 PRECEDING AND 1 PRECEDING);
--> 1 | NULL | [a string beyond twelve 0, a string beyond twelve 0] | [NULL] | 0 | {0=1} | NULL | NULL | [1] | 797.5
--> 4 | 838.0 | [a string beyond twelve 1, a string beyond twelve 9] | [919, 838, 757] | 021 | {0=1, 1=1, 2=1} | 81.0 | [919, 838] | [1, 4] | 797.5
--> 2 | 919.0 | [a string beyond twelve 0, a string beyond twelve 1] | [NULL, 919] | 10 | {0=1, 1=1} | 0.0 | [919] | [2] | 716.5
--> 5 | 757.0 | [a string beyond twelve 3, a string beyond twelve 9] | [838, 757, 676] | 102 | {0=1, 1=1, 2=1} | 81.0 | [838, 757] | [2, 5] | 716.5
--> 0 | NULL | NULL | NULL | NULL | NULL | NULL | NULL | [0] | 757.0
--> 3 | 878.5 | [a string beyond twelve 0, a string beyond twelve 4] | [NULL, 919, 838] | 210 | {0=1, 1=1, 2=1} | 40.5 | [919, 838] | [0, 3] | 757.0

SELECT sum(a), sum(b), sum(c) FROM (SELECT median(x) OVER (ORDER BY i ROWS 5000 PRECEDING) a, quantile_disc(x, 0.9) OVER (PARTITION BY g ORDER BY i) b, median(DISTINCT x // 10) OVER (ORDER BY i ROWS BETWEEN 9 PRECEDING AND 9 FOLLOWING EXCLUDE CURRENT ROW) c FROM t);
--> 9999393.0 | 17982922 | 990035.0

SELECT i, round(geomean(i + 1) OVER (ORDER BY i), 6), round(skewness(x) OVER (ORDER BY i ROWS 3 PRECEDING), 6) FROM t WHERE i < 5;
--> 0 | 1.0 | NULL
--> 1 | 1.414214 | NULL
--> 2 | 1.817121 | NULL
--> 3 | 2.213364 | 0.0
--> 4 | 2.605171 | 0.0

-- Histograms with bins.
SELECT histogram(x, [5, 2, 2]), histogram(x, [1, 100]), histogram(x::DECIMAL(4, 1), [2.5]), histogram(x::VARCHAR, ['2']), histogram_exact(x, [2, 50]),
    histogram(DATE '2020-01-01' + x::INTEGER, [DATE '2020-01-02']), histogram(x, [1]) FILTER (false), histogram(x, equi_width_bins(0, 7, 2, true))
FROM range(8) t(x);
--> {2=3, 5=3, 9223372036854775807=2} | {1=2, 100=6} | {2.5=3, inf=5} | {2=3, ''=5} | {2=1, 50=0, 9223372036854775807=7} | {2020-01-02=2, infinity=6} | NULL | {5=6, 10=2}

SELECT arg_max_nulls_last(a, b), arg_min_nulls_last(a, b), arg_min_nulls_last(a, b) FILTER (a = 1) FROM (VALUES (1, NULL), (NULL, 2), (3, 1)) t(a, b);
--> NULL | 3 | 1

SELECT arg_max_nulls_last(x, y, 2), arg_min_nulls_last(x, y, 9), arg_max_nulls_last(x, y, 1) FILTER (x > 9) FROM (VALUES (1, 5), (NULL, 7), (3, NULL), (4, 2)) t(x, y);
--> [NULL, 1] | [4, 1, NULL, 3] | NULL

-- The best rows by keys of each width, with enough rows for pruning.
SELECT g, max(n::TINYINT, 2), min(n::SMALLINT, 2), max(n::INTEGER, 2), min(n * 100000000000, 2), max(n / 2, 2), min(n / 2, 2),
    first(n ORDER BY n::TINYINT DESC), last(n ORDER BY nullif(n, 3) * 100000000000), first(n ORDER BY nullif(n, 3)::INTEGER NULLS FIRST), arg_min(n, -n)
FROM (SELECT i % 2 AS g, i * 37 % 101 - 50 AS n FROM range(101) t(i)) GROUP BY g ORDER BY g;
--> 0 | [50, 49] | [-50, -46] | [50, 49] | [-5000000000000, -4600000000000] | [25.0, 24.5] | [-25.0, -23.0] | 50 | 3 | 3 | 50
--> 1 | [47, 46] | [-49, -48] | [47, 46] | [-4900000000000, -4800000000000] | [23.5, 23.0] | [-24.5, -24.0] | 47 | 47 | -49 | 47

CREATE TABLE spread AS SELECT i * i % 47 AS n, 'v' || floor(sqrt(i))::INTEGER AS s FROM range(36) t(i);
SELECT bin, count, length(trim(bar)) FROM histogram(spread, n, bin_count := 4);
--> x <= 10 | 12 | 80
--> 10 < x <= 20 | 8 | 54
--> 20 < x <= 30 | 8 | 54
--> 30 < x <= 40 | 6 | 40
--> 40 < x <= 50 | 2 | 14

SELECT bin, count FROM histogram('spread', s, bin_count := 2);
--> v4 | 9
--> v5 | 11
--> (other values) | 16

FROM histogram_values(spread, n / 2, bin_count := 3, technique := 'equi-height');
--> 4.5 | 12
--> 12.0 | 12
--> 21.0 | 12

-- ORDER BY fixes the rounding of a floating-point sum.
SELECT sum(n ORDER BY n)::BIGINT, sum(n ORDER BY n DESC)::BIGINT, (avg(n ORDER BY n) * 3)::BIGINT
FROM (VALUES (9007199254740992::DOUBLE), (1), (1)) t(n);
--> 9007199254740994 | 9007199254740992 | 9007199254740994
SELECT DISTINCT sum(n ORDER BY n) OVER ()::BIGINT FROM (VALUES (9007199254740992::DOUBLE), (1), (1)) t(n);
--> 9007199254740994
