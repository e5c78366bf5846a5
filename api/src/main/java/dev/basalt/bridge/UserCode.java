package dev.basalt.bridge;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.execute.pipeline.Lane;
import dev.basalt.engine.vector.Scratch;

/** Tells a failure of the application's code from a fault in the engine. */
final class UserCode {
    private UserCode() {}

    static BasaltException failure(String what, Throwable cause) {
        return cause instanceof BasaltException || cause instanceof OutOfMemoryError
                ? BasaltException.from(cause)
                : ErrorCode.INVALID_INPUT.error(what + " failed with " + cause, cause);
    }

    /** Runs a part of the function with this name. */
    static void run(String function, Runnable work) {
        Scratch.stopRecycling();
        Lane statement = Lane.current();
        try {
            if (statement == null) {
                work.run();
            } else {
                statement.callUserCode(work);
            }
        } catch (Scratch.Overflow noFailure) {
            throw noFailure;
        } catch (RuntimeException | AssertionError | StackOverflowError | LinkageError e) {
            throw failure("the function " + function, e);
        }
    }
}
