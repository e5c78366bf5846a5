package dev.basalt.engine.catalog;

import dev.basalt.engine.data.BasaltException;
import dev.basalt.engine.data.ErrorCode;
import dev.basalt.engine.data.NearNames;
import dev.basalt.engine.syntax.Statement;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;

/** A database's macros, types or sequences, by name without regard to case. Safe for any thread. */
public final class Registry<T> {
    private final String noun;
    private final Map<String, T> objects = new ConcurrentSkipListMap<>(String.CASE_INSENSITIVE_ORDER);

    Registry(String noun) {
        this.noun = noun;
    }

    public Optional<T> find(String name) {
        return Optional.ofNullable(objects.get(name));
    }

    public T require(String name) {
        return find(name).orElseThrow(() -> missing(name));
    }

    public void create(String name, T object, Statement.OnConflict onConflict) {
        if (onConflict == Statement.OnConflict.REPLACE) {
            objects.put(name, object);
        } else if (objects.putIfAbsent(name, object) != null && onConflict == Statement.OnConflict.FAIL) {
            throw ErrorCode.NAME.error(noun + " \"" + name + "\" already exists");
        }
    }

    public void drop(String name, boolean ifExists) {
        if (objects.remove(name) == null && !ifExists) {
            throw missing(name);
        }
    }

    private BasaltException missing(String name) {
        return ErrorCode.NAME.error("%s \"%s\" does not exist.%s"
                .formatted(noun, name, NearNames.suggestion(name, List.copyOf(objects.keySet()))));
    }
}
