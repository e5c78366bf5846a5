package dev.basalt.engine.plan.source;

import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * What a connection may reach, and how.
 *
 * @param confined whether only the allowed folders are open to it
 * @param allowed folders and URL prefixes
 * @param options the {@code s3_} settings that are set. They hold secrets, and are never printed
 */
public record FileAccess(boolean confined, List<String> allowed, Map<String, String> options) implements Serializable {
    public static final FileAccess OPEN = new FileAccess(false, List.of(), Map.of());

    /** Fails unless the connection may reach a path. The error names what the user has {@code asked} for. */
    public void require(String path, String asked) {
        if (confined) {
            new Confinement(allowed).check(path, asked);
        }
    }

    @Override
    public String toString() {
        return confined ? "confined to " + allowed : "open";
    }
}
