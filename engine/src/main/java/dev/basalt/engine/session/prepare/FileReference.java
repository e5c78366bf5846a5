package dev.basalt.engine.session.prepare;

import dev.basalt.engine.connector.FileRead;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.engine.plan.source.SplitReader;
import dev.basalt.engine.plan.source.TableSource;
import java.util.List;
import java.util.Optional;

/**
 * Stands in a kept plan for some files, so that the plan holds neither their footers nor anything of the statement that found them. Each
 * run lists the files anew, and may use the plan only if they are still of the same {@linkplain TableSource#version version}.
 */
public final class FileReference implements TableSource {
    private static final long serialVersionUID = 1;

    private final transient FileRead call;
    private final transient Optional<Object> planned;
    private final List<Field> fields;

    public FileReference(FileRead call, TableSource source) {
        this.call = call;
        this.planned = source.version();
        this.fields = source.fields();
    }

    public FileRead call() {
        return call;
    }

    public boolean standsFor(TableSource source) {
        return source.version().equals(planned);
    }

    @Override
    public String name() {
        return String.join(", ", call.paths());
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    @Override
    public long rowCount() {
        throw unresolved();
    }

    @Override
    public int splitCount() {
        throw unresolved();
    }

    @Override
    public SplitReader open(List<Integer> wanted, ScanOptions options) {
        throw unresolved();
    }

    private IllegalStateException unresolved() {
        return new IllegalStateException(name() + " has not been listed for this run");
    }
}
