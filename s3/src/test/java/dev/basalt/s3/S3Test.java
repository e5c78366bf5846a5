package dev.basalt.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.basalt.Basalt;
import dev.basalt.engine.plan.source.FileAccess;
import dev.basalt.format.storage.Storage;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;

/** Against a real server on loopback, which {@code .ci/s3} starts. */
class S3Test {
    private static final String ENDPOINT = System.getenv("BASALT_TEST_S3_ENDPOINT");
    private static final String BUCKET = "test-" + UUID.randomUUID();
    private static final String ROOT = "s3://" + BUCKET + "/";
    private static Map<String, String> settings;
    private static S3Client client;
    private Basalt db;

    @BeforeAll
    static void connect() {
        if (ENDPOINT == null) {
            System.out.println(
                    "Skipped: the S3 tests, since BASALT_TEST_S3_ENDPOINT names no server. .ci/s3 runs a command with one.");
        }
        assumeTrue(ENDPOINT != null);
        System.setProperty("aws.disableEc2Metadata", "true");
        settings = Map.of(
                "s3_endpoint",
                ENDPOINT,
                "s3_use_ssl",
                "false",
                "s3_url_style",
                "path",
                "s3_region",
                "us-east-1",
                "s3_access_key_id",
                "basalt-test",
                "s3_secret_access_key",
                "basalt-test-secret");
        client = Clients.of(settings);
        client.createBucket(request -> request.bucket(BUCKET));
    }

    @BeforeEach
    void open() {
        db = Basalt.open("", settings);
    }

    @AfterEach
    void close() {
        db.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "csv", "json"})
    void aFileOfSeveralPartsComesBack(String format) {
        String rows = "(SELECT i, md5(i::VARCHAR) || md5((-i)::VARCHAR) AS s FROM range(300000) t(i))";
        String file = "'" + ROOT + "a folder/large." + format + "'";
        db.execute("COPY " + rows + " TO " + file);
        String digest = "SELECT count(*) || ' ' || sum(hash(i, s)) FROM ";
        assertThat(db.query(digest + file).single(String.class))
                .isEqualTo(db.query(digest + rows).single(String.class));
    }

    @Test
    void partitionsAreWrittenPrunedAndReplaced() {
        String copy = "COPY (SELECT i, i %% %d AS p FROM range(100) t(i)) TO '" + ROOT
                + "parts' (FORMAT parquet, PARTITION_BY p%s)";
        db.execute(copy.formatted(5, ""));
        assertThat(count("read_parquet('" + ROOT + "parts') WHERE p = 4")).isEqualTo(20);
        assertThatThrownBy(() -> db.execute(copy.formatted(2, ""))).hasMessageContaining("not empty");
        db.execute(copy.formatted(2, ", OVERWRITE"));
        assertThat(count("'" + ROOT + "parts/**/*.parquet'")).isEqualTo(100);
        assertThat(count("'" + ROOT + "parts/p=[!0]/*.parquet'")).isEqualTo(50);
        assertThat(count("glob(['" + ROOT + "parts/*/*', '" + ROOT + "parts/absent', '" + ROOT + "absent/*'])"))
                .isEqualTo(2);
        assertThat(count("read_blob('" + ROOT + "parts/*/*') WHERE hex(content) LIKE '50415231%'"))
                .isEqualTo(2);
    }

    @Test
    void aFolderShowsTheObjectsThatItHasAdopted() {
        FileAccess access = new FileAccess(false, List.of(), settings, List.of());
        String path = ROOT + "shared";
        try (Storage.Folder folder = Storage.of(path, access).createFolder(path)) {
            try (Storage.Folder joined =
                            Storage.join(path, access, folder.share()).orElseThrow();
                    Storage.Output output = joined.create(List.of("p=a b", "rows.csv"))) {
                output.write(new byte[] {'n', '\n', '7', '\n'}, 0, 4);
                output.commit();
                folder.adopt(joined.handOver());
            }
            assertThatThrownBy(() -> count("'" + path + "/*/*.csv'")).hasMessageContaining("no file");
            folder.commit(false);
        }
        assertThat(count("'" + path + "/*/*.csv' WHERE n = 7 AND p = 'a b'")).isEqualTo(1);
    }

    @Test
    void aListingGoesOnPastItsFirstPage() {
        IntStream.range(0, 1005)
                .parallel()
                .forEach(i -> client.putObject(
                        request -> request.bucket(BUCKET).key("many/" + i + ".csv"),
                        RequestBody.fromString("n\n" + i + "\n")));
        assertThat(new S3Provider()
                        .open(new FileAccess(false, List.of(), settings, List.of()))
                        .list(ROOT + "many/*.csv"))
                .hasSize(1005);
        assertThat(db.query("SELECT sum(n) FROM '" + ROOT + "many/99?.csv'").single(Long.class))
                .isEqualTo(9945);
    }

    @Test
    void aFailedWriteLeavesTheOldObjectAndAChangedOneIsReadAfresh() {
        String file = "'" + ROOT + "kept.csv'";
        db.execute("COPY (FROM range(3)) TO " + file);
        assertThatThrownBy(() -> db.execute(
                        "COPY (SELECT md5(i::VARCHAR), (i * 2400)::INTEGER FROM range(1000000) t(i)) TO " + file))
                .hasMessageNotContaining("I/O");
        assertThat(count(file)).isEqualTo(3);
        assertThat(client.listMultipartUploads(request -> request.bucket(BUCKET))
                        .uploads())
                .isEmpty();
        db.execute("COPY (FROM range(4)) TO " + file);
        assertThat(count(file)).isEqualTo(4);
    }

    @Test
    void secretsShowNowhere() {
        String file = "'" + ROOT + "secret.parquet'";
        db.execute("COPY (FROM range(3)) TO " + file);
        assertThat(db.query("EXPLAIN ANALYZE FROM " + file).list(String.class))
                .noneMatch(line -> line.contains("basalt-test"));
        db.execute("SET s3_secret_access_key = 'a-wrong-secret'");
        assertThatThrownBy(() -> count(file))
                .hasMessageContainingAll("secret.parquet", "403")
                .hasMessageNotContaining("a-wrong-secret");
    }

    @Test
    void aMissingObjectIsNamed() {
        assertThatThrownBy(() -> count("'" + ROOT + "absent.parquet'"))
                .hasMessageContainingAll(ROOT + "absent.parquet", "404");
    }

    @Test
    void aKeyWithBracketsIsItselfBeforeItIsAPattern() {
        db.execute("COPY (FROM range(1)) TO '" + ROOT + "names/x1.csv'");
        assertThat(count("'" + ROOT + "names/x[1].csv'")).isEqualTo(1);
        db.execute("COPY (FROM range(2)) TO '" + ROOT + "names/x[1].csv'");
        assertThat(count("'" + ROOT + "names/x[1].csv'")).isEqualTo(2);
        assertThat(count("'" + ROOT + "names/x[[]*.csv'")).isEqualTo(2);
        assertThat(count("'" + ROOT + "names/x[0-9 ].csv'")).isEqualTo(1);
    }

    @Test
    void aFolderWithBracketsIsNotOverwrittenUnasked() {
        String copy =
                "COPY (SELECT i, 0 AS k FROM range(%d) t(i)) TO '" + ROOT + "%s' (FORMAT parquet, PARTITION_BY k%s)";
        db.execute(copy.formatted(1, "p1", ""));
        db.execute(copy.formatted(2, "p[1]", ""));
        assertThatThrownBy(() -> db.execute(copy.formatted(3, "p[1]", ""))).hasMessageContaining("not empty");
        assertThat(count("read_parquet('" + ROOT + "p[1]')")).isEqualTo(2);
        db.execute(copy.formatted(4, "p[1]", ", OVERWRITE"));
        assertThat(count("read_parquet('" + ROOT + "p[1]')")).isEqualTo(4);
        assertThat(count("read_parquet('" + ROOT + "p1')")).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"s3", "s3a"})
    void s3aIsAnotherNameForS3(String allowed) {
        String root = "s3a://" + BUCKET + "/hadoop-" + allowed;
        db.execute("COPY (FROM range(3)) TO '" + root + "/closed.csv'");
        db.execute("SET allowed_directories = ['" + root.replace("s3a:", allowed + ":") + "/open']");
        db.execute("SET enable_external_access = false");
        String copy = "COPY (SELECT i, 'a/b' AS k FROM range(5) t(i)) TO '" + root
                + "/open' (FORMAT parquet, PARTITION_BY k, OVERWRITE)";
        db.execute(copy);
        db.execute(copy);
        assertThat(count("read_parquet('" + root
                        + "/open', filename = true) WHERE k = 'a/b' AND filename LIKE 's3a://%'"))
                .isEqualTo(5);
        assertThat(count("'" + root.replace("s3a:", "s3:") + "/open/*/*.parquet'"))
                .isEqualTo(5);
        for (String outside : List.of("/closed.csv", "/open/../closed.csv", "/open*/*.csv")) {
            assertThatThrownBy(() -> count("'" + root + outside + "'")).hasMessageContaining("allowed_directories");
        }
    }

    private long count(String from) {
        return db.query("SELECT count(*) FROM " + from).single(Long.class);
    }
}
