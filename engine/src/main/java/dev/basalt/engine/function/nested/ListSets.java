package dev.basalt.engine.function.nested;

import dev.basalt.engine.function.ColumnarKernel;
import dev.basalt.engine.function.loop.Site;
import dev.basalt.engine.kernel.ElementSet;
import dev.basalt.engine.kernel.KeyColumn;
import dev.basalt.engine.kernel.ListBuilder;
import dev.basalt.engine.kernel.ListReader;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.ByteVector;
import dev.basalt.engine.vector.Vector;

/** The loops that take lists as sets of the elements that are not NULL. */
final class ListSets {
    private final ListReader first;
    private final ListReader second;
    private final KeyColumn firstKeys;
    private final KeyColumn secondKeys;
    private final ElementSet firstSet;
    private final ElementSet secondSet;

    private ListSets(Type list) {
        first = new ListReader(list);
        second = new ListReader(list);
        firstKeys = new KeyColumn(list.element());
        secondKeys = new KeyColumn(list.element());
        firstSet = new ElementSet(firstKeys);
        secondSet = new ElementSet(secondKeys);
    }

    /** The first of each value in the first list that is also in the last, which may be the same. */
    static ColumnarKernel distinct(Site site) {
        ListSets sets = new ListSets(site.parameter(0));
        ListBuilder result = new ListBuilder(site.parameter(0));
        return (arguments, count) -> {
            sets.open(arguments, count);
            result.begin(count);
            for (int row = 0; row < count; row++) {
                sets.firstSet.clear(sets.first.length(row));
                if (arguments.length > 1) {
                    sets.hashSecond(row);
                }
                for (int at = sets.first.start(row); at < sets.first.end(row); at++) {
                    if (!sets.firstKeys.isNull(at)
                            && (arguments.length == 1 || sets.isInSecond(at))
                            && sets.firstSet.add(at) == at) {
                        result.picks().add(at);
                    }
                }
                result.endRow(Reshaping.anyNull(arguments, row));
            }
            return result.finishPicking(sets.first.elements(), sets.first.size());
        };
    }

    /** Whether all, or any, elements of one argument are in the other, whose position is {@code container}. */
    static ColumnarKernel has(Site site, boolean all, int container) {
        ListSets sets = new ListSets(site.parameter(0));
        ByteVector result = new ByteVector(new byte[0]);
        Vector[] ordered = new Vector[2];
        return (arguments, count) -> {
            ordered[0] = arguments[1 - container];
            ordered[1] = arguments[container];
            sets.open(ordered, count);
            result.reset(count);
            result.intersectValidity(arguments[0].validity(), count);
            result.intersectValidity(arguments[1].validity(), count);
            for (int row = 0; row < count; row++) {
                sets.hashSecond(row);
                int at = sets.first.start(row);
                while (at < sets.first.end(row) && (sets.firstKeys.isNull(at) || sets.isInSecond(at) == all)) {
                    at++;
                }
                result.values()[row] = (byte) ((at == sets.first.end(row)) == all ? 1 : 0);
            }
            return result;
        };
    }

    private void open(Vector[] arguments, int count) {
        firstKeys.open(first.open(arguments[0], count).elements(), first.size());
        if (arguments.length > 1) {
            secondKeys.open(second.open(arguments[1], count).elements(), second.size());
        }
    }

    private void hashSecond(int row) {
        if (!second.repeats(row)) {
            secondSet.fill(second.start(row), second.end(row));
        }
    }

    private boolean isInSecond(int element) {
        return secondSet.find(firstKeys, element) >= 0;
    }
}
