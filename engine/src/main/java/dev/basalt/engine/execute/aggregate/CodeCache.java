package dev.basalt.engine.execute.aggregate;

import dev.basalt.engine.evaluate.dictionary.DictionaryMapper;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.vector.Batch;
import java.util.Arrays;
import java.util.List;

/** Where all keys are dictionaries or lie in small ranges, with few combinations: a direct array from those to the group. */
final class CodeCache implements GroupCache {
    private static final int MAX_ENTRIES = 1 << 20;
    private static final int RESTING_BATCHES = 15;
    private static final int UNKNOWN = -1;

    private final Reservation memory;
    private final long mostEntries;
    private final List<Axis> axes;
    private boolean ready;
    private int resting;
    private int[] groups = {};
    private int[] combined = {};
    private int[] missed = {};

    /** A direct table already uses the ranges of its keys. */
    CodeCache(KeyLayout layout, boolean isDirect, Reservation memory, long mostBytes) {
        this.memory = memory;
        mostEntries = Math.min(MAX_ENTRIES, mostBytes / Integer.BYTES);
        axes = layout.parts.stream()
                .map(part -> new Axis(
                        !isDirect
                                && part.type().layout().isNarrow()
                                && part.type().isOwnKey(),
                        memory))
                .toList();
    }

    @Override
    public void clear() {
        ready = false;
    }

    @Override
    public boolean accepts(Batch keys) {
        for (int key = 0; key < axes.size(); key++) {
            resting = axes.get(key).watch(keys.column(key), keys.size()) ? 0 : resting;
        }
        ready = (ready && combine(keys)) || (renumber(keys) && combine(keys));
        return ready;
    }

    @Override
    public int find(Batch keys, int[] addresses) {
        return readGroups(keys.size(), addresses) >= 0 ? 0 : listMissed(keys.size(), addresses);
    }

    @Override
    public int[] missed() {
        return missed;
    }

    @Override
    public void learn(int[] missedAddresses, int missedCount, int count, int[] addresses) {
        for (int i = 0; i < missedCount; i++) {
            groups[combined[missed[i]]] = missedAddresses[i];
        }
        readGroups(count, addresses);
    }

    /** Starts afresh with a numbering for these keys, unless it has too many combinations. */
    private boolean renumber(Batch keys) {
        if (resting > 0) {
            resting--;
            return false;
        }
        long entries = 1;
        for (int key = 0; key < axes.size() && entries <= mostEntries; key++) {
            entries *= axes.get(key).choose(keys.column(key), keys.size(), mostEntries / entries);
        }
        if (entries > Math.min(mostEntries, (long) DictionaryMapper.MAX_VALUES_PER_ROW * keys.size())) {
            resting = entries > mostEntries ? RESTING_BATCHES : 0;
            return false;
        }
        if (groups.length < entries) {
            memory.free(groups);
            groups = memory.ints(entries);
        }
        Arrays.fill(groups, 0, (int) entries, UNKNOWN);
        return true;
    }

    private boolean combine(Batch keys) {
        combined = Selections.ensure(combined, keys.size());
        Arrays.fill(combined, 0, keys.size(), 0);
        for (int key = 0; key < axes.size(); key++) {
            if (!axes.get(key).add(keys.column(key), keys.size(), combined)) {
                return false;
            }
        }
        return true;
    }

    /** Negative if any is unknown. */
    private int readGroups(int count, int[] addresses) {
        int[] codes = combined;
        int[] known = groups;
        int all = 0;
        for (int i = 0; i < count; i++) {
            int address = known[codes[i]];
            addresses[i] = address;
            all |= address;
        }
        return all;
    }

    private int listMissed(int count, int[] addresses) {
        missed = Selections.ensure(missed, count);
        int size = 0;
        for (int i = 0; i < count; i++) {
            int entry = groups[combined[i]];
            missed[size] = i;
            size += entry >>> 31;
            // Any value that is not negative marks the combination as listed, until it is learnt.
            groups[combined[i]] = addresses[i] & Integer.MAX_VALUE;
        }
        return size;
    }
}
