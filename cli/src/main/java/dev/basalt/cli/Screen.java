package dev.basalt.cli;

import java.util.function.IntSupplier;

/** Where the output goes: a terminal that a person watches, or a pipe or file. */
sealed interface Screen {
    /** The columns of a line, at this moment. */
    default int width() {
        return Integer.MAX_VALUE;
    }

    /** Whether standard output and standard error both obey escape sequences. */
    default boolean smart() {
        return false;
    }

    default boolean colours() {
        return false;
    }

    record Pipe() implements Screen {}

    /** A terminal that shows the output of statements that come from a pipe or file. */
    record Display() implements Screen {}

    /** @param columns gives the width, or 0 if it is unknown */
    record Terminal(IntSupplier columns, boolean smart, boolean colours) implements Screen {
        @Override
        public int width() {
            int width = columns.getAsInt();
            return width > 0 ? width : Screen.super.width();
        }
    }
}
