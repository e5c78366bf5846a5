-- setval moves a sequence ahead.
CREATE SEQUENCE ids MAXVALUE 1000;
CREATE TABLE t AS SELECT range AS id FROM range(200);
SELECT setval('ids', max(id)) FROM t;
--> 199
SELECT currval('ids'), setval('ids', 199), setval('ids', NULL);
--> 199 | 199 | NULL
SELECT nextval('ids');
--> 200
SELECT setval('ids', 300, false);
--> 300
SELECT nextval('ids');
--> 300
SELECT setval('ids', 300, false);
--! only moves ahead
SELECT setval('ids', 1001);
--! from 1 to 1000
BEGIN READ ONLY;
SELECT setval('ids', 500);
--! read
ROLLBACK;
SELECT nextval('ids');
--> 301

CREATE SEQUENCE down START -1 INCREMENT -5;
SELECT setval('down', -10);
--! not among the next numbers
SELECT setval('down', -11);
--> -11
SELECT nextval('down');
--> -16

-- currval never shows a number that was only passed over.
CREATE SEQUENCE passed;
SELECT setval('passed', 50, false);
--> 50
SELECT currval('passed');
--! has not given a number yet
SELECT nextval('passed');
--> 50
SELECT setval('passed', 60, false), setval('passed', 70, false);
--> 60 | 70
SELECT currval('passed');
--> 50
SELECT nextval('passed');
--> 70
SELECT currval('passed');
--> 70
