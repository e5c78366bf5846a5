CREATE VIEW daily_report AS
SELECT happened::DATE AS day, kind, count(*) AS events, sum(amount) AS total
FROM events
GROUP BY ALL;
