package example;

import dev.basalt.Basalt;
import dev.basalt.jdbc.BasaltDataSource;
import java.nio.file.Path;
import java.util.Map;
import org.flywaydb.core.Flyway;

/** The events in a database file. Any number of threads may use it. */
final class EventStore implements AutoCloseable {
    private final Basalt db;

    /** Opens the file, or makes it, and brings its tables up to date. */
    EventStore(Path file) {
        db = Basalt.open("file:" + file, Map.of("TimeZone", "UTC"));
        try {
            Flyway.configure()
                    .dataSource(new BasaltDataSource("jdbc:basalt:file:" + file))
                    .load()
                    .migrate();
        } catch (RuntimeException e) {
            db.close();
            throw e;
        }
    }

    /** Stores all events of a JSON array or none, and counts the new ones. One whose id is known is skipped, so a sender can try again. */
    long ingest(String json) {
        return db.execute("""
                INSERT INTO events
                SELECT event ->> 'id', event ->> 'happened', event ->> 'kind', event ->> 'amount'
                FROM unnest(?::JSON::JSON[]) AS batch(event)
                ON CONFLICT DO NOTHING""", json);
    }

    /** The number and the sum of each day's events by kind, as a JSON array. */
    String report() {
        return db.query("SELECT coalesce(to_json(list(r ORDER BY day, kind)), '[]') FROM daily_report r")
                .single(String.class);
    }

    @Override
    public void close() {
        db.close();
    }
}
