-- Where RE2's syntax differs from the JDK's.
SELECT ascii(s), regexp_matches(s, '\s'), regexp_matches(s, '\S'), regexp_matches(s, '[^\s]'), regexp_matches(s, '[[:space:]]') FROM (VALUES (chr(9)), (chr(11)), (chr(12)), ('-')) v(s);
--> 9 | true | false | false | true
--> 11 | false | true | true | true
--> 12 | true | false | false | true
--> 45 | false | true | true | false

SELECT ascii(s), regexp_matches(s, '(?P<n>\s)'), regexp_matches(s, '(?P<n>\S)'), regexp_matches(s, '[^\Sx]'), regexp_matches(s, '(?P<n>[^x\s])'), regexp_matches(s, '[\s-x]'), regexp_matches(s, '(?P<n>[\s-])') FROM (VALUES (chr(9)), (chr(11)), (chr(12)), ('-'), ('a')) v(s);
--> 9 | true | false | true | false | true | true
--> 11 | false | true | false | true | false | false
--> 12 | true | false | true | false | true | true
--> 45 | false | true | false | true | true | true
--> 97 | false | true | false | true | false | false

SELECT s, regexp_full_match(s, 'a{01}'), regexp_full_match(s, 'a{1,02}'), regexp_full_match(s, 'a{1,2,3}'), regexp_full_match(s, 'a{0,10}') FROM (VALUES ('a'), ('a{01}'), ('a{1,02}'), ('a{1,2,3}')) v(s);
--> a | false | false | false | true
--> a{01} | true | false | false | false
--> a{1,02} | false | true | false | false
--> a{1,2,3} | false | false | true | false

-- A search skips the rest of a leading run that has failed.
SELECT regexp_extract(t, '([a-z]+ly)'), regexp_extract(t, '[a-z]*[0-9]'), regexp_extract(t, '[^ ]+é'), regexp_replace(t, '[a-z]*ly', '_', 'g')
FROM (VALUES ('quick slowly a1 ly'), ('ly 7 àb àbé'), ('lyly')) v(t);
--> slowly | a1 | (empty) | quick _ a1 _
--> (empty) | 7 | àbé | _ 7 àb àbé
--> lyly | (empty) | (empty) | _

SELECT regexp_replace(E'a\n', '(?m)^', '>', 'g') = E'>a\n>', regexp_matches(chr(10), '\v'), regexp_matches('İ', '(?i)i'), regexp_matches('ς', '(?i)Σ'), regexp_matches('A', '\101'), regexp_matches('Ω', '\p{^Greek}');
--> true | false | false | true | true | false

SELECT regexp_extract('aaa', '(?U)a+'), regexp_extract('aaa', '(?U)a+?'), regexp_matches(E'a\n', '(?m:x)|a$'), regexp_extract('aa', '(|a)*');
--> a | aaa | false | (empty)

SELECT regexp_matches('a', 'a*+');
--! a repeat follows another

SELECT regexp_matches('a', '(a{100}){100}');
--! more than 1000 times

SELECT regexp_matches('a', repeat('(', 100000));
--! nested more than 250 deep

SELECT regexp_matches('a', repeat('(?:b|', 250) || 'a' || repeat(')+c?', 250)), regexp_matches('a', repeat('(', 250) || '\ba' || repeat(')*', 250));
--> true | true
