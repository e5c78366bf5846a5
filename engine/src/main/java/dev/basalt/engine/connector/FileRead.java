package dev.basalt.engine.connector;

import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.FileContext;
import dev.basalt.engine.plan.source.ReadRequest;
import dev.basalt.engine.plan.source.ScanReport;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/** A call to read files, without anything that belongs to the statement which makes it. */
public record FileRead(
        FileFormat format, String function, List<String> paths, Map<String, Value> options, List<Field> target) {
    /** The arguments are those of a {@link ReadRequest}. */
    public TableSource open(
            Function<String, Type> types,
            Function<String, Value> settings,
            Set<String> misjudged,
            Consumer<ScanReport> reports,
            FileContext fileContext) {
        return format.read(
                new ReadRequest(function, paths, options, target, types, settings, misjudged, reports, fileContext));
    }
}
