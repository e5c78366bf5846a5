package dev.basalt.engine.evaluate.dictionary;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.evaluate.Evaluator;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.ByteVector;
import dev.basalt.engine.vector.Dictionary;
import dev.basalt.engine.vector.DictionaryVector;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.IntVector;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.Vector;
import org.jspecify.annotations.Nullable;

/**
 * The one place where a function of a column runs on a dictionary's values instead of on the rows. Its work is bounded
 * by the rows: a slice of a dictionary vector keeps all the values, so mapping them for every batch would be quadratic.
 */
public final class DictionaryMapper implements Evaluator {
    /** Past this many values per row, only the values in use are mapped. */
    public static final int MAX_VALUES_PER_ROW = 64;

    private final int column;
    private final Evaluator function;
    private final boolean keepsNulls;
    private final EvaluationContext context;
    private final Batch values;
    private @Nullable DayCodes days;
    private final DictionaryCompactor compactor = new DictionaryCompactor();

    /** The function's own result vector, and so good only until the function runs again. */
    private @Nullable Dictionary cached;

    private long cachedId;
    private long failedId;
    private @Nullable DictionaryVector result;
    private @Nullable CodeRange range;
    private long rangeId;

    /**
     * @param function deterministic, and reads only the batch's column number {@code column}
     * @param keepsNulls whether it gives NULL for NULL; if not, batches with NULLs go through it row by row
     */
    public DictionaryMapper(int column, Evaluator function, boolean keepsNulls, EvaluationContext context) {
        this.column = column;
        this.function = function;
        this.keepsNulls = keepsNulls;
        this.context = context;
        this.values = Batch.ofColumns(column, column + 1);
    }

    /** Has it also map a column of plain dates, if {@code wanted}. */
    public DictionaryMapper byDay(boolean wanted) {
        days = wanted ? new DayCodes() : null;
        return this;
    }

    /** The batch's column with codes, or null if the function has to run on the rows. */
    public @Nullable DictionaryVector coded(Batch batch) {
        Vector input = batch.column(column);
        if (input instanceof DictionaryVector coded && mayMap(coded)) {
            return coded;
        }
        return days != null && input instanceof IntVector dates && mayMap(dates)
                ? days.encode(dates, batch.size())
                : null;
    }

    private boolean mayMap(Vector input) {
        return keepsNulls || input.validity() == null;
    }

    @Override
    public Vector evaluate(Batch batch) {
        DictionaryVector input = coded(batch);
        if (input == null) {
            forget();
            return function.evaluate(batch);
        }
        return evaluate(input, batch.size());
    }

    /** Takes what {@link #coded} has given. */
    public Vector evaluate(DictionaryVector input, int count) {
        Dictionary mapped = mapWhole(input.dictionary(), count);
        if (mapped != null) {
            return recode(mapped, input, count);
        }
        forget();
        if (Validity.countValid(input.validity(), count) == 0) {
            values.setColumn(column, input.flat(count));
            return function.evaluate(values.setSize(count));
        }
        DictionaryVector compact = compactor.compact(input, count);
        return recode(map(compact.dictionary()), compact, count);
    }

    /** The true codes of a dictionary of booleans that this has just given, or null if they are scattered. */
    public @Nullable CodeRange trueCodes(Dictionary mapped) {
        if (mapped.id() != rangeId) {
            rangeId = mapped.id();
            range = CodeRange.of(((ByteVector) mapped.values()).values(), mapped.size());
        }
        return range;
    }

    /** The function is about to run on something else. */
    private void forget() {
        if (cached != null && days != null) {
            days.pause();
        }
        cached = null;
    }

    private @Nullable Dictionary mapWhole(Dictionary dictionary, int count) {
        if (cached != null && cachedId == dictionary.id()) {
            return cached;
        }
        if (dictionary.id() == failedId || dictionary.size() > (long) MAX_VALUES_PER_ROW * count) {
            return null;
        }
        if (dictionary.size() > count && (count == 1 || Scratch.isTight())) {
            // Fewer rows are no help against an overflow if all values are mapped anyway.
            return null;
        }
        try {
            cached = map(dictionary);
            cachedId = dictionary.id();
            return cached;
        } catch (BasaltException onValueThatNoRowMayUse) {
            failedId = dictionary.id();
            return null;
        }
    }

    private Dictionary map(Dictionary dictionary) {
        int size = dictionary.size();
        context.dictionaryValuesTouched().add(size);
        values.setColumn(column, dictionary.values());
        FlatVector mapped = function.evaluate(values.setSize(size)).flat(size);
        return new Dictionary(mapped, size);
    }

    private Vector recode(Dictionary mapped, DictionaryVector input, int count) {
        if (result == null) {
            result = new DictionaryVector(mapped);
        }
        result.share(mapped, input.codes());
        result.gatherValidity(mapped.values().validity(), input.codes(), count);
        result.intersectValidity(input.validity(), count);
        return result;
    }
}
