package dev.basalt.jdbc;

import dev.basalt.engine.type.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Struct;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.util.Map;
import java.util.UUID;

/**
 * How JDBC sees a SQL type: its code in {@link Types}, the class that {@code getObject} gives, and its size in digits or
 * characters.
 */
record JdbcType(int code, Class<?> javaClass, int precision) {
    static JdbcType of(Type type) {
        return switch (type.kind()) {
            case NULL -> new JdbcType(Types.NULL, Object.class, 0);
            case BOOLEAN -> new JdbcType(Types.BOOLEAN, Boolean.class, 5);
            case TINYINT -> new JdbcType(Types.TINYINT, Byte.class, 3);
            case SMALLINT -> new JdbcType(Types.SMALLINT, Short.class, 5);
            case INTEGER -> new JdbcType(Types.INTEGER, Integer.class, 10);
            case BIGINT -> new JdbcType(Types.BIGINT, Long.class, 19);
            case HUGEINT, UHUGEINT -> new JdbcType(Types.OTHER, BigInteger.class, 39);
            case UTINYINT -> new JdbcType(Types.SMALLINT, Short.class, 3);
            case USMALLINT -> new JdbcType(Types.INTEGER, Integer.class, 5);
            case UINTEGER -> new JdbcType(Types.BIGINT, Long.class, 10);
            case UBIGINT -> new JdbcType(Types.OTHER, BigInteger.class, 20);
            case FLOAT -> new JdbcType(Types.REAL, Float.class, 8);
            case DOUBLE -> new JdbcType(Types.DOUBLE, Double.class, 17);
            case DECIMAL -> new JdbcType(Types.DECIMAL, BigDecimal.class, type.precision());
            case VARCHAR, ENUM -> new JdbcType(Types.VARCHAR, String.class, Integer.MAX_VALUE);
            case BLOB -> new JdbcType(Types.BLOB, Blob.class, Integer.MAX_VALUE);
            case UUID -> new JdbcType(Types.OTHER, UUID.class, 36);
            case DATE -> new JdbcType(Types.DATE, LocalDate.class, 13);
            case TIME -> new JdbcType(Types.TIME, LocalTime.class, 15);
            case TIMESTAMP, TIMESTAMP_NS -> new JdbcType(Types.TIMESTAMP, Timestamp.class, 29);
            case TIMESTAMPTZ -> new JdbcType(Types.TIMESTAMP_WITH_TIMEZONE, OffsetDateTime.class, 35);
            case INTERVAL -> new JdbcType(Types.OTHER, String.class, 70);
            case JSON -> new JdbcType(Types.OTHER, String.class, Integer.MAX_VALUE);
            case TIMETZ -> new JdbcType(Types.TIME_WITH_TIMEZONE, OffsetTime.class, 24);
            case BIT -> new JdbcType(Types.BIT, String.class, Integer.MAX_VALUE);
            case UNION, VARIANT -> new JdbcType(Types.OTHER, Object.class, Integer.MAX_VALUE);
            case LIST -> new JdbcType(Types.ARRAY, Array.class, Integer.MAX_VALUE);
            case STRUCT -> new JdbcType(Types.STRUCT, Struct.class, Integer.MAX_VALUE);
            case MAP -> new JdbcType(Types.OTHER, Map.class, Integer.MAX_VALUE);
        };
    }

    /** The digits after the point, of a decimal or of the seconds. */
    static int scale(Type type) {
        return switch (type.kind()) {
            case TIME, TIMETZ, TIMESTAMP, TIMESTAMPTZ -> 6;
            case TIMESTAMP_NS -> 9;
            default -> type.scale();
        };
    }
}
