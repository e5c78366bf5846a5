package dev.basalt.bench;

import java.io.IOException;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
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
        try (Engine oracle = rivalSettings.isEmpty() ? Engine.duckdb() : Engine.open(url, rivalSettings);
                Engine product = Engine.open(url, settings)) {
            suite.warmFileCache();
            suite.createViews(oracle);
            suite.createViews(product);
            Race race = new Race(new Referee(oracle, product), rivalSettings.isEmpty() ? "DuckDB" : "the rival", out);
            return newJvm ? race.runInNewJvm(suite.queries(), repeats) : race.run(suite.queries(), repeats);
        }
    }
}
