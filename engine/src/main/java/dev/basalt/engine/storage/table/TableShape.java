package dev.basalt.engine.storage.table;

import dev.basalt.engine.connector.TableColumn;
import dev.basalt.engine.connector.TableDefinition;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.TableKey;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.syntax.tree.Constraint;
import dev.basalt.engine.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What the versions of a table share for as long as its definition stays.
 *
 * @param fields the columns and the row id
 * @param keys the keys that have an index, each once, in the order of the first constraints that have them
 * @param uniqueBy for each of those keys, the first constraint that makes it unique, if any does
 */
record TableShape(
        TableDefinition definition,
        List<Type> types,
        List<Field> fields,
        List<TableKey> keys,
        List<Optional<Constraint.Key>> uniqueBy,
        List<String> parents) {

    static TableShape of(TableDefinition definition) {
        List<TableKey> keys = definition.constraints().stream()
                .filter(definition.keys()::containsKey)
                .map(definition::keyOf)
                .distinct()
                .toList();
        return new TableShape(
                definition,
                definition.columns().stream().map(TableColumn::type).toList(),
                Stream.concat(definition.fields().stream(), Stream.of(new Field("rowid", Type.BIGINT)))
                        .toList(),
                keys,
                keys.stream()
                        .map(key -> definition.constraints(Constraint.Key.class).stream()
                                .filter(constraint ->
                                        definition.keyOf(constraint).equals(key))
                                .findFirst())
                        .toList(),
                definition.parents());
    }

    boolean isUniqueKey(int position) {
        return IntStream.range(0, keys.size())
                .anyMatch(key -> uniqueBy.get(key).isPresent()
                        && keys.get(key).values().size() == 1
                        && keys.get(key).values().getFirst() instanceof Column column
                        && TableKey.positionOf(column) == position);
    }

    /** The types of an update's rows: the id, and then the assigned columns. */
    List<Type> typesOfUpdate(List<Integer> assigned) {
        List<Type> all = new ArrayList<>(List.of(Type.BIGINT));
        assigned.forEach(column -> all.add(types.get(column)));
        return all;
    }
}
