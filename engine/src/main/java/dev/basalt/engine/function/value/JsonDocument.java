package dev.basalt.engine.function.value;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.Slice;
import org.jspecify.annotations.Nullable;

/**
 * A reusable index of one JSON text. Its <em>nodes</em> are numbered in the order of the text, from 0 for the whole; a key is a
 * node too, just before its value. As in DuckDB, a trailing comma, NaN and Infinity are accepted.
 */
public final class JsonDocument {
    /** Whoever walks a document recurses. */
    private static final int MAX_DEPTH = 1000;

    private static final int START = 0;
    private static final int END = 1;
    private static final int NEXT = 2;
    private static final int SHAPE = 3;
    private static final int WORDS = 4;
    private static final long ONES = 0x0101_0101_0101_0101L;
    private static final Shape[] SHAPES = Shape.values();

    private final TextCursor cursor = new TextCursor();
    private final Slice slice = new Slice();
    private final TextBuilder unescaped = new TextBuilder();
    private byte[] bytes = {};
    private int first;
    private int end;
    private int at;
    private int[] nodes = new int[16 * WORDS];
    private int count;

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

    /** Indexes a text, which it borrows, and tells whether it is well-formed. */
    public boolean parse(Slice text) {
        bytes = text.array();
        first = text.offset();
        end = first + text.length();
        at = first;
        count = 0;
        return value(0) && peek() < 0;
    }

    /** As {@link #parse}, but fails on a text that is not JSON. */
    public JsonDocument require(Slice text) {
        if (!parse(text)) {
            String shown = slice.wrap(bytes, first, Utf8.forward(text, 0, 60)).toString();
            throw ErrorCode.INVALID_INPUT.error("malformed JSON at byte %d of '%s%s'"
                    .formatted(at - first, shown, slice.length() < text.length() ? "..." : ""));
        }
        return this;
    }

    public Shape shape(int node) {
        return SHAPES[nodes[node * WORDS + SHAPE]];
    }

    public boolean isString(int node) {
        return shape(node) == Shape.STRING || shape(node) == Shape.ESCAPED_STRING;
    }

    public boolean isContainer(int node) {
        return shape(node) == Shape.ARRAY || shape(node) == Shape.OBJECT;
    }

    /** The node after this one and all that it contains. */
    public int next(int node) {
        return nodes[node * WORDS + NEXT];
    }

    /** The first value in a container. It is not before {@link #next} if there is none. */
    public int firstChild(int node) {
        return node + (shape(node) == Shape.OBJECT ? 2 : 1);
    }

    /** As {@link #firstChild}, the value after another. */
    public int nextChild(int node, int child) {
        return next(child) + (shape(node) == Shape.OBJECT ? 1 : 0);
    }

    /** The number of values directly in a node. */
    public int size(int node) {
        int size = 0;
        for (int child = firstChild(node); child < next(node); child = nextChild(node, child)) {
            size++;
        }
        return size;
    }

    /** The value of an object's first member with this key, or -1. */
    public int member(int node, Slice key) {
        for (int child = node + 2; shape(node) == Shape.OBJECT && child < next(node); child = next(child) + 1) {
            Slice own = string(child - 1);
            if (own.length() == key.length() && Utf8.occursAt(own, 0, key)) {
                return child;
            }
        }
        return -1;
    }

    /** An array's element, counted from 0 or back from -1, or else -1. */
    public int element(int node, long index) {
        if (shape(node) != Shape.ARRAY) {
            return -1;
        }
        long rest = index < 0 ? index + size(node) : index;
        for (int child = node + 1; child < next(node); child = next(child)) {
            if (rest-- == 0) {
                return child;
            }
        }
        return -1;
    }

    /** A node as it is written. This and {@link #string} hold until either is called again. */
    public Slice source(int node) {
        return slice.wrap(bytes, nodes[node * WORDS + START], nodes[node * WORDS + END] - nodes[node * WORDS + START]);
    }

    /** The characters of a string. */
    public Slice string(int node) {
        source(node).wrap(bytes, slice.offset() + 1, slice.length() - 2);
        return shape(node) == Shape.STRING
                ? slice
                : JsonStrings.unescape(cursor.open(slice), unescaped.clear()).toSlice(slice);
    }

    /** Skips white space, and gives the byte after it or -1. */
    private int peek() {
        return at < end && bytes[at] > ' ' ? bytes[at] : peekPastSpaces();
    }

    private int peekPastSpaces() {
        while (at < end && (bytes[at] == ' ' || bytes[at] == '\n' || bytes[at] == '\r' || bytes[at] == '\t')) {
            at++;
        }
        return at < end ? bytes[at] & 0xFF : -1;
    }

    private boolean accept(int expected) {
        boolean found = peek() == expected;
        at += found ? 1 : 0;
        return found;
    }

    private boolean value(int depth) {
        int next = peek();
        int node = count++ * WORDS;
        if (node == nodes.length) {
            nodes = Scratch.extend(nodes, 2 * node);
        }
        nodes[node + START] = at;
        Shape shape = switch (next) {
            case '{' -> container(Shape.OBJECT, '}', depth);
            case '[' -> container(Shape.ARRAY, ']', depth);
            case '"' -> quoted();
            default -> bare();
        };
        if (shape == null) {
            return false;
        }
        nodes[node + END] = at;
        nodes[node + NEXT] = count;
        nodes[node + SHAPE] = shape.ordinal();
        return true;
    }

    private @Nullable Shape container(Shape shape, int closing, int depth) {
        if (depth == MAX_DEPTH) {
            throw ErrorCode.LIMIT_EXCEEDED.error("a JSON value is nested more than " + MAX_DEPTH + " deep");
        }
        at++;
        while (!accept(closing)) {
            boolean hasKey = shape == Shape.ARRAY || (peek() == '"' && value(depth) && accept(':'));
            if (!hasKey || !value(depth + 1) || !(accept(',') || peek() == closing)) {
                return null;
            }
        }
        return shape;
    }

    private @Nullable Shape quoted() {
        Shape shape = Shape.STRING;
        for (at = skipPlain(at + 1); at < end && (bytes[at] & 0xFF) >= ' '; at = skipPlain(at)) {
            byte next = bytes[at++];
            if (next == '"') {
                return shape;
            }
            if (next == '\\') {
                if (JsonStrings.escaped(rest()) < 0) {
                    return null;
                }
                at = cursor.position();
                shape = Shape.ESCAPED_STRING;
            }
        }
        return null;
    }

    /** The position of the next quote, backslash or control character, looking at eight bytes at a time. It may stop early. */
    private int skipPlain(int from) {
        int slot = from;
        for (; slot < end && slot <= bytes.length - Long.BYTES; slot += Long.BYTES) {
            long word = LittleEndian.getLong(bytes, slot);
            long special = (((word ^ ONES * '"') - ONES) | ((word ^ ONES * '\\') - ONES) | (word - ONES * ' '))
                    & ~word
                    & Utf8.TOP_BITS;
            if (special != 0) {
                return Math.min(slot + (Long.numberOfTrailingZeros(special) >>> 3), end);
            }
        }
        return Math.min(slot, end);
    }

    private @Nullable Shape bare() {
        if (at < end && bytes[at] > '0' && bytes[at] <= '9') {
            int slot = at + 1;
            while (slot < end && TextCursor.isDigit(bytes[slot])) {
                slot++;
            }
            if (slot == end || (bytes[slot] != '.' && (bytes[slot] | 0x20) != 'e')) {
                at = slot;
                return Shape.INTEGER;
            }
        }
        TextCursor text = rest();
        Shape shape = switch (text.peek()) {
            case 't' -> skip(text, "true") ? Shape.TRUE : null;
            case 'f' -> skip(text, "false") ? Shape.FALSE : null;
            default -> skip(text, "null") ? Shape.NULL : number(text);
        };
        at = text.position();
        return shape;
    }

    private TextCursor rest() {
        return cursor.open(slice.wrap(bytes, at, end - at));
    }

    private static boolean skip(TextCursor text, String word) {
        for (int i = 0; i < word.length(); i++) {
            if (text.peek(i) != word.charAt(i)) {
                return false;
            }
        }
        return text.skipWord(word);
    }

    private static @Nullable Shape number(TextCursor text) {
        text.skip('-');
        if (!text.atDigit()) {
            return text.skipWord("infinity") || text.skipWord("inf") || text.skipWord("nan") ? Shape.REAL : null;
        }
        if (!text.skip('0')) {
            digits(text);
        }
        int whole = text.position();
        if (text.skip('.') && !digits(text)) {
            return null;
        }
        if (text.skip('e') || text.skip('E')) {
            text.skipSign();
            if (!digits(text)) {
                return null;
            }
        }
        return text.position() == whole ? Shape.INTEGER : Shape.REAL;
    }

    private static boolean digits(TextCursor text) {
        int start = text.position();
        while (text.atDigit()) {
            text.next();
        }
        return text.position() > start;
    }
}
