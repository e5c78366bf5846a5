package dev.basalt.engine.function.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.basalt.engine.context.Inlined;
import dev.basalt.engine.vector.Slice;

/** A reusable reading position in one string, for parsers of numbers and dates. */
@Inlined
public final class TextCursor {
    private byte[] bytes = {};
    private int position;
    private int end;

    public TextCursor open(Slice text) {
        bytes = text.array();
        position = text.offset();
        end = position + text.length();
        return this;
    }

    /** Drops the white space at both ends. */
    public TextCursor trim() {
        skipSpaces();
        while (end > position && isSpace(bytes[end - 1])) {
            end--;
        }
        return this;
    }

    public int position() {
        return position;
    }

    public void moveTo(int earlier) {
        position = earlier;
    }

    public boolean atEnd() {
        return position == end;
    }

    public int peek() {
        return peek(0);
    }

    /** The byte so far ahead, or -1 past the end. */
    public int peek(int ahead) {
        return ahead < end - position ? bytes[position + ahead] & 0xFF : -1;
    }

    /** Reads a byte, or gives -1 at the end. */
    public int next() {
        return position < end ? bytes[position++] & 0xFF : -1;
    }

    public boolean atDigit() {
        return isDigit(peek());
    }

    public boolean atLetter() {
        int lower = peek() | 0x20;
        return lower >= 'a' && lower <= 'z';
    }

    public boolean skip(int expected) {
        boolean found = position < end && (bytes[position] & 0xFF) == expected;
        if (found) {
            position++;
        }
        return found;
    }

    /** Skips ASCII text in either case, if it comes next. */
    public boolean skipWord(String word) {
        if (word.length() > end - position) {
            return false;
        }
        for (int i = 0; i < word.length(); i++) {
            if (Utf8.lowerAscii(bytes[position + i]) != Utf8.lowerAscii(word.charAt(i))) {
                return false;
            }
        }
        position += word.length();
        return true;
    }

    /** Skips the rest of the text if it is this word. */
    public boolean skipRest(String word) {
        return word.length() == end - position && skipWord(word);
    }

    /** Skips a plus or minus sign, if there is one, and tells whether it was a minus. */
    public boolean skipSign() {
        return !skip('+') && skip('-');
    }

    public void skipSpaces() {
        while (position < end && isSpace(bytes[position])) {
            position++;
        }
    }

    /** Reads up to {@code most} digits, no more than 18, as a number; -1 if there is none. */
    public long number(int most) {
        if (most == 2 && end - position >= 2 && isDigit(bytes[position]) && isDigit(bytes[position + 1])) {
            position += 2;
            return 10L * (bytes[position - 2] - '0') + bytes[position - 1] - '0';
        }
        int start = position;
        long value = 0;
        while (position - start < most && atDigit()) {
            value = 10 * value + bytes[position++] - '0';
        }
        return position == start ? -1 : value;
    }

    /** Reads the digits after a decimal point as millionths, and drops the finer ones. */
    public long millionths() {
        long value = 0;
        for (long unit = 100_000; atDigit(); unit /= 10) {
            value += unit * (bytes[position++] - '0');
        }
        return value;
    }

    /** The text from an earlier position to this one. */
    public String since(int earlier) {
        return new String(bytes, earlier, position - earlier, UTF_8);
    }

    /** Reads all that is left. */
    public String rest() {
        int start = position;
        position = end;
        return since(start);
    }

    public static boolean isDigit(int character) {
        return character >= '0' && character <= '9';
    }

    public static boolean isSpace(int character) {
        return character == ' ' || (character >= '\t' && character <= '\r');
    }
}
