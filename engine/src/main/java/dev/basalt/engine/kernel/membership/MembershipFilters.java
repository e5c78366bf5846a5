package dev.basalt.engine.kernel.membership;

import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.kernel.OrderKeys;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Views;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses the filter for a list, by the width of its keys and their number. */
public final class MembershipFilters {
    /** Past this, a perfect hash table of 16-byte keys outgrows a first-level cache of 32 KB. */
    static final int MAX_PERFECT_KEYS = 128;

    private MembershipFilters() {}

    /** A filter for values of the given type. They may repeat, and NULLs among them are left out. */
    public static MembershipFilter of(Type type, List<Value> values, Kernels kernels) {
        List<Value> members = distinctKeys(values);
        ListComparisons comparisons = kernels.get(ListComparisons.class);
        Layout layout = type.layout();
        if (layout == Layout.WIDE
                && members.size() > MAX_PERFECT_KEYS
                && members.stream().map(Value::bits).distinct().count() == members.size()) {
            // Its sieve, on the low halves, then does most of the work. In InListBenchmark no table beats that.
            return new GeneralFilter(layout, members);
        }
        return layout == Layout.VIEW
                ? new BinaryFilter(members, comparisons)
                : orGeneral(forKeys(ListKeys.of(layout, members), comparisons), layout, members);
    }

    /** The filter that serves every list, against which the others are measured. */
    public static MembershipFilter general(Type type, List<Value> values) {
        return new GeneralFilter(type.layout(), distinctKeys(values));
    }

    /** Where all members are inline, a view is the key: a longer input differs in its length, and its bytes stay unread. */
    static MembershipFilter forViews(List<Value> members, ListComparisons comparisons) {
        boolean inline = members.stream().allMatch(member -> member.bytes().length <= Views.MAX_INLINE);
        return orGeneral(inline ? forKeys(ListKeys.of(Layout.VIEW, members), comparisons) : null, Layout.VIEW, members);
    }

    static MembershipFilter forFixedBinary(int width, List<Value> members, ListComparisons comparisons) {
        List<Value> fitting = members.stream()
                .filter(member -> member.bytes().length == width)
                .toList();
        MembershipFilter keyed =
                ListKeys.isKeyWidth(width) ? forKeys(ListKeys.ofFixedBinary(width, fitting), comparisons) : null;
        return orGeneral(keyed, Layout.VIEW, fitting);
    }

    /** Null if the keys collide under every hash function tried, which takes a list made for the purpose. */
    private static @Nullable MembershipFilter forKeys(ListKeys keys, ListComparisons comparisons) {
        if (keys.size() <= comparisons.maxMembers(keys.width())) {
            return new ComparisonFilter(keys, comparisons);
        }
        if (keys.width() == Byte.BYTES) {
            return new ByteBitmapFilter(keys, comparisons);
        }
        if (keys.width() == Short.BYTES) {
            return new ShortBitmapFilter(keys);
        }
        MembershipFilter oneLoad =
                keys.size() <= MAX_PERFECT_KEYS ? PerfectHashFilter.tryBuild(keys) : RangeBitmapFilter.tryBuild(keys);
        MembershipFilter filter = oneLoad != null ? oneLoad : DisplacedHashFilter.tryBuild(keys);
        return keys.arePairs() && filter instanceof KeyTable table ? new SievedFilter(keys, table) : filter;
    }

    private static MembershipFilter orGeneral(@Nullable MembershipFilter filter, Layout layout, List<Value> members) {
        return filter != null ? filter : new GeneralFilter(layout, members);
    }

    private static List<Value> distinctKeys(List<Value> values) {
        return values.stream()
                .filter(value -> !value.isNull())
                .map(OrderKeys::of)
                .distinct()
                .toList();
    }
}
