package dev.basalt.engine.evaluate.value;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.evaluate.Evaluator;
import dev.basalt.engine.evaluate.ExpressionCompiler;
import dev.basalt.engine.evaluate.Projection;
import dev.basalt.engine.kernel.Gatherer;
import dev.basalt.engine.kernel.ListBuilder;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.plan.Expression.Lambda;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.ByteVector;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.ListVector;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.Unpacker;
import dev.basalt.engine.vector.Vector;
import java.util.Arrays;
import java.util.List;

/**
 * Runs a lambda's body on a batch whose rows are the elements of all lists. A reduction runs it once per position instead, on
 * the lists that are long enough.
 */
public final class LambdaEvaluator implements Evaluator {
    private static final int ELEMENT = 0;
    private static final int INDEX = 1;
    private static final int ACCUMULATED = 2;

    private final Lambda lambda;

    /** Whether the body reads more than the element. */
    private final boolean needsOwners;

    private final Evaluator[] arguments;
    private final Vector[] values;
    private final Projection body;
    private final Unpacker unpacker;
    private final Batch inputs;
    private final Gatherer[] gatherers;
    private final LongVector indexes = new LongVector(new long[0]);
    private final ListVector transformed;
    private final ListBuilder filtered;
    private final FlatVector result;

    /** The body's result may borrow from its input, so a reduction copies it to each of these in turn. */
    private final FlatVector[] carried;

    private int[] owners = {};
    private int[] elements = {};
    private int[] survivors = {};

    public LambdaEvaluator(Lambda lambda, ExpressionCompiler compiler) {
        Type list = lambda.arguments().getFirst().type();
        Type type = lambda.body().type();
        this.lambda = lambda;
        needsOwners = lambda.arguments().size() > 1
                || Expressions.columns(lambda.body())
                        .contains(lambda.parameters().get(INDEX));
        arguments = lambda.arguments().stream().map(compiler::value).toArray(Evaluator[]::new);
        values = new Vector[arguments.length];
        body = new Projection(List.of(lambda.body()), lambda.parameters(), compiler.context());
        unpacker = new Unpacker(list);
        inputs = new Batch(lambda.parameters().size());
        gatherers = lambda.parameters().stream().map(column -> new Gatherer()).toArray(Gatherer[]::new);
        transformed = new ListVector(Type.list(type));
        filtered = new ListBuilder(list);
        result = FlatVector.create(type);
        carried = new FlatVector[] {FlatVector.create(type), FlatVector.create(type)};
    }

    @Override
    public Vector evaluate(Batch batch) {
        int count = batch.size();
        for (int i = 0; i < arguments.length; i++) {
            values[i] = arguments[i].evaluate(batch);
        }
        ListVector lists = unpacker.list(values[0], count);
        return switch (lambda.mode()) {
            case TRANSFORM -> transformed.wrap(lists, count, runOnAll(lists, count));
            case FILTER -> filter(lists, count);
            case REDUCE -> reduce(lists, count, 1);
            case FOLD -> reduce(lists, count, 0);
        };
    }

    private Vector runOnAll(ListVector lists, int count) {
        int[] offsets = lists.offsets();
        int size = offsets[count];
        if (size == 0) {
            return result;
        }
        owners = Selections.ensure(owners, size + 1);
        indexes.reset(size);
        long[] numbers = indexes.values();
        if (needsOwners) {
            // Marking where the lists end and summing the marks has no branch on their lengths.
            Arrays.fill(owners, 0, size + 1, 0);
            for (int row = 1; row < count; row++) {
                owners[offsets[row]]++;
            }
            for (int at = 0, row = 0; at < size; at++) {
                row += owners[at];
                owners[at] = row;
                numbers[at] = at - offsets[row] + 1L;
            }
        }
        return run(lists.elements(), 1, size);
    }

    private Vector run(Vector current, int firstCaptured, int size) {
        inputs.setColumn(ELEMENT, current);
        inputs.setColumn(INDEX, indexes);
        for (int i = firstCaptured; i < values.length; i++) {
            inputs.setColumn(i + 1, gatherers[i + 1].gather(values[i], owners, size));
        }
        return body.apply(inputs.setSize(size)).column(0);
    }

    private Vector filter(ListVector lists, int count) {
        int[] offsets = lists.offsets();
        ByteVector keeps = (ByteVector) runOnAll(lists, count).flat(offsets[count]);
        filtered.begin(count);
        for (int row = 0; row < count; row++) {
            for (int at = offsets[row]; at < offsets[row + 1]; at++) {
                if (keeps.values()[at] != 0 && !keeps.isNull(at)) {
                    filtered.picks().add(at);
                }
            }
            filtered.endRow(lists.isNull(row));
        }
        return filtered.finishPicking(lists.elements(), offsets[count]);
    }

    private Vector reduce(ListVector lists, int count, int skipped) {
        int[] offsets = lists.offsets();
        owners = Selections.ensure(owners, count);
        elements = Selections.ensure(elements, count);
        survivors = Selections.ensure(survivors, count);
        Selections.ascending(owners, 0, count);
        result.reset(count);
        FlatVector accumulated = values[1].flat(count);
        for (int index = skipped, open = count; ; index++) {
            int going = 0;
            for (int i = 0; i < open; i++) {
                int row = owners[i];
                if (offsets[row] + index < offsets[row + 1]) {
                    survivors[going] = i;
                    elements[going] = offsets[row] + index;
                    owners[going++] = row;
                } else if (lists.isNull(row)) {
                    result.setNull(row);
                } else if (offsets[row + 1] - offsets[row] < skipped) {
                    throw ErrorCode.INVALID_INPUT.error("list_reduce needs an initial value for an empty list");
                } else {
                    result.copy(accumulated, i, row, 1);
                }
            }
            if (going == 0) {
                return result;
            }
            open = going;
            indexes.reset(open);
            Arrays.fill(indexes.values(), 0, open, index + 1L);
            inputs.setColumn(ACCUMULATED, gatherers[ACCUMULATED].gather(accumulated, survivors, open));
            FlatVector next = run(gatherers[ELEMENT].gather(lists.elements(), elements, open), 2, open)
                    .flat(open);
            accumulated = carried[index & 1];
            accumulated.reset(open);
            accumulated.copy(next, 0, 0, open);
        }
    }
}
