package dev.basalt.engine.function;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.loop.Failure;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.List;

/** The ways to deal with a row that has no result. */
enum FailureMode implements Failure {
    NULL,
    CONVERSION,
    OVERFLOW;

    private static final int MOST_QUOTED_CHARACTERS = 100;

    @Override
    public void handle(Signature signature, FlatVector[] arguments, int row) {
        if (this == NULL) {
            return;
        }
        List<String> values = new ArrayList<>();
        for (int i = 0; i < arguments.length; i++) {
            values.add(quote(arguments[i].get(signature.parameters().get(i), row)));
        }
        if (this == CONVERSION) {
            throw ErrorCode.CONVERSION.error("the %s %s cannot be converted to %s"
                    .formatted(signature.parameters().getFirst(), values.getFirst(), signature.result()));
        }
        String name = signature.name();
        String call = values.size() == 2 && !Character.isLetter(name.charAt(0))
                ? String.join(" " + name + " ", values)
                : name + "(" + String.join(", ", values) + ")";
        throw ErrorCode.OUT_OF_RANGE.error("overflow: " + call + " does not fit " + signature.result());
    }

    private static String quote(Value value) {
        String text = Casts.toText(value);
        if (text.codePointCount(0, text.length()) > MOST_QUOTED_CHARACTERS) {
            text = text.substring(0, text.offsetByCodePoints(0, MOST_QUOTED_CHARACTERS)) + "...";
        }
        return value.type().isNumeric() ? text : "'" + text + "'";
    }
}
