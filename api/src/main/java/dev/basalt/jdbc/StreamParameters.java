package dev.basalt.jdbc;

import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.sql.Array;
import java.sql.Clob;
import java.sql.NClob;
import java.sql.PreparedStatement;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLXML;
import org.jspecify.annotations.Nullable;

/** The parameters that come as streams and locators. Each is read whole when it is set. */
abstract class StreamParameters extends BasaltStatement implements PreparedStatement {
    StreamParameters(BasaltConnection connection) {
        super(connection, true);
    }

    @Override
    public final void setArray(int parameter, @Nullable Array value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    public final void setAsciiStream(int parameter, @Nullable InputStream value) throws SQLException {
        setObject(
                parameter,
                JdbcObjects.text(
                        value == null ? null : new InputStreamReader(value, StandardCharsets.US_ASCII),
                        Long.MAX_VALUE));
    }

    @Override
    public final void setAsciiStream(int parameter, @Nullable InputStream value, int length) throws SQLException {
        setObject(
                parameter,
                JdbcObjects.text(
                        value == null ? null : new InputStreamReader(value, StandardCharsets.US_ASCII), length));
    }

    @Override
    public final void setAsciiStream(int parameter, @Nullable InputStream value, long length) throws SQLException {
        setObject(
                parameter,
                JdbcObjects.text(
                        value == null ? null : new InputStreamReader(value, StandardCharsets.US_ASCII), length));
    }

    @Override
    public final void setBinaryStream(int parameter, @Nullable InputStream value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    public final void setBinaryStream(int parameter, @Nullable InputStream value, int length) throws SQLException {
        setObject(parameter, JdbcObjects.bytes(value, length));
    }

    @Override
    public final void setBinaryStream(int parameter, @Nullable InputStream value, long length) throws SQLException {
        setObject(parameter, JdbcObjects.bytes(value, length));
    }

    @Override
    public final void setBlob(int parameter, @Nullable InputStream value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    public final void setBlob(int parameter, @Nullable InputStream value, long length) throws SQLException {
        setObject(parameter, JdbcObjects.bytes(value, length));
    }

    @Override
    public final void setCharacterStream(int parameter, @Nullable Reader value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    public final void setCharacterStream(int parameter, @Nullable Reader value, int length) throws SQLException {
        setObject(parameter, JdbcObjects.text(value, length));
    }

    @Override
    public final void setCharacterStream(int parameter, @Nullable Reader value, long length) throws SQLException {
        setObject(parameter, JdbcObjects.text(value, length));
    }

    @Override
    public final void setClob(int parameter, @Nullable Reader value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    public final void setClob(int parameter, @Nullable Clob value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    public final void setClob(int parameter, @Nullable Reader value, long length) throws SQLException {
        setObject(parameter, JdbcObjects.text(value, length));
    }

    @Override
    public final void setNCharacterStream(int parameter, @Nullable Reader value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    public final void setNCharacterStream(int parameter, @Nullable Reader value, long length) throws SQLException {
        setObject(parameter, JdbcObjects.text(value, length));
    }

    @Override
    public final void setNClob(int parameter, @Nullable Reader value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    public final void setNClob(int parameter, @Nullable NClob value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    public final void setNClob(int parameter, @Nullable Reader value, long length) throws SQLException {
        setObject(parameter, JdbcObjects.text(value, length));
    }

    @Override
    public final void setRef(int parameter, Ref value) throws SQLException {
        throw SqlExceptions.unsupported("PreparedStatement.setRef");
    }

    @Override
    public final void setRowId(int parameter, RowId value) throws SQLException {
        throw SqlExceptions.unsupported("PreparedStatement.setRowId");
    }

    @Override
    public final void setSQLXML(int parameter, SQLXML value) throws SQLException {
        throw SqlExceptions.unsupported("PreparedStatement.setSQLXML");
    }

    @Override
    public final void setURL(int parameter, URL value) throws SQLException {
        throw SqlExceptions.unsupported("PreparedStatement.setURL");
    }

    @Deprecated
    @Override
    public final void setUnicodeStream(int parameter, InputStream value, int length) throws SQLException {
        throw SqlExceptions.unsupported("PreparedStatement.setUnicodeStream");
    }
}
