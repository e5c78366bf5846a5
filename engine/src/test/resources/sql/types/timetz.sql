SET TimeZone = 'Asia/Kolkata';
SELECT '12:00:00'::TIMETZ, '12:00:00.5+05:30'::TIMETZ, '1:02:03-01:02:03'::TIME WITH TIME ZONE, '10:00:00 +0230'::TIMETZ;
--> 12:00:00+05:30 | 12:00:00.5+05:30 | 01:02:03-01:02:03 | 10:00:00+02:30
SELECT '24:00:00-15:59:59'::TIMETZ::VARCHAR, TRY_CAST('10:00:00+16' AS TIMETZ), TRY_CAST('10:00:00+2' AS TIMETZ), TRY_CAST('noon' AS TIMETZ);
--> 24:00:00-15:59:59 | NULL | NULL | NULL
SELECT TIME '10:00'::TIMETZ, TIMESTAMP '2024-06-01 10:00'::TIMETZ, TIMESTAMPTZ '2024-06-01 10:00:00+00'::TIMETZ, '10:00:00+02'::TIMETZ::TIME;
--> 10:00:00+05:30 | 10:00:00+00 | 15:30:00+05:30 | 10:00:00
SELECT '2024-06-01 10:00:00'::TIMETZ, typeof(current_time), current_time = now()::TIMETZ;
--> 10:00:00+05:30 | TIME WITH TIME ZONE | true
CREATE TABLE shifts (starts TIMETZ PRIMARY KEY, crew INTEGER);
INSERT INTO shifts VALUES ('10:00:00+02', 1), ('08:00:00+00', 2), ('09:00:00+01', 1), ('01:00:00+05', 2), ('23:00:00-05', 1);

-- The same moment at two offsets is two values, the eastern one first.
SELECT starts FROM shifts ORDER BY starts;
--> 01:00:00+05
--> 10:00:00+02
--> 09:00:00+01
--> 08:00:00+00
--> 23:00:00-05
SELECT crew FROM shifts WHERE starts = '08:00:00+00';
--> 2
INSERT INTO shifts VALUES ('09:00:00+01', 3);
--! PRIMARY KEY constraint failed: shifts (starts) = (09:00:00+01)
SELECT crew, min(starts), max(starts), list(starts ORDER BY starts DESC) FROM shifts GROUP BY crew ORDER BY crew;
--> 1 | 10:00:00+02 | 23:00:00-05 | ['23:00:00-05', '09:00:00+01', '10:00:00+02']
--> 2 | 01:00:00+05 | 08:00:00+00 | ['08:00:00+00', '01:00:00+05']
SELECT t + INTERVAL 20 HOUR, t - INTERVAL 1 DAY, INTERVAL 1 MINUTE + t, DATE '2024-01-01' + t FROM (SELECT '10:00:01-02:30'::TIMETZ AS t);
--> 06:00:01-02:30 | 10:00:01-02:30 | 10:01:01-02:30 | 2024-01-01 18:00:01+05:30
SELECT hour(t), epoch(t), epoch_ms(t), timezone(t), timezone_hour(t), timezone_minute(t), date_part('microsecond', t) FROM (SELECT '10:00:01-02:30'::TIMETZ AS t);
--> 10 | 36001.0 | 36001000 | -9000 | -2 | -30 | 1000000
SELECT t AT TIME ZONE 'Asia/Tokyo', timezone(INTERVAL 14 HOUR, t), to_json(t), t::JSON::TIMETZ FROM (SELECT '10:00:01-02:30'::TIMETZ AS t);
--> 21:30:01+09 | 02:30:01+14 | "10:00:01-02:30" | 10:00:01-02:30
SELECT year(starts) FROM shifts;
--! year does not take (TIME WITH TIME ZONE); a cast may help. It takes (DATE), (TIMESTAMP), (TIMESTAMPTZ), (INTERVAL)
SET TimeZone = 'Asia/Tokyo';
SELECT TIMETZ '12:00:00+09' = TIME '12:00:00', TIMETZ '12:00:00+00' > TIME '20:00:00', coalesce(NULL::TIMETZ, TIME '01:00:00');
--> true | true | 01:00:00+09
