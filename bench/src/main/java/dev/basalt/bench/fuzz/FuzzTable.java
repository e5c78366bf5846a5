package dev.basalt.bench.fuzz;

import dev.basalt.bench.SqlQuoting;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A generated table: a unique {@code id}, and every {@link FuzzColumn}. Each row is the text of a VALUES row. */
record FuzzTable(String name, Storage storage, List<String> rows) {
    /** Where Basalt reads the table from. DuckDB always has it in memory. */
    enum Storage {
        MEMORY,
        /** Row groups so small that statistics prune. */
        TINY_ROW_GROUPS,
        DICTIONARY_PAGES,
        DUCKDB_PARQUET
    }

    static FuzzTable random(String name, int size, RandomGenerator random) {
        List<StringJoiner> rows = IntStream.range(0, size)
                .mapToObj(id -> new StringJoiner(", ", "(", ")").add(String.valueOf(id)))
                .toList();
        for (FuzzColumn field : FuzzColumn.ALL) {
            int nullPercent = List.of(0, 0, 0, 10, 10, 10, 30, 30, 30, 100).get(random.nextInt(10));
            boolean varied = random.nextInt(100) < Math.min(size, 60);
            rows.forEach(row -> row.add(
                    random.nextInt(100) < nullPercent ? "NULL" : SqlQuoting.literal(field.draw(random, varied))));
        }
        Storage storage = Storage.values()[random.nextInt(Storage.values().length)];
        return new FuzzTable(
                name, storage, rows.stream().map(StringJoiner::toString).toList());
    }

    List<String> forOracle(Path folder) {
        List<String> script = filled(name);
        if (storage == Storage.DUCKDB_PARQUET) {
            script.add("COPY %s TO %s".formatted(name, file(folder)));
        }
        return script;
    }

    /** To be run after {@link #forOracle}. */
    List<String> forProduct(Path folder) {
        if (storage == Storage.MEMORY) {
            return filled(name);
        }
        List<String> script = new ArrayList<>();
        if (storage != Storage.DUCKDB_PARQUET) {
            script.addAll(filled(name + "_rows"));
            script.add("COPY %s_rows TO %s (ROW_GROUP_SIZE %d, DICTIONARY_SIZE_LIMIT %d)"
                    .formatted(
                            name,
                            file(folder),
                            Math.max(rows.size() / (storage == Storage.TINY_ROW_GROUPS ? 10 : 2), 2),
                            storage == Storage.TINY_ROW_GROUPS ? 1 : 10_000));
        }
        script.add("CREATE VIEW %s AS FROM %s".formatted(name, file(folder)));
        return script;
    }

    private List<String> filled(String table) {
        List<String> script = new ArrayList<>();
        script.add(FuzzColumn.ALL.stream()
                .map(field -> field.name() + " " + field.type())
                .collect(Collectors.joining(", ", "CREATE TABLE " + table + " (id INTEGER, ", ")")));
        if (!rows.isEmpty()) {
            script.add("INSERT INTO " + table + " VALUES " + String.join(",\n  ", rows));
        }
        return script;
    }

    private String file(Path folder) {
        return SqlQuoting.literal(folder.resolve(name + ".parquet").toString());
    }
}
