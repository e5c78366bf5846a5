package dev.basalt.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;

/** The TPC-H suite. Trino's generator makes the rows, and DuckDB writes them as Parquet with its default settings. */
public final class Tpch {
    private Tpch() {}

    /** The suite at a scale factor, generated under {@code cache} unless it is there already. */
    public static Suite suite(BigDecimal scale, Path cache) throws IOException, SQLException {
        if (scale.signum() <= 0) {
            throw new IllegalArgumentException("the scale must be above 0, not " + scale);
        }
        Path folder = cache.resolve("tpch-" + scale.stripTrailingZeros().toPlainString());
        if (!Files.isDirectory(folder)) {
            System.err.println("generating " + folder);
            // The folder gets its name last, so that an interrupted run is never taken for a complete one.
            Path partial = Files.createDirectories(Path.of(folder + ".partial"));
            try (Engine duckdb = Engine.duckdb()) {
                for (TpchTable<?> table : TpchTable.getTables()) {
                    write(table, scale.doubleValue(), partial, duckdb);
                }
            }
            Files.move(partial, folder);
        }
        return new Suite(folder, queries());
    }

    static List<NamedQuery> queries() throws IOException {
        try (InputStream text = requireNonNull(Tpch.class.getResourceAsStream("tpch.sql"))) {
            return NamedQuery.parseAll(new String(text.readAllBytes(), UTF_8));
        }
    }

    private static void write(TpchTable<?> table, double scale, Path folder, Engine duckdb)
            throws IOException, SQLException {
        Path text = folder.resolve(table.getTableName() + ".tbl");
        try (Writer out = Files.newBufferedWriter(text)) {
            for (TpchEntity row : table.createGenerator(scale, 1, 1)) {
                String line = row.toLine();
                out.write(line, 0, line.length() - 1); // Each line ends with a delimiter.
                out.write('\n');
            }
        }
        String columns = table.getColumns().stream().map(Tpch::declaration).collect(joining(", "));
        Path parquet = folder.resolve(table.getTableName() + ".parquet");
        duckdb.update("""
                COPY (FROM read_csv(%s, delim = '|', quote = '', header = false, auto_detect = false, columns = {%s}))
                TO %s""".formatted(SqlText.literal(text.toString()), columns, SqlText.literal(parquet.toString())));
        Files.delete(text);
    }

    private static String declaration(TpchColumn<?> column) {
        String type = switch (column.getType().getBase()) {
            case IDENTIFIER -> "BIGINT";
            case INTEGER -> "INTEGER";
            case DATE -> "DATE";
            case DOUBLE -> "DECIMAL(15,2)";
            case VARCHAR -> "VARCHAR";
        };
        return SqlText.literal(column.getColumnName()) + ": " + SqlText.literal(type);
    }
}
