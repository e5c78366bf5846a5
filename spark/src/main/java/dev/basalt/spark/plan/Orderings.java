package dev.basalt.spark.plan;

import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expression.Constant;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.SortKey;
import dev.basalt.engine.vector.Value;
import java.util.List;
import java.util.Set;

/** Distributes sorts and limits. Each task applies a limit to its own rows before they cross. */
final class Orderings {
    private static final int SAMPLES_PER_PARTITION = 200;

    private final Exchanges exchanges;
    private final Set<Column> read;

    Orderings(Exchanges exchanges, Set<Column> read) {
        this.exchanges = exchanges;
        this.read = read;
    }

    Fragment limit(Plan.Limit limit, Fragment input) {
        Fragment cut = input.isWhole()
                ? input
                : input.then(new Plan.Limit(input.plan(), sum(limit.limit(), limit.offset()), 0));
        return exchanges.gather(cut, read).under(limit);
    }

    Fragment top(Plan.TopN top, Fragment input) {
        if (input.isWhole()) {
            return input.under(top);
        }
        Fragment best =
                input.then(new Plan.TopN(input.plan(), top.keys(), sum(top.limit(), top.offset()), 0, top.filter()));
        Integer bound = top.filter();
        Fragment all = exchanges.below(
                bound == null || Determinism.mayVary(top.input()) ? List.of() : List.of(bound),
                () -> exchanges.gather(best, read));
        return all.then(new Plan.TopN(all.plan(), top.keys(), top.limit(), top.offset(), null));
    }

    Fragment groupLimit(Plan.GroupLimit limit, Fragment input) {
        if (input.keepsTogether(limit.groups())) {
            return input.under(limit);
        }
        Plan best = new Plan.GroupLimit(
                input.plan(), limit.groups(), limit.keys(), sum(limit.limit(), limit.offset()), 0, limit.ties());
        return exchanges.group(input.then(best), read, limit.groups()).under(limit);
    }

    /**
     * A large input is range-partitioned by a sample of its keys. Any sample gives the right answer, and a representative one
     * also balances the tasks.
     */
    Fragment sort(Plan.Sort sort, Fragment input) {
        if (input.isWhole()) {
            return input.under(sort);
        }
        Output rows = exchanges.run(input, read, Exchanges.inOrder(input));
        if (exchanges.suitsDriver(rows) || rows.rows() <= exchanges.options().localRows()) {
            return Exchanges.whole(rows).under(sort);
        }
        int partitions = exchanges.options().partitions();
        List<List<Value>> sample = sortedSample(rows, sort.keys());
        Expression number = sample.isEmpty() ? new Constant(Value.of(0)) : rangeOf(sort.keys(), sample, 0, partitions);
        Stage ranges = exchanges.cut(
                exchanges.partitioned(rows),
                rows.stage().columns(),
                new Routing.Range(sort.keys(), number, partitions),
                List.of());
        return exchanges.partitioned(exchanges.run(ranges, 0)).under(sort);
    }

    private List<List<Value>> sortedSample(Output rows, List<SortKey> keys) {
        double share = (double) SAMPLES_PER_PARTITION * exchanges.options().partitions() / Math.max(rows.rows(), 1);
        Fragment all = exchanges.partitioned(rows);
        Fragment some = all.then(new Plan.Filter(
                all.plan(),
                new Expression.Comparison(Relation.LESS, Expressions.call("random"), new Constant(Value.of(share)))));
        List<Column> columns = keys.stream().map(SortKey::column).toList();
        Output sample = exchanges.run(
                exchanges.cut(some, some.only(Set.copyOf(columns)), Exchanges.inOrder(some), List.of()),
                Long.MAX_VALUE);
        return exchanges.runner().values(new Plan.Sort(Exchanges.whole(sample).plan(), keys), columns);
    }

    /** A binary search for a row's partition, from {@code from} up to {@code to}. */
    private Expression rangeOf(List<SortKey> keys, List<List<Value>> sample, int from, int to) {
        if (to - from == 1) {
            return new Constant(Value.of(from));
        }
        int middle = (from + to) >>> 1;
        List<Value> splitter = sample.get(
                (int) ((long) sample.size() * middle / exchanges.options().partitions()));
        return new Expression.Case(
                List.of(new Expression.When(SortKey.before(keys, splitter), rangeOf(keys, sample, from, middle))),
                rangeOf(keys, sample, middle, to));
    }

    private static long sum(long limit, long offset) {
        return limit > Plan.NO_LIMIT - offset ? Plan.NO_LIMIT : limit + offset;
    }
}
