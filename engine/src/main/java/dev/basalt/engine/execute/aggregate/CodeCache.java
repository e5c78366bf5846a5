package dev.basalt.engine.execute.aggregate;

import dev.basalt.engine.data.Batch;
import dev.basalt.engine.data.DictionaryVector;
import dev.basalt.engine.data.Validity;
import dev.basalt.engine.data.memory.Reservation;
import dev.basalt.engine.evaluate.DictionaryMapper;
import dev.basalt.engine.kernel.Selections;
import java.util.Arrays;

/** Where all keys are dictionaries with few combinations: a direct array from their codes to the group. */
final class CodeCache implements GroupCache {
    private static final int MAX_ENTRIES = 1 << 20;
    private static final int UNKNOWN = -1;

    private final Reservation memory;
    private final long mostEntries;
    private final long[] dictionaryIds;
    private int[] groups = {};
    private int[] combined = {};
    private int[] missed = {};

    CodeCache(int keys, Reservation memory, long mostBytes) {
        this.memory = memory;
        mostEntries = Math.min(MAX_ENTRIES, mostBytes / Integer.BYTES);
        dictionaryIds = new long[keys];
    }

    @Override
    public void clear() {
        Arrays.fill(dictionaryIds, 0);
    }

    @Override
    public boolean accepts(Batch keys) {
        long entries = 1;
        boolean same = true;
        for (int key = 0; key < dictionaryIds.length; key++) {
            if (!(keys.column(key) instanceof DictionaryVector coded) || entries > MAX_ENTRIES) {
                return false;
            }
            entries *= coded.dictionary().size() + 1L;
            same &= coded.dictionary().id() == dictionaryIds[key];
        }
        if (same) {
            return true;
        }
        if (entries > Math.min(mostEntries, (long) DictionaryMapper.MAX_VALUES_PER_ROW * keys.size())) {
            return false;
        }
        if (groups.length < entries) {
            memory.free(groups);
            groups = memory.ints(entries);
        }
        Arrays.fill(groups, 0, (int) entries, UNKNOWN);
        Arrays.setAll(
                dictionaryIds,
                key -> ((DictionaryVector) keys.column(key)).dictionary().id());
        return true;
    }

    @Override
    public int find(Batch keys, int[] addresses) {
        int count = keys.size();
        combined = Selections.ensure(combined, count);
        Arrays.fill(combined, 0, count, 0);
        for (int key = 0; key < dictionaryIds.length; key++) {
            addCodes((DictionaryVector) keys.column(key), count);
        }
        return readGroups(count, addresses) >= 0 ? 0 : listMissed(count, addresses);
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

    /** NULL counts as one more code. */
    private void addCodes(DictionaryVector coded, int count) {
        int[] into = combined;
        int[] codes = coded.codes();
        int size = coded.dictionary().size();
        long[] validity = coded.validity();
        for (int i = 0; i < count; i++) {
            into[i] = into[i] * (size + 1) + codes[i];
        }
        for (int i = 0; validity != null && i < count; i++) {
            into[i] += (size - codes[i]) & (Validity.bit(validity, i) - 1);
        }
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
