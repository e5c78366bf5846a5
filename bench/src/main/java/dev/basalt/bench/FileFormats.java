package dev.basalt.bench;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** TPC-H's lineitem, aggregated from CSV and JSON Lines with nothing declared, and written in each format. */
final class FileFormats {
    private static final List<String> READ = List.of("csv", "jsonl");
    private static final List<String> WRITTEN = List.of("parquet", "csv");

    private FileFormats() {}

    /** TPC-H's first query, which reads 7 of the 16 columns. */
    private static String someColumns(String table) {
        return """
            SELECT l_returnflag, l_linestatus, sum(l_quantity), sum(l_extendedprice * (1 - l_discount) * (1 + l_tax)), count(*)
            FROM %s WHERE l_shipdate <= DATE '1998-09-02' GROUP BY ALL ORDER BY ALL""".formatted(table);
    }

    private static String allColumns(String table) {
        return """
            SELECT max(l_orderkey), max(l_partkey), max(l_suppkey), max(l_linenumber), sum(l_quantity), sum(l_extendedprice),
                sum(l_discount), sum(l_tax), max(l_returnflag), max(l_linestatus), max(l_shipdate), max(l_commitdate),
                max(l_receiptdate), max(l_shipinstruct), max(l_shipmode), max(l_comment)
            FROM %s""".formatted(table);
    }

    /** Races over the TPC-H files in a folder, and tells whether every answer and every written file was right. */
    static boolean race(Path tpch, RaceOptions options, PrintWriter out) throws IOException, SQLException {
        if (options.newJvm) {
            throw new IllegalArgumentException(
                    "files cannot take --new-jvm: DuckDB would overwrite Basalt's files before they are checked");
        }
        Path folder = Files.createDirectories(tpch.resolve("text"));
        String lineitem = literal(tpch.resolve("lineitem.parquet"));
        List<NamedQuery> queries = new ArrayList<>();
        for (String format : READ) {
            Path file = folder.resolve("lineitem." + format);
            if (!Files.exists(file)) {
                System.err.println("generating " + file);
                Path partial = folder.resolve("partial." + format);
                try (Engine duckdb = Engine.duckdb()) {
                    duckdb.update("COPY (FROM " + lineitem + ") TO " + literal(partial));
                }
                Files.move(partial, file);
            }
            queries.add(new NamedQuery(format + "-some-columns", someColumns(literal(file))));
            queries.add(new NamedQuery(format + "-all-columns", allColumns(literal(file))));
        }
        for (String format : WRITTEN) {
            Files.deleteIfExists(folder.resolve("written." + format));
            queries.add(new NamedQuery(
                    "write-" + format,
                    "COPY (FROM " + lineitem + ") TO " + literal(folder.resolve("written." + format))));
        }
        Path partitions = folder.resolve("partitions");
        String orders = literal(tpch.resolve("orders.parquet"));
        queries.add(new NamedQuery(
                "write-partitions",
                "COPY (SELECT *, o_custkey %% 1000 AS part FROM %s) TO %s (FORMAT parquet, PARTITION_BY part, OVERWRITE)"
                        .formatted(orders, literal(partitions))));
        boolean right = options.race(new Suite(tpch, queries), out);
        for (String format : WRITTEN) {
            right &= checkAndRemove(folder.resolve("written." + format), lineitem, out);
        }
        right &= checkAndRemovePartitions(partitions, orders, out);
        return right;
    }

    /** Basalt runs second in each lap, so the file is its own. DuckDB reads it into the types of the original. */
    private static boolean checkAndRemove(Path written, String original, PrintWriter out)
            throws IOException, SQLException {
        if (!Files.exists(written)) {
            return true;
        }
        try (Engine duckdb = Engine.duckdb()) {
            duckdb.update("CREATE TABLE copied AS FROM " + original + " LIMIT 0");
            duckdb.update("COPY copied FROM " + literal(written));
            return hasSameRows(duckdb, "copied", original, written, out);
        } finally {
            Files.delete(written);
        }
    }

    private static boolean checkAndRemovePartitions(Path written, String original, PrintWriter out)
            throws IOException, SQLException {
        if (!Files.exists(written)) {
            return true;
        }
        try (Engine duckdb = Engine.duckdb();
                Stream<Path> paths = Files.walk(written)) {
            String files = SqlQuoting.literal(written.toAbsolutePath() + "/*/*.parquet");
            boolean right = hasSameRows(
                    duckdb,
                    "(SELECT * EXCLUDE part FROM " + files + " WHERE part = o_custkey % 1000)",
                    original,
                    written,
                    out);
            for (Path path : paths.toList().reversed()) {
                Files.delete(path);
            }
            return right;
        }
    }

    private static boolean hasSameRows(Engine duckdb, String copy, String original, Path written, PrintWriter out)
            throws SQLException {
        String digest = "SELECT count(*), sum(hash(t)) FROM %s t";
        Optional<String> fault =
                duckdb.run(digest.formatted(original)).differenceFrom(duckdb.run(digest.formatted(copy)), true);
        out.println(
                fault.isEmpty()
                        ? "DuckDB reads the same rows from " + written.getFileName()
                        : "FAIL " + written.getFileName() + " has other rows");
        return fault.isEmpty();
    }

    private static String literal(Path file) {
        return SqlQuoting.literal(file.toAbsolutePath().toString());
    }
}
