package dev.basalt.engine.bind.expression;

import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;

/** Gives a number in the SQL text the narrowest type that holds it exactly, or else DOUBLE. */
final class NumberLiterals {
    private static final List<Type> INTEGER_TYPES = List.of(Type.INTEGER, Type.BIGINT, Type.HUGEINT);

    /** A sign and the 39 digits of the greatest HUGEINT. */
    private static final int LONGEST_INTEGER = 40;

    private NumberLiterals() {}

    static Value valueOf(Expr.NumberLiteral literal) {
        return switch (literal.kind()) {
            case INTEGER -> integer(literal.text());
            case DECIMAL -> decimal(literal.text());
            case DOUBLE -> floating(literal.text());
        };
    }

    private static Value integer(String text) {
        String significant = text.length() > LONGEST_INTEGER ? text.replaceFirst("^(-?)0+(?=\\d)", "$1") : text;
        if (significant.length() <= LONGEST_INTEGER) {
            BigInteger number = new BigInteger(significant);
            for (Type type : INTEGER_TYPES) {
                if (number.bitLength() < type.layout().width() * Byte.SIZE) {
                    return Value.ofUnscaled(type, number);
                }
            }
            if (number.signum() > 0 && number.bitLength() == 2 * Long.SIZE) {
                return Value.ofUnsigned(number);
            }
        }
        return floating(text);
    }

    private static Value decimal(String text) {
        int digits = text.length() - (text.startsWith("-") ? 2 : 1);
        if (digits > Type.MAX_PRECISION) {
            return floating(text);
        }
        BigDecimal number = new BigDecimal(text);
        return Value.ofUnscaled(Type.decimal(digits, number.scale()), number.unscaledValue());
    }

    private static Value floating(String text) {
        return Value.of(Double.parseDouble(text));
    }
}
