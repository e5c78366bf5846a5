package dev.basalt.engine.connector;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;

/** The errors of transactions that meet. They tell the engine whether a statement in auto-commit should wait and run again. */
public final class Conflicts {
    private Conflicts() {}

    private static final class Lasting extends Exception {
        private static final long serialVersionUID = 1;

        Lasting() {
            super("the other transaction is still open", null, false, false);
        }
    }

    /** The other transaction has committed, or will end with its statement. */
    public static BasaltException passing(String message) {
        return ErrorCode.CONFLICT.error(message);
    }

    /** A constraint that each of two transactions keeps by itself, and that they break together. */
    public static BasaltException together(String violation) {
        return passing("together with a transaction that has committed meanwhile, " + violation);
    }

    /** The other transaction was started by BEGIN and is open, so it may go on for any time. */
    public static BasaltException lasting(String message) {
        return ErrorCode.CONFLICT.error(message, new Lasting());
    }

    public static boolean isPassing(BasaltException error) {
        return error.code() == ErrorCode.CONFLICT && error.getCause() == null;
    }
}
