-- A constant pattern skips to the bytes that can follow a star. DuckDB's ? takes one byte, and Basalt's one character.
CREATE TABLE t AS FROM (VALUES ('axs'), ('aézés'), ('é*é'), ('[x'), ('zz'), ('')) v(s);

SELECT s, s GLOB '*[xz]?s', s GLOB '*[!a-z]', s GLOB '*é*s', s GLOB '**\*?', s GLOB '*[', s GLOB '*[*]é', s GLOB '*?z' FROM t;
--> axs | false | false | false | false | false | false | false
--> aézés | true | false | true | false | false | false | false
--> é*é | false | true | false | true | false | true | false
--> [x | false | false | false | false | false | false | false
--> zz | false | false | false | false | false | false | true
--> (empty) | false | false | false | false | false | false | false
