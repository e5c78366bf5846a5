package dev.basalt.engine.error;

import org.jspecify.annotations.Nullable;

/** A failure that is explained in the user's terms. Made by {@link ErrorCode#error}. */
public final class BasaltException extends RuntimeException {
    public static final int NO_POSITION = -1;

    private static final long serialVersionUID = 1;

    private final ErrorCode code;
    private final String detail;
    private final int position;

    BasaltException(ErrorCode code, String detail, int position, @Nullable Throwable cause) {
        super(code.label() + ": " + detail, cause);
        this.code = code;
        this.detail = detail;
        this.position = position;
    }

    /** Any failure, as one that can be shown to a user. */
    public static BasaltException from(Throwable failure) {
        return switch (failure) {
            case BasaltException explained -> explained;
            case OutOfMemoryError outOfMemoryError ->
                ErrorCode.OUT_OF_MEMORY.error("the Java heap is full; lower memory_limit or raise -Xmx", failure);
            case StackOverflowError stackOverflowError ->
                ErrorCode.LIMIT_EXCEEDED.error("the statement is nested too deeply", failure);
            default -> ErrorCode.INTERNAL.error(failure + "; this is a fault in Basalt", failure);
        };
    }

    public ErrorCode code() {
        return code;
    }

    /** The message without the code's label. */
    public String detail() {
        return detail;
    }

    /** The character offset in the SQL text, or {@link #NO_POSITION}. */
    public int position() {
        return position;
    }

    /** This error, placed at {@code offset} unless it already has a position. */
    public BasaltException at(int offset) {
        return position == NO_POSITION ? new BasaltException(code, detail, offset, getCause()) : this;
    }
}
