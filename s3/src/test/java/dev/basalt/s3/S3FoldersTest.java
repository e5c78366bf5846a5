package dev.basalt.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.basalt.Basalt;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;

/** The rules for folders, on the server that {@link S3Test} uses. */
class S3FoldersTest {
    private static final String ENDPOINT = System.getenv("BASALT_TEST_S3_ENDPOINT");

    private final String bucket = "test-" + UUID.randomUUID();
    private S3Client client;
    private Basalt db;

    @BeforeEach
    void connect() {
        assumeTrue(ENDPOINT != null);
        System.setProperty("aws.disableEc2Metadata", "true");
        Map<String, String> settings = Map.of(
                "s3_endpoint", ENDPOINT,
                "s3_use_ssl", "false",
                "s3_url_style", "path",
                "s3_region", "us-east-1",
                "s3_access_key_id", "basalt-test",
                "s3_secret_access_key", "basalt-test-secret");
        client = Clients.of(settings);
        client.createBucket(request -> request.bucket(bucket));
        db = Basalt.open("", settings);
    }

    @AfterEach
    void close() {
        if (db != null) {
            db.close();
        }
    }

    @Test
    void aFolderOrPatternGivesWhatSparkReads() {
        put("t/k=1/a.csv", "v\n1\n");
        put("t/k=2/000000_0", "v\n2\n");
        put("t/k=2_$folder$", "");
        put("t/k=3/empty.csv", "");
        put("t/_temporary/0/k=1/b.csv", "v\n100\n");
        assertThat(sum("t")).isEqualTo(3);
        assertThat(sum("t/**")).isEqualTo(3);

        put("t/_spark_metadata/0", "v1\n{\"path\":\"s3a://old/t/k=2/000000_0\",\"action\":\"add\"}");
        assertThat(sum("t/")).isEqualTo(2);
        assertThat(sum("t/k=*/*")).isEqualTo(2);

        put("t/_delta_log/00000000000000000000.json", "{}");
        for (String path : new String[] {"", "t", "t/k=1", "t/k=1/*.csv", "*/*/*.csv"}) {
            assertThatThrownBy(() -> sum(path)).as(path).hasMessageContaining("Delta table");
        }
    }

    @Test
    void overwriteKeepsOtherObjects() {
        put("t/input.csv", "v\n1\n");
        String copy = "COPY (SELECT 1 AS k, 2 AS v) TO 's3://" + bucket;
        assertThatThrownBy(() -> db.execute(copy + "/t' (PARTITION_BY k, OVERWRITE)"))
                .hasMessageContaining("input.csv");
        assertThatThrownBy(() -> db.execute(copy + "/t/input.csv' (OVERWRITE false)"))
                .hasMessageContaining("exists");
        db.execute(copy + "/new.csv' (OVERWRITE false)");
        assertThat(sum("t")).isEqualTo(1);
    }

    private void put(String key, String text) {
        client.putObject(request -> request.bucket(bucket).key(key), RequestBody.fromString(text));
    }

    private long sum(String path) {
        return db.query("SELECT sum(v)::BIGINT FROM read_csv('s3://" + bucket + "/" + path + "')")
                .single(Long.class);
    }
}
