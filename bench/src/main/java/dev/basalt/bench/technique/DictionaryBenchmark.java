package dev.basalt.bench.technique;

import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.evaluate.Projection;
import dev.basalt.engine.evaluate.dictionary.ColumnHasher;
import dev.basalt.engine.function.Argument;
import dev.basalt.engine.function.Functions;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Dictionary;
import dev.basalt.engine.vector.DictionaryVector;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import java.util.List;
import java.util.Random;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * A function of one batch whose dictionary is new to it, and so not cached. The general path runs the function on every
 * value of the dictionary.
 */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init")
public class DictionaryBenchmark {
    private static final int ROWS = Techniques.BATCH_ROWS;
    private static final Column TEXT = new Column(0, "s", Type.VARCHAR);

    @Param({"hash", "lower"})
    public String function;

    @Param({"1", "8", "64", "128", "1024"})
    public int valuesPerRow;

    @Param({"chosen", "general"})
    public String path;

    private final EvaluationContext context = new EvaluationContext(Kernels.fastest());
    private final ColumnHasher hasher = new ColumnHasher(Type.VARCHAR, context);
    private final Projection lower = new Projection(
            List.of(new Expression.Call(Functions.scalar("lower", List.of(Argument.of(Type.VARCHAR))), List.of(TEXT))),
            List.of(TEXT),
            context);
    private FlatVector values;
    private int size;
    private int[] codes;

    @Setup
    public void prepare() {
        size = valuesPerRow * ROWS;
        values = FlatVector.create(Layout.VIEW, size);
        for (int code = 0; code < size; code++) {
            values.set(code, Value.of("Dictionary Value " + (10_000_000 + code)));
        }
        codes = new Random(1).ints(ROWS, 0, size).toArray();
    }

    @Benchmark
    public Object apply() {
        if (path.equals("general")) {
            return applyTo(values, size);
        }
        DictionaryVector coded = new DictionaryVector(new Dictionary(values, size));
        coded.share(coded.dictionary(), codes);
        return applyTo(coded, ROWS);
    }

    private Object applyTo(Vector column, int count) {
        return function.equals("hash")
                ? hasher.hash(column, count)
                : lower.apply(new Batch(new Vector[] {column}, count));
    }
}
