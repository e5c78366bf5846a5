package dev.basalt.engine.plan.source;

import dev.basalt.engine.vector.Value;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;

/**
 * A file format, found by {@link ServiceLoader}. Options have lower-case names and constant values; one given without a
 * value is TRUE. An option that the format does not know is refused by name.
 */
public interface FileFormat {
    /** The name in {@code COPY ... (FORMAT name)}, in lower case. */
    String name();

    /** The table functions that read it, such as {@code read_parquet}. The first is the one that a bare path stands for. */
    List<String> functionNames();

    /** Whether a path's extension is this format's. */
    boolean recognizes(String path);

    /** Finds the files and their columns. */
    TableSource read(ReadRequest request);

    SharedWriter write(String path, List<Field> fields, Map<String, Value> options, FileContext fileContext);

    static List<FileFormat> installed() {
        return ServiceLoader.load(FileFormat.class, FileFormat.class.getClassLoader()).stream()
                .map(ServiceLoader.Provider::get)
                .toList();
    }
}
