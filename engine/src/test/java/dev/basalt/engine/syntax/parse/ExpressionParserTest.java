package dev.basalt.engine.syntax.parse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.syntax.print.ExprPrinter;
import dev.basalt.engine.syntax.tree.Expr;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpressionParserTest {
    @ParameterizedTest
    @CsvSource(delimiterString = " ==> ", quoteCharacter = '`', textBlock = """
            a + b * c - d ==> ((a + (b * c)) - d)
            2 ^ 3 ** 2 ==> ((2 ^ 3) ** 2)
            -a ^ 2 ==> ((-(a)) ^ 2)
            - -1 ==> 1
            2*-1<-1 ==> ((2 * -1) < -1)
            -1::int ==> (-(CAST(1 AS INTEGER)))
            1 || 2 | 3 << 4 + 5 ==> (1 || ((2 | 3) << (4 + 5)))
            ~a + 1 | 2 ==> ((~((a + 1))) | 2)
            a OR NOT b = 1 AND c AND d ==> (a OR ((NOT (b = 1)) AND c AND d))
            a = b IS NOT NULL ==> ((a = b) IS NOT NULL)
            a IS DISTINCT FROM b <> c ==> (a IS DISTINCT FROM (b != c))
            a IS NOT FALSE ==> (CAST(a AS BOOLEAN) IS DISTINCT FROM false)
            a NOT BETWEEN 1 AND 2 AND b ==> ((NOT (a BETWEEN 1 AND 2)) AND b)
            b = s LIKE 'a' || c ==> (b = (s ~~ ('a' || c)))
            s NOT ILIKE 'a' ESCAPE '!' ==> (NOT ilike_escape(s, 'a', '!'))
            s SIMILAR TO 'a' OR s !~ 'b' ==> (regexp_full_match(s, 'a') OR (NOT regexp_matches(s, 'b')))
            s GLOB 'a*' ==> (s ~~~ 'a*')
            a IN (1, 2,) ==> (a IN (1, 2))
            a IN ((SELECT 1), 2) ==> (a IN ((SELECT 1), 2))
            a NOT IN ((SELECT 1)) ==> (NOT (a = ANY(SELECT 1)))
            a > ALL (SELECT 1) ==> (NOT (a <= ANY(SELECT 1)))
            a = ANY (b) ==> (a = ANY(SELECT unnest(b)))
            ((SELECT 1) + 2) ==> ((SELECT 1) + 2)
            ((SELECT 1) UNION SELECT 2) ==> ((SELECT 1) UNION (SELECT 2))
            CASE a WHEN 1 THEN 2 END ==> CASE  WHEN ((a = 1)) THEN (2) ELSE NULL END
            1_000 + 0x1F + 0b11 + .5 + 1e-3 ==> ((((1000 + 31) + 3) + .5) + 1e-3)
            'it''s' || $q$'$$'$q$ ==> ('it''s' || '''$$''')
            E'\\x41\\101\\'\\303\\251' ==> 'AA''é'
            x'4a' ==> CAST('\\x4a' AS BLOB)
            1 /* a /* nested */ comment */ + 2 -- rest ==> (1 + 2)
            timestamp with time zone '2020-01-01' ==> CAST('2020-01-01' AS TIMESTAMPTZ)
            TRY_CAST(a AS numeric(9, 2)[]) ==> TRY_CAST(a AS DECIMAL(9, 2)[])
            a::struct(b map(int, double precision)) ==> CAST(a AS STRUCT(b MAP(INTEGER, DOUBLE)))
            INTERVAL '1 day' ==> CAST('1 day' AS INTERVAL)
            INTERVAL '3' months ==> to_months(CAST(trunc(CAST('3' AS DOUBLE)) AS INTEGER))
            INTERVAL (a) second ==> to_seconds(CAST(a AS DOUBLE))
            interval + year ==> ("interval" + "year")
            EXTRACT(days FROM d) ==> date_part('DAY', d)
            SUBSTRING(s FOR 2) ==> "substring"(s, 1, 2)
            TRIM(LEADING 'x' FROM s) ==> ltrim(s, 'x')
            POSITION('a' IN s) ==> "position"(s, 'a')
            COUNT(*) FILTER (a) ==> count_star() FILTER (WHERE a)
            f(DISTINCT a, b => 1 ORDER BY c DESC NULLS LAST) ==> f(DISTINCT a, b := 1 ORDER BY c DESC NULLS LAST)
            percentile_cont(0.5) WITHIN GROUP (ORDER BY a) ==> quantile_cont(0.5 ORDER BY a)
            f(a IGNORE NULLS) OVER w ==> f(a IGNORE NULLS) OVER (w)
            f() OVER (ROWS 1 PRECEDING EXCLUDE TIES) ==> f() OVER (ROWS BETWEEN 1 PRECEDING AND CURRENT ROW EXCLUDE TIES)
            t.s.upper().left(1) ==> "left"(t.s.upper(), 1)
            s[1][:2][a:-:2].b ==> (s[1][:2][a:-:2]).b
            {'a': [1], b: MAP {1: 2}} ==> struct_pack(a := list_value(1), b := "map"(list_value(1), list_value(2)))
            [x FOR x IN l IF y] ==> list_transform(list_filter(l, (lambda x: y)), (lambda x: x))
            f(lambda x, i: x + i, 2) ==> f((lambda x, i: (x + i)), 2)
            t.* EXCLUDE a REPLACE (1 AS b) ==> t.* EXCLUDE (a) REPLACE (1 AS b)
            (?, $5, ?) ==> "row"($1, $5, $6)
            t."Mixed ""Case"" name" ==> Mixed "Case" name
            """)
    void namesAColumnAfterItsExpression(String sql, String name) {
        assertThat(ExprPrinter.columnName(Parser.parseExpression(sql))).isEqualTo(name);
    }

    @Test
    void indexesAnOperationAtItsOperator() {
        assertThat(Parser.parseExpression("ab + 1"))
                .isEqualTo(new Expr.Binary(
                        "+",
                        new Expr.ColumnRef(List.of("ab"), 0),
                        new Expr.NumberLiteral("1", Expr.NumberKind.INTEGER, 5),
                        3));
    }

    @Test
    void countsANamedParameterOnce() {
        assertThat(Parser.countParameters("SELECT $a, $b, $A")).isEqualTo(2);
    }
}
