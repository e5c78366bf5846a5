CREATE TABLE masks (b BIT);
INSERT INTO masks VALUES ('1'), ('0'), ('00'), ('01'), ('10'), ('011111111'), ('11111111'), ('0000000'), ('00000000'), ('100'), (NULL), ('01');
SELECT b, count(*) FROM masks GROUP BY b ORDER BY b;
--> 0 | 1
--> 00 | 1
--> 0000000 | 1
--> 00000000 | 1
--> 01 | 2
--> 011111111 | 1
--> 1 | 1
--> 10 | 1
--> 100 | 1
--> 11111111 | 1
--> NULL | 1
SELECT min(b), max(b), count(DISTINCT b) FROM masks WHERE b > '0000000';
--> 00000000 | 11111111 | 7
SELECT 5::BIT, (-1)::TINYINT::BIT, true::BIT, 1.5::FLOAT::BIT, 200::UTINYINT::BIT, 'ab'::BLOB::BIT, B'101', 'x1F'::BITSTRING;
--> 00000000000000000000000000000101 | 11111111 | 00000001 | 00111111110000000000000000000000 | 11001000 | 0110000101100010 | 101 | 00011111
SELECT '101'::BIT::INTEGER, '11111111'::BIT::TINYINT, '11111111'::BIT::UTINYINT, '100000101'::BIT::BLOB, '1'::BIT::BOOLEAN, 2.5::DOUBLE::BIT::DOUBLE;
--> 5 | -1 | 255 | \x01\x05 | true | 2.5
SELECT (-7)::HUGEINT::BIT::HUGEINT, 340282366920938463463374607431768211454::BIT::UHUGEINT, 18446744073709551615::UBIGINT::BIT::UBIGINT;
--> -7 | 340282366920938463463374607431768211454 | 18446744073709551615
SELECT TRY_CAST('12' AS BIT), TRY_CAST(' 1' AS BIT), TRY_CAST('111111111'::BIT AS TINYINT), TRY_CAST(''::BLOB AS BIT);
--> NULL | NULL | NULL | NULL
SELECT b << 1, b >> 8, b << 99, b >> -1, ~b, b & '011001100', b | '011001100', xor(b, '111111111'::BIT) FROM (SELECT '101100101'::BIT AS b);
--> 011001010 | 000000001 | 000000000 | 000000000 | 010011010 | 001000100 | 111101101 | 010011010
SELECT bit_count(b), length(b), bit_length(b), octet_length(b), get_bit(b, 8), set_bit(b, 7, 1), bit_position('0101'::BIT, b), bit_position('111'::BIT, b) FROM (SELECT '101100101'::BIT AS b);
--> 5 | 9 | 9 | 2 | 1 | 101100111 | 6 | 0
SELECT bitstring('11', 9), bitstring('11'::BIT, 2), to_json('101'::BIT), ['101'::BIT];
--> 000000011 | 11 | "101" | [101]
SELECT '1'::BIT << -1;
--! the count of << may not be negative
SELECT '1'::BIT & '11'::BIT;
--! bit strings of 1 and 2 bits cannot be combined
SELECT get_bit('1'::BIT, 1);
--! a string of 1 bits has no bit 1
SELECT set_bit('1'::BIT, 0, 2);
--! a bit is 0 or 1, not 2
SELECT bitstring('111', 2);
--! a string of 3 bits cannot be padded to 2

-- Short states lie in the group's row, and long ones in the heap.
SELECT x % 2, bit_and(x::TINYINT::BIT), bit_or(x::TINYINT::BIT), bit_xor((x * 7919)::HUGEINT::BIT)::HUGEINT, bitstring_agg(x, 1, 12) FROM range(1, 12) t(x) GROUP BY 1 ORDER BY 1;
--> 0 | 00000000 | 00001110 | 81366 | 010101010100
--> 1 | 00000001 | 00001111 | 16930 | 101010101010
SELECT bit_count(b), bit_position('1'::BIT, b), length(b) FROM (SELECT bitstring_agg(x * 3, -5, 400) AS b FROM range(100) t(x));
--> 100 | 6 | 406
SELECT bit_or(bitstring('1', 100) << x::INTEGER) OVER (ORDER BY x ROWS 1 PRECEDING)::HUGEINT FROM range(3) t(x) ORDER BY x;
--> 1
--> 3
--> 6
SELECT bit_or(b), bitstring_agg(1, 0, 1) FROM masks WHERE false;
--> NULL | NULL
SELECT bitstring_agg(5, 0, 1);
--! 5 is not between 0 and 1
