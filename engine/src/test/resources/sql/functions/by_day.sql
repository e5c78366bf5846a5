-- Functions of plain dates run once for each day of their range. The range grows, some days in it are in no row, and some dates lie outside it.
CREATE TABLE days AS SELECT i, CASE WHEN i % 13 > 0 THEN DATE '1969-01-01' + (i * 7 % 300 * 2 + i // 4000 * 600)::INTEGER END AS d FROM range(20000) r(i);

SELECT sum(year(d) * i), sum(length(strftime(d, '%B %-d')) * i), count(*) FILTER (dayofweek(d) = 2), sum(coalesce(month(d), -7) * i), max(d + INTERVAL 1 MONTH), sum(date_diff('week', d, DATE '1971-03-04' + i::INTEGER)), sum(date_diff('quarter', d, DATE '1931-03-04' + i::INTEGER)) FROM days;
--> 364395030793 | 1651441888 | 2634 | 1093995591 | 1977-04-18 00:00:00 | 24499927 | -1075025

SELECT sum(CASE WHEN dayofyear(d) = 2 AND year(d) = 1969 THEN error('a day that no row has') ELSE day(d) END) FROM days;
--> 289706

INSERT INTO days VALUES (1, 'infinity'), (2, '9999-12-31'), (3, '-infinity');

SELECT count(year(d)), max(year(d)), min(d::VARCHAR), max(d::VARCHAR) FROM days;
--> 18462 | 9999 | -infinity | infinity
