package dev.basalt.sql.lists;

import dev.basalt.engine.connector.DuplicateKey;
import dev.basalt.engine.connector.KeyLookup;
import dev.basalt.engine.connector.Table;
import dev.basalt.engine.connector.TableDefinition;
import dev.basalt.engine.evaluate.Constants;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.TableKey;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.syntax.tree.Constraint;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.ConstantVector;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** One version of a table. Each row has the columns' values, and then its id. */
final class ListTable implements Table {
    private static final Comparator<List<Value>> KEY_ORDER =
            (left, right) -> Arrays.compare(left.toArray(Value[]::new), right.toArray(Value[]::new), Value::compare);

    private final TableDefinition definition;
    private final List<List<Value>> rows;
    private final long nextId;

    /** For each key that has been looked up, how many rows have each of its values. */
    private final Map<TableKey, Map<List<Value>, Integer>> counts = new ConcurrentHashMap<>();

    ListTable(TableDefinition definition, List<List<Value>> rows, long nextId) {
        this.definition = definition;
        this.rows = rows;
        this.nextId = nextId;
        for (Constraint.Key key : definition.constraints(Constraint.Key.class)) {
            counts.computeIfAbsent(definition.keyOf(key), this::count).forEach((values, count) -> {
                if (count > 1) {
                    throw new DuplicateKey(definition, key, values);
                }
            });
        }
    }

    @Override
    public TableDefinition definition() {
        return definition;
    }

    @Override
    public TableSource rows() {
        List<Field> fields = new ArrayList<>(definition.fields());
        fields.add(new Field("rowid", Type.BIGINT));
        return new ListRows(name(), fields, fields.size() - 1, rows);
    }

    @Override
    public KeyLookup lookup(TableKey key) {
        Map<List<Value>, Integer> known = counts.computeIfAbsent(key, this::count);
        List<Type> types = key.values().stream().map(Expression::type).toList();
        return new KeyLookup() {
            @Override
            public void find(Batch keys, boolean[] found) {
                for (int row = 0; row < keys.size(); row++) {
                    found[row] = known.containsKey(ListWriter.values(keys, row, types));
                }
            }

            @Override
            public void forEachKey(Consumer<Batch> action) {
                for (List<Value> values : known.keySet()) {
                    action.accept(new Batch(
                            values.stream()
                                    .map(value -> new ConstantVector(value, 1))
                                    .toArray(Vector[]::new),
                            1));
                }
            }
        };
    }

    List<List<Value>> values() {
        return rows;
    }

    long nextId() {
        return nextId;
    }

    ListTable altered(TableDefinition next, List<Integer> sources) {
        List<List<Value>> rearranged = new ArrayList<>();
        for (List<Value> old : rows) {
            List<Value> row = new ArrayList<>();
            for (int source : sources) {
                row.add(source < 0 ? Value.nullOf(next.columns().get(row.size()).type()) : old.get(source));
            }
            row.add(old.getLast());
            rearranged.add(row);
        }
        return new ListTable(next, rearranged, nextId);
    }

    private Map<List<Value>, Integer> count(TableKey key) {
        Map<List<Value>, Integer> counted = new TreeMap<>(KEY_ORDER);
        for (List<Value> row : rows) {
            List<Value> values = key
                    .of(row.stream().map(Expression.Constant::new).toList())
                    .stream()
                    .map(Constants::evaluate)
                    .toList();
            if (values.stream().noneMatch(Value::isNull)) {
                counted.merge(values, 1, Integer::sum);
            }
        }
        return counted;
    }
}
