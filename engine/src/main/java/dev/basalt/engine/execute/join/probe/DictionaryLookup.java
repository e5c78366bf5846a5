package dev.basalt.engine.execute.join.probe;

import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.execute.join.build.JoinTable;
import dev.basalt.engine.execute.join.index.Hits;
import dev.basalt.engine.execute.join.index.KeyWords;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Dictionary;
import dev.basalt.engine.vector.DictionaryVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Probes by the codes of a key that has a dictionary. Each of its values is looked up, and compared with the build row's key, only once.
 * That waits until the dictionary has served more rows than it has values, so the work is bounded by the rows.
 */
final class DictionaryLookup {
    private static final int MOST_VALUES = 1 << 16;
    private static final int LEAST_ROWS_PER_VALUE = 2;
    private static final int ABSENT = -1;

    private final JoinTable table;
    private final EvaluationContext context;
    private final int column;
    private final KeyWords keyWords;
    private final Batch values;
    private final @Nullable PairTest equality;

    private long dictionaryId;
    private long rowsServed;
    private boolean isLookedUp;

    /** By code: the key's ordinal in the index, or {@link #ABSENT}. */
    private int[] ordinals = {};

    private DictionaryLookup(JoinTable table, KeyWords keyWords, EvaluationContext context) {
        this.table = table;
        this.context = context;
        this.column = table.spec().probeKeyIndexes()[0];
        this.keyWords = keyWords;
        this.values = Batch.ofColumns(column, column + 1);
        this.equality = PairTest.of(table.keyConditions(), table, context);
    }

    /** Null unless the join has one key. An index of hashes must also have one row for each, since a hash's rows may differ in their keys. */
    static @Nullable DictionaryLookup of(JoinTable table, KeyWords keyWords, EvaluationContext context) {
        return table.spec().keys().size() == 1
                        && (table.scheme().isExact() || table.positions().starts() == null)
                ? new DictionaryLookup(table, keyWords, context)
                : null;
    }

    /** Lists the rows whose key is equal to a build row's, and perhaps some NULLs, or returns false if the index must be asked. */
    boolean find(Batch batch, Hits hits) {
        if (!(batch.column(column) instanceof DictionaryVector coded)
                || (coded.validity() != null && table.spec().keys().getFirst().nullMatches())) {
            return false;
        }
        Dictionary dictionary = coded.dictionary();
        if (dictionary.id() != dictionaryId) {
            dictionaryId = dictionary.id();
            rowsServed = 0;
            isLookedUp = false;
        }
        rowsServed += batch.size();
        if (!isLookedUp) {
            if (dictionary.size() > Math.min(rowsServed / LEAST_ROWS_PER_VALUE, MOST_VALUES)) {
                return false;
            }
            lookUp(dictionary, hits);
        }
        hits.listByCodes(ordinals, coded.codes(), batch.size());
        return true;
    }

    private void lookUp(Dictionary dictionary, Hits hits) {
        int size = dictionary.size();
        context.dictionaryValuesTouched().add(size);
        values.setColumn(column, dictionary.values());
        values.setSize(size);
        table.index().find(keyWords.of(values), size, true, hits);
        hits.retain(keyWords.matchable(values));
        ordinals = Selections.ensure(ordinals, size);
        Arrays.fill(ordinals, 0, size, ABSENT);
        if (equality == null || hits.count == 0) {
            for (int hit = 0; hit < hits.count; hit++) {
                ordinals[hits.rows[hit]] = hits.ordinals[hit];
            }
        } else {
            int equal = equality.selector()
                    .select(equality.input()
                            .probe(values, hits.rows, hits.count)
                            .build(hits.ordinals, null));
            int[] kept = equality.selector().selection();
            for (int i = 0; i < equal; i++) {
                ordinals[hits.rows[kept[i]]] = hits.ordinals[kept[i]];
            }
        }
        isLookedUp = true;
    }
}
