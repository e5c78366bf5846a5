package dev.basalt.bench;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;

/** Makes and caches a TPC suite's files. A generator writes text, and DuckDB turns that into Parquet with its default settings. */
final class TpcData {
    private TpcData() {}

    interface Generator {
        /** Writes a Parquet file for each table into the folder. */
        void write(double scale, Path folder, Engine duckdb) throws IOException, SQLException;
    }

    /** The folder of a suite's files at a scale factor, generated under {@code cache} unless it is there already. */
    static Path folder(String suite, BigDecimal scale, Path cache, Generator generator)
            throws IOException, SQLException {
        if (scale.signum() <= 0) {
            throw new IllegalArgumentException("the scale must be above 0, not " + scale);
        }
        Path folder = cache.resolve(suite + "-" + scale.stripTrailingZeros().toPlainString());
        if (!Files.isDirectory(folder)) {
            System.err.println("generating " + folder);
            // The folder gets its name last, so that an interrupted run is never taken for a complete one.
            Path partial = Files.createDirectories(Path.of(folder + ".partial"));
            try (Engine duckdb = Engine.duckdb()) {
                generator.write(scale.doubleValue(), partial, duckdb);
            }
            Files.move(partial, folder);
        }
        return folder;
    }

    /** Where a generator writes a table's rows: one per line, with bars between the values, and nothing for NULL. */
    static Path textFile(Path folder, String table) {
        return folder.resolve(table + ".tbl");
    }

    /** A column as {@link #convert} takes it. */
    static String column(String name, String type) {
        return SqlQuoting.literal(name) + ": " + SqlQuoting.literal(type);
    }

    /** Replaces a table's {@link #textFile} by a Parquet file. */
    static void convert(Path folder, String table, List<String> columns, Engine duckdb)
            throws IOException, SQLException {
        Path text = textFile(folder, table);
        Path parquet = folder.resolve(table + ".parquet");
        duckdb.update("""
            COPY (FROM read_csv(%s, delim = '|', quote = '', header = false, auto_detect = false, columns = {%s}))
            TO %s\
            """.formatted(
                        SqlQuoting.literal(text.toString()),
                        String.join(", ", columns),
                        SqlQuoting.literal(parquet.toString())));
        Files.delete(text);
    }
}
