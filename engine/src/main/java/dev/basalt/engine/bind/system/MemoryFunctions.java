package dev.basalt.engine.bind.system;

import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.scope.Environment;
import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.memory.MemoryTag;
import dev.basalt.engine.memory.TemporaryFiles;
import dev.basalt.engine.syntax.tree.TableRef;
import dev.basalt.engine.vector.Value;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** The table functions that tell what the database holds in memory and on disk, at the moment when they are bound. */
public final class MemoryFunctions {
    private MemoryFunctions() {}

    public static BoundStatement.Query memory(TableRef.Function call, Environment environment) {
        CatalogFunctions.requireNoArguments(call);
        environment.context().session().useOnce();
        MemoryBudget budget = TaskContext.budget();
        List<TemporaryFiles.Entry> files = budget.temporaryFiles().entries();
        return InformationSchema.table(
                "tag memory_usage_bytes:BIGINT temporary_storage_bytes:BIGINT",
                Arrays.stream(MemoryTag.values())
                        .map(tag -> usage(tag, budget, files))
                        .toList(),
                environment.context());
    }

    public static BoundStatement.Query temporaryFiles(TableRef.Function call, Environment environment) {
        CatalogFunctions.requireNoArguments(call);
        environment.context().session().useOnce();
        return InformationSchema.table(
                "path size:BIGINT",
                TaskContext.budget().temporaryFiles().entries().stream()
                        .map(file -> Map.of("path", Value.of(file.path().toString()), "size", Value.of(file.size())))
                        .toList(),
                environment.context());
    }

    private static Map<String, Value> usage(MemoryTag tag, MemoryBudget budget, List<TemporaryFiles.Entry> files) {
        long spilled = files.stream()
                .filter(file -> file.tag() == tag)
                .mapToLong(TemporaryFiles.Entry::size)
                .sum();
        return Map.of(
                "tag",
                Value.of(tag.name()),
                "memory_usage_bytes",
                Value.of(budget.reserved(tag)),
                "temporary_storage_bytes",
                Value.of(spilled));
    }
}
