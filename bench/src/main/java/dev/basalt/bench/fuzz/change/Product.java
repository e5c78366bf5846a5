package dev.basalt.bench.fuzz.change;

import dev.basalt.Basalt;
import dev.basalt.bench.Engine;
import dev.basalt.engine.session.Session;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Basalt's side of a script: a new database at a URL, or in a file that is opened anew between statements. */
final class Product implements AutoCloseable {
    private final String url;
    private final @Nullable Path folder;
    private final List<String> settings = new ArrayList<>();
    private Engine engine;

    /** With {@code restarts}, the URL is not used. */
    record Location(String url, boolean restarts) {}

    Product(Location location) throws SQLException {
        try {
            folder = location.restarts ? Files.createTempDirectory("basalt-fuzz") : null;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        // The catalog must have the name of DuckDB's.
        url = folder == null ? location.url : "jdbc:basalt:file:" + folder.resolve("memory.db");
        engine = Engine.open(url, List.of());
    }

    Engine engine() {
        return engine;
    }

    /** Has a SET run again after each restart. */
    void keep(String setting) {
        settings.add(setting);
    }

    /** Returns whether it has opened the file anew, which it does not if the connection would lose something. */
    boolean restart() throws SQLException {
        if (folder == null
                || engine.connection()
                        .unwrap(Basalt.class)
                        .unwrap(Session.class)
                        .hasUnstoredState()) {
            return false;
        }
        engine.close();
        engine = Engine.open(url, List.of());
        for (String setting : settings) {
            engine.update(setting);
        }
        return true;
    }

    @Override
    public void close() throws SQLException {
        engine.close();
        if (folder != null) {
            try {
                // It fails if a log is left.
                Files.delete(folder.resolve("memory.db"));
                Files.delete(folder);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
