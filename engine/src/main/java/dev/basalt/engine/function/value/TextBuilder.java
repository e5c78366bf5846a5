package dev.basalt.engine.function.value;

import dev.basalt.engine.context.Inlined;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.Views;
import java.util.Arrays;

/** A reusable buffer in which a function writes one string. */
@Inlined
public final class TextBuilder {
    /** The least number that {@link #eightDigits} cannot spread. */
    public static final long EIGHT_DIGITS = 100_000_000;

    /** Eight times the character 0. */
    public static final long ZEROS = 0x3030_3030_3030_3030L;

    private static final int TWO_WORDS = 2 * Long.BYTES;
    /** Keeps a call such as {@code repeat('x', 2000000000)} from exhausting the heap. */
    private static final int MAX_LENGTH = 1 << 28;

    private byte[] bytes = new byte[64];
    private int length;

    public byte[] array() {
        return bytes;
    }

    public int length() {
        return length;
    }

    public TextBuilder clear() {
        length = 0;
        return this;
    }

    public void truncate(int shorter) {
        length = shorter;
    }

    /** Lengthens the text by bytes that the caller writes into {@link #array}, and returns where they start. */
    public int extend(long size) {
        if (size > bytes.length - length) {
            grow(size);
        }
        int start = length;
        length += (int) size;
        return start;
    }

    static void requireAllowed(long length) {
        if (length > MAX_LENGTH) {
            throw ErrorCode.LIMIT_EXCEEDED.error("a function cannot make a string of more than 256 MiB");
        }
    }

    private void grow(long size) {
        requireAllowed(length + Math.min(size, Integer.MAX_VALUE));
        bytes = Scratch.extend(bytes, (int) Math.clamp(2L * bytes.length, length + size, MAX_LENGTH));
    }

    public TextBuilder appendByte(int value) {
        int at = extend(1);
        bytes[at] = (byte) value;
        return this;
    }

    /** Appends the first bytes of a little-endian word. */
    public void appendWord(long word, int size) {
        int at = extend(Long.BYTES);
        LittleEndian.putLong(bytes, at, word);
        length = at + size;
    }

    public TextBuilder append(byte[] source, int offset, int size) {
        int at = extend(size);
        if (size <= TWO_WORDS && offset <= source.length - TWO_WORDS && at <= bytes.length - TWO_WORDS) {
            // Copying too much is quicker than a call.
            long second = LittleEndian.getLong(source, offset + Long.BYTES);
            LittleEndian.putLong(bytes, at, LittleEndian.getLong(source, offset));
            LittleEndian.putLong(bytes, at + Long.BYTES, second);
        } else {
            System.arraycopy(source, offset, bytes, at, size);
        }
        return this;
    }

    public TextBuilder append(Slice text) {
        return append(text.array(), text.offset(), text.length());
    }

    /** Appends the bytes of a string from {@code from} up to {@code to}. */
    public TextBuilder appendPart(Slice text, int from, int to) {
        return append(text.array(), text.offset() + from, to - from);
    }

    public TextBuilder appendAscii(String text) {
        int at = extend(text.length());
        for (int i = 0; i < text.length(); i++) {
            bytes[at + i] = (byte) text.charAt(i);
        }
        return this;
    }

    public TextBuilder appendCodePoint(int codePoint) {
        if (codePoint < 0x80) {
            return appendByte(codePoint);
        }
        int following = codePoint < 0x800 ? 1 : codePoint < 0x1_0000 ? 2 : 3;
        appendByte(0xFF80 >> following | codePoint >> 6 * following);
        for (int shift = 6 * (following - 1); shift >= 0; shift -= 6) {
            appendByte(0x80 | codePoint >> shift & 0x3F);
        }
        return this;
    }

    public TextBuilder appendNumber(long value) {
        return appendNumber(value, 1);
    }

    /** Appends a number, with leading zeros up to {@code width} digits. */
    public TextBuilder appendNumber(long value, int width) {
        if (width == 2 && value >= 0 && value < 100) {
            long tens = value * 103 >>> 10;
            appendWord(0x3030 | tens | (value - 10 * tens) << Byte.SIZE, 2);
            return this;
        }
        if (value < 0) {
            appendByte('-');
        }
        appendMagnitude(value, width);
        return this;
    }

    private void appendMagnitude(long value, int width) {
        if (value > -EIGHT_DIGITS && value < EIGHT_DIGITS && width <= Long.BYTES) {
            appendDigits(Math.abs(value), width);
        } else {
            appendMagnitude(value / EIGHT_DIGITS, width - Long.BYTES);
            appendDigits(Math.abs(value % EIGHT_DIGITS), Long.BYTES);
        }
    }

    /** Spreads a number's eight digits over a word's bytes, the first lowest, by halving them three times in all lanes at once. */
    public static long eightDigits(long value) {
        long first = value * 109_951_163 >>> 40;
        long fours = first | (value - 10_000 * first) << 32;
        long hundreds = (fours * 5243 >>> 19) & 0x7F_0000_007FL;
        long twos = hundreds | (fours - 100 * hundreds) << 16;
        long tens = (twos * 103 >>> 10) & 0xF_000F_000F_000FL;
        return tens | (twos - 10 * tens) << 8;
    }

    private void appendDigits(long value, int width) {
        long digits = eightDigits(value);
        int dropped = Math.min(Long.numberOfTrailingZeros(digits) >>> 3, Long.BYTES - Math.max(width, 1));
        int at = extend(Long.BYTES);
        LittleEndian.putLong(bytes, at, (digits | ZEROS) >>> (dropped << 3));
        length -= dropped;
    }

    /** Appends the last {@code digits} hexadecimal digits of a word. */
    public TextBuilder appendHex(long word, int digits, boolean upperCase) {
        for (int left = digits; left > 0; left = (left - 1) & -Long.BYTES) {
            int size = ((left - 1) & (Long.BYTES - 1)) + 1;
            appendWord(hexWord((int) (word >>> 4 * (left - size)), size, upperCase), size);
        }
        return this;
    }

    /** The last one to eight hexadecimal digits of a number, as the first bytes of a little-endian word. */
    public static long hexWord(int number, int digits, boolean upperCase) {
        return hexDigits(Integer.toUnsignedLong(Integer.reverseBytes(number)), upperCase)
                >>> Byte.SIZE * (Long.BYTES - digits);
    }

    /** Appends two hexadecimal digits for each byte. */
    public TextBuilder appendHex(Slice source, boolean upperCase) {
        for (int done = 0; done < source.length(); done += Integer.BYTES) {
            int size = Math.min(source.length() - done, Integer.BYTES);
            appendWord(hexDigits(Views.load(source.array(), source.offset() + done, size), upperCase), 2 * size);
        }
        return this;
    }

    /** Spreads four bytes over a word, as two digits each. */
    @Inlined
    private static long hexDigits(long bytes, boolean upperCase) {
        long spread = (bytes | bytes << 16) & 0x0000_FFFF_0000_FFFFL;
        spread = (spread | spread << 8) & 0x00FF_00FF_00FF_00FFL;
        long digits = (spread >>> 4 | spread << 8) & 0x0F0F_0F0F_0F0F_0F0FL;
        long aboveNine = (digits + 0x0606_0606_0606_0606L) >>> 4 & 0x0101_0101_0101_0101L;
        return digits + ZEROS + aboveNine * ((upperCase ? 'A' : 'a') - 10L - '0');
    }

    /** Puts a byte before the last {@code following} ones. */
    public void insertBeforeLast(int following, int value) {
        int at = extend(1) - following;
        if (following <= Long.BYTES && at < bytes.length - Long.BYTES) {
            LittleEndian.putLong(bytes, at + 1, LittleEndian.getLong(bytes, at));
        } else {
            System.arraycopy(bytes, at, bytes, at + 1, following);
        }
        bytes[at] = (byte) value;
    }

    public boolean matches(Slice text) {
        return Arrays.equals(bytes, 0, length, text.array(), text.offset(), text.offset() + text.length());
    }

    public Slice toSlice(Slice into) {
        return into.wrap(bytes, 0, length);
    }

    @Override
    public String toString() {
        return toSlice(new Slice()).toString();
    }
}
