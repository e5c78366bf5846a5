package dev.basalt.format.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.format.files.FormatOptions;
import dev.basalt.format.storage.StoredFile;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Opens a file as text. Its first bytes tell its compression. It is UTF-8, unless a byte order mark or an option says otherwise. */
public record TextOpener(Optional<Codec> codec, Optional<Charset> charset) {
    /** How a message about bytes that are not UTF-8 ends. */
    public static final String NOT_UTF_8 =
            " is not valid UTF-8; name the file's encoding, as in encoding = 'windows-1252' for Western European text"
                    + " from Windows";

    private static final Map<String, String> NOT_TEXT = Map.of(
            "PK\3\4", "a ZIP archive, or a workbook that must be saved as text first",
            "\320\317\21\340", "an Office document, which must be saved as text first",
            "PAR1\25", "a Parquet file",
            "ARROW1\0", "an Arrow file",
            "BZh91AY", "compressed with bzip2",
            "\3757zXZ", "compressed with xz",
            "\4\42M\30", "compressed with LZ4");

    /** Takes the options {@code compression} and {@code encoding}. */
    public static TextOpener of(FormatOptions options) {
        return new TextOpener(Codec.chosen(options), options.word("encoding").map(name -> {
            try {
                return Charset.forName(name.replace("latin-", "latin"));
            } catch (IllegalArgumentException unknown) {
                throw options.invalid(
                        "encoding", "the name of an encoding, such as 'utf-8', 'utf-16' or 'windows-1252'");
            }
        }));
    }

    /** A window on the start of the text, filled with up to so many bytes. */
    public TextBuffer open(StoredFile stored, int bytes, Reservation memory) {
        Function<TextFile, TextBuffer> opener = file -> filled(new TextBuffer(file, 0, bytes, memory));
        TextBuffer window = opener.apply(new TextFile(stored, codec.orElse(Codec.NONE), UTF_8.name()));
        try {
            Codec found = codec.isPresent() || window.limit() < Integer.BYTES
                    ? Codec.NONE
                    : Codec.ofMagic(LittleEndian.getInt(window.bytes(), 0));
            if (found != Codec.NONE) {
                window.close();
                window = opener.apply(new TextFile(stored, found, UTF_8.name()));
            }
            refuseBinary(window);
            String name = encoding(window).name();
            if (!name.equals(UTF_8.name())) {
                window.close();
                window = opener.apply(new TextFile(stored, window.file().codec(), name));
            }
            return window;
        } catch (RuntimeException e) {
            window.close();
            throw e;
        }
    }

    private static TextBuffer filled(TextBuffer window) {
        try {
            window.refill();
            return window;
        } catch (RuntimeException e) {
            window.close();
            throw e;
        }
    }

    private static void refuseBinary(TextBuffer head) {
        String start = new String(head.bytes(), 0, Math.min(head.limit(), Long.BYTES), ISO_8859_1);
        NOT_TEXT.forEach((magic, what) -> {
            if (start.startsWith(magic)) {
                throw ErrorCode.UNSUPPORTED.error("\"" + head.file().stored().name() + "\" is not text: it is " + what);
            }
        });
    }

    private Charset encoding(TextBuffer head) {
        if (charset.isPresent() && !charset.get().equals(StandardCharsets.UTF_16)) {
            return charset.get();
        }
        String start = new String(head.bytes(), 0, Math.min(head.limit(), Integer.BYTES), ISO_8859_1);
        if (start.equals("\377\376\0\0") || start.equals("\0\0\376\377")) {
            return Charset.forName("UTF-32");
        }
        if (start.startsWith("\376\377")) {
            return StandardCharsets.UTF_16BE;
        }
        if (start.startsWith("\377\376") || charset.isPresent()) {
            return StandardCharsets.UTF_16LE;
        }
        if (start.indexOf(0) != start.lastIndexOf(0)) {
            throw head.error(
                    ErrorCode.INVALID_INPUT,
                    0,
                    ": the text has zero bytes and no byte order mark; name its encoding, as in encoding = 'utf-16le'",
                    false);
        }
        return UTF_8;
    }
}
