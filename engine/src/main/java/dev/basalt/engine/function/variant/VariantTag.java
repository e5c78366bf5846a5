package dev.basalt.engine.function.variant;

import dev.basalt.engine.type.Refinement;
import dev.basalt.engine.type.Type;
import java.util.Arrays;

/**
 * The first byte of a value in a VARIANT, which is the constant's position here. Database files hold these, so new ones go last.
 *
 * <p>After the tag comes a fixed-width value in the width of its type's layout, and a decimal has its precision and scale before that. A
 * string, array or object has the number of its further bytes in four. An array then has its count in four bytes, and its elements. An
 * object has the same with a key before each value, as four bytes of length and its text, in the order of the keys' bytes. All numbers are little-endian.
 */
public enum VariantTag {
    VARIANT_NULL(Type.NULL),
    BOOL(Type.BOOLEAN),
    INT8(Type.TINYINT),
    INT16(Type.SMALLINT),
    INT32(Type.INTEGER),
    INT64(Type.BIGINT),
    INT128(Type.HUGEINT),
    UINT8(Type.UTINYINT),
    UINT16(Type.USMALLINT),
    UINT32(Type.UINTEGER),
    UINT64(Type.UBIGINT),
    UINT128(Type.UHUGEINT),
    FLOAT(Type.FLOAT),
    DOUBLE(Type.DOUBLE),
    DECIMAL(Type.NULL),
    VARCHAR(Type.VARCHAR),
    BLOB(Type.BLOB),
    UUID(Type.UUID),
    DATE(Type.DATE),
    TIME_MICROS(Type.TIME),
    TIME_MICROS_TZ(Type.TIMETZ),
    TIMESTAMP_SEC(Type.TIMESTAMP.refined(Refinement.Unit.TIMESTAMP_S)),
    /** Spelt as DuckDB's {@code variant_typeof} does. */
    TIMESTAMP_MILIS(Type.TIMESTAMP.refined(Refinement.Unit.TIMESTAMP_MS)),
    TIMESTAMP_MICROS(Type.TIMESTAMP),
    TIMESTAMP_NANOS(Type.TIMESTAMP_NS),
    TIMESTAMP_MICROS_TZ(Type.TIMESTAMPTZ),
    INTERVAL(Type.INTERVAL),
    BITSTRING(Type.BIT),
    ARRAY(Type.VARIANT),
    OBJECT(Type.VARIANT);

    static final VariantTag[] ALL = values();

    final Type type;

    VariantTag(Type type) {
        this.type = type;
    }

    /** The tag of a type that is not nested, JSON or an ENUM. */
    public static VariantTag of(Type type) {
        Type plain = type.kind() == Type.Kind.VARCHAR ? Type.VARCHAR : type;
        return type.isDecimal()
                ? DECIMAL
                : Arrays.stream(ALL)
                        .filter(tag -> tag.type.equals(plain))
                        .findFirst()
                        .orElseThrow();
    }

    public boolean isContainer() {
        return this == ARRAY || this == OBJECT;
    }
}
