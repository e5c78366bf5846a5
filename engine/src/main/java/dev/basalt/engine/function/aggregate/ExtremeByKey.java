package dev.basalt.engine.function.aggregate;

import dev.basalt.engine.function.Accumulator;
import dev.basalt.engine.function.States;
import dev.basalt.engine.kernel.OrderKeys;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Prefetch;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.Views;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The least or greatest key of any type, or the value in that key's row. The key is the last argument. The state is 1
 * once a row was seen, or 2 if its value is NULL, then the key, then the value if there is one.
 */
final class ExtremeByKey implements Accumulator {
    /** The states in a larger table are loaded ahead, since each row branches on its state. */
    private static final int CACHED_WORDS = 1 << 17;

    private final Slot key;
    private final @Nullable Slot value;
    private final int direction;
    private final boolean comparesWords;
    private long[] words = {};

    /** Present for nested keys whose bytes do not compare as they do. */
    private final @Nullable OrderKeys orderKeys;

    private long @Nullable [] keyValidity;
    private long @Nullable [] valueValidity;

    ExtremeByKey(Type keyType, @Nullable Type valueType, boolean greatest) {
        key = new Slot(keyType);
        orderKeys = keyType.isNested() && !keyType.isOwnKey() ? new OrderKeys(keyType) : null;
        value = valueType != null ? new Slot(valueType) : orderKeys != null ? new Slot(keyType) : null;
        direction = greatest ? 1 : -1;
        comparesWords = keyType.layout().isNarrow() && keyType.isOwnKey();
    }

    @Override
    public List<Layout> state() {
        List<Layout> parts = new ArrayList<>(Words.longs(1));
        parts.addAll(key.parts());
        if (value != null) {
            parts.addAll(value.parts());
        }
        return parts;
    }

    @Override
    public boolean hasPlainState() {
        return true;
    }

    @Override
    public void update(FlatVector[] arguments, int count, States states) {
        FlatVector keys = open(arguments, count);
        if (states.rows().length > CACHED_WORDS) {
            Prefetch.words(states.rows(), states.offset(), states.addresses(), count);
        }
        if (keys instanceof ViewVector views) {
            offerViews(views, count, states);
        } else if (comparesWords) {
            words = words.length < count ? Scratch.replace(words, count) : words;
            dev.basalt.engine.kernel.Words.widen(keys, count, words);
            offerWords(words, count, states);
        } else {
            for (int i = 0; i < count; i++) {
                offer(i, states, Words.at(states, i));
            }
        }
    }

    /** Most rows lose to their group's best, which this and {@link #offerViews} find without asking what the key's type is. */
    private void offerWords(long[] keys, int count, States states) {
        long[] rows = states.rows();
        long flip = direction > 0 ? 0 : -1;
        for (int i = 0; i < count; i++) {
            int at = Words.at(states, i);
            if (rows[at] == 0 || (keys[i] ^ flip) > (rows[at + 1] ^ flip)) {
                offer(i, states, at);
            }
        }
    }

    private void offerViews(ViewVector keys, int count, States states) {
        long[] rows = states.rows();
        for (int i = 0; i < count; i++) {
            int at = Words.at(states, i);
            if (repeats(keys, i) && at == Words.at(states, i - 1)) {
                continue;
            }
            long head = keys.head(i);
            long best = rows[at + 1];
            // The prefixes decide, or else with equal short lengths the tails do.
            boolean tied = head == best && Views.isInline(head);
            long own = Long.reverseBytes(tied ? keys.tail(i) : head >>> Integer.SIZE);
            long other = Long.reverseBytes(tied ? rows[at + 2] : best >>> Integer.SIZE);
            int order = direction * Long.compareUnsigned(own, other);
            if (order > 0 || (order == 0 && !tied) || rows[at] == 0) {
                offer(i, states, at);
            }
        }
    }

    /** Finds the batch's best row first, so that at most one string is copied. */
    @Override
    public void updateOne(FlatVector[] arguments, int count, States states) {
        if (count == 0) {
            return;
        }
        FlatVector keys = open(arguments, count);
        int best = 0;
        for (int i = 1; i < count; i++) {
            if (!Validity.isNull(keyValidity, i)
                    && !(keys instanceof ViewVector views && repeats(views, i))
                    && (Validity.isNull(keyValidity, best) || direction * key.compareRows(i, best) > 0)) {
                best = i;
            }
        }
        offer(best, states, Words.at(states, 0));
    }

    /** Whether a row has the very view of the row before, as runs of a dictionary's strings do. It then cannot win. */
    private boolean repeats(ViewVector keys, int row) {
        return row > 0
                && keys.tail(row) == keys.tail(row - 1)
                && keys.head(row) == keys.head(row - 1)
                && !Validity.isNull(keyValidity, row - 1);
    }

    private FlatVector open(FlatVector[] arguments, int count) {
        FlatVector keys = arguments[arguments.length - 1];
        FlatVector compared = orderKeys == null ? keys : orderKeys.of(keys, count);
        key.open(compared);
        keyValidity = keys.validity();
        valueValidity = arguments[0].validity();
        if (value != null) {
            value.open(arguments[0]);
        }
        return compared;
    }

    private void offer(int row, States states, int at) {
        if (!Validity.isNull(keyValidity, row)
                && (states.rows()[at] == 0 || direction * key.compareRowToState(row, states, at + 1) > 0)) {
            states.rows()[at] = Validity.isNull(valueValidity, row) ? 2 : 1;
            key.store(row, states, at + 1);
            if (value != null && states.rows()[at] == 1) {
                value.store(row, states, at + 1 + key.words());
            }
        }
    }

    @Override
    public void merge(States from, int count, States into) {
        int size = 1 + key.words() + (value == null ? 0 : value.words());
        for (int i = 0; i < count; i++) {
            int other = Words.at(from, i);
            int at = Words.at(into, i);
            if (from.rows()[other] != 0
                    && (into.rows()[at] == 0 || direction * key.compareStates(from, other + 1, into, at + 1) > 0)) {
                System.arraycopy(from.rows(), other, into.rows(), at, size);
            }
        }
    }

    @Override
    public void finish(States states, int count, FlatVector result) {
        Slot given = value == null ? key : value;
        int skipped = value == null ? 1 : 1 + key.words();
        given.openResult(result, states);
        for (int i = 0; i < count; i++) {
            int at = Words.at(states, i);
            if (states.rows()[at] != 1) {
                result.setNull(i);
            } else {
                given.write(states, at + skipped, i);
            }
        }
    }
}
