package dev.basalt.engine.syntax.parse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.syntax.print.QueryPrinter;
import dev.basalt.engine.syntax.tree.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatementParserTest {
    @ParameterizedTest
    @CsvSource(delimiterString = " ==> ", quoteCharacter = '`', textBlock = """
            from t ==> SELECT * FROM t
            from 'a.parquet' p select x: 1, y z, where b ==> SELECT 1 AS x, y AS z FROM 'a.parquet' AS p WHERE b
            select distinct on (a) b as from group by all ==> SELECT DISTINCT ON (a) b AS "from" GROUP BY ALL
            from t anti join u on a ==> SELECT * FROM (t ANTI JOIN u ON a)
            from t, u left outer join v using (a) ==> SELECT * FROM (t CROSS JOIN (u LEFT JOIN v USING (a)))
            from t join u join v on a on b ==> SELECT * FROM (t INNER JOIN (u INNER JOIN v ON a) ON b)
            from t asof left join u on a ==> SELECT * FROM (t ASOF LEFT JOIN u ON a)
            from ((from t) a natural join u) ==> SELECT * FROM ((SELECT * FROM t) AS a NATURAL INNER JOIN u)
            from lateral F(1, b = 2) r(i) ==> SELECT * FROM f(1, b := 2) AS r(i)
            from values (1), (2) v ==> SELECT * FROM (VALUES (1), (2)) AS v
            select 1 group by a, rollup ((b, c), d), () ==> SELECT 1 GROUP BY a, ROLLUP ((b, c), d), ()
            select 1 window w as (order by a) qualify b ==> SELECT 1 WINDOW w AS (ORDER BY a) QUALIFY b
            select 1 except select 2 intersect select 3 ==> (SELECT 1) EXCEPT ((SELECT 2) INTERSECT (SELECT 3))
            select 1 union select 2 union all select 3 ==> ((SELECT 1) UNION (SELECT 2)) UNION ALL (SELECT 3)
            select 1 union by name select 2 limit 1 ==> (SELECT 1) UNION BY NAME (SELECT 2) LIMIT 1
            (select 1 limit 2) order by all desc ==> (SELECT 1 LIMIT 2) ORDER BY ALL DESC
            select 1 offset 2 rows fetch first row only ==> SELECT 1 LIMIT 1 OFFSET 2
            with c(a) as materialized (select 1) table c ==> WITH c (a) AS MATERIALIZED (SELECT 1) SELECT * FROM c
            describe t ==> DESCRIBE (SELECT * FROM t)
            show tables; ==> SHOW TABLES
            """)
    void readsAQuery(String sql, String expected) {
        assertThat(query(sql)).isEqualTo(expected);
        assertThat(query(expected)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " ==> ", quoteCharacter = '`', textBlock = """
            SET GLOBAL Threads TO 2 ==> Set[name=threads, value=NumberLiteral[text=2,
            SET simd = off ==> Set[name=simd, value=StringLiteral[value=off,
            SET simd = DEFAULT ==> Reset[name=simd,
            EXPLAIN ANALYZE (SELECT 1) ==> analyze=true
            CREATE OR REPLACE TEMP TABLE t (a INT) ==> onConflict=REPLACE, temporary=true
            CREATE TABLE t (a INT DEFAULT 1 NOT NULL) ==> notNull=true, defaultValue=NumberLiteral[text=1,
            CREATE TABLE IF NOT EXISTS s.t (a) AS FROM u ==> CreateTableAs[name=s.t, columns=[a],
            CREATE VIEW v AS  FROM t -- rest ==> sql=FROM t, onConflict=FAIL
            INSERT INTO t (a, b) VALUES (1, DEFAULT) ==> columns=[a, b], byName=false, source=Values
            INSERT INTO t BY NAME (SELECT 1) ==> columns=[], byName=true, source=Select
            UPDATE t SET a = 1 WHERE b ==> alias=null, position=7], assignments=[Assignment[column=a,
            DELETE FROM t USING u ==> using=Table[name=u,
            DROP VIEW IF EXISTS v ==> Drop[kind=VIEW, name=v, ifExists=true,
            COPY t TO 'f' (HEADER, FORMAT csv) ==> CopyOption[name=format, values=[StringLiteral[value=csv,
            COPY t (a) FROM 'f' CSV HEADER ==> CopyFrom[table=t, columns=[a], path=StringLiteral[value=f, position=16], options=[CopyOption[name=format,
            """)
    void readsAStatement(String sql, String part) {
        assertThat(Parser.parseStatement(sql).toString()).contains(part);
    }

    @Test
    void splitsAScriptOutsideOfQuotesAndComments() {
        String script = "SELECT ';';; -- ;\nSELECT $$;$$ AS \";\" /* ; */";
        assertThat(Scripts.split(script))
                .containsExactly(new Scripts.Piece("SELECT ';'", 0), new Scripts.Piece("SELECT $$;$$ AS \";\"", 18));
        assertThat(Parser.parseScript(script)).extracting(Statement::position).containsExactly(0, 18);
    }

    @Test
    void tellsWhetherAScriptIsComplete() {
        assertThat(List.of("", "-- a", "SELECT 1; -- a", "SELECT `;")).allMatch(Scripts::isComplete);
        assertThat(List.of("SELECT 1", "SELECT ';", "SELECT 1; /* ;", "SELECT 1 -- ;"))
                .noneMatch(Scripts::isComplete);
    }

    private static String query(String sql) {
        return QueryPrinter.print(((Statement.Select) Parser.parseStatement(sql)).query());
    }
}
