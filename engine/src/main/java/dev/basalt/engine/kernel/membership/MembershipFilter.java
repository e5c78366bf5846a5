package dev.basalt.engine.kernel.membership;

import dev.basalt.engine.vector.Vector;

/** A set of constants, built once and then safe for any thread. {@link MembershipFilters} picks the strategy. */
public interface MembershipFilter {
    /**
     * Sets the bit of each row whose key is in the set, and clears the others. The vector holds order keys, flat or as
     * fixed binary. Validity is not looked at, so the bits of NULL rows, like those past {@code count}, mean nothing.
     */
    void test(Vector keys, int count, long[] bits);

    /** The strategy and the size, for EXPLAIN ANALYZE. */
    String describe();
}
