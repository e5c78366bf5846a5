package dev.basalt.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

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

/** The TPC-H suite. Trino's generator makes the rows. */
public final class Tpch {
    private Tpch() {}

    /** The suite at a scale factor, generated under {@code cache} unless it is there already. */
    public static Suite suite(BigDecimal scale, Path cache) throws IOException, SQLException {
        return new Suite(TpcData.folder("tpch", scale, cache, Tpch::writeAll), queries());
    }

    /** Queries of the project's own on the same files. */
    static Suite assorted(BigDecimal scale, Path cache) throws IOException, SQLException {
        return new Suite(suite(scale, cache).data(), queries("assorted.sql"));
    }

    static List<NamedQuery> queries() throws IOException {
        return queries("tpch.sql");
    }

    private static List<NamedQuery> queries(String resource) throws IOException {
        try (InputStream text = requireNonNull(Tpch.class.getResourceAsStream(resource))) {
            return NamedQuery.parseAll(new String(text.readAllBytes(), UTF_8));
        }
    }

    private static void writeAll(double scale, Path folder, Engine duckdb) throws IOException, SQLException {
        for (TpchTable<?> table : TpchTable.getTables()) {
            write(table, scale, folder, duckdb);
        }
    }

    private static void write(TpchTable<?> table, double scale, Path folder, Engine duckdb)
            throws IOException, SQLException {
        try (Writer out = Files.newBufferedWriter(TpcData.textFile(folder, table.getTableName()))) {
            for (TpchEntity row : table.createGenerator(scale, 1, 1)) {
                String line = row.toLine();
                out.write(line, 0, line.length() - 1); // Each line ends with a delimiter.
                out.write('\n');
            }
        }
        List<String> columns =
                table.getColumns().stream().map(Tpch::declaration).toList();
        TpcData.convert(folder, table.getTableName(), columns, duckdb);
    }

    private static String declaration(TpchColumn<?> column) {
        String type = switch (column.getType().getBase()) {
            case IDENTIFIER -> "BIGINT";
            case INTEGER -> "INTEGER";
            case DATE -> "DATE";
            case DOUBLE -> "DECIMAL(15,2)";
            case VARCHAR -> "VARCHAR";
        };
        return TpcData.column(column.getColumnName(), type);
    }
}
