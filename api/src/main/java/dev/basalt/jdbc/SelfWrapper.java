package dev.basalt.jdbc;

import java.sql.SQLException;
import java.sql.Wrapper;

/** A JDBC object that unwraps to itself, or to one other object. */
abstract class SelfWrapper implements Wrapper {

    @Override
    public final <T> T unwrap(Class<T> type) throws SQLException {
        if (!isWrapperFor(type)) {
            throw SqlExceptions.misuse("this is not a " + type.getName());
        }
        return type.cast(type.isInstance(this) ? this : wrapped());
    }

    @Override
    public final boolean isWrapperFor(Class<?> type) {
        return type.isInstance(this) || type.isInstance(wrapped());
    }

    Object wrapped() {
        return this;
    }
}
