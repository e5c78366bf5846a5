package dev.basalt.engine.session;

import dev.basalt.engine.connector.Catalog;
import dev.basalt.engine.function.general.SeededRandom;
import dev.basalt.engine.session.settings.ConnectionSettings;
import dev.basalt.engine.storage.StoredCatalog;
import dev.basalt.engine.syntax.tree.Statement;
import dev.basalt.engine.vector.Value;
import java.util.concurrent.atomic.AtomicLong;

/** What belongs to one connection: its settings, temporary objects, variables, prepared statements and random numbers. */
record ConnectionState(
        ConnectionSettings settings,
        Catalog temp,
        Registry<Value> variables,
        Registry<Statement.Prepare> prepared,
        SeededRandom random,
        long id) {
    private static final AtomicLong LAST_ID = new AtomicLong();

    static ConnectionState open(Database database) {
        return new ConnectionState(
                new ConnectionSettings(
                        database.memory(), database.globalSettings(), database.secrets(), database.firstCatalog()),
                new StoredCatalog(database.memory(), database.definitions()),
                new Registry<>(database.definitions()),
                new Registry<>(database.definitions()),
                new SeededRandom(),
                LAST_ID.incrementAndGet());
    }

    void close() {
        variables.clear();
        prepared.clear();
        temp.close();
    }
}
