-- A constant pattern skips to the bytes that can follow a star.
CREATE TABLE t AS FROM (VALUES ('axs'), ('aézés'), ('é*é'), ('[x'), ('zz'), ('')) v(s);

SELECT s, s GLOB '*[xz]?s', s GLOB '*[!a-z]', s GLOB '*é*s', s GLOB '**\*?', s GLOB '*[', s GLOB '*[*]é', s GLOB '*?z' FROM t;
--> axs | false | false | false | false | false | false | false
--> aézés | false | false | true | false | false | false | false
--> é*é | false | true | false | false | false | true | false
--> [x | false | false | false | false | false | false | false
--> zz | false | false | false | false | false | false | true
-->  | false | false | false | false | false | false | false
