package dev.basalt.sql.lists;

import dev.basalt.engine.connector.ChangeWriter;
import dev.basalt.engine.connector.TableColumn;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Collects one statement's changes, and then makes the next version of the table. */
final class ListWriter implements ChangeWriter {
    private final Supplier<ListTable> current;
    private final Consumer<ListTable> replace;
    private final List<Integer> assigned;
    private final List<Type> types;
    private final Map<Integer, List<Batch>> inserts = new TreeMap<>();
    private final Map<Integer, List<Batch>> updates = new TreeMap<>();
    private final Set<Long> deleted = new HashSet<>();

    ListWriter(Supplier<ListTable> current, Consumer<ListTable> replace, List<Integer> assigned) {
        this.current = current;
        this.replace = replace;
        this.assigned = assigned;
        this.types = current.get().definition().columns().stream()
                .map(TableColumn::type)
                .toList();
    }

    static List<Value> values(Batch batch, int row, List<Type> types) {
        List<Value> values = new ArrayList<>();
        for (Type type : types) {
            values.add(batch.flat(values.size()).get(type, row));
        }
        return values;
    }

    @Override
    public synchronized void insert(int order, Batch rows) {
        inserts.computeIfAbsent(order, unused -> new ArrayList<>()).add(rows);
    }

    @Override
    public synchronized void update(int order, Batch rows) {
        updates.computeIfAbsent(order, unused -> new ArrayList<>()).add(rows);
    }

    @Override
    public synchronized void delete(Batch rows) {
        for (int row = 0; row < rows.size(); row++) {
            deleted.add(rows.flat(0).get(Type.BIGINT, row).bits());
        }
    }

    @Override
    public synchronized long finish() {
        Map<Long, List<Value>> updated = new HashMap<>();
        List<Type> updateTypes = Stream.concat(
                        Stream.of(Type.BIGINT), assigned.stream().map(types::get))
                .toList();
        for (List<Value> update : rowsOf(updates, updateTypes)) {
            updated.putIfAbsent(update.getFirst().bits(), update.subList(1, update.size()));
        }
        ListTable table = current.get();
        List<List<Value>> rows = new ArrayList<>();
        long changed = 0;
        for (List<Value> row : table.values()) {
            long id = row.getLast().bits();
            changed += deleted.contains(id) || updated.containsKey(id) ? 1 : 0;
            if (!deleted.contains(id)) {
                rows.add(updated.containsKey(id) ? assign(row, updated.get(id)) : row);
            }
        }
        long nextId = table.nextId();
        for (List<Value> row : rowsOf(inserts, types)) {
            row.add(Value.of(nextId++));
            rows.add(row);
            changed++;
        }
        if (changed > 0) {
            replace.accept(new ListTable(table.definition(), rows, nextId));
        }
        return changed;
    }

    @Override
    public synchronized void close() {
        inserts.clear();
        updates.clear();
    }

    private List<Value> assign(List<Value> old, List<Value> values) {
        List<Value> row = new ArrayList<>(old);
        for (int index = 0; index < assigned.size(); index++) {
            row.set(assigned.get(index), values.get(index));
        }
        return row;
    }

    private static List<List<Value>> rowsOf(Map<Integer, List<Batch>> morsels, List<Type> types) {
        return morsels.values().stream()
                .flatMap(List::stream)
                .flatMap(batch -> IntStream.range(0, batch.size()).mapToObj(row -> values(batch, row, types)))
                .toList();
    }
}
