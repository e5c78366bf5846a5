package dev.basalt.engine.evaluate.predicate;

import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.evaluate.dictionary.CodeRange;
import dev.basalt.engine.evaluate.dictionary.DictionaryMapper;
import dev.basalt.engine.evaluate.value.TruthEvaluator;
import dev.basalt.engine.kernel.Comparisons;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.DictionaryVector;
import dev.basalt.engine.vector.Vector;

/** A condition on one column: tested once per value where that is a dictionary, and otherwise straight on the rows. */
public final class DictionaryPredicate implements Predicate {
    private final Predicate direct;
    private final DictionaryMapper mapper;
    private final Comparisons comparisons;
    private final Truth truth = new Truth();

    public DictionaryPredicate(
            int column, Predicate direct, boolean keepsNulls, boolean byDay, EvaluationContext context) {
        this.direct = direct;
        this.mapper = new DictionaryMapper(column, new TruthEvaluator(direct), keepsNulls, context).byDay(byDay);
        this.comparisons = context.kernels().get(Comparisons.class);
    }

    @Override
    public Truth test(Batch batch) {
        DictionaryVector input = mapper.coded(batch);
        if (input == null) {
            return direct.test(batch);
        }
        int count = batch.size();
        Vector outcomes = mapper.evaluate(input, count);
        if (outcomes instanceof DictionaryVector coded) {
            CodeRange range = mapper.trueCodes(coded.dictionary());
            if (range != null) {
                comparisons.between(coded.codes(), range.low(), range.high(), count, truth.begin(count));
                return truth.finish(coded.validity(), count).negateIf(range.negated());
            }
        }
        return truth.set(outcomes, count);
    }
}
