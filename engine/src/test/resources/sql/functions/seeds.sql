-- After setseed, random() and samples repeat. A plan from before must not be used again.
CREATE TABLE draws (run INTEGER, x DOUBLE DEFAULT random());
PREPARE draw AS INSERT INTO draws SELECT ?, random() FROM range(3);
EXECUTE draw(0);
SELECT setseed(0.25);
--> NULL
EXECUTE draw(1);
EXECUTE draw(2);
SELECT setseed(0.25);
--> NULL
EXECUTE draw(3);
SELECT setseed(0.25), setseed(NULL);
--> NULL | NULL
INSERT INTO draws (run) SELECT 4 FROM range(3);
SELECT setseed(-0.25);
--> NULL
EXECUTE draw(5);
SELECT runs, count(*) FROM (SELECT list(run ORDER BY run) AS runs FROM draws WHERE x >= 0 AND x < 1 GROUP BY x) GROUP BY runs ORDER BY runs;
--> [0] | 3
--> [1, 3, 4] | 3
--> [2] | 3
--> [5] | 3
SELECT round(avg(random()), 1) FROM range(2000);
--> 0.5

SELECT setseed(1);
--> NULL
CREATE TABLE sampled AS FROM range(100) USING SAMPLE 5 ROWS;
SELECT setseed(1);
--> NULL
SELECT count(*) FROM ((FROM range(100) USING SAMPLE 5 ROWS) INTERSECT FROM sampled);
--> 5
SELECT setseed(1.5);
--! from -1 to 1
SELECT setseed('nan');
--! from -1 to 1
