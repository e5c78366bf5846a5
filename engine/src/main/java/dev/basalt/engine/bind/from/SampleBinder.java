package dev.basalt.engine.bind.from;

import dev.basalt.engine.bind.expression.ExpressionBinder;
import dev.basalt.engine.bind.macro.RandomMacros;
import dev.basalt.engine.bind.query.WindowBinder;
import dev.basalt.engine.bind.scope.BoundFrom;
import dev.basalt.engine.bind.scope.Clause;
import dev.basalt.engine.bind.scope.Environment;
import dev.basalt.engine.bind.scope.Scope;
import dev.basalt.engine.bind.scope.SelectContext;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.plan.SortKey;
import dev.basalt.engine.syntax.parse.Parser;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.TableRef;
import dev.basalt.engine.syntax.tree.Trees;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds a sample. Each row draws a lot from 0 up to 1, and the lowest lots win. With a seed, the lot is a hash of the row's number. */
final class SampleBinder {
    private static final double HASH_RANGE = 0x1p64;

    private SampleBinder() {}

    static BoundFrom bind(TableRef.Sample sample, Environment environment) {
        BoundFrom source = FromBinder.bind(sample.source(), environment);
        Column lot = environment.ids().column("lot", Type.DOUBLE);
        Plan drawn = draw(source.plan(), lot, sample.seed(), environment);
        Value size = ExpressionBinder.constant(sample.size(), environment, Type.DOUBLE, "the size of a sample");
        boolean rows = sample.unit() == TableRef.SampleUnit.ROWS;
        if (size.isNull() || !(size.asDouble() >= 0 && (rows || size.asDouble() <= 100))) {
            throw ErrorCode.BINDING.error(
                    "a sample takes a number of rows, or a percentage from 0 to 100",
                    sample.size().position());
        }
        Plan plan = switch (sample.unit()) {
            case ROWS ->
                new Plan.Limit(new Plan.Sort(drawn, List.of(SortKey.ascending(lot))), Math.round(size.asDouble()), 0);
            case CHANCE ->
                new Plan.Filter(drawn, new Expression.Comparison(Relation.LESS, lot, constant(size.asDouble() / 100)));
            case SHARE -> share(drawn, lot, size.asDouble(), sample.position(), environment);
        };
        return new BoundFrom(Plans.keep(plan, source.plan().output()), source.scope());
    }

    private static Plan draw(Plan rows, Column lot, @Nullable Expr seed, Environment environment) {
        if (seed == null) {
            return Plans.extend(
                    rows,
                    List.of(new Plan.Assignment(
                            lot, RandomMacros.random(environment.context().session()))));
        }
        Column number = environment.ids().column("position", Type.BIGINT);
        Expression salt = new Expression.Constant(
                ExpressionBinder.constant(seed, environment, Type.BIGINT, "the seed of a sample"));
        Expression hash =
                Expressions.cast(Expressions.call("hash", Expressions.call("hash", number, salt)), Type.DOUBLE);
        return Plans.extend(
                WindowBinder.numbered(rows, List.of(), number),
                List.of(new Plan.Assignment(lot, Expressions.call("/", hash, constant(HASH_RANGE)))));
    }

    private static Plan share(Plan drawn, Column lot, double percent, int position, Environment environment) {
        SelectContext block =
                new SelectContext(environment, new Scope(List.of(new Scope.Entry(null, "lot", lot, false))));
        Expr wins = Parser.parseExpression(
                "row_number() OVER (ORDER BY lot ASC) <= round(count(*) OVER () * " + percent + "::DOUBLE / 100)");
        Expression condition = block.binder(Clause.QUALIFY).condition(Trees.movedTo(wins, position));
        return new Plan.Filter(block.windows().build(drawn, block.aggregation()), condition);
    }

    private static Expression constant(double value) {
        return new Expression.Constant(Value.of(value));
    }
}
