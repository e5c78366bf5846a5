package dev.basalt.jdbc;

import java.sql.Blob;
import java.sql.CallableStatement;
import java.sql.Clob;
import java.sql.Connection;
import java.sql.NClob;
import java.sql.SQLException;
import java.sql.SQLXML;

/** The methods of {@link Connection} that Basalt refuses. */
abstract class UnsupportedConnection extends SelfWrapper implements Connection {

    @Override
    public final Blob createBlob() throws SQLException {
        throw SqlExceptions.unsupported("Connection.createBlob");
    }

    @Override
    public final Clob createClob() throws SQLException {
        throw SqlExceptions.unsupported("Connection.createClob");
    }

    @Override
    public final NClob createNClob() throws SQLException {
        throw SqlExceptions.unsupported("Connection.createNClob");
    }

    @Override
    public final SQLXML createSQLXML() throws SQLException {
        throw SqlExceptions.unsupported("Connection.createSQLXML");
    }

    @Override
    public final CallableStatement prepareCall(String argument) throws SQLException {
        throw SqlExceptions.unsupported("Connection.prepareCall");
    }

    @Override
    public final CallableStatement prepareCall(String first, int second, int third) throws SQLException {
        throw SqlExceptions.unsupported("Connection.prepareCall");
    }

    @Override
    public final CallableStatement prepareCall(String first, int second, int third, int fourth) throws SQLException {
        throw SqlExceptions.unsupported("Connection.prepareCall");
    }
}
