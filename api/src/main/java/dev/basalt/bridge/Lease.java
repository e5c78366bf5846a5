package dev.basalt.bridge;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.session.Database;
import java.util.HashMap;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;

/**
 * One connection's hold on a database. A named database outlives its connections, because a pool may replace all of them at
 * any time; any other closes with its connection.
 */
public final class Lease {
    private static final String MEMORY = "memory";
    private static final Map<String, Database> NAMED = new ConcurrentHashMap<>();

    private final Database database;
    private final boolean owned;

    private Lease(Database database, boolean owned) {
        this.database = database;
        this.owned = owned;
    }

    /** The location is empty for a new database, {@code memory:NAME} for a shared one, or a {@link DatabaseProvider}'s. */
    public static Lease take(String location, Map<String, String> settings) {
        if (location.isEmpty()) {
            return new Lease(new Database(), true);
        }
        int colon = location.indexOf(':');
        String scheme = colon < 0 ? "" : location.substring(0, colon);
        String address = location.substring(colon + 1);
        if (scheme.equals(MEMORY) && !address.isEmpty()) {
            return share(address);
        }
        for (DatabaseProvider provider : ServiceLoader.load(DatabaseProvider.class, Lease.class.getClassLoader())) {
            if (provider.scheme().equals(scheme)) {
                Map<String, String> options = new HashMap<>(settings);
                options.keySet().removeIf(name -> !isOption(location, name));
                return new Lease(provider.open(address, options), true);
            }
        }
        throw ErrorCode.UNSUPPORTED.error(
                "the location \"" + location + "\"; leave it empty for a new in-memory database, or write"
                        + " memory:NAME for a shared one. Any other kind needs its module on the class path");
    }

    /** Whether a setting is for the location's provider, as {@code spark.executor.memory} is, and not for the session. */
    public static boolean isOption(String location, String setting) {
        int dot = setting.indexOf('.');
        return dot > 0 && !location.startsWith(MEMORY) && location.startsWith(setting.substring(0, dot) + ":");
    }

    public Database database() {
        return database;
    }

    public void release() {
        if (owned) {
            database.close();
        }
    }

    private static Lease share(String name) {
        if (!name.matches("[\\w.-]+")) {
            throw ErrorCode.INVALID_INPUT.error(
                    "a database's name has only letters, digits, '_', '.' and '-', unlike \"" + name + "\"");
        }
        return new Lease(NAMED.computeIfAbsent(name, unused -> new Database()), false);
    }
}
