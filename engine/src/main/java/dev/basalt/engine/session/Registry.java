package dev.basalt.engine.session;

import dev.basalt.engine.connector.DefinitionMemory;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A connection's variables or prepared statements, by their names in lower case. They count against the memory limit. */
final class Registry<T> {
    private final DefinitionMemory memory;
    private final Map<String, Entry<T>> objects = new ConcurrentHashMap<>();

    private record Entry<T>(T object, DefinitionMemory.Charge charge) {}

    Registry(DefinitionMemory memory) {
        this.memory = memory;
    }

    Optional<T> find(String name) {
        return Optional.ofNullable(objects.get(name)).map(Entry::object);
    }

    synchronized void put(String name, T object) {
        release(objects.put(name, new Entry<>(object, memory.charge(List.of(name, object)))));
    }

    synchronized void remove(String name) {
        release(objects.remove(name));
    }

    boolean isEmpty() {
        return objects.isEmpty();
    }

    synchronized void clear() {
        objects.values().forEach(this::release);
        objects.clear();
    }

    private void release(@Nullable Entry<T> entry) {
        if (entry != null) {
            entry.charge.release();
        }
    }
}
