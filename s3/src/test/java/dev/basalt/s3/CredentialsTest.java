package dev.basalt.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.basalt.Basalt;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The SDK reads the environment and the home folder, so each test writes to S3 from a process that has only its own. One server
 * on loopback plays S3, STS and SSO.
 */
class CredentialsTest {
    private static final String ROLE = "arn:aws:iam::123456789012:role/reader";
    private static final String BASE_KEYS = "aws_access_key_id = BASE\naws_secret_access_key = base-secret\n";

    /** The key that signed each request to S3. */
    private final List<String> signers = new CopyOnWriteArrayList<>();

    private final Map<String, String> environment = new HashMap<>();
    private volatile boolean refuses;

    @TempDir
    Path home;

    private HttpServer server;

    static final class Writer {
        private Writer() {}

        public static void main(String[] endpoint) {
            try (Basalt db = Basalt.open("", Map.of("s3_endpoint", endpoint[0], "s3_url_style", "path"))) {
                db.execute("COPY (SELECT 1) TO 's3://bucket/a.csv'");
            } catch (RuntimeException e) {
                System.out.print(e.getMessage());
            }
        }
    }

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        server.createContext("/", this::answer);
        server.start();
        Files.createDirectories(home.resolve(".aws/sso/cache"));
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void withoutASourceAccessIsAnonymous() throws Exception {
        configure("[default]\nregion = us-east-1\n");
        assertSignedBy("nobody");
    }

    @Test
    void aWebIdentityAssumesItsRole() throws Exception {
        useWebIdentity();
        assertSignedBy("FROM-WEB-IDENTITY");
    }

    @Test
    void aProfileAssumesItsRole() throws Exception {
        configure("[default]\nrole_arn = " + ROLE + "\nsource_profile = base\n[profile base]\n" + BASE_KEYS);
        assertSignedBy("FROM-ROLE");
    }

    @Test
    void aProfileUsesItsSsoSession() throws Exception {
        configure("""
                [profile work]
                sso_session = firm
                sso_account_id = 123456789012
                sso_role_name = reader
                [sso-session firm]
                sso_region = us-east-1
                sso_start_url = %s/start
                """.formatted(site()));
        String cached =
                HexFormat.of().formatHex(MessageDigest.getInstance("SHA-1").digest("firm".getBytes(UTF_8)));
        Files.writeString(
                home.resolve(".aws/sso/cache/" + cached + ".json"),
                "{\"accessToken\": \"hush\", \"expiresAt\": \"2100-01-01T00:00:00Z\"}");
        environment.put("AWS_PROFILE", "work");
        assertSignedBy("FROM-SSO");
    }

    @Test
    void aRefusedWebIdentityGivesWayToNoOtherSource() throws Exception {
        useWebIdentity();
        configure("[default]\n" + BASE_KEYS);
        refuses = true;
        assertThat(write()).contains("web identity", "403 (AccessDenied)").doesNotContain("hush");
        assertThat(signers).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"AWS_PROFILE=absent", "AWS_ACCESS_KEY_ID=alone", "credential_process = false"})
    void aSourceThatFailsIsAnError(String source) throws Exception {
        if (source.startsWith("AWS_")) {
            environment.put(source.split("=", -1)[0], source.split("=", -1)[1]);
        } else {
            configure("[default]\n" + source + "\n");
        }
        assertThat(write()).contains("cannot get S3 credentials from");
        assertThat(signers).isEmpty();
    }

    private void assertSignedBy(String key) throws Exception {
        assertThat(write()).isEmpty();
        assertThat(signers).containsOnly(key);
    }

    private void useWebIdentity() throws IOException {
        environment.put(
                "AWS_WEB_IDENTITY_TOKEN_FILE",
                Files.writeString(home.resolve("token"), "hush").toString());
        environment.put("AWS_ROLE_ARN", ROLE);
    }

    private void configure(String profiles) throws IOException {
        Files.writeString(home.resolve(".aws/config"), profiles);
    }

    private String site() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /** Gives the error, if any. */
    private String write() throws IOException, InterruptedException {
        ProcessBuilder command = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Duser.home=" + home,
                        // Should the SDK ignore an endpoint, its request still stays on this machine.
                        "-Dhttps.proxyHost=127.0.0.1",
                        "-Dhttps.proxyPort=" + server.getAddress().getPort(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Writer.class.getName(),
                        site())
                .redirectError(home.resolve("log").toFile());
        command.environment().clear();
        command.environment().putAll(environment);
        command.environment()
                .putAll(Map.of(
                        "HOME", home.toString(),
                        "PATH", System.getenv("PATH"),
                        "AWS_EC2_METADATA_DISABLED", "true",
                        "AWS_REGION", "us-east-1",
                        "AWS_ENDPOINT_URL", site()));
        Process process = command.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(Files.readString(home.resolve("log"))).isZero();
        return output;
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String request = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            String path = exchange.getRequestURI().getPath();
            String signer = Objects.requireNonNullElse(
                            exchange.getRequestHeaders().getFirst("Authorization"), "nobody")
                    .replaceFirst(".*Credential=([^/]*).*", "$1");
            if (path.startsWith("/bucket")) {
                signers.add(signer);
                exchange.sendResponseHeaders(exchange.getRequestMethod().equals("HEAD") ? 404 : 200, -1);
            } else if (refuses) {
                send(
                        exchange,
                        403,
                        "<ErrorResponse><Error><Code>AccessDenied</Code><Message>hush</Message></Error></ErrorResponse>");
            } else if (path.equals("/federation/credentials")) {
                send(exchange, 200, """
                        {"roleCredentials": {"accessKeyId": "FROM-SSO", "secretAccessKey": "s", "sessionToken": "t",
                         "expiration": 4102444800000}}""");
            } else if (request.contains("WebIdentityToken=hush")) {
                send(exchange, 200, assumed("AssumeRoleWithWebIdentity", "FROM-WEB-IDENTITY"));
            } else {
                send(exchange, signer.equals("BASE") ? 200 : 403, assumed("AssumeRole", "FROM-ROLE"));
            }
        }
    }

    private static String assumed(String action, String key) {
        return """
                <%1$sResponse><%1$sResult><Credentials><AccessKeyId>%2$s</AccessKeyId><SecretAccessKey>s</SecretAccessKey>
                <SessionToken>t</SessionToken><Expiration>2100-01-01T00:00:00Z</Expiration></Credentials>
                <AssumedRoleUser><Arn>%3$s</Arn></AssumedRoleUser></%1$sResult></%1$sResponse>""".formatted(action, key, ROLE);
    }

    private static void send(HttpExchange exchange, int status, String body) throws IOException {
        exchange.sendResponseHeaders(status, body.length());
        exchange.getResponseBody().write(body.getBytes(UTF_8));
    }
}
