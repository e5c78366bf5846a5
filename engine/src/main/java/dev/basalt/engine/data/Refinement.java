package dev.basalt.engine.data;

import java.io.Serializable;
import java.util.List;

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

    /** Strings compare as they do after these functions, applied in this order. */
    record Collation(List<String> functions) implements Refinement {}

    /** The values of an ENUM, in their order. */
    record Labels(List<String> values) implements Refinement {}
}
