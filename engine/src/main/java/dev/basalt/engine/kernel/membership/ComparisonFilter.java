package dev.basalt.engine.kernel.membership;

import dev.basalt.engine.vector.Vector;

/** Compares each row with every key of a very short list. */
record ComparisonFilter(ListKeys members, ListComparisons comparisons) implements MembershipFilter {
    @Override
    public void test(Vector keys, int count, long[] bits) {
        comparisons.anyOf(keys, count, members.words(), bits);
    }

    @Override
    public String describe() {
        return members.describe("direct comparison");
    }
}
