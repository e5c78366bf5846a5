package dev.basalt.s3;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.basalt.Basalt;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What is sent to S3, as a server on loopback sees it. */
class RequestsTest {
    private static final String LARGE =
            "COPY (SELECT md5(range::VARCHAR) AS md5 FROM range(600000)) TO 's3://bucket/a.csv'";
    private static final int LARGE_BYTES = "md5\n".length() + 600_000 * 33;

    private final List<String> paths = new CopyOnWriteArrayList<>();
    private final List<Put> puts = new CopyOnWriteArrayList<>();
    private HttpServer server;
    private Basalt db;

    private record Put(byte[] body, String checksum) {}

    @BeforeEach
    void start() throws IOException {
        System.setProperty("aws.disableEc2Metadata", "true");
        server = HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        server.createContext("/", this::answer);
        server.start();
        db = Basalt.open(
                "",
                Map.of(
                        "s3_endpoint", "http://127.0.0.1:" + server.getAddress().getPort(),
                        "s3_url_style", "path",
                        "s3_region", "us-east-1",
                        "s3_access_key_id", "key",
                        "s3_secret_access_key", "secret"));
    }

    @AfterEach
    void stop() {
        db.close();
        server.stop(0);
    }

    @Test
    void partsHaveOneSizeAndEachBodyAChecksum() throws NoSuchAlgorithmException {
        db.execute(LARGE);
        db.execute("COPY (SELECT 1 AS n) TO 's3://bucket/b.csv'");
        assertThat(puts)
                .extracting(put -> put.body().length)
                .containsExactly(8 << 20, 8 << 20, LARGE_BYTES - (16 << 20), 4);
        for (Put put : puts) {
            assertThat(put.checksum())
                    .isEqualTo(Base64.getEncoder()
                            .encodeToString(MessageDigest.getInstance("MD5").digest(put.body())));
        }
    }

    @Test
    void largerObjectsGetLargerParts() {
        db.execute("SET s3_uploader_max_filesize = '100GB'");
        db.execute(LARGE);
        assertThat(puts).extracting(put -> put.body().length).containsExactly(10_000_000, LARGE_BYTES - 10_000_000);
    }

    @Test
    void anObjectPastTheLimitIsRefusedAndItsPartsRemoved() {
        db.execute("SET s3_uploader_max_filesize = '15MB'");
        assertThatThrownBy(() -> db.execute(LARGE)).hasMessageContaining("s3_uploader_max_filesize");
        assertThat(paths.getLast()).isEqualTo("DELETE /bucket/a.csv");
    }

    @Test
    void aRedirectIsNotFollowed() {
        db.execute("SET allowed_directories = ['s3://bucket/moved']; SET enable_external_access = false");
        assertThatThrownBy(() -> db.execute("FROM 's3a://bucket/moved/a.csv'")).hasMessageContaining("307");
        assertThat(paths).containsOnly("HEAD /bucket/moved/a.csv");
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String body = new String(exchange.getRequestBody().readAllBytes(), ISO_8859_1);
            String method = exchange.getRequestMethod();
            paths.add(method + " " + exchange.getRequestURI().getPath());
            exchange.getResponseHeaders().add("ETag", "\"tag\"");
            exchange.getResponseHeaders()
                    .add("Location", "http://127.0.0.1:" + server.getAddress().getPort() + "/closed/a.csv");
            if (method.equals("POST")) {
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write("<Result><UploadId>id</UploadId></Result>".getBytes(ISO_8859_1));
                return;
            }
            if (method.equals("PUT")) {
                // Over plain HTTP the SDK frames a body in signed chunks.
                String content = body.replaceAll("(^|\r\n)\\p{XDigit}+;chunk-signature=\\w+\r\n(\r\n$)?", "");
                puts.add(new Put(
                        content.getBytes(ISO_8859_1),
                        exchange.getRequestHeaders().getFirst("Content-MD5")));
            }
            exchange.sendResponseHeaders(
                    paths.getLast().contains("moved") ? 307 : method.equals("HEAD") ? 404 : 200, -1);
        }
    }
}
