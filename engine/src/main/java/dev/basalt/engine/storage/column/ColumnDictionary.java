package dev.basalt.engine.storage.column;

import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.type.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One code for each distinct string of a table's column, the same in all row groups, so that a grouping need not decode, hash or compare the strings.
 * Codes count up in the order in which the strings first occur. The strings stay in their segments, and each segment has its {@link SegmentCodes}
 * beside it. So nothing else has to know of the dictionary, and no write has to keep it current.
 *
 * <p>A segment's codes hold only if the segments before it are those that it was coded after. The dictionary is therefore the longest
 * unbroken chain of stamps from the column's start. All rows after that are <em>uncoded</em>, and so are patches.
 */
public final class ColumnDictionary {
    /** A dictionary takes no more segments once it has this many codes. */
    static final int MOST_CODES = 1 << 30;

    private static final int COLUMNS_PER_LIMIT = 4;

    final List<EncodedSegment> coded = new ArrayList<>();

    /** The encoded segments after those. */
    final List<EncodedSegment> later = new ArrayList<>();

    /** The tail, and the values of patches. */
    final List<RawSegment> raw = new ArrayList<>();

    // Row groups may share a segment, which is listed once. After the file has been opened again, only the stamps show
    // that.
    private final Set<Segment> seen = new HashSet<>();
    private final Set<Long> stamps = new HashSet<>();

    private long storedBytes;

    /** {@code columns} are those of all row groups, in order. */
    public ColumnDictionary(List<StoredColumn> columns) {
        for (StoredColumn column : columns) {
            for (Segment segment : column.segments) {
                add(segment);
            }
            for (Patch patch : column.patches) {
                add(patch.values);
            }
        }
    }

    /** Whether equal values of the type are equal bytes, and are worth a code. */
    public static boolean suits(Type type) {
        return type.equals(Type.VARCHAR) || type.equals(Type.BLOB);
    }

    /** The number of codes. */
    public int size() {
        return coded.isEmpty() ? 0 : codesAt(coded.size() - 1).end;
    }

    public long uncodedRows() {
        return uncoded().mapToLong(segment -> segment.rows).sum();
    }

    public long storedBytes() {
        return storedBytes;
    }

    /** Strings are fetched by code from anywhere in their columns, which must therefore stay in memory. All of a query's may take so many bytes. */
    public static long mostStoredBytes(MemoryBudget budget) {
        return budget.limit() / COLUMNS_PER_LIMIT;
    }

    Stream<Segment> uncoded() {
        return Stream.concat(later.stream(), raw.stream());
    }

    SegmentCodes codesAt(int index) {
        return Objects.requireNonNull(coded.get(index).codes);
    }

    long lastStamp() {
        return coded.isEmpty() ? SegmentCodes.NO_STAMP : codesAt(coded.size() - 1).stamp;
    }

    private void add(Segment segment) {
        if (!seen.add(segment)
                || (segment instanceof EncodedSegment encoded
                        && encoded.codes != null
                        && stamps.contains(encoded.codes.stamp))) {
            return;
        }
        storedBytes += segment.storedBytes();
        if (!(segment instanceof EncodedSegment encoded)) {
            raw.add((RawSegment) segment);
        } else if (later.isEmpty() && encoded.codes != null && encoded.codes.stampBefore == lastStamp()) {
            coded.add(encoded);
            stamps.add(encoded.codes.stamp);
        } else {
            later.add(encoded);
        }
    }
}
