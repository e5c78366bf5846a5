package dev.basalt.engine.execute.join.probe;

import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.evaluate.dictionary.DictionaryMapper;
import dev.basalt.engine.execute.join.build.JoinTable;
import dev.basalt.engine.execute.join.index.Hits;
import dev.basalt.engine.execute.join.index.KeyWords;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Dictionary;
import dev.basalt.engine.vector.DictionaryVector;
import dev.basalt.engine.vector.IntVector;
import dev.basalt.engine.vector.Vector;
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

    private final int column;
    private final KeyWords keyWords;
    private final DictionaryMapper mapper;
    private final Hits found = new Hits();
    private final IntVector result = new IntVector(new int[0]);
    private final @Nullable PairTest equality;

    private long dictionaryId;
    private long rowsServed;

    private DictionaryLookup(JoinTable table, KeyWords keyWords, EvaluationContext context) {
        this.table = table;

        this.column = table.spec().probeKeyIndexes()[0];
        this.keyWords = keyWords;
        this.mapper = new DictionaryMapper(column, this::lookUp, true, context);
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
        rowsServed = (dictionary.id() == dictionaryId ? rowsServed : 0) + batch.size();
        dictionaryId = dictionary.id();
        if (dictionary.size() > Math.min(rowsServed / LEAST_ROWS_PER_VALUE, MOST_VALUES)) {
            return false;
        }
        hits.list(((IntVector) mapper.evaluate(batch).flat(batch.size())).values(), batch.size());
        return true;
    }

    /** Each key's ordinal in the index, or {@link #ABSENT}. */
    private Vector lookUp(Batch keys) {
        int size = keys.size();
        table.index().find(keyWords.of(keys), size, true, found);
        found.retain(keyWords.matchable(keys));
        result.reset(size);
        int[] ordinals = result.values();
        Arrays.fill(ordinals, 0, size, ABSENT);
        if (equality == null || found.count == 0) {
            for (int hit = 0; hit < found.count; hit++) {
                ordinals[found.rows[hit]] = found.ordinals[hit];
            }
        } else {
            int equal = equality.selector()
                    .select(equality.input()
                            .probe(keys, found.rows, found.count)
                            .build(found.ordinals, null));
            int[] kept = equality.selector().selection();
            for (int i = 0; i < equal; i++) {
                ordinals[found.rows[kept[i]]] = found.ordinals[kept[i]];
            }
        }
        return result;
    }
}
