-- A call that an expression repeats is computed once, and only for the rows that reach one of its uses.
CREATE TABLE t AS SELECT i, CASE WHEN i % 7 = 0 THEN NULL WHEN i % 3 = 0 THEN 'no number ' || i ELSE (i * 37 % 101)::VARCHAR END AS s FROM range(3000) r(i);

SELECT sum(CASE WHEN s LIKE 'no%' THEN -1 WHEN s::INTEGER > 50 THEN s::INTEGER ELSE 2 * s::INTEGER END) FROM t;
--> 106427

SELECT count(*) FROM t WHERE s IS NULL OR length(reverse(s)) = 1 OR reverse(s) LIKE '1%' OR reverse(s) LIKE '%on';
--> 1610

SELECT sum(coalesce(TRY_CAST(s AS INTEGER) + TRY_CAST(s AS INTEGER), length(upper(s)) + length(upper(s)), 7)) FROM t;
--> 197523

SELECT max(array_to_string(list_reverse(string_split(s, ' ')), '-')), sum(len(string_split(s, ' ')) * len(string_split(s, ' '))) FROM t;
--> 999-number-no | 9427

SELECT sum(CASE WHEN len(string_split(s, ' ')) = 3 THEN string_split(s, ' ')[3]::INTEGER ELSE string_split(s, ' ')[1]::INTEGER END) FROM t;
--> 1370867

-- Constant ends of a slice.
SELECT s[1:4], s[0:2], s[3:], s[:2], s[4:2] = '', s[2:0] = '', s[5:100], s[9:] = '', s[2:9223372036854775807], s[NULL:2], s[-3:], s[2:-2] FROM (VALUES ('größer')) v(s);
--> größ | gr | ößer | gr | true | true | er | true | rößer | NULL | ßer | röße

-- Patterns that vary by row.
SELECT p, string_agg(s, ',' ORDER BY s) FILTER (s LIKE p), count(*) FILTER (upper(s) ILIKE p)
FROM (VALUES ('a'), ('aa'), ('aba'), ('abab'), ('a%b'), ('bäb'), ('a string of more than twelve bytes'), ('')) v(s),
     (VALUES ('%'), ('%%'), ('a'), ('a%'), ('%a'), ('a%a'), ('a%%a'), ('%ab%ab%'), ('ab%ab'), ('%ä%'), ('a%more%twelve%s'), ('%twelve%more%'), ('_%b'), ('%b%')) w(p)
GROUP BY p ORDER BY p;
--> % | ,a,a string of more than twelve bytes,a%b,aa,aba,abab,bäb | 8
--> %% | ,a,a string of more than twelve bytes,a%b,aa,aba,abab,bäb | 8
--> %a | a,aa,aba | 3
--> %ab%ab% | abab | 1
--> %b% | a string of more than twelve bytes,a%b,aba,abab,bäb | 5
--> %twelve%more% | NULL | 0
--> %ä% | bäb | 1
--> _%b | a%b,abab,bäb | 3
--> a | a | 1
--> a% | a,a string of more than twelve bytes,a%b,aa,aba,abab | 6
--> a%%a | aa,aba | 2
--> a%a | aa,aba | 2
--> a%more%twelve%s | a string of more than twelve bytes | 1
--> ab%ab | abab | 1

SELECT s, s LIKE p ESCAPE '!', s LIKE '' || p ESCAPE '%' FROM (VALUES ('a%b', 'a!%b'), ('axb', 'a!%b'), ('ab', 'a%b'), ('a%', 'a%%')) v(s, p);
--> a%b | true | false
--> axb | false | false
--> ab | true | true
--> a% | true | true

SELECT hex(x), bin(x % 1000) FROM (VALUES (0), (10), (255), (4294967296), (305419896), (81985529216486895), (-2)) v(x);
--> 0 | 0
--> A | 1010
--> FF | 11111111
--> 100000000 | 100101000
--> 12345678 | 1110000000
--> 123456789ABCDEF | 1101111111
--> FFFFFFFFFFFFFFFE | 1111111111111111111111111111111111111111111111111111111111111110

SELECT hex(x) FROM (VALUES (18446744073709551616::HUGEINT), (170141183460469231731687303715884105727), (-1), (255)) v(x);
--> 10000000000000000
--> 7FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF
--> FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF
--> FF

-- A shared call that fails does so in each TRY that reaches it.
SELECT s, coalesce(TRY(s::INTEGER + s::INTEGER), TRY(-s::INTEGER), 7) FROM t WHERE i IN (1, 3, 4, 7) ORDER BY i;
--> 37 | 74
--> no number 3 | 7
--> 47 | 94
--> NULL | 7

-- Repeated calls inside an expression that has a shared part of its own.
CREATE TABLE u AS SELECT i, 'v' || i AS s FROM range(8) r(i);

SELECT CASE WHEN i % 3 > 0 THEN nullif(i*2%7 + i*3%8 + i*4%9 + i*5%10 + i*6%11 + i*7%12 + i*8%13 + i*9%14 + i*10%15 + i*11%16 + i*12%17, 0)
  || CASE WHEN s < 'v3' THEN upper(s) WHEN s < 'v6' THEN upper(s) || '!' END END FROM u ORDER BY i;
--> NULL
--> 77V1
--> 46V2
--> NULL
--> 68V4!
--> 61V5!
--> NULL
--> NULL

SELECT CASE WHEN s[2:-1][1:-1][1:-1] BETWEEN '1' AND '5' THEN s[-1:] END FROM u ORDER BY i;
--> NULL
--> 1
--> 2
--> 3
--> 4
--> 5
--> NULL
--> NULL
