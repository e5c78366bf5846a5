-- A constant part counts the boundaries that a part from a column does.
CREATE TABLE spans AS SELECT TIMESTAMP '1969-12-30 23:59:58.5' + to_milliseconds(i * i * 7919) AS a, TIMESTAMP '1972-01-01' - to_milliseconds(i * 86399123) AS b FROM range(3000) AS numbers(i);
INSERT INTO spans VALUES (NULL, '2000-01-01'), ('infinity', '2000-01-01'), ('0001-01-01 (BC)', '0001-01-01');

SELECT part, count(*) FILTER (date_diff(part, a, b) IS DISTINCT FROM CASE part
    WHEN 'year' THEN date_diff('year', a, b) WHEN 'month' THEN date_diff('month', a, b) WHEN 'day' THEN date_diff('day', a, b)
    WHEN 'hour' THEN date_diff('hour', a, b) WHEN 'minute' THEN date_diff('minute', a, b) ELSE date_diff('second', a, b) END), sum(date_diff(part, a, b))
FROM spans, unnest(['year', 'month', 'day', 'hour', 'minute', 'second']) AS parts(part) GROUP BY part ORDER BY part;
--> day | 0 | -3128147
--> hour | 0 | -75109332
--> minute | 0 | -4506583266
--> month | 0 | -102802
--> second | 0 | -270394996402
--> year | 0 | -8915
