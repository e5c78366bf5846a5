package dev.basalt.jdbc;

import dev.basalt.Basalt;
import dev.basalt.QueryException;
import dev.basalt.engine.session.Session;
import dev.basalt.engine.session.Version;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLNonTransientConnectionException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.logging.Logger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Opens {@code jdbc:basalt:LOCATION}, where the location is one that {@link Basalt#open(String, Map)} takes. */
public final class BasaltDriver implements Driver {
    static final String URL_PREFIX = "jdbc:basalt:";
    static final int MAJOR_VERSION = Version.MAJOR;
    static final int MINOR_VERSION = Version.MINOR;

    /** Tools send these whether or not they are needed. */
    private static final Set<String> IGNORED_PROPERTIES = Set.of("user", "password");

    private static final Pattern LAST_SETTING = Pattern.compile("(?s)(.*);\\s*([\\w.]+)\\s*=([^;]*);?");

    /** Other drivers' ways to give settings, which would here make a file of that name. */
    private static final Pattern MISWRITTEN_SETTING = Pattern.compile("\\?[\\w.]+=|;\\s*\\w*$");

    static {
        try {
            DriverManager.registerDriver(new BasaltDriver());
        } catch (SQLException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    /** For {@link java.util.ServiceLoader}; applications call {@link DriverManager#getConnection(String)}. */
    public BasaltDriver() {}

    /** Each property is a setting, as in {@code SET name = 'value'}, and so is each {@code ;name=value} at the URL's end. */
    @Override
    public @Nullable Connection connect(String url, @Nullable Properties properties) throws SQLException {
        if (!acceptsURL(url)) {
            return null;
        }
        try {
            Map<String, String> settings = settings(properties == null ? new Properties() : properties);
            String location = url.substring(URL_PREFIX.length());
            Map<String, String> ofUrl = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            for (Matcher last = LAST_SETTING.matcher(location); last.matches(); last.reset(location)) {
                ofUrl.putIfAbsent(last.group(2), last.group(3));
                location = last.group(1);
            }
            if (location.startsWith("file:")
                    && MISWRITTEN_SETTING.matcher(location).find()) {
                throw new SQLNonTransientConnectionException(
                        "settings follow semicolons, not a question mark, and each has a value, as in jdbc:basalt:file:shop.db;threads=2",
                        "08001");
            }
            settings.keySet().removeIf(ofUrl::containsKey);
            settings.putAll(ofUrl);
            settings.keySet().removeIf(name -> IGNORED_PROPERTIES.contains(name.toLowerCase(Locale.ROOT)));
            return new BasaltConnection(url, Basalt.open(location, settings));
        } catch (QueryException e) {
            throw SqlExceptions.of(e);
        }
    }

    @Override
    public boolean acceptsURL(@Nullable String url) throws SQLException {
        if (url == null) {
            throw SqlExceptions.misuse("the URL is null");
        }
        return url.startsWith(URL_PREFIX);
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(String url, @Nullable Properties properties) {
        return Session.settingNames().stream()
                .map(name -> new DriverPropertyInfo(name, properties == null ? null : properties.getProperty(name)))
                .toArray(DriverPropertyInfo[]::new);
    }

    @Override
    public int getMajorVersion() {
        return MAJOR_VERSION;
    }

    @Override
    public int getMinorVersion() {
        return MINOR_VERSION;
    }

    @Override
    public boolean jdbcCompliant() {
        return false;
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw SqlExceptions.unsupported("Driver.getParentLogger");
    }

    private static Map<String, String> settings(Properties properties) {
        Map<String, String> settings = new HashMap<>();
        properties.stringPropertyNames().forEach(name -> settings.put(name, properties.getProperty(name)));
        // Properties hides values that are not strings, such as put("threads", 2), from the calls above.
        properties.forEach((name, value) -> settings.put(name.toString(), value.toString()));
        return settings;
    }
}
