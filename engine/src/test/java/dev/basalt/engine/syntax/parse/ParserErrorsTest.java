package dev.basalt.engine.syntax.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.syntax.print.ExprPrinter;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.QueryNode;
import dev.basalt.engine.syntax.tree.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParserErrorsTest {
    /** A section sign marks where the error points. */
    @ParameterizedTest
    @CsvSource(delimiterString = " ==> ", quoteCharacter = '`', textBlock = """
            §SELCT 1 ==> expected a statement but found "SELCT". Did you mean "SELECT"?
            SELECT a §FORM t ==> unexpected "t" after "FORM". Did you mean "FROM"?
            SELECT * FROM t §WHER a = 1 ==> Did you mean "WHERE"?
            SELECT * FROM t WHERE a §GRUOP BY a ==> Did you mean "GROUP"?
            SELECT (1 + 2§ ==> expected ")" but found the end of the input
            SELECT §FROM t ==> expected an expression but found "FROM"
            SELECT §'abc ==> unterminated string
            SELECT 1 §/* a ==> unterminated comment
            SELECT §"" ==> cannot be empty
            SELECT §E'\\xff' ==> valid Unicode
            SELECT 1 < 2 §< 3 ==> cannot be chained
            SELECT §$0 ==> numbered from 1
            SELECT 1::DECIMAL(§99999999999) ==> too large
            FROM t JOIN u §WHERE a ==> expected ON or USING
            VALUES (1), §(1, 2) ==> differ in length
            SELECT 1; §SELECT 2 ==> expected one statement
            """)
    void pointsAtASyntaxError(String marked, String message) {
        BasaltException error = failure(marked.replace("§", ""), ErrorCode.SYNTAX);
        assertThat(error.detail()).contains(message);
        assertThat(error.position()).isEqualTo(marked.indexOf('§'));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " ==> ", textBlock = """
            FROM t FOR UPDATE ==> FOR UPDATE
            CREATE TRIGGER s ==> CREATE TRIGGER
            CREATE TABLE t (a INT GENERATED ALWAYS AS IDENTITY) ==> an IDENTITY column
            CREATE TABLE t (a INT REFERENCES u ON DELETE CASCADE) ==> a FOREIGN KEY that changes rows
            INSERT INTO t FROM u ON CONFLICT ON CONSTRAINT c DO NOTHING ==> ON CONSTRAINT
            PRAGMA metadata_info ==> PRAGMA metadata_info
            ALTER SEQUENCE s RESTART ==> ALTER SEQUENCE
            GRANT ALL ON t TO u ==> GRANT
            """)
    void refusesByName(String sql, String feature) {
        assertThat(failure(sql, ErrorCode.UNSUPPORTED).detail()).isEqualTo(feature + " is not supported");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', ignoreLeadingAndTrailingWhitespace = false, textBlock = """
            SELECT |(|1|)
            SELECT |f(|1|)
            SELECT |[|1|]
            SELECT |NOT |a|''
            SELECT |(SELECT |1|)
            SELECT |''|1| + 1
            SELECT |''|a|.f()
            SELECT 1::|STRUCT(a |INT|)
            SELECT 1::|''|INT|[]
            SELECT 1 GROUP BY |GROUPING SETS (|a|)
            FROM |(FROM |t|)
            FROM |''|t|, t
            FROM |t JOIN |t| ON a
            ''|(|SELECT 1|)
            ''|DESCRIBE |t|''
            ''|''|SELECT 1| EXCEPT SELECT 1
            """)
    void limitsNesting(String start, String open, String core, String close) {
        assertThat(Parser.parseScript(start + open.repeat(80) + core + close.repeat(80)))
                .hasSize(1);
        failure(start + open.repeat(5_000) + core + close.repeat(5_000), ErrorCode.LIMIT_EXCEEDED);
    }

    @Test
    void limitsTheHeightOfChainsInsideChains() {
        failure("SELECT " + "(".repeat(30) + "1" + (" + 1".repeat(30) + ")").repeat(30), ErrorCode.LIMIT_EXCEEDED);
    }

    @Test
    void printsTheDeepestExpressionThatItAccepts() {
        String sql = "f(".repeat(Parser.MAX_NESTING - 1) + "1" + ")".repeat(Parser.MAX_NESTING - 1);
        assertThat(ExprPrinter.print(Parser.parseExpression(sql))).isEqualTo(sql);
        assertThat(ExprPrinter.print(Parser.parseExpression("1" + " + 1".repeat(Parser.MAX_DEPTH - 2))))
                .endsWith(" + 1)");
    }

    @Test
    void keepsLongChainsFlat() {
        assertThat(((Expr.Or) Parser.parseExpression("a = 0" + " OR a = 1".repeat(4_999))).terms())
                .hasSize(5_000);
        assertThat(((Expr.InList) Parser.parseExpression("a IN (" + "1,".repeat(100_000) + ")")).values())
                .hasSize(100_000);
        assertThat(((QueryNode.SetOperation) query("SELECT 0" + " UNION ALL SELECT 1".repeat(999))).inputs())
                .hasSize(1_000);
        assertThat(((QueryNode.Values) query("VALUES " + "(1, 'a'),".repeat(100_000))).rows())
                .hasSize(100_000);
    }

    private static QueryNode query(String sql) {
        return ((Statement.Select) Parser.parseStatement(sql)).query();
    }

    private static BasaltException failure(String sql, ErrorCode code) {
        return assertThatExceptionOfType(BasaltException.class)
                .isThrownBy(() -> Parser.parseStatement(sql))
                .matches(error -> error.code() == code, code.name())
                .actual();
    }
}
