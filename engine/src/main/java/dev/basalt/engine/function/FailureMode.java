package dev.basalt.engine.function;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.loop.Failure;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The ways to deal with a row that has no result. */
enum FailureMode {
    NULL,
    CONVERSION,
    OVERFLOW;

    private static final int MOST_QUOTED_CHARACTERS = 100;

    /** See {@link Failure#handle}. An error shows instants in the call's zone. */
    void handle(Signature signature, FlatVector[] arguments, int row, @Nullable Zone zone) {
        if (this == NULL) {
            return;
        }
        List<String> values = new ArrayList<>();
        for (int i = 0; i < arguments.length; i++) {
            values.add(quote(arguments[i].get(signature.parameters().get(i), row), zone));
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

    private static String quote(Value value, @Nullable Zone zone) {
        String text = Casts.toText(value, zone);
        if (text.codePointCount(0, text.length()) > MOST_QUOTED_CHARACTERS) {
            text = text.substring(0, text.offsetByCodePoints(0, MOST_QUOTED_CHARACTERS)) + "...";
        }
        return value.type().isNumeric() || value.type().equals(Type.UHUGEINT) ? text : "'" + text + "'";
    }
}
