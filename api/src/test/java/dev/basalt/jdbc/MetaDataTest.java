package dev.basalt.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.Basalt;
import java.lang.reflect.Method;
import java.sql.Array;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Struct;
import java.sql.Types;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class MetaDataTest {
    @AutoClose
    private final Connection connection = DriverManager.getConnection("jdbc:basalt:");

    private final DatabaseMetaData metaData = connection.getMetaData();

    MetaDataTest() throws SQLException {
        connection.createStatement().execute("""
                CREATE TABLE my_trips (id BIGINT NOT NULL, fare DECIMAL(7, 2) DEFAULT 1.5);
                CREATE TABLE "myXtrips" (a INT);
                CREATE VIEW "a ""view" AS SELECT fare::DOUBLE AS f FROM my_trips;
                CREATE TABLE gone (a INT); CREATE VIEW broken AS FROM gone; DROP TABLE gone""");
    }

    @Test
    void listsTablesByPatternAndType() throws SQLException {
        assertThat(read(metaData.getTables(null, null, "%", null), "TABLE_NAME", "TABLE_TYPE"))
                .containsExactly("my_trips TABLE", "myXtrips TABLE", "a \"view VIEW", "broken VIEW");
        assertThat(read(metaData.getTables("memory", "m%", "my\\_trips", new String[] {"TABLE"}), "TABLE_NAME"))
                .containsExactly("my_trips");
        assertThat(read(metaData.getTables(null, "other", null, null), "TABLE_NAME"))
                .isEmpty();
    }

    @Test
    void listsColumnsOfTablesAndViews() throws SQLException {
        assertThat(read(
                        metaData.getColumns(null, null, null, "%"),
                        "COLUMN_NAME",
                        "DATA_TYPE",
                        "COLUMN_SIZE",
                        "DECIMAL_DIGITS",
                        "IS_NULLABLE",
                        "COLUMN_DEF",
                        "ORDINAL_POSITION"))
                .containsExactly(
                        "f 8 17 0 YES null 1", "id -5 19 0 NO null 1", "fare 3 7 2 YES 1.5 2", "a 4 10 0 YES null 1");
    }

    @Test
    void listsTypesAndFunctions() throws SQLException {
        connection.unwrap(Basalt.class).functions().longs("lower_bits", x -> x & 7);
        assertThat(read(metaData.getFunctions(null, null, "lower%"), "FUNCTION_NAME"))
                .containsExactly("lower", "lower_bits");
        assertThat(read(
                        connection.createStatement().executeQuery("FROM duckdb_functions() WHERE NOT internal"),
                        "function_name",
                        "parameter_types",
                        "return_type"))
                .containsExactly("lower_bits [BIGINT] BIGINT");
        assertThat(read(metaData.getTypeInfo(), "TYPE_NAME", "DATA_TYPE")).contains("VARCHAR 12", "LIST 2003");
    }

    @Test
    void everyMethodAnswers() throws ReflectiveOperationException, SQLException {
        for (Method method : DatabaseMetaData.class.getDeclaredMethods()) {
            Object[] arguments = Arrays.stream(method.getParameterTypes())
                    .map(type -> type == int.class ? (Object) 0 : type == boolean.class ? false : null)
                    .toArray();
            Object answer = method.invoke(metaData, arguments);
            assertThat(answer).as(method.getName()).isNotNull();
            if (answer instanceof ResultSet rows) {
                assertThat(read(rows, rows.getMetaData().getColumnName(1)))
                        .as(method.getName())
                        .doesNotContain("null");
            }
        }
    }

    @Test
    void aPreparedQueryKnowsItsColumnsBeforeItRuns() throws SQLException {
        ResultSetMetaData columns = connection
                .prepareStatement("SELECT fare FROM my_trips WHERE id = ?")
                .getMetaData();
        assertThat(columns.getColumnTypeName(1)).isEqualTo("DECIMAL(7,2)");
        assertThat(connection.prepareStatement("DROP TABLE my_trips").getMetaData())
                .isNull();
    }

    record Stop(String name, LocalDateTime at) {}

    @Test
    void nestedValuesAreJdbcObjects() throws SQLException {
        PreparedStatement query = connection.prepareStatement("SELECT ?, ?, ?");
        LocalDateTime noon = LocalDateTime.of(2020, 1, 2, 12, 0);
        query.setObject(1, Arrays.asList(new Stop("a", noon), null));
        query.setObject(2, Map.of("k", new int[] {1, 2}));
        query.setObject(3, OffsetDateTime.parse("2020-01-02T03:00+02:00"));
        ResultSet row = query.executeQuery();
        assertThat(row.next()).isTrue();
        Array stops = row.getArray(1);
        Object[] elements = (Object[]) stops.getArray();
        assertThat(((Struct) elements[0]).getAttributes()).containsExactly("a", java.sql.Timestamp.valueOf(noon));
        assertThat(elements[1]).isNull();
        Array numbers = (Array) ((Map<?, ?>) row.getObject(2)).get("k");
        assertThat(numbers.getBaseType()).isEqualTo(Types.INTEGER);
        assertThat(read(numbers.getResultSet(2, 5), "INDEX", "VALUE")).containsExactly("2 2");
        assertThat(row.getObject(3)).isEqualTo(OffsetDateTime.parse("2020-01-02T01:00Z"));
        assertThat(row.getTimestamp(3).toInstant()).isEqualTo("2020-01-02T01:00:00Z");
    }

    private static List<String> read(ResultSet rows, String... columns) throws SQLException {
        List<String> lines = new ArrayList<>();
        try (rows) {
            while (rows.next()) {
                StringJoiner line = new StringJoiner(" ");
                for (String column : columns) {
                    line.add(rows.getString(column));
                }
                lines.add(line.toString());
            }
        }
        return lines;
    }
}
