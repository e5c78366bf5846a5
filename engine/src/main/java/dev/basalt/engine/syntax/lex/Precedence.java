package dev.basalt.engine.syntax.lex;

/** How tightly operators bind, from the loosest to the tightest. */
public enum Precedence {
    NONE,
    OR,
    AND,
    NOT,
    IS,
    COMPARISON,
    MEMBERSHIP,
    OTHER,
    BITWISE,
    SUM,
    PRODUCT,
    POWER,
    COLLATE,
    TIME_ZONE,
    SIGN,
    POSTFIX;

    /** That of an operator which stands for the function of its name, and NONE for any other symbol. */
    public static Precedence ofBinary(String symbol) {
        return switch (symbol) {
            case "||", "->", "->>", "^@", "@>", "<@", "&&", "<->", "<=>" -> OTHER;
            case "&", "|", "<<", ">>" -> BITWISE;
            case "+", "-" -> SUM;
            case "*", "/", "//", "%" -> PRODUCT;
            case "^", "**" -> POWER;
            default -> NONE;
        };
    }

    public boolean isTighterThan(Precedence other) {
        return compareTo(other) > 0;
    }
}
