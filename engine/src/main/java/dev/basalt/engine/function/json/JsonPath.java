package dev.basalt.engine.function.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.value.JsonDocument;
import dev.basalt.engine.function.value.JsonDocument.Shape;
import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.function.value.TextCursor;
import dev.basalt.engine.function.value.Utf8;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.Slice;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A path into JSON: {@code $.a[0]."b c"} with {@code [#-1]} or {@code [-1]} from the end, the wildcards {@code .*} and {@code [*]}, and
 * {@code ..} for any depth; a pointer such as {@code /a/0}; or else one key. An instance serves one thread.
 */
final class JsonPath {
    private static final long NO_INDEX = Long.MAX_VALUE;
    private static final int INDEX_DIGITS = 18;

    private final List<Step> steps = new ArrayList<>();

    /** The same steps, unless one is a wildcard. */
    private final Child @Nullable [] children;

    /** The nodes that a search of descendants has found, and how many. */
    private int[] queue = {};

    private int queued;
    private int[] found = new int[1];
    private int count;

    sealed interface Step {}

    /** The member with a key, or the element at an index. A pointer's step can be either. */
    record Child(@Nullable Slice key, long index) implements Step {
        /** The child of a node, or -1. */
        int in(JsonDocument json, int node) {
            return key != null && json.isObject(node) ? json.member(node, key) : json.element(node, index);
        }

        /** Whether this is the position just after the elements of an array. */
        boolean follows(int elements) {
            return index == elements
                    || (index == NO_INDEX && (key == null || (key.length() == 1 && Utf8.byteAt(key, 0) == '-')));
        }
    }

    private record Children(Shape of) implements Step {}

    /** The node, and all that it contains. */
    private record Descendants(boolean withSelf) implements Step {}

    JsonPath(Slice text) {
        TextCursor cursor = new TextCursor().open(text);
        if (cursor.skip('$')) {
            while (!cursor.atEnd()) {
                if (!readStep(cursor)) {
                    throw ErrorCode.INVALID_INPUT.error(
                            "the JSON path '" + text + "' is malformed at byte " + (cursor.position() - text.offset()));
                }
            }
        } else if (cursor.skip('/')) {
            for (String part : cursor.rest().split("/", -1)) {
                steps.add(new Child(
                        key(part.replace("~1", "/").replace("~0", "~")),
                        part.matches("0|[1-9]\\d{0,17}") ? Long.parseLong(part) : NO_INDEX));
            }
        } else if (!cursor.atEnd()) {
            steps.add(new Child(key(text.toString()), NO_INDEX));
        }
        children = steps.stream().allMatch(Child.class::isInstance) ? steps.toArray(Child[]::new) : null;
    }

    /** Whether it can lead to several nodes. */
    boolean hasWildcard() {
        return children == null;
    }

    int length() {
        return steps.size();
    }

    /** A step of a path without a wildcard. */
    Child step(int index) {
        return (Child) steps.get(index);
    }

    /** Finds the nodes that the path leads to, and counts them. */
    int search(JsonDocument json) {
        if (children != null) {
            int node = 0;
            for (int step = 0; step < children.length && node >= 0; step++) {
                node = children[step].in(json, node);
            }
            found[0] = node;
            return node < 0 ? 0 : 1;
        }
        queued = 0;
        count = 0;
        follow(json, 0, 0);
        return count;
    }

    int found(int index) {
        return found[index];
    }

    /** The first node that the path leads to, or -1. */
    int first(JsonDocument json) {
        return search(json) == 0 ? -1 : found[0];
    }

    private void follow(JsonDocument json, int node, int step) {
        if (step == steps.size()) {
            found = count < found.length ? found : Scratch.extend(found, 2 * count);
            found[count++] = node;
            return;
        }
        switch (steps.get(step)) {
            case Child wanted -> {
                int child = wanted.in(json, node);
                if (child >= 0) {
                    follow(json, child, step + 1);
                }
            }
            case Children(Shape of) -> {
                for (int child = json.firstChild(node);
                        json.shape(node) == of && child < json.next(node);
                        child = json.next(child)) {
                    follow(json, child, step + 1);
                }
            }
            case Descendants(boolean withSelf) -> descend(json, node, withSelf, step + 1);
        }
    }

    /** Level by level, as DuckDB does. A later step of this kind keeps its queue behind this one's. */
    private void descend(JsonDocument json, int node, boolean withSelf, int step) {
        int first = queued;
        enqueue(node);
        for (int at = first; at < queued; at++) {
            int parent = queue[at];
            if (withSelf || at > first) {
                follow(json, parent, step);
            }
            for (int child = json.firstChild(parent); child < json.next(parent); child = json.next(child)) {
                enqueue(child);
            }
        }
        queued = first;
    }

    private void enqueue(int node) {
        if (queued == queue.length) {
            queue = Scratch.extend(queue, 2 * queued + 1);
        }
        queue[queued++] = node;
    }

    private boolean readStep(TextCursor text) {
        if (text.skip('[')) {
            return readIndex(text) && text.skip(']');
        }
        if (!text.skip('.')) {
            return false;
        }
        if (text.skipWord("**")) {
            return steps.add(new Descendants(!text.atEnd()));
        }
        if (text.skip('.')) {
            steps.add(new Descendants(true));
            if (text.peek() == '[') {
                return true;
            }
        }
        if (text.skip('*')) {
            return steps.add(new Children(Shape.OBJECT));
        }
        TextBuilder key = new TextBuilder();
        boolean quoted = text.skip('"');
        while (!text.atEnd() && (quoted ? text.peek() != '"' : text.peek() != '.' && text.peek() != '[')) {
            if (quoted && (text.peek(1) == '"' || text.peek(1) == '\\')) {
                text.skip('\\');
            }
            key.appendByte(text.next());
        }
        return (quoted ? text.skip('"') : key.length() > 0) && steps.add(new Child(key.toSlice(new Slice()), NO_INDEX));
    }

    private boolean readIndex(TextCursor text) {
        if (text.skip('*')) {
            return steps.add(new Children(Shape.ARRAY));
        }
        if (text.skip('#') && text.peek() != '-') {
            return steps.add(new Child(null, NO_INDEX));
        }
        long sign = text.skip('-') ? -1 : 1;
        long index = text.number(INDEX_DIGITS);
        return index >= 0 && steps.add(new Child(null, sign * index));
    }

    private static Slice key(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return new Slice().wrap(bytes, 0, bytes.length);
    }
}
