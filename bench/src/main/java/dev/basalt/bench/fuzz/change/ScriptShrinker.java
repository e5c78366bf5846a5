package dev.basalt.bench.fuzz.change;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Drops statements from a script for as long as its last one has the same kind of fault. */
final class ScriptShrinker {
    private final Product.Location location;
    private List<ScriptStep> steps;
    private Verdict verdict;

    ScriptShrinker(Product.Location location, List<ScriptStep> steps, Verdict verdict) {
        this.location = location;
        this.steps = steps;
        this.verdict = verdict;
    }

    String shrink() throws SQLException {
        for (int run = steps.size() / 2; run > 1; run = (run + 1) / 2) {
            dropRuns(run);
        }
        for (int size = Integer.MAX_VALUE; steps.size() < size; ) {
            size = steps.size();
            dropRuns(2);
            dropRuns(1);
        }
        return steps.stream().map(ScriptStep::text).collect(Collectors.joining("\n", "", "\n-- " + verdict.detail()));
    }

    /** From the end, since later statements need earlier ones. */
    private void dropRuns(int run) throws SQLException {
        for (int end = steps.size() - 1; end > 0; end -= run) {
            List<ScriptStep> fewer = new ArrayList<>(steps);
            fewer.subList(Math.max(end - run, 0), end).clear();
            if (stillFails(fewer)) {
                steps = fewer;
            }
        }
    }

    private boolean stillFails(List<ScriptStep> script) throws SQLException {
        try (Engines engines = new Engines(location)) {
            for (ScriptStep step : script.subList(0, script.size() - 1)) {
                if (engines.judge(step).outcome().endsScript()) {
                    return false;
                }
            }
            Verdict now = engines.judge(script.getLast());
            boolean same = now.outcome() == verdict.outcome();
            verdict = same ? now : verdict;
            return same;
        }
    }
}
