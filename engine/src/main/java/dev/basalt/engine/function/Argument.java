package dev.basalt.engine.function;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What is known of an argument when a call is resolved.
 *
 * @param constant its value, where that is the same in every row
 * @param literal whether it is a bare string or integer in the SQL text, which converts more freely than its type does
 */
public record Argument(Type type, @Nullable Value constant, boolean literal) implements Serializable {
    public static Argument of(Type type) {
        return new Argument(type, null, false);
    }

    public static Argument of(Value constant) {
        return new Argument(constant.type(), constant, false);
    }

    public static Argument literal(Value constant) {
        return new Argument(constant.type(), constant, true);
    }

    /** See {@link Type#plain}. */
    public Argument plain() {
        Type plain = type.plain();
        if (plain.equals(type)) {
            return this;
        }
        return constant == null
                ? of(plain)
                : of(
                        constant.isNull()
                                ? Value.nullOf(plain)
                                : type.kind() == Type.Kind.ENUM
                                        ? Value.of(Casts.toText(constant))
                                        : plain.layout() == Layout.VIEW
                                                ? Value.ofBytes(plain, constant.bytes())
                                                : Value.ofBits(plain, constant.bits()));
    }

    /** The value of an argument that must be a constant other than NULL; {@code what} names it in the error. */
    public Value requireConstant(String what) {
        if (constant == null || constant.isNull()) {
            throw ErrorCode.BINDING.error(what + " must be a constant that is not NULL");
        }
        return constant;
    }
}
