package dev.basalt.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.plan.source.FileAccess;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.format.DuckDb;
import dev.basalt.format.SqlFixture;
import dev.basalt.format.parquet.footer.ReadOptions;
import dev.basalt.format.storage.Storage;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.filter2.compat.FilterCompat;
import org.apache.parquet.filter2.predicate.FilterApi;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.internal.column.columnindex.BoundaryOrder;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.GroupType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files to and from parquet-java, which has the layouts, page sizes and indexes that DuckDB does not write. */
class ParquetJavaTest extends SqlFixture {
    /** Every repeated field gets two values, and the integers are counted up. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            optional group c (LIST) { repeated group bag { required int32 x; } }                      | INTEGER[] / [1, 2]
            optional group c (LIST) { repeated int32 x; }                                             | INTEGER[] / [1, 2]
            required group c (LIST) { repeated group e { required int32 x; optional int32 y; } }      | STRUCT(x INTEGER, y INTEGER)[] / [{'x': 1, 'y': 2}, {'x': 3, 'y': 4}]
            optional group c (LIST) { repeated group array { required int32 x; } }                    | STRUCT(x INTEGER)[] / [{'x': 1}, {'x': 2}]
            optional group c (LIST) { repeated group c_tuple { required int32 x; } }                  | STRUCT(x INTEGER)[] / [{'x': 1}, {'x': 2}]
            optional group c (LIST) { repeated group e (LIST) { repeated int32 x; } }                 | INTEGER[][] / [[1, 2], [3, 4]]
            optional group c (LIST) { repeated group e { repeated int32 x; } }                        | STRUCT(x INTEGER[])[] / [{'x': [1, 2]}, {'x': [3, 4]}]
            repeated int32 c;                                                                         | INTEGER[] / [1, 2]
            repeated group c { required int32 x; }                                                    | STRUCT(x INTEGER)[] / [{'x': 1}, {'x': 2}]
            required group c { required int32 x; required group y { required int32 X; } }             | STRUCT(x INTEGER, y STRUCT(X INTEGER)) / {'x': 1, 'y': {'X': 2}}
            optional group c { required int32 x; required int32 X; }                                  | STRUCT(x INTEGER, X_1 INTEGER) / {'x': 1, 'X_1': 2}
            optional group c (MAP) { repeated group m { required int32 k; required int32 v; } }       | MAP(INTEGER, INTEGER) / {1=2, 3=4}
            optional group c (MAP_KEY_VALUE) { repeated group m { optional int32 k; optional int32 v; } } | MAP(INTEGER, INTEGER) / {1=2, 3=4}
            optional group c (MAP) { repeated group m (MAP_KEY_VALUE) { required int32 k; } }         | INTEGER[] / [1, 2]
            """)
    void readsEveryLayout(String field, String expected) throws IOException {
        ParquetJava.write(
                folder.resolve("t.parquet"),
                field,
                UnaryOperator.identity(),
                1,
                (row, unused) -> fill(row, new AtomicInteger()));
        assertThat(sql.table("'@/t.parquet'")).isEqualTo("c " + expected);
    }

    private static void fill(Group group, AtomicInteger last) {
        GroupType type = group.getType();
        for (int field = 0; field < type.getFieldCount(); field++) {
            for (int left = type.getType(field).isRepetition(org.apache.parquet.schema.Type.Repetition.REPEATED)
                            ? 2
                            : 1;
                    left > 0;
                    left--) {
                if (type.getType(field).isPrimitive()) {
                    group.add(field, last.incrementAndGet());
                } else {
                    fill(group.addGroup(field), last);
                }
            }
        }
    }

    @Test
    void aRepeatedKeyHasItsLastValueAndANullKeyIsAnError() throws IOException {
        String map =
                "optional group c (MAP) { repeated group key_value { optional int32 key; required int32 value; } }";
        ParquetJava.write(folder.resolve("t.parquet"), map, UnaryOperator.identity(), 3, (row, i) -> {
            Group entries = row.addGroup(0);
            IntStream.range(0, 3)
                    .forEach(entry ->
                            entries.addGroup(0).append("key", entry % (i + 1)).append("value", entry));
        });
        assertThat(sql.rows("FROM '@/t.parquet'")).containsExactly("{0=2}", "{1=1, 0=2}", "{0=0, 1=1, 2=2}");
        ParquetJava.write(
                folder.resolve("u.parquet"),
                map,
                UnaryOperator.identity(),
                1,
                (row, unused) -> row.addGroup(0).addGroup(0).add("value", 1));
        assertThatThrownBy(() -> sql.rows("FROM '@/u.parquet'"))
                .hasMessageContainingAll("u.parquet", "c.key_value.key", "NULL");
    }

    @Test
    void longDecimalsAreDoublesAndWhatHasNoTypeIsRefusedOnlyWhenUsed() throws IOException {
        ParquetJava.write(
                folder.resolve("t.parquet"),
                "optional binary d (DECIMAL(76,38)); optional group l (LIST) { optional int32 x; }",
                UnaryOperator.identity(),
                1,
                (row, unused) -> row.add(
                        "d",
                        Binary.fromConstantByteArray(new BigDecimal("-12.5")
                                .setScale(38)
                                .unscaledValue()
                                .toByteArray())));
        assertThat(sql.rows("SELECT d, typeof(d) FROM '@/t.parquet'")).containsExactly("-12.5|DOUBLE");
        assertThatThrownBy(() -> sql.rows("SELECT l FROM '@/t.parquet'"))
                .hasMessageContaining("\"l\" is a LIST that is not");
    }

    @ParameterizedTest
    @CsvSource({
        "PARQUET_1_0, SNAPPY, true",
        "PARQUET_2_0, ZSTD, false",
        "PARQUET_1_0, LZ4_RAW, false",
        "PARQUET_2_0, GZIP, true"
    })
    void readsSmallPagesAndSkipsThemByTheIndex(WriterVersion version, CompressionCodecName codec, boolean dictionary)
            throws IOException {
        ParquetJava.write(
                folder.resolve("t.parquet"),
                "required int64 i; optional binary t (STRING); repeated binary l (STRING); optional group s { optional int64 a; }",
                options -> options.withWriterVersion(version)
                        .withCompressionCodec(codec)
                        .withDictionaryEncoding(dictionary)
                        .withDictionaryPageSize(4000)
                        .withPageRowCountLimit(100),
                3000,
                (row, i) -> {
                    row.add("i", (long) i);
                    IntStream.range(0, i % 4).forEach(x -> row.add("l", "element " + (i + x)));
                    if (i / 100 != 7) {
                        row.append("t", "t" + (10_000 - i)).addGroup("s").add("a", i / 2L);
                    }
                });
        sql.rows("""
                CREATE TABLE t AS SELECT i, CASE WHEN i // 100 <> 7 THEN 't' || (10000 - i) END t,
                    ['element ' || (i + x) FOR x IN range(i % 4)] l, CASE WHEN i // 100 <> 7 THEN {a: i // 2} END s FROM range(3000) r(i)""");
        Map.of(
                        "true", 3000,
                        "i % 500 = 3", 3000,
                        "i BETWEEN 250 AND 1310", 1200,
                        "i IN (5, 2999)", 200,
                        "t IS NULL", 100,
                        "i < 50 OR t = 't8000'", 200,
                        "i > 1000 AND t >= 't8850' AND t < 'u'", 200,
                        "s.a = 1000", 100,
                        "i IN (SELECT r * 1000 + 1 FROM range(3) x(r))", 300)
                .forEach((condition, rows) -> {
                    String query = "FROM '@/t.parquet' WHERE " + condition + " ORDER BY i";
                    assertThat(sql.rows(query)).as(condition).isEqualTo(sql.rows(query.replace("'@/t.parquet'", "t")));
                    assertThat(analysis(query)).contains("read 1 of 1 row groups, " + rows + " rows");
                });
    }

    @Test
    void bloomFiltersRuleOutRowGroups() throws IOException {
        ParquetJava.write(
                folder.resolve("t.parquet"),
                "required int32 i; required binary t (STRING); required fixed_len_byte_array(9) d (DECIMAL(20,0)); required int64 ms (TIMESTAMP(MILLIS,false)); required double f;",
                options -> options.withDictionaryEncoding(false)
                        .withBloomFilterEnabled(true)
                        .withMaxBloomFilterBytes(1 << 12)
                        .withRowGroupRowCountLimit(100),
                1000,
                (row, n) -> {
                    int i = n % 100 * 10 + n / 100;
                    row.append("i", i)
                            .append("t", "x".repeat(i % 70) + i)
                            .append("ms", (long) i)
                            .append("f", (double) -i);
                    row.add(
                            "d",
                            Binary.fromConstantByteArray(ByteBuffer.allocate(9)
                                    .put((byte) 0)
                                    .putLong(i)
                                    .array()));
                });
        Map.of(
                        "i = 503", List.of(1, 1),
                        "i::BIGINT IN (503, 513, 504, 4294967801)", List.of(3, 2),
                        "i = 503 OR t = repeat('x', 69) || 699", List.of(2, 2),
                        "d = 503", List.of(1, 1),
                        "ms = TIMESTAMP '1970-01-01 00:00:00.503'", List.of(1, 1),
                        "f = -503", List.of(1, 1),
                        "i IN (SELECT r * 10 + 2 FROM range(10, 13) x(r))", List.of(3, 1),
                        "i IN (SELECT (r * 10 + 2)::INTEGER FROM range(10, 90) x(r))", List.of(80, 1),
                        "i <> 503", List.of(999, 10))
                .forEach((condition, counts) -> {
                    String query = "SELECT i FROM '@/t.parquet' WHERE " + condition;
                    assertThat(sql.rows(query)).as(condition).hasSize(counts.getFirst());
                    assertThat(analysis(query)).contains("read " + counts.getLast() + " of 10 row groups");
                });
    }

    @Test
    void ourBloomFiltersServeDuckDb() throws SQLException {
        sql.rows(
                "COPY (SELECT i % 500 * 2 AS n, n::INTEGER AS m, 'text ' || n AS s FROM range(6000) r(i)) TO '@/t.parquet' (ROW_GROUP_SIZE 3000)");
        try (DuckDb duckDb = new DuckDb(folder)) {
            for (String probe : List.of("'n', %d::BIGINT", "'m', %d", "'s', 'text %d'")) {
                int[] excluded = new int[2];
                for (int value = 0; value < 100; value++) {
                    excluded[value % 2] += duckDb.rows("FROM parquet_bloom_probe('@/t.parquet', "
                                    + probe.formatted(value) + ") WHERE bloom_filter_excludes")
                            .size();
                }
                assertThat(excluded[0]).as("values that are there").isZero();
                assertThat(excluded[1]).as("of 100 probes for absent values").isGreaterThan(90);
            }
        }
    }

    @Test
    void duckDbsBloomFiltersKeepEveryValueThatIsThere() throws SQLException {
        List<String> values = List.of(
                "(n - 9)::TINYINT",
                "(n - 9)::SMALLINT",
                "(n + 200)::UTINYINT",
                "(n + 4000000000)::UINTEGER",
                "(n + 10000000000000000000)::UBIGINT",
                "(n * -1 / 4)::FLOAT",
                "(n - 9)::DECIMAL(4,1)",
                "(n - 9)::DECIMAL(30,1)",
                "repeat('ab', n * 3)",
                "md5(n::VARCHAR)::UUID",
                "DATE '1969-12-25' + n::INTEGER",
                "to_days(n::INTEGER)");
        try (DuckDb duckDb = new DuckDb(folder)) {
            for (String value : values) {
                duckDb.execute(
                        "COPY (SELECT " + value + " v FROM (SELECT i % 20 n FROM range(200) r(i))) TO '@/t.parquet'");
                String type =
                        sql.rows("SELECT typeof(v) FROM '@/t.parquet' LIMIT 1").getFirst();
                for (String text : sql.rows("SELECT DISTINCT v FROM '@/t.parquet'")) {
                    assertThat(sql.rows("FROM '@/t.parquet' WHERE v = '" + text + "'::" + type))
                            .as(value)
                            .hasSize(10);
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"snappy", "zstd", "gzip"})
    void parquetJavaReadsOurFilesAsItDoesDuckDbs(String codec) throws IOException, SQLException {
        String rows =
                "SELECT * EXCLUDE (m), MAP {i: 'v' || i} m, i::INTEGER - 9 n, (i / 8)::FLOAT f, DATE '2024-01-01' + i::INTEGER d, repeat('é', i % 50) t FROM ("
                        + NestedTest.ROWS.formatted(20_000) + ")";
        sql.rows("COPY (" + rows + ") TO '@/ours.parquet' (COMPRESSION " + codec + ")");
        try (DuckDb duckDb = new DuckDb(folder)) {
            duckDb.execute("COPY (" + rows + ") TO '@/theirs.parquet'");
        }
        Path ours = folder.resolve("ours.parquet");
        List<String> expected = texts(folder.resolve("theirs.parquet"), FilterCompat.NOOP);
        assertThat(texts(ours, FilterCompat.NOOP)).hasSize(20_000).isEqualTo(expected);
        assertThat(texts(ours, FilterCompat.get(FilterApi.gt(FilterApi.longColumn("i"), 17_000L))))
                .isEqualTo(expected.subList(17_001, 20_000));
        assertThat(texts(
                        ours,
                        FilterCompat.get(FilterApi.eq(FilterApi.binaryColumn("t"), Binary.fromString("é".repeat(49))))))
                .hasSize(400);
        try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(ours))) {
            ColumnChunkMetaData first =
                    reader.getRowGroups().getFirst().getColumns().getFirst();
            assertThat(reader.readColumnIndex(first).getBoundaryOrder()).isEqualTo(BoundaryOrder.ASCENDING);
            assertThat(reader.readOffsetIndex(first).getFirstRowIndex(1)).isEqualTo(16_384);
        }
        assertThat(analysis("FROM '@/ours.parquet' WHERE i > 17000")).contains("pages of 16384 rows");
    }

    private static List<String> texts(Path file, FilterCompat.Filter filter) throws IOException {
        return ParquetJava.read(file, filter).stream().map(Group::toString).toList();
    }

    private String analysis(String query) {
        return String.join("\n", sql.rows("EXPLAIN ANALYZE " + query));
    }

    @ParameterizedTest
    @CsvSource({"true, 3", "false, 4"})
    void severalThreadsShareOneLargeRowGroup(boolean dictionary, int threads) throws IOException {
        Path file = folder.resolve("t.parquet");
        int rows = 300_001;
        ParquetJava.write(
                file,
                "required int64 i; optional binary t (STRING);",
                options -> options.withDictionaryEncoding(dictionary).withPageRowCountLimit(1000),
                rows,
                (row, i) -> {
                    row.add("i", (long) i);
                    if (i % 5 != 0) {
                        row.add("t", "t" + i % 100);
                    }
                });
        TableSource source = new ParquetSource(
                Storage.of(file.toString(), FileAccess.OPEN)
                        .list(file.toString())
                        .getFirst(),
                new ReadOptions(false, false),
                false,
                true,
                new MemoryBudget(1 << 30));
        assertThat(source.splitCount()).isOne();
        assertThat(source.cuts(0, List.of(0, 1), 12)).containsExactly(75_000L, 150_000L, 225_000L);

        sql.rows("SET threads = " + threads);
        sql.rows("CREATE TABLE t AS FROM '@/t.parquet'");
        assertThat(
                        sql.rows(
                                "SELECT count(*), count(t), bool_and(i = n - 1), bool_and(t = 't' || i % 100) FROM (SELECT *, row_number() OVER () n FROM t)"))
                .containsExactly("300001|240000|true|true");
        assertThat(sql.rows("SELECT count(*), min(i), max(i) FROM '@/t.parquet' WHERE i BETWEEN 74500 AND 150499"))
                .containsExactly("76000|74500|150499");
        assertThat(String.join("\n", sql.rows("EXPLAIN ANALYZE FROM '@/t.parquet' WHERE i IN (3, 224999, 225000)")))
                .contains("read 1 of 1 row groups, 3000 rows");
    }
}
