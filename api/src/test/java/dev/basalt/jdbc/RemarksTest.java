package dev.basalt.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RemarksTest {
    @Test
    void areTheComments() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:basalt:");
                Statement statement = connection.createStatement()) {
            for (String sql : List.of(
                    "CREATE TABLE t (a INTEGER, b INTEGER)",
                    "CREATE TABLE u (c INTEGER)",
                    "CREATE VIEW v AS SELECT 1 AS d",
                    "COMMENT ON TABLE t IS 'table'",
                    "COMMENT ON COLUMN t.B IS 'column'",
                    "COMMENT ON VIEW v IS 'view'",
                    "COMMENT ON COLUMN v.d IS 'of the view'")) {
                statement.execute(sql);
            }
            assertThat(remarks(connection.getMetaData().getTables(null, null, null, null)))
                    .containsExactly("table", null, "view");
            assertThat(remarks(connection.getMetaData().getColumns(null, null, null, null)))
                    .containsExactly(null, "column", null, "of the view");
        }
    }

    private static List<String> remarks(ResultSet rows) throws SQLException {
        List<String> remarks = new ArrayList<>();
        try (rows) {
            while (rows.next()) {
                remarks.add(rows.getString("REMARKS"));
            }
        }
        return remarks;
    }
}
