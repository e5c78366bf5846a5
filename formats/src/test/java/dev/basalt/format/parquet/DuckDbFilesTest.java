package dev.basalt.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.type.Intervals;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import dev.basalt.format.Requests;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files that DuckDB writes are read with its values, and files that we write are read by it with ours. */
class DuckDbFilesTest {
    /** Columns of every type, from a number {@code n}. */
    private static final List<String> EXPRESSIONS = List.of(
            "n % 3 = 0",
            "(n % 256 - 128)::TINYINT",
            "(n * 37 % 65536 - 32768)::SMALLINT",
            "(n * 1234567891 % 4294967296 - 2147483648)::INTEGER",
            "(hash(n)::HUGEINT - 9223372036854775808)::BIGINT",
            "(n % 256)::UTINYINT",
            "(n * 37 % 65536)::USMALLINT",
            "(hash(n) >> 32)::UINTEGER",
            "hash(n)",
            "((n - 20) / 7)::FLOAT",
            "CASE n WHEN 8 THEN 'nan'::DOUBLE WHEN 9 THEN '-0.0'::DOUBLE ELSE (n - 20) / 7 END",
            "((n % 900 - 20) * 0.1)::DECIMAL(4,1)",
            "((n - 20) * 1234567.891)::DECIMAL(18,3)",
            "((n - 20) * 12345678901234567890123456.789)::DECIMAL(38,3)",
            "repeat(['a', 'é', '漢', '😀'][n % 4 + 1], n % 40) || CASE WHEN n % 8 > 0 THEN n::VARCHAR ELSE '' END",
            "unhex(repeat('ff', n % 70) || md5(n::VARCHAR)[1:2 * (n % 16)])",
            "md5(n::VARCHAR)::UUID",
            "DATE '1969-12-01' + n::INTEGER",
            "TIME '00:00:00' + to_microseconds(n * 1000003)",
            "TIMESTAMP '1969-12-31' + to_microseconds(n * 10000000019)",
            "to_months((n % 30)::INTEGER) + to_days(n::INTEGER) + to_milliseconds(n)",
            "NULL::INTEGER");

    @TempDir
    Path folder;

    private final Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");

    DuckDbFilesTest() throws SQLException {}

    @AfterEach
    void disconnect() throws SQLException {
        duckDb.close();
    }

    @ParameterizedTest
    @CsvSource({
        "snappy, v1, 50, 7",
        "snappy, v1, 9999, 0",
        "zstd, v1, 9999, 3",
        "gzip, v2, 9999, 5",
        "lz4_raw, v2, 9999, 0",
        "brotli, v2, 50, 0",
        "uncompressed, v1, 1, 2"
    })
    void readsEveryType(String codec, String version, int distinct, int nullEvery) throws SQLException {
        createTable(distinct, nullEvery);
        Path file = export("t", "COMPRESSION " + codec + ", PARQUET_VERSION " + version + ", ROW_GROUP_SIZE 2048");
        TableSource source = Tables.open(file);
        assertThat(source.rowCount()).isEqualTo(5000);
        Tables.assertReads(file, expected(source));
    }

    @ParameterizedTest
    @CsvSource({"snappy, 50, 7, 100", "zstd, 9999, 0, 100", "gzip, 9999, 3, 9999", "uncompressed, 1, 0, 0"})
    void writesEveryType(String codec, int distinct, int nullEvery, int dictionaryLimit) throws SQLException {
        createTable(distinct, nullEvery);
        Path ours = folder.resolve("ours.parquet");
        Tables.copy(
                Tables.open(export("t", "COMPRESSION snappy")),
                ours,
                Map.of(
                        "compression",
                        Value.of(codec),
                        "row_group_size",
                        Value.of(1999),
                        "dictionary_size_limit",
                        Value.of(dictionaryLimit)));
        assertThat(text("FROM '" + ours + "'")).isEqualTo(text("FROM t"));
        assertThat(text("SELECT column_type FROM (DESCRIBE '" + ours + "')"))
                .isEqualTo(text("SELECT column_type FROM (DESCRIBE t)"));
        TableSource source = Tables.open(ours);
        assertThat(source.splitCount()).isEqualTo(3);
        Tables.assertReads(ours, expected(source));
    }

    @Test
    void writesChunksOfSeveralPages() throws SQLException {
        execute(
                "CREATE TABLE t AS SELECT nullif(i // 100 % 7, 3) a, i % 5 = 0 b, repeat('x', i % 90) || i c FROM range(70000) r(i)");
        Path ours = folder.resolve("ours.parquet");
        Tables.copy(Tables.open(export("t", "COMPRESSION snappy")), ours, Map.of());
        assertThat(text("FROM '" + ours + "'")).isEqualTo(text("FROM t"));
        Tables.assertReads(ours, expected(Tables.open(ours)));
    }

    @Test
    void timestampsKeepTheirZoneAndDigits() throws SQLException {
        String select =
                "(SELECT '1970-01-01 00:00:01'::TIMESTAMP_MS, '1970-01-01 02:00:01+02'::TIMESTAMPTZ, '1970-01-01 00:00:01.000000001'::TIMESTAMP_NS)";
        assertThat(Tables.columns(Tables.open(export(select, "COMPRESSION snappy"))))
                .containsExactly(
                        List.of(Value.ofBits(Type.TIMESTAMP, 1_000_000)),
                        List.of(Value.ofBits(Type.TIMESTAMPTZ, 1_000_000)),
                        List.of(Value.ofBits(Type.TIMESTAMP_NS, 1_000_000_001)));
    }

    @Test
    void nanosecondsThatATypeCannotHoldAreDroppedOnlyOnRequest() throws SQLException {
        Path file = export(
                "(SELECT '1969-12-31 23:59:59.9999985+00'::TIMESTAMPTZ_NS z, '00:00:00.000001999'::TIME_NS t)",
                "COMPRESSION zstd");
        assertThatThrownBy(() -> Tables.columns(Tables.open(file)))
                .hasMessageContainingAll("column \"z\"", "lose digits", "truncate_nanoseconds");
        assertThat(Tables.columns(Requests.read(
                        Tables.PARQUET, List.of(file.toString()), Map.of("truncate_nanoseconds", Value.TRUE))))
                .containsExactly(List.of(Value.ofBits(Type.TIMESTAMPTZ, -2)), List.of(Value.ofBits(Type.TIME, 1)));
    }

    @Test
    void estimatesDistinctValuesOfTheWholeTable() throws SQLException {
        TableSource source = Tables.open(export(
                "(SELECT i, i // 50 * 7, hash(i) % 40 * 1000, 'k' || (100000 + i // 50), 'k' || i % 9, md5(i::VARCHAR) FROM range(20480) r(i))",
                "ROW_GROUP_SIZE 2048"));
        assertThat(source.statistics(0).distinct()).isEqualTo(20480);
        assertThat(source.statistics(1).distinct()).isBetween(380L, 440L);
        assertThat(source.statistics(2).distinct()).isEqualTo(40);
        assertThat(source.statistics(3).distinct()).isBetween(380L, 440L);
        assertThat(source.statistics(4).distinct()).isEqualTo(9);
        assertThat(source.statistics(5).distinct()).isZero();
        assertThat(source.storedBytes(5)).isGreaterThan(source.storedBytes(4));
    }

    private void createTable(int distinct, int nullEvery) throws SQLException {
        String columns = IntStream.range(0, EXPRESSIONS.size())
                .mapToObj(i -> "CASE WHEN present THEN " + EXPRESSIONS.get(i) + " END c" + i)
                .collect(Collectors.joining(", "));
        String present =
                nullEvery == 0 ? "true" : "hash(i) % " + nullEvery + " > 0 AND i NOT BETWEEN 300 AND 500 OR i > 4000";
        execute("CREATE TABLE t AS SELECT %s FROM (SELECT i %% %d n, %s present FROM range(5000) r(i))"
                .formatted(columns, distinct, present));
    }

    private Path export(String table, String options) throws SQLException {
        Path file = folder.resolve(UUID.randomUUID() + ".parquet");
        execute("COPY " + table + " TO '" + file + "' (" + options + ")");
        return file;
    }

    private void execute(String sql) throws SQLException {
        try (Statement statement = duckDb.createStatement()) {
            statement.execute(sql);
        }
    }

    /** The columns of a query, as DuckDB's text. */
    private List<List<String>> text(String query) throws SQLException {
        List<List<String>> columns = new ArrayList<>();
        try (Statement statement = duckDb.createStatement();
                ResultSet rows = statement.executeQuery("SELECT COLUMNS(*)::VARCHAR FROM (" + query + ")")) {
            IntStream.range(0, rows.getMetaData().getColumnCount()).forEach(unused -> columns.add(new ArrayList<>()));
            while (rows.next()) {
                for (int column = 0; column < columns.size(); column++) {
                    columns.get(column).add(rows.getString(column + 1));
                }
            }
        }
        return columns;
    }

    private List<List<Value>> expected(TableSource source) throws SQLException {
        assertThat(source.listedFields().stream()
                        .map(field -> field.type().toString())
                        .toList())
                .isEqualTo(text("SELECT column_type FROM (DESCRIBE t)").getFirst());
        List<List<Value>> columns = new ArrayList<>();
        for (Field field : source.listedFields()) {
            String form = switch (field.type().kind()) {
                case BLOB -> "hex(#)";
                case INTERVAL -> "year(#) * 12 + month(#) || ' ' || day(#) || ' ' || microsecond(#)";
                default -> "#";
            };
            columns.add(text("SELECT " + form.replace("#", field.name()) + " FROM t").getFirst().stream()
                    .map(text -> text == null ? Value.nullOf(field.type()) : parse(field.type(), text))
                    .toList());
        }
        return columns;
    }

    private static Value parse(Type type, String text) {
        return switch (type.kind()) {
            case BOOLEAN -> Value.of(Boolean.parseBoolean(text));
            case FLOAT -> Value.of(Float.parseFloat(text));
            case DOUBLE -> Value.of(text.equals("nan") ? Double.NaN : Double.parseDouble(text));
            case VARCHAR -> Value.of(text);
            case BLOB -> Value.ofBytes(type, HexFormat.of().parseHex(text));
            case UUID -> Value.ofUnscaled(type, new BigInteger(text.replace("-", ""), 16).flipBit(127));
            case DATE -> Value.ofBits(type, LocalDate.parse(text).toEpochDay());
            case TIME -> Value.ofBits(type, LocalTime.parse(text).toNanoOfDay() / 1000);
            case TIMESTAMP ->
                Value.ofBits(
                        type,
                        ChronoUnit.MICROS.between(
                                LocalDate.EPOCH.atStartOfDay(), LocalDateTime.parse(text.replace(' ', 'T'))));
            case INTERVAL -> {
                int[] parts = Arrays.stream(text.split(" ", -1))
                        .mapToInt(Integer::parseInt)
                        .toArray();
                yield Value.ofWide(type, parts[2], Intervals.low(parts[0], parts[1]));
            }
            default -> Value.ofUnscaled(type, new BigDecimal(text).unscaledValue());
        };
    }
}
