package dev.basalt.engine.type;

import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a type says beyond its kind and members. Only casts and the binder look at it; kernels see the plain type. */
public sealed interface Refinement extends Serializable {
    /** Every list has this many elements, which makes it an ARRAY. */
    record Length(int elements) implements Refinement {}

    /** Every timestamp is a whole number of these units, though it is stored in microseconds. */
    enum Unit implements Refinement {
        TIMESTAMP_S(1_000_000),
        TIMESTAMP_MS(1_000);

        public final long micros;

        Unit(long micros) {
            this.micros = micros;
        }
    }

    /** Strings compare as they do after these functions, applied in this order. The last may instead be {@link #LANGUAGE} and a language's name. */
    record Collation(List<String> functions) implements Refinement {
        public static final String LANGUAGE = "@";

        /** The language that an element of {@link #functions} names, or null if it is a function. */
        public static @Nullable String languageOf(String step) {
            return step.startsWith(LANGUAGE) ? step.substring(LANGUAGE.length()) : null;
        }
    }

    /** The values of an ENUM, in their order. */
    final class Labels implements Refinement {
        private static final long serialVersionUID = 1;

        private final List<String> values;
        private final int hash;

        /** Kept here for the casts, so that they are made once and end with the type. */
        private transient volatile byte @Nullable [][] bytes;

        private transient volatile int @Nullable [] sorted;

        public Labels(List<String> values) {
            this.values = values;
            this.hash = values.hashCode();
        }

        public List<String> values() {
            return values;
        }

        /** Each label in UTF-8. The caller must not change them. */
        public byte[][] bytes() {
            byte[][] known = bytes;
            if (known == null) {
                known = values.stream()
                        .map(label -> label.getBytes(StandardCharsets.UTF_8))
                        .toArray(byte[][]::new);
                bytes = known;
            }
            return known;
        }

        /** The labels' positions, in the order of their bytes. The caller must not change them. */
        public int[] sorted() {
            int[] known = sorted;
            if (known == null) {
                byte[][] labels = bytes();
                known = IntStream.range(0, labels.length)
                        .boxed()
                        .sorted((one, other) -> Arrays.compareUnsigned(labels[one], labels[other]))
                        .mapToInt(Integer::intValue)
                        .toArray();
                sorted = known;
            }
            return known;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Labels that && hash == that.hash && values.equals(that.values);
        }

        @Override
        public int hashCode() {
            return hash;
        }
    }
}
