package dev.basalt.engine.bind.scope;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The common tables that a query sees: the first {@code count} of one WITH clause, and those around that clause. */
public record CteDefinitions(
        @Nullable CteDefinitions around, List<CteDefinition> clause, NameIndex<CteDefinition> byName, int count) {
    static final CteDefinitions NONE =
            new CteDefinitions(null, List.of(), new NameIndex<>(List.of(), CteDefinition::name), 0);

    /** These and all tables of a clause, which may be added to the list until the first search. */
    CteDefinitions with(List<CteDefinition> tables, int size) {
        return new CteDefinitions(this, tables, new NameIndex<>(tables, CteDefinition::name), size);
    }

    /** What a table of the innermost clause sees, which is those before it. */
    CteDefinitions before(int index) {
        return new CteDefinitions(around, clause, byName, index);
    }

    Optional<CteDefinition> find(String name) {
        if (around == null) {
            return Optional.empty();
        }
        int index = byName.indexOf(name);
        return index >= 0 && index < count ? Optional.of(clause.get(index)) : around.find(name);
    }

    /** The innermost comes last. */
    public List<CteDefinition> all() {
        List<CteDefinition> all = around == null ? new ArrayList<>() : around.all();
        all.addAll(clause.subList(0, count));
        return all;
    }
}
