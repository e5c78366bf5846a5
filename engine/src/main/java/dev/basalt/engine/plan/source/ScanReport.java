package dev.basalt.engine.plan.source;

import dev.basalt.engine.vector.Value;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Rows that tell about a scan, such as the lines that it rejected. They are added to tables when its statement ends. */
public interface ScanReport {
    /** The names and columns of its tables. */
    Map<String, List<Field>> tables();

    void writeTo(Tables tables);

    interface Tables {
        /** Takes rows for a table, which is made if it does not exist. */
        Consumer<List<Value>> open(String table, List<Field> fields);
    }
}
