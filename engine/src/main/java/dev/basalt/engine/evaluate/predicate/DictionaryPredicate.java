package dev.basalt.engine.evaluate.predicate;

import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.evaluate.dictionary.DictionaryMapper;
import dev.basalt.engine.evaluate.value.TruthEvaluator;
import dev.basalt.engine.vector.Batch;

/** A condition on one column: tested once per value where that is a dictionary, and otherwise straight on the rows. */
public final class DictionaryPredicate implements Predicate {
    private final Predicate direct;
    private final DictionaryMapper mapper;
    private final Predicate mapped;

    public DictionaryPredicate(int column, Predicate direct, boolean keepsNulls, EvaluationContext context) {
        this.direct = direct;
        this.mapper = new DictionaryMapper(column, new TruthEvaluator(direct), keepsNulls, context);
        this.mapped = new BooleanPredicate(mapper);
    }

    @Override
    public Truth test(Batch batch) {
        return (mapper.applies(batch) ? mapped : direct).test(batch);
    }
}
