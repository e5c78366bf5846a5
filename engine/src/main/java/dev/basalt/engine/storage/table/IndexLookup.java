package dev.basalt.engine.storage.table;

import dev.basalt.engine.connector.KeyLookup;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.kernel.OrderKeys;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.kernel.Subset;
import dev.basalt.engine.kernel.WordSort;
import dev.basalt.engine.plan.TableKey;
import dev.basalt.engine.storage.column.ColumnReader;
import dev.basalt.engine.storage.encoding.Unpacking;
import dev.basalt.engine.storage.index.KeyCodes;
import dev.basalt.engine.storage.index.TableIndex;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Looks keys up in one of a table's indexes, and checks each row that it finds against the table. It is for one thread. */
final class IndexLookup implements KeyLookup {
    private final TableShape shape;
    private final RowGroups groups;
    private final TableKey key;
    private final Unpacking work = new Unpacking(Kernels.scalar());
    private final TableIndex.Probe probe;
    private final RowIds rowIds = new RowIds(work);

    /** Whether a row that exists is sure to have the key that its entry's code stands for. */
    private final boolean isSure;

    private final int[] position = new int[1];
    private @Nullable RowGroup group;
    private @Nullable KeyScan stored;

    // What the current search has found.
    private long[] ids = new long[1];
    private int count;

    IndexLookup(TableShape shape, TableData data, int index) {
        this.shape = shape;
        this.groups = data.groups;
        this.key = shape.keys().get(index);
        this.probe = data.indexes[index].probe(work);
        this.isSure = KeyCodes.isExact(key) && !data.indexes[index].hasOutdated();
    }

    @Override
    public void find(Batch keys, boolean[] found) {
        KeyCodes sought = new KeyCodes(key).open(keys);
        long[] firstIds = new long[keys.size()];
        int[] row = {0};
        LongPredicate isLive = id -> {
            firstIds[row[0]] = id;
            return locate(id);
        };
        for (; row[0] < keys.size(); row[0]++) {
            found[row[0]] = probe.anyId(sought.code(row[0]), isLive);
        }
        if (isSure) {
            return;
        }
        // In the order of the table, so that each segment is opened once.
        int[] order = new int[keys.size()];
        Selections.ascending(order, 0, order.length);
        new WordSort().sort(firstIds, order, 0, order.length);
        LongPredicate hasKey =
                id -> locate(id) && sought.matches(row[0], keyOfRow().codes(), 0);
        for (int i = 0; i < order.length; i++) {
            row[0] = order[i];
            found[row[0]] = found[row[0]] && (hasKey.test(firstIds[i]) || probe.anyId(sought.code(row[0]), hasKey));
        }
    }

    @Override
    public void forEachKey(Consumer<Batch> action) {
        KeyScan scan = new KeyScan(shape.types(), key, work);
        Subset subset = new Subset(IntStream.range(0, key.values().size()).toArray());
        int[] whole = new int[ColumnReader.ROWS_PER_COPY];
        for (RowGroup each : groups.all()) {
            scan.start(each, each.livePositions(), each.liveRows);
            for (int size = scan.next(whole.length); size > 0; size = scan.next(whole.length)) {
                int kept = 0;
                for (int row = 0; row < size; row++) {
                    whole[kept] = row;
                    kept += scan.codes().hasNull(row) ? 0 : 1;
                }
                if (kept > 0) {
                    action.accept(subset.of(scan.values(), whole, kept));
                }
            }
        }
    }

    /** The ascending ids of the rows that may have one of some keys, or null if there are more than {@code most}. */
    long @Nullable [] candidates(Batch keys, int most) {
        KeyCodes sought = new KeyCodes(key).open(keys);
        LongPredicate overflows = id -> add(id) > most;
        count = 0;
        for (int row = 0; row < keys.size(); row++) {
            if (!sought.hasNull(row) && probe.anyId(sought.code(row), overflows)) {
                return null;
            }
        }
        return Arrays.copyOf(ids, sortDistinct());
    }

    /** A key with this code that several rows have, if there is one. */
    @Nullable
    List<Value> duplicateAt(long code) {
        if (findLive(code) < 2) {
            return null;
        }
        Set<List<Value>> seen = new HashSet<>();
        return keysOfFound(code).stream()
                .filter(values -> !seen.add(comparable(values)))
                .findFirst()
                .orElse(null);
    }

    /** The keys with this code that rows have. */
    List<List<Value>> keysAt(long code) {
        return findLive(code) == 0 ? List.of() : keysOfFound(code);
    }

    /** Equal for keys that are equal in SQL. */
    static List<Value> comparable(List<Value> values) {
        return values.stream().map(OrderKeys::of).toList();
    }

    private int findLive(long code) {
        count = 0;
        probe.anyId(code, id -> locate(id) && add(id) < 0);
        return sortDistinct();
    }

    private List<List<Value>> keysOfFound(long code) {
        List<List<Value>> keys = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            locate(ids[i]);
            KeyScan row = keyOfRow();
            if (!row.codes().hasNull(0) && row.codes().code(0) == code) {
                keys.add(row.valuesAt(0));
            }
        }
        return keys;
    }

    private int add(long id) {
        if (count == ids.length) {
            ids = Arrays.copyOf(ids, 2 * count);
        }
        ids[count++] = id;
        return count;
    }

    private int sortDistinct() {
        Arrays.sort(ids, 0, count);
        int distinct = Math.min(count, 1);
        for (int i = 1; i < count; i++) {
            ids[distinct] = ids[i];
            distinct += ids[i] == ids[distinct - 1] ? 0 : 1;
        }
        count = distinct;
        return count;
    }

    /** Moves to a row, and returns false if it does not exist. */
    private boolean locate(long id) {
        if (group == null || id < group.firstId || id >= group.endId) {
            group = groups.find(id);
        }
        position[0] = group == null ? -1 : rowIds.open(group).positionOf(id);
        return position[0] >= 0;
    }

    /** A batch of just the row that has been located. */
    private KeyScan keyOfRow() {
        if (stored == null) {
            stored = new KeyScan(shape.types(), key, work);
        }
        stored.start(Objects.requireNonNull(group), position, 1);
        stored.next(1);
        return stored;
    }
}
