package dev.basalt.engine.plan.source;

import org.jspecify.annotations.Nullable;

/**
 * The cause of a reader's error, where that may only show that a sample of the file was misleading. As long as no row has
 * been handed out, the session starts the statement again, and the format then examines all of the table's files whole.
 */
public final class TypeDetectionRetry extends Exception {
    private static final long serialVersionUID = 1;

    private final String file;

    public TypeDetectionRetry(String file) {
        super("only a sample of " + file + " was examined", null, false, false);
        this.file = file;
    }

    /** The retry behind a failure, if there is one. */
    public static @Nullable TypeDetectionRetry behind(Throwable failure) {
        Throwable cause = failure;
        while (cause != null && !(cause instanceof TypeDetectionRetry)) {
            cause = cause.getCause();
        }
        return (TypeDetectionRetry) cause;
    }

    public String file() {
        return file;
    }
}
