package dev.basalt.engine.evaluate;

import dev.basalt.engine.plan.Expression;
import java.util.List;
import java.util.stream.Stream;

/** The conditions of a join among which a range index finds its inequalities. */
public final class ImpliedBounds {
    private ImpliedBounds() {}

    /** The conditions, and the comparisons that follow from their limits on differences and from their patterns. */
    public static Stream<Expression> with(List<Expression> conditions) {
        return Stream.of(
                        conditions.stream(),
                        Differences.impliedBy(conditions).stream(),
                        conditions.stream().flatMap(Prefixes::impliedBy))
                .flatMap(each -> each);
    }
}
