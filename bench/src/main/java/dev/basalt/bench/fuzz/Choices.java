package dev.basalt.bench.fuzz;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;

/**
 * The random decisions behind one query. Each is a function of its position in the query's tree, so simplifying one leaves
 * those in other branches as they were. By convention 0 is the simplest choice, and shrinking sets choices to it.
 */
final class Choices {
    private final long index;
    private final Set<Long> simplified;
    private final List<Long> made;
    private int steps;

    private Choices(long index, Set<Long> simplified, List<Long> made) {
        this.index = index;
        this.simplified = simplified;
        this.made = made;
    }

    Choices(long seed, Set<Long> simplified) {
        this(seed, simplified, new ArrayList<>());
    }

    /** The positions of the choices that have not been 0, in the order in which they were made. */
    List<Long> made() {
        return made;
    }

    Choices branch() {
        return new Choices(nextIndex(), simplified, made);
    }

    int below(int bound) {
        long at = nextIndex();
        int choice = simplified.contains(at) ? 0 : (int) Long.remainderUnsigned(at, bound);
        if (choice != 0) {
            made.add(at);
        }
        return choice;
    }

    boolean percent(int chance) {
        return below(100) >= 100 - chance;
    }

    <T> T of(List<T> options) {
        return options.get(below(options.size()));
    }

    String of(String... options) {
        return of(List.of(options));
    }

    private long nextIndex() {
        return new SplittableRandom(index + ++steps).nextLong();
    }
}
