package dev.basalt.engine.connector;

import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.FileContext;
import dev.basalt.engine.plan.source.ReadRequest;
import dev.basalt.engine.plan.source.SharedWriter;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.vector.Value;
import java.util.List;
import java.util.Map;

/**
 * A connector for files of one format. Options have lower-case names and constant values; one given without a
 * value is TRUE. An option that the format does not know is refused by name.
 */
public interface FileFormat extends Connector {
    /** The name in {@code COPY ... (FORMAT name)}, in lower case. */
    String name();

    /** The table functions that read it, such as {@code read_parquet}. The first is the one that a bare path stands for. */
    List<String> functionNames();

    /** Whether a path's extension is this format's. */
    boolean recognizes(String path);

    /** Finds the files and their columns. */
    TableSource read(ReadRequest request);

    SharedWriter write(String path, List<Field> fields, Map<String, Value> options, FileContext fileContext);
}
