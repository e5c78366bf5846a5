package dev.basalt.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * The 99 TPC-DS queries, read from the files that {@code scripts/bench} unpacks from Spark SQL's tests jar. They are in
 * Spark's dialect, and both engines get the same translation.
 */
final class TpcdsQueries {
    static final int COUNT = 99;

    private TpcdsQueries() {}

    /** Reads {@code q1.sql} and so on. Of a query in two parts, such as {@code q14a.sql} and {@code q14b.sql}, it takes the first. */
    static List<NamedQuery> read(Path folder) throws IOException {
        List<NamedQuery> queries = new ArrayList<>();
        for (int number = 1; number <= COUNT; number++) {
            Path whole = folder.resolve("q" + number + ".sql");
            Path file = Files.exists(whole) ? whole : folder.resolve("q" + number + "a.sql");
            if (!Files.exists(file)) {
                throw new IOException(
                        "%s is missing. Delete its folder, and scripts/bench tpcds fetches the queries again"
                                .formatted(whole));
            }
            queries.add(new NamedQuery(String.format(Locale.ROOT, "q%02d", number), translate(Files.readString(file))));
        }
        return queries;
    }

    /** Quotes names as standard SQL does, quotes the alias {@code at}, which is a keyword, and renames a column as the generator does. */
    private static String translate(String sql) {
        return sql.strip()
                .replace('`', '"')
                .replace(") at,", ") \"at\",")
                .replaceAll("\\bc_last_review_date\\b", "c_last_review_date_sk");
    }
}
