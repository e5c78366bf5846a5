package dev.basalt.engine.bind.system;

import dev.basalt.engine.bind.BindContext;
import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.memory.MemoryTag;
import dev.basalt.engine.memory.TemporaryFiles;
import dev.basalt.engine.syntax.tree.TableRef;
import dev.basalt.engine.vector.Value;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The table functions that tell what the database holds in memory and on disk, at the moment when they are bound. */
public final class MemoryFunctions {
    private MemoryFunctions() {}

    /** Empty if the function is not one of these. */
    public static Optional<BoundStatement.Query> bind(TableRef.Function call, BindContext context) {
        boolean memory = call.name().equals("duckdb_memory");
        if (!memory && !call.name().equals("duckdb_temporary_files")) {
            return Optional.empty();
        }
        if (!call.arguments().isEmpty() || !call.namedArguments().isEmpty()) {
            throw ErrorCode.BINDING.error(call.name() + " takes no arguments");
        }
        MemoryBudget budget = TaskContext.budget();
        List<TemporaryFiles.Entry> files = budget.temporaryFiles().entries();
        return Optional.of(
                memory
                        ? InformationSchema.table(
                                "tag memory_usage_bytes:BIGINT temporary_storage_bytes:BIGINT",
                                Arrays.stream(MemoryTag.values())
                                        .map(tag -> usage(tag, budget, files))
                                        .toList(),
                                context)
                        : InformationSchema.table(
                                "path size:BIGINT",
                                files.stream()
                                        .map(file -> Map.of(
                                                "path",
                                                Value.of(file.path().toString()),
                                                "size",
                                                Value.of(file.size())))
                                        .toList(),
                                context));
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
