package dev.basalt.engine.kernel.membership;

import dev.basalt.engine.vector.FixedBinaryVector;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/**
 * Strings and blobs. Their type does not tell whether they will come as views or as fixed binary, nor of which width, so
 * the filter for each form is built when its first vector arrives.
 */
final class BinaryFilter implements MembershipFilter {
    private static final int VIEWS = -1;

    private final List<Value> members;
    private final ListComparisons comparisons;
    private final Map<Integer, MembershipFilter> byWidth = new ConcurrentHashMap<>();

    BinaryFilter(List<Value> members, ListComparisons comparisons) {
        this.members = members;
        this.comparisons = comparisons;
    }

    @Override
    public void test(Vector keys, int count, long[] bits) {
        filterFor(keys instanceof FixedBinaryVector fixed ? fixed.width() : VIEWS)
                .test(keys, count, bits);
    }

    private MembershipFilter filterFor(int width) {
        MembershipFilter built = byWidth.get(width);
        return built != null ? built : byWidth.computeIfAbsent(width, this::build);
    }

    private MembershipFilter build(int width) {
        return width == VIEWS
                ? MembershipFilters.forViews(members, comparisons)
                : MembershipFilters.forFixedBinary(width, members, comparisons);
    }

    /** The filters that have been used, or else the one for views. */
    @Override
    public String describe() {
        if (byWidth.isEmpty()) {
            return build(VIEWS).describe();
        }
        return new TreeMap<>(byWidth)
                .entrySet().stream()
                        .map(form -> form.getValue().describe() + (form.getKey() == VIEWS ? "" : " on fixed binary"))
                        .collect(Collectors.joining(" and "));
    }
}
