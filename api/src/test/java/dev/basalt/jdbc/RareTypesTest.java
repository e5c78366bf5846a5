package dev.basalt.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.sql.Array;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Struct;
import java.sql.Types;
import java.time.LocalDate;
import java.time.OffsetTime;
import org.junit.jupiter.api.Test;

/** TIMETZ, BIT, UHUGEINT, UNION and VARIANT as Java values. */
class RareTypesTest {
    @Test
    void theyGoInAndComeOut() throws SQLException {
        OffsetTime time = OffsetTime.parse("10:00:01.5-02:30");
        BigInteger greatest = BigInteger.TWO.pow(128).subtract(BigInteger.ONE);
        try (Connection connection = DriverManager.getConnection("jdbc:basalt:")) {
            connection
                    .createStatement()
                    .execute("CREATE TABLE t (z TIMETZ, b BIT, h UHUGEINT, u UNION(n INTEGER, s VARCHAR), v VARIANT)");
            PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?, ?, ?, ?, ?)");
            Object[] row = {time, "101", greatest, 4, LocalDate.of(2024, 2, 29)};
            for (int column = 0; column < row.length; column++) {
                insert.setObject(column + 1, row[column]);
            }
            insert.execute();
            insert.addBatch();
            insert.addBatch();
            insert.executeBatch();
            ResultSet rows = connection.createStatement().executeQuery("FROM t");
            for (int each = 0; each < 3; each++) {
                assertThat(rows.next()).isTrue();
                for (int column = 0; column < row.length; column++) {
                    assertThat(rows.getObject(column + 1)).isEqualTo(row[column]);
                }
                assertThat(rows.getLong("u")).isEqualTo(4);
                assertThat(rows.getBigDecimal("h").toBigInteger()).isEqualTo(greatest);
            }
            assertThat(rows.getMetaData().getColumnType(1)).isEqualTo(Types.TIME_WITH_TIMEZONE);
        }
    }

    @Test
    void aVariantIsReadAsWhatItHolds() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:basalt:")) {
            ResultSet rows = connection
                    .createStatement()
                    .executeQuery("SELECT {'a': [1, NULL], 'b': 'x'}::VARIANT, union_value(a := NULL::INTEGER)");
            assertThat(rows.next()).isTrue();
            Object[] fields = ((Struct) rows.getObject(1)).getAttributes();
            assertThat((Object[]) ((Array) fields[0]).getArray()).containsExactly(1, null);
            assertThat(fields[1]).isEqualTo("x");
            assertThat(rows.getObject(2)).isNull();
        }
    }
}
