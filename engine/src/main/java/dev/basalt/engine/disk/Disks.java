package dev.basalt.engine.disk;

import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Finds the {@link Disk} that a path is on. */
public final class Disks {
    private static final Map<Path, Disk> MOUNTED = new ConcurrentHashMap<>();

    private Disks() {}

    public static Disk of(Path file) {
        return MOUNTED.getOrDefault(file.toAbsolutePath().resolveSibling(""), LocalDisk.INSTANCE);
    }

    /** Lets a test stand in for the files of one folder, or with null ends that. */
    public static void mount(Path folder, @Nullable Disk disk) {
        MOUNTED.compute(folder.toAbsolutePath(), (unused, old) -> disk);
    }
}
