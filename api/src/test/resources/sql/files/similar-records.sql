-- The reader expects each record to have the keys of the one before. These nearly do.
COPY (FROM (VALUES
    ('{"a":1,"long key of a field":2}'), ('{"a":3,"long key of a field":4}'), ('{"long key of a field":5,"a":6}'),
    ('{"long key of a field":7,"a":8}'), ('{"long key of a fielD2":0,"a":9}'), ('{"a":10}'), ('{"a" : 11 , "long key of a field":12}'),
    ('null'), ('{"a":13,"long key of a field":14}'), ('{"\u0061":15,"long key of a field":null}'), ('{"\u0061":16,"long key of a field":17}'),
    ('{"a":18}'), ('{"ab":0}'), ('{}'), ('{}'))) TO '${TMP}/records.txt' (FORMAT csv, HEADER false, QUOTE '', DELIMITER '|');
SELECT string_agg(coalesce(a, 0) || ':' || coalesce("long key of a field", 0), ' ')
FROM read_json('${TMP}/records.txt', format = 'newline_delimited', columns = {a: 'INTEGER', "long key of a field": 'INTEGER'});
--> 1:2 3:4 6:5 8:7 9:0 10:0 11:12 0:0 13:14 15:0 16:17 18:0 0:0 0:0 0:0

-- The writer looks for what needs quotes eight bytes at a time.
CREATE TABLE texts AS SELECT repeat('é ', n) || special || repeat('z', 9 - n) AS s, DATE '2024-02-29' AS d
FROM range(10) r(n), (VALUES (','), ('"'), (chr(10)), ('|'), ('§'), ('-'), (' ')) v(special);
COPY texts TO '${TMP}/commas.csv';
COPY texts TO '${TMP}/signs.csv' (DELIMITER '§');
COPY texts TO '${TMP}/spaces.csv' (DELIMITER ' ');
COPY texts TO '${TMP}/dates.csv' (DATEFORMAT '%d, %m, %Y');
SELECT count(*) FROM texts NATURAL JOIN read_csv('${TMP}/commas.csv', delim = ',') NATURAL JOIN read_csv('${TMP}/signs.csv', delim = '§')
    NATURAL JOIN read_csv('${TMP}/spaces.csv', delim = ' ') NATURAL JOIN read_csv('${TMP}/dates.csv', delim = ',', dateformat = '%d, %m, %Y');
--> 70
