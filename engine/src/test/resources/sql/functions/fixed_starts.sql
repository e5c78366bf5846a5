-- A regular expression whose first bytes have fixed positions is looked for by those.
CREATE TABLE texts AS FROM (VALUES ('aaab aab ab'), ('PenPENDing'), ('é12-34 x1-2'), ('abcdefghiJ abcdefghij'), ('the Kelvin o' || chr(8490) || 'ay'), ('a')) AS v(t);

SELECT regexp_extract_all(t, 'aab'), regexp_extract(t, '(?i)pend(.)'), regexp_extract_all(t, '(\d\d)-\d'), regexp_replace(t, '\ba[ab]', '_', 'g'),
    regexp_extract(t, 'abcdefghi[a-z]'), regexp_extract(t, 'é1'), regexp_extract(t, '(aa)+b?'), regexp_extract(t, 'ab|x1'), regexp_matches(t, '(?i)okay')
FROM texts ORDER BY t;
--> [] | PENDi | [] | PenPENDing | (empty) | (empty) | (empty) | (empty) | false
--> [] | (empty) | [] | a | (empty) | (empty) | (empty) | (empty) | false
--> [aab, aab] | (empty) | [] | _ab _b _ | (empty) | (empty) | aa | ab | false
--> [] | (empty) | [] | _cdefghiJ _cdefghij | abcdefghij | (empty) | (empty) | ab | false
--> [] | (empty) | [] | the Kelvin oKay | (empty) | (empty) | (empty) | (empty) | true
--> [] | (empty) | [12-3] | é12-34 x1-2 | (empty) | é1 | (empty) | x1 | false
