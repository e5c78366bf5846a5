package dev.basalt.bench;

import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import io.trino.tpcds.column.Column;
import io.trino.tpcds.column.ColumnType;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** The TPC-DS suite. Trino's generator makes the rows, and the queries are {@link TpcdsQueries}. */
final class Tpcds {
    private Tpcds() {}

    /** The suite at a scale factor. Its data is generated under {@code cache} unless it is there already. */
    static Suite suite(BigDecimal scale, Path cache) throws IOException, SQLException {
        List<NamedQuery> queries = TpcdsQueries.read(cache.resolve("tpcds-queries"));
        return new Suite(TpcData.folder("tpcds", scale, cache, Tpcds::writeAll), queries);
    }

    private static void writeAll(double scale, Path folder, Engine duckdb) throws IOException, SQLException {
        Session session = Session.getDefaultSession().withScale(scale);
        for (Table table : Table.getBaseTables()) {
            if (table != Table.DBGEN_VERSION && !table.isChild()) {
                write(table, session, folder, duckdb);
            }
        }
    }

    /** Writes a table. The generator gives each sale together with its return, so a sales table's child is written too. */
    static void write(Table table, Session session, Path folder, Engine duckdb) throws IOException, SQLException {
        try (Writer out = open(table, folder);
                Writer childOut = table.hasChild() ? open(table.getChild(), folder) : Writer.nullWriter()) {
            for (List<List<String>> rows : Results.constructResults(table, session)) {
                for (int i = 0; i < rows.size(); i++) {
                    writeRow(rows.get(i), i == 0 ? out : childOut);
                }
            }
        }
        convert(table, folder, duckdb);
        if (table.hasChild()) {
            convert(table.getChild(), folder, duckdb);
        }
    }

    private static Writer open(Table table, Path folder) throws IOException {
        return Files.newBufferedWriter(TpcData.textFile(folder, table.getName()));
    }

    private static void writeRow(List<String> values, Writer out) throws IOException {
        for (int i = 0; i < values.size(); i++) {
            out.write(Objects.toString(values.get(i), ""));
            out.write(i + 1 < values.size() ? '|' : '\n');
        }
    }

    private static void convert(Table table, Path folder, Engine duckdb) throws IOException, SQLException {
        List<String> columns =
                Arrays.stream(table.getColumns()).map(Tpcds::declaration).toList();
        TpcData.convert(folder, table.getName(), columns, duckdb);
    }

    private static String declaration(Column column) {
        ColumnType type = column.getType();
        return TpcData.column(
                column.getName(),
                switch (type.getBase()) {
                    case IDENTIFIER, INTEGER -> "INTEGER";
                    case DATE -> "DATE";
                    case TIME -> "TIME";
                    case DECIMAL ->
                        "DECIMAL(" + type.getPrecision().orElseThrow() + ","
                                + type.getScale().orElseThrow() + ")";
                    case CHAR, VARCHAR -> "VARCHAR";
                });
    }
}
