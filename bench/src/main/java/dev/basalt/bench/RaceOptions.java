package dev.basalt.bench;

import java.io.IOException;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that every race takes, and the race that they describe. */
final class RaceOptions {
    @Option(
            names = "--runs",
            paramLabel = "N",
            description = "Runs after the first; 0 only checks answers. Default: 4, or 2 with --new-jvm.")
    @Nullable
    Integer runs;

    @Option(names = "--new-jvm", description = "Run each query three times in a row, with no pause for the JIT.")
    boolean newJvm;

    @Option(names = "--only", split = ",", paramLabel = "NAME", description = "Run just these queries.")
    List<String> only = new ArrayList<>();

    @Option(names = "--set", split = ";", paramLabel = "NAME=VALUE", description = "Change a setting of Basalt.")
    List<String> settings = new ArrayList<>();

    @Option(names = "--url", paramLabel = "URL", description = "Basalt's JDBC URL. Default: ${DEFAULT-VALUE}")
    String url = Engine.BASALT_URL;

    @Option(
            names = "--against",
            split = ";",
            paramLabel = "NAME=VALUE",
            description = "Race against Basalt with these settings, such as threads=1, in place of DuckDB.")
    List<String> rivalSettings = new ArrayList<>();

    @Option(names = "--stored", description = "Have each engine load the files into a database file, and race on that.")
    boolean stored;

    /** Races the suite, and tells whether every answer was right. */
    boolean race(Suite whole, PrintWriter out) throws IOException, SQLException {
        int repeats = runs != null ? runs : newJvm ? 2 : 4;
        if (repeats < 0) {
            throw new IllegalArgumentException("--runs must be 0 or more, not " + repeats);
        }
        if (newJvm && !rivalSettings.isEmpty()) {
            throw new IllegalArgumentException("--new-jvm cannot go with --against: the rival would run in a warm JVM");
        }
        Suite suite = whole.only(only);
        suite.warmFileCache();
        if (stored) {
            return raceStored(suite, repeats, out);
        }
        try (Engine oracle = rivalSettings.isEmpty() ? Engine.duckdb() : Engine.open(url, rivalSettings);
                Engine product = Engine.open(url, settings)) {
            suite.createViews(oracle);
            suite.createViews(product);
            return race(oracle, product, suite, repeats, out);
        }
    }

    private boolean raceStored(Suite suite, int repeats, PrintWriter out) throws IOException, SQLException {
        if (!rivalSettings.isEmpty() || !url.equals(Engine.BASALT_URL)) {
            throw new IllegalArgumentException("--stored cannot go with --against or --url");
        }
        try (Store store = new Store()) {
            for (Store.Side side : Store.Side.values()) {
                long start = System.nanoTime();
                try (Engine engine = store.open(side, "suite")) {
                    suite.createTables(engine);
                }
                out.printf(
                        Locale.ROOT,
                        "%s loaded in %.1f s, %.0f MB%n",
                        side == Store.Side.BASALT ? "Basalt" : "DuckDB",
                        (System.nanoTime() - start) / 1e9,
                        store.bytes(side, "suite") / 1e6);
            }
            try (Engine oracle = store.open(Store.Side.DUCKDB, "suite");
                    Engine product = store.open(Store.Side.BASALT, "suite")) {
                for (String setting : settings) {
                    product.update("SET " + setting);
                }
                return race(oracle, product, suite, repeats, out);
            }
        }
    }

    private boolean race(Engine oracle, Engine product, Suite suite, int repeats, PrintWriter out) throws SQLException {
        Race race = new Race(new Referee(oracle, product), rivalSettings.isEmpty() ? "DuckDB" : "the rival", out);
        return newJvm ? race.runInNewJvm(suite.queries(), repeats) : race.run(suite.queries(), repeats);
    }
}
