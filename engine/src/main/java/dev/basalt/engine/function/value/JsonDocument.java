package dev.basalt.engine.function.value;

import dev.basalt.engine.context.Inlined;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.Views;

/**
 * One JSON text as the functions see it, indexed by a {@link JsonTape} that is reused. Its <em>nodes</em> are the tape's, and 0
 * is the whole. The text is copied, since the tape needs a zero after it.
 */
public final class JsonDocument {
    /** Whoever walks a document recurses. */
    private static final int MAX_DEPTH = 1000;

    private final JsonTape tape =
            new JsonTape(MAX_DEPTH, nodes -> Scratch.extend(nodes, Math.max(2 * nodes.length, 64)));
    private final TextCursor cursor = new TextCursor();
    private final Slice slice = new Slice();
    private final TextBuilder unescaped = new TextBuilder();
    private byte[] bytes = {};

    /** Where parsing ended. */
    private int stop;

    public enum Shape {
        NULL,
        TRUE,
        FALSE,
        INTEGER,
        REAL,
        STRING,
        /** A string with a backslash in it. */
        ESCAPED_STRING,
        ARRAY,
        OBJECT
    }

    /** Indexes a text, and tells whether it is well-formed. */
    public boolean parse(Slice text) {
        int length = text.length();
        if (bytes.length - JsonTape.PADDING < length) {
            bytes = Scratch.replace(bytes, length + length / 8 + JsonTape.PADDING);
        }
        System.arraycopy(text.array(), text.offset(), bytes, 0, length);
        bytes[length] = 0;
        tape.reset(bytes);
        int after = tape.parse(JsonTape.skipSpace(bytes, 0));
        if (after < 0 && tape.wasTooDeep()) {
            throw ErrorCode.LIMIT_EXCEEDED.error("a JSON value is nested more than " + MAX_DEPTH + " deep");
        }
        stop = after < 0 ? tape.faultIndex() : JsonTape.skipSpace(bytes, after);
        return after >= 0 && stop == length;
    }

    /** As {@link #parse}, but fails on a text that is not JSON. */
    public JsonDocument require(Slice text) {
        if (!parse(text)) {
            String shown = slice.wrap(bytes, 0, Utf8.forward(text, 0, 60)).toString();
            throw ErrorCode.INVALID_INPUT.error("malformed JSON at byte %d of '%s%s'"
                    .formatted(stop, shown, slice.length() < text.length() ? "..." : ""));
        }
        return this;
    }

    public Shape shape(int node) {
        return switch (tape.kind(node)) {
            case JsonTape.OBJECT -> Shape.OBJECT;
            case JsonTape.ARRAY -> Shape.ARRAY;
            case JsonTape.STRING -> tape.hasEscapes(node) ? Shape.ESCAPED_STRING : Shape.STRING;
            case JsonTape.NUMBER -> isWhole(node) ? Shape.INTEGER : Shape.REAL;
            case JsonTape.BOOLEAN -> bytes[tape.start(node)] == 't' ? Shape.TRUE : Shape.FALSE;
            default -> Shape.NULL;
        };
    }

    private boolean isWhole(int number) {
        int start = tape.start(number);
        return JsonTape.skipDigits(bytes, bytes[start] == '-' ? start + 1 : start) == tape.end(number);
    }

    public boolean isString(int node) {
        return tape.kind(node) == JsonTape.STRING;
    }

    public boolean isObject(int node) {
        return tape.kind(node) == JsonTape.OBJECT;
    }

    public boolean isContainer(int node) {
        return tape.kind(node) == JsonTape.ARRAY || tape.kind(node) == JsonTape.OBJECT;
    }

    /** The node after this one and all that it contains. Within a container, that is its next value. */
    public int next(int node) {
        return tape.next(node);
    }

    /** The first value in a container. It is {@link #next} if there is none. */
    public int firstChild(int node) {
        return JsonTape.firstChild(node);
    }

    /** The number of values directly in a node. */
    public int size(int node) {
        int size = 0;
        for (int child = firstChild(node); child < next(node); child = next(child)) {
            size++;
        }
        return size;
    }

    /** How many values and keys start after one node and no later than another. */
    public int distance(int from, int to) {
        int count = 0;
        for (int node = JsonTape.firstChild(from); node <= to; node = JsonTape.firstChild(node)) {
            count += tape.hasKey(node) ? 2 : 1;
        }
        return count;
    }

    /** The value of an object's first member with this key, or -1. */
    public int member(int node, Slice key) {
        if (tape.kind(node) != JsonTape.OBJECT) {
            return -1;
        }
        for (int child = firstChild(node); child < next(node); child = next(child)) {
            if (hasKey(child, key)) {
                return child;
            }
        }
        return -1;
    }

    @Inlined
    private boolean hasKey(int node, Slice key) {
        int length = key.length();
        if (tape.keyHasEscapes(node)) {
            return key(node).length() == length && Utf8.occursAt(slice, 0, key);
        }
        int start = tape.keyStart(node);
        return tape.keyEnd(node) - start == length
                && (length <= Long.BYTES
                        ? Views.load(bytes, start, length) == Views.load(key.array(), key.offset(), length)
                        : Utf8.occursAt(key(node), 0, key));
    }

    /** An array's element, counted from 0 or back from -1, or else -1. */
    public int element(int node, long index) {
        if (tape.kind(node) != JsonTape.ARRAY) {
            return -1;
        }
        long rest = index < 0 ? index + size(node) : index;
        for (int child = firstChild(node); child < next(node); child = next(child)) {
            if (rest-- == 0) {
                return child;
            }
        }
        return -1;
    }

    /** A node as it is written. This, {@link #string} and {@link #key} hold until any of them is called again. */
    public Slice source(int node) {
        return tape.source(node);
    }

    /** The characters of a string. */
    public Slice string(int node) {
        return characters(tape.start(node), tape.end(node), tape.hasEscapes(node));
    }

    /** The characters of the key of an object's value. */
    public Slice key(int member) {
        return characters(tape.keyStart(member), tape.keyEnd(member), tape.keyHasEscapes(member));
    }

    boolean keyHasEscapes(int member) {
        return tape.keyHasEscapes(member);
    }

    private Slice characters(int from, int to, boolean hasEscapes) {
        slice.wrap(bytes, from, to - from);
        return hasEscapes
                ? JsonStrings.unescape(cursor.open(slice), unescaped.clear()).toSlice(slice)
                : slice;
    }
}
