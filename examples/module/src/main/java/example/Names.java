package example;

import dev.basalt.Basalt;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;

/** Writes a Parquet file through the Java API, and reads it through the API and through JDBC. */
public class Names {
    record Total(long rows, long sevens) {}

    public static void main(String[] arguments) throws SQLException {
        try (Basalt db = Basalt.open()) {
            db.execute(
                    "COPY (SELECT 'row ' || range AS name FROM range(1000)) TO 'target/names.parquet' (COMPRESSION lz4)");
            String sql =
                    "SELECT count(*) AS rows, count(*) FILTER (name ~ '.*7$') AS sevens FROM 'target/names.parquet'";
            System.out.println(db.query(sql).single(Total.class));
        }
        try (Connection connection = DriverManager.getConnection("jdbc:basalt:");
                ResultSet rows =
                        connection.createStatement().executeQuery("SELECT max(name) FROM 'target/names.parquet'")) {
            rows.next();
            System.out.println(rows.getString(1));
        }
    }
}
