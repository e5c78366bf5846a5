package dev.basalt.engine.bind;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;

/** The error for SQL that is understood but cannot be run. */
public final class Unsupported {
    private Unsupported() {}

    public static BasaltException of(String feature, int position) {
        return ErrorCode.UNSUPPORTED.error(feature + " is not supported", position);
    }
}
