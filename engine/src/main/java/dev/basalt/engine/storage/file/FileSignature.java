package dev.basalt.engine.storage.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.storage.encoding.ByteReader;
import dev.basalt.engine.storage.encoding.ByteWriter;
import dev.basalt.engine.vector.LittleEndian;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The first bytes of a database file, which never change: what it is, its format version, and a random number that its logs have too. */
final class FileSignature {
    static final int BYTES = 28;

    private static final int VERSION = 1;
    private static final int ID = 16;

    /** The line ends show a transfer that has converted them. */
    private static final String MAGIC = "\u0089BASALT\r\n\u001a\n\0";

    private FileSignature() {}

    static byte[] of(long id) {
        ByteWriter out = new ByteWriter();
        out.put(MAGIC.getBytes(ISO_8859_1), 0, MAGIC.length());
        out.putInt(VERSION);
        out.putLong(id);
        out.putInt(BlockAddress.checksum(out.array(), 0, out.size()));
        return out.toArray();
    }

    /** Whether they are a part of this version's signature, with zeros for the rest. */
    static boolean isTorn(byte[] start) {
        byte[] whole = of(LittleEndian.getLong(start, ID));
        return !Arrays.equals(start, 0, BYTES, whole, 0, BYTES)
                && IntStream.range(0, ID).allMatch(at -> start[at] == 0 || start[at] == whole[at]);
    }

    /** Returns the database's id, or fails with what the file is instead. */
    static long check(byte[] start, Path path) {
        String text = new String(start, 0, BYTES, ISO_8859_1);
        if (!text.startsWith(MAGIC)) {
            throw ErrorCode.INVALID_INPUT.error("'" + path + "' " + otherKind(text));
        }
        ByteReader in = new ByteReader(start, MAGIC.length(), BYTES);
        int version = in.getInt();
        long id = in.getLong();
        boolean isWhole = in.getInt() == BlockAddress.checksum(start, 0, BYTES - Integer.BYTES);
        if (version != VERSION) {
            throw ErrorCode.UNSUPPORTED.error(
                    "the database file '%s' has format version %s, so it is from a newer Basalt%s. This one reads version %d"
                            .formatted(path, Integer.toUnsignedString(version), isWhole ? "" : " or damaged", VERSION));
        }
        if (!isWhole) {
            throw DatabaseFile.damaged(path, "its first bytes do not match their checksum");
        }
        return id;
    }

    private static String otherKind(String start) {
        if (start.startsWith("DUCK", Long.BYTES)) {
            return "is a DuckDB database, which Basalt cannot open. Run EXPORT DATABASE in DuckDB, and then IMPORT DATABASE in Basalt";
        }
        if (start.startsWith("SQLite format 3")) {
            return "is a SQLite database, which Basalt cannot open";
        }
        return start.startsWith("PAR1")
                ? "is a Parquet file, and not a Basalt database. Read it with FROM"
                : "is not a Basalt database, or its first bytes are damaged";
    }
}
