-- Case changes and patterns that vary by row, on characters of every length.
SELECT lower(t), upper(t), t LIKE p, t ILIKE p FROM (VALUES ('Привет, Ωμέγα ÀÉ ß ſ İ ı Ⱥ 中 END', '%ωμ_γα%d'), ('abcdefghÿIJK', '%ÿ%K'), ('aab', '%ab'), ('a%b', '%_b'), ('aa', '%b%')) v(t, p);
--> привет, ωμέγα àé ß ſ i ı ⱥ 中 end | ПРИВЕТ, ΩΜΈΓΑ ÀÉ ẞ S İ I Ⱥ 中 END | false | true
--> abcdefghÿijk | ABCDEFGHŸIJK | true | true
--> aab | AAB | true | true
--> a%b | A%B | true | true
--> aa | AA | false | false
