package dev.basalt.engine.kernel.membership;

import dev.basalt.engine.vector.Vector;

/** The membership kernels that have a SIMD twin. Each writes a bit per row, as {@link MembershipFilter#test} does. */
public interface ListComparisons {
    /** The longest list of keys of this many bytes that {@link #anyOf} tests faster than a bitmap or a hash table. */
    int maxMembers(int width);

    /** Finds the rows that equal a member. A member is a sign-extended word, or two words for a key of 16 bytes. */
    void anyOf(Vector keys, int count, long[] members, long[] bits);

    /** Looks bytes up, as unsigned numbers, in a bitmap of 32 bytes. */
    void inBitmap(byte[] keys, int offset, int count, byte[] bitmap, long[] bits);
}
