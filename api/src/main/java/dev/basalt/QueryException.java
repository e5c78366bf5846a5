package dev.basalt;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.session.ErrorText;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A failed statement or conversion. The message explains it, and shows the position in the SQL where there is one. */
public final class QueryException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** The code of the failure's kind. */
    private final String sqlState;

    /**
     * Lets Basalt's own modules report an error of the engine. Applications have no use for it.
     *
     * @param error the internal error
     */
    public QueryException(BasaltException error) {
        this(error, error.code().label() + ": " + error.detail());
    }

    QueryException(BasaltException error, String script, int offset) {
        this(error, ErrorText.of(error, script, offset));
    }

    private QueryException(BasaltException error, String message) {
        super(message, error.getCause() == null ? error : error.getCause());
        sqlState = error.code().sqlState();
    }

    /** {@return the five characters that tell the kind of failure, such as 57014 for a cancelled query} */
    public String sqlState() {
        return sqlState;
    }

    /** Runs work in the engine, whose errors have no position in any SQL text. */
    static <T extends @Nullable Object> T translating(Supplier<T> work) {
        try {
            return work.get();
        } catch (BasaltException e) {
            throw new QueryException(e);
        }
    }

    static void translate(Runnable work) {
        try {
            work.run();
        } catch (BasaltException e) {
            throw new QueryException(e);
        }
    }
}
