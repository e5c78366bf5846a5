package dev.basalt.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.format.DuckDb;
import dev.basalt.format.SqlFixture;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Lists, maps, structs and variants, to and from DuckDB. */
class NestedTest extends SqlFixture {
    static final String ROWS = """
            SELECT i,
                CASE WHEN i %% 7 > 0 THEN [CASE WHEN (i + x) %% 5 > 0 THEN i * x END FOR x IN range(i %% 6)] END AS l,
                [CASE WHEN x <> 2 THEN [repeat('é', (i + y) %% 9) || y FOR y IN range(x)] END FOR x IN range(i %% 5)] AS ll,
                CASE WHEN i %% 11 > 0 THEN {a: nullif(i %% 4, 1), b: CASE WHEN i %% 3 > 0 THEN {c: 'text number ' || i // 2, d: [i %% 2 = 0]} END} END AS s,
                CASE WHEN i %% 13 > 0 THEN map(['k' || x FOR x IN range(i %% 4)], [CASE WHEN x <> 1 THEN {p: (i / 4)::DOUBLE, q: [i::DECIMAL(30,2)]} END FOR x IN range(i %% 4)]) END AS m,
                CASE WHEN i = 1500 THEN range(40000) WHEN i %% 900 = 0 THEN [] END AS sparse
            FROM range(%d) r(i)""";

    private static final String TYPES = "SELECT column_name, column_type FROM (DESCRIBE FROM '@/%s.parquet')";

    @ParameterizedTest
    @ValueSource(strings = {"PARQUET_VERSION v1", "PARQUET_VERSION v2, COMPRESSION zstd, ROW_GROUP_SIZE 2048"})
    void readsWhatDuckDbWrites(String options) throws SQLException {
        try (DuckDb duckDb = new DuckDb(folder)) {
            duckDb.execute("COPY (" + ROWS.formatted(5000) + ") TO '@/t.parquet' (" + options + ")");
            assertThat(sql.rows(TYPES.formatted("t"))).isEqualTo(duckDb.rows(TYPES.formatted("t")));
            assertSameRows(duckDb);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"COMPRESSION snappy", "COMPRESSION zstd, ROW_GROUP_SIZE 1999, DICTIONARY_SIZE_LIMIT 0"})
    void writesWhatDuckDbReads(String options) throws SQLException {
        String rows = ROWS.formatted(20_000);
        sql.rows("COPY (" + rows + ") TO '@/t.parquet' (" + options + ")");
        try (DuckDb duckDb = new DuckDb(folder)) {
            assertThat(duckDb.rows("FROM '@/t.parquet'")).isEqualTo(duckDb.rows(rows));
            assertSameRows(duckDb);
        }
    }

    private void assertSameRows(DuckDb duckDb) throws SQLException {
        for (String query : List.of(
                "FROM '@/t.parquet'",
                "FROM '@/t.parquet' WHERE i % 17 < 3",
                "FROM '@/t.parquet' WHERE i IN (1499, 1501, 4999, 19000)",
                "SELECT s.b.c, s.b.d, s.a, s.b FROM '@/t.parquet' WHERE s.a <> 2 OR s.b.c IS NULL")) {
            List<String> expected = duckDb.rows(query);
            for (int batchSize : new int[] {61, 8192}) {
                sql.rows("SET batch_size = " + batchSize);
                assertThat(sql.rows(query)).as(query).isEqualTo(expected);
            }
        }
    }

    @Test
    void theOtherTypesKeepTheirNames() throws SQLException {
        String rows =
                "SELECT '{\"a\": 1}'::JSON j, TIMESTAMPTZ '2024-01-01 10:00:00+02' z, ['2024-01-01 00:00:00.123456789'::TIMESTAMP_NS] n, [NULL] l, (1, 'a') t";
        sql.rows("COPY (" + rows + ") TO '@/ours.parquet'");
        try (DuckDb duckDb = new DuckDb(folder)) {
            duckDb.execute("COPY (" + rows + ") TO '@/theirs.parquet'");
            assertThat(duckDb.rows(TYPES.formatted("ours")))
                    .isEqualTo(duckDb.rows(TYPES.formatted("theirs")))
                    .isEqualTo(sql.rows(TYPES.formatted("theirs")));
            assertThat(duckDb.rows("FROM '@/ours.parquet'"))
                    .isEqualTo(duckDb.rows("FROM '@/theirs.parquet'"))
                    .isEqualTo(sql.rows("FROM '@/ours.parquet'"));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                ", SHREDDING {v: 'VARCHAR'}",
                ", SHREDDING {v: 'STRUCT(a BIGINT, b VARCHAR)'}",
                ", SHREDDING {v: 'INTEGER[]'}"
            })
    void variantsGoBothWays(String shredding) throws SQLException {
        try (DuckDb duckDb = new DuckDb(folder)) {
            duckDb.execute("""
                    COPY (SELECT CASE i %% 7
                        WHEN 0 THEN {a: i, b: 'x"' || repeat('é', i), c: [1.5, NULL]}::VARIANT
                        WHEN 1 THEN {a: 's', d: DATE '2020-01-01', e: {b: '\\xFF'::BLOB, f: 1.1::FLOAT, g: 1e30, h: -12345678901234567890.12,
                            n: '2020-01-01 00:00:00.000000001'::TIMESTAMP_NS, t: TIMESTAMP '2020-01-01 01:02:03.5', tm: TIME '01:02:03',
                            u: UUID '80112233-4455-6677-8899-aabbccddeeff', z: TIMESTAMPTZ '2020-01-01 01:02:03+00'}}::VARIANT
                        WHEN 2 THEN range(i * 4)::INTEGER[]::VARIANT
                        WHEN 3 THEN (i %% 2 = 0)::VARIANT
                        WHEN 4 THEN 'text'::VARIANT
                        WHEN 5 THEN (-i)::TINYINT::VARIANT END AS v
                    FROM range(100) r(i)) TO '@/t.parquet' (FORMAT parquet%s)""".formatted(shredding));
            sql.rows("COPY (FROM '@/t.parquet') TO '@/ours.parquet'");

            String parts =
                    "SELECT file_row_number, fullkey, j.type, atom FROM read_parquet('@/%s.parquet', file_row_number = true), json_tree(v::JSON) j ORDER BY 1, 2";
            assertThat(duckDb.rows(parts.formatted("ours")))
                    .hasSizeGreaterThan(1000)
                    .isEqualTo(duckDb.rows(parts.formatted("t")));
            String types =
                    "SELECT DISTINCT variant_type(v), variant_type(v.e.h), variant_typeof(v.e.n), variant_typeof(v.e.z) FROM '@/%s.parquet' ORDER BY ALL";
            assertThat(duckDb.rows(types.formatted("ours"))).isEqualTo(duckDb.rows(types.formatted("t")));
        }
    }

    @Test
    void aScanReadsOnlyTheFieldsThatAreUsed() {
        sql.rows(
                "COPY (SELECT {a: i, b: {c: i // 100, d: 'x'}, e: [i]} s FROM range(1000) r(i)) TO '@/t.parquet' (ROW_GROUP_SIZE 100)");
        String query =
                "SELECT sum(s.a) FROM (FROM '@/t.parquet' WHERE s.b.c > 7 LIMIT 500) JOIN range(803) r(i) ON i = s['a']";
        assertThat(sql.rows(query)).containsExactly("2403");
        assertThat(String.join("\n", sql.rows("EXPLAIN ANALYZE " + query)))
                .contains("t.parquet (s.a, s.b.c)", "read 2 of 10 row groups");
        assertThat(sql.rows("SELECT s.a, n FROM (SELECT s, count(*) n FROM '@/t.parquet' WHERE s.a < 1 GROUP BY s)"))
                .containsExactly("0|1");
        assertThat(sql.rows("SELECT s.b.d FROM range(999, 1001) r(i) LEFT JOIN '@/t.parquet' ON s.a = i ORDER BY i"))
                .containsExactly("x", "null");
    }

    @Test
    void fieldsAreMatchedByNameAcrossFiles() {
        sql.rows("COPY (SELECT 1 i, {a: 1, b: {c: 'x'}} s) TO '@/1.parquet'");
        sql.rows("COPY (SELECT 2 i, {z: 0, A: 2.5} s) TO '@/2.parquet'");
        sql.rows("COPY (SELECT 3 i) TO '@/3.parquet'");
        String query = "SELECT s.a, s.b.c, s.z FROM read_parquet('@/*.parquet', union_by_name = true)";
        assertThat(sql.rows(query)).containsExactly("1.0|x|null", "2.5|null|0", "null|null|null");
        sql.rows("SET disabled_optimizers = 'struct_fields'");
        assertThat(sql.rows(query)).containsExactly("1.0|x|null", "2.5|null|0", "null|null|null");
    }

    @Test
    void whatIsTooDeepToReadIsNotWritten() {
        sql.rows("COPY (SELECT " + "[".repeat(59) + "1" + "]".repeat(59) + ") TO '@/t.parquet'");
        assertThat(sql.rows("FROM '@/t.parquet'")).containsExactly("[".repeat(59) + "1" + "]".repeat(59));
        assertThatThrownBy(() ->
                        sql.rows("COPY (SELECT " + "[".repeat(60) + "1" + "]".repeat(60) + " c) TO '@/t.parquet'"))
                .hasMessageContainingAll("\"c\"", "120 levels");
    }
}
