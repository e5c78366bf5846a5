package dev.basalt.format;

import dev.basalt.engine.connector.FileFormat;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.plan.source.FileContext;
import dev.basalt.engine.plan.source.ReadRequest;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Calls formats as a statement would, but on one thread. */
public final class Requests {
    private Requests() {}

    public static FileContext fileContext() {
        return FileContext.alone(new MemoryBudget(1L << 29), Zone.UTC, "");
    }

    public static TableSource read(FileFormat format, List<String> paths, Map<String, Value> options) {
        return read(format, paths, options, Map.of());
    }

    /** A setting of the format that is not among the flags has its standard value. */
    public static TableSource read(
            FileFormat format, List<String> paths, Map<String, Value> options, Map<String, Boolean> flags) {
        Map<String, Boolean> settings = new HashMap<>(flags);
        format.settings().forEach(setting -> settings.putIfAbsent(setting.name(), (Boolean) setting.standard()));
        return format.read(new ReadRequest(
                format.functionNames().getFirst(),
                paths,
                options,
                List.of(),
                name -> Type.of(Type.Kind.valueOf(name)),
                name -> Value.of(settings.get(name)),
                Set.of(),
                report -> {},
                fileContext()));
    }
}
