package dev.basalt.engine.storage.file;

import java.util.Iterator;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;

/** The holes of a file. It gives out low addresses first, so that the end of the file comes free. Its owner guards it. */
final class FreeSpace {
    static final int ALIGNMENT = 64;

    /** So many holes of a block's own size class are tried, which may be too small for it. */
    private static final int TRIES = 8;

    /** The holes' lengths, by their offsets. None touches another, or the end. */
    private final NavigableMap<Long, Long> holes = new TreeMap<>();

    private final NavigableMap<Long, NavigableSet<Long>> bySizeClass = new TreeMap<>();
    private long end;
    private long free;

    FreeSpace(long end) {
        this.end = aligned(end);
    }

    static long aligned(long bytes) {
        return (bytes + ALIGNMENT - 1) & -ALIGNMENT;
    }

    /** Where the last block ends. */
    long end() {
        return end;
    }

    /** The bytes of all holes. */
    long free() {
        return free;
    }

    long allocate(long bytes) {
        long length = aligned(bytes);
        long best = end;
        for (NavigableSet<Long> offsets :
                bySizeClass.tailMap(sizeClass(length), true).values()) {
            Iterator<Long> lowest = offsets.headSet(best).iterator();
            for (int tries = 0; tries < TRIES && lowest.hasNext(); tries++) {
                long offset = lowest.next();
                if (lengthAt(offset) >= length) {
                    best = offset;
                    break;
                }
            }
        }
        if (best == end) {
            end += length;
        } else {
            add(best + length, remove(best) - length);
        }
        return best;
    }

    void free(long offset, long bytes) {
        long from = offset;
        long to = offset + aligned(bytes);
        Long before = holes.lowerKey(from);
        if (before != null && before + lengthAt(before) == from) {
            from -= remove(before);
        }
        if (holes.containsKey(to)) {
            to += remove(to);
        }
        if (to == end) {
            end = from;
        } else {
            add(from, to - from);
        }
    }

    private void add(long offset, long length) {
        if (length > 0) {
            holes.put(offset, length);
            bySizeClass
                    .computeIfAbsent(sizeClass(length), unused -> new TreeSet<>())
                    .add(offset);
            free += length;
        }
    }

    private long remove(long offset) {
        long length = lengthAt(offset);
        bySizeClass.computeIfPresent(
                sizeClass(length), (unused, offsets) -> offsets.remove(offset) && offsets.isEmpty() ? null : offsets);
        holes.remove(offset);
        free -= length;
        return length;
    }

    private long lengthAt(long offset) {
        return Objects.requireNonNull(holes.get(offset));
    }

    /** Rounds down to one of four steps per doubling. */
    private static long sizeClass(long length) {
        return length & -(Long.highestOneBit(length) >> 2);
    }
}
