-- A decimal becomes the nearest DOUBLE or FLOAT, as its digits do when they are text.
SELECT 0.9999999999999999::DOUBLE, 0.43000000000000005::DOUBLE, 1.00000005960464477539062500001::FLOAT > 1::FLOAT, (2::HUGEINT ** 70)::HUGEINT::FLOAT < ((1::HUGEINT << 70) + (1::HUGEINT << 46) + 1)::FLOAT;
--> 0.9999999999999999 | 0.43000000000000005 | true | true

SELECT count(*) FILTER (s::DECIMAL(18, 17)::DOUBLE <> s::DOUBLE), count(*) FILTER (s::DECIMAL(38, 30)::DOUBLE <> s::DOUBLE), count(*) FILTER (s::DECIMAL(38, 30)::FLOAT <> s::FLOAT)
FROM (SELECT (-i / 701)::VARCHAR AS s FROM range(80, 700) r(i));
--> 0 | 0 | 0

-- The mean of equal values is that value.
SELECT count(*) FROM (
    SELECT s, avg(s::DECIMAL(18, 17)) AS narrow, avg(s::DECIMAL(38, 30)) AS wide
    FROM (SELECT (i / 701)::VARCHAR AS s FROM range(80, 700) r(i), range(3)) GROUP BY s)
WHERE narrow <> s::DOUBLE OR wide <> s::DOUBLE;
--> 0

SELECT median(d) FROM (VALUES (1000000000000000000000000000.10), (1000000000000000000000000000.30)) t(d);
--> 1000000000000000000000000000.20

SELECT median(t) FROM (VALUES (TIMESTAMP '9999-01-01 00:00:00.000001'), (TIMESTAMP '9999-01-01 00:00:00.000005')) v(t);
--> 9999-01-01 00:00:00.000003

-- Functions that compare order keys give back the values.
CREATE TABLE spans AS FROM (VALUES (1, INTERVAL 1 MONTH), (2, INTERVAL 1 YEAR), (3, INTERVAL 1 YEAR), (4, INTERVAL 36 HOURS)) t(k, i);

SELECT mode(i), histogram(i), approx_top_k(i, 1), mode([i]), list_mode(list(i)), list(DISTINCT i ORDER BY i), quantile_disc(i, 0.5), round(entropy(i), 6) FROM spans;
--> 1 year | {'36:00:00'=1, 1 month=1, 1 year=2} | [1 year] | [1 year] | 1 year | ['36:00:00', 1 month, 1 year] | 1 month | 1.5

SELECT greatest([i], NULL, [INTERVAL 1 DAY]), least({'a': i}, {'a': INTERVAL 2 MONTHS}), greatest(NULL::INTERVAL[], NULL), mode(i) OVER (ORDER BY k ROWS 1 PRECEDING EXCLUDE CURRENT ROW), mode(i) OVER (ORDER BY k DESC) FROM spans WHERE k < 4 ORDER BY k;
--> [1 month] | {'a': 1 month} | NULL | NULL | 1 year
--> [1 year] | {'a': 2 months} | NULL | 1 month | 1 year
--> [1 year] | {'a': 2 months} | NULL | 1 year | 1 year

SELECT DISTINCT m FROM (SELECT i % 7, mode(to_months(CASE WHEN i % 2 = 0 THEN 14 ELSE i::INTEGER END)) AS m FROM range(3000) t(i) GROUP BY 1);
--> 1 year 2 months

SELECT i, count(DISTINCT k), list(DISTINCT [i]) FROM spans WHERE k IN (2, 3) GROUP BY i;
--> 1 year | 2 | [[1 year]]

SELECT mode(z), median(z), quantile_disc(z::FLOAT, 0.5), histogram(z) FROM (VALUES ('-0.0'::DOUBLE), ('-0.0'::DOUBLE), (1)) t(z);
--> -0.0 | -0.0 | -0.0 | {-0.0=2, 1.0=1}

-- A patch's nulls are dropped at any depth, except in arrays (RFC 7396).
SELECT json_merge_patch('{}', '{"a": {"b": {"c": null}}}'), json_merge_patch('[1]', '{"a": null, "b": [{"c": null}]}'), json_merge_patch('{"a": 1}', '{"a": {"b": null, "c": 2}}');
--> {"a":{"b":{}}} | {"b":[{"c":null}]} | {"a":{"c":2}}

SELECT json_merge_patch('1', '{"a":{"b":null}}', '{"c":1}');
--> {"a":{},"c":1}

SELECT reverse('a🇫🇷🇩🇪b'), reverse('🇫🇷🇩'), reverse('🇳🇴');
--> b🇩🇪🇫🇷a | 🇩🇫🇷 | 🇳🇴

SET TimeZone = 'Europe/Paris';

SELECT strptime('2024-06-01 12:00 -01:02:03', '%Y-%m-%d %H:%M %z'), strftime(TIMESTAMPTZ '1900-01-01', '%z'), strptime(strftime(t, '%c%z'), '%c%z') = t FROM (SELECT TIMESTAMPTZ '1900-01-01' AS t);
--> 2024-06-01 15:02:03+02 | +00:09:21 | true

-- Subtraction undoes addition across a clock change.
SELECT b - a, b - (b - a), a + (b - a), date_sub('day', a, b) FROM (SELECT TIMESTAMPTZ '2023-10-27 20:00' AS a, TIMESTAMPTZ '2023-10-29 12:00' AS b);
--> 1 day 17:00:00 | 2023-10-27 20:00:00+02 | 2023-10-29 12:00:00+01 | 1

-- Each run of a repeated hour is a period of its own, and a day without a midnight still starts.
SELECT date_diff('hour', TIMESTAMPTZ '2023-10-29 01:30', t), date_diff('day', TIMESTAMPTZ '2023-10-28 23:59', t)
FROM (VALUES (TIMESTAMPTZ '2023-10-29 02:30+02'), (TIMESTAMPTZ '2023-10-29 02:30+01')) v(t) ORDER BY t;
--> 1 | 1
--> 2 | 1

SET TimeZone = 'America/Sao_Paulo';

SELECT date_diff('day', TIMESTAMPTZ '2014-10-19 12:00', TIMESTAMPTZ '2014-10-20 12:00');
--> 1
