package dev.basalt.jdbc;

import java.sql.SQLException;
import java.sql.Savepoint;
import org.jspecify.annotations.Nullable;

/** A savepoint that has either the user's name or only its id. */
record BasaltSavepoint(
        BasaltConnection connection, int id, @Nullable String name) implements Savepoint {
    /** The engine's name for it, which is unique where users' names need not be. */
    String key() {
        return "JDBC savepoint " + id;
    }

    @Override
    public int getSavepointId() throws SQLException {
        if (name != null) {
            throw SqlExceptions.misuse("a savepoint with a name has no id");
        }
        return id;
    }

    @Override
    public String getSavepointName() throws SQLException {
        if (name == null) {
            throw SqlExceptions.misuse("the savepoint has no name");
        }
        return name;
    }
}
