package dev.basalt.format.storage.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.basalt.engine.disk.FilePermissions;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.format.storage.Storage;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** {@code /dev/stdout}, where what is written shows at once. A program gets the bytes as they are; a terminal must not obey them. */
public final class StandardOutput implements Storage.Output {
    private static final Pattern NAMES = Pattern.compile("/dev/stdout|/(dev|proc/self)/fd/1");
    private static final int FILE_TYPE_BITS = 0xF000;
    private static final int CHARACTER_DEVICE = 0x2000;

    private final PrintStream out;
    private final boolean terminal;
    private final CharsetDecoder decoder = UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE);

    /** The start of a character whose other bytes have yet to come. */
    private ByteBuffer unfinished = ByteBuffer.allocate(0);

    private long position;

    StandardOutput(PrintStream out, boolean terminal) {
        this.out = out;
        this.terminal = terminal;
    }

    static boolean isNamedBy(Path path) {
        return NAMES.matcher(path.normalize().toString().replace('\\', '/')).matches();
    }

    /** Whether this process writes to a terminal. Java's console cannot tell if standard input is a pipe. */
    @SuppressWarnings("SystemConsoleNull") // Java 21 and 25 have no console unless both streams are terminals.
    public static boolean isTerminal() {
        if (!FilePermissions.UNIX) {
            return System.console() != null;
        }
        Path output = Path.of("/dev/stdout");
        try {
            return ((int) Files.getAttribute(output, "unix:mode") & FILE_TYPE_BITS) == CHARACTER_DEVICE
                    && !Files.isSameFile(output, Path.of("/dev/null"));
        } catch (IOException noSuchDevice) {
            return System.console() != null;
        }
    }

    /** Whether a character would move the cursor, command a terminal, break the line or turn the writing direction. */
    public static boolean isControl(char character) {
        return Character.isISOControl(character)
                || (character >= 0x2028 && character <= 0x202E)
                || (character >= 0x2066 && character <= 0x2069);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        position += length;
        if (terminal) {
            unfinished = ByteBuffer.allocate(unfinished.remaining() + length)
                    .put(unfinished)
                    .put(bytes, offset, length)
                    .flip();
            show(false);
        } else {
            send(bytes, offset, length);
        }
    }

    private void show(boolean last) {
        CharBuffer text = CharBuffer.allocate(unfinished.remaining());
        decoder.decode(unfinished, text, last);
        StringBuilder safe = new StringBuilder(text.flip().length());
        while (text.hasRemaining()) {
            char character = text.get();
            if (character == '\r') {
                safe.append("\\r");
            } else if (isControl(character) && character != '\n' && character != '\t') {
                safe.append("\\u").append(HexFormat.of().toHexDigits(character));
            } else {
                safe.append(character);
            }
        }
        byte[] bytes = safe.toString().getBytes(UTF_8);
        send(bytes, 0, bytes.length);
    }

    private void send(byte[] bytes, int offset, int length) {
        out.write(bytes, offset, length);
        if (out.checkError()) {
            throw ErrorCode.IO.error("cannot write to standard output");
        }
    }

    @Override
    public long position() {
        return position;
    }

    @Override
    public void commit() {
        if (terminal) {
            show(true);
        }
    }

    @Override
    public void close() {}
}
