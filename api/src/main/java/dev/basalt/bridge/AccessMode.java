package dev.basalt.bridge;

import dev.basalt.engine.error.ErrorCode;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The settings that open a database read-only, in DuckDB's two spellings. */
final class AccessMode {
    private static final String MODE = "access_mode";
    private static final String FLAG = "duckdb.read_only";

    private AccessMode() {}

    static boolean isChosenBy(String setting) {
        return setting.equalsIgnoreCase(MODE) || setting.equalsIgnoreCase(FLAG);
    }

    static boolean isReadOnly(Map<String, String> settings) {
        Set<Boolean> said = new HashSet<>();
        settings.forEach((name, value) -> {
            if (isChosenBy(name)) {
                parse(name.toLowerCase(Locale.ROOT), value).ifPresent(said::add);
            }
        });
        if (said.size() > 1) {
            throw ErrorCode.INVALID_INPUT.error(MODE + " and " + FLAG + " contradict each other");
        }
        return said.contains(true);
    }

    private static Optional<Boolean> parse(String name, String value) {
        return switch (name + "=" + value.strip().toLowerCase(Locale.ROOT)) {
            case MODE + "=read_only", FLAG + "=true", FLAG + "=1", FLAG + "=yes", FLAG + "=on" -> Optional.of(true);
            case MODE + "=read_write", FLAG + "=false", FLAG + "=0", FLAG + "=no", FLAG + "=off" -> Optional.of(false);
            case MODE + "=automatic" -> Optional.empty();
            default ->
                throw ErrorCode.INVALID_INPUT.error("%s cannot be set to '%s': it must be %s"
                        .formatted(
                                name,
                                value,
                                name.equals(MODE) ? "automatic, read_only or read_write" : "true or false"));
        };
    }
}
