package dev.basalt.engine.bind.scope;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.syntax.lex.Identifiers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Finds the items of a list by name, without regard to case. The index is built once there have been enough searches to pay for it. */
public final class NameIndex<T> {
    private static final int SEARCHES_WITHOUT_INDEX = 8;

    private final List<T> items;
    private final Function<T, String> name;
    private final Function<T, String> synonym;
    private final Map<String, List<Integer>> indexes = new HashMap<>();
    private int searches;

    public NameIndex(List<T> items, Function<T, String> name) {
        this(items, name, name);
    }

    /** Either function's name finds an item. */
    NameIndex(List<T> items, Function<T, String> name, Function<T, String> synonym) {
        this.items = items;
        this.name = name;
        this.synonym = synonym;
    }

    public static NameIndex<String> of(List<String> names) {
        return new NameIndex<>(names, Function.identity());
    }

    /** The indexes of the items with this name, in ascending order. */
    List<Integer> indexesOf(String wanted) {
        TaskContext.checkpoint();
        if (searches < SEARCHES_WITHOUT_INDEX) {
            searches++;
            List<Integer> found = new ArrayList<>();
            for (int index = 0; index < items.size(); index++) {
                T item = items.get(index);
                if (Names.same(name.apply(item), wanted) || Names.same(synonym.apply(item), wanted)) {
                    found.add(index);
                }
            }
            return found;
        }
        if (indexes.isEmpty()) {
            for (int index = 0; index < items.size(); index++) {
                add(name.apply(items.get(index)), index);
                add(synonym.apply(items.get(index)), index);
            }
        }
        return indexes.getOrDefault(Identifiers.folded(wanted), List.of());
    }

    /** The index of the first item with this name, or -1. */
    public int indexOf(String wanted) {
        List<Integer> found = indexesOf(wanted);
        return found.isEmpty() ? -1 : found.getFirst();
    }

    public List<T> named(String wanted) {
        return items.isEmpty()
                ? List.of()
                : indexesOf(wanted).stream().map(items::get).toList();
    }

    private void add(String itemName, int index) {
        List<Integer> known = indexes.computeIfAbsent(Identifiers.folded(itemName), key -> new ArrayList<>(1));
        if (known.isEmpty() || known.getLast() != index) {
            known.add(index);
        }
    }
}
