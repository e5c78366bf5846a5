package example;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.basalt.QueryException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.concurrent.Executors;

/** Takes events by {@code POST /events} and answers {@code GET /report}, for programs on this machine only. */
public final class Server {
    private static final int LONGEST_BODY = 4 << 20;
    private static final String JSON = "application/json";

    private record Answer(int status, String body) {}

    private Server() {}

    public static void main(String[] arguments) throws IOException {
        if (arguments.length != 2) {
            System.err.println("Give the database file, and a port or 0 for any that is free.");
            System.exit(2);
        }
        EventStore store = new EventStore(Path.of(arguments[0]));
        HttpServer server = HttpServer.create(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(arguments[1])), 0);
        server.setExecutor(Executors.newFixedThreadPool(4));
        server.createContext("/", exchange -> {
            try (exchange) {
                Answer answer = answer(exchange, store);
                byte[] body = (answer.body + "\n").getBytes(UTF_8);
                exchange.getResponseHeaders()
                        .set("Content-Type", answer.status == 200 ? JSON : "text/plain; charset=utf-8");
                exchange.sendResponseHeaders(answer.status, body.length);
                exchange.getResponseBody().write(body);
            }
        });
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            server.stop(1);
            store.close();
        }));
        server.start();
        System.out.println(
                "Listening on http://localhost:" + server.getAddress().getPort());
    }

    private static Answer answer(HttpExchange exchange, EventStore store) throws IOException {
        try {
            return switch (exchange.getRequestMethod() + " "
                    + exchange.getRequestURI().getPath()) {
                case "POST /events" -> ingest(exchange, store);
                case "GET /report" -> new Answer(200, store.report());
                default -> new Answer(404, "There are POST /events and GET /report.");
            };
        } catch (QueryException e) {
            // The classes 22 and 23 are bad data and violated constraints.
            return new Answer(e.sqlState().matches("2[23].*") ? 400 : 500, e.getMessage());
        }
    }

    private static Answer ingest(HttpExchange exchange, EventStore store) throws IOException {
        String type = exchange.getRequestHeaders().getFirst("Content-Type");
        if (type == null || !type.startsWith(JSON)) {
            return new Answer(415, "Send " + JSON + ".");
        }
        byte[] body = exchange.getRequestBody().readNBytes(LONGEST_BODY + 1);
        return body.length > LONGEST_BODY
                ? new Answer(413, "Send at most " + LONGEST_BODY + " bytes at a time.")
                : new Answer(200, "{\"stored\":" + store.ingest(new String(body, UTF_8)) + "}");
    }
}
