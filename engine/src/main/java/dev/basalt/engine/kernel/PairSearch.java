package dev.basalt.engine.kernel;

/** Finds two neighbouring bytes that belong together, as two tables of 256 bit masks tell. */
public interface PairSearch {
    /**
     * The first index {@code i} from {@code from} up to {@code to} at which {@code firsts[bytes[i]]} and {@code seconds[bytes[i + 1]]} share
     * a bit, or else {@code to}. The array must go on for a byte after {@code to}.
     */
    int next(byte[] bytes, int from, int to, byte[] firsts, byte[] seconds);

    /** Whether it takes many pairs in one step, and so is several times as quick as the scalar twin. */
    default boolean isVectorized() {
        return false;
    }
}
