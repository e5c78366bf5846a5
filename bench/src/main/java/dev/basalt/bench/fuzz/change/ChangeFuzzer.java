package dev.basalt.bench.fuzz.change;

import dev.basalt.bench.fuzz.change.Verdict.Outcome;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Runs scripts, each on new databases. Script {@code n} of seed {@code s} is script 0 of seed {@code s + n}. */
public final class ChangeFuzzer {
    private static final int STATEMENTS_PER_SCRIPT = 100;

    private final Product.Location location;
    private final PrintWriter out;
    private final Map<Outcome, Integer> counts = new EnumMap<>(Outcome.class);
    private final Map<String, Integer> reasons = new TreeMap<>();

    /** With {@code restarts}, the database is a file that is opened anew between statements, and the URL is not used. */
    public ChangeFuzzer(String url, boolean restarts, PrintWriter out) {
        this.location = new Product.Location(url, restarts);
        this.out = out;
    }

    /** Prints each fault as a script, and then the counts. Tells whether there was no fault. */
    public boolean run(long seed, int statements) throws SQLException {
        int done = 0;
        for (long next = seed; done < statements; next++) {
            done += script(next, Math.min(STATEMENTS_PER_SCRIPT, statements - done));
        }
        reasons.forEach((reason, count) -> out.println(count + " x " + reason));
        out.println(counts.entrySet().stream()
                .map(count -> count.getValue() + " "
                        + count.getKey().name().toLowerCase(Locale.ROOT).replace('_', ' '))
                .collect(Collectors.joining(", ", statements + " statements: ", "")));
        return counts.keySet().stream().noneMatch(Outcome::isFault);
    }

    /** Returns how many statements have run, which are fewer if the engines no longer hold the same. */
    private int script(long seed, int statements) throws SQLException {
        ScriptGenerator generator = new ScriptGenerator(seed);
        List<ScriptStep> steps = new ArrayList<>();
        Verdict verdict = new Verdict(Outcome.AGREED);
        try (Engines engines = new Engines(location)) {
            while (steps.size() < statements && !verdict.outcome().endsScript()) {
                steps.add(generator.next(engines.tables(), engines.state()));
                verdict = engines.judge(steps.getLast());
                counts.merge(verdict.outcome(), 1, Integer::sum);
                if (!verdict.outcome().isFault() && !verdict.detail().isEmpty()) {
                    reasons.merge(verdict.detail(), 1, Integer::sum);
                }
            }
        }
        if (verdict.outcome().isFault()) {
            out.println("-- The script of --seed %d --statements %d, shrunk".formatted(seed, steps.size()));
            out.println(new ScriptShrinker(location, steps, verdict).shrink() + "\n");
        }
        return steps.size();
    }
}
