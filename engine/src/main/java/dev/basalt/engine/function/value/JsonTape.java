package dev.basalt.engine.function.value;

import dev.basalt.engine.context.Inlined;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.Slice;
import java.util.function.UnaryOperator;

/**
 * An index of the JSON values in a text, for the reader of files and, through {@link JsonDocument}, for the functions. Its <em>nodes</em> are numbered in the order of the text, so a container's
 * values follow it. Every value is checked in full, whether or not a query wants it. As in DuckDB, a trailing comma, NaN
 * and Infinity are accepted.
 *
 * <p>The text must be followed by a zero, and by {@link #PADDING} bytes in all. The zero ends every loop, so none of them compares
 * with the text's end.
 */
@Inlined
public final class JsonTape {
    public static final int NULL = 0;
    public static final int BOOLEAN = 1;
    public static final int NUMBER = 2;
    public static final int STRING = 3;
    public static final int ARRAY = 4;
    public static final int OBJECT = 5;

    /** Eight bytes are read at a time. */
    public static final int PADDING = 2 * Long.BYTES;

    // A node's words. A string's range, and a key's, is without the quotes.
    private static final int FLAGS = 0;
    private static final int START = 1;
    private static final int END = 2;
    private static final int NEXT = 3;
    private static final int KEY_START = 4;
    private static final int KEY_END = 5;
    private static final int WORDS = 6;

    private static final int KIND = 7;
    private static final int ESCAPED = 8;
    private static final int KEY_ESCAPED = 16;
    private static final int SAME_KEYS = 32;

    /** Where records differ, only one in so many becomes the template. */
    private static final int RECORDS_PER_TEMPLATE = 16;

    private static final String TOO_DEEP = "a value is nested more than ";
    private static final long ONES = 0x0101_0101_0101_0101L;
    private static final long HIGH_BITS = ONES << 7;
    private static final int TRUE_WORD = 0x6575_7274;
    private static final int NULL_WORD = 0x6C6C_756E;
    private static final int ALSE_WORD = 0x6573_6C61;

    private final int maxDepth;
    private final UnaryOperator<int[]> grower;
    private final Slice slice = new Slice();
    private final TextCursor cursor = new TextCursor();
    private final TextBuilder unescaped = new TextBuilder();
    private byte[] bytes = {};
    private int[] words = {};
    private int size;
    private int escapes;

    private final RecordTemplate template = new RecordTemplate();

    /** Whether the value that is being parsed is an object with the template's keys and no others, and whether the one before it was. */
    private boolean fits;

    private boolean lastFit;

    /** How many more records may differ from the template before it is replaced. */
    private int patience = 1;

    private int faultIndex;
    private String fault = "";

    /** {@code grower} gives a longer copy of the array of nodes, which is empty at first, and accounts for its memory. */
    public JsonTape(int maxDepth, UnaryOperator<int[]> grower) {
        this.maxDepth = maxDepth;
        this.grower = grower;
    }

    /** Where the last value was malformed. */
    public int faultIndex() {
        return faultIndex;
    }

    /** Why the last value was malformed. */
    public String fault() {
        return fault;
    }

    /** Whether the last value's fault was its depth. */
    boolean wasTooDeep() {
        return fault.startsWith(TOO_DEEP);
    }

    /** Drops all nodes, and takes the next ones from this text. */
    public void reset(byte[] text) {
        bytes = text;
        size = 0;
        lastFit = false;
    }

    public byte[] bytes() {
        return bytes;
    }

    /** The node that the next value will be. */
    public int end() {
        return size;
    }

    /** Drops the nodes from this one on. */
    public void truncate(int node) {
        size = node;
        lastFit = false;
    }

    public int kind(int node) {
        return words[node + FLAGS] & KIND;
    }

    /** Where a value's text starts, and for a string its characters. */
    public int start(int node) {
        return words[node + START];
    }

    public int end(int node) {
        return words[node + END];
    }

    /** The node after this one and all that it contains. */
    public int next(int node) {
        return words[node + NEXT];
    }

    /** A container's first value. It is {@link #next} if there is none. */
    public static int firstChild(int node) {
        return node + WORDS;
    }

    public int keyStart(int node) {
        return words[node + KEY_START];
    }

    public int keyEnd(int node) {
        return words[node + KEY_END];
    }

    /** Whether an object has the same keys, in the same order, as the object whose nodes end where it starts. False may mean unknown. */
    public boolean repeatsKeys(int node) {
        return (words[node + FLAGS] & SAME_KEYS) != 0;
    }

    boolean hasKey(int node) {
        return keyStart(node) > 0;
    }

    boolean hasEscapes(int node) {
        return (words[node + FLAGS] & ESCAPED) != 0;
    }

    boolean keyHasEscapes(int node) {
        return (words[node + FLAGS] & KEY_ESCAPED) != 0;
    }

    /** The value as it is written, unless a string in it has been resolved. */
    public Slice source(int node) {
        int quote = kind(node) == STRING ? 1 : 0;
        return slice.wrap(bytes, start(node) - quote, end(node) - start(node) + 2 * quote);
    }

    /** Replaces the escapes of a string by their characters, in the text itself. */
    public void resolve(int node) {
        if ((words[node + FLAGS] & ESCAPED) != 0) {
            words[node + END] = unescape(start(node), end(node));
            words[node + FLAGS] &= ~ESCAPED;
        }
    }

    /** As {@link #resolve}, for the key of an object's value. */
    public void resolveKey(int node) {
        if ((words[node + FLAGS] & KEY_ESCAPED) != 0) {
            words[node + KEY_END] = unescape(keyStart(node), keyEnd(node));
            words[node + FLAGS] &= ~KEY_ESCAPED;
        }
    }

    private int unescape(int from, int to) {
        JsonStrings.unescape(cursor.open(slice.wrap(bytes, from, to - from)), unescaped.clear());
        System.arraycopy(unescaped.array(), 0, bytes, from, unescaped.length());
        return from + unescaped.length();
    }

    public static int skipSpace(byte[] text, int from) {
        int at = from;
        while (text[at] <= ' ' && (text[at] == ' ' || text[at] == '\n' || text[at] == '\t' || text[at] == '\r')) {
            at++;
        }
        return at;
    }

    /** Adds the value that starts at an index, and returns the index after it, or -1 for a {@link #fault}. */
    public int parse(int at) {
        int node = size;
        fits = false;
        int after = value(at, 0, 0, 0, 0);
        if (fits && lastFit) {
            words[node + FLAGS] |= SAME_KEYS;
        } else if (!fits && after >= 0 && kind(node) == OBJECT && patience-- == 0) {
            template.learn(this, node);
            patience = RECORDS_PER_TEMPLATE;
        }
        lastFit = fits;
        return after;
    }

    private int value(int at, int keyStart, int keyEnd, int keyFlags, int depth) {
        byte first = bytes[at];
        if (first == '"') {
            return string(at, keyStart, keyEnd, keyFlags);
        }
        if (TextCursor.isDigit(first)) {
            return fill(newNode(), NUMBER | keyFlags, at, number(at), keyStart, keyEnd);
        }
        int kind = first == '{'
                ? OBJECT
                : first == '['
                        ? ARRAY
                        : first == 't' || first == 'f'
                                ? BOOLEAN
                                : LittleEndian.getInt(bytes, at) == NULL_WORD ? NULL : NUMBER;
        return fill(newNode(), kind | keyFlags, at, other(kind, at, depth), keyStart, keyEnd);
    }

    private int string(int at, int keyStart, int keyEnd, int keyFlags) {
        int end = closingQuote(at + 1);
        fill(newNode(), STRING | escapes | keyFlags, at + 1, end, keyStart, keyEnd);
        return end < 0 ? end : end + 1;
    }

    private int newNode() {
        if (size + WORDS > words.length) {
            words = grower.apply(words);
        }
        size += WORDS;
        return size - WORDS;
    }

    /** Completes a node once all that it contains has been added, and returns its end. */
    private int fill(int node, int flags, int start, int end, int keyStart, int keyEnd) {
        int[] into = words;
        into[node + KEY_END] = keyEnd;
        into[node + KEY_START] = keyStart;
        into[node + NEXT] = size;
        into[node + END] = end;
        into[node + START] = start;
        into[node + FLAGS] = flags;
        return end;
    }

    private int other(int kind, int at, int depth) {
        return switch (kind) {
            case OBJECT, ARRAY ->
                depth == maxDepth
                        ? fail(at, TOO_DEEP + maxDepth + " deep")
                        : kind == OBJECT ? object(at + 1, depth + 1) : array(at + 1, depth + 1);
            case NULL -> at + Integer.BYTES;
            case BOOLEAN ->
                LittleEndian.getInt(bytes, at) == TRUE_WORD
                        ? at + Integer.BYTES
                        : bytes[at] == 'f' && LittleEndian.getInt(bytes, at + 1) == ALSE_WORD
                                ? at + 1 + Integer.BYTES
                                : fail(at, "a value is expected");
            default -> signedOrNamed(at);
        };
    }

    private int object(int from, int depth) {
        byte[] text = bytes;
        int at = depth == 1 ? fieldsOfTemplate(from) : from;
        if (at < 0) {
            return at;
        }
        at = at == from ? skipSpace(text, at) : afterField(at);
        if (at < 0 || text[at] != '}') {
            fits = false;
        }
        while (at >= 0 && text[at] != '}') {
            int keyStart = at + 1;
            int keyEnd = text[at] == '"' ? closingQuote(keyStart) : fail(at, "a key in double quotes is expected");
            if (keyEnd < 0) {
                return keyEnd;
            }
            at = skipSpace(text, keyEnd + 1);
            if (text[at] != ':') {
                return fail(at, "a colon is expected");
            }
            at = field(skipSpace(text, at + 1), keyStart, keyEnd, escapes == 0 ? 0 : KEY_ESCAPED, depth);
            at = at < 0 ? at : afterField(at);
        }
        return at < 0 ? at : at + 1;
    }

    /** Takes a record's fields for as long as they are the template's, and returns the index after the last value. */
    private int fieldsOfTemplate(int from) {
        byte[] text = bytes;
        long[] steps = template.words();
        int after = from;
        int at = from;
        for (int index = 0, end = template.size(); index < end; index += RecordTemplate.STEP_WORDS) {
            long step = steps[index + 1];
            int length = RecordTemplate.length(step);
            if ((steps[index] ^ LittleEndian.getLong(text, at)) << -(length << 3) != 0) {
                return after;
            }
            at += length;
            if (RecordTemplate.precedesValue(step)) {
                if (text[at] <= ' ') {
                    return after;
                }
                at = field(at, RecordTemplate.keyStart(step, at), RecordTemplate.keyEnd(step, at), 0, 1);
                if (at < 0) {
                    return at;
                }
                after = at;
            }
        }
        fits = true;
        return after;
    }

    /** The JIT does not inline the recursive method, so the two commonest kinds go around it. */
    private int field(int at, int keyStart, int keyEnd, int keyFlags, int depth) {
        byte first = bytes[at];
        if (first == '"') {
            return string(at, keyStart, keyEnd, keyFlags);
        }
        return TextCursor.isDigit(first)
                ? fill(newNode(), NUMBER | keyFlags, at, number(at), keyStart, keyEnd)
                : value(at, keyStart, keyEnd, keyFlags, depth);
    }

    /** The index of the next key, or of the closing brace. */
    private int afterField(int from) {
        int at = skipSpace(bytes, from);
        return bytes[at] == ','
                ? skipSpace(bytes, at + 1)
                : bytes[at] == '}' ? at : fail(at, "a comma or } is expected");
    }

    private int array(int from, int depth) {
        byte[] text = bytes;
        int at = skipSpace(text, from);
        while (text[at] != ']') {
            at = field(at, 0, 0, 0, depth);
            if (at < 0) {
                return at;
            }
            at = skipSpace(text, at);
            if (text[at] == ',') {
                at = skipSpace(text, at + 1);
            } else if (text[at] != ']') {
                return fail(at, "a comma or ] is expected");
            }
        }
        return at + 1;
    }

    /** Finds a string's end, eight bytes at a time, and sets {@link #escapes}. */
    private int closingQuote(int from) {
        escapes = 0;
        int at = nextSpecial(bytes, from);
        return bytes[at] == '"' ? at : closingQuoteAfterEscapes(at);
    }

    private int closingQuoteAfterEscapes(int from) {
        escapes = ESCAPED;
        int at = from;
        while (bytes[at] == '\\') {
            if (JsonStrings.escaped(cursor.open(slice.wrap(bytes, at + 1, bytes.length - at - 1))) < 0) {
                return fail(at, "an escape is unknown, or is half of a surrogate pair");
            }
            at = nextSpecial(bytes, cursor.position());
        }
        return bytes[at] == '"' ? at : fail(at, "a string is not closed before a line break or control character");
    }

    /** The next quote, backslash or control character. */
    private static int nextSpecial(byte[] text, int from) {
        for (int at = from; ; at += Long.BYTES) {
            long marks = specials(LittleEndian.getLong(text, at));
            if (marks != 0) {
                return at + (Long.numberOfTrailingZeros(marks) >>> 3);
            }
        }
    }

    /** Marks a word's quotes, backslashes and control characters. A borrow can only mark bytes after the first that is rightly marked. */
    static long specials(long word) {
        return (((word ^ '"' * ONES) - ONES) | ((word ^ '\\' * ONES) - ONES) | (word - ' ' * ONES)) & ~word & HIGH_BITS;
    }

    private int signedOrNamed(int from) {
        int at = bytes[from] == '-' ? from + 1 : from;
        if (TextCursor.isDigit(bytes[at])) {
            return number(at);
        }
        cursor.open(slice.wrap(bytes, at, bytes.length - at));
        return cursor.skipWord("infinity") || cursor.skipWord("inf") || cursor.skipWord("nan")
                ? cursor.position()
                : fail(from, "a value is expected");
    }

    private int number(int from) {
        byte[] text = bytes;
        int at = skipDigits(text, from);
        boolean sound = text[from] != '0' || at == from + 1;
        if (text[at] == '.') {
            sound &= TextCursor.isDigit(text[at + 1]);
            at = skipDigits(text, at + 1);
        }
        if ((text[at] | 0x20) == 'e') {
            at += text[at + 1] == '-' || text[at + 1] == '+' ? 2 : 1;
            sound &= TextCursor.isDigit(text[at]);
            at = skipDigits(text, at);
        }
        return sound ? at : fail(at, "a number has a leading zero, or lacks a digit");
    }

    static int skipDigits(byte[] text, int from) {
        for (int at = from; ; at += Long.BYTES) {
            long word = LittleEndian.getLong(text, at) ^ '0' * ONES;
            long others = (word | word + 0x76 * ONES) & HIGH_BITS;
            if (others != 0) {
                return at + (Long.numberOfTrailingZeros(others) >>> 3);
            }
        }
    }

    private int fail(int at, String reason) {
        faultIndex = at;
        fault = reason;
        return -1;
    }
}
