package dev.basalt.engine.plan.source;

import dev.basalt.engine.error.ErrorCode;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** Paths of this machine, as a user writes them. */
public final class LocalPaths {
    private LocalPaths() {}

    /** A {@code ~} at the start stands for the home folder. */
    public static Path of(String name) {
        try {
            return Path.of(
                    name.equals("~") || name.startsWith("~/")
                            ? System.getProperty("user.home") + name.substring(1)
                            : name);
        } catch (InvalidPathException e) {
            throw ErrorCode.IO.error("\"" + name + "\" is not a valid path: " + e.getReason(), e);
        }
    }
}
