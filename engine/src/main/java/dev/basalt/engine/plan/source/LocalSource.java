package dev.basalt.engine.plan.source;

import dev.basalt.engine.error.ErrorCode;
import java.util.List;

/** A table whose rows are objects of this process, and which therefore cannot be sent to another. */
public abstract class LocalSource implements TableSource {
    private static final long serialVersionUID = 1;

    private final String name;
    private final transient List<Field> fields;
    private final long rowCount;

    protected LocalSource(String name, List<Field> fields, long rowCount) {
        this.name = name;
        this.fields = fields;
        this.rowCount = rowCount;
    }

    @Override
    public final String name() {
        return name;
    }

    @Override
    public final List<Field> fields() {
        return fields;
    }

    @Override
    public final long rowCount() {
        return rowCount;
    }

    protected Object writeReplace() {
        throw ErrorCode.UNSUPPORTED.error(
                "the rows of \"" + name + "\" are in memory, and cannot be sent to another process");
    }
}
