-- The session's time zone, in operators and in results.
SET TimeZone = 'America/New_York';
CREATE TABLE t AS SELECT TIMESTAMPTZ '2024-11-03 03:30:00+00' + INTERVAL (i) HOUR AS moment FROM range(5) r(i);
SELECT moment, moment::DATE, hour(moment), count(*) OVER (ORDER BY moment RANGE INTERVAL 1 HOUR PRECEDING) FROM t;
--> 2024-11-02 23:30:00-04 | 2024-11-02 | 23 | 1
--> 2024-11-03 00:30:00-04 | 2024-11-03 | 0 | 2
--> 2024-11-03 01:30:00-04 | 2024-11-03 | 1 | 2
--> 2024-11-03 01:30:00-05 | 2024-11-03 | 1 | 2
--> 2024-11-03 02:30:00-05 | 2024-11-03 | 2 | 2

SELECT date_trunc('day', moment), count(*) FROM t WHERE moment >= DATE '2024-11-02' GROUP BY 1;
--> 2024-11-02 00:00:00-04 | 1
--> 2024-11-03 00:00:00-04 | 4

-- The two runs of the repeated hour stay apart. DuckDB moves the first one's start into the second.
SELECT date_trunc('hour', moment) FROM t WHERE hour(moment) = 1;
--> 2024-11-03 01:00:00-04
--> 2024-11-03 01:00:00-05

SET TIME ZONE 'asia/tokyo';
SELECT min(moment), max(moment)::TIMESTAMP FROM t;
--> 2024-11-03 12:30:00+09 | 2024-11-03 16:30:00

SELECT count(DISTINCT now()) FROM t;
--> 1

SET TimeZone = 'Europe/Berlim';
--! Did you mean "Europe/Berlin"?

-- Here the clocks skip half an hour, and a day that lands in the gap moves ahead by that much.
SET TimeZone = 'Australia/Lord_Howe';
SELECT '2024-10-05 02:00'::TIMESTAMPTZ + INTERVAL 1 DAY, date_sub('day', '2024-10-05 02:00'::TIMESTAMPTZ, '2024-10-06 02:30'::TIMESTAMPTZ);
--> 2024-10-06 02:30:00+11 | 1
