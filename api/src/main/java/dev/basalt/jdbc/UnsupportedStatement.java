package dev.basalt.jdbc;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** The methods of {@link Statement} that Basalt refuses. */
abstract class UnsupportedStatement extends SelfWrapper implements Statement {
    @Override
    public final boolean execute(String first, int[] second) throws SQLException {
        throw SqlExceptions.unsupported("Statement.execute");
    }

    @Override
    public final boolean execute(String first, String[] second) throws SQLException {
        throw SqlExceptions.unsupported("Statement.execute");
    }

    @Override
    public final int executeUpdate(String first, int[] second) throws SQLException {
        throw SqlExceptions.unsupported("Statement.executeUpdate");
    }

    @Override
    public final int executeUpdate(String first, String[] second) throws SQLException {
        throw SqlExceptions.unsupported("Statement.executeUpdate");
    }

    @Override
    public final ResultSet getGeneratedKeys() throws SQLException {
        throw SqlExceptions.unsupported("Statement.getGeneratedKeys");
    }

    @Override
    public final void setCursorName(String argument) throws SQLException {
        throw SqlExceptions.unsupported("Statement.setCursorName");
    }
}
