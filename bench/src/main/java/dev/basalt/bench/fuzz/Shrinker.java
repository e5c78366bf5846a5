package dev.basalt.bench.fuzz;

import dev.basalt.bench.fuzz.Arena.Verdict;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Makes a fault smaller for as long as it stays one of its kind: first the settings and the query, then the tables. */
final class Shrinker {
    /** Each try of other tables loads both engines anew. */
    private static final int MAX_LOADS = 20;

    private final String url;
    private final Path folder;
    private final long querySeed;
    private final Set<Long> simplified = new HashSet<>();
    private List<String> settings;
    private List<FuzzTable> tables;
    private Verdict verdict;
    private int loads;

    Shrinker(String url, Path folder, long querySeed, List<String> settings, List<FuzzTable> tables, Verdict verdict) {
        this.url = url;
        this.folder = folder;
        this.querySeed = querySeed;
        this.settings = settings;
        this.tables = tables;
        this.verdict = verdict;
    }

    /** The smallest case found, as a script. The arena holds the tables that this shrinker was given. */
    String shrink(Arena arena) throws SQLException {
        for (String setting : settings) {
            List<String> fewer =
                    settings.stream().filter(other -> !other.equals(setting)).toList();
            if (stillFails(arena, fewer)) {
                settings = fewer;
            }
        }
        shrinkQuery(arena);
        String sql = query().sql();
        tables = tables.stream()
                .filter(table -> sql.contains(" " + table.name() + " "))
                .toList();
        for (int index = 0; index < tables.size(); index++) {
            shrinkTable(index);
        }
        List<String> script = new ArrayList<>();
        for (FuzzTable table : tables) {
            if (table.storage() == FuzzTable.Storage.DUCKDB_PARQUET) {
                table.forOracle(Path.of(""))
                        .forEach(statement -> script.add("-- In DuckDB: " + statement.replace("\n", "")));
            }
            script.addAll(table.forProduct(Path.of("")));
        }
        settings.forEach(setting -> script.add("SET " + setting));
        script.add(sql);
        return String.join(";\n", script) + ";\n-- " + verdict.detail();
    }

    private void shrinkQuery(Arena arena) throws SQLException {
        Set<Long> tried = new HashSet<>();
        while (true) {
            Choices choices = new Choices(querySeed, simplified);
            String before = QueryGenerator.generate(choices).sql();
            Optional<Long> next = choices.made().stream()
                    .filter(position -> !tried.contains(position))
                    .findFirst();
            if (next.isEmpty()) {
                return;
            }
            tried.add(next.get());
            simplified.add(next.get());
            if (query().sql().length() >= before.length() || !stillFails(arena, settings)) {
                simplified.remove(next.get());
            }
        }
    }

    private void shrinkTable(int index) throws SQLException {
        FuzzTable first = tables.get(index);
        tryTable(index, new FuzzTable(first.name(), FuzzTable.Storage.MEMORY, first.rows()));
        for (int run = (first.rows().size() + 1) / 2; run > 0; run = run == 1 ? 0 : (run + 1) / 2) {
            for (int from = 0; from < tables.get(index).rows().size() && loads < MAX_LOADS; ) {
                FuzzTable table = tables.get(index);
                List<String> rows = new ArrayList<>(table.rows());
                rows.subList(from, Math.min(from + run, rows.size())).clear();
                from += tryTable(index, new FuzzTable(table.name(), table.storage(), rows)) ? 0 : run;
            }
        }
    }

    private boolean tryTable(int index, FuzzTable table) throws SQLException {
        List<FuzzTable> others = new ArrayList<>(tables);
        others.set(index, table);
        // A folder of its own leaves the files of the caller's arena as they are.
        try (Arena arena = Arena.open(url, others, Fuzzer.subfolder(folder, "try" + loads++))) {
            boolean fails = stillFails(arena, settings);
            tables = fails ? others : tables;
            return fails;
        }
    }

    private boolean stillFails(Arena arena, List<String> under) throws SQLException {
        Verdict now = arena.judge(query(), under);
        boolean same = now.outcome() == verdict.outcome();
        verdict = same ? now : verdict;
        return same;
    }

    private QueryGenerator.Statement query() {
        return QueryGenerator.generate(new Choices(querySeed, simplified));
    }
}
