package dev.basalt.jdbc;

import java.io.InputStream;
import java.math.BigDecimal;
import java.net.URL;
import java.sql.NClob;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLXML;

/** The methods of {@link ResultSet} that Basalt refuses. */
abstract class UnsupportedResultSet extends ReadOnlyResultSet {
    @Override
    public final boolean absolute(int argument) throws SQLException {
        throw SqlExceptions.unsupported("ResultSet.absolute");
    }

    @Override
    public final void afterLast() throws SQLException {
        throw SqlExceptions.unsupported("ResultSet.afterLast");
    }

    @Override
    public final void beforeFirst() throws SQLException {
        throw SqlExceptions.unsupported("ResultSet.beforeFirst");
    }

    @Override
    public final void cancelRowUpdates() throws SQLException {
        throw SqlExceptions.unsupported("ResultSet.cancelRowUpdates");
    }

    @Override
    public final void deleteRow() throws SQLException {
        throw SqlExceptions.unsupported("ResultSet.deleteRow");
    }

    @Override
    public final boolean first() throws SQLException {
        throw SqlExceptions.unsupported("ResultSet.first");
    }

    @Deprecated
    @Override
    public final BigDecimal getBigDecimal(int column, int option) throws SQLException {
        throw SqlExceptions.unsupported("ResultSet.getBigDecimal");
    }

    @Deprecated
    @Override
    public final BigDecimal getBigDecimal(String label, int option) throws SQLException {
        throw SqlExceptions.unsupported("ResultSet.getBigDecimal");
    }

    @Override
    public final String getCursorName() throws SQLException {
        throw SqlExceptions.unsupported("ResultSet.getCursorName");
    }

    @Override
    public final NClob getNClob(int column) throws SQLException {
        throw SqlExceptions.unsupported("ResultSet.getNClob");
    }

    @Override
    public final NClob getNClob(String label) throws SQLException {
        throw SqlExceptions.unsupported("ResultSet.getNClob");
    }

    @Override
    public final Ref getRef(int column) throws SQLException {
        throw SqlExceptions.unsupported("ResultSet.getRef");
    }

    @Override
    public final Ref getRef(String label) throws SQLException {
        throw SqlExceptions.unsupported("ResultSet.getRef");
    }

    @Override
    public final RowId getRowId(int column) throws SQLException {
        throw SqlExceptions.unsupported("ResultSet.getRowId");
    }

    @Override
    public final RowId getRowId(String label) throws SQLException {
        throw SqlExceptions.unsupported("ResultSet.getRowId");
    }

    @Override
    public final SQLXML getSQLXML(int column) throws SQLException {
        throw SqlExceptions.unsupported("ResultSet.getSQLXML");
    }

    @Override
    public final SQLXML getSQLXML(String label) throws SQLException {
        throw SqlExceptions.unsupported("ResultSet.getSQLXML");
    }

    @Override
    public final URL getURL(int column) throws SQLException {
        throw SqlExceptions.unsupported("ResultSet.getURL");
    }

    @Override
    public final URL getURL(String label) throws SQLException {
        throw SqlExceptions.unsupported("ResultSet.getURL");
    }

    @Deprecated
    @Override
    public final InputStream getUnicodeStream(int column) throws SQLException {
        throw SqlExceptions.unsupported("ResultSet.getUnicodeStream");
    }

    @Deprecated
    @Override
    public final InputStream getUnicodeStream(String label) throws SQLException {
        throw SqlExceptions.unsupported("ResultSet.getUnicodeStream");
    }

    @Override
    public final void insertRow() throws SQLException {
        throw SqlExceptions.unsupported("ResultSet.insertRow");
    }

    @Override
    public final boolean isLast() throws SQLException {
        throw SqlExceptions.unsupported("ResultSet.isLast");
    }

    @Override
    public final boolean last() throws SQLException {
        throw SqlExceptions.unsupported("ResultSet.last");
    }

    @Override
    public final void moveToCurrentRow() throws SQLException {
        throw SqlExceptions.unsupported("ResultSet.moveToCurrentRow");
    }

    @Override
    public final void moveToInsertRow() throws SQLException {
        throw SqlExceptions.unsupported("ResultSet.moveToInsertRow");
    }

    @Override
    public final boolean previous() throws SQLException {
        throw SqlExceptions.unsupported("ResultSet.previous");
    }

    @Override
    public final void refreshRow() throws SQLException {
        throw SqlExceptions.unsupported("ResultSet.refreshRow");
    }

    @Override
    public final boolean relative(int argument) throws SQLException {
        throw SqlExceptions.unsupported("ResultSet.relative");
    }

    @Override
    public final boolean rowDeleted() throws SQLException {
        throw SqlExceptions.unsupported("ResultSet.rowDeleted");
    }

    @Override
    public final boolean rowInserted() throws SQLException {
        throw SqlExceptions.unsupported("ResultSet.rowInserted");
    }

    @Override
    public final boolean rowUpdated() throws SQLException {
        throw SqlExceptions.unsupported("ResultSet.rowUpdated");
    }
}
