package dev.basalt.format.arrow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.engine.plan.source.SplitReader;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.format.Damage;
import dev.basalt.format.Requests;
import dev.basalt.format.SqlFixture;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.arrow.compression.CommonsCompressionFactory;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.TimeStampNanoTZVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.DenseUnionVector;
import org.apache.arrow.vector.compression.CompressionUtil.CodecType;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.util.ValueVectorUtility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArrowFilesTest extends SqlFixture {
    private static final String EVERY_TYPE = """
            SELECT i, n %% 3 = 0 b, (n %% 200 - 100)::TINYINT i1, (-n)::SMALLINT i2, (n %% 256)::UTINYINT u1, (n + 40000)::USMALLINT u2, (n + 4000000000)::UINTEGER u4,
                (n + 10000000000000000000)::UBIGINT u8, (n / 4)::FLOAT f, n / 8 d, (-n / 4)::DECIMAL(9,2) d1, (-n / 4)::DECIMAL(38,2) d2, repeat('é', n %% 9) || n t,
                encode('b' || n) bl, md5(n::VARCHAR)::UUID u, to_json([n]) j, DATE '1969-12-31' + n::INTEGER dt, TIME '01:00' + to_seconds(n) tm,
                TIMESTAMP '2024-01-01' + to_hours(n) ts, '2024-01-01 00:00:00.000000001'::TIMESTAMP_NS ns, TIMESTAMPTZ '2024-01-01 00:00:00+02' tz,
                to_months(n::INTEGER) - to_microseconds(n) iv, [NULL] nulls, [[n, NULL], NULL, range(n %% 3)] l,
                CASE WHEN i %% 4 > 0 THEN {a: n, b: ['x' || n]} END s, CASE WHEN i %% 6 > 0 THEN MAP {i: {c: n %% 2 = 0}} END m
            FROM (SELECT i, CASE WHEN i %% 5 <> 3 THEN i END n FROM range(%d) r(i))""";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "t.arrow'",
                "t.arrows'",
                "t.feather' (COMPRESSION zstd, ROW_GROUP_SIZE 333)",
                "t.ipc' (STREAM, ROW_GROUP_SIZE 1)"
            })
    void everyTypeComesBack(String target) {
        sql.rows("SET batch_size = 67");
        sql.rows("CREATE TABLE t AS " + EVERY_TYPE.formatted(1000));
        sql.rows("COPY t TO '@/" + target);
        assertThat(sql.table("read_arrow('@/t.*')")).isEqualTo(sql.table("t"));
        String some = "SELECT s.b, m, t, b FROM %s WHERE i %% 7 = 2 AND s.a > 10";
        assertThat(sql.rows(some.formatted("read_arrow('@/t.*')")))
                .isNotEmpty()
                .isEqualTo(sql.rows(some.formatted("t")));
    }

    @Test
    void typesThatArrowLacksComeBack() {
        sql.rows("""
        CREATE TABLE t AS SELECT i, ('10:00:0' || i || '+02')::TIMETZ AS z, nullif(i, 1)::TINYINT::BIT AS b,
            340282366920938463463374607431768211455 - i::UBIGINT AS h, {'in': [b]} AS nested FROM range(3) r(i)""");
        sql.rows("COPY t TO '@/t.arrow'");
        assertThat(sql.table("'@/t.arrow'")).isEqualTo(sql.table("t"));

        sql.rows("CREATE TABLE u (i INTEGER, u UNION(n INTEGER, s VARCHAR))");
        sql.rows("INSERT INTO u VALUES (1, 4), (2, 'a string of some length'), (3, NULL)");
        sql.rows("COPY u TO '@/u.arrow'");
        assertThat(sql.table("'@/u.arrow'")).isEqualTo(sql.table("u"));
        sql.rows("COPY u FROM '@/u.arrow'");
        assertThat(sql.rows("SELECT count(*) FROM u GROUP BY u")).containsExactly("2", "2", "2");
    }

    @Test
    void variantComesBackAsJson() {
        sql.rows("COPY (SELECT {'d': DATE '2024-02-29'}::VARIANT AS v) TO '@/v.arrow'");
        assertThat(sql.rows("SELECT typeof(v) || ' ' || (v ->> 'd') FROM '@/v.arrow'"))
                .containsExactly("JSON 2024-02-29");
    }

    @Test
    void aFileThatIsOverwrittenDuringAScanIsAnError() throws IOException {
        sql.rows("COPY (SELECT 1 AS n FROM range(200000)) TO '@/t.arrow'");
        sql.rows("COPY (SELECT 2 AS n FROM range(200000)) TO '@/u.arrow'");
        Path file = Files.setLastModifiedTime(folder.resolve("t.arrow"), FileTime.fromMillis(0));
        TableSource source = Requests.read(new ArrowFormat(), List.of(file.toString()), Map.of());
        try (Reservation memory = Requests.fileContext().memory().open("a test");
                SplitReader reader = source.open(List.of(0), new ScanOptions(memory, Kernels.scalar()))) {
            reader.start(0);
            reader.read(0, null, reader.next(100));
            Files.write(file, Files.readAllBytes(folder.resolve("u.arrow")));
            assertThatThrownBy(() -> {
                        reader.start(source.splitCount() - 1);
                        reader.read(0, null, reader.next(100));
                    })
                    .hasMessageContaining("changed while");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"zstd", "uncompressed"})
    void arrowsOwnLibraryReadsOurFiles(String compression) throws IOException {
        sql.rows("COPY (" + EVERY_TYPE.formatted(100) + ") TO '@/t.arrow' (ROW_GROUP_SIZE 70, COMPRESSION "
                + compression + ")");
        List<String> rows = new ArrayList<>();
        try (BufferAllocator memory = new RootAllocator();
                ArrowReader reader = new ArrowFileReader(
                        Files.newByteChannel(folder.resolve("t.arrow")), memory, CommonsCompressionFactory.INSTANCE)) {
            VectorSchemaRoot root = reader.getVectorSchemaRoot();
            while (reader.loadNextBatch()) {
                // The validator takes any map for a list of the wrong type.
                root.getFieldVectors().stream()
                        .filter(vector -> !vector.getName().equals("m"))
                        .forEach(ValueVectorUtility::validateFull);
                for (int row = 0; row < root.getRowCount(); row++) {
                    int at = row;
                    rows.add(Stream.of("i", "b", "i1", "d", "d1", "d2", "t", "j", "dt", "ts", "ns", "iv", "l", "s", "m")
                            .map(name -> String.valueOf(root.getVector(name).getObject(at)))
                            .collect(Collectors.joining("|")));
                }
            }
        }
        assertThat(rows).hasSize(100);
        assertThat(rows.get(74))
                .isEqualTo(
                        "74|false|-26|9.25|-18.50|-18.50|éé74|[74]|73|2024-01-04T02:00|2024-01-01T00:00:00.000000001|P74M PT-0.000074S"
                                + "|[[74,null],null,[0,1]]|{\"a\":74,\"b\":[\"x74\"]}|[{\"key\":74,\"value\":{\"c\":true}}]");
    }

    @ParameterizedTest
    @EnumSource(CodecType.class)
    void readsTheOtherLayouts(CodecType codec) throws IOException {
        sql.write("t.arrows", Samples.stream(codec));
        for (int batchSize : new int[] {2, 100}) {
            sql.rows("SET batch_size = " + batchSize);
            assertThat(sql.table("'@/t.arrows'")).isEqualTo(Samples.TYPES + " / " + String.join(" / ", Samples.ROWS));
        }
        assertThat(sql.rows("SELECT s.t FROM '@/t.arrows' LIMIT 3")).containsExactly("00:00:01", "null", "null");
    }

    @Test
    void oneLargeBatchIsReadInPartsAndManyFilesAreOneTable() {
        sql.rows(
                "COPY (SELECT i, i % 2 AS part, nullif(i % 3, 1) = 0 AS b FROM range(600000) r(i)) TO '@/set' (FORMAT arrow, PARTITION_BY part, ROW_GROUP_SIZE 1000000)");
        String query = "SELECT sum(i), count(b), count(*) FILTER (b) FROM read_arrow('@/set') WHERE part = 1";
        sql.rows("SET memory_limit = '2MB'");
        assertThat(sql.rows(query)).containsExactly("90000000000|200000|100000");
        assertThat(String.join("\n", sql.rows("EXPLAIN ANALYZE " + query))).contains("read 3 of 3");
    }

    @Test
    void aFileWithoutRowsKeepsItsColumns() {
        sql.rows("COPY (SELECT 1 a, ['x'] b LIMIT 0) TO '@/t.arrow'");
        assertThat(sql.table("'@/t.arrow'")).isEqualTo("a INTEGER, b VARCHAR[]");
    }

    @Test
    void unionsGoBothWays() throws IOException {
        try (BufferAllocator memory = new RootAllocator();
                DenseUnionVector dense = DenseUnionVector.empty("u", memory)) {
            byte number = dense.registerNewTypeId(Field.nullable("n", new ArrowType.Int(32, true)));
            byte text = dense.registerNewTypeId(Field.nullable("s", new ArrowType.Utf8()));
            IntVector numbers = (IntVector) dense.addVector(number, new IntVector("n", memory));
            VarCharVector texts = (VarCharVector) dense.addVector(text, new VarCharVector("s", memory));
            dense.allocateNew();
            numbers.setSafe(0, 4);
            numbers.setSafe(1, 5);
            texts.setSafe(0, "x".getBytes(StandardCharsets.UTF_8));
            int[][] rows = {{number, 0}, {text, 0}, {number, 1}};
            for (int row = 0; row < rows.length; row++) {
                dense.setTypeId(row, (byte) rows[row][0]);
                dense.setOffset(row, rows[row][1]);
            }
            dense.setValueCount(rows.length);
            try (ArrowStreamWriter writer = new ArrowStreamWriter(
                    VectorSchemaRoot.of(dense), null, Files.newOutputStream(folder.resolve("t.arrows")))) {
                writer.writeBatch();
            }
            assertThat(sql.rows("SELECT to_json(u) FROM '@/t.arrows'"))
                    .containsExactly("{\"n\":4}", "{\"s\":\"x\"}", "{\"n\":5}");
            sql.rows("COPY (FROM '@/t.arrows') TO '@/ours.arrows'");
            try (ArrowStreamReader reader =
                    new ArrowStreamReader(Files.newInputStream(folder.resolve("ours.arrows")), memory)) {
                reader.loadNextBatch();
                assertThat(reader.getVectorSchemaRoot().contentToTSVString()).isEqualTo("u\n4\nx\n5\n");
            }
        }
    }

    @Test
    void whatCannotBeReadIsRefusedOnlyWhenUsed() throws IOException {
        try (BufferAllocator memory = new RootAllocator();
                VectorSchemaRoot root = VectorSchemaRoot.of(
                        DenseUnionVector.empty("u", memory), new TimeStampNanoTZVector("z", memory, "UTC"));
                ArrowStreamWriter writer =
                        new ArrowStreamWriter(root, null, Files.newOutputStream(folder.resolve("t.arrows")))) {
            ((TimeStampNanoTZVector) root.getVector("z")).setSafe(0, 1999);
            root.setRowCount(1);
            writer.writeBatch();
        }
        assertThatThrownBy(() -> sql.rows("SELECT u FROM '@/t.arrows'")).hasMessageContaining("\"u\" has a union");
        assertThatThrownBy(() -> sql.rows("SELECT z FROM '@/t.arrows'"))
                .hasMessageContainingAll("t.arrows", "column \"z\"", "truncate_nanoseconds");
        assertThat(sql.rows("SELECT epoch_us(z) FROM read_arrow('@/t.arrows', truncate_nanoseconds = true)"))
                .containsExactly("1");
    }

    @Test
    void whatCannotBeWrittenIsRefused() {
        assertThatThrownBy(() -> sql.rows("COPY (SELECT 170141183460469231731687303715884105727 h) TO '@/t.arrow'"))
                .hasMessageContainingAll("column \"h\"", "DECIMAL(38,0)");
        assertThatThrownBy(() -> sql.rows("COPY (SELECT to_hours(3000000)) TO '@/t.arrow'"))
                .hasMessageContaining("nanoseconds");
        assertThatThrownBy(() -> sql.rows("COPY (SELECT " + "[".repeat(64) + "1" + "]".repeat(64) + ") TO '@/t.arrow'"))
                .hasMessageContaining("64 levels");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aCutOrContinuedStreamIsAnError() throws IOException {
        byte[] whole = Samples.stream(CodecType.NO_COMPRESSION);
        sql.write("unended.arrows", Arrays.copyOf(whole, whole.length - Long.BYTES));
        assertThat(sql.rows("FROM '@/unended.arrows'")).isEqualTo(Samples.ROWS);
        Map.of(
                        "truncated", Arrays.copyOf(whole, whole.length - 20),
                        "more data follows",
                                ByteBuffer.allocate(2 * whole.length)
                                        .put(whole)
                                        .put(whole)
                                        .array(),
                        "version 1 of Feather", "FEA1 and more".getBytes(StandardCharsets.UTF_8),
                        "not Arrow data", "a,b\n1,2\n3,4\n".getBytes(StandardCharsets.UTF_8))
                .forEach((reason, bytes) -> {
                    sql.write("t.arrows", bytes);
                    assertThatThrownBy(() -> sql.rows("FROM '@/t.arrows'")).hasMessageContainingAll("t.arrows", reason);
                });
    }

    @ParameterizedTest
    @ValueSource(strings = {"STREAM false", "STREAM", "COMPRESSION zstd"})
    void damageInOurFilesGivesRowsOrAnError(String options) throws IOException {
        sql.rows("COPY (" + EVERY_TYPE.formatted(6) + ") TO '@/t.arrow' (" + options + ")");
        Damage.check(
                sql,
                Files.readAllBytes(folder.resolve("t.arrow")),
                List.of(
                        "FROM read_arrow('@/damaged')",
                        "SELECT l, s.b, m FROM read_arrow('@/damaged') WHERE i % 2 = 1"));
    }

    @ParameterizedTest
    @EnumSource(names = {"NO_COMPRESSION", "LZ4_FRAME"})
    void damageInTheOtherLayoutsGivesRowsOrAnError(CodecType codec) throws IOException {
        Damage.check(sql, Samples.stream(codec), List.of("FROM read_arrow('@/damaged')"));
    }
}
