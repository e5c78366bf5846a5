package dev.basalt.engine.function.json;

import dev.basalt.engine.function.loop.ArgumentRow;
import dev.basalt.engine.function.loop.Site;
import dev.basalt.engine.function.value.JsonDocument;
import dev.basalt.engine.function.value.JsonDocument.Shape;
import dev.basalt.engine.function.value.JsonStrings;
import dev.basalt.engine.function.value.JsonWriter;
import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.vector.Slice;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/** The functions that write a document again, with a change. An instance serves one call on one thread. */
final class JsonEdits {
    private final JsonDocument json = new JsonDocument();
    private final JsonDocument value = new JsonDocument();
    private final PathArgument paths;

    enum Edit {
        SET,
        INSERT,
        REPLACE,
        REMOVE
    }

    JsonEdits(Site site) {
        paths = new PathArgument(site);
    }

    void edit(ArgumentRow row, Edit edit) {
        json.require(row.text(0));
        if (edit != Edit.REMOVE) {
            value.require(row.text(2));
        }
        JsonPath path = paths.path(row);
        if (edit == Edit.REMOVE && path.length() == 0) {
            row.setNull();
        } else {
            row.set(edit(0, path, 0, edit, row.builder()));
        }
    }

    void stripNulls(ArgumentRow row) {
        json.require(row.text(0));
        row.set(copy(0, false, row.builder()));
    }

    void sortKeys(ArgumentRow row) {
        json.require(row.text(0));
        row.set(copy(0, true, row.builder()));
    }

    /** Writes a node that the path's first steps lead to. */
    private TextBuilder edit(int node, JsonPath path, int step, Edit edit, TextBuilder into) {
        if (step == path.length() && edit != Edit.INSERT) {
            return JsonWriter.write(value, 0, into);
        }
        if (step == path.length() || !json.isContainer(node)) {
            return JsonWriter.write(json, node, into);
        }
        boolean isObject = json.shape(node) == Shape.OBJECT;
        JsonPath.Child wanted = path.step(step);
        int target = wanted.in(json, node);
        int start = into.appendByte(isObject ? '{' : '[').length();
        for (int child = json.firstChild(node); child < json.next(node); child = json.next(child)) {
            if (child != target) {
                JsonWriter.write(json, child, begin(node, child, start, into));
            } else if (edit != Edit.REMOVE || step + 1 < path.length()) {
                edit(child, path, step + 1, edit, begin(node, child, start, into));
            }
        }
        int end = into.length();
        if (target < 0
                && (edit == Edit.SET || edit == Edit.INSERT)
                && !add(path, step, isObject, json.size(node), into.appendAscii(end > start ? "," : ""))) {
            into.truncate(end);
        }
        return into.appendByte(isObject ? '}' : ']');
    }

    /** Writes a new last child, and tells whether the rest of the path can lead to the value in it. */
    private boolean add(JsonPath path, int step, boolean inObject, int siblings, TextBuilder into) {
        Slice key = path.step(step).key();
        if (inObject && key != null) {
            JsonStrings.quote(key, into).appendByte(':');
        } else if (inObject || !path.step(step).follows(siblings)) {
            return false;
        }
        if (step + 1 == path.length()) {
            JsonWriter.write(value, 0, into);
            return true;
        }
        boolean isObject = path.step(step + 1).key() != null;
        boolean added = add(path, step + 1, isObject, 0, into.appendByte(isObject ? '{' : '['));
        into.appendByte(isObject ? '}' : ']');
        return added;
    }

    /** Writes a node with its members either sorted, or without those that are null. */
    private TextBuilder copy(int node, boolean sorts, TextBuilder into) {
        if (!json.isContainer(node)) {
            return JsonWriter.write(json, node, into);
        }
        boolean isObject = json.shape(node) == Shape.OBJECT;
        IntStream children = IntStream.iterate(json.firstChild(node), child -> child < json.next(node), json::next);
        if (isObject) {
            children = sorts
                    ? children.boxed()
                            .sorted(Comparator.comparing(
                                    child -> json.key(child).toBytes(), Arrays::compareUnsigned))
                            .mapToInt(Integer::intValue)
                    : children.filter(child -> json.shape(child) != Shape.NULL);
        }
        int start = into.appendByte(isObject ? '{' : '[').length();
        for (int child : children.toArray()) {
            copy(child, sorts, begin(node, child, start, into));
        }
        return into.appendByte(isObject ? '}' : ']');
    }

    /** Writes what comes before a child's value. */
    private TextBuilder begin(int node, int child, int start, TextBuilder into) {
        into.appendAscii(into.length() > start ? "," : "");
        return json.shape(node) == Shape.OBJECT
                ? JsonWriter.writeKey(json, child, into).appendByte(':')
                : into;
    }
}
