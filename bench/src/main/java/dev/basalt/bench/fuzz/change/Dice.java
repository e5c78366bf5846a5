package dev.basalt.bench.fuzz.change;

import java.util.List;
import java.util.random.RandomGenerator;

/** The random choices of one script. */
record Dice(RandomGenerator random) {
    int below(int bound) {
        return random.nextInt(bound);
    }

    boolean percent(int chance) {
        return below(100) < chance;
    }

    /** The text with this chance, and otherwise an empty one. */
    String maybe(int chance, String text) {
        return percent(chance) ? text : "";
    }

    <T> T of(List<T> options) {
        return options.get(below(options.size()));
    }

    String of(String... options) {
        return of(List.of(options));
    }
}
