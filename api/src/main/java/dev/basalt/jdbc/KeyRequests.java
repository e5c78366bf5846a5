package dev.basalt.jdbc;

import dev.basalt.engine.session.GeneratedKeys;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** JDBC's three ways to ask for generated keys. Null stands for none. */
final class KeyRequests {
    private KeyRequests() {}

    static GeneratedKeys.@Nullable Request of(int flag) throws SQLException {
        return switch (flag) {
            case Statement.RETURN_GENERATED_KEYS -> GeneratedKeys.Request.AUTOMATIC;
            case Statement.NO_GENERATED_KEYS -> null;
            default -> throw SqlExceptions.misuse(flag + " is neither RETURN_GENERATED_KEYS nor NO_GENERATED_KEYS");
        };
    }

    static GeneratedKeys.@Nullable Request of(int @Nullable [] positions) {
        return positions == null || positions.length == 0
                ? null
                : new GeneratedKeys.Request(
                        List.of(), Arrays.stream(positions).boxed().toList());
    }

    static GeneratedKeys.@Nullable Request of(String @Nullable [] names) throws SQLException {
        if (names == null || names.length == 0) {
            return null;
        }
        if (Arrays.asList(names).contains(null)) {
            throw SqlExceptions.misuse("the name of a key's column is null");
        }
        return new GeneratedKeys.Request(List.of(names), List.of());
    }
}
