package dev.basalt.engine.evaluate.value;

import dev.basalt.engine.evaluate.Evaluator;
import dev.basalt.engine.evaluate.ExpressionCompiler;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expression.Constant;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Dictionary;
import dev.basalt.engine.vector.DictionaryVector;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.IntVector;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A CASE whose results are all constant strings. It chooses among their numbers, and gives those as dictionary codes. */
public final class LabelEvaluator implements Evaluator {
    private final Evaluator numbers;
    private final Dictionary labels;
    private final long @Nullable [] validity;
    private final DictionaryVector result;

    public LabelEvaluator(Expression.Case choice, ExpressionCompiler compiler) {
        List<Expression> results = results(choice).toList();
        FlatVector values = FlatVector.create(choice.type().layout(), results.size());
        List<Expression.When> branches = new ArrayList<>();
        for (Expression.When when : choice.branches()) {
            branches.add(new Expression.When(when.condition(), number(branches.size())));
        }
        for (int i = 0; i < results.size(); i++) {
            values.set(i, ((Constant) results.get(i)).value());
        }
        numbers = new CaseEvaluator(new Expression.Case(branches, number(branches.size())), compiler);
        labels = new Dictionary(values, results.size());
        validity = values.validity();
        result = new DictionaryVector(labels);
    }

    public static boolean serves(Expression.Case choice) {
        return choice.type().equals(Type.VARCHAR) && results(choice).allMatch(Constant.class::isInstance);
    }

    @Override
    public Vector evaluate(Batch batch) {
        int[] codes = ((IntVector) numbers.evaluate(batch).flat(batch.size())).values();
        result.share(labels, codes);
        result.gatherValidity(validity, codes, batch.size());
        return result;
    }

    private static Stream<Expression> results(Expression.Case choice) {
        return Stream.concat(choice.branches().stream().map(Expression.When::result), Stream.of(choice.otherwise()));
    }

    private static Expression number(int number) {
        return new Constant(Value.ofBits(Type.INTEGER, number));
    }
}
