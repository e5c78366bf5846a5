package dev.basalt.engine.catalog;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.error.NameSuggestions;
import dev.basalt.engine.syntax.tree.Statement;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** A database's macros, types or sequences, or a session's prepared statements, by name. Safe for any thread. */
public final class Registry<T> {
    private final String noun;
    private final DefinitionMemory memory;
    private final Map<String, Entry<T>> objects;

    private record Entry<T>(T object, DefinitionMemory.Charge charge) {}

    /** Names are compared without regard to case. */
    Registry(String noun, DefinitionMemory memory) {
        this(noun, memory, String.CASE_INSENSITIVE_ORDER);
    }

    public Registry(String noun, DefinitionMemory memory, Comparator<String> names) {
        this.noun = noun;
        this.memory = memory;
        this.objects = new ConcurrentSkipListMap<>(names);
    }

    public Optional<T> find(String name) {
        return Optional.ofNullable(objects.get(name)).map(Entry::object);
    }

    public T require(String name) {
        return find(name).orElseThrow(() -> missing(name));
    }

    public synchronized void create(String name, T object, Statement.OnConflict onConflict) {
        if (onConflict == Statement.OnConflict.REPLACE || !objects.containsKey(name)) {
            release(objects.put(name, new Entry<>(object, memory.charge(List.of(name, object)))));
        } else if (onConflict == Statement.OnConflict.FAIL) {
            throw ErrorCode.NAME.error(noun + " \"" + name + "\" already exists");
        }
    }

    public synchronized void drop(String name, boolean ifExists) {
        if (!ifExists && !objects.containsKey(name)) {
            throw missing(name);
        }
        release(objects.remove(name));
    }

    public synchronized void clear() {
        objects.values().forEach(this::release);
        objects.clear();
    }

    private void release(@Nullable Entry<T> entry) {
        if (entry != null) {
            entry.charge.release();
        }
    }

    private BasaltException missing(String name) {
        return ErrorCode.NAME.error("%s \"%s\" does not exist.%s"
                .formatted(noun, name, NameSuggestions.suggestion(name, List.copyOf(objects.keySet()))));
    }
}
