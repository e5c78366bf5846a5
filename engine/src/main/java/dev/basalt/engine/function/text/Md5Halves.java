package dev.basalt.engine.function.text;

import static dev.basalt.engine.function.Trait.COSTLY;
import static dev.basalt.engine.function.Trait.NEVER_FAILS;
import static dev.basalt.engine.function.loop.Bodies.rows;
import static dev.basalt.engine.type.Type.Kind.BLOB;
import static dev.basalt.engine.type.Type.Kind.UBIGINT;
import static dev.basalt.engine.type.Type.Kind.VARCHAR;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.loop.ArgumentRow;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.loop.RowFunction;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.Slice;
import java.security.DigestException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;

/** One half of an MD5 digest as a number, whose least significant byte comes first. */
public final class Md5Halves implements RowFunction {
    private final MessageDigest digest;
    private final byte[] sum = new byte[2 * Long.BYTES];
    private final int offset;

    private Md5Halves(int offset) {
        this.offset = offset;
        try {
            digest = MessageDigest.getInstance("MD5");
        } catch (NoSuchAlgorithmException e) {
            throw ErrorCode.UNSUPPORTED.error("this JVM does not offer MD5", e);
        }
    }

    public static void declare(Declarations<Body> functions) {
        if (functions.declares(
                "md5_number_upper",
                "The first half of the MD5 digest, as a number.",
                "md5_number_upper('a')",
                "12157170054180749580")) {
            add(functions, 0);
        }
        if (functions.declares(
                "md5_number_lower",
                "The second half of the MD5 digest, as a number.",
                "md5_number_lower('a')",
                "7000413967451013937")) {
            add(functions, Long.BYTES);
        }
    }

    private static void add(Declarations<Body> functions, int offset) {
        Body body = site -> rows(new Md5Halves(offset)).kernel(site);
        functions.add(List.of(VARCHAR), UBIGINT, body, NEVER_FAILS, COSTLY);
        functions.add(List.of(BLOB), UBIGINT, body, NEVER_FAILS, COSTLY);
    }

    @Override
    public void apply(ArgumentRow row) {
        Slice bytes = row.text(0);
        digest.update(bytes.array(), bytes.offset(), bytes.length());
        try {
            digest.digest(sum, 0, sum.length);
        } catch (DigestException e) {
            throw ErrorCode.INTERNAL.error("an MD5 digest does not have 16 bytes", e);
        }
        row.setWide(0, LittleEndian.getLong(sum, offset));
    }
}
