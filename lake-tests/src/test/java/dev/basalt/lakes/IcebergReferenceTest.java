package dev.basalt.lakes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.iceberg.catalog.FolderTables;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.SnapshotChanges;
import org.apache.iceberg.Table;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Spark's own Iceberg runtime writes tables, and Basalt must read the rows that Spark does. */
class IcebergReferenceTest {
    static final String MERGE_ON_READ =
            "'write.delete.mode' = 'merge-on-read', 'write.update.mode' = 'merge-on-read', 'write.merge.mode' = 'merge-on-read'";

    private static IcebergWarehouse lake;
    private static ReferenceSpark spark;

    @BeforeAll
    static void open(@TempDir Path folder) {
        lake = new IcebergWarehouse("theirs", folder);
        spark = lake.spark;
    }

    @AfterAll
    static void close() {
        if (lake != null) {
            lake.close();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void allTypes(int version) {
        String table = "types" + version;
        spark.execute("""
                CREATE TABLE %s USING iceberg TBLPROPERTIES ('format-version' = %d) AS
                SELECT id, id %% 2 = 0 AS b, int(id - 500) AS i, nullif(id, 7) * 9000000000000 AS l, float(id / 7) AS f,
                    CASE id WHEN 1 THEN double('NaN') WHEN 2 THEN double('-0.0') WHEN 3 THEN double('-Infinity') ELSE id / 3 END AS d,
                    CAST(id / -8 AS DECIMAL(9, 3)) AS n9, CAST(id * 1e9 / 8 AS DECIMAL(18, 3)) AS n18, CAST(id * -1e24 AS DECIMAL(38, 10)) AS n38,
                    repeat('é😀', int(id %% 9)) AS s, unhex(hex(id * 255)) AS x, date_add(DATE '1500-01-01', int(id * 400)) AS day,
                    timestamp_micros((id - 500) * 9999999999999) AS z, CAST(timestamp_micros((id - 500) * 1000001) AS TIMESTAMP_NTZ) AS t,
                    CASE id %% 4 WHEN 0 THEN NULL WHEN 1 THEN array() ELSE array(id, NULL) END AS list,
                    if(id %% 5 = 0, NULL, map('a', array(named_struct('k', id)), 'b', NULL)) AS m,
                    if(id %% 3 = 0, NULL, named_struct('p', nullif(id, 4), 'q', named_struct('r', array(array(string(id)), array())))) AS st,
                    map(named_struct('k', id), 1.5) AS keyed, id AS `a name.with-signs`
                FROM range(1000)""".formatted(table, version));
        lake.assertSame("SELECT * FROM " + table, 1000);
        assertThat(spark.assertSameRows(
                        "SELECT st.q.r, m FROM " + table + " WHERE st.p > 900",
                        lake.db,
                        "SELECT st.q.r, m FROM '" + lake.folderOf(table) + "' WHERE st.p > 900"))
                .isEqualTo(66);
    }

    @Test
    void typesThatSparkCanFillButNotDeclare() {
        spark.execute("CREATE TABLE rare (id INT, v VARIANT) USING iceberg TBLPROPERTIES ('format-version' = 3)");
        table("rare")
                .updateSchema()
                .addColumn("u", Types.UUIDType.get())
                .addColumn("fixed", Types.FixedType.ofLength(2))
                .addColumn("nothing", Types.UnknownType.get())
                .commit();
        table("rare").updateSpec().addField(Expressions.bucket("u", 4)).commit();
        spark.execute("""
                INSERT INTO rare VALUES (1, parse_json('{"a":[1,"é",null],"b":{"c":true}}'), 'f79c3e09-677c-4bbd-a479-3f349cb785e7', X'00ff', NULL),
                    (2, parse_json('7'), '00000000-0000-0000-8000-000000000001', X'8000', NULL), (3, NULL, NULL, NULL, NULL)""");
        assertThat(spark.assertSameRows(
                        "SELECT id, to_json(v), u, fixed, nothing IS NULL FROM rare",
                        lake.db,
                        "SELECT id, v::JSON::VARCHAR, u::VARCHAR, fixed, \"nothing\" IS NULL FROM rare"))
                .isEqualTo(3);
        assertPrunes(
                "rare",
                List.of(
                        "u = 'f79c3e09-677c-4bbd-a479-3f349cb785e7'",
                        "u > '70000000-0000-0000-0000-000000000000'",
                        "u < '70000000-0000-0000-0000-000000000000'"),
                3);
    }

    @Test
    void evolvedColumnsAndMembers() {
        spark.execute("""
                CREATE TABLE evolved (id INT, a INT, f FLOAT, n DECIMAL(5, 2), gone STRING, x STRING, y STRING, s STRUCT<p: INT, q: STRING, r: INT>,
                    lone STRUCT<old: INT>, l ARRAY<STRUCT<p: INT, q: STRING>>, m MAP<STRING, STRUCT<p: FLOAT>>) USING iceberg PARTITIONED BY (a)""", """
                INSERT INTO evolved VALUES (1, -1, 0.1, -1.25, 'gone', 'x', 'y', (1, 'q', 3), struct(1), array((1, 'q'), NULL), map('k', struct(0.1))),
                    (2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL)""");
        String before = newest("evolved");
        Stream.of(
                        "ALTER COLUMN a TYPE BIGINT",
                        "ALTER COLUMN f TYPE DOUBLE",
                        "ALTER COLUMN n TYPE DECIMAL(30, 2)",
                        "DROP COLUMN gone",
                        "ADD COLUMN gone STRING",
                        "RENAME COLUMN x TO z",
                        "RENAME COLUMN y TO x",
                        "RENAME COLUMN z TO y",
                        "ALTER COLUMN f FIRST",
                        "RENAME COLUMN s.p TO first",
                        "ALTER COLUMN s.first TYPE BIGINT",
                        "DROP COLUMN s.q",
                        "ADD COLUMN s.q STRING",
                        "ALTER COLUMN s.r FIRST",
                        "ADD COLUMN lone.new INT",
                        "DROP COLUMN lone.old",
                        "RENAME COLUMN l.element.q TO renamed",
                        "ALTER COLUMN l.element.p TYPE BIGINT",
                        "ADD COLUMN l.element.more ARRAY<INT>",
                        "ALTER COLUMN m.value.p TYPE DOUBLE",
                        "ADD COLUMN m.value.q INT")
                .forEach(change -> spark.execute("ALTER TABLE evolved " + change));
        spark.execute("""
                INSERT INTO evolved VALUES (0.1, 3, 5000000000, 123456789012345678901.25, 'y3', 'x3', (3, 5000000000, 'new'), struct(3),
                    array((3, 'r', array(1))), map('k', (0.1, 3)), 'back')""");
        lake.assertSame("SELECT f, id, a, n, y, x, s, l, m, gone FROM evolved", 3);
        // Spark takes a struct for NULL once none of the members that a file has are left.
        assertThat(lake.db
                        .query("SELECT lone::VARCHAR FROM evolved ORDER BY id")
                        .list(String.class))
                .containsExactly("{'new': NULL}", null, "{'new': 3}");
        assertPrunes(
                "evolved",
                List.of(
                        "a = -1",
                        "a > 4000000000",
                        "f > 0.1",
                        "n < 0",
                        "gone IS NULL",
                        "x = 'y'",
                        "s.first = 1",
                        "s.q IS NULL"),
                10);
        assertThat(spark.assertSameRows(
                        "SELECT * FROM evolved VERSION AS OF " + before,
                        lake.db,
                        "FROM evolved AT (VERSION => " + before + ")"))
                .isEqualTo(2);
    }

    @Test
    void everyTransformPrunes() {
        spark.execute(
                "CREATE TABLE awkward (%s) USING iceberg PARTITIONED BY (%s)"
                        .formatted(AwkwardValues.columns(), AwkwardValues.partitioning()),
                "INSERT INTO awkward " + AwkwardValues.rows());
        lake.assertSame("SELECT * FROM awkward", AwkwardValues.ROWS);
        List<String> conditions = AwkwardValues.conditions();
        assertThat(spark.assertSameRows(
                        IcebergWarehouse.unpruned("awkward", conditions),
                        lake.db,
                        AwkwardValues.forBasalt(IcebergWarehouse.pruned("awkward", conditions))))
                .isGreaterThan(2 * conditions.size());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void evolvedPartitions(int version) {
        String table = "repartitioned" + version;
        String insert = "INSERT INTO " + table
                + " SELECT id, date_add(DATE '1969-12-20', int(id %% 20) * 2), 'k' || id %% 3 FROM range(%d, %d)";
        spark.execute(
                "CREATE TABLE %s (id BIGINT, d DATE, k STRING) USING iceberg TBLPROPERTIES ('format-version' = %d)"
                        .formatted(table, version),
                insert.formatted(0, 20),
                "ALTER TABLE " + table + " ADD PARTITION FIELD year(d)",
                "ALTER TABLE " + table + " ADD PARTITION FIELD k",
                insert.formatted(20, 40),
                "ALTER TABLE " + table + " REPLACE PARTITION FIELD year(d) WITH bucket(2, id)",
                "ALTER TABLE " + table + " DROP PARTITION FIELD k",
                insert.formatted(40, 60));
        lake.assertSame("SELECT * FROM " + table, 60);
        assertPrunes(
                table,
                List.of(
                        "d < DATE '1970-01-01'",
                        "k = 'k1'",
                        "k IS NOT NULL",
                        "id IN (5, 25, 45)",
                        "k <> 'k1' AND d = DATE '1970-01-01'"),
                103);
    }

    @ParameterizedTest
    @ValueSource(strings = {"file", "partition"})
    void positionDeletesAndThenDeletionVectors(String granularity) {
        String table = "deleted_by_" + granularity;
        spark.execute(
                """
                CREATE TABLE %s USING iceberg PARTITIONED BY (p)
                TBLPROPERTIES (%s, 'write.delete.granularity' = '%s', 'write.parquet.row-group-size-bytes' = 4096)
                AS SELECT id, id %% 2 AS p, 'v' || id AS v FROM range(6000)""".formatted(table, MERGE_ON_READ, granularity),
                "INSERT INTO " + table + " SELECT id, id % 2, 'w' FROM range(6000, 6100)",
                "DELETE FROM " + table + " WHERE id % 5 = 0",
                "UPDATE " + table + " SET v = 'changed' WHERE id % 7 = 0");
        lake.assertSame("SELECT * FROM " + table, 4880);
        spark.execute(
                "ALTER TABLE " + table + " SET TBLPROPERTIES ('format-version' = 3)",
                "DELETE FROM " + table + " WHERE p = 1 AND id BETWEEN 1000 AND 4999");
        assertThat(spark.rows("SELECT DISTINCT file_format FROM theirs.db." + table + ".delete_files"))
                .containsExactlyInAnyOrder(List.of("PARQUET"), List.of("PUFFIN"));
        lake.assertSame("SELECT * FROM " + table, 3280);
        lake.assertSame("SELECT count(*), min(id), max(id) FROM " + table, 1);
        lake.assertSame("SELECT v FROM " + table + " WHERE id >= 5900", 160);
    }

    @Test
    void equalityDeletes() {
        String columns = " (id INT, k STRING, p INT, s STRUCT<m: INT>) USING iceberg PARTITIONED BY (p)";
        spark.execute(
                "CREATE TABLE equal" + columns,
                "CREATE TABLE keys" + columns,
                "INSERT INTO equal SELECT id, nullif('k' || id % 4, 'k0'), id % 2, struct(id % 10) FROM range(40)",
                "INSERT INTO keys VALUES (0, NULL, 0, struct(4)), (0, 'k1', 0, struct(1)), (0, 'k2', 0, struct(2)), (3, '', 1, NULL), (4, '', 1, NULL)");
        // The twin's data files have the same field ids, so they serve as delete files.
        Table table = table("equal");
        Table keys = table("keys");
        for (DataFile file : SnapshotChanges.builderFor(keys).build().addedDataFiles()) {
            int[] fields = Stream.of(
                            file.partition().get(0, Integer.class) == 0
                                    ? new String[] {"k", "s.m"}
                                    : new String[] {"id"})
                    .mapToInt(name -> table.schema().findField(name).fieldId())
                    .toArray();
            table.newRowDelta()
                    .addDeletes(FileMetadata.deleteFileBuilder(table.spec())
                            .ofEqualityDeletes(fields)
                            .withPath(file.location())
                            .withPartition(file.partition())
                            .withFileSizeInBytes(file.fileSizeInBytes())
                            .withRecordCount(file.recordCount())
                            .build())
                    .commit();
        }
        spark.execute(
                "INSERT INTO equal VALUES (3, 'later', 1, NULL)",
                "ALTER TABLE equal RENAME COLUMN k TO renamed",
                "ALTER TABLE equal ALTER COLUMN id TYPE BIGINT");
        lake.assertSame("SELECT * FROM equal", 36);
        // Spark ignores a delete by a struct's member unless it reads the struct.
        assertThat(spark.assertSameRows(
                        "SELECT p, count(to_json(struct(*))) FROM equal GROUP BY p",
                        lake.db,
                        "SELECT p, count(*) FROM equal GROUP BY p"))
                .isEqualTo(2);
        lake.basalt("UPDATE equal SET renamed = NULL, s = {'m': 4} WHERE id < 10");
        lake.assertSame("SELECT * FROM equal", 36);
    }

    @Test
    void defaultValues() {
        spark.execute(
                "CREATE TABLE defaults USING iceberg TBLPROPERTIES ('format-version' = 3) AS VALUES (1, named_struct('a', 1)), (2, NULL) t(id, s)");
        table("defaults")
                .updateSchema()
                .addRequiredColumn("i", Types.IntegerType.get(), Literal.of(-7))
                .addColumn("text", Types.StringType.get(), Literal.of("it's é"))
                .addColumn("n", Types.DecimalType.of(20, 2), Literal.of(new BigDecimal("-1.50")))
                .addColumn("d", Types.DateType.get(), Literal.of(-1))
                .addColumn("z", Types.TimestampType.withZone(), Literal.of(-1L))
                .addColumn("x", Types.BinaryType.get(), Literal.of(ByteBuffer.wrap(new byte[] {0, -1, '\''})))
                .addColumn("s", "b", Types.DoubleType.get(), null, Literal.of(0.5))
                .commit();
        table("defaults").updateSchema().updateColumnDefault("i", Literal.of(8)).commit();
        lake.basalt("INSERT INTO defaults (id) VALUES (3)", "INSERT INTO defaults (id, text) VALUES (4, NULL)");
        lake.assertSame("SELECT * FROM defaults", 4);
        lake.assertSame("SELECT id FROM defaults WHERE i = 8 AND text = 'it' || chr(39) || 's é'", 1);
        assertPrunes("defaults", List.of("i = -7", "text IS NULL", "n < 0", "s.b = 0.5"), 8);
    }

    @Test
    void migratedFilesAreReadByTheNameMapping(@TempDir Path files) {
        spark.execute(
                """
                CREATE TABLE spark_catalog.default.plain USING parquet PARTITIONED BY (p) LOCATION '%s'
                AS SELECT 'v' || id AS v, id, named_struct('b', id, 'a', 'a') AS s, array(named_struct('e', id)) AS l, map('k', id) AS m,
                    timestamp_micros(id) AS z, nullif('p ' || id %% 3, 'p 0') AS p FROM range(30)""".formatted(files),
                """
                CREATE TABLE migrated (id BIGINT, v STRING, s STRUCT<a: STRING, b: BIGINT>, l ARRAY<STRUCT<e: BIGINT>>, m MAP<STRING, BIGINT>,
                    z TIMESTAMP, p STRING) USING iceberg PARTITIONED BY (p)""",
                "CALL theirs.system.add_files('db.migrated', '`parquet`.`" + files + "`')",
                "ALTER TABLE migrated RENAME COLUMN v TO renamed",
                "ALTER TABLE migrated RENAME COLUMN s.b TO c");
        lake.assertSame("SELECT * FROM migrated", 30);
        assertPrunes("migrated", List.of("p = 'p 1'", "p IS NULL", "renamed = 'v7'", "s.c < 2"), 23);
        lake.basalt("UPDATE migrated SET renamed = 'new' WHERE id < 5");
        lake.assertSame("SELECT * FROM migrated", 30);
    }

    @Test
    void timeTravel() {
        spark.execute(
                "CREATE TABLE travels USING iceberg TBLPROPERTIES ('write.metadata.compression-codec' = 'gzip') AS SELECT id FROM range(3)",
                "INSERT INTO travels VALUES (3)",
                "DELETE FROM travels WHERE id < 2");
        List<List<String>> history = spark.rows(
                "SELECT snapshot_id, string(made_current_at) FROM theirs.db.travels.history ORDER BY made_current_at");
        spark.execute("CALL theirs.system.rollback_to_snapshot('db.travels', "
                + history.getFirst().getFirst() + ")");
        lake.assertSame("SELECT * FROM travels", 3);
        for (int step = 1; step < 3; step++) {
            List<String> then = history.get(step);
            assertThat(spark.assertSameRows(
                            "SELECT 1, id FROM travels VERSION AS OF %s UNION ALL SELECT 2, id FROM travels TIMESTAMP AS OF '%s'"
                                    .formatted(then.toArray()),
                            lake.db,
                            "SELECT 1, id FROM travels AT (VERSION => %s) UNION ALL SELECT 2, id FROM travels AT (TIMESTAMP => TIMESTAMP '%s')"
                                    .formatted(then.toArray())))
                    .isEqualTo(step == 1 ? 8 : 4);
        }
        assertThat(spark.assertSameRows(
                        "SELECT snapshot_id, CAST(committed_at AS TIMESTAMP_NTZ), operation, manifest_list FROM theirs.db.travels.snapshots",
                        lake.db,
                        "SELECT snapshot_id::BIGINT, timestamp_ms, operation, manifest_list FROM iceberg_snapshots('"
                                + lake.folderOf("travels") + "')"))
                .isEqualTo(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"orc", "avro"})
    void otherFileFormatsAreRefusedByName(String format) {
        spark.execute(
                "CREATE TABLE in_%s USING iceberg TBLPROPERTIES ('write.format.default' = '%1$s') AS SELECT 1 AS id"
                        .formatted(format));
        assertThatThrownBy(() -> lake.db.query("FROM in_" + format).list(Integer.class))
                .hasMessageContaining(format.toUpperCase(Locale.ROOT));
    }

    private static void assertPrunes(String table, List<String> conditions, int rows) {
        assertThat(spark.assertSameRows(
                        IcebergWarehouse.unpruned(table, conditions),
                        lake.db,
                        IcebergWarehouse.pruned(table, conditions)))
                .isEqualTo(rows);
    }

    private static String newest(String table) {
        return String.valueOf(table(table).currentSnapshot().snapshotId());
    }

    private static Table table(String name) {
        return FolderTables.load(lake.folderOf(name));
    }
}
