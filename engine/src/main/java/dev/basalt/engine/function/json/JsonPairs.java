package dev.basalt.engine.function.json;

import dev.basalt.engine.function.loop.ArgumentRow;
import dev.basalt.engine.function.value.JsonDocument;
import dev.basalt.engine.function.value.JsonDocument.Shape;
import dev.basalt.engine.function.value.JsonWriter;
import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.vector.Slice;

/** The functions that walk two documents side by side. */
final class JsonPairs {
    private final JsonDocument first = new JsonDocument();
    private final JsonDocument second = new JsonDocument();
    private final TextBuilder one = new TextBuilder();
    private final TextBuilder other = new TextBuilder();
    private final Slice slice = new Slice();

    /** Whether some node of the first has all that the second has. */
    void contains(ArgumentRow row) {
        first.require(row.text(0));
        second.require(row.text(1));
        row.set(occursUnder(0));
    }

    /** Applies each further argument to the first as a patch (RFC 7396). A NULL patch makes the result so far NULL. */
    void mergePatch(ArgumentRow row) {
        merge(row, false);
    }

    /** As {@link #mergePatch}, but a null in a patch leaves the value that is there. */
    void deepMerge(ArgumentRow row) {
        merge(row, true);
    }

    /** The patch that turns the first argument into the second. */
    void mergePatchDiff(ArgumentRow row) {
        if (row.isNull(1)) {
            row.setNull();
            return;
        }
        second.require(row.text(1));
        if (!row.isNull(0)) {
            first.require(row.text(0));
        }
        row.set(difference(row.isNull(0) ? -1 : 0, 0, row.builder()));
    }

    private void merge(ArgumentRow row, boolean skipsNulls) {
        boolean isNull = true;
        for (int argument = 0; argument < row.arity(); argument++) {
            if (!row.isNull(argument)) {
                second.require(row.text(argument));
                if (isNull) {
                    JsonWriter.write(second, 0, one.clear());
                } else {
                    first.require(other.clear().append(one.toSlice(slice)).toSlice(slice));
                    if (skipsNulls) {
                        overlay(0, 0, one.clear());
                    } else {
                        patch(0, 0, one.clear());
                    }
                }
            }
            isNull = row.isNull(argument);
        }
        if (isNull) {
            row.setNull();
        } else {
            row.set(one);
        }
    }

    private boolean occursUnder(int node) {
        boolean found = covers(node, 0);
        for (int child = first.firstChild(node); !found && child < first.next(node); child = first.next(child)) {
            found = occursUnder(child);
        }
        return found;
    }

    private boolean covers(int node, int wanted) {
        if (!second.isContainer(wanted) || first.shape(node) != second.shape(wanted)) {
            return !first.isContainer(node)
                    && JsonWriter.write(first, node, one.clear())
                            .matches(JsonWriter.write(second, wanted, other.clear())
                                    .toSlice(slice));
        }
        for (int part = second.firstChild(wanted); part < second.next(wanted); part = second.next(part)) {
            boolean found = false;
            if (second.shape(wanted) == Shape.OBJECT) {
                int member = first.member(node, second.key(part));
                found = member >= 0 && covers(member, part);
            } else {
                for (int element = first.firstChild(node);
                        !found && element < first.next(node);
                        element = first.next(element)) {
                    found = covers(element, part);
                }
            }
            if (!found) {
                return false;
            }
        }
        return true;
    }

    /** The members that the patch leaves alone come first. The target is -1 where it is missing. */
    private void patch(int target, int patch, TextBuilder into) {
        if (second.shape(patch) != Shape.OBJECT) {
            JsonWriter.write(second, patch, into);
            return;
        }
        boolean merges = target >= 0 && first.shape(target) == Shape.OBJECT;
        int start = into.appendByte('{').length();
        for (int member = first.firstChild(target);
                merges && member < first.next(target);
                member = first.next(member)) {
            if (second.member(patch, first.key(member)) < 0) {
                JsonWriter.write(first, member, key(first, member, start, into));
            }
        }
        for (int member = second.firstChild(patch); member < second.next(patch); member = second.next(member)) {
            if (second.shape(member) != Shape.NULL) {
                int old = merges ? first.member(target, second.key(member)) : -1;
                patch(old, member, key(second, member, start, into));
            }
        }
        into.appendByte('}');
    }

    /** The members that the patch leaves alone come first. The target is -1 where it is missing. */
    private void overlay(int target, int patch, TextBuilder into) {
        if (second.shape(patch) == Shape.NULL) {
            JsonWriter.write(first, target, into);
            return;
        }
        if (!areObjects(target, patch)) {
            JsonWriter.write(second, patch, into);
            return;
        }
        int start = into.appendByte('{').length();
        for (int member = first.firstChild(target); member < first.next(target); member = first.next(member)) {
            int over = second.member(patch, first.key(member));
            if (over < 0 || second.shape(over) == Shape.NULL) {
                JsonWriter.write(first, member, key(first, member, start, into));
            }
        }
        for (int member = second.firstChild(patch); member < second.next(patch); member = second.next(member)) {
            if (second.shape(member) != Shape.NULL) {
                int old = first.member(target, second.key(member));
                overlay(old, member, key(second, member, start, into));
            }
        }
        into.appendByte('}');
    }

    /** The members that are gone come first. The old value is -1 where it is missing. */
    private TextBuilder difference(int old, int changed, TextBuilder into) {
        if (!areObjects(old, changed)) {
            return JsonWriter.write(second, changed, into);
        }
        int start = into.appendByte('{').length();
        for (int member = first.firstChild(old); member < first.next(old); member = first.next(member)) {
            if (second.member(changed, first.key(member)) < 0) {
                key(first, member, start, into).appendAscii("null");
            }
        }
        for (int member = second.firstChild(changed); member < second.next(changed); member = second.next(member)) {
            int before = first.member(old, second.key(member));
            if (before < 0 || !areEqual(before, member)) {
                difference(before, member, key(second, member, start, into));
            }
        }
        return into.appendByte('}');
    }

    private boolean areObjects(int node, int counterpart) {
        return node >= 0 && first.shape(node) == Shape.OBJECT && second.shape(counterpart) == Shape.OBJECT;
    }

    /** The order of an object's members does not count. */
    private boolean areEqual(int node, int counterpart) {
        if (!first.isContainer(node) || first.shape(node) != second.shape(counterpart)) {
            return covers(node, counterpart);
        }
        boolean equal = first.size(node) == second.size(counterpart);
        int element = first.firstChild(node);
        for (int part = second.firstChild(counterpart);
                equal && part < second.next(counterpart);
                part = second.next(part)) {
            int twin = first.shape(node) == Shape.OBJECT ? first.member(node, second.key(part)) : element;
            equal = twin >= 0 && areEqual(twin, part);
            element = first.next(element);
        }
        return equal;
    }

    private static TextBuilder key(JsonDocument json, int member, int start, TextBuilder into) {
        return JsonWriter.writeKey(json, member, into.appendAscii(into.length() > start ? "," : ""))
                .appendByte(':');
    }
}
