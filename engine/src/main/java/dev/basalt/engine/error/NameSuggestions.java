package dev.basalt.engine.error;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;

/** Finds the name that somebody probably meant. Case is ignored, and swapping two neighbours is one mistake. */
public final class NameSuggestions {
    private static final int MAX_MISTAKES = 3;
    private static final int MIN_FRAGMENT_LENGTH = 3;

    private NameSuggestions() {}

    /** A sentence to append to an error message, with its leading space, or "" when no candidate is near. */
    public static String suggestion(String wrong, Collection<String> candidates) {
        return misspelt(wrong, candidates)
                .or(() -> containing(wrong, candidates))
                .map(name -> " Did you mean \"" + name + "\"?")
                .orElse("");
    }

    /** The first of the candidates that are fewest typing mistakes away, allowing one for every three characters. */
    public static Optional<String> misspelt(String wrong, Collection<String> candidates) {
        String target = wrong.toLowerCase(Locale.ROOT);
        int fewest = Math.clamp(target.length() / 3, 1, MAX_MISTAKES) + 1;
        String best = null;
        for (String candidate : candidates) {
            if (Math.abs(candidate.length() - target.length()) < fewest) {
                int mistakes = distance(target, candidate.toLowerCase(Locale.ROOT));
                if (mistakes < fewest && mistakes < Math.max(target.length(), candidate.length())) {
                    fewest = mistakes;
                    best = candidate;
                }
            }
        }
        return Optional.ofNullable(best);
    }

    /** The shortest candidate that has {@code wrong} in it, as {@code l_shipdate} has {@code shipdate}. */
    private static Optional<String> containing(String wrong, Collection<String> candidates) {
        String fragment = wrong.toLowerCase(Locale.ROOT);
        return candidates.stream()
                .filter(name -> fragment.length() >= MIN_FRAGMENT_LENGTH
                        && name.toLowerCase(Locale.ROOT).contains(fragment))
                .reduce((first, second) -> second.length() < first.length() ? second : first);
    }

    /** The optimal string alignment distance, keeping the last three rows of its matrix. */
    private static int distance(String left, String right) {
        int[][] rows = new int[3][right.length() + 1];
        for (int j = 0; j <= right.length(); j++) {
            rows[0][j] = j;
        }
        for (int i = 1; i <= left.length(); i++) {
            int[] row = rows[i % 3];
            int[] above = rows[(i - 1) % 3];
            row[0] = i;
            for (int j = 1; j <= right.length(); j++) {
                int replaced = above[j - 1] + (left.charAt(i - 1) == right.charAt(j - 1) ? 0 : 1);
                row[j] = Math.min(replaced, Math.min(above[j], row[j - 1]) + 1);
                if (i > 1
                        && j > 1
                        && left.charAt(i - 1) == right.charAt(j - 2)
                        && left.charAt(i - 2) == right.charAt(j - 1)) {
                    row[j] = Math.min(row[j], rows[(i - 2) % 3][j - 2] + 1);
                }
            }
        }
        return rows[left.length() % 3][right.length()];
    }
}
