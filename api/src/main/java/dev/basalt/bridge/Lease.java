package dev.basalt.bridge;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.source.LocalPaths;
import dev.basalt.engine.session.Database;
import java.util.HashMap;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;

/**
 * One connection's hold on a database. A named database outlives its connections, because a pool may replace all of them at
 * any time. A file's closes with its last connection, and any other with its only one.
 */
public final class Lease {
    private static final String MEMORY = "memory";
    private static final String FILE = "file";
    private static final Map<String, Database> NAMED = new ConcurrentHashMap<>();

    private final Database database;
    private final Runnable onRelease;
    private final ReentrantLock releasing = new ReentrantLock();
    private boolean released;

    Lease(Database database, Runnable onRelease) {
        this.database = database;
        this.onRelease = onRelease;
    }

    /** The location is empty for a new database, {@code memory:NAME} for a shared one, {@code file:PATH}, or a {@link DatabaseProvider}'s. */
    public static Lease take(String location, Map<String, String> settings) {
        boolean readOnly = AccessMode.isReadOnly(settings);
        if (readOnly && !location.startsWith(FILE + ":")) {
            throw ErrorCode.INVALID_INPUT.error("only a database file can be opened read-only");
        }
        if (location.isEmpty()) {
            return own(new Database());
        }
        int colon = location.indexOf(':');
        String scheme = colon < 0 ? "" : location.substring(0, colon);
        String address = location.substring(colon + 1);
        if (scheme.equals(MEMORY) && !address.isEmpty()) {
            return share(address);
        }
        if (scheme.equals(FILE)) {
            if (address.isEmpty() || address.equals(":memory:")) {
                throw ErrorCode.INVALID_INPUT.error(
                        "file: needs a path; leave the location empty for a database in memory");
            }
            Map<String, String> others = new HashMap<>(settings);
            others.keySet().removeIf(AccessMode::isChosenBy);
            return SharedFile.lease(LocalPaths.of(address), readOnly, others);
        }
        for (DatabaseProvider provider : ServiceLoader.load(DatabaseProvider.class, Lease.class.getClassLoader())) {
            if (provider.scheme().equals(scheme)) {
                Map<String, String> options = new HashMap<>(settings);
                options.keySet().removeIf(name -> !isProviders(location, name));
                return own(provider.open(address, options));
            }
        }
        throw ErrorCode.UNSUPPORTED.error(
                "the location \"" + location + "\"; leave it empty for a new in-memory database, or write"
                        + " file:PATH for a database file, or memory:NAME for a shared one in memory."
                        + " Any other kind needs its module on the class path");
    }

    /** Whether a setting is for the opening, as {@code access_mode} and {@code spark.executor.memory} are, and not for the session. */
    public static boolean isOption(String location, String setting) {
        return AccessMode.isChosenBy(setting) || isProviders(location, setting);
    }

    private static boolean isProviders(String location, String setting) {
        int dot = setting.indexOf('.');
        return dot > 0
                && !location.startsWith(MEMORY)
                && !location.startsWith(FILE)
                && location.startsWith(setting.substring(0, dot) + ":");
    }

    public Database database() {
        return database;
    }

    /** Only the first call counts, and any other returns once that is done. */
    public void release() {
        releasing.lock();
        try {
            if (!released) {
                released = true;
                onRelease.run();
            }
        } finally {
            releasing.unlock();
        }
    }

    private static Lease own(Database database) {
        return new Lease(database, database::close);
    }

    private static Lease share(String name) {
        if (!name.matches("[\\w.-]+")) {
            throw ErrorCode.INVALID_INPUT.error(
                    "a database's name has only letters, digits, '_', '.' and '-', unlike \"" + name + "\"");
        }
        return new Lease(NAMED.computeIfAbsent(name, unused -> new Database()), () -> {});
    }
}
