package dev.basalt.engine.transaction;

import dev.basalt.engine.connector.CatalogState;
import dev.basalt.engine.connector.CatalogView;
import dev.basalt.engine.connector.Table;
import dev.basalt.engine.plan.QualifiedName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

/** All catalogs as one statement sees them. Whoever gets one closes it, which lets the old versions of its tables go. */
public final class Snapshot implements AutoCloseable {
    private final NavigableMap<String, CatalogState> states;
    private final AtomicInteger users = new AtomicInteger(1);

    Snapshot(NavigableMap<String, CatalogState> states) {
        this.states = states;
    }

    /** In order, with {@code temp} among them. */
    public Set<String> catalogNames() {
        return Collections.unmodifiableSet(states.keySet());
    }

    /** A catalog's name as it was spelled when it was attached, if there is such a catalog. */
    public Optional<String> spelling(String catalog) {
        return states.containsKey(catalog) ? Optional.of(states.floorKey(catalog)) : Optional.empty();
    }

    public Optional<CatalogView> catalog(String name) {
        return Optional.ofNullable(states.get(name));
    }

    public Optional<Table> table(QualifiedName name) {
        return catalog(name.catalog()).flatMap(view -> view.table(name));
    }

    /** Equal for two snapshots only if they have the same catalogs and definitions. Absent if a catalog cannot tell. */
    public Optional<Object> definitionsVersion() {
        List<Object> versions = new ArrayList<>();
        for (Map.Entry<String, CatalogState> catalog : states.entrySet()) {
            Optional<Object> version = catalog.getValue().definitionsVersion();
            if (version.isEmpty()) {
                return Optional.empty();
            }
            versions.add(catalog.getKey());
            versions.add(version.get());
        }
        return Optional.of(versions);
    }

    Snapshot share() {
        users.incrementAndGet();
        return this;
    }

    void restore() {
        states.values().forEach(CatalogState::restore);
    }

    @Override
    public void close() {
        if (users.decrementAndGet() == 0) {
            states.values().forEach(CatalogState::close);
        }
    }
}
