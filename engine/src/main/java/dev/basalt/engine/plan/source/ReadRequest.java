package dev.basalt.engine.plan.source;

import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A call to read files.
 *
 * @param function one of the format's table functions
 * @param paths files, folders or glob patterns
 * @param target the columns that COPY FROM fills, for a format whose files do not declare their own; otherwise empty
 * @param types resolves the name of a type, as in {@code columns = {a: 'INTEGER'}}
 * @param settings gives the value that the statement has for a setting's name
 * @param misjudged the files of which an earlier attempt at this statement has reported a {@link TypeDetectionRetry}
 * @param reports takes what is to be written when the statement ends
 */
public record ReadRequest(
        String function,
        List<String> paths,
        Map<String, Value> options,
        List<Field> target,
        Function<String, Type> types,
        Function<String, Value> settings,
        Set<String> misjudged,
        Consumer<ScanReport> reports,
        FileContext fileContext) {}
