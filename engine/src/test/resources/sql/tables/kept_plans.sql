-- A volatile value that the binder computes, such as a LIMIT, is computed anew for each run of a query that is repeated or prepared.
CREATE TABLE t AS SELECT range AS i FROM range(100);
CREATE SEQUENCE s;
SELECT count(*) FROM (FROM t LIMIT nextval('s'));
--> 1
SELECT count(*) FROM (FROM t LIMIT nextval('s'));
--> 2
SELECT count(*) FROM (FROM t LIMIT nextval('s'));
--> 3
PREPARE skipped AS SELECT i FROM t ORDER BY i LIMIT 1 OFFSET nextval('s');
EXECUTE skipped;
--> 4
EXECUTE skipped;
--> 5
