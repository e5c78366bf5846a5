package dev.basalt.bridge;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.type.Type;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The SQL type that a Java type stands for. */
public final class JavaTypes {
    /** A BigDecimal's class tells nothing of its digits. */
    static final Type DECIMAL = Type.decimal(Type.MAX_PRECISION, 10);

    private JavaTypes() {}

    public static Type of(java.lang.reflect.Type java) {
        return of(java, List.of());
    }

    static Class<?> erase(java.lang.reflect.Type java) {
        return switch (java) {
            case Class<?> plain -> plain;
            case ParameterizedType generic -> erase(generic.getRawType());
            case WildcardType wildcard -> erase(wildcard.getUpperBounds()[0]);
            default -> Object.class;
        };
    }

    /** An array's component, or a type argument; Object where there is none. */
    static java.lang.reflect.Type argument(java.lang.reflect.Type java, int index) {
        if (erase(java).isArray()) {
            return erase(java).getComponentType();
        }
        return java instanceof ParameterizedType generic ? generic.getActualTypeArguments()[index] : Object.class;
    }

    private static Type of(java.lang.reflect.Type java, List<Class<?>> enclosing) {
        Class<?> erased = erase(java);
        return switch (erased.getName()) {
            case "boolean", "java.lang.Boolean" -> Type.BOOLEAN;
            case "byte", "java.lang.Byte" -> Type.TINYINT;
            case "short", "java.lang.Short" -> Type.SMALLINT;
            case "int", "java.lang.Integer" -> Type.INTEGER;
            case "long", "java.lang.Long" -> Type.BIGINT;
            case "float", "java.lang.Float" -> Type.FLOAT;
            case "double", "java.lang.Double" -> Type.DOUBLE;
            case "java.math.BigInteger" -> Type.HUGEINT;
            case "java.math.BigDecimal" -> DECIMAL;
            case "java.lang.String" -> Type.VARCHAR;
            case "[B" -> Type.BLOB;
            case "java.util.UUID" -> Type.UUID;
            case "java.time.LocalDate" -> Type.DATE;
            case "java.time.LocalTime" -> Type.TIME;
            case "java.time.OffsetTime" -> Type.TIMETZ;
            case "java.time.LocalDateTime" -> Type.TIMESTAMP;
            case "java.time.Instant", "java.time.OffsetDateTime", "java.time.ZonedDateTime" -> Type.TIMESTAMPTZ;
            case "java.time.Duration", "java.time.Period" -> Type.INTERVAL;
            case "java.util.List", "java.util.Set", "java.util.Collection" ->
                Type.list(of(argument(java, 0), enclosing));
            case "java.util.Map" -> Type.map(of(argument(java, 0), enclosing), of(argument(java, 1), enclosing));
            case String unused when erased.isArray() -> Type.list(of(argument(java, 0), enclosing));
            case String unused when erased.isEnum() -> Type.VARCHAR;
            case String unused when erased.isRecord() -> struct(erased, enclosing);
            default -> throw ErrorCode.UNSUPPORTED.error("no SQL type stands for " + java.getTypeName());
        };
    }

    private static Type struct(Class<?> record, List<Class<?>> enclosing) {
        if (enclosing.contains(record)) {
            throw ErrorCode.UNSUPPORTED.error("no SQL type stands for " + record.getName() + ", which contains itself");
        }
        List<Class<?>> path = new ArrayList<>(enclosing);
        path.add(record);
        return Type.struct(Arrays.stream(record.getRecordComponents())
                .map(part -> new Type.Member(part.getName(), of(part.getGenericType(), path)))
                .toList());
    }
}
