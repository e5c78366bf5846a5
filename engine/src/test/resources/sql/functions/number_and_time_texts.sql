-- Numbers on both sides of eight digits, at every scale up to there.
SELECT n::VARCHAR, n::HUGEINT::VARCHAR, (n * 0.1)::DECIMAL(12, 1)::VARCHAR, (n * 0.0001)::DECIMAL(18, 4)::VARCHAR,
  (n * 0.0000001)::DECIMAL(20, 7)::VARCHAR, (n * 0.00000001)::DECIMAL(18, 8)::VARCHAR
FROM unnest([0, 7, -7, 10, 1234567, -1234567, 10000000, 99999999, -99999999, 100000000, -100000000]) t(n) ORDER BY n;
--> -100000000 | -100000000 | -10000000.0 | -10000.0000 | -10.0000000 | -1.00000000
--> -99999999 | -99999999 | -9999999.9 | -9999.9999 | -9.9999999 | -0.99999999
--> -1234567 | -1234567 | -123456.7 | -123.4567 | -0.1234567 | -0.01234567
--> -7 | -7 | -0.7 | -0.0007 | -0.0000007 | -0.00000007
--> 0 | 0 | 0.0 | 0.0000 | 0.0000000 | 0.00000000
--> 7 | 7 | 0.7 | 0.0007 | 0.0000007 | 0.00000007
--> 10 | 10 | 1.0 | 0.0010 | 0.0000010 | 0.00000010
--> 1234567 | 1234567 | 123456.7 | 123.4567 | 0.1234567 | 0.01234567
--> 10000000 | 10000000 | 1000000.0 | 1000.0000 | 1.0000000 | 0.10000000
--> 99999999 | 99999999 | 9999999.9 | 9999.9999 | 9.9999999 | 0.99999999
--> 100000000 | 100000000 | 10000000.0 | 10000.0000 | 10.0000000 | 1.00000000
SELECT n::DECIMAL(3, 3)::VARCHAR, n::DECIMAL(7, 7)::VARCHAR FROM unnest([0, 0.001, -0.001, 0.999, -0.5]) t(n) ORDER BY n;
--> -.500 | -.5000000
--> -.001 | -.0010000
--> .000 | .0000000
--> .001 | .0010000
--> .999 | .9990000
SELECT n::VARCHAR FROM unnest([18446744073709551621, -18446744073709551621, 18446744073709551615]::HUGEINT[]) t(n) ORDER BY n;
--> -18446744073709551621
--> 18446744073709551615
--> 18446744073709551621
SELECT (-128)::TINYINT::VARCHAR, 255::UTINYINT::VARCHAR, 4294967295::UINTEGER::VARCHAR, 18446744073709551615::UBIGINT::VARCHAR;
--> -128 | 255 | 4294967295 | 18446744073709551615

-- A short text equals the same text from elsewhere.
SELECT count(*) FROM range(-1200, 1200) t(i) WHERE (i * 0.01)::VARCHAR = printf('%.2f', i / 100) AND i::VARCHAR = printf('%d', i);
--> 2400

-- Dates on both sides of four-digit years.
SELECT (d + step)::VARCHAR FROM unnest([DATE '0001-01-01', DATE '9999-12-31', DATE '2024-02-29']) t(d), unnest([-1, 0, 1]) s(step)
ORDER BY d, step;
--> 0001-12-31 (BC)
--> 0001-01-01
--> 0001-01-02
--> 2024-02-28
--> 2024-02-29
--> 2024-03-01
--> 9999-12-30
--> 9999-12-31
--> 10000-01-01

-- Formats whose fields have fixed places, and formats that come close.
SELECT strftime(t, '%d/%m/%Y %H:%M:%S'), strftime(t, '%Y%m%d%H%M%S'), strftime(t, '%H:%M:%S'), strftime(t, 'é%Y年%m'), strftime(t, '%d %d %m %Y'),
  strftime(t, '%-d.%m.%Y'), strftime(t, 'at %S past %M past %H on %d, in %m of %Y')
FROM unnest([TIMESTAMP '2024-02-09 03:04:59', TIMESTAMP '0009-12-31 23:59:00', TIMESTAMP '12024-01-02 10:20:30']) a(t) ORDER BY t;
--> 31/12/0009 23:59:00 | 00091231235900 | 23:59:00 | é0009年12 | 31 31 12 0009 | 31.12.0009 | at 00 past 59 past 23 on 31, in 12 of 0009
--> 09/02/2024 03:04:59 | 20240209030459 | 03:04:59 | é2024年02 | 09 09 02 2024 | 9.02.2024 | at 59 past 04 past 03 on 09, in 02 of 2024
--> 02/01/12024 10:20:30 | 120240102102030 | 10:20:30 | é12024年01 | 02 02 01 12024 | 2.01.12024 | at 30 past 20 past 10 on 02, in 01 of 12024
SELECT try_strptime(s, '%d/%m/%Y %H:%M:%S')::VARCHAR FROM unnest([
  '29/02/2024 23:59:59', '29/02/2023 00:00:00', '00/01/2024 00:00:00', '01/13/2024 00:00:00', '01/01/2024 25:00:00', '01/01/2024 00:60:00',
  '01/01/2024 00:00:60', '01/01/2024 00:00:0:', '01/01/2024 00:00:0/', '01-01-2024 00:00:00', ' 1/01/2024 00:00:00', '1/1/2024  3:04:5   ',
  '01/01/2024 00:00:é', '31/12/0001 00:00:00']) WITH ORDINALITY t(s, place) ORDER BY place;
--> 2024-02-29 23:59:59
--> NULL
--> NULL
--> NULL
--> NULL
--> NULL
--> NULL
--> NULL
--> NULL
--> NULL
--> 2024-01-01 00:00:00
--> 2024-01-01 03:04:05
--> NULL
--> 0001-12-31 00:00:00
SELECT strptime('23h59m58s', '%Hh%Mm%Ss')::VARCHAR, strptime('month 07', 'month %m')::VARCHAR,
  strptime('20240229', ['%Y-%m-%d', '%Y%m%d'])::VARCHAR;
--> 1900-01-01 23:59:58 | 1900-07-01 00:00:00 | 2024-02-29 00:00:00
SELECT count(*) FROM (SELECT TIMESTAMP '1999-12-31' + to_seconds(i * 100003) AS t FROM range(2000) r(i))
WHERE strptime(strftime(t, '%S.%M.%H %Y|%d|%m'), '%S.%M.%H %Y|%d|%m') = t AND strftime(t, '%Y-%m-%d %H:%M:%S') = t::VARCHAR;
--> 2000

-- A JSON string is escaped wherever its special character stands, and keys of any length are told apart.
SELECT count(*) FROM range(20) a(before), range(20) b(after), unnest([['"', '\"'], ['\', '\\'], [chr(10), '\n'], ['é', 'é']]) c(pair)
WHERE to_json(repeat('a', before) || pair[1] || repeat('b', after))::VARCHAR = '"' || repeat('a', before) || pair[2] || repeat('b', after) || '"';
--> 1600
SELECT j ->> '$.abcdefg', j ->> '$.abcdefgh', j ->> '$.abcdefghi', j ->> '$.abcdefghj', j ->> '$.a.b[1]', j ->> '$.x.b', j ->> '$.ab'
FROM (SELECT '{"abcdefgi":0,"abcdefghi":1,"abcdefgh":2,"abcdefg":3,"a":{"b":[4,5]},"a\u0062":6}'::JSON AS j);
--> 3 | 2 | 1 | NULL | 5 | NULL | 6
