package dev.basalt.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.format.storage.StoredFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Locale;

/** A file, and how its bytes become UTF-8 text. Offsets count the bytes of that text. */
public record TextFile(StoredFile stored, Codec codec, String charset) implements Serializable {
    /** About what gzip and Zstd make of tables. */
    static final int COMPRESSION_RATIO = 4;

    /** Whether reading can start anywhere. */
    public boolean isSeekable() {
        return codec == Codec.NONE && charset.equals(UTF_8.name());
    }

    public long estimatedLength() {
        return stored.size() * (codec == Codec.NONE ? 1 : COMPRESSION_RATIO);
    }

    InputStream open(long offset) throws IOException {
        StoredStream bytes = new StoredStream(stored, isSeekable() ? offset : 0);
        InputStream text = bytes;
        try {
            text = codec.decompress(bytes);
            text = charset.equals(UTF_8.name()) ? text : new Transcoding(text, Charset.forName(charset));
            text.skipNBytes(isSeekable() ? 0 : offset);
            return text;
        } catch (IOException | RuntimeException e) {
            text.close();
            throw e;
        }
    }

    BasaltException unreadable(Exception cause) {
        String reason = cause instanceof CharacterCodingException
                ? "it is not valid " + charset + "; if it has another encoding, name that with the option encoding"
                : "its " + codec.name().toLowerCase(Locale.ROOT) + " data is damaged or truncated";
        return ErrorCode.CORRUPT_FILE.error("\"" + stored.name() + "\": " + reason, cause);
    }
}
