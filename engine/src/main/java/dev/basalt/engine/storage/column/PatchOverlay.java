package dev.basalt.engine.storage.column;

import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Puts the values of patches in the place of those that have been read, on one thread. */
final class PatchOverlay {
    private final FlatVector patched;
    private final FlatVector replacements;

    /** For each row that a patch has: where it is in the batch, and in the patch. */
    private int[] targets = {};

    private int[] sources = {};
    private int[] all = {};

    PatchOverlay(Type type) {
        patched = FlatVector.create(type);
        replacements = FlatVector.create(type);
    }

    /** The vector itself, if no patch has one of its rows. Those are named as in {@link ColumnReader#read}. */
    Vector apply(Vector stored, Patch[] patches, int from, int @Nullable [] rows, int count) {
        targets = Selections.ensure(targets, count);
        sources = Selections.ensure(sources, count);
        Vector result = stored;
        for (Patch patch : patches) {
            int hits = match(patch, from, rows, count);
            if (hits > 0 && result == stored) {
                all = Selections.ensure(all, count);
                Selections.ascending(all, 0, count);
                patched.gather(stored.flat(count), all, count);
                result = patched;
            }
            if (hits > 0) {
                replace(patch, hits);
            }
        }
        return result;
    }

    private int match(Patch patch, int from, int @Nullable [] rows, int count) {
        int[] positions = patch.positions;
        int last = from + (rows == null ? count - 1 : rows[count - 1]);
        int hits = 0;
        int row = 0;
        for (int at = patch.firstFrom(rows == null ? from : from + rows[0]);
                at < positions.length && positions[at] <= last;
                at++) {
            int wanted = positions[at] - from;
            while (rows != null && rows[row] < wanted) {
                row++;
            }
            targets[hits] = rows == null ? wanted : row;
            sources[hits] = at;
            hits += rows == null || rows[row] == wanted ? 1 : 0;
        }
        return hits;
    }

    private void replace(Patch patch, int hits) {
        if (patched.validity() != null) {
            long[] valid = patched.writableValidity();
            for (int i = 0; i < hits; i++) {
                valid[targets[i] >>> 6] |= 1L << targets[i];
            }
        }
        replacements.gather(patch.values.values, sources, hits);
        patched.scatter(replacements, targets, hits);
    }
}
