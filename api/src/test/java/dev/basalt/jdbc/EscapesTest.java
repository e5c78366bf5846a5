package dev.basalt.jdbc;

import static dev.basalt.jdbc.Results.lines;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EscapesTest {
    @AutoClose
    private final Connection connection = DriverManager.getConnection("jdbc:basalt:");

    private final Statement statement = connection.createStatement();

    EscapesTest() throws SQLException {}

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        {d '2024-02-29'} + 1, {T'13:04:05'}, {ts '2024-02-29 13:04:05.25'} | 2024-03-01 13:04:05 2024-02-29 13:04:05.25
        {ts '2024-02-29 13:04:05.123456789'} | 2024-02-29 13:04:05.123456789
        {ts '2024-02-29 14:00:00.5+02:00'} = TIMESTAMPTZ '2024-02-29 12:00:00.5Z' | true
        'a_' LIKE 'a!_' {escape '!'}, 'ab' LIKE 'a!_'{escape '!'} | true false
        * FROM {oj range(2) a LEFT OUTER JOIN range(1) b ON a.range = b.range} ORDER BY 1 {limit 1 offset 1} | 1 null
        {d: 1, t : {'ts': {d '2024-02-29'}}}.t.ts, '{d ''x''}' /* {fn */ | 2024-02-29 {d 'x'}
        MAP {d + 1: 2}[2] FROM (SELECT 1 AS d) | 2
        {fn ucase({fn concat('a,', {fn lcase('B)')})})}, {fn concat('a', NULL)}, {fn length('ab  ')} | A,B) null 2
        {fn locate('b', 'abab')}, {fn locate('b', 'abab', 3)}, {fn locate('x', 'abab', 3)}, {fn insert('abcd', 2, 2, 'X')} | 2 4 0 aXd
        {fn char(65)}, {fn octet_length('é')}, {fn length({fn concat({fn space(2)}, 'a')})}, {fn position('b' IN 'ab')} | A 2 3 2
        {fn log(exp(2))}, {fn truncate(1.29, 1)}, {fn mod(7, 4)}, {fn rand()} < 1, {fn ifnull(NULL, [1, 2][2])} | 2.0 1.2 3 true 2
        {fn dayofweek({d '2024-02-25'})}, {fn curdate()} = {fn current_date}, typeof({fn curtime()}) | 1 true TIME
        {fn timestampadd(SQL_TSI_QUARTER, 1 + 1, {ts '2024-02-29 01:00:00'})} | 2024-08-29 01:00:00
        {fn timestampdiff(SQL_TSI_DAY, {ts '2024-02-27 23:00:00'}, {ts '2024-02-29 01:00:00'})} | 1
        {fn convert('0.1', SQL_FLOAT)} = 0.1::DOUBLE, {fn convert(12, VARCHAR)}, {fn database()}, {fn user()} | true 12 memory basalt
        """)
    void escapesBecomeSql(String items, String expected) throws SQLException {
        assertThat(lines(statement.executeQuery("SELECT " + items))).containsExactly(expected);
    }

    @Test
    void parametersKeepTheirOrder() throws SQLException {
        PreparedStatement query = connection.prepareStatement("SELECT 1; SELECT ?, {fn locate(?, ?, ?)}, ?");
        Object[] values = {"first", "b", "abab", 3, "last"};
        for (int index = 0; index < values.length; index++) {
            query.setObject(index + 1, values[index]);
        }
        assertThat(lines(query.executeQuery())).containsExactly("first 4 last");
    }

    @Test
    void everyFunctionThatTheMetadataListsExists() throws SQLException {
        DatabaseMetaData listing = connection.getMetaData();
        List<String> known = new ArrayList<>(lines(listing.getFunctions(null, null, null), "FUNCTION_NAME"));
        known.addAll(lines(statement.executeQuery("SELECT function_name FROM duckdb_functions()")));
        // These are syntax, or are translated.
        known.addAll(List.of(
                "char curdate curtime current_time current_date current_timestamp database extract ifnull insert locate position rand space timestampadd timestampdiff truncate user"
                        .split(" ")));
        String all = String.join(
                ",",
                listing.getNumericFunctions(),
                listing.getStringFunctions(),
                listing.getSystemFunctions(),
                listing.getTimeDateFunctions());
        assertThat(all.toLowerCase(Locale.ROOT).split(",")).isSubsetOf(known);
    }

    @Test
    void theyCanBeShownAndSwitchedOff() throws SQLException {
        assertThat(connection.nativeSQL("SELECT {d '2024-02-29'}, {fn log(?)}"))
                .isEqualTo("SELECT DATE '2024-02-29', ln(?)");
        assertThat(lines(statement.executeQuery("{call range(2)}"))).containsExactly("0", "1");
        assertThatThrownBy(() -> statement.execute("{? = call abs(1)}"))
                .isInstanceOf(SQLFeatureNotSupportedException.class);
        assertThatThrownBy(() -> statement.execute("SELECT {d '2024-02-29'"))
                .hasFieldOrPropertyWithValue("SQLState", "42601");
        assertThatThrownBy(() ->
                        statement.execute("SELECT " + "{fn insert(".repeat(40) + "'a'" + ", 1, 1, 'b')}".repeat(40)))
                .hasFieldOrPropertyWithValue("SQLState", "54000");
        statement.setEscapeProcessing(false);
        assertThatThrownBy(() -> statement.execute("SELECT {d '2024-02-29'}"))
                .hasFieldOrPropertyWithValue("SQLState", "42601");
    }
}
