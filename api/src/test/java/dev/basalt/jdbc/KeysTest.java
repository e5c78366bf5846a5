package dev.basalt.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class KeysTest {
    @Test
    void keysAreListedAndHoldInBatches() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:basalt:");
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE parent (b INT, a ENUM('x', 'y'), PRIMARY KEY (b, a))");
            statement.execute("CREATE TABLE child (m INT, n VARCHAR, FOREIGN KEY (m, n) REFERENCES parent)");
            assertThat(pairs(connection.getMetaData().getPrimaryKeys(null, null, "parent"), "COLUMN_NAME", "KEY_SEQ"))
                    .containsExactly("a 2", "b 1");
            assertThat(pairs(
                            connection.getMetaData().getImportedKeys(null, null, "child"),
                            "FKCOLUMN_NAME",
                            "PKCOLUMN_NAME"))
                    .containsExactly("m b", "n a");
            assertThat(pairs(
                            connection.getMetaData().getExportedKeys(null, null, "child"),
                            "FKCOLUMN_NAME",
                            "PKCOLUMN_NAME"))
                    .isEmpty();
            try (PreparedStatement insert = connection.prepareStatement("INSERT INTO parent VALUES (?, ?)")) {
                for (int row = 0; row < 2; row++) {
                    insert.setInt(1, 1);
                    insert.setString(2, "y");
                    insert.addBatch();
                }
                assertThatThrownBy(insert::executeBatch).hasMessageContaining("PRIMARY KEY");
            }
            try (PreparedStatement delete = connection.prepareStatement("DELETE FROM parent RETURNING a, b + 1 AS c")) {
                assertThat(delete.getMetaData().getColumnLabel(2)).isEqualTo("c");
                assertThat(pairs(delete.executeQuery(), "a", "c")).containsExactly("y 2");
            }
        }
    }

    private static List<String> pairs(ResultSet rows, String first, String second) throws SQLException {
        List<String> pairs = new ArrayList<>();
        while (rows.next()) {
            pairs.add(rows.getString(first) + " " + rows.getString(second));
        }
        return pairs;
    }
}
