package dev.basalt.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.format.Sql;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Columns that are fetched by row id after a limit are those that would have been carried, from files and from stored tables. */
class LateFetchTest {
    private static Sql sql;

    /** The last two people are twins, unless {@code id} is read. {@code pair} ascends, but has one value twice. */
    @BeforeAll
    static void createTables(@TempDir Path folder) {
        sql = new Sql(folder);
        sql.rows("CREATE SCHEMA stored");
        sql.rows("CREATE SCHEMA files");
        sql.rows("""
            CREATE TABLE stored.people AS SELECT id, least(id, 99998) AS pair, id * 7919 % 100003 AS code, md5(least(id, 99998)::VARCHAR) AS name,
                CASE WHEN id % 3 > 0 THEN [sha1(id::VARCHAR), NULL] END AS tags FROM range(100000) r(id)""");
        sql.rows("""
            CREATE TABLE stored.sales AS SELECT i, i % 3 AS kind, nullif(i * 31 % 110000, 5) AS person, i * 7919 % 250007 AS amount, sha1(i::VARCHAR) AS note
            FROM range(250000) r(i)""");
        sql.rows("DELETE FROM stored.sales WHERE i % 7 = 0");
        sql.rows("UPDATE stored.sales SET note = 'changed' WHERE amount > 250000");
        sql.rows(
                "INSERT INTO stored.sales VALUES (-1, 0, 99999, 1000000, 'in the tail'), (-2, 1, 99998, 1000001, NULL)");
        sql.rows("CREATE TABLE stored.keyed (code BIGINT PRIMARY KEY, name VARCHAR)");
        sql.rows("INSERT INTO stored.keyed SELECT code, name FROM stored.people");
        for (String table : List.of("people", "sales", "keyed")) {
            sql.rows("COPY stored.%s TO '@/%s' (FORMAT parquet, ROW_GROUP_SIZE 20000, FILE_SIZE_BYTES '2MB')"
                    .formatted(table, table));
            sql.rows("CREATE VIEW files.%s AS FROM '@/%s/*.parquet'".formatted(table, table));
        }
    }

    @AfterAll
    static void close() {
        sql.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        FROM sales JOIN people ON id = person ORDER BY amount + id DESC, i LIMIT 9 OFFSET 1                             | 2 | 2
        SELECT i, name AS n, tags FROM sales LEFT JOIN people ON id = person ORDER BY amount DESC, i LIMIT 60           | 1 | 1
        SELECT note, name FROM sales FULL JOIN people ON id = person AND i < 9000 ORDER BY hash(i, id) LIMIT 30         | 2 | 2
        FROM sales ORDER BY amount % 1000, i LIMIT 5 OFFSET 200000                                                      | 1 | 1
        SELECT i, note FROM sales ORDER BY amount % 1000, i LIMIT 5 OFFSET 300000                                       | 1 | 1
        SELECT * FROM (FROM sales QUALIFY row_number() OVER (PARTITION BY kind  ORDER BY amount DESC) < 3) ORDER BY i   | 1 | 1
        SELECT i, note, sum(amount) OVER (ORDER BY amount, i) AS s FROM sales ORDER BY s DESC LIMIT 4                   | 1 | 1
        SELECT note AS a, note AS b FROM sales ORDER BY length(a) + amount DESC, i LIMIT 4                              | 0 | 0
        FROM sales WHERE amount IN (1000000, 1000001, 7919) ORDER BY person LIMIT 2 | 0 | 1
        FROM (FROM sales ORDER BY amount + i LIMIT 9), people ORDER BY code + i, id LIMIT 3 | 2 | 2
        SELECT note FROM sales LIMIT 3                                                                                  | 0 | 0
        SELECT id, name, tags, sum(amount) AS s FROM sales LEFT JOIN people ON id = person GROUP BY ALL ORDER BY s DESC, id LIMIT 4 | 1 | 1
        SELECT pair, name, sum(amount) AS s FROM sales JOIN people ON id = person GROUP BY ALL ORDER BY s DESC, pair LIMIT 4        | 0 | 0
        SELECT name, sum(amount) AS s FROM sales JOIN people ON id = person GROUP BY ALL ORDER BY s DESC LIMIT 1                    | 0 | 0
        SELECT code, name, sum(amount) AS s FROM sales JOIN keyed ON code = person GROUP BY ALL ORDER BY s DESC, code LIMIT 4       | 1 | 0
        """)
    void fetchesWhatWouldHaveBeenCarried(String query, int fetchesOfStored, int fetchesOfFiles) {
        for (String schema : List.of("stored", "files")) {
            sql.rows("USE " + schema);
            sql.rows("SET disabled_optimizers = 'late_fetch'");
            List<String> expected = sql.rows(query);
            sql.rows("SET disabled_optimizers = 'eager_aggregation'");
            assertThat(sql.rows(query)).as(schema).isEqualTo(expected);
            String plan = String.join("\n", sql.rows("EXPLAIN ANALYZE " + query));
            assertThat(plan.lines().filter(line -> line.contains("Join right on rowid")))
                    .as(plan)
                    .hasSize(schema.equals("stored") ? fetchesOfStored : fetchesOfFiles);
        }
    }
}
