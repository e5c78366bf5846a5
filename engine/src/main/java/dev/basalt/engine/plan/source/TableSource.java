package dev.basalt.engine.plan.source;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.TableKey;
import dev.basalt.engine.vector.Batch;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A table as it stood when a statement was bound: immutable, and safe for any thread. It is read in splits, such as row
 * groups, whose order is the order of its rows. A source only delivers columns: the scan operator prunes the splits,
 * runs the filters and asks for just the rows that passed.
 */
public interface TableSource extends Serializable {
    /** A short name for plans, such as the file's. */
    String name();

    List<Field> fields();

    /** The fields that {@code *} includes, which come before those that it does not, such as a file's name. */
    default List<Field> listedFields() {
        return fields();
    }

    /** Whether reading may end in a {@link TypeDetectionRetry}. */
    default boolean isProvisional() {
        return false;
    }

    /**
     * For files that declare their columns: a small value that is equal only where they have the same rows, fields and statistics. A plan
     * that was made for them may then be used again.
     */
    default Optional<Object> version() {
        return Optional.empty();
    }

    /** Whether a second scan is sure to give the rows that a first has read. */
    default boolean isRepeatable() {
        return true;
    }

    /** The number of rows, or an estimate of it. */
    long rowCount();

    /** The statistics of the whole table. */
    default ColumnStatistics statistics(int field) {
        return ColumnStatistics.UNKNOWN;
    }

    default ColumnFacts facts(int field) {
        return ColumnFacts.UNKNOWN;
    }

    /** Bounds for a field of strings. Answers depend on that of the rows. */
    default ColumnSize size(int field) {
        return ColumnSize.UNKNOWN;
    }

    int splitCount();

    default ColumnStatistics statistics(int split, int field) {
        return ColumnStatistics.UNKNOWN;
    }

    /**
     * The rows, in ascending order, at which a large split may be cut into at most so many pieces for different threads.
     * None unless a reader of these fields can {@link SplitReader#skip} to them cheaply.
     */
    default List<Long> cuts(int split, List<Integer> fields, int pieces) {
        return List.of();
    }

    /** The bytes of one field as stored in the whole table, or 0 if unknown: a guide to the cost of reading it. */
    default long storedBytes(int field) {
        return 0;
    }

    /**
     * This table with one more field at the end, which is a member of a struct field and is NULL where that is. Null if the
     * source cannot read a member by itself.
     */
    default @Nullable TableSource withMember(int field, int member) {
        return null;
    }

    /**
     * The codes of a field of strings, for one run of a query. Null if the source has none, or would first have to do more work than reading
     * {@code mostRows} of the strings.
     *
     * @param cachedBytes the sum of those of the query's other {@link CodedField}s
     */
    default @Nullable CodedField withCodes(int field, long mostRows, long cachedBytes, Allowance allowance) {
        return null;
    }

    /**
     * This table with one more field at the end, for one run of a query: the bytes of each string of a field, as an INTEGER. Null if the
     * source would have to read the strings.
     */
    default @Nullable TableSource withLengths(int field, Allowance allowance) {
        return null;
    }

    /** A BIGINT field that differs in each row, costs next to nothing to read, and whose statistics tell the splits apart. */
    default OptionalInt rowIdField() {
        return OptionalInt.empty();
    }

    /** Whether a constraint keeps any two rows from having the same value in a field. */
    default boolean isUniqueKey(int field) {
        return false;
    }

    /** The keys that {@link #withKeys} can look up. Their columns are numbered as the fields are. */
    default List<TableKey> indexedKeys() {
        return List.of();
    }

    /** Some of the rows, with all among them that have one of these values of the key with this number. Null if a scan would find them sooner. */
    default @Nullable TableSource withKeys(int key, Batch values) {
        return null;
    }

    /** The statistics of each of the table's files, if those are known without opening any. */
    default List<ColumnStatistics> statisticsOfFiles(int field) {
        return List.of();
    }

    /** Whether it gains from being told a scan's conditions, as a table of many files or on a server does. */
    default boolean narrows() {
        return false;
    }

    /**
     * This table, with the same fields, and without some of the rows that a scan does not want. A scan asks while it is planned, and asks the
     * result again when it starts.
     */
    default TableSource narrowed(ScanRequest request) {
        return this;
    }

    /** A table of just these splits, in ascending order, to send to another process. It should take nothing along of the others. */
    default TableSource onlySplits(int[] splits) {
        return new SomeSplits(this, splits);
    }

    /** What EXPLAIN ANALYZE tells of how it was narrowed, if anything. */
    default Optional<String> report() {
        return Optional.empty();
    }

    /** This table as it was, with the fields that it had then. */
    default TableSource at(PointInTime point) {
        throw ErrorCode.UNSUPPORTED.error(
                "time travel with AT needs a table that keeps its history, and \"" + name() + "\" does not");
    }

    /** Opens one thread's reader. It numbers columns by their position in {@code fields}, which may be empty. */
    SplitReader open(List<Integer> fields, ScanOptions options);

    /** Exactly how many rows a split has, if that is known without reading it. */
    default OptionalLong exactRows(int split) {
        return OptionalLong.empty();
    }
}
