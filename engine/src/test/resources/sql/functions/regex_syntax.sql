-- Where RE2's syntax differs from the JDK's. A named group takes an expression past the backtracker.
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
