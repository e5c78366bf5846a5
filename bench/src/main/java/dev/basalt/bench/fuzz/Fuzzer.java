package dev.basalt.bench.fuzz;

import dev.basalt.bench.fuzz.Arena.Outcome;
import dev.basalt.bench.fuzz.Arena.Verdict;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs rounds of queries, each round on new tables. Round {@code r} of seed {@code s} is round 0 of seed {@code s + r}. */
public final class Fuzzer {
    private static final int QUERIES_PER_ROUND = 250;

    /** A long run prints its counts after every so many queries. */
    private static final int QUERIES_PER_REPORT = 2500;

    private static final List<Integer> SIZES = List.of(0, 1, 3, 6, 6, 10, 10, 10, 16, 16, 16, 24);

    /** Enough distinct keys for Bloom filters and radix sorting. */
    private static final int LARGE_SIZE = 1300;

    /** Each query takes one of each list's settings, or none. */
    private static final List<List<String>> SETTINGS = List.of(
            List.of("batch_size = 2", "batch_size = 7", "batch_size = 65"),
            List.of("threads = 1", "threads = 4"),
            List.of("simd = false"),
            Stream.of("America/New_York", "Europe/Berlin", "Australia/Lord_Howe")
                    .map(zone -> "TimeZone = '" + zone + "'")
                    .toList(),
            List.of("dynamic_filters = false"),
            List.of("parquet_keep_dictionaries = false"),
            List.of("join_row_store_min_columns = 0", "join_row_store_min_columns = 1"),
            Stream.of("all", "filter_pushdown", "join_order,build_side", "constant_folding", "projection_pushdown")
                    .map(passes -> "disabled_optimizers = '" + passes + "'")
                    .toList());

    private final String url;
    private final int maxLength;
    private final PrintWriter out;
    private final Map<Outcome, Integer> counts = new EnumMap<>(Outcome.class);
    private final Map<String, Integer> refusals = new TreeMap<>();

    /** @param maxLength longer queries are drawn anew; both engines take time in proportion to a query's text */
    public Fuzzer(String url, int maxLength, PrintWriter out) {
        this.maxLength = maxLength;
        this.url = url;
        this.out = out;
    }

    /** Prints each fault as a script, and then the counts. Tells whether there was no fault. */
    public boolean run(long seed, int queries) throws IOException, SQLException {
        for (int done = 0; done < queries; done += QUERIES_PER_ROUND) {
            if (done > 0 && done % QUERIES_PER_REPORT == 0) {
                out.println("-- So far " + summary(done));
            }
            Path folder = Files.createTempDirectory("basalt-fuzz");
            try {
                round(seed + done / QUERIES_PER_ROUND, Math.min(QUERIES_PER_ROUND, queries - done), folder);
            } finally {
                try (Stream<Path> paths = Files.walk(folder)) {
                    for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                        Files.delete(path);
                    }
                }
            }
        }
        refusals.forEach((message, count) -> out.println(count + " x " + message));
        out.println(summary(queries));
        return counts.keySet().stream().noneMatch(Outcome::isFault);
    }

    private String summary(int queries) {
        return counts.entrySet().stream()
                .map(count -> count.getValue() + " "
                        + count.getKey().name().toLowerCase(Locale.ROOT).replace('_', ' '))
                .collect(Collectors.joining(", ", queries + " queries: ", ""));
    }

    private long drawQuery(RandomGenerator random) {
        while (true) {
            long seed = random.nextLong();
            if (QueryGenerator.generate(new Choices(seed, Set.of())).sql().length() <= maxLength) {
                return seed;
            }
        }
    }

    static Path subfolder(Path folder, String prefix) {
        try {
            return Files.createTempDirectory(folder, prefix);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void round(long seed, int queries, Path folder) throws SQLException {
        RandomGenerator random = new SplittableRandom(seed);
        boolean large = random.nextInt(8) == 0;
        List<FuzzTable> tables = new ArrayList<>();
        for (int index = 0; index < QueryGenerator.TABLES; index++) {
            int size = SIZES.get(random.nextInt(SIZES.size()));
            tables.add(FuzzTable.random("t" + index, !large ? size : index == 0 ? LARGE_SIZE : size / 3, random));
        }
        try (Arena arena = Arena.open(url, tables, folder)) {
            for (int number = 1; number <= queries; number++) {
                long querySeed = drawQuery(random);
                List<String> settings = SETTINGS.stream()
                        .filter(unused -> random.nextInt(4) == 0)
                        .map(options -> options.get(random.nextInt(options.size())))
                        .toList();
                Verdict verdict = arena.judge(QueryGenerator.generate(new Choices(querySeed, Set.of())), settings);
                counts.merge(verdict.outcome(), 1, Integer::sum);
                if (verdict.outcome() == Outcome.UNSUPPORTED) {
                    refusals.merge(verdict.detail(), 1, Integer::sum);
                } else if (verdict.outcome().isFault()) {
                    out.println("-- The last query of --seed %d --queries %d --max-length %d, shrunk"
                            .formatted(seed, number, maxLength));
                    out.println(new Shrinker(url, folder, querySeed, settings, tables, verdict).shrink(arena) + "\n");
                }
            }
        }
    }
}
