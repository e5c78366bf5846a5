package dev.basalt.engine.function.regex;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.LongStream;

/** An immutable set of code points. */
final class CodePoints {
    private static final int LIMIT = Character.MAX_CODE_POINT + 1;
    private static final int ASCII = 128;

    /** The start and the exclusive end of each range, strictly ascending. */
    private final int[] edges;

    private CodePoints(int[] edges) {
        this.edges = edges;
    }

    /** Collects ranges in any order. */
    static final class Builder {
        private final LongStream.Builder ranges = LongStream.builder();

        Builder add(int first, int last) {
            ranges.add((long) first << Integer.SIZE | (last + 1));
            return this;
        }

        Builder add(CodePoints set) {
            for (int range = 0; range < set.ranges(); range++) {
                add(set.first(range), set.last(range));
            }
            return this;
        }

        CodePoints build() {
            long[] sorted = ranges.build().sorted().toArray();
            int[] edges = new int[2 * sorted.length];
            int size = 0;
            for (long range : sorted) {
                int start = (int) (range >> Integer.SIZE);
                if (size == 0 || start > edges[size - 1]) {
                    edges[size] = start;
                    size += 2;
                }
                edges[size - 1] = Math.max(edges[size - 1], (int) range);
            }
            return new CodePoints(Arrays.copyOf(edges, size));
        }
    }

    /** Unicode's simple case folding, loaded when a letter beyond ASCII first needs it. */
    private static final class Cases {
        /** Adlam is the last script with cases. */
        private static final int LAST_CASED = 0x1E943;

        /** All cases of each letter that has several. */
        static final TreeMap<Integer, CodePoints> OF_LETTER = new TreeMap<>();

        static {
            Map<Integer, Builder> byFolded = new HashMap<>();
            for (int letter = 0; letter <= LAST_CASED; letter++) {
                int folded = Character.toLowerCase(Character.toUpperCase(letter));
                // The Turkish letters fold to i only in Turkish.
                if (folded != letter && letter != 'İ' && letter != 'ı') {
                    byFolded.computeIfAbsent(folded, key -> new Builder().add(key, key))
                            .add(letter, letter);
                }
            }
            for (Builder builder : byFolded.values()) {
                CodePoints cases = builder.build();
                for (int range = 0; range < cases.ranges(); range++) {
                    for (int letter = cases.first(range); letter <= cases.last(range); letter++) {
                        OF_LETTER.put(letter, cases);
                    }
                }
            }
        }

        private Cases() {}
    }

    static CodePoints range(int first, int last) {
        return new CodePoints(new int[] {first, last + 1});
    }

    /** Each two characters are the ends of a range. */
    static CodePoints ofRanges(String ends) {
        Builder set = new Builder();
        for (int i = 0; i < ends.length(); i += 2) {
            set.add(ends.charAt(i), ends.charAt(i + 1));
        }
        return set.build();
    }

    static CodePoints where(IntPredicate isMember) {
        Builder set = new Builder();
        for (int next = 0; next < LIMIT; next++) {
            int first = next;
            while (next < LIMIT && isMember.test(next)) {
                next++;
            }
            if (next > first) {
                set.add(first, next - 1);
            }
        }
        return set.build();
    }

    int ranges() {
        return edges.length / 2;
    }

    int first(int range) {
        return edges[2 * range];
    }

    int last(int range) {
        return edges[2 * range + 1] - 1;
    }

    boolean contains(int codePoint) {
        int found = Arrays.binarySearch(edges, codePoint);
        return (found < 0 ? ~found : found + 1) % 2 == 1;
    }

    boolean hasAnyBeyondAscii() {
        return edges.length > 0 && last(ranges() - 1) >= ASCII;
    }

    boolean hasAllBeyondAscii() {
        return edges.length > 0 && first(ranges() - 1) <= ASCII && last(ranges() - 1) == Character.MAX_CODE_POINT;
    }

    CodePoints complement() {
        Builder others = new Builder();
        for (int i = -1; i < edges.length; i += 2) {
            int start = i < 0 ? 0 : edges[i];
            int end = i + 1 < edges.length ? edges[i + 1] : LIMIT;
            if (start < end) {
                others.add(start, end - 1);
            }
        }
        return others.build();
    }

    /** This set with every case of its letters. */
    CodePoints withAllCases() {
        Builder all = new Builder().add(this);
        if (hasAnyBeyondAscii()) {
            for (int range = 0; range < ranges(); range++) {
                Cases.OF_LETTER
                        .subMap(first(range), true, last(range), true)
                        .values()
                        .forEach(all::add);
            }
            return all.build();
        }
        for (int lower = 'a'; lower <= 'z'; lower++) {
            int upper = Character.toUpperCase(lower);
            if (contains(lower) || contains(upper)) {
                // The Kelvin sign and the long s are the only other letters that fold to ASCII.
                int third = lower == 'k' ? 0x212A : lower == 's' ? 0x17F : lower;
                all.add(lower, lower).add(upper, upper).add(third, third);
            }
        }
        return all.build();
    }
}
