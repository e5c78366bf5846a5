-- Apostrophes around every value of a column come back from a CSV file.
COPY (FROM (VALUES ('''a''', 1), ('''b''', 2)) v(s, n)) TO '${TMP}/a.csv';
FROM '${TMP}/a.csv';
--> 'a' | 1
--> 'b' | 2
