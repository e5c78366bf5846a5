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
        boolean isNull = true;
        for (int argument = 0; argument < row.arity(); argument++) {
            if (!row.isNull(argument)) {
                second.require(row.text(argument));
                if (isNull) {
                    JsonWriter.write(second, 0, one.clear());
                } else {
                    first.require(other.clear().append(one.toSlice(slice)).toSlice(slice));
                    patch(0, 0, one.clear());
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

    private static TextBuilder key(JsonDocument json, int member, int start, TextBuilder into) {
        return JsonWriter.writeKey(json, member, into.appendAscii(into.length() > start ? "," : ""))
                .appendByte(':');
    }
}
